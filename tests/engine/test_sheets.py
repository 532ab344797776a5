"""The record sheet that screens and paper share. Figures are from the ship files and the rules."""

import math
import re

import pytest

import game
from game.content.catalogue import load_scenario
from game.engine.sheets import Soundness
from game.rules import RULE_SETS
from game.rules.vector.motion import motion_in_words
from tests.helpers import scenario, ship


def sheet_of(entry, rules="vector", **options):
    other = ship("B", (0, 9)) if rules == "vector" else {"name": "B", "class": entry["class"]}
    battle = game.Battle(scenario({"name": "A"} | entry, other, rules=rules, **options), begin=False)
    return battle.rules.sheet(battle.board, 0)


def entries(sheet, essential=False):
    sections = (section for section in sheet.sections if section.essential or not essential)
    return {entry.name: entry for section in sections for entry in section.entries}


def values(sheet, essential=False):
    return {name: entry.value for name, entry in entries(sheet, essential).items()}


def test_a_frigate():
    sheet = sheet_of(ship("A", (1, 2), velocity=(0, -4), kind="frigate"))
    assert (sheet.name, sheet.kind) == ("A", "Frigate, Blue")
    assert sheet.placing == "At (1, 2) facing N, with its marker at (1, -2)"
    assert values(sheet, essential=True) == {"Speed": "4 hexes a turn N, 40 m/s", "Hull": "1,600 of 1,600 left"}
    rows = entries(sheet)
    assert rows["Armour"].value == "60 bow, 35 side, 20 stern"
    assert rows["Sideslip"].value == "1 to each of 4 sides"
    assert rows["Nose laser"].detail == "Fixed, damage 320, penetration 90, ranges 6, 12 and 24"
    assert rows["Hull"].tallies[0].note == "Out at 1,600, destroyed at 3,600"


def test_a_beginner_is_shown_what_is_damaged():
    damage = {"hull": 400, "drive": 240, "turret": 400, "hold": 1}  # the drive has 0.3 of the hull's 1600
    sheet = sheet_of(ship("A", (0, 0), kind="frigate", condition={"damage": damage}))
    assert values(sheet, essential=True) == {
        "Speed": "at rest", "Hull": "1,200 of 1,600 left", "Turret": "inoperative", "Drive": "damaged",
    }  # fmt: skip
    rows = entries(sheet)
    assert (rows["Hull"].left, rows["Drive"].left) == (0.75, 0.5)
    assert (rows["Drive"].soundness, rows["Turret"].soundness) == (Soundness.DAMAGED, Soundness.OUT)
    assert rows["Acceleration"].value == "2 of 4 left"


def test_every_gun_is_listed_under_a_name_of_its_own():
    gun = {"name": "Laser", "mount": "turret", "damage": 10, "penetration": 5, "ranges": [1, 2, 3]}
    design = {"title": "Hedgehog", "hits": [10, 20], "acceleration": 1, "manoeuvre": 1, "guns": [gun] * 12}
    sheet = sheet_of(ship("A", (0, 0), kind="hedgehog"), classes={"hedgehog": design})
    assert sum(name.startswith("Laser") for name in entries(sheet)) == 12


@pytest.mark.parametrize(("damage", "ending"), [({}, "2 turns to stop"), ({"bridge": 480}, "cannot stop")])
def test_motion_in_words(damage, ending):
    backwards = ship("A", (0, 0), "S", (0, -8), kind="frigate", condition={"damage": damage})  # it burns 4 a turn
    battle = game.Battle(scenario(backwards, ship("B", (0, 9))), begin=False)
    assert motion_in_words(battle.board, 0) == f"8 hexes a turn N, 80 m/s, {ending}"


def test_a_dreadnought_counts_its_mounts_by_kind():
    damage = {"mount 1": 2, "mount 2": 1, "m-drive": 2, "sensors": 2, "hull": 30}
    rows = entries(sheet_of({"class": "dreadnought", "condition": {"damage": damage}}, "cepheus"))
    assert rows["Hull"].value == "70 of 100 left"
    assert (rows["Fusion bay"].value, rows["Triple beam laser"].value) == ("9 of 10 left", "35 of 35 left")
    assert (rows["M-drive"].soundness, rows["Sensors"].soundness) == (Soundness.DAMAGED, Soundness.OUT)
    assert rows["Smart missiles"].value == "3,600 of 3,600 left"
    assert rows["Crew"].value == "223 of 223 able"


@pytest.mark.parametrize(
    ("rules", "kind", "damage", "shown"),
    [
        ("lite", "free-trader", {"cargo": 3}, {"Cargo": "5 of 8 left", "Points": "20 of 23 left"}),
        ("command", "frigate", {"hull": 2, "reactor offline": 1}, {"Hull": "4 of 6 left", "Reactor": "offline"}),
        ("narrative", "escort", {"hull": 8, "fire": 1}, {"Hull": "20 of 28 left", "Fire": "1 Critical Hit"}),
    ],
)
def test_damage_under_the_simple_rules(rules, kind, damage, shown):
    sheet = sheet_of({"class": kind, "condition": {"damage": damage}}, rules, range="long")
    assert values(sheet, essential=True).items() >= (shown | {"Range": "long, to B"}).items()


def check_sheet(battle, index):
    sheet = battle.rules.sheet(battle.board, index)
    assert sheet.sections[0].essential
    rows = [entry for section in sheet.sections for entry in section.entries]
    for entry in rows:
        assert entry.left is None or 0 <= entry.left <= 1
        assert not re.search(r"\d/\d|Eng\.", f"{entry.value} {entry.detail}")
    tallies = [tally for entry in rows for tally in entry.tallies]
    damage = battle.rules.upkeep.damage(battle.board.ships[index]).values()
    assert sorted((each.full, each.gone) for each in tallies if not each.store) == sorted(
        (each.full, each.now) for each in damage if each.full
    )
    return tallies


@pytest.mark.parametrize("rules", RULE_SETS)
def test_there_are_boxes_for_all_damage_and_stores_throughout_a_battle(rules):
    battle = game.Battle(load_scenario(RULE_SETS[rules].duel), 1, players=["cadet"] * 2)
    stores = battle.rules.upkeep.stores(battle.board.ships[0]).values()
    loads = sorted(each.full for each in stores if each.full and each.now < math.inf)
    assert sorted(each.full for each in check_sheet(battle, 0) if each.store) == loads
    while battle.decision:
        battle.act(battle.computer_order())
        for index in range(len(battle.board.ships)):
            check_sheet(battle, index)
            assert all(line[0].isupper() or line[0].isdigit() for line in battle.board.in_words(index))
