"""A label's numbers all count, and only what the ship has now is fitted to her."""

import random

import pytest

from game.content.importing import read_ship

PULSE, SAND = "pulse laser", "sandcaster"
BLOCK = "Tern\nTons: 900\nThrust: 2\n"
PARAGRAPH = "Tern\nUsing a 900-ton hull, the Tern patrols. She makes 2-G. "
BARE = {"title": "Tern", "rules": "cepheus", "tons": 900, "thrust": 2}
TWIN = "double turret (pulse lasers)"
FIGHTER = {"craft": {"fighter": 1}}
HOLD = {"cargo": 70}


def turrets(count, *weapons):
    return {"count": count, "kind": "turret", "weapons": list(weapons)}


ARMED = {"mounts": [turrets(1, PULSE, PULSE)]}


@pytest.mark.parametrize(
    ("row", "count"),
    [
        (f"Hardpoints 2-6: {TWIN}", 5),
        (f"Hardpoints 2 – 4: {TWIN}", 3),
        (f"Hardpoint #2-#5: {TWIN}", 4),
        (f"Turrets 3 & 7: {TWIN}", 2),
        (f"Turrets 1, 2, and 5: {TWIN}", 3),
        (f"Turrets 1,2,3: {TWIN}", 3),
        (f"Hardpoints 1-3, 5 and 7-8: {TWIN}", 6),
        (f"Hard points one to four: {TWIN}", 4),
        (f"Mounts Nos. 1 through 3: {TWIN}", 3),
        (f"Turrets A-C: {TWIN}", 3),
        (f"Turrets 1/2: {TWIN}", 2),
        (f"Turret 1 & Turret 2: {TWIN}", 2),
        (f"First and second turrets: {TWIN}", 2),
        (f"Hardpoints 1-3 - {TWIN}", 3),
        (f"Hardpoints 1-3 {TWIN}", 3),
        (f"Hardpoints 1-3: 3 x {TWIN}", 3),
        (f"Hardpoints 1-3: 1 x {TWIN} each", 3),
        (f"| Hardpoints #5-6 | {TWIN} | 2 | 3 |", 2),
        (f"Weapons\tHardpoints 1-4\t{TWIN}\t4\t6", 4),
        (f"Weapons: Hardpoints 1-2: {TWIN}", 2),
        (f"Hardpoints 1-3:\n{TWIN}", 3),
        (f"Hardpoints:\n1-3: {TWIN}", 3),
        (f"Weapons: {TWIN} on hardpoints 1-3", 3),
        (f"4 hardpoints: 2 x {TWIN}", 2),
        (f"Hardpoint 7: {TWIN}", 1),
        (f"Hardpoints 1-2: {TWIN}\nHardpoints 3-9: empty", 2),
        ("Hardpoints 1-3: 2 x pulse laser", 3),
        ("Turrets 1-2: twin pulse lasers", 2),
        ("Turrets 1-3 (double): pulse lasers", 3),
        ("Port and starboard turrets: double pulse laser", 2),
        ("Hardpoints 1-3 each mount a double pulse laser turret.", 3),
    ],
)
def test_a_label_gives_a_turret_for_each_of_its_numbers(row, count):
    assert read_ship(BLOCK + row).ship == BARE | {"mounts": [turrets(count, PULSE, PULSE)]}


@pytest.mark.parametrize(
    ("row", "mounts"),
    [
        ("Bays 1-2: meson bay", [{"count": 2, "kind": "bay", "weapons": ["meson gun"]}]),
        (f"Turrets 1-2: {TWIN}; Turret 3: sandcaster", [turrets(2, PULSE, PULSE), turrets(1, SAND)]),
        (f"Hardpoints 1-3: 2 x {TWIN}, single turret (sandcaster)", [turrets(2, PULSE, PULSE), turrets(1, SAND)]),
    ],
)
def test_each_numbering_counts_its_own_mounts(row, mounts):
    assert read_ship(BLOCK + row).ship == BARE | {"mounts": mounts}


@pytest.mark.parametrize(
    ("row", "named"),
    [
        (f"Hardpoints 1-3: 2 x {TWIN}", "1-3"),
        (f"Hardpoints 1-3: {TWIN}, single turret (sandcaster)", "1-3"),
        (f"Hardpoints 4-2: {TWIN}", "4-2"),
        (f"Hardpoints 1-3, 2: {TWIN}", "1-3, 2"),
        (f"Hardpoints 1-5000: {TWIN}", "5000"),
        (f"Hardpoints 1 or 2: {TWIN}", "1 or 2"),
        (f"Hardpoints 3+: {TWIN}", "3+"),
        (f"Turrets I-III: {TWIN}", "I-III"),
        (f"Hardpoints (3)\t{TWIN}\t1\t2", "(3)"),
        (f"Turret 1/2: {TWIN}", "1/2"),
        (f"Turrets (3): {TWIN}", "(3)"),
        (f"Turrets 3: {TWIN}", "Turrets 3"),
        (f"3 hardpoints: {TWIN}", "3 hardpoints"),
        (f"Batteries 1-2: {TWIN}", "1-2"),
        ("Hangars 1-2: fighter", "1-2"),
        ("Hangars 1-2\tFighter\t26\t5", "1-2"),
        ("2 hangars: fighter", "fighter"),
        ("Magazines 1 & 2: 12 missiles", "1 & 2"),
    ],
)
def test_a_row_whose_numbers_are_unclear_is_left_out_and_named(row, named):
    reading = read_ship(BLOCK + row)
    assert reading.ship == BARE
    assert named in " ".join(reading.unread)


@pytest.mark.parametrize(
    "heading",
    ["Optional extras:", "## Variants", "**Planned refit**", "OPTIONS", "Wish list", "Former armament:",
     "Removed in 1105:", "Naval version:", "Santa's sack:", "The owner hopes to add the following:"],
)  # fmt: skip
def test_a_list_that_is_not_of_the_ship_is_left_out_and_named(heading):
    reading = read_ship(f"{BLOCK}Weapons: {TWIN}\n\n{heading}\n2 x single turret (sandcaster)\nArmour 6\n\nCargo: 70")
    assert reading.ship == BARE | ARMED | HOLD
    assert all(item in " ".join(reading.unread) for item in ("2 x single turret (sandcaster)", "Armour 6"))


@pytest.mark.parametrize(
    ("lines", "gives"),
    [
        ("Upgrades:\nArmour 6\nCargo: 70", HOLD),
        (f"Upgrades:\n- Armour: 6\n- Cargo: 5\n{TWIN}", ARMED),
        (f"Upgrades:\n  Armour: 6\n\n  Jump: 3\nWeapons: {TWIN}", ARMED),
        (f"Upgrades:\nArmour: 6\n## Weapons\n{TWIN}", ARMED),
        (f"Upgrades:\nArmour: 6\n\nShe has a {TWIN}.", ARMED),
        ("Upgrades:\nArmour 6\nCargo 70", HOLD),
        ("Planned refit: Jump 3\nArmour 6\nCargo: 70", HOLD),
        ("Optional\tJump 3\t9\t9\n\tArmour 6\t9\t9\nCargo\t\t70\t-", HOLD),
        (f"\nVariants\n\nRaider\nArmour: 6\nWeapons: {TWIN}\n\nLiner\nJump: 3\n\nCargo: 70", HOLD),
        (f"\nVariant: Raider\nArmour: 6\nWeapons: {TWIN}", {}),
        (f"Cargo: 70\n\nSkua\nArmour: 6\nCargo: 5\nWeapons: {TWIN}", HOLD),
        (f"Small craft:\nFighter\nArmour: 6\nWeapons: {TWIN}\n\nCargo: 70", FIGHTER | HOLD),
        ("Small craft:\nFighter\nTons: 10\nThrust: 6\nArmour: 6\nJump: 2\nCargo: 70", FIGHTER | HOLD | {"jump": 2}),
        (f"Hangar:\nFighter\nArmour: 6\n\nPinnace\nWeapons: {TWIN}", {"craft": {"fighter": 1, "pinnace": 1}}),
        (f"Craft: fighter\n  Armour: 6\nWeapons: {TWIN}", FIGHTER | ARMED),
        (f"Craft:\n- Fighter\n  - Armour: 6\nWeapons: {TWIN}", FIGHTER | ARMED),
        (f"Craft:\nFighter\nArmour 6\nCargo: 70\nWeapons: {TWIN}", FIGHTER | HOLD | ARMED),
        (f"Craft: fighter, Armour 6, {TWIN}", FIGHTER),
        (f"\nFighter:\nArmour: 6\nWeapons: {TWIN}", FIGHTER),
    ],
)
def test_a_list_ends_where_the_ships_own_rows_begin_again(lines, gives):
    reading = read_ship(BLOCK + lines)
    assert reading.ship == BARE | gives
    assert "Armour 6" in " ".join(reading.unread).replace(":", "")


def test_an_end_that_nothing_marks_is_told():
    assert "taken to end before 'Cargo: 70'" in " ".join(read_ship(f"{BLOCK}Upgrades:\nArmour 6\nCargo: 70").notes)


@pytest.mark.parametrize(
    ("text", "gives"),
    [
        ("Tern\nCraft:\nFighter\nTons: 900\nThrust: 2", FIGHTER),
        ("Tern\nVariant: naval\nTons: 900\nThrust: 2\nCargo: 70", HOLD),
        (f"{BLOCK}Craft:\n1 x Fighter\nWeapons: {TWIN}", FIGHTER | ARMED),
        (f"{BLOCK}Vehicles:\nAir/raft\nWeapons: {TWIN}", ARMED),
        (f"{BLOCK}Craft\nFighter\n-\n9\nCargo\n70", FIGHTER | HOLD),
        (f"{BLOCK}Craft:\nCargo: 70", HOLD),
        (f"{BLOCK}Craft:\nnone\nWeapons: {TWIN}", ARMED),
        (f"{BLOCK}\nOffensive systems:\n{TWIN}", ARMED),
        (f"{BLOCK}\nInstalled upgrades:\n{TWIN}", ARMED),
        (f"{BLOCK}Options: stealth", {"fittings": ["stealth"]}),
        (f"{PARAGRAPH}She carries a fighter and has a {TWIN}.", FIGHTER | ARMED),
        (f"{BLOCK}Craft:\n1 x Fighter\n\n{TWIN}", FIGHTER | ARMED),
        ("Tern\nThe Tern is a 900-ton trader, intended for the frontier and sold widely, with 2-G.", {}),
        (f"{PARAGRAPH}The boat has a {TWIN}.", ARMED),
        (f"{PARAGRAPH}She has a {TWIN} and will fight.", ARMED),
        (f"{PARAGRAPH}She hunts pirates with her {TWIN}.", ARMED),
        (f"{PARAGRAPH}Her hangar holds a fighter. She has a {TWIN}.", FIGHTER | ARMED),
        (f"{PARAGRAPH}Ships of this class have a {TWIN}.", ARMED),
        ("Tern\nThe Tern is a 900-ton cutter originally built for customs. The cutter makes 2-G.", {}),
    ],
)
def test_what_is_the_ships_own_is_kept(text, gives):
    assert read_ship(text).ship == BARE | gives


@pytest.mark.parametrize(
    ("words", "gives"),
    [
        ("Her captain intends to fit a single sandcaster turret.", {}),
        ("The crew want a single sandcaster turret.", {}),
        ("She is due to receive a single sandcaster turret.", {}),
        ("A single sandcaster turret will be fitted at the yard.", {}),
        ("A single sandcaster turret is available as an option.", {}),
        ("A single sandcaster turret and a meson bay were removed in 1105.", {}),
        ("She carried a single sandcaster turret during the war.", {}),
        ("If trade is good, she gets a single sandcaster turret.", {}),
        ("A single sandcaster turret would help.", {}),
        ("She had a single sandcaster turret.", {}),
        ("The yard removed a single sandcaster turret.", {}),
        ("The naval version has a single sandcaster turret.", {}),
        ("Her gig has a single sandcaster turret.", {}),
        ("Her gig is fast. It has a single sandcaster turret.", {}),
        ("Her boat's single sandcaster turret is old.", {}),
        ("She carries a 20-ton gig armed with a single sandcaster turret.", {}),
        ("She carries a fighter. It has a single sandcaster turret.", FIGHTER),
        ("She is escorted by two ships with a single sandcaster turret.", {}),
        (f"She used to mount a single sandcaster turret, but now has a {TWIN}.", ARMED),
        (f"She has a {TWIN}, and a single sandcaster turret is planned.", ARMED),
        (f"She has a {TWIN}, while her boat has a single sandcaster turret.", ARMED),
        (f"Her boat has a single sandcaster turret, and she has a {TWIN}.", ARMED),
        (f"\nWeapons: {TWIN}, single sandcaster turret (planned)", ARMED),
        (f"\nWeapons: ~~single sandcaster turret~~ {TWIN}", ARMED),
    ],
)
def test_plans_the_past_and_other_craft_are_left_out_and_named(words, gives):
    reading = read_ship(PARAGRAPH + words)
    assert reading.ship == BARE | gives
    assert "single sandcaster turret" in " ".join(reading.unread)


def test_any_list_of_ranges_gives_as_many_turrets_as_it_has_numbers():
    dice = random.Random(4)
    for _ in range(20):
        ranges = [(first, first + dice.randrange(3)) for first in range(1, 4 * dice.randint(2, 4), 4)]
        written = [
            f"{first}{dice.choice(['-', ' to '])}{last}" if last > first else str(first) for first, last in ranges
        ]
        label = ", ".join(written[:-1]) + dice.choice([", ", " & ", " and "]) + written[-1]
        count = sum(last - first + 1 for first, last in ranges)
        assert read_ship(f"{BLOCK}Hardpoints {label}: {TWIN}").ship["mounts"] == [turrets(count, PULSE, PULSE)], label


def test_a_heading_in_a_crew_list_is_not_one_more_of_the_crew():
    reading = read_ship("Heron\nTons: 200\nThrust: 2\nCrew:\n1 pilot\nGunners:\n2 gunners\nEngineer:\n1 engineer")
    assert reading.design.crew == {"pilot": 1, "gunner": 2, "engineer": 1}


def test_a_forums_markup_is_passed_over():
    design = read_ship("[b]Grey Heron[/b]\nTons: 200\nThrust: 2\n[U]Armour:[/U] 4\n[color=red]Jump:[/color] 2").design
    assert (design.title, design.armour, design.jump) == ("Grey Heron", 4, 2)
