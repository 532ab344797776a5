"""What holds of every offer under the lite, command and narrative rules."""

import random

import pytest

import game
from game.content.catalogue import built_in_classes
from game.content.skirmish import CREWS, Force, Skirmish
from game.engine.checks import Check
from game.rules.bands.lite.attack import Shot
from game.rules.bands.lite.chase import Chase
from game.rules.bands.narrative.dice import FACES, Pool
from tests.helpers import act, band_battle, offer

TWO_DICE = [a + b for a in range(1, 7) for b in range(1, 7)]


def added(roll):
    return roll.total - sum(roll.dice)


def chance_of_dice(kinds, bonus):
    """Of a net success, from the dice that were really thrown."""
    chances = {bonus: 1.0}
    for kind in kinds:
        after = {}
        for total, chance in chances.items():
            for face in FACES[kind]:
                net = total + face.count("S") + face.count("X") - face.count("F")
                after[net] = after.get(net, 0) + chance / len(FACES[kind])
        chances = after
    return sum(chance for total, chance in chances.items() if total > 0)


def chance_as_rolled(odds, events):
    """The chance of success, counted afresh from the rolls in the log. None if it was shot down first."""
    rolled = [event for event in events if event.roll]
    first = rolled[0].roll if rolled else None
    if isinstance(odds, Chase):
        lead = added(first) - added(rolled[1].roll)
        return sum(ours + lead > theirs for ours in TWO_DICE for theirs in TWO_DICE) / 36**2
    if isinstance(odds, Shot):
        attack = next(event.roll for event in rolled if event.kind == "shot")
        evasions = [dice + added(first) for dice in TWO_DICE] if rolled[0].kind == "reaction" else [0]
        hits = [dice + added(attack) >= max(8, evaded + 1) for dice in TWO_DICE for evaded in evasions]
        return sum(hits) / len(hits)
    if isinstance(odds, Check):
        return sum(two + third + added(first) >= first.target for two in TWO_DICE for third in range(1, 7)) / 216
    assert isinstance(odds, Pool)
    if any("shoots down" in event.text for event in events):
        assert odds.unopposed < 1
        return None
    chance = 1
    for event in rolled:
        passes = chance_of_dice([kind for kind, _ in event.facts["pool"]], event.roll.modifiers.get("speed", 0))
        if event.kind != "reaction":
            return chance * passes
        chance *= 1 - passes
    raise AssertionError("nothing was rolled")


@pytest.mark.parametrize("rules", ["lite", "command", "narrative"])
def test_the_odds_on_an_offer_are_those_of_the_roll_and_every_action_is_told(rules):
    compared = 0
    for seed in range(8):
        dice, classes = random.Random(seed), sorted(built_in_classes(rules))
        forces = [Force(dice.choices(classes, k=2), dice.choice(CREWS)) for _ in "ab"]
        battle = game.Battle(Skirmish(rules, forces).scenario(), seed)
        for _ in range(150):
            if battle.result:
                break
            options = battle.decision.options
            chosen = options.all[dice.choice(options[1:]) if dice.random() < 0.6 else battle.hint()[0]]
            promised = chosen.odds.chance() if chosen.odds else None
            is_action = battle.decision.kind == "action" and chosen.row != "Ship"
            events = battle.act(chosen.order)
            assert not is_action or any(event.text for event in events), (seed, chosen.order)
            if chosen.odds and (chance := chance_as_rolled(chosen.odds, events)) is not None:
                assert promised == pytest.approx(chance), (seed, chosen.order)
                compared += 1
    assert compared > 100


@pytest.mark.parametrize(
    ("rules", "kind", "faces", "damage", "reason"),
    [
        ("lite", "scout", (3, 3), "agility 2", "it has no Agility"),
        ("command", "frigate", (1, 2, 3, 6, 4, 2), "reactor offline 1", "the reactor is offline"),
        ("narrative", "raider", (1, 1), "system 99", "its drive is down"),
    ],
)
def test_a_ship_that_cannot_fly_cannot_leave(rules, kind, faces, damage, reason):
    battle = band_battle(rules, kind, {"class": kind, "arrives": 5}, *faces)
    assert "leave" in battle.decision.options
    act(battle, f"referee damage 1 {damage}")
    assert offer(battle, "leave").barred == reason
