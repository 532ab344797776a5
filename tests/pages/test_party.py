from game.fleet.hangar import ShipDraft, new_ship
from game.screens.hangar.party import PartyScreen
from tests.pages.fitting import check_fit
from tests.pages.test_workshop import PASTE

TWO = "Bo Lund 777777 Age 30\nPiloting-2, Zero-G-1\nRevolver, foil\n\nDee Sato 578899 Age 26\nSteward-1\nMedkit"


def test_a_pasted_party_signs_on_and_goes_ashore(visits):
    path = new_ship("cepheus", "courier", "Marigold")
    visitor = visits.at_home(PartyScreen)
    visitor.press("Import")
    visitor.tab.run(PASTE, TWO)
    visitor.settle()
    check_fit(visitor, "importing-characters")
    visitor.press("Sign on")
    check_fit(visitor, "party")
    assert [each.post for each in ShipDraft(path).vessel.people() if each.named] == ["pilot", "steward"]
    visitor.press("Move them all…", "Ashore")
    assert not any(each.named for each in ShipDraft(path).vessel.people())
