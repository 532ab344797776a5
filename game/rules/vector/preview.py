"""What a plot would lead to, found by making the move on a copy of the board with the rules' own steps."""

import copy
from typing import NamedTuple

from game.engine.board import Status
from game.rules.vector.board import VectorBoard
from game.rules.vector.gunnery import Aim, aim
from game.rules.vector.locks import in_sight, lock_targets
from game.rules.vector.movement import Plotted, lay_plot, move_counters
from game.space.hexes import Hex, centre, corners
from game.space.terrain import Feature, passage


def corners_of_reach(board: VectorBoard, index: int, margin: int = 0) -> list[Hex]:
    """Return the corners of a hexagon that holds every hex to which a ship could plot."""
    return corners(board.fleet.marker_of(index), board.fleet.reach(index).shifts.radius + margin)


def rim_of_reach(board: VectorBoard, index: int) -> list[Hex]:
    """Return the hexes to which a ship could plot that are farthest north, south, east and west."""
    q, r = board.fleet.marker_of(index)
    shifts = board.fleet.reach(index).shifts
    rows = [row for axis in centre(shifts.q, shifts.r) for row in (axis.argmin(), axis.argmax())]
    return [(q + shifts.q.item(row), r + shifts.r.item(row)) for row in rows]


def _copy_of(board: VectorBoard) -> VectorBoard:
    twin = copy.copy(board)
    twin.fleet = copy.copy(board.fleet)
    twin.ships = list(board.ships)
    twin.terrain = list(board.terrain)
    return twin


def with_plot(board: VectorBoard, plotted: Plotted) -> VectorBoard:
    """A copy of the board on which a ship has plotted."""
    draft = _copy_of(board)
    draft.ships[plotted.ship] = copy.copy(board.ships[plotted.ship])
    lay_plot(draft, plotted)
    return draft


def _is_lost(board: VectorBoard, end: Hex, struck: Feature | None) -> bool:
    return (struck is not None and struck.kind == "planet") or board.outside(end)


def leaves_on_this_move(board: VectorBoard, index: int) -> bool:
    """Return whether a ship that flies to its marker strikes a planet or crosses the boundary."""
    moved = passage(board.terrain, board.fleet.position_of(index), board.fleet.marker_of(index))
    return _is_lost(board, moved.end, moved.struck)


def after_move(board: VectorBoard) -> VectorBoard:
    """A copy of the board as the attack phase would find it, if all who have yet to plot coast and nobody is hit."""
    later = _copy_of(board)
    moves = move_counters(later)
    for index in board.in_the_fight():
        ship = board.ships[index]
        if ship.piloted and not ship.plotted:
            later.fleet.unspent[index] = later.fleet.manoeuvre[index]
        if _is_lost(board, later.fleet.position_of(index), moves[index].struck if index in moves else None):
            later.ships[index] = copy.copy(ship)
            later.ships[index].status = Status.LEFT
    return later


class Shot(NamedTuple):
    """How an enemy will lie after the move, and why no gun may fire at it, if none may."""

    aim: Aim
    barred: str | None


def shots_from(later: VectorBoard, index: int, enemies: list[int]) -> dict[int, Shot]:
    """After the move, return the shots at these enemies, and at any other that the ship's locks will go to."""
    seen = in_sight(later, index)
    wanted = lock_targets(later, index, seen)
    most = later.ships[index].design.sensors.locks

    def barred(enemy: int) -> str | None:
        if not later.ships[index].fighting:
            return "the ship will be out of the fight"
        if not later.ships[enemy].fighting:
            return "the target will be out of the fight"
        if enemy in wanted:
            return None
        return "the locks go to other targets" if enemy in seen and len(wanted) == most else "no lock can be had"

    return {enemy: Shot(aim(later, index, enemy), barred(enemy)) for enemy in (*enemies, *wanted[:most])}
