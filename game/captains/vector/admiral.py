"""The vector game's admiral. It weighs every enemy, plans for their best replies, and looks further on."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

import numpy as np

from game.captains import people
from game.captains.vector.autopilot import rest_gap
from game.captains.vector.captain import (
    APPROACH_EFFORT,
    LIKELY_GUESSES,
    VectorCadet,
    VectorCaptain,
    as_foreseen,
)
from game.captains.vector.duel import EVEN, Answers, Duel, Encounter, Outlook, Plots, Repertoire, encounter
from game.captains.vector.hints import reason_for
from game.captains.vector.safety import boundary_risk
from game.captains.vector.search import SPREAD, worth_from
from game.captains.vector.targets import quarry, wanted
from game.engine.orders import Order
from game.engine.view import ActingView
from game.rules.vector.attack import Volley
from game.rules.vector.board import VectorBoard
from game.rules.vector.foresight import exchange, firepower, within_reach
from game.rules.vector.sheet import HULL
from game.space.hexes import Floats, Ints
from game.space.numbers import row_means

MOST_ENEMIES = 5
MOST_PLOTS = 1500  # of ours that are tried against the enemy's answers, which bounds the time that a huge reach takes
FOLLOWED = 32  # of our plots, into the next turn
ELBOW_ROOM = 14  # hexes from the boundary, within which each costs
CRAMPED = 0.003  # in volleys
SIMPLE_GUESSES = 2  # at a secret plot
SHREWD_GUESSES = 3


def _most_promising(worth: Floats) -> list[int]:
    """The best few, and fewer and fewer of the rest of the best third."""
    ranks = np.arange(FOLLOWED) ** 2 * len(worth) // (3 * (FOLLOWED - 1) ** 2)
    return list(dict.fromkeys(np.argsort(-worth, kind="stable")[ranks].tolist()))


class VectorAdmiral(VectorCaptain):
    boldness = 3.0
    search = 6, 6
    whim = 0.0
    plotting_last = Outlook(taken=1, next_dealt=0.3, next_taken=0.5, standoff=0.55)
    patience = 14
    spread = 150

    def __init__(self, compare: Sequence[int] = ()) -> None:
        """Given rows of a reach to `compare`, it follows those into the next turns, and not the most promising."""
        self.compare = compare

    def strength(self, board: VectorBoard, index: int) -> float:
        ship = board.ships[index]
        enemy = quarry(board, index)
        guns = firepower(ship, board.ships[enemy]).best if enemy is not None else 0
        return (50 + guns + 30 * ship.missiles) * ship.components[HULL].inoperative * (0.25 + ship.health)

    def hint(self, view: ActingView[VectorBoard]) -> tuple[Order, str]:
        """An order, and its reason."""
        if view.decision.kind in people.KINDS:
            return people.hint_for_people(view)
        view = as_foreseen(view)
        order, motive = self.choose(view)
        return order, reason_for(view.board, view.decision.ship, order, motive)

    def _value(self, board: VectorBoard, index: int, enemy: int) -> float:
        """What a point of damage to an enemy is worth, against a point taken: more if it is frail and hits hard."""
        ship = board.ships[index]
        other = board.ships[enemy]
        left = [each.components[HULL].inoperative * (0.25 + each.health) for each in (ship, other)]
        ratio = (firepower(other, ship).best + 50) / left[1] / ((firepower(ship, other).best + 50) / left[0])
        return float(np.clip(sqrt(ratio), 0.5, 2.5)) * (3 if wanted(board, index, enemy) else 1)

    def worth(self, board: VectorBoard, index: int, volley: Volley) -> float:
        value = self._value(board, index, volley.target)
        return volley.average_harm() * value * value

    def trade(self, view: ActingView[VectorBoard], duel: Duel, at: Encounter, enemy: int, stays: bool) -> Floats:
        board = view.board
        index = view.decision.ship
        near = sorted(board.enemies(index), key=lambda each: board.marker_range(index, each))[:MOST_ENEMIES]
        near = [each for each in near if each == enemy or within_reach(board, index, each)]
        if len(near) == 1 and stays:
            return self._in_single_combat(view, enemy, duel, at)
        best = np.zeros(len(at.ours))
        taken = np.zeros(len(at.ours))
        for each in near:
            dealt, harm = self._fire_with(view, each)
            locked = 1 if each in duel.ship.locks else 0.75
            best = np.maximum(best, dealt * self._value(board, index, each) * locked)
            taken += harm * self._attention(board, index, each)
        return best - taken + duel.prospects(at, self.outlook(board, duel))

    def _fire_with(self, view: ActingView[VectorBoard], enemy: int) -> tuple[Floats, Floats]:
        """The damage dealt and taken after each plot, allowing for whatever the enemy has yet to plot."""
        board = view.board
        index = view.decision.ship
        at = encounter(board, index, enemy)
        duel = Duel.between(board.ships[index], board.ships[enemy])
        if len(at.ours) > MOST_PLOTS:
            return exchange(board, index, enemy, at.ours)
        rows = np.arange(len(at.ours))
        answers = self._answers(view, enemy, duel, at, rows, EVEN, SPREAD)
        if board.secret_plotting:
            return row_means(answers.dealt), row_means(answers.taken)
        best = rows, answers.worth(EVEN).argmin(axis=1)
        return answers.dealt[best], answers.taken[best]

    def _secret_plots(self, duel: Duel, at: Encounter) -> Repertoire:
        """What the enemy is likely to plot unseen: its best if we coast, and its best against our own best."""
        theirs = duel.reversed()
        plots = theirs.likely_plots(at.reversed(), VectorCaptain.spread)
        worth = theirs.answers(at.reversed(), plots, VectorCaptain.spread, self.plotting_first).worth(
            self.plotting_first
        )
        simple = np.argsort(-worth[:, 0], kind="stable")[:SIMPLE_GUESSES]
        ours = np.argsort(worth[0], kind="stable")[:LIKELY_GUESSES]
        shrewd = np.argsort(-row_means(worth[:, ours]), kind="stable")[:SHREWD_GUESSES]
        return Repertoire.unseeing(at.theirs, plots.rows[np.concatenate([simple, shrewd])])

    def _in_single_combat(self, view: ActingView[VectorBoard], enemy: int, duel: Duel, at: Encounter) -> Floats:
        """The likeliest plots are followed through the enemy's answers into the next turns."""
        board = view.board
        rows = np.union1d(np.arange(0, len(at.ours), 1 + len(at.ours) // MOST_PLOTS), np.array(self.compare, np.int64))
        outlook = self.outlook(board, duel)
        answers = self._answers(view, enemy, duel, at, rows, outlook, self.spread)
        rough = answers.worth(outlook)
        now = answers.dealt - answers.taken
        ranging = outlook.worth_of_range(at.ours.shifts.doubled.lengths(*at.next_marker))
        hemmed_in = self._hemmed_in(board, view.decision.ship, at)[rows] * duel.ours.best
        first_look = (row_means(rough) if board.secret_plotting else rough.min(axis=1)) - hemmed_in
        turns = 2 if len(board.in_the_fight()) == 2 and not board.secret_plotting else 1
        found = {}
        for place in np.searchsorted(rows, self.compare).tolist() or _most_promising(first_look):
            row = rows.item(place)
            likely = range(now.shape[1]) if board.secret_plotting else [int(now[place].argmin())]
            worths = [
                now.item(place, answer)
                + worth_from(duel, at.after(row, answers.their_rows.item(place, answer)), duel.other.has_plotted, turns)
                for answer in likely
            ]
            found[row] = fmean(worths) + ranging[row] - hemmed_in[place]
        worth: Floats = np.full(len(at.ours), first_look.min())
        worth[rows] = first_look
        worth += min(found.values()) - first_look.max()  # so that the rest rank below those that were followed
        worth[list(found)] = list(found.values())
        return worth

    def _answers(
        self,
        view: ActingView[VectorBoard],
        enemy: int,
        duel: Duel,
        at: Encounter,
        rows: Ints,
        outlook: Outlook,
        spread: int,
    ) -> Answers:
        """To some rows of our reach: the plot that the enemy has made, those that it may make unseen, or any."""
        if duel.other.has_plotted:
            dealt, taken = exchange(view.board, view.decision.ship, enemy, at.ours)
            later = duel.prospects(at, outlook)
            return Answers(dealt[rows, None], taken[rows, None], later[rows, None], np.zeros((len(rows), 1), np.int64))
        if view.board.secret_plotting:
            return duel.against(at, Plots.of(at.ours, rows), self._secret_plots(duel, at), outlook)
        return duel.answers(at, Plots.of(at.ours, rows), spread, outlook)

    def _hemmed_in(self, board: VectorBoard, index: int, at: Encounter) -> Floats:
        """In volleys: the risk of the boundary, and the cost of having less room to give ground."""
        if board.boundary is None:
            return np.zeros(len(at.ours))
        gap, _ = rest_gap(at.ours, board.fleet.marker_of(index), board.fleet.velocity_of(index), APPROACH_EFFORT)
        return boundary_risk(board, index, at.ours) + CRAMPED * np.maximum(gap - board.boundary + ELBOW_ROOM, 0)

    def _attention(self, board: VectorBoard, index: int, enemy: int) -> float:
        """How likely an enemy is to choose this ship as its target."""
        if len(board.enemies(enemy)) == 1:
            return 1.0
        return 0.6 if index in board.ships[enemy].locks else 0.3


LEVELS = {"cadet": VectorCadet, "captain": VectorCaptain, "admiral": VectorAdmiral}
