"""The board in words, for someone who cannot see it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.rules.bands.cepheus.board import Salvo
from game.rules.bands.command.board import Torpedo
from game.rules.boarding.interior import Seal, door_between
from game.rules.boarding.report import deck_in_words
from game.rules.vector.missiles import Missile
from game.school.lesson import Lesson, built_in_lessons
from game.space.hexes import offset_in_words
from game.space.plot import fly
from tests.helpers import scenario, ship
from tests.rules.boarding.fights import fight, person

STEPS = {"N": (0, -1), "NE": (1, -1), "SE": (1, 0), "S": (0, 1), "SW": (-1, 1), "NW": (-1, 0)}


def legs(words):
    return [(int(count), STEPS[way]) for count, way in re.findall(r"(\d+) (?:hexes |hex )?([NS][EW]?)\b", words)]


def walk(start, words):
    return tuple(start[axis] + sum(count * step[axis] for count, step in legs(words)) for axis in (0, 1))


def board_of(*sides, **options):
    return game.Battle(scenario(*sides, **options), begin=False).board


@given(st.integers(-50, 50), st.integers(-50, 50))
def test_an_offset_is_a_shortest_walk(q, r):
    words = offset_in_words(q, r)
    assert walk((0, 0), words) == (q, r)
    assert sum(count for count, _ in legs(words)) == max(abs(q), abs(r), abs(q + r))


def test_the_hex_map():
    rock = {"kind": "asteroid", "position": [-5, 0], "radius": 1, "velocity": [0, 1]}
    ours = ship("A", (0, 7), "NE", (2, -5), kind="frigate")
    board = board_of(ours, ship("B", (4, 7), "S"), terrain=[rock], boundary=12)
    board.missiles.append(Missile(1, 0, (0, 9), (0, 9), (0, 8)))
    assert set(board.in_words(0)) >= {
        "It is at hex (0, 7).",
        "It faces NE and moves 3 hexes N and 2 NE each turn.",
        "Its marker is at hex (2, 2), 5 hexes away: 3 hexes N and 2 NE.",
        "B, ship 2 of Red, has 1,600 of 1,600 left.",
        "It is at hex (4, 7), 4 hexes away: 4 hexes SE.",
        "It faces S and is at rest.",
        "A missile aimed at A is at hex (0, 9), 2 hexes away: 2 hexes S.",
        "The asteroid is at hex (-5, 0), 12 hexes away: 7 hexes N and 5 NW.",
        "The nearest hex outside is 6 hexes S.",
    }


@pytest.mark.parametrize("name", [name for name in built_in_lessons() if name != "bands"])
def test_a_pupil_can_find_the_marker_and_the_goal_from_the_words(name):
    board = Lesson(name).begin().board
    here = board.fleet.position_of(0)
    hidden = board.in_words(0, markers_hidden=True)
    assert not [line for line in hidden if re.search("(Its|'s) marker", line)]
    assert walk(here, next(line for line in hidden if line.startswith("It faces"))) == board.fleet.marker_of(0)
    told = {walk(here, line.partition("away:")[2]) for line in hidden if " at hex " in line}
    places = [*board.goals[0].objective.places, *(each.position for each in board.terrain)]
    assert told >= {*places, *map(board.fleet.position_of, range(len(board.ships)))}


def test_a_pupil_is_left_to_add_the_plot_to_the_old_velocity():
    battle = game.Battle(scenario(ship("A", (0, 0), "SE", (0, -3)), ship("B", (0, 20))), 0)
    fleet = battle.board.fleet
    fleet.plot(0, fly(("burn", "burn"), fleet.budgets(0), fleet.facing.item(0)))
    for index in (0, 1):
        words = battle.board.in_words(index, markers_hidden=True)
        assert {"Without this turn's plot it moves 3 hexes N each turn.", "The plot adds 2 hexes SE."} <= set(words)
        assert "(2, -3)" not in " ".join(words)


def test_only_the_nearest_twelve_ships_are_told():
    words = board_of(ship("A", (0, 0)), [ship(f"R{n}", (0, n)) for n in range(20, 0, -1)]).in_words(0)
    assert [line.partition(",")[0] for line in words if "of Red" in line] == [f"R{n}" for n in range(1, 13)]
    assert "There are 8 more ships." in words


def on_the_track(rules, kind, space):
    ships = {"name": "A", "class": kind, "position": 0}, {"name": "B", "class": kind, "position": space}
    return board_of(*ships, rules=rules)


@pytest.mark.parametrize(
    ("rules", "kind", "band"),
    [
        ("cepheus", "raider", "close"),
        ("lite", "scout", "medium"),
        ("command", "skiff", "medium"),
        ("narrative", "escort", "short"),
    ],
)
def test_the_track(rules, kind, band):
    assert f"It is at {band} range, in space -1, 1 space to the left." in on_the_track(rules, kind, -1).in_words(0)


def test_what_is_in_flight_and_who_is_docked():
    board = on_the_track("cepheus", "raider", 0)
    board.salvos += [Salvo(1, 0, "smart", count, 8, board.turn, board.turn + 2) for count in (3, 2)]
    board.ships[0].docked = 1
    assert {"5 missiles from B will reach A in 2 turns.", "It is docked with B."} <= set(board.in_words(0))
    board = on_the_track("command", "frigate", 2)
    board.torpedoes.append(Torpedo(1, 0, 1, 12, 0))
    assert "A torpedo from B, with accuracy 12, is at medium range from A." in board.in_words(0)


def test_a_fight_aboard():
    board = fight([person("Bo", "quarters")], [person("Raider", "hold")]).board
    inside = board.ships[0].aboard
    inside.seals.append(Seal(door_between(inside.room_with("hold"), inside.room_with("engineering")), 0))
    words = deck_in_words(board, 0)
    hold = next(number for number, line in enumerate(words) if line.startswith("Hold:"))
    assert "gun deck" in words[hold + 1]
    assert "engineering" not in words[hold + 1]
    assert words[hold + 2] == "Blue sealed its door to engineering."
    assert re.fullmatch(r"Raider, number \d+ of Red, is here, unhurt\.", words[hold + 3])
    assert deck_in_words(on_the_track("lite", "scout", 1), 0) == []


def test_the_way_out_of_the_boundary_is_a_shortest_one():
    board = board_of(ship("A", (0, 0)), ship("B", (0, 1)), boundary=4)
    for place in ((q, r) for q in range(-4, 5) for r in range(-4, 5) if 0 < max(abs(q), abs(r), abs(q + r)) <= 4):
        board.fleet.place(0, place, (0, 0), 0)
        q, r = walk(place, board.in_words(0)[-1])
        assert max(abs(q), abs(r), abs(q + r)) == 5
