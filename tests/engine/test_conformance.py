"""What every rule set must do."""

import contextlib
import gc
import os
import random
import subprocess
import sys
from functools import cache
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import game
from game.content.catalogue import built_in_scenarios, load_scenario
from game.engine.orders import Order
from game.engine.rollers import THE_REST
from game.engine.view import Onlooker
from tests.helpers import as_json

SCENARIOS = {name: load_scenario(name) for name in built_in_scenarios()}
SCENARIOS["secret-fleets"] = replace(SCENARIOS["fleet-action"], secret_plotting=True, aggressor="Red")
SCENARIOS["strict-fleets"] = replace(SCENARIOS["band-fleet"], strict=True, hazard="debris", range="short")
SCENARIOS["stormed"] = replace(SCENARIOS["band-customs"], boarding="personal", range="adjacent")
every_scenario = pytest.mark.parametrize("scenario", SCENARIOS.values(), ids=SCENARIOS)


def mixed(scenario, seed):
    """Captains make the hits, and random play goes where captains do not."""
    return game.Battle(scenario, seed, players=["captain"] * len(scenario.sides)), random.Random(seed)


def next_order(battle, dice):
    return dice.choice(battle.decision.options) if dice.random() < 0.15 else battle.computer_order()


def state(battle):
    decision = battle.decision
    asked = decision and (decision.kind, decision.ship, decision.prompt, len(decision.options))
    return as_json(battle.board.picture()), asked, len(battle.history.steps), len(battle.history.events)


@every_scenario
def test_random_play_ends(scenario):
    for seed in range(2):
        battle = game.Battle(scenario, seed, players=["random"] * len(scenario.sides), logged=False)
        assert battle.play() is not None
        assert battle.board.turn <= scenario.turn_limit


@every_scenario
def test_the_events_alone_give_the_board(scenario):
    battle, dice = mixed(scenario, 1)
    picture, shown = battle.account(Onlooker.PUBLIC).picture_at(0), 0
    while battle.decision and len(battle.history.steps) < 250:
        battle.act(next_order(battle, dice))
        for event in battle.history.events[shown:]:
            if event.secret_of is None and event.changes:
                event.changes.apply(picture)
        shown = len(battle.history.events)
        assert as_json(picture) == as_json(battle.board.picture())


@every_scenario
def test_every_offered_option_is_accepted(scenario):
    battle, dice = mixed(scenario, 2)
    kinds = set()
    while battle.decision and len(battle.history.steps) < 150:
        if battle.decision.kind not in kinds or dice.random() < 0.02:
            kinds.add(battle.decision.kind)
            before, options, steps = state(battle), battle.decision.options, len(battle.history.steps)
            for option in dice.sample(options, min(len(options), 8)):
                battle.act(option)
                battle.rewind(steps)
            assert state(battle) == before
        battle.act(next_order(battle, dice))


@every_scenario
def test_a_captains_order_is_a_value_whose_text_gives_the_same_battle(scenario):
    by_value, by_text = mixed(scenario, 6)[0], mixed(scenario, 6)[0]
    while by_value.decision and len(by_value.history.steps) < 60:
        order = by_value.computer_order()
        assert isinstance(order, Order)
        by_value.act(order)
        by_text.act(str(order).upper())
    assert as_json(by_text.history.events) == as_json(by_value.history.events)


WORDS = (
    "port burn slip fore aft fire at lock seize to repair pass range speed post target referee move 1 2 9 +1 +9 , ² -1"
)
WORDS_ABOARD = (
    "assault withdraw attack throw rush assist wreck psi teleport grip dose enhance read sense resolve all "
    "hold seal bridge guns drive Master 1 2 8 9 99 0 , ; ² -1"
)


def orders_from(words):
    return st.lists(st.lists(st.sampled_from(words.split()), max_size=5).map(" ".join) | st.text(), max_size=8)


def give_or_be_refused(battle, orders):
    for order in orders:
        before, refusal = state(battle), None
        try:
            battle.act(order)
        except game.IllegalOrder as error:
            refusal = str(error)
        assert refusal is None or (state(battle) == before and refusal.endswith((".", "?")))


@cache
def first_asked(name, kind):
    battles = (game.Battle(name, seed, players=["captain"] * 2) for seed in count())
    battle = next(battles)
    while not (battle.decision and battle.decision.kind == kind):
        battle.act(battle.computer_order())
        battle = battle if battle.decision else next(battles)
    return battle


@pytest.mark.parametrize(
    ("name", "kind"),
    [*((name, "aboard") for name in ("mutiny", "psion", "lite-boarding", "narrative-boarding")), ("psion", "psionics")],
)
@given(orders_from(WORDS_ABOARD))
def test_a_refused_order_to_people_changes_nothing(name, kind, orders):
    give_or_be_refused(first_asked(name, kind).fork(1), orders)


@pytest.mark.parametrize("name", [name for name in SCENARIOS if name.endswith("duel")])
@given(st.integers(0, 25), orders_from(WORDS))
def test_a_refused_order_changes_nothing(name, depth, orders):
    battle, dice = mixed(SCENARIOS[name], depth)
    for _ in range(depth):
        if battle.decision:
            battle.act(next_order(battle, dice))
    give_or_be_refused(battle, orders)


@every_scenario
def test_a_battle_saves_and_loads_at_any_decision(scenario, tmp_path):
    battle, dice = mixed(scenario, 3)
    path, copy = battle.record(tmp_path / "a.battle").path, tmp_path / "b.battle"
    while battle.decision and len(battle.history.steps) < 80:
        order, loaded = next_order(battle, dice), None
        if len(battle.history.steps) < 8 or dice.random() < 0.08:
            copy.write_bytes(path.read_bytes())
            loaded = game.Battle.resume(copy)
            assert state(loaded) == state(battle)
            loaded.act(order)
        battle.act(order)
        assert loaded is None or copy.read_bytes() == path.read_bytes()


@every_scenario
def test_typed_dice_give_the_same_battle(scenario):
    seeded, dice = mixed(scenario, 4)
    while seeded.decision and len(seeded.history.steps) < 14:
        order = next_order(seeded, dice)
        seeded.act("resolve" if order == "resolve all" else order)  # which leaves the dice to the game
    faces = iter([face for step in seeded.history.steps for face in step.dice])
    typed = game.Battle(scenario, 99, real_dice=range(len(scenario.sides)), begin=False)
    for side in typed.real_dice:
        typed.switch_dice((side, THE_REST), True)
    typed.begin()
    for step in seeded.history.steps[1:]:
        if step.side is not None:
            typed.act(step.order)
        while typed.dice_wanted:
            with contextlib.suppress(game.IllegalOrder):
                typed.act("99")
            typed.act(" ".join(str(next(faces)) for _ in range(typed.dice_wanted.count)))
    assert as_json(typed.history.events) == as_json(seeded.history.events)


@pytest.mark.parametrize("name", [name for name in SCENARIOS if name.endswith("duel")])
def test_a_battle_leaves_nothing_behind(name):
    def objects_after(seed):
        game.Battle(SCENARIOS[name], seed, players=["captain"] * 2, logged=False).play()
        gc.collect()
        return len(gc.get_objects())

    warm = objects_after(1)
    assert objects_after(1) - warm < 300


def test_a_seed_gives_the_same_battle_in_another_process():
    script = (
        "import game, hashlib, msgspec\n"
        "from game.content.catalogue import built_in_scenarios, load_scenario\n"
        "for name in built_in_scenarios():\n"
        "    players = ['captain', 'random', 'captain', 'random'][:len(load_scenario(name).sides)]\n"
        "    battle = game.Battle(name, 7, players=players)\n"
        "    battle.play()\n"
        "    print(hashlib.sha256(msgspec.json.encode(battle.history.steps)).hexdigest())\n"
    )
    runs = [
        subprocess.Popen([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": n}, stdout=subprocess.PIPE)
        for n in "12"
    ]
    first, second = (run.communicate()[0].split() for run in runs)
    assert first == second
    assert len(set(first)) == len(built_in_scenarios())
