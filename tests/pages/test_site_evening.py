"""A referee's evening on the site, on an upright phone."""

import re

from tests.pages.fitting import check_fit
from tests.pages.test_workshop import PASTE

SHIP = """Wren (200 tons)
Armour: 2
M-Drive: 2-G
J-Drive: 1
Hardpoint 1: Double turret, beam lasers.
Cargo: 80 tons
Crew: pilot, navigator, engineer, gunner, steward"""
PARTY = """Una Tell 798877 Age 34
Piloting-2, Energy Pistol-1, Tactics-1
Laser pistol, cloth

Jory Pell 989777 Age 30
Turret Weapons-2, Shotgun-2
Shotgun, mesh

Mab Oyelaran 777A87 Age 38
Mechanics-2, Slug Pistol-1
Revolver, jack

Sef Ikeda 6879B7 Age 42
Medicine-2, Zero-G-1
Snub pistol, jack"""


def paste(player, text):
    player.tab.run(PASTE, text)
    player.settle()


def hit_and_overrule(player):
    """Give a modifier and a sure hit on the pirate, and overrule it at the next chance."""
    player.press("Modifier")
    player.type("a good idea")
    player.press("Modifier: +2", "Give it")
    assert "+2 a good idea" in player.words
    player.press("Total 12")
    player.screenshot("evening-damage")
    player.press("Total 12", "Commit")
    while player.wait_for_one_of("Roll for me", "Hint") == "Roll for me":
        player.press("Roll for me")
    player.press("Menu", "Referee", "Overrule")
    check_fit(player, "evening-overrule")
    player.press("Option 0", "Commit")


def fight_until_boarded(player):
    """Blue rolls as badly as it can. If the pirate fails even so, there is a rematch."""
    has_overruled = False
    while not re.search(r"Round [3-9]", player.words):
        found = player.wait_for_one_of("Roll for me", "Commit", "Rematch")
        if found == "Roll for me" and not has_overruled and "for damage if it hits" in player.words:
            hit_and_overrule(player)
            has_overruled = True
        elif found == "Roll for me":
            player.press("Total 2", "Commit")
        else:
            player.press(found)
    return has_overruled


def test_a_referees_evening(player):
    player.open()
    player.press("Hangar", "Import")
    paste(player, SHIP)
    player.press("Save and edit", "Close", "Import")
    paste(player, PARTY)
    player.press("Sign on", "Next battle", "A fair pirate")
    player.wait_for_one_of("Even it up", "Keep looking")
    player.screenshot("evening-pirate")
    player.press("Blue: Real dice", "Start")
    assert fight_until_boarded(player)
    player.wait_for_one_of("Commit", "Roll for me")
    check_fit(player, "evening-aboard")
    player.press("Menu", "Referee", "End the battle")
    player.type("They take the cargo and leave.")
    player.press("Who wins: Red", "End it")
    player.wait_for("They take the cargo and leave.")
    player.press("Menu", "Referee", "Ship to edit: 1. Wren", "Damage", "Commit")
    player.screenshot("evening-result")
    player.press("Keep these ships", "Keep", "Where: In port")
    player.screenshot("evening-port")
    player.press("Repair and heal")
    assert "The bill is" in player.words
    player.press("Close", "Next battle", "Empty side", "Add a ship", "Option 0")
    player.press("Print kit")
    name, content = player.downloaded()
    assert (name.endswith(".pdf"), content[:4]) == (True, b"%PDF")
