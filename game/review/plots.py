"""A side's plots in a vector battle, each set beside the admiral's."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from game.captains.vector.admiral import VectorAdmiral
from game.captains.vector.captain import Motive
from game.captains.vector.routes import Route
from game.captains.vector.targets import quarry
from game.engine import events
from game.engine.bookmark import Bookmark
from game.engine.history import History
from game.engine.view import Account, ActingView
from game.errors import IllegalOrder
from game.review.reasons import rows_of, why_better
from game.rules.vector.answers import doomed, fire_after_plot
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import open_goals
from game.rules.vector.foresight import crashes, firepower
from game.rules.vector.gunnery import aim
from game.rules.vector.hits import FACE_NAMES
from game.rules.vector.motion import order_in_words, plot_in_words
from game.rules.vector.movement import check_plot
from game.rules.vector.orders import PlotOrder
from game.rules.vector.sheet import HULL
from game.space.hexes import Hex
from game.space.reach import Reach
from game.waiting import with_progress
from game.words import roughly

MOST_PLOTS = 120  # that are weighed. If there are more, an even sample is taken
PLAIN_DAMAGE = 1  # the caution with which a point taken counts the same as a point dealt
A_TURN = 0.2  # lost on the way to an objective, as a share of a hull
SLIGHT = 0.03  # of a hull: a plot that costs less is no mistake


class Punishment(NamedTuple):
    """The enemy that hurt a ship most in a turn, as it lay after the move."""

    enemy: int
    place: Hex
    facing: int
    face: int  # of the ship, that it fired at
    damage: int
    answered: bool  # whether it saw the ship's plot before it made its own


class Mistake(NamedTuple):
    steps: int  # that lead to the decision
    board: VectorBoard  # as the side saw it then
    ship: int
    plotted: PlotOrder
    better: PlotOrder
    cost: float  # in hulls, of the size that its side has on average
    price: str  # the cost in words
    reason: str
    punishment: Punishment | None = None

    @property
    def heading(self) -> str:
        return f"Turn {self.board.turn}, {self.board.ships[self.ship].name}: {self.price}"

    def in_words(self, order: PlotOrder) -> str:
        """Name a plot as the map does, and then by its steps."""
        chosen = plot_in_words(check_plot(self.board, self.ship, order).plot)
        return chosen if order == PlotOrder() else f"{chosen} ({order_in_words(self.board, order)})"

    @property
    def what_followed(self) -> str:
        if (blow := self.punishment) is None:
            return ""
        name = self.board.ships[blow.enemy].name
        deed = f"{name} answered, and hit" if blow.answered else f"{name} hit"
        return f"{deed} your {FACE_NAMES[blow.face]} for {blow.damage:,}."

    def end_of(self, order: PlotOrder) -> tuple[Hex, int]:
        """Return the marker and the facing that a plot would give the ship."""
        plot = check_plot(self.board, self.ship, order).plot
        q, r = self.board.fleet.marker_of(self.ship)
        return (q + plot.shift[0], r + plot.shift[1]), plot.facing


class _Plot(NamedTuple):
    steps: int
    ship: int
    order: str


def _plots_of(history: History, side: int, most: int) -> list[_Plot]:
    """Return a side's plots, without delegated ones, or sealed ones, whose steps hold only a hash."""
    plots = []
    for number, step in enumerate(history.steps):
        first = next((event for event in step.events if event.text), None)
        if step.side == side and not (step.sealed or step.delegated) and isinstance(first, events.Plot):
            plots.append(_Plot(number, first.ships[0], step.order))
    stride = math.ceil(len(plots) / most) or 1
    return plots[::stride]


def _no_fork(*_: object) -> None:
    raise AssertionError("the vector admiral needs no fork")


def _is_fatal(board: VectorBoard, index: int, reach: Reach, row: int) -> bool:
    fatal = crashes(board, index, reach) if open_goals(board, index) else doomed(board, index, reach)
    return bool(fatal[row])


def _average_hull(view: ActingView[VectorBoard]) -> float:
    return fmean(ship.components[HULL].inoperative for ship in view.board.ships if ship.side == view.side)


def _cost(view: ActingView[VectorBoard], plots: tuple[PlotOrder, PlotOrder], motive: Motive) -> tuple[float, str]:
    """Return what the first plot loses against the second, in hulls and in words."""
    board = view.board
    index = view.decision.ship
    reach = board.fleet.reach(index)
    plotted, better = rows = rows_of(board, index, plots)
    if plotted == better:
        return 0, ""
    if _is_fatal(board, index, reach, plotted) and not _is_fatal(board, index, reach, better):
        return 1, "risked the ship"
    if motive is Motive.OBJECTIVE:
        estimates = Route(board, index, open_goals(board, index)[0], *VectorAdmiral.search).estimates()
        turns = float(estimates[plotted] - estimates[better])
        return min(1, A_TURN * turns), f"cost about {turns:.1f} turns"
    enemy = quarry(board, index)
    if motive is not Motive.FIGHT or enemy is None:
        return 0, ""
    admiral = VectorAdmiral(compare=rows, caution=PLAIN_DAMAGE)
    scores = admiral.weigh(view, reach, enemy, stays=True)
    ships = board.ships
    volley = max(firepower(ships[index], ships[enemy]).best, firepower(ships[enemy], ships[index]).best)
    damage = float(scores[better] - scores[plotted]) * volley / admiral.boldness
    if len(board.in_the_fight()) > 2:  # the admiral's scores then favour some ships, and are not plain damage
        gained, could_have = (fire_after_plot(board, index, each).gain for each in plots)
        damage = min(damage, could_have - gained)
    return min(1, damage / _average_hull(view)), f"cost {roughly(damage)} damage"


def _punishment(
    account: Account, start: int, board: VectorBoard, index: int, after_the_move: Bookmark[VectorBoard]
) -> Punishment | None:
    """Look through the rest of the turn, from the event at `start`."""
    moved = 0
    damage = Counter[int]()
    for number in range(start, len(account)):
        event = account[number]
        if isinstance(event, events.Turn):
            break
        if isinstance(event, events.Move):
            moved = number + 1
        elif isinstance(event, events.Shot) and event.ships[1] == index and event.damage:
            damage[event.ships[0]] += event.damage
    if not (moved and damage):
        return None
    ((enemy, total),) = damage.most_common(1)
    if enemy >= len(board.ships):  # the referee added it after the plot
        return None
    after_the_move.go_on_to(moved)
    later = after_the_move.board
    answered = not (board.secret_plotting or board.ships[enemy].has_plotted)
    face = aim(later, enemy, index).face
    return Punishment(enemy, later.fleet.position_of(enemy), later.fleet.facing.item(enemy), face, total, answered)


def _weigh(board: VectorBoard, plot: _Plot) -> Mistake | None:
    reach = board.fleet.reach(plot.ship)
    decision = board.ask("plot", plot.ship, "", reach)
    view = ActingView(decision.side, board, decision, 0, (), random.Random(0), _no_fork)
    better, motive = VectorAdmiral().choose(view)
    if not isinstance(better, PlotOrder):
        return None
    plotted = PlotOrder.parse(board, plot.order.lower())
    cost, price = _cost(view, (plotted, better), motive)
    if cost < SLIGHT:
        return None
    reason = why_better(board, plot.ship, (plotted, better), motive, cost * _average_hull(view))
    return Mistake(plot.steps, board, plot.ship, plotted, better, cost, price, reason)


def mistakes(history: History, side: int, most: int = MOST_PLOTS) -> Iterator[Mistake | None]:
    """Yield each plot's mistake, or None if it was sound. A plot is judged only on what the side could know."""
    account = Account(history, side)
    at_the_plot = Bookmark(account, VectorBoard)
    after_the_move = Bookmark(account, VectorBoard)
    for plot in with_progress("Weighing the plots", _plots_of(history, side, most)):
        at_the_plot.go_on_to(history.ends[plot.steps - 1])
        with suppress(IllegalOrder):  # older rules allowed it
            if mistake := _weigh(at_the_plot.board, plot):
                blow = _punishment(account, at_the_plot.count, mistake.board, plot.ship, after_the_move)
                mistake = mistake._replace(punishment=blow)
            yield mistake
