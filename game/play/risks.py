"""What a referee wants to know of each ship before a battle: how it may end, and whether a character may die."""

from enum import StrEnum
from typing import Any

from game.engine.board import Board, Status
from game.engine.rollers import Someone
from game.engine.upkeep import Upkeep


class Risk(StrEnum):
    DESTROYED = "destroyed"
    DISABLED = "disabled"
    TAKEN = "taken"
    AWAY = "gets away"
    DEATH = "a character dies"


_OF_STATUS = {
    Status.DESTROYED: Risk.DESTROYED,
    Status.DISABLED: Risk.DISABLED,
    Status.CAPTURED: Risk.TAKEN,
    Status.SURRENDERED: Risk.TAKEN,
    Status.ESCAPED: Risk.AWAY,
    Status.LEFT: Risk.AWAY,
    Status.REMOVED: Risk.AWAY,
}


def living_characters(upkeep: Upkeep[Any], board: Board[Any], index: int) -> set[Someone]:
    """Nobody outlives the ship that they are aboard."""
    ship = board.ships[index]
    people = () if ship.status is Status.DESTROYED else upkeep.people(board, index)
    return {(upkeep.side_of(ship, each), each.name) for each in people if each.named and each.state != "dead"}


def dead_characters(upkeep: Upkeep[Any], board: Board[Any]) -> dict[int, list[str]]:
    """Return their names, by side. Someone who was lost with their ship is among them."""
    dead: dict[int, list[str]] = {}
    for index, ship in enumerate(board.ships):
        living = living_characters(upkeep, board, index)
        for person in upkeep.people(board, index):
            side = upkeep.side_of(ship, person)
            if person.named and (side, person.name) not in living:
                dead.setdefault(side, []).append(person.name)
    return dead


def what_befell(upkeep: Upkeep[Any], board: Board[Any], index: int, side: int, characters: set[Someone]) -> list[Risk]:
    """A ship that began on a side, and the characters who began aboard it. Those may have gone to another ship."""
    ship = board.ships[index]
    ending = Risk.TAKEN if ship.fighting and ship.side != side else _OF_STATUS.get(ship.status)
    risks = [ending] if ending else []
    missing = characters and characters - living_characters(upkeep, board, index)
    if missing and upkeep.people_change_ships:
        for other in range(len(board.ships)):
            missing -= living_characters(upkeep, board, other)
    return [*risks, Risk.DEATH] if missing else risks
