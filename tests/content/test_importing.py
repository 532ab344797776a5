import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.content.importing import read_ship
from game.content.importing.pasting import as_text, text_in
from game.errors import BadFile

PULSE, BEAM, SAND, RACK = "pulse laser", "beam laser", "sandcaster", "missile rack"
OPENING = "Dunlin\nUsing a 300-ton hull, the Dunlin patrols. It makes Jump-1 and 2-G acceleration. "


def turrets(count, *weapons):
    return {"count": count, "kind": "turret", "weapons": list(weapons)}


SHIPS = [
    (
        """TL11 Godwit Escort
Using a 300-ton hull (6 Hull, 6 Structure), the Godwit Escort shepherds traders. It mounts jump drive C, maneuver drive
J, and power plant J, giving a performance of Jump-2 and 5-G acceleration. Fuel tankage of 90 tons supports the power
plant for four weeks and one Jump-2 jump. Adjacent to the bridge is a computer Model 3/fib. The ship is equipped with
Advanced sensors (DM+1). There are nine staterooms and five emergency low berths. The ship has three hardpoints and
three tons allocated to fire control. Installed on the hardpoints are two triple turrets armed with missiles and one
triple turret armed with beam lasers. 96 smart missiles are carried as ammunition for the missile turrets. There are
two small craft hangars, each holding a fighter. Cargo capacity is 21 tons. The hull is standard, armored with
Crystaliron (8 points), and possesses a stealth coating. Special features include an armory, four detention cells, five
tons of fuel processors (processes 100 tons of unrefined fuel into refined fuel per day) and fuel scoops. The ship
requires a crew of eight: one commanding officer, one pilot, one navigator, two engineers and three turret gunners. The
ship can carry up to 8 additional passengers at double occupancy. The ship costs MCr190.4 (including discounts and
fees) and takes 52 weeks to build.""",
        {"title": "Godwit Escort", "tons": 300, "thrust": 5, "jump": 2, "fuel": 90, "armour": 8, "computer": 3,
         "missiles": {"smart": 96}, "craft": {"fighter": 2}, "fittings": ["stealth"],
         "mounts": [turrets(2, RACK, RACK, RACK), turrets(1, BEAM, BEAM, BEAM)],
         "crew": {"captain": 1, "pilot": 1, "navigator": 1, "engineer": 2, "gunner": 3}},
    ),
    (
        "The Avocet is a two-hundred-ton trader capable of Jump-one and 1G. She is unarmed, has two points of armour "
        "and carries eighty-two tons of cargo. Her crew consists of a pilot, an astrogator and an engineer.",
        {"title": "Avocet", "tons": 200, "thrust": 1, "jump": 1, "armour": 2, "cargo": 82, "mounts": None,
         "crew": {"pilot": 1, "navigator": 1, "engineer": 1}},
    ),
    (
        "Name: Knot\nTonnage: 1,000\nHull: 20, Structure: 20\nThrust 4, Jump 2\nArmor: Crystaliron (8 points)\n"
        "Stealth: no\nWeapons:\n- 2x Triple Turret (Beam Lasers)\n- 1x Particle Beam Bay\nMissiles: 24\n"
        "Crew: Captain, Pilot, Engineer x3, Gunners x3",
        {"title": "Knot", "tons": 1000, "hull": 20, "structure": 20, "thrust": 4, "jump": 2, "armour": 8,
         "fittings": None, "missiles": {"standard": 24},
         "mounts": [turrets(2, BEAM, BEAM, BEAM), {"count": 1, "kind": "bay", "weapons": ["particle beam"]}],
         "crew": {"captain": 1, "pilot": 1, "engineer": 3, "gunner": 3}},
    ),
    (
        "Stint\nTL12          Tons   Cost (MCr)\nHull        400 tons, Standard     -     20\n"
        "Armour      Crystaliron, Armour: 4    20    4\nM-Drive     Thrust 4    16   32\n"
        "J-Drive     Jump-3   35   52.5\n"
        "Power Plant   Fusion, Power 405   27   27\nFuel Tanks  J-3, 4 weeks of operation   124   -\n"
        "Computer    Computer/15   -   2\nSensors     Military Grade   2   4.1\n"
        "Weapons     Triple Turrets (pulse lasers) x2   2   8\n            Double Turret (missile racks)   1   2\n"
        "Ammunition   Missile Storage (24 missiles)   2   -\nCraft    Ship's Boat   -   7\n"
        "Software    Evade/1   -   1\n     Jump Control/3   -   0.3\nCargo            38.5   -",
        {"tons": 400, "armour": 4, "thrust": 4, "jump": 3, "fuel": 124, "computer": 3, "cargo": 38.5,
         "electronics": "basic military", "software": {"evade": 1}, "craft": {"ships-boat": 1},
         "missiles": {"standard": 24}, "mounts": [turrets(2, PULSE, PULSE, PULSE), turrets(1, RACK, RACK)]},
    ),
    (
        "Ruff\nHull 100 tons, Streamlined - 6\nM-Drive Thrust 2 2 4\nJ-Drive Jump 2 10 15\n"
        "Computer Computer/5bis - 0.045\n"
        "Weapons Single Turret (beam laser) 1 0.7\nCargo 12 -",
        {"tons": 100, "thrust": 2, "jump": 2, "computer": 1, "cargo": 12, "mounts": [turrets(1, BEAM)]},
    ),
    (
        "## Snipe\n| Hull | 200 tons |\n|---|---|\n| **Thrust** | 6 |\n| Jump | none |\n| Armour | 6 |\n"
        "| Turret 1 | beam laser x2, sandcaster |\n| Sand | 20 |",
        {"title": "Snipe", "tons": 200, "thrust": 6, "jump": None, "armour": 6, "sand": 20,
         "mounts": [turrets(1, BEAM, BEAM, SAND)]},
    ),
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), SHIPS, ids=range(len(SHIPS)))
def test_a_ship_is_read_whole_in_each_form(text, expected):
    reading = read_ship(text)
    assert {key: reading.ship.get(key) for key in expected} == expected
    assert (reading.unread, reading.trouble) == ([], "")


@pytest.mark.parametrize(
    ("sentence", "key", "value"),
    [
        ("It carries two hundred and forty nuclear missiles.", "missiles", {"nuclear": 240}),
        ("It carries 18 standard missiles and two dozen smart missiles.", "missiles", {"standard": 18, "smart": 24}),
        ("It has no stealth coating, reflec or repair drones.", "fittings", None),
        ("It lacks a stealth coating but has reflec.", "fittings", ["reflec"]),
        ("The stealth coating has been removed.", "fittings", None),
        ("It can be fitted with a stealth coating.", "fittings", None),
        ("There is a spare jump drive.", "backups", {"j-drive": 1}),
        ("It has three triple turrets with beam lasers and a sandcaster.", "mounts", [turrets(3, BEAM, BEAM, SAND)]),
        ("It is armed with a pair of double pulse laser turrets.", "mounts", [turrets(2, PULSE, PULSE)]),
        ("It has no weapons other than a single turret with a pulse laser.", "mounts", [turrets(1, PULSE)]),
        ("It needs a crew of 1 (pilot/engineer).", "crew", {"pilot": 1}),
        ("It has a crew of seven: a pilot and half a dozen marines.", "crew", {"pilot": 1, "marine": 5, "security": 1}),
    ],
)  # fmt: skip
def test_wordings(sentence, key, value):
    assert read_ship(OPENING + sentence).ship.get(key) == value


@pytest.mark.parametrize(
    ("sentence", "named"),
    [
        ("It is fitted with a tachyon projector.", "tachyon projector"),
        ("Special features include fuel scoops and a black globe.", "black globe"),
        ("It has a double turret (beam laser, disruptor).", "disruptor"),
        ("It has several triple turrets armed with beam lasers.", "triple turrets"),
        ("After a refit it makes 4-G.", "disagrees with thrust 2"),
        ("It has a crew of two: an engineer and a gunner.", "no pilot"),
        ("It has a crew of five: a pilot and a gunner.", "said to be 5"),
        ("It runs Fire Control/3.", "software is left out"),
        ("", "the armour figure"),
    ],
)
def test_nothing_is_dropped_or_assumed_in_silence(sentence, named):
    assert named in read_ship(OPENING + sentence).as_toml().partition("title =")[0]


def test_a_large_twodsix_export(tmp_path):
    def component(name, subtype, quantity):
        return {"name": name, "type": "component", "system": {"subtype": subtype, "quantity": quantity}}

    stats = {
        "mass": {"max": 400}, "hull": {"max": 8}, "armor": {"name": "Titanium Steel (2 points)"}, "fuel": {"max": 0},
        "drives": {"mDrive": {"rating": 3}, "jDrive": {"rating": "2"}},
    }  # fmt: skip
    items = [component("Double Turret", "mount", 1), component("Pulse Laser", "armament", 3)]
    items.append(component("Graser", "armament", 1))
    export = {
        "name": "Whimbrel",
        "type": "ship",
        "img": "x" * 3_000_000,
        "system": {"shipStats": stats},
        "items": items,
    }
    (path := tmp_path / "whimbrel.json").write_text(json.dumps(export))
    reading = read_ship(text_in(path))
    assert reading.ship == {
        "title": "Whimbrel", "rules": "cepheus", "tons": 400, "hull": 8, "armour": 2, "thrust": 3, "jump": 2,
        "mounts": [turrets(1, PULSE, PULSE), turrets(1, PULSE)],
    }  # fmt: skip
    assert "Graser" in reading.unread[0]
    assert any("fuel figure" in note for note in reading.notes)
    with pytest.raises(BadFile, match="not a twodsix ship"):
        as_text('{"type": "vehicle"}', "pasted")


WORDS = [*" ".join(text for text, _ in SHIPS).split(" "), "\n", "\t", "no", "0", "99999999999"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=30))
def test_any_jumble_gives_a_ship_or_a_reason(words):
    reading = read_ship(OPENING + " ".join(words))
    assert (reading.design is None) == bool(reading.trouble)


@st.composite
def mangled_ships(draw):
    """A real ship's text with its sentences shuffled, and a few of its words dropped, repeated or replaced."""
    text, _ = draw(st.sampled_from(SHIPS))
    words = ". ".join(draw(st.permutations(text.split(". ")))).split(" ")
    for start in draw(st.lists(st.integers(0, len(words)), max_size=4)):
        phrase = words[start : start + 2]
        words[start : start + 2] = draw(st.sampled_from([[], phrase * 30]) | st.lists(st.text(), max_size=2))
    return " ".join(words)


@settings(max_examples=60)
@given(mangled_ships() | st.text())
def test_any_text_gives_a_ship_file_or_a_reason(text):
    try:
        reading = read_ship(as_text(text, "pasted"))
    except BadFile:
        return
    assert (reading.design is None) == bool(reading.trouble)
    assert tomllib.loads(reading.as_toml()) == reading.ship


@pytest.mark.parametrize(
    ("opening", "repeated", "times"),
    [
        ("It has ", "particle beam ", 50),
        ("It has a turret", ", each", 50),
        ("It has 1", ",000", 1500),
        ("Meson screen: ", "9", 4400),
    ],
)
def test_a_long_repetition_neither_hangs_nor_overflows(opening, repeated, times):
    reading = read_ship(OPENING + opening + repeated * times)
    assert reading.design.tons == 300
