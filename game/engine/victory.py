"""How battles end, in every rule set."""

from typing import Any

from game.engine.board import ESCAPED, EXPECTED, FIGHTING, Board
from game.engine.objectives import Goal
from game.engine.table import Table

_PRESENT = (FIGHTING, EXPECTED)
_STATUSES = {
    "destroy": ("destroyed", "disabled", "surrendered", "captured"),
    "disable": ("destroyed", "disabled", "surrendered", "captured", "left"),
    "capture": ("captured", "surrendered"),
    "escape": (ESCAPED,),
    "escort": (ESCAPED,),
    "survive": _PRESENT,
}


def _taken(goal: Goal, board: Board[Any], index: int) -> bool:
    return (
        goal.objective.kind in ("capture", "disable")
        and board.ships[index].side == goal.side
        and board.ships[index].fighting
    )


def _review(goal: Goal, board: Board[Any], turns_over: int) -> None:
    kind, statuses = goal.objective.kind, [board.ships[index].status for index in goal.ships]
    done = [
        status in _STATUSES.get(kind, ()) or n in goal.achieved or _taken(goal, board, n)
        for n, status in zip(goal.ships, statuses, strict=True)
    ]
    could = [
        finished or status in _PRESENT or (kind, status) == ("capture", "disabled")
        for finished, status in zip(done, statuses, strict=True)
    ]
    due = turns_over >= (goal.objective.by_turn or board.turn_limit)
    goal.done = min(sum(done), goal.needed)
    if goal.done == goal.needed and (due or kind != "survive"):
        goal.state = "met"
    elif sum(could) < goal.needed or (due and goal.objective.by_turn):
        goal.state = "failed"


def points(board: Board[Any], side: int, *states: str) -> int:
    return sum(goal.objective.points for goal in board.goals if goal.side == side and goal.state in states)


def judge(table: Table[Any], *, turn_is_over: bool = True) -> None:
    """A side wins by its objectives, or as the last that can still fight and still meet them."""
    board, sides = table.board, range(len(table.board.sides))
    for goal in board.goals:
        if goal.state == "open":
            _review(goal, board, board.turn - (not turn_is_over))
            table.tell("objective", f"{board.sides[goal.side]}: {goal}." if goal.state != "open" else "")
    scores = [points(board, side, "met") for side in sides]
    winners = [side for side in sides if 0 < board.points_to_win[side] <= scores[side]]
    present = board.sides_present()
    standing = [
        side for side in sides if side in present and points(board, side, "met", "open") >= board.points_to_win[side]
    ]
    if len(winners) == 1:
        table.finish(winners[0], "the objectives are met")
    elif winners:
        table.finish(None, "more than one side has met its objectives")
    elif not standing:
        table.finish(None, "no side can meet its objectives" if present else "no side is left in the fight")
    elif len(standing) == 1 < len(sides):
        others_fight_on = len(present) > 1
        table.finish(
            standing[0], "the other side's objectives have failed" if others_fight_on else "the last side able to fight"
        )
    elif turn_is_over and board.turn >= board.turn_limit:
        leaders = [side for side in standing if 0 < scores[side] == max(scores[each] for each in standing)]
        table.finish(
            *(
                (leaders[0], "the most points at the turn limit")
                if len(leaders) == 1
                else (None, "the turn limit is reached")
            )
        )


def surrender(table: Table[Any], ships: list[int]) -> None:
    for index in ships:
        ship = table.board.ships[index]
        ship.status = "surrendered"
        table.tell("out", f"{ship.name} surrenders.", index)
    judge(table, turn_is_over=False)
