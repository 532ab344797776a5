"""Terrain, ordnance and courses in whole battles."""

import pytest

import game
from game.rules.vector.gunnery import aim
from game.rules.vector.sheet import HULL
from tests.helpers import scenario, scripted, ship, texts

QUIET = {"tactics": 0}


def run(setting, turns, **orders):
    """Each named ship gives its orders at the first decisions that they fit, and otherwise does nothing."""
    battle = game.Battle(setting, 1)
    while battle.decision and battle.board.turn <= turns:
        waiting = orders.get(battle.board.ships[battle.decision.ship].name, [])
        fits = waiting and waiting[0].startswith(("fire", "launch", "hold")) == (battle.decision.kind == "fire")
        battle.act(waiting.pop(0) if fits else battle.decision.options[0])
    return battle


def alone(*ships, objective, **options):
    return scenario(sides=[{"name": "Blue", "ships": list(ships), "objectives": [objective]}], **options)


@pytest.mark.parametrize(("kind", "damage", "status"), [("asteroid", 360, "fighting"), ("planet", 3600, "destroyed")])
def test_a_crash(kind, damage, status):
    battle = run(scenario(ship("A", (0, 2), velocity=(0, -3)), terrain=[{"kind": kind, "position": [0, 0]}]), 1)
    assert (battle.board.ships[0].damage[HULL], battle.board.ships[0].status) == (damage, status)
    assert (battle.board.fleet.position_of(0), battle.board.fleet.velocity_of(0)) == ((0, 1), (0, 0))


def test_a_rock_breaks_a_lock():
    sides = ship("A", (0, 0), crew={"sensor_ops": 8}), ship("B", (-4, -4), velocity=(2, -1), kind="lifeboat")
    battle = run(scenario(*sides, terrain=[{"kind": "station", "position": [0, -3]}]), 2)
    assert texts(battle.history.events, "lock") == ["A locks on to B.", "A loses its lock on B."]


def test_dust_and_sand_spoil_shots_and_sand_drifts_and_thins():
    sides = ship("A", (0, 0), velocity=(0, -1), sand=1), ship("B", (0, -12), kind="lifeboat")
    setting = scenario(*sides, terrain=[{"kind": "dust", "position": [0, -8]}])
    board = run(setting, 2, A=["burn 1, sand"]).board
    assert (board.terrain[1].position, aim(board, 0, 1).haze) == ((0, -4), 4)
    assert aim(run(setting, 4, A=["burn 1, sand"]).board, 0, 1).haze == 2


def test_fuel_runs_out():
    battle = run(scenario(ship("A", (0, 0), fuel=8)), 1, A=["burn 6, slip fore-port"])
    with pytest.raises(game.IllegalOrder, match="3 acceleration, and the ship has 2"):
        battle.act("burn 3")


def missile_duel(target, **more):
    return scenario(
        ship("A", (0, 0), velocity=(0, -2), missiles=1, crew={"sensor_ops": 8}),
        ship("B", (0, -12), "S", kind=target, **more),
    )


def test_a_missile_keeps_its_launchers_velocity_and_steers():
    battle = run(missile_duel("lifeboat"), 2, A=["coast", "launch at B"])
    (missile,) = battle.board.missiles
    assert 8 <= missile.fuel < 12
    assert missile.position == (0, -2 - 2 - (12 - missile.fuel))  # the launch, the inherited velocity and the burn
    assert run(missile_duel("lifeboat"), 3, A=["coast", "launch at B"]).board.ships[1].damage[HULL] == 400


def test_a_missile_can_be_dodged():
    battle = run(
        missile_duel("fighter"), 7, A=["coast", "launch at B"], B=["coast", "coast", "port 2, burn 6", *["burn 6"] * 4]
    )
    assert texts(battle.history.events, "missile", "ordnance") == ["A's missile burns out."]


@pytest.mark.parametrize(("order", "shots"), [("hold fire", 1), ("fire at A", 0)])
def test_only_a_turret_that_held_its_fire_shoots_at_a_missile(order, shots):
    setting = missile_duel("free-trader", crew={"sensor_ops": 8})
    battle = run(setting, 3, A=["coast", "launch at B"], B=["coast", "hold fire", "coast", order])
    assert sum("a missile." in text for text in texts(battle.history.events)) == shots


@pytest.mark.parametrize(
    ("order", "velocity", "damage"), [("ram B", (0, 0), 720), ("coast", (0, 0), 0), ("ram B", (4, 0), 0)]
)
def test_a_ram_is_declared_and_needs_the_same_moment(order, velocity, damage):
    sides = ship("A", (0, 3), velocity=(0, -6), kind="fireship"), ship("B", (0, 0), velocity=velocity, kind="lifeboat")
    assert [each.damage[HULL] for each in run(scenario(*sides, ramming=True), 1, A=[order]).board.ships] == [damage] * 2


def test_ramming_is_off_unless_the_scenario_allows_it():
    with pytest.raises(game.IllegalOrder, match="allows ramming"):
        scripted(scenario(ship("A", (0, 0), crew=QUIET), ship("B", (0, 90), crew=QUIET)), 1, 1, 6, 6).act("ram 2")


def test_craft_leave_at_the_carriers_velocity():
    board = run(scenario(ship("A", (0, 0), velocity=(2, 0), kind="carrier")), 1, A=["burn 1, deploy"]).board
    assert [board.fleet.marker_of(n) for n in range(len(board.ships))] == [(4, -2)] * 3


def test_gates_count_only_in_order():
    course = {"kind": "gates", "places": [[0, -6], [0, -2]], "radius": 0}
    battle = run(
        alone(ship("A", (0, 0), velocity=(0, -8)), objective=course), 3, A=["coast", "port 3, burn 6", "burn 6"]
    )
    assert (battle.board.ships[0].gates, battle.result) == (1, None)
    battle.act("burn 2")
    assert battle.result.winner == 0


def test_an_orbit_that_is_not_begun_leaves_the_gates_passed():
    objectives = [{"kind": "gates", "places": [[0, -2], [0, -8]], "radius": 0}, {"kind": "orbit", "hexes": 3}]
    side = {"name": "Blue", "ships": [ship("A", (0, 0), velocity=(0, -2))], "objectives": objectives}
    battle = run(scenario(sides=[side], terrain=[{"kind": "planet", "position": [20, 0]}]), 4)
    assert battle.board.goals[0].state == "met"


def test_docking_needs_the_same_hex_and_velocity():
    ships = ship("A", (0, 3), "S", (0, -4)), ship("Boat", (0, 0), velocity=(0, -1), kind="lifeboat")
    setting = alone(*ships, objective={"kind": "dock", "ships": ["A"], "target": "boat"})
    assert run(setting, 1).result is None
    assert run(setting, 2, A=["coast", "burn 3"]).result.winner == 0


def test_docking_alongside_a_station():
    terrain = [{"kind": "station", "position": [0, -2], "name": "Port"}]
    setting = alone(ship("A", (0, 0), "S", (0, -1)), objective={"kind": "dock", "target": "Port"}, terrain=terrain)
    assert run(setting, 2, A=["coast", "burn 1"]).result.winner == 0


@pytest.mark.parametrize("way_out", [{}, {"places": [[0, -8]]}])
def test_escape(way_out):
    battle = run(alone(ship("A", (0, 0), velocity=(0, -7)), objective={"kind": "escape"} | way_out, boundary=10), 2)
    assert (battle.board.ships[0].status, battle.board.turn) == ("escaped", 1 if way_out else 2)


def test_a_disabled_ship_can_be_taken():
    battle = game.Battle(scenario(ship("A", (0, 0)), [ship("B", (0, 0)), ship("C", (0, 99))]), 1, players=["coast"] * 2)
    battle.act("referee damage B hull 1600")
    battle.play()
    assert battle.board.ships[1].status == "captured"


def test_a_reinforcement_waits_where_it_is_written():
    board = run(scenario([ship("A", (0, 0)), ship("B", (9, 0), velocity=(0, -2), arrives=3)]), 3).board
    assert board.fleet.position_of(1) == (9, -2)


def test_two_ships_that_ram_each_other_collide_once():
    sides = ship("A", (0, 1), velocity=(0, -1)), ship("B", (0, -1), velocity=(0, 1))
    battle = run(scenario(*sides, ramming=True), 1, A=["ram 2"], B=["ram 1"])
    assert [each.damage[HULL] for each in battle.board.ships] == [2 * 120] * 2
