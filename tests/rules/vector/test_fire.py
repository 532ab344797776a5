"""Locks, arcs, fire and damage. Expected values are worked from the rulebook."""

from itertools import product

import pytest
from msgspec.structs import replace

import game
from game.content.catalogue import built_in_classes
from game.engine.objectives import Objective
from game.engine.view import Onlooker
from game.rules.vector.foresight import exchange
from game.rules.vector.gunnery import AFT, FACES, aim, harm
from game.rules.vector.sheet import BRIDGE, DRIVE, FIRST_MOUNT, HULL, POWER, SENSORS, THRUSTERS
from tests.helpers import act, scenario, scripted, ship, texts

QUIET = {"tactics": 0}
NEXT_TURN = (1, 1, 6, 6)


def range_day(place=(0, -3), facing="S", gun=None, velocity=(0, 0), target=None, plot="coast", crew=QUIET, lock=(6, 6)):
    """Ada has plotted, moved and tried for a lock on an unarmed hulk. She has Gunnery 2, and it a hull of 1,600."""
    gun = {"name": "Laser", "mount": "fixed", "damage": 100, "penetration": 100, "ranges": [4, 8, 16]} | (gun or {})
    gunship = {"title": "Gunship", "acceleration": 6, "manoeuvre": 3, "hits": [400, 900], "guns": [gun]}
    hulk = {"title": "Hulk", "acceleration": 6, "manoeuvre": 0, "hits": [400, 900]} | (target or {})
    start = (place[0] - velocity[0], place[1] - velocity[1])
    sides = ship("Ada", (0, 0), kind="gunship", crew=crew), ship("Bo", start, facing, velocity, "hulk", crew=QUIET)
    battle = scripted(scenario(*sides, classes={"gunship": gunship, "hulk": hulk}), 6, 6, 1, 1)
    act(battle, plot)
    battle.dice.faces += (*lock, *NEXT_TURN)
    battle.act("coast")
    if battle.decision.kind == "fire":
        del battle.dice.faces[-4:]
    return battle


def shoot(battle, *dice, order="fire at Bo"):
    battle.dice.faces += (*dice, *NEXT_TURN, *NEXT_TURN)
    return battle.act(order)


def shot(events):
    return next(event for event in events if event.kind == "shot")


@pytest.mark.parametrize(
    ("mount", "place", "bears"),
    [
        ("fixed", (1, -2), True),  # exactly on the edge
        ("fixed", (2, -3), False),
        ("fixed", (0, 0), True),
        ("turret", (-1, 2), True),
        ("turret", (0, 2), False),
        ("starboard", (2, -1), True),
        ("port", (2, -1), False),
        ("broadside", (-2, 1), True),
        ("broadside", (0, -2), False),
        ("fixed", (0, -17), False),
    ],
)
def test_arcs_and_range(mount, place, bears):
    assert (range_day(place, gun={"mount": mount}).decision.kind == "fire") == bears


def test_no_lock_no_shot():
    battle = range_day((0, -12), lock=(3, 3))  # 6 + 1 Sensor Ops − 1 for a full range step
    assert texts(battle.history.events, "lock") == ["Ada fails to lock on to Bo."]
    assert (battle.decision.kind, battle.board.turn) == ("plot", 2)


@pytest.mark.parametrize(("distance", "target"), [(4, 7), (5, 9), (8, 9), (9, 11), (16, 11)])
def test_the_number_to_hit(distance, target):
    assert shot(shoot(range_day((0, -distance)), 1, 1)).roll.target == target


def test_every_modifier_is_named():
    nimble = {"size": 2, "manoeuvre": 3}
    battle = range_day(velocity=(9, 0), target=nimble, plot="port, starboard", crew={"tactics": 1})
    roll = shot(shoot(battle, 1, 2, order="fire laser at 2 +1")).roll
    assert roll.modifiers == {"gunnery": 2, "size": 2, "crossing speed": -2, "evasion": -1, "tactics": 1}
    assert roll.chance == pytest.approx(30 / 36, abs=1e-4)


@pytest.mark.parametrize(("dice", "damage"), [((2, 2), 0), ((2, 3), 100), ((3, 3), 100), ((3, 4), 150), ((4, 5), 200)])
def test_damage_grows_with_the_margin(dice, damage):
    battle = range_day()
    shoot(battle, *dice, *((3, 4) if damage else ()))
    assert battle.board.ships[1].damage[HULL] == damage


@pytest.mark.parametrize(("facing", "damage"), [("S", 10), ("SE", 50), ("NE", 50), ("N", 200)])
def test_armour_by_facing(facing, damage):
    battle = range_day(facing=facing, target={"armour": {"fore": 101, "side": 100, "aft": 50}})
    assert shot(shoot(battle, 2, 3, 3, 4)).damage == damage


def test_raking_does_at_least_twice_the_damage_in_every_match_up():
    designs = built_in_classes("vector").values()
    for gun, target in product({gun for design in designs for gun in design.guns}, designs):
        assert harm(gun, target.armour, AFT, 0) >= 2 * harm(gun, target.armour, FACES.index("fore"), 0)


ARMED = {"guns": [{"name": "Stern chaser", "mount": "fixed", "damage": 1, "penetration": 1, "ranges": [0, 0, 0]}]}


@pytest.mark.parametrize(
    ("words", "part", "penalty"),
    [
        ("drive", DRIVE, -1),
        ("the sensors", SENSORS, -3),
        ("gun 1", FIRST_MOUNT, -2),
        ("Stern Chaser", FIRST_MOUNT, -2),
    ],
)
def test_an_aimed_shot_strikes_its_part_and_spares_the_hull(words, part, penalty):
    """With Gunnery 2, the dice are just enough for a 7. No location is rolled."""
    battle = range_day(target=ARMED | {"sensors": {"step": 1, "rating": -8}})
    event = shot(shoot(battle, 3, 2 - penalty, order=f"fire at Bo aiming for {words}"))
    assert (event.roll.total, event.roll.modifiers["aimed shot"]) == (7, penalty)
    damage = battle.board.ships[1].damage
    assert (damage[part], damage[HULL], sum(damage)) == (100, 25, 125)


@pytest.mark.parametrize(("words", "why"), [("hold", "the drive, the sensors or a gun"), ("drive", "no drive left")])
def test_a_shot_cannot_be_aimed_for_what_is_not_there(words, why):
    battle = range_day()
    battle.board.ships[1].set_damage(DRIVE, 9999)
    with pytest.raises(game.IllegalOrder, match=why):
        battle.act(f"fire at Bo aiming for {words}")


@pytest.mark.parametrize(
    ("standing", "enemies", "objectives", "asks", "fires"),
    [
        ("ask", 1, [], True, False),
        ("auto", 1, [], False, True),
        ("auto", 2, [], True, False),
        ("auto", 1, [{"kind": "capture"}], True, False),
        ("always", 2, [], False, True),
        ("always", 1, [{"kind": "capture"}], False, False),
    ],
)
def test_a_standing_order_fires_at_will(standing, enemies, objectives, asks, fires):
    hulks = [ship(f"Hulk {n}", (0, -2 - n), kind="lifeboat") for n in range(enemies)]
    blue, red = (setting := scenario(ship("Ada", (0, 0)), hulks, turn_limit=1)).sides
    blue = replace(blue, objectives=[Objective(**each) for each in objectives])
    battle = scripted(replace(setting, sides=[blue, red]), 6, 6, 1, 1, 2, 2, spare=4)
    battle.act(f"standing fire {standing}")
    events = battle.act("coast")
    assert (battle.decision is not None, bool(texts(events, "shot"))) == (asks, fires)


@pytest.mark.parametrize(
    ("location", "component", "damage", "budgets"),
    [
        ((4, 4), DRIVE, 239, (6, 3, (1, 1, 1, 1, 1))),  # the drive stops at 0.3 × 1,600 = 480
        ((4, 4), DRIVE, 240, (3, 3, (1, 1, 1, 1, 1))),
        ((4, 4), DRIVE, 480, (0, 3, (1, 1, 1, 1, 1))),
        ((2, 3), THRUSTERS, 240, (6, 2, (0, 0, 0, 0, 0))),
        ((2, 3), THRUSTERS, 480, (6, 0, (0, 0, 0, 0, 0))),
        ((1, 2), POWER, 560, (0, 3, (1, 1, 1, 1, 1))),
        ((1, 3), SENSORS, 400, (6, 3, (1, 1, 1, 1, 1))),
    ],
)
def test_damage_changes_how_a_ship_flies(location, component, damage, budgets):
    battle = range_day(gun={"damage": damage}, target={"manoeuvre": 3, "sideslip": [1] * 5}, plot="port 3", facing="N")
    battle.dice.faces += (2, 3, *location, 1, 1, 1, 2, 6, 6, 1, 1)  # any repair fails
    battle.act("fire at 2")
    assert battle.board.ships[1].damage[component] == damage
    assert battle.board.fleet.budgets(1) == budgets


def test_a_ship_without_a_bridge_coasts_until_it_is_repaired():
    battle = range_day(gun={"damage": 480})
    act(battle, "fire at 2", 2, 3, 1, 1, 2, 3, 6, 6, 1, 1)  # the repair is 5 + 1 Engineering
    assert (battle.board.order, battle.decision.ship) == ([1, 0], 0)
    act(battle, "coast")
    act(battle, "hold fire", 3, 3, 6, 6, 1, 1)
    assert (battle.decision.ship, battle.board.ships[1].damage[BRIDGE]) == (1, 240)


@pytest.mark.parametrize(("damage", "status"), [(1099, "fighting"), (1100, "disabled"), (2500, "destroyed")])
def test_the_ships_boat_has_hits_275_625(damage, status):
    boat = game.Battle("duel").scenario.classes["ships-boat"]
    assert boat.summary()["integrity"] == [1100, 2500]
    battle = range_day(gun={"damage": damage}, target={"hits": list(boat.hits)})
    shoot(battle, 2, 3, 3, 4)
    assert battle.board.ships[1].status == status


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("fire at Ada", "not an enemy"),
        ("fire at Bob", "Did you mean 'bo'"),
        ("fire cannon at 2", "no gun"),
        ("fire at 2 +1", "0 left"),
    ],
)
def test_an_illegal_shot_says_why(order, why):
    with pytest.raises(game.IllegalOrder, match=why):
        range_day().act(order)


def test_locks_and_repairs_can_be_chosen_by_hand():
    enemies = [ship(name, (0, -n), kind="fighter", crew=QUIET) for name, n in (("B", 40), ("C", 41), ("D", 42))]
    battle = scripted(scenario(ship("A", (0, 0), crew=QUIET), enemies), 1, 1, 2, 2, 3, 3, 4, 4)
    for order in ("standing locks ask", "coast", "coast", "coast", "coast"):
        act(battle, order)
    assert list(battle.decision.options) == ["pass", "lock 2", "lock 3", "lock 4"]
    act(battle, "lock D", 6, 6)
    act(battle, "lock c", 6, 6, 1, 1, 3, 3, 4, 4, 5, 5)  # two tries, as it holds two locks
    assert battle.board.ships[0].locks == [3, 2]


def test_the_shading_agrees_with_the_shots_that_follow():
    battle = game.Battle(scenario(ship("A", (0, 0), velocity=(1, -3)), ship("B", (3, -7), "SW", kind="destroyer")), 2)
    battle.act("port, burn 1")
    index, reach, steps = battle.decision.ship, battle.decision.options, len(battle.history.steps)
    foreseen = exchange(battle.board, index, 1 - index, reach)
    for row in range(0, len(reach), 37):
        events = battle.act(reach[row])
        moved = battle.history.events.index(next(event for event in events if event.kind == "move")) + 1
        board = type(battle.board).from_picture(battle.account(Onlooker.PUBLIC).picture_at(moved))
        for shooter, expected in ((index, foreseen.dealt[row]), (1 - index, foreseen.taken[row])):
            sight = aim(board, shooter, 1 - shooter)
            guns = [gun for number, gun in enumerate(sight.shooter.design.guns) if not sight.barred(number)]
            assert sight.average_of(guns) == pytest.approx(expected)
        battle.rewind(steps)


def test_no_ship_holds_a_lock_with_its_sensors_stopped():
    stopped = 0
    for seed in range(8):
        battle = game.Battle("fleet-action", seed, players=["cadet"] * 2)
        while (order := battle.computer_order()) is not None:
            battle.act(order)
            blind = [each for each in battle.board.ships if not each.works(SENSORS)]
            assert not any(each.locks for each in blind)
            stopped += len(blind)
    assert stopped
