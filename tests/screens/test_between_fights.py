"""The Hangar's days: rolls that are shown, real dice, and a port's prices."""

import pytest

from game.fleet.hangar import ShipDraft, new_ship
from game.fleet.vessel import Vessel
from game.people.character import Character


@pytest.fixture
def marigold():
    draft = ShipDraft(new_ship("cepheus", "frontier-trader", "Marigold"))
    doctor = Character(name="Bo", post="navigator", upp="777797", skills={"medicine": 1})
    draft.edit(Vessel.set_people, [Character(name="Ada", post="pilot", wounds=(0, 0, 7)), doctor])
    draft.edit(Vessel.set_damage, "structure", 1)
    draft.edit(Vessel.set_store, "fuel", 40)
    draft.save()
    return draft.path


def wounds(path):
    return ShipDraft(path).vessel.people()[0].points_lost


def test_real_dice_are_asked_for_shown_and_undone(window, marigold):
    ui = window()
    ui.click("Hangar", "Real dice: Characters", "First aid within the hour")
    assert "Bo rolls 2d6 for first aid to Ada" in ui.words
    ui.click("Total 8", "Commit")
    assert "Bo gives first aid to Ada: 2 points restored" in ui.words
    assert "4+4, +1 medicine, +1 Edu = 10, needs 8" in ui.words
    ui.press("Enter")
    assert (wounds(marigold), "First aid within the hour" in ui.buttons) == (5, False)
    ui.click("More Days", "Repair and heal", "1", "Commit", "Undo", "1", "Commit", "Cancel", "Agree")
    assert wounds(marigold) == 5
    ui.click("Undo")
    assert wounds(marigold) == 7


def test_a_port_gives_its_prices_first_and_space_has_no_stores(window, marigold):
    ui = window()
    ui.click("Hangar")
    assert ui.node("Restock").barred
    ui.click("Where: In port")
    assert "The port's work would cost at most Cr500,500" in ui.words
    assert "Restocking would cost Cr1,000" in ui.words
    ui.click("Restock")
    assert "The bill is Cr1,000" in ui.words
    assert ShipDraft(marigold).vessel.condition.stores["fuel"] == 42
