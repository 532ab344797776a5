"""The Hangar on a phone, and each of its screens at every size."""

from game.content.catalogue import load_ship, own_folder
from game.fleet.hangar import ShipDraft, new_ship
from game.fleet.vessel import Vessel
from game.people.character import Character
from game.screens.hangar.editor import ConditionEditor
from game.screens.hangar.screen import Hangar
from tests.pages.fitting import check_fit


def test_a_ship_is_launched_crewed_and_mended_by_touch(visits):
    visitor = visits.at_home(Hangar)
    check_fit(visitor, "hangar-empty")
    visitor.press("New ship")
    visitor.fill("Name", "Marigold")
    check_fit(visitor, "new-ship")
    visitor.press("Launch", "Edit ship and crew", "Add a character")
    visitor.fill("Their name", "Ada")
    check_fit(visitor, "new-character")
    visitor.press("Sign on", "Page: Damage")
    visitor.fill("Hull left, of 1,600", "1570")
    visitor.press("Save", "Close")
    check_fit(visitor, "hangar")
    path = own_folder() / "Marigold.toml"
    assert load_ship(path).condition.damage == {"hull": 30}
    visitor.press("Repair and heal")
    condition = load_ship(path).condition
    assert (condition.damage, [each.name for each in condition.people if each.named]) == ({}, ["Ada"])
    check_fit(visitor, "hangar-report")


def test_first_aid_takes_real_dice_and_a_port_gives_its_prices_by_touch(visits):
    draft = ShipDraft(new_ship("cepheus", "frontier-trader", "Marigold"))
    draft.edit(Vessel.sign_on, Character(name="Ada", post="pilot", skills={"medicine": 4}, wounds=(3, 0, 7)))
    draft.edit(Vessel.set_damage, "structure", 1)
    draft.save()
    visitor = visits.at_home(Hangar)
    visitor.press("Where: In port", "Real dice: Characters", "Price of the work")
    check_fit(visitor, "hangar-prices")
    visitor.press("First aid within the hour", "Total 9")
    check_fit(visitor, "hangar-dice")
    visitor.press("Commit", "Close")
    assert ShipDraft(draft.path).vessel.people()[0].points_lost == 10 - (9 + 4 - 2 - 8)


def test_each_page_of_the_editor_fits(visits):
    path = new_ship("cepheus", "courier", "Marigold")
    visitor = visits.at_home(lambda app: ConditionEditor(app, path))
    for page in ("Ship", "Damage", "Crew", "Body", "Skills", "Psi"):
        visitor.press(f"Page: {page}")
        if page == "Psi":
            visitor.press("More Psi level")
        check_fit(visitor, f"condition-{page}")
    assert "Practise for a year" in visitor.buttons
