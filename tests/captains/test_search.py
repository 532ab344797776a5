"""The band admirals' search."""

import pytest
from msgspec.structs import replace

import game
from game.captains import hire
from game.captains.bands.search import Trials
from game.content.catalogue import load_scenario
from game.engine.dice import Luck, MatchedDice
from tests.helpers import scripted

DUELS = ["band-duel", "lite-duel", "command-duel", "narrative-duel"]


def steps_of_a_search(battle):
    trials = Trials(hire("admiral", battle.rules.name).staff, battle.view(battle.decision.side))
    trials.run()
    return trials.spent


def first_orders(name, seed, count):
    battle = game.Battle(name, seed, players=["admiral", "captain"])
    while battle.decision and len(battle.history.steps) < count:
        battle.act(battle.computer_order())
    return [step.order for step in battle.history.steps]


@pytest.mark.parametrize("name", DUELS)
def test_a_seed_gives_the_same_search(name):
    assert first_orders(name, 4, 8) == first_orders(name, 4, 8)


@pytest.mark.parametrize("name", DUELS)
def test_a_search_changes_nothing_and_keeps_to_its_budget(name):
    battle = game.Battle(name, 2)
    before = battle.board.picture(), battle.step
    assert 0 < steps_of_a_search(battle) <= hire("admiral", battle.rules.name).staff.budget(battle.board)
    assert (battle.board.picture(), battle.step) == before


def test_matched_dice_give_a_roll_the_same_faces_whatever_was_rolled_before_it():
    battle = game.Battle("lite-duel", 1)
    for seed in range(5):
        luck = Luck(seed)
        shots = []
        for orders in (["fire beams"], ["chase", "fire beams"]):
            fork = battle.fork(logged=True, dice=MatchedDice(luck))
            events = [event for order in orders for event in fork.act(order)]
            shots.append(next(event.roll.dice for event in events if event.kind == "shot"))
        assert shots[0] == shots[1]


def test_the_admiral_finds_the_blow_that_disarms_for_good():
    """A free trader has 2 Beams and 5 Auxiliary Power to mend them with, so 7 damage can take both."""
    battle = scripted("lite-duel", 6, 6, 1, 1, 6, 6, 5, spare=3)
    battle.act("fire beams")
    assert "allocate 7 damage to Late Payment" in battle.decision.prompt
    while battle.decision.kind == "allocate":
        order, _reason = battle.hint()
        battle.act(order)
    victim = battle.board.ships[1]
    assert (victim.score("beams"), victim.score("auxiliary power")) == (0, 0)


def test_a_hint_that_the_search_chose_says_what_it_beat():
    battle = scripted("lite-duel", 6, 6, 1, 1, 6, 6, 5, spare=3)
    battle.act("fire beams")
    battle.act("beams")
    order, reason = battle.hint()
    assert order == "auxiliary power"
    assert "it beat 'agility'" in reason


def test_in_a_great_battle_the_admiral_does_not_search():
    duel = load_scenario("command-duel")
    sides = [
        replace(side, ships=[replace(side.ships[0], name=f"{side.name} {n}") for n in range(30)]) for side in duel.sides
    ]
    battle = game.Battle(replace(duel, sides=sides), 1)
    assert steps_of_a_search(battle) == 0


def test_the_narrative_captain_answers_an_overload_without_heat_once_it_is_in_range():
    answers = set()
    for seed in range(5):
        battle = game.Battle("narrative-duel", seed, players=["captain"] * 2)
        while battle.decision:
            order = battle.computer_order()
            board = battle.board
            in_range = board.gap(0, 1) <= 1 and len(board.in_the_fight()) == 2
            if battle.decision.kind == "overload" and in_range and board.ships[battle.decision.ship].speed:
                answers.add(str(order))
            battle.act(order)
    assert answers == {"shut down drive"}
