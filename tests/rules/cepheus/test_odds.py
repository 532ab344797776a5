"""The odds that are shown are those of the roll that is then made."""

import random

import pytest

from game.engine.checks import Check
from game.rules.bands.cepheus.actions import why_not
from game.rules.bands.cepheus.advice import advise, odds_of
from game.rules.bands.cepheus.reading import read_crew_orders
from tests.helpers import act
from tests.rules.cepheus.fights import BEAMS, CREW, HIT, ada, fight

PARTS = (
    "post 2 gunner", "post 3 engineer", "post 5 captain", "range short", "range long", "speed 1", "pursue", "evade",
    "fire", "fire 1", "fire 3", "repair", "rally", "plot jump", "reload",
)  # fmt: skip
WARSHIP = {
    "crew": CREW | {"gunner": 1},
    "mounts": [*BEAMS * 2, {"weapons": ["pulse laser"]}, {"weapons": ["missile rack"] * 2}],
    "missiles": {"standard": 9},
    "software": {"fire_control": 3},
}


@pytest.mark.parametrize("seed", range(12))
def test_every_check_is_rolled_as_it_was_forecast(seed):
    """Bo cannot resist, dodge or be harmed, so nothing in these orders depends on an earlier roll."""
    chooser = random.Random(seed)
    battle = fight(WARSHIP, {"armour": 99}, "short", strict=bool(seed % 2), hazard="debris")
    battle.dice.spare = 6
    for _ in range(6):
        ada(battle).hits = {"sensors": 1}
        parts = []
        for part in chooser.sample(PARTS, 8):
            if not why_not(battle.board, 0, read_crew_orders(battle.board, 0, ", ".join([*parts, part]))):
                parts.append(part)
        order = read_crew_orders(battle.board, 0, ", ".join(parts))
        forecast = [odds.bonus for _, odds in odds_of(battle.board, 0, order) if isinstance(odds, Check)]
        rolls = [event.roll for event in battle.act(order) if event.roll and event.roll.target]
        assert forecast == [sum(roll.modifiers.values()) for roll in rolls], order
        while battle.decision.ship != 0:
            battle.act("pass")


def line(battle, station):
    return next(each for each in advise(battle.board, battle.decision) if each.startswith(station))


def test_the_terminal_gives_the_spread_of_the_guns():
    battle = fight({"mounts": BEAMS * 2})
    ada(battle).mount_hits = [0, 1]
    assert line(battle, "gunner") == "gunner: fire (28–58%)"


def test_no_odds_are_given_for_a_roll_that_is_not_made():
    assert "%" not in line(fight({"thrust": 0}, reacts=True), "navigator")
    assert "%" not in line(
        fight({"mounts": [{"weapons": ["sandcaster"]}], "sand": 1}, {"armour": 1}, "close"), "gunner"
    )
    assert "%" not in line(fight({"crew": CREW | {"marine": 1}}, band="adjacent", boarding="personal"), "security")


def test_a_jump_gives_its_chance_of_a_misjump():
    battle = fight(clear_to_jump=9)
    act(battle, "plot jump", *HIT)
    act(battle, "pass")
    assert line(battle, "jump") == "jump: jump (58%, misjump 66%)"  # 4D6 + 1 − 8 − 8 is 0 or less on 861 of 1,296
