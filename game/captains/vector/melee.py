"""A fight among more than two ships: who is near, and how much each enemy's fire counts."""

from typing import NamedTuple

from msgspec import Struct

from game.captains.vector.duel import Outlook
from game.rules.vector.board import VectorBoard
from game.space.hexes import length


class Stance(Struct, frozen=True):
    """How a captain weighs the fire of several enemies, against a point of damage to one that has plotted."""

    taken: float  # from an enemy that has plotted
    doubtful_taken: float  # from one that has yet to plot, and may fly against another ship
    doubtful_dealt: float
    plotting_first: Outlook  # toward its quarry
    plotting_last: Outlook


class Neighbours(NamedTuple):
    """The other ships in the fight, nearest first."""

    friends: list[int]
    enemies: list[int]


def is_a_melee(board: VectorBoard) -> bool:
    return len(board.ships) > 2 and len(board.in_the_fight()) > 2


def neighbours(board: VectorBoard, index: int) -> Neighbours:
    markers = board.fleet.marker.tolist()
    q, r = markers[index]
    ranges = [length(other_q - q, other_r - r) for other_q, other_r in markers]
    side = board.ships[index].side
    found = Neighbours([], [])
    for other in sorted(board.in_the_fight(), key=ranges.__getitem__):
        if board.ships[other].side != side:
            found.enemies.append(other)
        elif other != index:
            found.friends.append(other)
    return found
