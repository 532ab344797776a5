"""A ship that has no guns left rams, where the scenario allows it."""

from game.rules.vector.board import VectorBoard
from game.rules.vector.contact import IMPACT
from game.rules.vector.courses import open_goals
from game.rules.vector.missiles import in_contact
from game.space.hexes import Floats, length
from game.space.reach import Reach

CLOSING = 15  # what a hex of range next turn costs, in points of damage


def rams(board: VectorBoard, index: int) -> bool:
    ship = board.ships[index]
    return board.ramming and (ship.disarmed or not ship.design.guns) and not open_goals(board, index)


def contact(board: VectorBoard, index: int, enemy: int, reach: Reach) -> Floats:
    """The damage that each plot would do by ramming, if the enemy keeps to its marker."""
    fleet = board.fleet
    (q, r), velocity = board.fleet.relative(index, enemy)
    hits = in_contact((q - velocity[0], r - velocity[1]), (q + reach.shifts.q, r + reach.shifts.r), (0, 0), (0, 0))
    sure = board.ships[enemy].plotted or not fleet.acceleration[enemy]
    damage: Floats = hits * IMPACT * reach.shifts.survey(*velocity)[0] * (1 if sure else 0.3)
    return damage


def ramming_scores(board: VectorBoard, index: int, enemy: int, reach: Reach) -> Floats:
    """In points of damage."""
    (q, r), (dq, dr) = board.fleet.relative(index, enemy)
    next_turn = length(q + dq + 2 * reach.shifts.q, r + dr + 2 * reach.shifts.r)
    scores: Floats = contact(board, index, enemy, reach) - CLOSING * next_turn
    return scores
