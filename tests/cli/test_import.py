import textwrap
import tomllib

import pytest

PARAGRAPH = """TL12 Pilgrim’s Picket
Using a 1,200-ton hull (24 Hull, 24 Structure), the Pilgrim’s Picket guards a shrine on a budget of MCr3.25 a year.
It mounts jump drive H, maneuver drive M, and power plant M, giving a performance of Jump-2 and 3-G acceleration.
Fuel tankage of 1,096 tons lasts for four weeks and one Jump-2 jump. Beside the bridge is a computer Model 4/fib.
The ship is equipped with Very Advanced sensors (DM+2). There are twenty staterooms and five emergency low berths.
The ship has 12 hardpoints and twelve tons allocated to fire control. Installed on the hardpoints are one meson
gun bay, two triple turrets armed with missiles, a double turret armed with one pulse laser and one sandcaster
and three single turrets armed with particle beams.
2160 smart missiles and 40 canisters are carried as ammunition. The ship has two
screens: a meson screen and a nuclear damper. There are three small craft hangers, two holding fighters and one
holding a ship’s boat.
Cargo capacity is 50.5 tons. The hull is streamlined, armored with Crystaliron (8 points), and has a stealth
coating. The ship requires a crew of twenty-nine: two command officers, one pilot, one navigator, three engineers, seven
gunners, three small craft pilots and 12 marines. (If weapons are installed, add gunners.) The ship costs MCr2,768.145
and takes 80 weeks to build."""

SHIP = {
    "title": "Pilgrim's Picket", "rules": "cepheus", "tons": 1200, "hull": 24, "structure": 24, "armour": 8,
    "thrust": 3, "jump": 2, "fuel": 1096, "cargo": 50.5, "computer": 4, "electronics": "very advanced",
    "missiles": {"smart": 2160}, "sand": 40,
    "screens": {"meson screen": 1, "nuclear damper": 1}, "fittings": ["stealth"],
    "craft": {"fighter": 2, "ships-boat": 1},
    "mounts": [
        {"count": 1, "kind": "bay", "weapons": ["meson gun"]},
        {"count": 2, "kind": "turret", "weapons": ["missile rack"] * 3},
        {"count": 1, "kind": "turret", "weapons": ["pulse laser", "sandcaster"]},
        {"count": 3, "kind": "turret", "weapons": ["particle beam"]},
    ],
    "crew": {
        "captain": 1, "sensors": 1, "pilot": 1, "navigator": 1, "engineer": 3, "gunner": 7, "passenger": 3,
        "security": 1, "marine": 11,
    },
}  # fmt: skip


@pytest.fixture
def imported(sideslip, tmp_path):
    def run(text, fails=False):
        (tmp_path / "in.txt").write_bytes(text.encode())
        said = sideslip("import", "in.txt", "out.toml", fails=fails)
        return said if fails else (tmp_path / "out.toml").read_text("utf-8")

    return run


@pytest.mark.parametrize(
    "paste",
    [
        str,
        lambda text: "\ufeff" + "\r\n".join(textwrap.wrap(text, 23)),
        lambda text: text.replace("fi", "ﬁ").replace("-", "\u2011").replace(" ", "\u00a0"),
        lambda text: text.replace("acceleration", "accel-\neration").replace("turrets", "tur\u00ad\nrets"),
    ],
)
def test_a_paragraph_reads_the_same_however_it_is_pasted(imported, sideslip, paste):
    assert tomllib.loads(imported(paste(PARAGRAPH))) == SHIP
    assert sideslip("check", "out.toml", "--json")["hull"] == 24
    assert "exists already" in sideslip("import", "in.txt", "out.toml", fails=True)


def test_a_small_craft(imported):
    written = imported(
        "TL 9 Gnat Using a 10-ton hull (0 Hull, 1 Structure), the Gnat stings. It mounts maneuver drive sC and power "
        "plant sL, giving a performance of 6-G acceleration. Fuel tankage of 1.5 tons lasts a week. It has a computer "
        "Model 1/fib and is equipped with Standard sensors (-4). Installed on the hardpoint is a fixed mount single "
        "turret armed with a pulse laser. There is no cargo capacity. The hull has no additional armor. The ship "
        "requires a crew of one: Pilot."
    )
    ship = tomllib.loads(written)
    assert "#" not in written
    assert (ship["hull"], ship["crew"], ship["mounts"][0]["kind"], ship.get("jump")) == (0, {"pilot": 1}, "fixed", None)


def test_what_cannot_be_read_is_named(imported):
    written = imported(PARAGRAPH.replace("particle beams", "plasma lances").replace("Model 4", "abacus"))
    assert "Could not read the weapon 'three single turrets armed with plasma lances'." in written
    assert "Could not read the computer figure." in written


def test_text_that_is_not_one_ship_is_refused(imported):
    assert "in.txt: cannot find the ship's tonnage" in imported("A shopping list", fails=True)
    assert "2 ships" in imported(PARAGRAPH * 2, fails=True)


@pytest.mark.parametrize(
    ("tons", "turrets", "warned"), [(200, 2, False), (299, 3, True), (30, 1, False), (30, 2, True)]
)
def test_check_warns_of_more_turrets_than_hardpoints(imported, sideslip, tons, turrets, warned):
    imported(f"Tern\nTons: {tons}\nThrust: 2\nWeapons: {turrets} x single turret (pulse laser)")
    assert ("hardpoint" in " ".join(sideslip("check", "out.toml", "--json")["warnings"])) == warned


def test_check_gives_that_warning_for_a_ship_in_a_scenario(imported, sideslip, tmp_path):
    imported("Tern\nTons: 100\nThrust: 2\nWeapons: 3 x single turret (pulse laser)")
    sides = (f'[[sides]]\nname = "{side}"\nships = [{{ name = "{side} one", class = "out.toml" }}]\n' for side in "AB")
    (tmp_path / "duel.toml").write_text('title = "Duel"\nrules = "cepheus"\n' + "".join(sides))
    assert sideslip("check", "duel.toml", "--json")["warnings"] == [
        "Tern has 3 turrets and bays, but a hull of 100 tons has only 1 hardpoint."
    ]


def test_a_character_and_a_party_are_imported_and_checked(sideslip, tmp_path):
    bo = "Bo Lund\t69A8B7\tAge 30\nScout (3 terms)\tCr900\nPiloting-2, Zero-G-1\nRevolver, foil\n"
    (tmp_path / "one.txt").write_text(bo, "utf-8-sig")
    (tmp_path / "two.txt").write_text(bo + bo.replace("Bo", "Cy"))
    for name in ("one", "two"):
        sideslip("import", f"{name}.txt", f"{name}.toml")
    for name in ("one.txt", "one.toml"):
        one = sideslip("check", name, "--json")
        assert (one["kind"], one["name"], one["upp"]) == ("character", "Bo Lund", "69A8B7")
        assert (one["skills"], one["weapons"]) == ({"piloting": 2, "zero-g": 1}, ["revolver", "foil"])
    two = sideslip("check", "two.toml", "--json")
    assert (two["kind"], [each["name"] for each in two["characters"]]) == ("party", ["Bo Lund", "Cy Lund"])
