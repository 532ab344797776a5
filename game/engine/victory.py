"""How battles end, in every rule set."""

from collections.abc import Collection
from copy import copy
from typing import Any

from game.engine import events
from game.engine.board import BEATEN, PRESENT, Board, Result, Status
from game.engine.copying import copy_of
from game.engine.objectives import Goal, Kind
from game.engine.table import Table
from game.words import listed

PEACE = 6  # turns, after which peaceful ships that nobody has attacked go on their way
_FALLEN = (Status.DESTROYED, Status.DISABLED, Status.CAPTURED)
_MET_BY: dict[Kind, Collection[Status]] = {
    "destroy": BEATEN,
    "disable": (*BEATEN, Status.LEFT),
    "capture": (Status.CAPTURED, Status.SURRENDERED),
    "escape": (Status.ESCAPED,),
    "escort": (Status.ESCAPED,),
    "survive": {*PRESENT, Status.STOWED},
}


def counts_by_its_fate(goal: Goal, board: Board[Any], index: int) -> bool:
    """Whether what has become of a ship counts toward a goal."""
    ship = board.ships[index]
    taken_over = goal.objective.kind in ("capture", "disable") and ship.side == goal.side and ship.fighting
    return taken_over or ship.status in _MET_BY.get(goal.objective.kind, ())


def _counts(goal: Goal, board: Board[Any], index: int) -> bool:
    """Whether a ship counts toward a goal now."""
    return counts_by_its_fate(goal, board, index) or index in goal.achieved


def _may_yet_count(goal: Goal, board: Board[Any], index: int) -> bool:
    status = board.ships[index].status
    return (
        status in PRESENT or status is Status.STOWED or (goal.objective.kind == "capture" and status is Status.DISABLED)
    )


def _review(goal: Goal, board: Board[Any], turns_over: int) -> None:
    left = [index for index in goal.ships if not _counts(goal, board, index)]
    done = len(goal.ships) - len(left)
    possible = done + sum(_may_yet_count(goal, board, index) for index in left)
    due = turns_over >= (goal.objective.by_turn or board.turn_limit)
    goal.done = min(done, goal.needed)
    if goal.done == goal.needed and (due or goal.objective.kind != "survive"):
        goal.state = "met"
    elif possible < goal.needed or (due and goal.objective.by_turn):
        goal.state = "failed"


def points(board: Board[Any], side: int, *states: str) -> int:
    return sum(goal.objective.points for goal in board.goals if goal.side == side and goal.state in states)


def last_turn(board: Board[Any]) -> int:
    """Return the turn by which the battle must end. With one or two sides, either one's last deadline ends it."""
    deadlines = [board.turn_limit]
    for side in range(len(board.sides)) if len(board.sides) <= 2 else ():
        if turns := [goal.objective.by_turn or board.turn_limit for goal in board.goals if goal.side == side]:
            deadlines.append(max(turns))
    return min(deadlines)


def has_won(board: Board[Any], side: int) -> bool:
    """Whether a side has met enough of its objectives."""
    return 0 < board.points_to_win[side] <= points(board, side, "met")


def may_yet_win(board: Board[Any], side: int) -> bool:
    """Whether a side has not failed too many of its objectives."""
    return points(board, side, "met", "open") >= board.points_to_win[side]


def hopeful_sides(board: Board[Any]) -> list[int]:
    """Those that can still fight, and still meet their objectives."""
    return [side for side in sorted(board.sides_present()) if may_yet_win(board, side)]


def _result(board: Board[Any], turn_is_over: bool) -> Result | None:
    """A side wins by its objectives, or as the last that can still fight and still meet them."""
    sides = range(len(board.sides))
    winners = [side for side in sides if has_won(board, side)]
    if len(winners) == 1:
        return Result(winners[0], "the objectives are met")
    if winners:
        return Result(None, "more than one side has met its objectives")
    present = board.sides_present()
    hopeful = hopeful_sides(board)
    if not hopeful:
        return Result(None, "no side can meet its objectives" if present else "no side is left in the fight")
    if len(hopeful) == 1 and len(sides) > 1:
        failed = [board.sides[side] for side in sorted(present) if side != hopeful[0]]
        return Result(
            hopeful[0], f"the objectives of {listed(failed)} have failed" if failed else "the last side able to fight"
        )
    if turn_is_over and board.at_peace and board.turn >= PEACE and len(present - set(board.at_peace)) <= 1:
        return Result(None, "the ships part in peace")
    if not turn_is_over or board.turn < board.turn_limit:
        return None
    scores = [points(board, side, "met") for side in sides]
    leaders = [side for side in hopeful if 0 < scores[side] == max(scores[each] for each in hopeful)]
    if len(leaders) == 1:
        return Result(leaders[0], "the most points at the turn limit")
    return Result(None, "the turn limit is reached")


def is_decided(board: Board[Any]) -> bool:
    """Whether the battle would end, if this turn did. It changes nothing."""
    trial = copy(board)
    trial.goals = copy_of(board.goals)
    for goal in trial.goals:
        if goal.state == "open":
            _review(goal, trial, board.turn)
    return _result(trial, turn_is_over=True) is not None


def _awaits_last_shots(board: Board[Any]) -> bool:
    """Whether the only side left has yet to survive what a fallen ship fired at it."""
    ships = board.ships
    coming = any(ships[owner].status in _FALLEN and ships[target].fighting for owner, target in board.in_flight())
    return coming and board.turn < board.turn_limit and len(board.sides_present()) == 1


def judge(table: Table[Any], *, turn_is_over: bool = True) -> None:
    """Bring the objectives up to date, and end the battle if it is decided.

    The last shots of a fallen side arrive first, and no objective runs out of time while they do.
    """
    board = table.board
    waiting = _awaits_last_shots(board)
    if waiting and board.alone_since is None:
        board.alone_since = board.turn
        table.tell(events.Objective("The fight is over, but its last shots have yet to arrive."))
    elif board.alone_since and len(board.sides_present()) > 1:  # the referee has added a ship
        board.alone_since = None
    turns_over = board.alone_since or (board.turn if turn_is_over else board.turn - 1)
    for goal in board.goals:
        if goal.state == "open":
            _review(goal, board, turns_over)
            if goal.state == "open":
                table.show()
            else:
                table.tell(events.Objective(f"{board.sides[goal.side]}: {goal}."))
    if not waiting and (result := _result(board, turn_is_over)):
        table.finish(result.winner, result.reason)


def surrender(table: Table[Any], ships: list[int]) -> None:
    for index in ships:
        table.put_out(index, Status.SURRENDERED, "surrenders")
    judge(table, turn_is_over=False)
