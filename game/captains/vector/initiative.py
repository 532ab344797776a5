"""When a try at seizing the initiative is worth its tactics point."""

from game.captains.vector.duel import NIMBLE, Duel, encounter
from game.captains.vector.melee import is_a_melee
from game.captains.vector.search import gain_by_plotting_last
from game.captains.vector.targets import quarry
from game.rules.vector.attack import volley_at
from game.rules.vector.board import VectorBoard
from game.rules.vector.seizing import is_worth_firing_first

A_POINT = 0.12  # in volleys: what a tactics point adds to a shot


def wants_to_be_asked(board: VectorBoard) -> bool:
    """Only in an open gunfight of two unwieldy ships may plotting last not pay. Elsewhere it always tries."""
    if is_a_melee(board) or board.secret_plotting or board.goals or board.missiles:
        return False
    return not any(ship.missiles or ship.design.manoeuvre >= NIMBLE for ship in board.ships)


def is_worth_seizing(board: VectorBoard, index: int) -> bool:
    """In single combat it is not, while the enemy still has a try with which to take the place back."""
    ship = board.ships[index]
    if board.phase == "attack":
        holder = board.token
        assert holder is not None
        is_threatened = index in board.ships[holder].locks and volley_at(board, holder, index) is not None
        return is_threatened and is_worth_firing_first(ship, board.ships[holder])
    enemy = quarry(board, index)
    if enemy is None or not wants_to_be_asked(board):
        return True
    other = board.ships[enemy]
    can_take_it_back = board.rolled_order.index(enemy) > board.rolled_order.index(index) and other.tactics
    if can_take_it_back and other.standing.seize != "never":
        return False
    duel = Duel.between(ship, other)
    return gain_by_plotting_last(duel, encounter(board, index, enemy)) > A_POINT * max(duel.ours.best, duel.theirs.best)
