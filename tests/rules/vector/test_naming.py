"""Any name that a scenario allows can be typed in an order."""

import unicodedata

import pytest

from tests.helpers import scenario, scripted, ship

NAMES = ["Swift, Sure", "Crash, Burn", "Sea; Sand", "Home at Last", "On Time", "Mark +2", "This instead of That"]
NAMES += ["Étoile 7", "1, the First", "Ram Board"]


def duel(name, **more):
    sides = ship("Ada", (0, 0), sand=1, missiles=1, **more), ship(name, (0, -2), kind="lifeboat", crew={"tactics": 0})
    return scripted(scenario(*sides, ramming=True), 6, 6, 1, 1, spare=4)


def at_its_turn(battle, kind):
    while (battle.decision.kind, battle.decision.ship) != (kind, 0):
        battle.act(battle.decision.options[0])


@pytest.mark.parametrize("name", NAMES)
def test_ramming_by_name(name):
    battle = duel(name)
    at_its_turn(battle, "plot")
    battle.act(f"burn 2, ram {unicodedata.normalize('NFD', name)}, sand")
    assert any(event.text.startswith(f"Ada rams {name}, for 240") for event in battle.history.events)
    assert battle.board.ships[0].sand == 0


@pytest.mark.parametrize("name", NAMES)
def test_locking_launching_and_firing_by_name(name):
    battle = duel(name)
    at_its_turn(battle, "plot")
    battle.act("standing locks ask")
    at_its_turn(battle, "lock")
    battle.act(f"lock {name}")
    assert (battle.board.ships[0].locks, battle.board.ships[0].tactics) == ([1], 2)
    battle.act(f"launch at {name}")
    shot = next(event for event in battle.act(f"fire 1 at {name} +1") if event.kind == "shot")
    assert (shot.ships, shot.roll.modifiers["tactics"]) == ((0, 1), 1)
