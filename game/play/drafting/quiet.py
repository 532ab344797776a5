"""Turns in which a ship has nothing to decide, and can be left to fly on."""

from game.captains.vector.autopilot import approach
from game.engine.objectives import Goal
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import Course, open_goals
from game.rules.vector.foresight import within_reach
from game.rules.vector.motion import coasting, foresee_stop
from game.space.braking import LONGEST_FORECAST

CLEAR_AHEAD = 4  # turns without a crash


def _coasts_to(board: VectorBoard, index: int, goal: Goal) -> bool:
    """Return whether a ship would meet an objective in time with no more plots."""
    course = Course(board, index, goal.objective)
    turns_left = (goal.objective.by_turn or board.turn_limit) - board.turn + 1
    start = board.fleet.position_of(index)
    passed = course.passed
    for time, moved in enumerate(coasting(board, index, min(turns_left, LONGEST_FORECAST)), 1):
        if moved.struck:
            return False
        passed, when = course.after(passed, start, moved, board.fleet.facing.item(index), time)
        if when is not None or board.outside(moved.end):
            return when is not None
        start = moved.end
    return False


def _has_room_to_brake(board: VectorBoard, index: int) -> bool:
    """Return whether a ship could still stop short of the terrain, the boundary and every enemy after this move."""
    q, r = board.fleet.position_of(index)
    if coasting(board, index, CLEAR_AHEAD)[-1].struck:
        return False
    halt = foresee_stop(board, index, after_this_move=True)
    if board.boundary is not None and (halt is None or board.outside((q + halt.run[0], r + halt.run[1]))):
        return False
    fuel = board.ships[index].fuel
    return not any(approach(board.fleet, index, enemy, fuel).overshoots for enemy in board.enemies(index))


def quiet_turn(board: VectorBoard, index: int) -> bool:
    """Nothing can fire, and the ship is on course for its objective, has time in hand, or cannot change its course."""
    if board.missiles or any(within_reach(board, index, enemy) for enemy in board.enemies(index)):
        return False
    if not board.fleet.reach(index).shifts.radius:
        return True
    if goals := open_goals(board, index):
        return all(_coasts_to(board, index, goal) for goal in goals)
    return _has_room_to_brake(board, index)
