"""Each table, against its figures in the Cepheus Engine rules."""

import pytest

import game
from game.content.catalogue import built_in_classes
from game.people.person import Person, characteristic_dm
from game.rules.bands.cepheus.casualties import crew_damage
from game.rules.bands.cepheus.classes import ELECTRONICS, Software
from game.rules.bands.cepheus.damage import LOCATIONS, hit_sizes
from game.rules.bands.cepheus.reactions import reactions_for
from game.rules.bands.cepheus.weapons import FLIGHT_TURNS, WEAPONS, missile_needs
from tests.helpers import scenario


@pytest.mark.parametrize(
    ("weapon", "dms", "turret", "bay"),
    [
        ("pulse laser", "-2 -2 0 -2 -2 -4 x", 2, None),
        ("beam laser", "-2 -2 -2 0 -2 -2 -2", 1, None),
        ("particle beam", "-4 -2 -2 -2 0 -2 -2", 3, 6),
        ("fusion gun", "-2 -2 -2 0 -2 -2 -2", None, 5),
        ("meson gun", "-4 -4 -2 -2 0 -2 -2", None, 5),
        ("sandcaster", "2 0 -2 x x x x", 0, None),
    ],
)
def test_weapons(weapon, dms, turret, bay):
    assert WEAPONS[weapon][:3] == (tuple(None if dm == "x" else int(dm) for dm in dms.split()), turret, bay)


def test_missiles():
    assert FLIGHT_TURNS[2:] == (1, 1, 1, 2, 2)
    assert [missile_needs(effect) for effect in (-7, -6, -5, -1, 0, 1, 5, 6)] == [11, 11, 10, 10, 8, 7, 7, 6]


def test_reactions():
    assert [reactions_for(count) for count in (-2, 4, 5, 8, 9, 12, 13, 20)] == [1, 1, 2, 2, 3, 3, 4, 4]


@pytest.mark.parametrize(
    ("least", "most", "singles", "doubles", "triples"),
    [
        (-3, 0, 0, 0, 0), (1, 4, 1, 0, 0), (5, 8, 2, 0, 0), (9, 12, 0, 1, 0), (13, 16, 3, 0, 0), (17, 20, 2, 1, 0),
        (21, 24, 0, 2, 0), (25, 28, 0, 0, 1), (29, 32, 1, 0, 1), (33, 36, 0, 1, 1), (37, 40, 1, 1, 1),
        (41, 46, 0, 0, 2), (47, 49, 1, 0, 2), (50, 52, 0, 1, 2), (59, 61, 1, 2, 2),
    ],
)  # fmt: skip
def test_damage(least, most, singles, doubles, triples):
    for damage in range(least, most + 1):
        assert [hit_sizes(damage).count(size) for size in (1, 2, 3)] == [singles, doubles, triples]


def test_hit_locations():
    external, internal, small = (", ".join(column) for column in zip(*LOCATIONS.values(), strict=True))
    assert list(LOCATIONS) == list(range(2, 13))
    assert external == "hull, sensors, m-drive, turret, hull, armour, hull, fuel, m-drive, sensors, hull"
    assert (
        internal
        == "structure, power plant, j-drive, bay, structure, crew, structure, hold, j-drive, power plant, bridge"
    )
    assert small == "hull, power plant, hold, fuel, hull, armour, hull, turret, m-drive, crew, bridge"


def test_crew_hits():
    expected = [None, (False, 2), (False, 2), (False, 4), (False, 4), (True, 2), (True, 4)]
    assert [crew_damage(total) for total in (4, 5, 8, 9, 10, 11, 12)] == expected


def test_radiation_lowers_endurance():
    assert [Person(name="A", rads=rads).score(2) for rads in (99, 100, 199, 200, 600, 1000)] == [7, 6, 6, 4, 1, -3]


@pytest.mark.parametrize(
    ("damage", "condition"),
    [(0, "unhurt"), (7, "wounded"), (8, "seriously wounded"), (14, "unconscious"), (21, "dead")],
)
def test_wounds(damage, condition):
    person = Person(name="A")
    person.wound(damage)
    assert person.condition == condition


def test_characteristics_electronics_and_software():
    assert [characteristic_dm(score) for score in (0, 2, 3, 5, 6, 8, 9, 12, 15)] == [-2, -2, -1, -1, 0, 0, 1, 2, 2]
    assert [characteristic_dm(score, strict=True) for score in (12, 14, 15, 33)] == [2, 2, 3, 9]
    assert list(ELECTRONICS.values()) == [-4, -2, 0, 1, 2]
    assert Software(fire_control=2, evade=1, auto_repair=1).rating == 10 + 10 + 10


VESSELS = """asteroid-miner 200 4 4 2 1 1 3; corvette 300 6 6 8 6 2 18; courier 100 2 2 2 4 2 3;
destroyer 800 16 16 11 4 2 25; dreadnought 5000 100 100 14 2 2 223; frontier-trader 300 6 6 2 2 1 8;
heavy-cruiser 2000 40 40 11 2 2 80; light-cruiser 1000 20 20 11 3 2 43; merchant-freighter 400 8 8 2 1 1 3;
merchant-liner 300 6 6 2 1 1 7; merchant-trader 200 4 4 2 1 1 3; patrol-frigate 300 6 6 8 4 2 20;
raider 600 12 12 8 4 1 23; research-vessel 200 4 4 2 1 1 9; survey-vessel 300 6 6 2 2 1 14;
system-defense-boat 400 8 8 8 6 0 18; system-monitor 1000 20 20 9 6 0 45; yacht 100 2 2 2 2 2 3;
cutter 50 1 1 0 4 0 1; fighter 10 0 1 0 6 0 1; launch 20 0 1 0 1 0 1; pinnace 40 0 1 0 5 0 1;
ships-boat 30 0 1 0 6 0 1; shuttle 90 1 1 0 3 0 2"""


def test_the_stock_vessels():
    keys = ("tons", "hull", "structure", "armour", "thrust", "jump", "crew")
    expected = {name: list(map(int, figures)) for name, *figures in map(str.split, VESSELS.split(";"))}
    assert len(expected) == 24
    assert {
        name: [each.summary()[key] for key in keys] for name, each in built_in_classes("cepheus").items()
    } == expected


@pytest.mark.parametrize("kind", built_in_classes("cepheus"))
def test_each_vessel_fights(kind):
    sides = {"name": "A", "class": kind}, {"name": "B", "class": "raider"}
    assert game.Battle(scenario(*sides, rules="cepheus", turn_limit=4), 1, players=["captain"] * 2).play()


@pytest.mark.parametrize(
    ("kind", "strict", "warned"),
    [("corvette", True, True), ("corvette", False, False), ("system-monitor", True, False)],
)
def test_a_match_that_cannot_be_won_says_so(kind, strict, warned):
    sides = {"name": "A", "class": kind}, {"name": "B", "class": "destroyer"}
    notices = game.Battle(scenario(*sides, rules="cepheus", strict=strict)).notices
    assert any(notice.startswith("Blue has no weapon that can harm Red") for notice in notices) == warned
