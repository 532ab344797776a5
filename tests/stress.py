"""Random battles and random input. The tests run a few, and the `stress` benchmark many."""

import contextlib
import random
import tomllib
from copy import copy
from functools import cache

import ifaddr
import pygame
from msgspec.structs import replace

import game
from game.content.catalogue import berth, built_in_scenarios, load_scenario, own_folder, ship_from
from game.engine.view import Onlooker
from game.fleet.keeping import Keeping, survivors
from game.platforms.desktop.keyboard import KEYS
from game.records.reading import read_record
from tests.helpers import as_json
from tests.screens.driver import Driver, faults_of
from tests.screens.places import PLACES, SLOW_OR_FINAL

LONGEST_BATTLE = 50_000  # orders
SIZES = ((800, 450), (1280, 720), (900, 1000), (1920, 1080))


@cache
def scenarios():
    return [load_scenario(name) for name in built_in_scenarios()]


def random_battle(seed):
    """Random players, on each scenario in turn. Return how many orders it took."""
    scenario = scenarios()[seed % len(scenarios())]
    battle = game.Battle(scenario, seed, players=["random"] * len(scenario.sides), logged=False)
    for orders in range(LONGEST_BATTLE):
        if battle.result:
            return orders
        assert len(battle.decision.options), "a dead end"
        battle.act(battle.computer_order())
    raise AssertionError("an endless battle")


def _meddling(battle, dice):
    index = dice.randrange(len(battle.board.ships))
    ship, scenario, part = index + 1, battle.scenario, dice.choice(battle.rules.referee.parts(battle.board, index))
    place = f"{dice.randint(-9, 9)},{dice.randint(-9, 9)}" if scenario.rules == "vector" else dice.randint(-2, 6)
    upkeep = battle.rules.upkeep
    gauge = dice.choice(list(upkeep.damage(battle.board.ships[index])))
    store = dice.choice([*upkeep.stores(battle.board.ships[index]), "nothing"])
    person = dice.randint(1, len(upkeep.people(battle.board, index)) or 1)
    return dice.choice(
        [
            f"referee set {ship} '{gauge}' {dice.choice([0, 1, 2, 3, 8, 500, 5000])}",
            f"referee store {ship} '{store}' {dice.choice([0, 0, 1, 5])}",
            *[f"referee wound {ship} {person} {dice.choice([3, 15, 40])}"] * 2,
            f"referee heal {ship} {person} {dice.choice(['', 4])}",
            "referee take back",
            f"referee modifier {ship} {dice.choice(['', person])} {dice.choice(['+3', '-9'])} luck",
            f"referee check {ship} {person} medicine Edu",
            f"referee overrule {ship}",
            *[f"referee ask {ship} {person}"] * 2,
            f"referee send {ship} {person} bridge",
            f"referee bring {ship} '{dice.choice(scenario.side_names)}' Guard",
            f"referee dismiss {ship} {person}",
            "referee end nobody" if dice.random() < 0.1 else "referee take back",
            f"referee remove {ship}",
            f"referee repair {ship}",
            f"referee damage {ship} '{part}' {dice.choice([1, 2, 3, 300])}",
            f"referee move {ship} position={place}",
            f"referee add {dice.choice(list(scenario.classes))} '{dice.choice(scenario.side_names)}' position={place}",
            *(f"standing {topic} ask" for topic in ("reactions", "seize", "locks", "repairs")),
            *(f"{verb} {ship}" for verb in ("board", "ram", "target")),
            *("abandon", "sand", "deploy", "delay", "surrender"),
        ]
    )


def _meaning(battle, picture):
    """A person's field that has its default may be written or left out, so the ships are compared as ships."""
    board = battle.rules.board.from_picture(picture)
    beside = [board.beside_the_sheet(index) for index in range(len(board.ships))]
    return board.ships, beside, as_json(picture | {"ships": []})


def meddled_battle(seed):
    """Captains, random orders, real dice, a referee and undo, all mixed. The record must still hold."""
    scenario, dice = scenarios()[seed % len(scenarios())], random.Random(seed)
    battle, chaos = game.Battle(scenario, seed, players=["captain"] * len(scenario.sides)), dice.choice([0.1, 0.5])
    battle.real_dice = [side for side in range(len(scenario.sides)) if dice.random() < 0.4]
    for _ in range(400):
        if not battle.decision:
            break
        if dice.random() < chaos / 3:
            with contextlib.suppress(game.IllegalOrder):
                battle.undo() if dice.random() < 0.1 else battle.act(_meddling(battle, dice))
        else:
            by_chance = battle.dice_wanted or dice.random() < chaos
            battle.act(dice.choice(battle.decision.options) if by_chance else battle.computer_order())
        if scenario.rules == "vector":  # a copy works out its abilities afresh
            assert all(ship.abilities == copy(ship).abilities for ship in battle.board.ships)
    while battle.dice_wanted:
        battle.act("roll")
    picture = battle.account(Onlooker.PUBLIC).picture_at(0)
    for event in (event for event in battle.history.events if event.secret_of is None):
        if event.changes:
            event.changes.apply(picture)
    assert _meaning(battle, picture) == _meaning(battle, battle.board.picture())
    assert game.Battle.check(read_record(battle.record().path)) == (True, [])
    _keeps_its_ships(battle)
    return len(battle.history.steps)


def _keeps_its_ships(battle):
    """Each survivor's file gives the condition that it ended in."""
    keeping = Keeping(battle.scenario, battle.board, own_folder())
    ships = survivors(battle.board)[:6]
    for index, file in zip(ships, keeping.files(ships, (), beside_others=True), strict=False):
        again = battle.rules.upkeep.condition(berth(ship_from(tomllib.loads(file.text), file.path)), 0)
        assert replace(again, id=None) == replace(battle.rules.upkeep.condition(battle.board, index), id=None)


def _places_to_press(window):
    """Where each control is in the window, with those on its boards."""
    targets = window.display.targets
    places = [
        each.seen
        for each in targets
        if each.node.handlers and each.node.role != "board" and each.node.id not in SLOW_OR_FINAL
    ]
    for id, spot in window.spots:
        if (spot.action or spot.click) and spot.name not in SLOW_OR_FINAL and (board := window.display.target(id)):
            places.append(board.in_the_window(spot.rect))
    return places


def _one_input(window, dice):
    places = _places_to_press(window)
    kind = dice.random()
    if places and kind < 0.7:
        rect = dice.choice(places)
        point = window.window_pixel((dice.uniform(rect.x, rect.right), dice.uniform(rect.y, rect.bottom)))
        button = dice.choice([1] * 9 + [3])
        window.post(pygame.MOUSEBUTTONDOWN, pos=point, button=button)
        if kind < 0.07:
            point = dice.randint(0, 800), dice.randint(0, 450)
            window.post(pygame.MOUSEMOTION, pos=point)
        window.post(pygame.MOUSEBUTTONUP, pos=point, button=button)
    elif kind < 0.72:
        window.app.window.window.size = dice.choice(SIZES)
        window.post(pygame.WINDOWRESIZED)
    elif kind < 0.75:
        window.post(pygame.MOUSEWHEEL, precise_y=dice.uniform(-9, 9))
    elif kind < 0.77:
        window.post(pygame.TEXTINPUT, text=dice.choice(["7", "Zoë 宇宙", "<b>=1+1", "\u200b"]))
    else:
        window.press(dice.choice([*(key for key in KEYS if key != "F11"), "Tab", *["Enter"] * 8]), settle=False)


def monkey(place, seed, inputs):
    """Random clicks, drags, keys and resizes, from one of the ways into the game. Return the screens that it met."""
    dice = random.Random(f"{place} {seed}")
    met = set()
    ifaddr.get_adapters = list  # so that any table it opens is on loopback
    window = Driver(dice.choice(SIZES[:2]))
    try:
        PLACES[place](window.app, dice)
        window.app.frame(0)
        for _ in range(inputs):
            _one_input(window, dice)
            window.app.frame(dice.choice([0.01, 0.3, 5]))
            if not window.app.screens:
                break
            met.add(type(window.screen).__name__)
            assert not faults_of(window.app), (window.screen, faults_of(window.app))
            assert window.buttons, f"a dead end on {window.screen}: {window.app._notice}"
    finally:
        window.close()
    return met
