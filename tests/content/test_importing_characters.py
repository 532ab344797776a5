import json

import pytest

from game.content.importing import Reading
from game.content.importing.characters import read_party
from game.content.importing.pasting import as_text, read_import
from game.content.reading import typed
from game.errors import BadFile
from game.people.character import Character

INES = """Commander Ines Varga\t69A8B7\tAge 38
Navy (3 terms), Scout (2 terms)\tCr31,000
Energy Pistol-2, Glass Blowing-1, Jack-of-All-Trades-1, Piloting-3, Zero-G-0
Laser pistol, cutlass, 2 grenades, cloth armor, medkit
"""
SKILLS = {"energy pistol": 2, "Glass Blowing": 1, "jack of all trades": 1, "piloting": 3, "zero-g": 0}
SHEET = Character(
    name="Commander Ines Varga",
    upp="69A8B7",
    skills=SKILLS,
    weapons=("laser pistol", "cutlass"),
    armour="cloth",
    grenades=2,
)


def traveller(name, *items, damage=0):
    names = "strength", "dexterity", "endurance", "intelligence", "education", "socialStanding"
    scores = {each: {"value": score, "damage": 0} for each, score in zip(names, (6, 9, 10, 8, 11, 7), strict=True)}
    scores["endurance"]["damage"] = damage
    items = [{"name": title, "type": kind, "system": system} for title, kind, system in items]
    return {"name": name, "type": "traveller", "system": {"characteristics": scores}, "items": items}


@pytest.mark.parametrize(
    "text",
    [
        INES,
        INES.replace("\n", "\r\n").replace("\t", "   "),
        INES.replace("-", "\u2013").replace("\t", "\u00a0"),
        INES.replace("69A8B7", "UPP: 69a8b7").replace("Energy", "Skills: ENERGY"),
        INES.replace("Varga\t", "Varga\n").replace("Glass ", "Glass\n").replace("Laser ", "Laser\n"),
        "1. " + INES.replace("\n", " "),
        INES.replace("\tAge 38", "").replace("Piloting-3", "Pilot 3").replace(", ", "; "),
        "> **" + INES.replace("\t", "** ", 1).replace("Energy Pistol", "Gun Combat (Energy Pistol)"),
    ],
)
def test_the_text_form_reads_the_same_however_it_is_written(text):
    reading = read_import(text)
    assert reading.characters == [SHEET]
    assert "medkit" in reading.notes[-1]
    assert read_party(reading.as_toml()).characters == [SHEET]


@pytest.mark.parametrize(
    ("old", "new", "trouble"),
    [
        ("69A8B7", "69A8B", "line 6: '69A8B' is not a UPP"),
        ("69A8B7", "60A8B7", "line 6: '60A8B7' is not a UPP"),
        ("69A8B7\t", "", "line 6: this seems to begin a character"),
        ("Piloting-3", "Piloting-30", "line 8: Piloting is at level 30"),
        ("Piloting-3,", "Piloting 3", "line 8: 'Piloting 3 Zero-G-0' is not one skill"),
        ("69A8B7\tAge 38", "69A8B", "line 6: this seems to begin a character"),
        ("Bo", "Ines", "line 6: two are called"),
    ],
)
def test_a_mistake_in_one_of_a_party_is_named_by_its_line(old, new, trouble):
    reading = read_import(f"{INES}\n{INES.replace('Ines', 'Bo').replace(old, new)}")
    assert (reading.characters, reading.trouble[: len(trouble)]) == ([], trouble)


def test_a_ship_that_lists_her_captain_is_still_a_ship_and_her_stewards_are_crew():
    text = "Dotterel\nTons: 200\nThrust: 1\nCrew: pilot, engineer, two stewards, a medic\nBo Lund 777777 Age 40"
    reading = read_import(text)
    assert isinstance(reading, Reading)
    assert reading.design.crew == {"pilot": 1, "engineer": 1, "steward": 2, "medic": 1}


@pytest.mark.parametrize("join", [json.dumps, lambda actors: "\n".join(map(json.dumps, actors))])
def test_a_twodsix_party_keeps_skills_wounds_and_what_is_in_hand(join):
    items = [
        ("Untrained", "skills", {"value": -3}),
        ("Broker", "skills", {"value": -3}),
        ("Melee Combat (Slashing Weapons)", "skills", {"value": 2}),
        ("Unarmed", "weapon", {}),
        ("Dagger", "weapon", {"equipped": "backpack", "quantity": 2}),
        ("Cutlass", "weapon", {"equipped": "equipped"}),
        ("Rifle", "weapon", {"equipped": "ship"}),
        ("Mesh", "armor", {"equipped": "equipped"}),
    ]
    reading = read_import(as_text(join([traveller("Bo", *items, damage=4), traveller("Cy")]), "party.json"))
    bo, cy = reading.characters
    assert (bo.upp, bo.skills, bo.wounds, bo.armour) == ("69A8B7", {"slashing weapons": 2}, (0, 0, 4), "mesh")
    assert (bo.carried, cy.name) == (("cutlass", "dagger", "dagger"), "Cy")
    assert "Rifle" in " ".join(reading.notes)


def test_a_slip_in_a_files_skill_is_refused_and_any_other_skill_is_kept():
    with pytest.raises(BadFile, match="Did you mean 'piloting'"):
        typed({"name": "Bo", "skills": {"pilotting": 1}}, Character, "bo.toml")
    bo = typed({"name": "Bo", "skills": {"Commando": 1, "Zero G": 2}}, Character, "bo.toml")
    assert bo.skills == {"Commando": 1, "zero-g": 2}


@pytest.mark.parametrize(
    "second",
    ["Bob 888888 Marine, 3 terms", "Bob, 888888, 30 years old", "Name: Bob\nAge: 30\nCareer: Navy\nUPP: 888888"],
)
def test_a_second_character_is_not_run_into_the_first(second):
    reading = read_party(f"Ann 777777 Age 30\nPiloting-1\n{second}\nJack-o-T-2\ncombat armor")
    found = [(each.name, each.skills, each.armour) for each in reading.characters]
    assert found == [("Ann", {"piloting": 1}, ""), ("Bob", {"jack of all trades": 2}, "combat armour")]


def test_a_line_that_may_begin_another_character_is_refused():
    assert "line 3" in read_party("Ann 777777 Age 30\nPiloting-1\nBob (888888), ex-Marine\nRecon-1").trouble
