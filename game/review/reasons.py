"""Why one plot is better than another, in the figures that show it."""

from typing import NamedTuple

import numpy as np

from game.captains.vector.captain import Motive
from game.captains.vector.duel import EVEN, Duel, Plots, encounter
from game.captains.vector.safety import boundary_risk
from game.captains.vector.search import SPREAD
from game.captains.vector.targets import quarry
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import open_goals
from game.rules.vector.foresight import crashes, exchange, missile_threat, within_reach
from game.space.reach import Reach

NOTABLE = 30  # points of damage


def roughly(damage: float) -> str:
    return f"about {round(damage, -1):.0f}" if round(damage, -1) else "nothing"


class Fire(NamedTuple):
    dealt: float
    taken: float

    def __str__(self) -> str:
        return f"deals {roughly(self.dealt)} and takes {roughly(self.taken)}"

    @property
    def gain(self) -> float:
        return self.dealt - self.taken


def fire_after(board: VectorBoard, index: int, reach: Reach, row: int) -> Fire:
    """Return this turn's fire with every enemy in reach. One that has yet to plot in the open answers at its best."""
    dealt = 0.0
    taken = 0.0
    for enemy in (each for each in board.enemies(index) if within_reach(board, index, each)):
        if board.ships[enemy].has_plotted or board.secret_plotting:
            trade = exchange(board, index, enemy, reach)
            fire = Fire(trade.dealt.item(row), trade.taken.item(row))
        else:
            duel = Duel.between(board.ships[index], board.ships[enemy])
            answers = duel.answers(encounter(board, index, enemy), Plots.of(reach, np.array([row])), 4 * SPREAD, EVEN)
            best = (answers.dealt - answers.taken).argmin()
            fire = Fire(answers.dealt.item(best), answers.taken.item(best))
        dealt = max(dealt, fire.dealt)
        taken += fire.taken
    return Fire(dealt, taken)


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


def why_better(board: VectorBoard, index: int, reach: Reach, rows: tuple[int, int], motive: Motive, cost: float) -> str:
    """Say why the second row's plot beats the first's. `cost` is all that the first loses, in points of damage."""
    if hazard := _hazard(board, index, reach, rows):
        return hazard
    enemy = quarry(board, index)
    if motive is Motive.OBJECTIVE or enemy is None:
        goals = open_goals(board, index)
        return (
            f"This is the quicker course to the objective: {goals[0].text}." if goals else "This is the safer course."
        )
    plotted, better = (fire_after(board, index, reach, row) for row in rows)
    name = board.ships[enemy].name
    if better.gain - plotted.gain < NOTABLE:
        return f"It gains little now, but leaves you better placed against {name} for the turns that follow."
    answered = board.ships[enemy].has_plotted or board.secret_plotting
    lead = "This one" if answered else f"After {name}'s best answer, this one"
    reason = f"{lead} {better}. Yours {plotted}."
    if cost > 1.3 * (better.gain - plotted.gain):
        return f"{reason} The rest of the cost comes in later turns."
    if 1.3 * cost < better.gain - plotted.gain:
        return f"{reason} The admiral expects only part of that gap to tell in the end."
    return reason
