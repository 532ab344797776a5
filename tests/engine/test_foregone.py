"""Rolls that cannot succeed or fail are neither asked for nor suggested."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.engine.checks import Check, CheckRules, Margin, foregone
from game.play.drafting.cepheus import CrewDraft
from game.rules.bands.cepheus.advice import odds_of
from tests.helpers import scenario, texts

OPERATOR = {"name": "Ear", "post": "sensors"}


def duel(operator, kind="merchant-trader", **options):
    """A trader's electronics are −2, and a raider's and a corvette's better."""
    ships = {"name": "A", "class": kind, "crew": [operator]}, {"name": "B", "class": "corvette"}
    battle = game.Battle(scenario(*ships, rules="cepheus", aggressor="Blue"), 1, **options)
    while battle.decision.kind == "dice":
        battle.act("roll")
    return battle


@given(st.integers(-12, 12), st.integers(3, 15), st.sampled_from([CheckRules(), CheckRules(2, 8, 2), CheckRules(3)]))
def test_a_check_is_foregone_just_when_every_throw_comes_out_alike(bonus, target, rules):
    check = Check("a check", target, {"skill": bonus}, rules)
    outcomes = {check.resolve(list(dice)).success for dice in product(range(1, 7), repeat=rules.dice)}
    assert foregone(check.chance()) == (None if len(outcomes) == 2 else outcomes == {True})
    assert foregone(check.chance(), Margin.OF_A_SUCCESS) == (False if outcomes == {False} else None)
    assert foregone(check.chance(), Margin.ALWAYS) is None


def test_a_player_is_not_asked_to_roll_for_a_hopeless_lock():
    battle = duel(OPERATOR, real_dice=[0])
    (roll,) = [each.roll for each in battle.act("lock") if "lock on" in each.text and each.ships[0] == 0]
    assert battle.decision.kind != "dice"
    assert (roll.dice, roll.success) == ([], False)
    assert str(roll).endswith("needs 8, and cannot succeed")


@pytest.mark.parametrize(("order", "asked"), [("plot jump", False), ("evade", True)])
def test_a_sure_success_is_rolled_only_if_its_effect_counts(order, asked):
    ace = {"name": "Ace", "post": "navigator" if order == "plot jump" else "pilot", "skills": {"operations": 6}}
    battle = duel(ace, real_dice=[0])
    battle.act(order)
    assert (battle.decision.kind == "dice") == asked
    assert ("The roll decides by how much." in battle.decision.prompt) == asked


def test_a_contest_that_one_side_cannot_win_is_not_rolled():
    battle = duel({"name": "Lost", "post": "navigator", "upp": "777717"}, real_dice=[0])
    battle.board.ships[1].crew[battle.board.ships[1].at_post("navigator")[0]].other_skills = 8
    assert "B holds the range." in texts(battle.act("range short"))
    assert battle.decision.kind != "dice"


@pytest.mark.parametrize(("skills", "locks"), [({}, False), ({"comms": 3}, True)])
@pytest.mark.parametrize("level", ["captain", "admiral"])
def test_a_lock_is_suggested_only_if_it_could_succeed(level, skills, locks):
    battle = duel(OPERATOR | {"skills": skills})
    suggestions = [CrewDraft(battle.board, 0, battle.scenario.classes).orders]
    battle.seat([level, "human"])
    suggestions.append(battle.computer_order())
    for order in suggestions:
        assert ("lock" in str(order)) == locks
        assert all(odds.chance() > 0 for _, odds in odds_of(battle.board, 0, order) if odds)
