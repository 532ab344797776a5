"""Views, authority and forks, under every rule set."""

import contextlib
import gc
import random
import re

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

import game
from game.content.catalogue import load_scenario
from game.rules import RULE_SETS
from game.rules.vector.movement import Plotted
from tests.helpers import as_json

NAMES = ["duel", "prize", "band-duel", "band-customs", "lite-blockade", "command-wolves", "narrative-pack"]
SCENARIOS = {name: load_scenario(name) for name in NAMES}
SCENARIOS["secret-fleets"] = replace(load_scenario("fleet-action"), secret_plotting=True)
SCENARIOS["secret-mutiny"] = replace(load_scenario("mutiny"), secret_plotting=True)
every_scenario = pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=SCENARIOS)


def captains(scenario, seed=1, **options):
    return game.Battle(scenario, seed, players=["captain"] * len(scenario.sides), **options)


def decisions(battle, most):
    """Stops at each decision, then lets the captain answer it."""
    for _ in range(most):
        if battle.decision is None:
            return
        yield battle.decision
        battle.act(battle.computer_order() or "roll")


def state(battle):
    decision = battle.decision
    asked = decision and (decision.kind, decision.side, decision.ship, decision.prompt, len(decision.options))
    return as_json(battle.board.picture()), asked


def wreck(thing, seen):
    """Change everything that can be reached through public names, as a careless bot might."""
    if id(thing) in seen or isinstance(thing, str | int | float | type) or callable(thing):
        return
    seen[id(thing)] = thing
    if isinstance(thing, np.ndarray):
        with contextlib.suppress(ValueError):
            thing.fill(1)
        return
    names = (
        getattr(thing, "__struct_fields__", None) or getattr(thing, "__slots__", ()) or getattr(thing, "__dict__", ())
    )
    parts = [getattr(thing, name) for name in list(names) if not name.startswith("_")]
    if isinstance(thing, dict):
        parts += thing.values()
    if isinstance(thing, list | tuple):
        parts += thing
    for part in parts:
        wreck(part, seen)
    if isinstance(thing, list | dict):
        thing.clear()
    if isinstance(thing, msgspec.Struct) and not thing.__struct_config__.frozen:
        for name in names:
            setattr(thing, name, 0)


def test_every_rule_set_is_covered():
    assert {scenario.rules for scenario in SCENARIOS.values()} == set(RULE_SETS)


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_stored_names_are_not_class_names(rules):
    assert all(re.fullmatch("[a-z-]+", each.__struct_config__.tag) for each in rules.procedures)


@every_scenario
def test_a_view_shows_the_board_and_only_its_own_decision(scenario):
    battle = captains(scenario)
    for decision in decisions(battle, 25):
        for side in range(len(scenario.sides)):
            view = battle.view(side)
            assert as_json(view.board.picture()) == state(battle)[0]
            assert view.step == battle.step
            assert (view.decision is not None) == (side == decision.side)
            assert [event.text for event in view.events] == [
                event.text for event in battle.history.events if event.secret_of in (None, side)
            ]
        assert battle.view(decision.side).decision.options[:5] == decision.options[:5]


@every_scenario
def test_nothing_done_to_a_view_reaches_the_battle(scenario):
    control = captains(scenario)
    for _ in decisions(control, 30):
        pass
    expected = as_json([control.history.steps, scenario])
    for watched_step in (0, 7, 18):
        battle = captains(scenario)
        for number, decision in enumerate(decisions(battle, 30)):
            if number == watched_step:
                view = battle.view(decision.side)
                twin = view.fork(1)
                view.dice.seed(0)
                wreck([view, twin.board, twin.scenario], {})
        assert as_json([battle.history.steps, scenario]) == expected


@every_scenario
def test_the_built_in_players_change_nothing_that_they_are_shown(scenario):
    for level in ("cadet", "captain", "admiral"):
        battle = game.Battle(scenario, 2, players=[level] * len(scenario.sides))
        for _ in range(15):
            if battle.decision:
                before = state(battle)
                order = battle.computer_order()
                assert state(battle) == before
                battle.act(order)


@every_scenario
def test_only_the_side_to_act_may_answer_and_only_the_present_step(scenario):
    battle = captains(scenario)
    stale = []
    for decision in decisions(battle, 12):
        before, order = state(battle), decision.options[0]
        refused = [
            (order, decision.side + 1, battle.step, "It is for"),
            ("surrender all", decision.side - 1, battle.step, "It is for"),
            ("  Referee remove 1", decision.side, battle.step, "Only the referee"),
            *((order, decision.side, step, "moved on") for step in stale),
        ]
        for text, side, step, why in refused:
            with pytest.raises(game.IllegalOrder, match=why):
                battle.act(text, side=side, step=step)
        assert state(battle) == before
        stale.append(battle.step)
    view = battle.view(battle.decision.side)
    battle.act(view.decision.options[0], side=view.side, step=view.step)
    assert battle.step > view.step


def test_an_undo_does_not_bring_an_old_step_back():
    battle = game.Battle("duel", 3)
    battle.act("standing seize never")
    view = battle.view(battle.decision.side)
    battle.undo()
    battle.act("standing locks ask")
    with pytest.raises(game.IllegalOrder, match="moved on"):
        battle.act("coast", side=view.side, step=view.step)


@every_scenario
@pytest.mark.parametrize("logged", [True, False])
@pytest.mark.parametrize("real_dice", [(), (0, 1)])
def test_a_fork_stands_at_the_same_decision_and_goes_its_own_way(scenario, logged, real_dice):
    battle = captains(scenario, logged=logged, real_dice=real_dice)
    for number, decision in enumerate(decisions(battle, 24)):
        before = state(battle)
        twins = [battle.fork(5), battle.fork(5, logged=True), battle.view(decision.side).fork(5)]
        assert [state(twin) for twin in twins] == [before] * 3
        for twin in twins if number % 8 == 3 else ():
            assert len(list(decisions(twin, 12))) == 12 or twin.result
        assert state(twins[0]) == state(twins[1])
        assert state(battle) == before


@pytest.mark.parametrize("name", ["duel", "band-duel"])
def test_forks_have_the_same_players_and_dice_of_their_own(name):
    battle = captains(SCENARIOS[name])
    ends = []
    for seed in (1, 1, 2, 3):
        twin = battle.fork(seed)
        assert twin.play()
        ends.append(state(twin))
    assert ends[0] == ends[1] != ends[2] != ends[3]
    assert battle.board.turn == 1


def after_secret_plots(plot, seed=5, **options):
    battle = game.Battle(SCENARIOS["secret-fleets"], seed, **options)
    while battle.decision.side == 0:
        battle.act("roll" if battle.dice_wanted else plot)
    return battle


def test_one_sides_secrets_never_change_anothers_view_or_its_forks():
    seen = []
    for plot in ("coast", "port, burn 2"):
        battle = after_secret_plots(plot)
        view = battle.view(1)
        twin = view.fork(9)
        while twin.board.turn == 1:
            twin.act(twin.decision.options[0])
        seen.append((as_json(view.board.picture()), as_json(view.events), view.step, state(twin)))
        with pytest.raises(game.IllegalOrder, match="secret"):
            battle.undo()
    assert seen[0] == seen[1]


def test_a_side_keeps_its_own_secret_plots_in_its_fork():
    battle = after_secret_plots("port, burn 2")
    ends = []
    for twin in (battle.fork(1), battle.view(0).fork(1)):
        while twin.board.turn == 1:
            twin.act(twin.decision.options[0])
        ends.append(state(twin))
    assert ends[0] == ends[1]


def test_a_view_holds_neither_the_battle_nor_its_seed_nor_a_secret():
    battle = after_secret_plots("burn 1, port, burn 1", seed=987654321)
    found, todo = {}, [battle.view(1)]
    while todo:
        thing = todo.pop()
        is_code = isinstance(thing, type | type(random) | type(wreck))
        if id(thing) not in found and not is_code:
            found[id(thing)] = thing
            todo += gc.get_referents(thing)
    assert id(battle) not in found
    assert id(battle.history) not in found
    assert not [each for each in found.values() if isinstance(each, str) and "plots burn 1" in each]
    assert not [each for each in found.values() if isinstance(each, Plotted)]
    assert not [each for each in found.values() if type(each) is int and each == 987654321]


class Usurper:
    def decide(self, view):
        return "referee remove 2"


class Forgetful:
    def decide(self, view):
        view.decision.options[0]


class Quitter:
    def decide(self, view):
        raise SystemExit(0)


class Procrastinator:
    def decide(self, view):
        return "standing seize never"


@pytest.mark.parametrize(
    ("bot", "why"),
    [(Usurper, "Only the referee"), (Forgetful, "gave no order"), (Quitter, "SystemExit"), (Procrastinator, "without")],
)
def test_a_bots_mistakes_are_named(bot, why, monkeypatch):
    monkeypatch.setattr("game.play.match.MOST_IDLE_ORDERS", 50)
    battle = game.Battle("duel", 1, players=[bot(), "cadet"])
    with pytest.raises(game.Refusal, match=f"{bot.__name__}.*{why}"):
        battle.play()
    assert all(ship.fighting for ship in battle.board.ships)


def test_an_edit_that_is_undone_in_the_middle_of_a_roll_leaves_the_views():
    battle = game.Battle("duel", 1, real_dice=[0, 1])
    before = battle.view(0).events
    battle.act("referee damage 1 hull 5")
    assert battle.view(0).events != before
    battle.undo()
    assert battle.view(0).events == before
