"""Days that pass on a run, in port or in jump. What each one mends and heals is for the rules' upkeep to say."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any

from game.campaign.run import DAYS_IN_JUMP, Run
from game.engine.board import Board
from game.engine.stay import Stay
from game.fleet.vessel import Vessel

LONGEST_REPAIR = 60  # days


def _pass_a_day(run: Run, vessel: Vessel, board: Board[Any], day: int, in_the_yard: bool) -> None:
    """The dice go by the date, so a day that is foreseen turns out just the same."""
    luck = run.dice("repairs", vessel.name, run.day + day)
    vessel.upkeep.pass_a_day(board, 0, Stay(luck, in_port=in_the_yard, abridged=True))


def work(run: Run, days: int, in_the_yard: Sequence[int] = ()) -> None:
    """Mend and heal for some days from today. The caller moves the date on.

    Each ship of the fleet spends as many of the days `in_the_yard` as that lists, and is left to its crew for the rest.
    """
    if not days:
        return
    for vessel, yard_days in zip_longest(run.fleet, in_the_yard):
        with vessel.changing() as board:
            for day in range(days):
                _pass_a_day(run, vessel, board, day, day < (yard_days or 0))


def on_arrival(run: Run) -> Run:
    """A copy of the run, with its ships as the week in jump would leave them."""
    later = run.to_try_out()
    work(later, DAYS_IN_JUMP)
    return later


def crew_can_mend(run: Run, vessel: Vessel) -> bool:
    board = vessel.board()
    before = vessel.upkeep.damage(board.ships[0])
    _pass_a_day(run, vessel, board, 0, in_the_yard=False)
    return vessel.upkeep.damage(board.ships[0]) != before


def until_mended(run: Run, vessel: Vessel) -> int:
    """The days that a yard needs to mend all that it can."""
    board = vessel.board()
    for day in range(LONGEST_REPAIR):
        before = vessel.upkeep.damage(board.ships[0])
        _pass_a_day(run, vessel, board, day, in_the_yard=True)
        if vessel.upkeep.damage(board.ships[0]) == before:
            return day
    return LONGEST_REPAIR


def _until(run: Run, vessel: Vessel, is_done: Callable[[Board[Any]], bool]) -> int:
    board = vessel.board()
    for day in range(LONGEST_REPAIR):
        if is_done(board):
            return day
        _pass_a_day(run, vessel, board, day, in_the_yard=True)
    return LONGEST_REPAIR


def until_fit_to_fight(run: Run, vessel: Vessel) -> int:
    """The days that a yard needs to get a disabled ship moving."""
    return _until(run, vessel, lambda board: board.ships[0].fighting)


def until_fit_to_jump(run: Run, vessel: Vessel) -> int:
    """The days that a yard needs before a ship lacks nothing for a jump but its stores."""
    return _until(run, vessel, vessel.jumps_once_restocked) if vessel.cannot_jump() else 0
