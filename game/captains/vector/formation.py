"""Where a ship belongs among its friends: beside the flagship, in front of what it escorts, or behind the line."""

from typing import NamedTuple

import numpy as np

from game.captains.vector.duel import FARTHEST
from game.rules.vector.board import VectorBoard
from game.space.hexes import Floats, Hex, Offsets, length

SLACK = 7  # hexes from its flagship, within which a ship is free to fight
POSTED = 3  # the same, for a ship with a place of its own: in the screen or in the rear
ELBOW_ROOM = 4  # hexes that it would like between itself and its nearest friend
SCREEN = 4  # hexes toward the enemy from the ship that it escorts
REAR = 8  # hexes behind the flagship, for a cripple
CRIPPLED = 0.5  # the share of its hull below which a ship falls back

# What each hex costs, in volleys.
STRAYING = 0.01
DRIFTING = 0.015  # of speed against the guide's
CROWDING = 0.05

_HEXES = np.arange(FARTHEST)
_BY_STRAYING = STRAYING * np.maximum(_HEXES - SLACK, 0)
_BY_STRAYING_FROM_A_POST = 2 * STRAYING * np.maximum(_HEXES - POSTED, 0)
_BY_DRIFTING = DRIFTING * _HEXES
_BY_CROWDING = CROWDING * np.maximum(ELBOW_ROOM - _HEXES, 0)


class Station(NamedTuple):
    guide: int  # the ship whose course it follows
    ahead: int  # hexes from the guide toward the enemy, or away if it is less than 0
    follows: bool  # whether it leaves the approach to its guide

    @property
    def is_in_the_rear(self) -> bool:
        return self.ahead < 0


def station_of(board: VectorBoard, index: int, friends: list[int]) -> Station:
    """A ship screens the nearest friend that an objective names, or else follows the one with most hull left."""
    ships = board.ships
    ship = ships[index]
    if board.goals:
        for friend in friends:
            if board.goals_naming(ship.side, friend, "escort", "escape", "dock", "survive"):
                return Station(friend, SCREEN, follows=True)
    flagship = max(friends, key=lambda friend: ships[friend].hull_left)
    design = ships[flagship].design
    is_lesser = ship.hull_left < ships[flagship].hull_left
    falls_back = not ship.design.guns or (is_lesser and ship.health < CRIPPLED)
    can_lead = bool(design.guns and design.acceleration and not design.craft)
    return Station(flagship, -REAR if falls_back else 0, follows=is_lesser and can_lead)


def _toward(board: VectorBoard, guide: int, enemy: int, hexes: int) -> Hex:
    (q, r), _ = board.fleet.relative(enemy, guide)
    distance = length(q, r) or 1
    return round(hexes * q / distance), round(hexes * r / distance)


def out_of_station(board: VectorBoard, index: int, station: Station, enemy: int, shifts: Offsets) -> Floats:
    """What each shift of the marker costs, in volleys, by where it leaves the ship a turn later."""
    (q, r), (dq, dr) = board.fleet.relative(index, station.guide)
    ahead_q, ahead_r = _toward(board, station.guide, enemy, station.ahead) if station.ahead else (0, 0)
    astray = shifts.doubled.lengths(q + dq - ahead_q, r + dr - ahead_r)
    straying = _BY_STRAYING_FROM_A_POST if station.ahead else _BY_STRAYING
    return straying.take(astray, mode="clip") + _BY_DRIFTING.take(shifts.lengths(dq, dr), mode="clip")


def crowding(board: VectorBoard, index: int, friend: int, shifts: Offsets) -> Floats:
    """What each shift costs, in volleys, for coming too near a friend."""
    marker, _ = board.fleet.relative(index, friend)
    return _BY_CROWDING.take(shifts.lengths(*marker), mode="clip")
