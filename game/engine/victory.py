"""How battles end, in every rule set."""

from collections.abc import Collection, Iterable
from copy import copy
from typing import Any

from game.engine import events
from game.engine.board import PRESENT, Board, Result, Status
from game.engine.copying import copy_of
from game.engine.objectives import Goal, Kind
from game.engine.table import Table
from game.words import listed

PEACE = 6  # turns, after which peaceful ships that nobody has attacked go on their way
_BEATEN = (Status.DESTROYED, Status.DISABLED, Status.SURRENDERED, Status.CAPTURED)
_FALLEN = (Status.DESTROYED, Status.DISABLED, Status.CAPTURED)
_DEEDS = {"surrendered": "surrendered", "escaped": "escaped", "left": "crossed the boundary", "misjumped": "misjumped"}
_MET_BY: dict[Kind, Collection[Status]] = {
    "destroy": _BEATEN,
    "disable": (*_BEATEN, Status.LEFT),
    "capture": (Status.CAPTURED, Status.SURRENDERED),
    "escape": (Status.ESCAPED,),
    "escort": (Status.ESCAPED,),
    "survive": {*PRESENT, Status.STOWED},
}


def _counts(goal: Goal, board: Board[Any], index: int) -> bool:
    """Whether a ship counts toward a goal now."""
    ship = board.ships[index]
    taken_over = goal.objective.kind in ("capture", "disable") and ship.side == goal.side and ship.fighting
    return taken_over or ship.status in _MET_BY.get(goal.objective.kind, ()) or index in goal.achieved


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


def _result(board: Board[Any], turn_is_over: bool) -> Result | None:
    """A side wins by its objectives, or as the last that can still fight and still meet them."""
    sides = range(len(board.sides))
    scores = [points(board, side, "met") for side in sides]
    winners = [side for side in sides if 0 < board.points_to_win[side] <= scores[side]]
    if len(winners) == 1:
        return Result(winners[0], "the objectives are met")
    if winners:
        return Result(None, "more than one side has met its objectives")
    present = board.sides_present()
    hopeful = [side for side in sorted(present) if points(board, side, "met", "open") >= board.points_to_win[side]]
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


def _fates(board: Board[Any], ships: Iterable[int]) -> str:
    """Such as "Ada was destroyed, and Bo and Cy were disabled"."""
    names: dict[str, list[str]] = {}
    for index in ships:
        names.setdefault(board.ships[index].fate, []).append(board.ships[index].name)
    clauses = []
    for fate, group in names.items():
        passive = "was " if len(group) == 1 else "were "
        clauses.append(f"{listed(group)} {_DEEDS.get(fate, passive + fate)}")
    return ", and ".join(clauses)


def why_it_ended(board: Board[Any]) -> list[str]:
    """A sentence for each objective that was settled, and for each side that has no ship left."""
    sentences = []
    for goal in board.goals:
        if goal.state == "open":
            continue
        gone = [index for index in goal.ships if board.ships[index].status not in PRESENT]
        cause = f": {_fates(board, gone)}" if gone else ""
        outcome = "met" if goal.state == "met" else "failed"
        sentences.append(f"{board.sides[goal.side]} {outcome} the objective “{goal.text}”{cause}.")
    present = board.sides_present()
    for side, name in enumerate(board.sides):
        fleet = [index for index, ship in enumerate(board.ships) if ship.side == side]
        if side not in present and not (board.result and board.result.winner == side):
            sentences.append(
                f"{name} had nothing left to fight with: {_fates(board, fleet) or 'none of them is left aboard'}."
            )
    return sentences


def surrender(table: Table[Any], ships: list[int]) -> None:
    for index in ships:
        table.put_out(index, Status.SURRENDERED, "surrenders")
    judge(table, turn_is_over=False)
