"""Why one plot is better than another, in the figures that show it."""

import numpy as np

from game.captains.vector.captain import Motive
from game.captains.vector.safety import boundary_risk
from game.captains.vector.targets import quarry
from game.rules.vector.answers import Fire, fire_after_plot
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import open_goals
from game.rules.vector.foresight import crashes, missile_threat
from game.rules.vector.movement import check_plot
from game.rules.vector.orders import PlotOrder
from game.space.reach import Reach
from game.words import roughly

NOTABLE = 30  # points of damage


def _in_words(fire: Fire) -> str:
    return f"deals {roughly(fire.dealt)} and takes {roughly(fire.taken)}"


def _hazard(board: VectorBoard, index: int, reach: Reach, rows: tuple[int, int]) -> str | None:
    plotted, better = rows
    crashing = crashes(board, index, reach)
    if crashing[plotted] and not crashing[better]:
        return "Yours crashes, and this one stays clear."
    threat = missile_threat(board, index, reach)
    if threat[plotted] > threat[better]:
        return "Yours ends within a missile's reach, and this one does not."
    risk = boundary_risk(board, index, reach) + np.zeros(len(reach))
    if risk[plotted] > risk[better] + 0.3 and not open_goals(board, index):
        return "Yours is too fast to stop well inside the boundary."
    return None


def rows_of(board: VectorBoard, index: int, plots: tuple[PlotOrder, PlotOrder]) -> tuple[int, int]:
    first, second = (board.fleet.reach(index).row_of(check_plot(board, index, each).plot) for each in plots)
    return first, second


def why_better(board: VectorBoard, index: int, plots: tuple[PlotOrder, PlotOrder], motive: Motive, cost: float) -> str:
    """Say why the second plot beats the first. `cost` is all that the first loses, in points of damage."""
    if hazard := _hazard(board, index, board.fleet.reach(index), rows_of(board, index, plots)):
        return hazard
    enemy = quarry(board, index)
    if motive is Motive.OBJECTIVE or enemy is None:
        goals = open_goals(board, index)
        return (
            f"This is the quicker course to the objective: {goals[0].text}." if goals else "This is the safer course."
        )
    plotted, better = (fire_after_plot(board, index, each) for each in plots)
    name = board.ships[enemy].name
    if better.gain - plotted.gain < NOTABLE:
        return f"It gains little now, but leaves you better placed against {name} for the turns that follow."
    lead = f"After {name}'s best answer, this one" if enemy in plotted.answers else "This one"
    reason = f"{lead} {_in_words(better)}. Yours {_in_words(plotted)}."
    if cost > 1.3 * (better.gain - plotted.gain):
        return f"{reason} The rest of the cost comes in later turns."
    if 1.3 * cost < better.gain - plotted.gain:
        return f"{reason} The admiral expects only part of that gap to tell in the end."
    return reason
