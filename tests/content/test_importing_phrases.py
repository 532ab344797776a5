"""A phrase gives a figure only if all of it is understood. Otherwise it is named."""

import random

import pytest

from game.content.importing import read_ship

PULSE, BEAM, SAND, RACK = "pulse laser", "beam laser", "sandcaster", "missile rack"
BLOCK = "Tern\nTons: 900\nThrust: 2\n"
PARAGRAPH = "Tern\nUsing a 900-ton hull, the Tern patrols. It makes 2-G. "
BARE = {"title": "Tern", "rules": "cepheus", "tons": 900, "thrust": 2}


def turrets(count, *weapons):
    return {"count": count, "kind": "turret", "weapons": list(weapons)}


def read(words):
    """A sentence is added to a paragraph, and anything else to a stat block."""
    return read_ship((PARAGRAPH if words.endswith(".") else BLOCK) + words)


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("Armour: 4 vs lasers", "4 vs lasers"),
        ("Armour: 5/8", "5/8"),
        ("Armour: Titanium", "Titanium"),
        ("Jump: 1-2", "1-2"),
        ("Jump: 1 or 2", "1 or 2"),
        ("Jump: 2.5", "2.5"),
        ("Cargo: -5", "5"),
        ("Cargo: 2d6 tons", "2d6"),
        ("Cargo: 1.200 tons", "thousands or a fraction"),
        ("Cargo: 3 x beam laser", "3 x beam laser"),
        ("Fuel: 20 tons + 40 tons in drop tanks", "drop tanks"),
        ("Sensors: Advanced Military", "Advanced Military"),
        ("Computer: Model 2 (destroyed)", "does not work"),
        ("Weapons: 2 x Heavy Beam Laser", "Heavy Beam Laser"),
        ("Weapons: Beam Laser (mining)", "mining"),
        ("Weapons: 3 beam, 1 missile, 2 sand", "2 sand"),
        ("Weapons: 100-ton meson bay", "100-ton"),
        ("Systems: 3 x Missile Rack Spares", "Spares"),
        ("Systems: 2 x Fighter Hangar", "Fighter"),
        ("Systems: 2 x Missile Magazine (24 missiles)", "24 missiles"),
        ("Options: stealth jump", "stealth jump"),
        ("Hardpoint 1: Double turret, beam laser, disruptor", "disruptor"),
        ("Next year: Jump 3, 2 triple beam turrets", "Jump 3"),
        ("Sand 20 Missiles 12", "20 Missiles"),
        ("Crew: Pilot, Engineers, Gunners", "how many"),
        ("The crew is a pilot and one gunner per turret.", "per turret"),
        ("Each turret is manned by a gunner.", "not the crew of the whole ship"),
        ("She carries 12 missiles per turret.", "12 missiles per"),
        ("She carries four missile decoys.", "missile decoys"),
        ("She has two 20-ton cargo holds.", "two 20-ton"),
        ("She has room for two triple beam laser turrets.", "room for"),
        ("She has a triple turret with a beam laser and two disruptors.", "disruptors"),
        ("She has five triple turrets: three triple pulse lasers and one triple sandcaster.", "does not add up"),
        ("She has a backup computer Model/1.", "backup computer"),
        ("She hunts Jump-1 traders.", "Jump-1 traders"),
        ("Her sister ship has a particle beam bay.", "sister ship"),
    ],
)
def test_a_part_read_phrase_gives_nothing_and_is_named(words, named):
    reading = read(words)
    assert reading.ship == BARE
    assert named in " ".join(reading.unread)


THREE_KINDS = [turrets(4, BEAM, BEAM, BEAM), turrets(2, RACK, RACK, RACK), turrets(1, SAND, SAND, SAND)]


@pytest.mark.parametrize(
    ("words", "gives"),
    [
        ("It has seven triple turrets: four triple beam lasers, two triple missile racks, and one triple sandcaster.",
         {"mounts": THREE_KINDS}),
        ("It has seven triple turrets, four with beam lasers, two with missiles and one with sandcasters.",
         {"mounts": THREE_KINDS}),
        ("Weapons: 7 triple turrets (4 beam laser, 2 missile, 1 sandcaster)", {"mounts": THREE_KINDS}),
        ("Turrets: 4 x triple beam laser, 2 x triple missile rack, 1 x triple sandcaster", {"mounts": THREE_KINDS}),
        ("It has three turrets: two double pulse laser turrets and a single missile turret.",
         {"mounts": [turrets(2, PULSE, PULSE), turrets(1, RACK)]}),
        ("It has two double turrets with four beam lasers.", {"mounts": [turrets(2, BEAM, BEAM)]}),
        ("It has two turrets, each with a twin beam laser.", {"mounts": [turrets(2, BEAM, BEAM)]}),
        ("Turret 1 (triple): beam laser, beam laser, missile rack", {"mounts": [turrets(1, BEAM, BEAM, RACK)]}),
        ("Hardpoint 1: pulse laser, sandcaster", {"mounts": [turrets(1, PULSE, SAND)]}),
        ("Weapons: Triple turret (pulse laser, empty, empty)", {"mounts": [turrets(1, PULSE)]}),
        ("Bays: 2 x meson gun", {"mounts": [{"count": 2, "kind": "bay", "weapons": ["meson gun"]}]}),
        ("Cargo: 1 250", {"cargo": 1250}),
        ("Cargo 1 250", {"cargo": 1250}),
        ("Cargo 1 250 -", {"cargo": 1250}),
        ("Cargo: 1\u202f250.5 tons", {"cargo": 1250.5}),
        ("Cargo: 12,5 tons", {"cargo": 12.5}),
        ("Cargo: 12½ tons", {"cargo": 12.5}),
        ("Jump: 2¹", {"jump": 2}),
        ("J-Drive Jump 2 105 157", {"jump": 2}),
        ("It carries 2 400 sand canisters and 1 200 smart missiles.", {"sand": 2400, "missiles": {"smart": 1200}}),
        ("Missiles: 12 standard, 6 nuclear", {"missiles": {"standard": 12, "nuclear": 6}}),
        ("Software: Manoeuvre/0, Jump Control/2", {}),
        ("Power Requirements\nJump Drive 12\nSensors 1", {}),
        ("Crew (3): captain, pilot, 1x engineer", {"crew": {"captain": 1, "pilot": 1, "engineer": 1}}),
        ("Crew: pilot, 2 gunners (3 total)", {"crew": {"pilot": 1, "gunner": 2}}),
        ("Armour: Light Ceramic (3 points)", {"armour": 3}),
        ("Crew:\nPilot: 1\nEngineers: 2", {"crew": {"pilot": 1, "engineer": 2}}),
        ("Hull: 18 (12 left)", {"hull": 18, "condition": {"damage": {"hull": 6}}}),
        ("Weapons: 2 x single pulse laser turret (disabled)",
         {"mounts": [turrets(2, PULSE)], "condition": {"damage": {"mount 1": 2, "mount 2": 2}}}),
        ("Her power plant is damaged.", {"condition": {"damage": {"power plant": 1}}}),
    ],
)  # fmt: skip
def test_a_whole_phrase_gives_its_figures(words, gives):
    reading = read(words)
    assert (reading.ship, reading.unread) == (BARE | gives, [])


@pytest.mark.parametrize(
    ("words", "gives", "told"),
    [
        ("Turret 1: twin pulse lasers. It is an old one. Each is manned by one gunner",
         {"mounts": [turrets(1, PULSE, PULSE)]}, "not the crew of the whole ship"),
        ("Turret 1: sandcaster (crew: 1 gunner)", {"mounts": [turrets(1, SAND)]}, "not the crew of the whole ship"),
        ("Improved\t3\t4.3", {"electronics": "advanced"}, "no label"),
        ("She carries two fighters, each armed with a pulse laser.", {"craft": {"fighter": 2}}, "pulse laser"),
        ("She carries a launch. The launch makes Jump-1.", {"craft": {"launch": 1}}, "about a craft"),
        ("Missiles: 12\nNotes: She carries 12 missiles", {"missiles": {"standard": 12}}, "not added"),
        ("Marines: 4", {"crew": {"pilot": 1, "navigator": 1, "engineer": 1, "marine": 3, "security": 1}}, "no pilot"),
        ("Weapons: 3 triple turrets (2 beam lasers, 1 missile rack)",
         {"mounts": [turrets(3, BEAM, BEAM, RACK)]}, "may count turrets or weapons"),
        ("Weapons: 10 single beam laser turrets", {"mounts": [turrets(10, BEAM)]}, "only 9 hardpoints"),
        ("Hull: 18 (30 left)", {"hull": 18}, "condition is left out"),
    ],
)  # fmt: skip
def test_what_is_set_aside_or_assumed_is_told(words, gives, told):
    reading = read(words)
    assert reading.ship == BARE | gives
    assert told in " ".join(reading.unread + reading.notes)


def random_rows(dice):
    """Rows of a stat block, each with its label, its value, and the key and value that it should give."""
    tons = dice.randrange(800, 6000, 100)
    missiles = dice.randint(20, 4000)
    cargo = dice.randint(1, tons // 2)
    count, jump, thrust, armour = (dice.randint(2, 6) for _ in range(4))
    weapon = dice.choice([PULSE, BEAM, SAND, RACK])
    size, room = dice.choice([("double", 2), ("twin", 2), ("triple", 3)])
    mounts = dice.choice(["{} x {} turret ({}s)", "{} {} {} turrets", "{} {} turrets with {}s", "{} {} {}s"])

    def written(number):
        return f"{number:,}".replace(",", dice.choice(["", ",", " ", "\u00a0", "\u2009"]))

    return [
        (dice.choice(["Tons", "Tonnage", "Hull"]), f"{written(tons)} tons", "tons", tons),
        (dice.choice(["Thrust", "M-Drive"]), dice.choice(["{}", "{}-G", "{}G"]).format(thrust), "thrust", thrust),
        (dice.choice(["Jump", "J-Drive"]), dice.choice(["{}", "Jump-{}"]).format(jump), "jump", jump),
        (dice.choice(["Armour", "Armor"]), dice.choice(["{}", "{} points"]).format(armour), "armour", armour),
        ("Cargo", written(cargo) + dice.choice(["", " tons"]), "cargo", cargo),
        ("Ammunition", f"{written(missiles)} smart missiles", "missiles", {"smart": missiles}),
        ("Weapons", mounts.format(count, size, weapon), "mounts", [turrets(count, *[weapon] * room)]),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_a_random_ship_is_read_exactly_and_loses_only_the_row_that_is_spoiled(seed):
    dice = random.Random(seed)
    for _ in range(25):
        rows = random_rows(dice)
        dice.shuffle(rows)
        layout = dice.choice(["{}: {}", "{}\t{}", "| {} | {} |", "- **{}:** {}", "{}    {}", "{} = {}", '{},"{}"'])
        lines = [layout.format(label, value) for label, value, _, _ in rows]
        ship = {"title": "Tern", "rules": "cepheus"} | {key: value for _, _, key, value in rows}
        reading = read_ship("\n".join(["Tern", *lines]))
        assert (reading.ship, reading.unread) == (ship, []), lines

        label, value, key, _ = rows[0]
        spoiled = dice.choice(["{} zorbs", "{} or so", "{} per zorb", "zorbic {}", "{}/7", "7-{}"]).format(value)
        lines[0] = layout.format(label, spoiled)
        reading = read_ship("\n".join(["Tern", *lines]))
        del ship[key]
        assert reading.ship == ship, lines
        assert reading.unread, lines
