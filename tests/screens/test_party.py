from collections import Counter

import pygame
import pytest

from game.content.catalogue import own_folder
from game.fleet import party
from game.fleet.hangar import ShipDraft, new_ship
from game.people.character import Character
from game.screens.hangar.editor import ConditionEditor
from game.screens.receiving import open_files
from game.sharing.taking_in import take_in

SHIP = "Dotterel\nTons: 200\nThrust: 1\nWeapons: 1 x turret (pulse laser)\nCrew: pilot, engineer, gunner, steward"
FOUR = [
    "Ines Varga 69A8B7 Age 38\nEnergy Pistol-2, Piloting-2, Turret Weapons-2\nLaser pistol, cutlass, vacc suit",
    "Bo Lund 777777 Age 30\nPiloting-2, Zero-G-1",
    "Cy Okoro 8786A5 Age 42\nEngineering-2, Mechanics-1, Slug Rifle-2\nRifle",
    "Dee Sato 578899 Age 26\nComms-0, Steward-1",
]


def posts_aboard(path):
    return {each.name: each.post for each in ShipDraft(path).vessel.people() if each.named}


def test_a_ship_and_a_party_of_four_are_imported_and_seated_in_eight_clicks(window):
    ui = window()
    pygame.scrap.put_text(SHIP)
    ui.click("Hangar", "Import", "Paste", "Save and edit", "Close")
    pygame.scrap.put_text("\n\n".join(FOUR))
    ui.click("Import", "Paste", "Sign on")
    path = own_folder() / "dotterel.toml"
    assert posts_aboard(path) == {
        "Ines Varga": "gunner", "Bo Lund": "pilot", "Cy Okoro": "engineer", "Dee Sato": "steward",
    }  # fmt: skip
    assert [each.level("navigation") for each in ShipDraft(path).vessel.people()] == [-3] * 4
    assert "Laser pistol, cutlass, vacc suit" in ui.words


def test_dropped_characters_make_one_party_that_waits_ashore_and_then_joins_a_ship(window, tmp_path):
    ui = window()
    for number in (0, 1):
        (file := tmp_path / f"{number}.txt").write_text(FOUR[number])
        ui.post(pygame.DROPFILE, file=str(file))
    ui.settle()
    open_files(ui.app, {"cy.txt": FOUR[2].encode(), "dee.txt": FOUR[3].encode()})
    ui.settle()
    ui.click("Keep ashore")
    path = new_ship("cepheus", "frontier-trader", "Marigold")
    ui.click("Hangar", "Party", "Move them all…", "Marigold")
    assert (len(posts_aboard(path)), party.group_ashore(party.ashore()).characters) == (4, [])
    ui.click("Undo")
    assert (posts_aboard(path), len(party.group_ashore(party.ashore()).characters)) == ({}, 4)


def test_a_characters_own_file_is_offered_to_the_importer_and_is_no_ship():
    taken = take_in({"bo.toml": b'name = "Bo"\nupp = "777777"\n'})
    assert (taken.paths, taken.text) == ([], 'name = "Bo"\nupp = "777777"\n')


@pytest.mark.parametrize(("rules", "kind"), [("cepheus", "courier"), ("vector", "scout"), ("lite", "scout")])
def test_a_character_moves_with_wounds_and_arms_and_stock_crew_take_the_post(rules, kind):
    old, new = new_ship(rules, kind, "Old"), new_ship("cepheus", "courier", "New")
    bo = Character(name="Bo", skills={"piloting": 2, "Chess": 1}, weapons=("foil", "revolver"), wounds=(0, 0, 3))
    party.bring_in([bo], old)
    stock = Counter(each.post for each in ShipDraft(old).vessel.people() if not each.named)
    party.move(["Bo"], old, new)
    moved = next(each for each in ShipDraft(new).vessel.people() if each.named)
    assert (moved.post, moved.wounds, moved.weapons, moved.skills) == ("pilot", (0, 0, 3), bo.weapons, bo.skills)
    relief = Counter() if rules == "lite" else Counter(["pilot"])  # lite lists no stock crew
    assert Counter(each.post for each in ShipDraft(old).vessel.people()) == stock + relief


def test_one_of_the_stock_crew_becomes_a_character_in_a_few_fields(window):
    ui = window()
    ui.app.open(ConditionEditor(ui.app, new_ship("cepheus", "courier", "Marigold"), 0))
    ui.settle()
    ui.fill("Name", "Bo")
    ui.fill("UPP", "7a8 b96")
    ui.click("Weapon", "Cutlass", "Add a weapon", "Revolver", "Weapon in hand", "Revolver", "Page: Skills")
    ui.fill("Add by name", "Slug Pistol-2, Save")
    ui.click("Add a skill")
    offered = [each.name for each in ui.screen.options]
    assert offered == sorted(offered)
    assert {"Zero-G", "Steward", "Medicine", "Medical"} - set(offered) == {"Medical"}
    bo = ui.app.screens[-2].draft.vessel.people()[0]
    assert (bo.scores, bo.weapons) == ((7, 10, 8, 11, 9, 6), ("revolver", "cutlass"))
    assert (bo.skills, bo.level("mechanics")) == ({"piloting": 1, "slug pistol": 2, "Save": 1}, -3)
