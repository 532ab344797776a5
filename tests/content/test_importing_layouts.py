"""One ship gives the same file in every layout, and a twodsix export gives its state as well."""

import json

import pytest

from game.content.catalogue import berth
from game.content.importing import read_ship
from game.content.importing.pasting import as_text
from game.errors import BadFile

BEAMS = {"count": 2, "kind": "turret", "weapons": ["beam laser"] * 3}
PLOVER = {"title": "Plover", "rules": "cepheus", "tons": 1200, "thrust": 3, "jump": 2, "cargo": 90, "mounts": [BEAMS]}
TURRETS = "2 x triple turret (beam lasers)"
PROSE = "a 1 200-ton hull, the ship makes Jump-2 and 3-G. It has two triple beam turrets and 90 tons of cargo."

LAYOUTS = {
    "no labels": "Plover\n1 200 tons, Standard\t\t60\nThrust 3\t36\t72\nJump 2\t65\t97\n"
    "Triple Turret (beam lasers) x2\t2\t5\nCargo\t90\t-",
    "a line a cell": "Plover\nHull\n1,200 tons\n-\n60\nM-Drive\nThrust 3\n36\n72\nJ-Drive\nJump 2\n65\n97\n"
    "Weapons\nTriple Turret (beam lasers) x2\n2\n5\nCargo\n90\n-",
    "a column of quantities": "Plover\nItem\tQty\tTons\tCost\nHull, 1200 tons\t1\t-\t60\nThrust 3\t1\t36\t72\n"
    "Jump 2\t1\t65\t97\nTriple turret (beam lasers)\t2\t2\t5\nCargo\t1\t90\t-",
    "columns in another order": "Cost\tTons\tDetails\tComponent\n\t\tPlover\tName\n60\t\t1200 tons\tHull\n"
    f"72\t36\tThrust 3\tM-Drive\n97\t65\tJump 2\tJ-Drive\n5\t2\t{TURRETS}\tWeapons\n0\t90\t\tCargo",
    "commas": f'Name,Plover\nTons,"1,200"\nThrust,3\nJump,2\nWeapons,{TURRETS}\nCargo,90',
    "quoted cells": f'"Name"\t"Plover"\n"Tons"\t"1200"\n"Thrust"\t"3"\n"Jump"\t"2"\n"Guns"\t"{TURRETS}"\n"Cargo"\t"90"',
    "labels along the top": f"Name;Tons;Thrust;Jump;Weapons;Cargo\nPlover;1200;3;2;{TURRETS};90",
    "several to a line": f"Plover\nTons: 1200 | Thrust: 3 | Jump: 2\nWeapons: {TURRETS}; Cargo: 90",
    "pairs of cells": f"Plover\nTons\t1200\tThrust\t3\nJump\t2\tCargo\t90\nWeapons\t{TURRETS}",
    "leaders": f"Plover\nTons ..... 1200\nThrust ... 3\nJump ..... 2\nCargo (tons) ... 90\nWeapons ... {TURRETS}",
    "one line": f"Plover: 1200 tons, Jump-2, 3-G, 90 tons cargo, {TURRETS}",
    "a greeting": f"Here it is:\n\n<b>Plover</b>\nTons: 1200\nThrust: 3\nJump: 2\nCargo: 90\nWeapons: {TURRETS}",
    "a code below the name": f"Plover\nPL-K422232-030000-30000-0\nUsing {PROSE}",
    "a short code below the name": f"Plover\nPL-7\nUsing {PROSE}",
    "a code above the name": f"PL-K422232-030000-30000-0\nPlover\nUsing {PROSE}",
    "a code beside the name": f"Plover (PL-K422232-030000-30000-0)\nUsing {PROSE}",
    "a code and loose wording": f"Plover\nType P2\nWith {PROSE}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_ship_reads_the_same_in_each_layout(layout):
    assert read_ship(LAYOUTS[layout]).ship == PLOVER


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Tons,Thrust\nPlover,200,1\nTern,100,2", "2 ships"),
        (" \n", "no text"),
    ],
)
def test_what_is_not_one_ship_is_refused_with_the_cause(text, cause):
    assert cause in read_ship(text).trouble


def component(name, subtype, **fields):
    return {"name": name, "type": "component", "system": {"subtype": subtype, **fields}}


def export(*items, **stats):
    stats = {"mass": {"max": 400}, "drives": {"mDrive": {"rating": 2}, "jDrive": {"rating": 1}}} | stats
    return json.dumps({"name": "Knot", "type": "ship", "system": {"shipStats": stats}, "items": items})


def imported(text):
    return read_ship(as_text(text, "pasted"))


KNOT = {"title": "Knot", "rules": "cepheus", "tons": 400, "thrust": 2, "jump": 1}


@pytest.mark.parametrize(
    ("item", "gives"),
    [
        (component("Sandcaster Magazine", "storage", quantity=30), {"sand": 30}),
        (component("Missile, Nuclear", "ammo", quantity=2), {"missiles": {"nuclear": 2}}),
        (component("Smart Missile", "ammo", quantity=24, availableQuantity="10"),
         {"missiles": {"smart": 24}, "condition": {"stores": {"smart missiles": 10}}}),
        (component("Flight Avionics", "electronics", rating="Model/4"), {"computer": 4}),
        (component("Computer", "computer", rating=15), {"computer": 3}),
        (component("Crystaliron", "armor", rating="4"), {"armour": 4}),
        (component("Evade", "software", rating=0), {}),
        (component("Cargo Hold", "storage", quantity=2, weight=30.5), {"cargo": 61}),
        (component("Pulse Laser", "cargo", quantity=6), {}),
        (component("Jump Drive B", "drive", status="destroyed"), {"condition": {"damage": {"j-drive": 3}}}),
        (component("Fusion Plant", "power", status="Damaged"), {"condition": {"damage": {"power plant": 1}}}),
        (component("Meson Screen", "shield", status="destroyed"), {}),
        (component("Triple Beam Laser", "armament", quantity=2, status="off"), {"mounts": [BEAMS]}),
    ],
)  # fmt: skip
def test_a_twodsix_component(item, gives):
    reading = imported(export(item))
    assert reading.ship == KNOT | gives
    assert gives or item["name"] in " ".join(reading.unread)


def test_a_destroyed_weapon_does_not_fire():
    lasers = [component("Pulse Laser", "armament", status=status) for status in ("destroyed", "operational")]
    reading = imported(export(*lasers, hull={"value": 5, "max": 8}))
    ship = berth(reading.design).ships[0]
    assert (ship.mount_hits, ship.hull) == ([0, 3], 5)

    sharing = imported(export(component("Double Turret", "mount"), *lasers))
    assert sharing.ship == KNOT | {"mounts": [{"count": 1, "kind": "turret", "weapons": ["pulse laser"]}]}
    assert any("does not work" in note for note in sharing.notes)


def test_older_and_listed_exports_are_read_and_what_they_lose_is_named():
    text = export(component("Evade", "software", rating=1), {"name": "Helm", "type": "ship_position"})
    text = text.replace('"shipStats"', '"crew": {"pilot": "Ana"}, "shipStats"').replace('"system"', '"data"')
    reading = imported(text.replace("Evade", "Fire Control").join("[]"))
    assert reading.ship == KNOT | {"software": {"fire_control": 1}}
    assert all(lost in " ".join(reading.unread) for lost in ("pilot Ana", "Helm"))
    with pytest.raises(BadFile, match="one ship at a time"):
        imported(f"[{text}, {text}]")
    with pytest.raises(BadFile, match="not valid JSON"):
        imported(f"// saved today\n{text}")
