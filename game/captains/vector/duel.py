"""Two ships in open space, one of which plots and the other answers: the fire that follows each pair of plots."""

from functools import lru_cache
from itertools import cycle, islice

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.rules.vector.board import VectorBoard
from game.rules.vector.foresight import Opponents, aspects, facings
from game.rules.vector.gunnery import crossing_penalty
from game.space.hexes import FROM_NOSE, OPPOSITE, Differences, Floats, Hex, Ints, Offsets, Surveyed, squared
from game.space.plot import ADRIFT, Budgets
from game.space.reach import Plots, Reach, reach_of

FARTHEST = 400  # hexes, beyond which one range is as good as another
NIMBLE = 2  # the manoeuvre rating with which a ship can punish almost any plot that it sees


@lru_cache(maxsize=512)
def _spread_of_shifts(budgets: Budgets, count: int) -> Ints:
    """Shifts that cover a reach evenly: coasting, and then each time the shift farthest from all so far.

    Each has a line of six rows of the reach, one for each facing there. Where it has fewer, they are repeated.
    """
    reach = reach_of(budgets, 0)
    q, r = reach.shifts.q, reach.shifts.r
    lines: list[list[int]] = []
    apart = np.full(len(q), np.inf)
    while len(lines) < count and apart.any():
        row = apart.argmax()
        from_there = squared(q - q[row], r - r[row])
        lines.append(list(islice(cycle(np.flatnonzero(from_there == 0).tolist()), 6)))
        apart = np.minimum(apart, from_there)
    return np.array(lines)


class Repertoire(Struct, frozen=True):
    """Marker shifts that a ship may make, and its plot to each for a target at each clock."""

    shifts: Offsets
    starts: Ints  # for each shift: add a clock, to look up the arrays below
    rows: Ints
    facing: Ints
    unspent: Ints

    @classmethod
    def of(cls, reach: Reach, rows: Ints) -> "Repertoire":
        """From a table of the reach's rows, with a line for each shift and a column for each clock."""
        shifts = Offsets(reach.shifts.q[rows[:, 0]], reach.shifts.r[rows[:, 0]])
        flat = rows.ravel()
        return cls(shifts, 13 * np.arange(len(rows)), flat, reach.facing[flat], reach.unspent[flat])

    @classmethod
    def unseeing(cls, reach: Reach, rows: Ints) -> "Repertoire":
        """Of plots that are the same wherever the target turns out to be."""
        return cls.of(reach, np.repeat(rows[:, None], 13, axis=1))


@lru_cache(maxsize=1024)
def repertoire(reach: Reach, weights: tuple[int, ...], count: int) -> Repertoire:
    """A spread of shifts. The plot to each brings the most guns to bear, then guards the stern, then saves turns."""
    bearings = FROM_NOSE[reach.facing]
    merit = np.array(weights)[bearings] * 1000 + abs(bearings - 6) // 2 * 20 + reach.unspent[:, None]
    rows = _spread_of_shifts(reach.budgets, count)
    return Repertoire.of(reach, np.take_along_axis(rows, merit[rows].argmax(axis=1), axis=1))


class Encounter(Struct, frozen=True):
    """Two ships about to plot: each one's reach, and our marker and velocity as the enemy sees them."""

    ours: Reach
    theirs: Reach
    marker: Hex
    velocity: Hex
    settled: bool = False  # whether the enemy has made its plot, or can make none

    @property
    def next_marker(self) -> Hex:
        """Next turn's, if both ships coast."""
        return self.marker[0] + self.velocity[0], self.marker[1] + self.velocity[1]

    def after(self, our_row: int, their_row: int) -> "Encounter":
        """The next turn's."""
        ours = self.ours
        theirs = self.theirs
        q = ours.shifts.q.item(our_row) - theirs.shifts.q.item(their_row)
        r = ours.shifts.r.item(our_row) - theirs.shifts.r.item(their_row)
        dq, dr = self.velocity[0] + q, self.velocity[1] + r
        our_next = reach_of(ours.budgets, ours.facing.item(our_row))
        their_next = reach_of(theirs.budgets, theirs.facing.item(their_row))
        return Encounter(our_next, their_next, (self.marker[0] + q + dq, self.marker[1] + r + dr), (dq, dr))

    def reversed(self) -> "Encounter":
        (q, r), (dq, dr) = self.marker, self.velocity
        return Encounter(self.theirs, self.ours, (-q, -r), (-dq, -dr))


def encounter(board: VectorBoard, index: int, enemy: int) -> Encounter:
    """An enemy that has plotted is at row 0 of its reach, as if it were coasting."""
    fleet = board.fleet
    other = board.ships[enemy]
    theirs = fleet.reach(enemy) if other.piloted else reach_of(ADRIFT, fleet.facing.item(enemy))
    return Encounter(fleet.reach(index), theirs, *fleet.relative(index, enemy), other.has_plotted)


class Outlook(Struct, frozen=True):
    """How a captain weighs a plot, in points of damage dealt this turn."""

    taken: float
    next_dealt: float  # if both ships then coast, and turn their guns on each other
    next_taken: float
    standoff: float = 0  # the range that it would like to be at next turn
    pull: float = 0  # the cost of each hex away from that
    push: float = 0  # and a further cost, for each hex nearer

    def with_caution(self, caution: float) -> "Outlook":
        """With all the damage that it takes counted so many times."""
        return replace(self, taken=caution * self.taken, next_taken=caution * self.next_taken)

    def worth_of_range(self, distance: Ints) -> Floats:
        return _worth_by_range(self.standoff, self.pull, self.push).take(distance, mode="clip")


@lru_cache(maxsize=1024)
def _worth_by_range(standoff: float, pull: float, push: float) -> Floats:
    beyond = np.arange(FARTHEST, dtype=float) - standoff
    worth: Floats = push * np.minimum(beyond, 0) - pull * abs(beyond)
    return worth


EVEN = Outlook(taken=1, next_dealt=0.3, next_taken=0.3)
"""The same for both ships, so that one's gain is the other's loss."""


def for_every_row(reach: Reach, rows: Ints, worth: Floats) -> Floats:
    """The rows of a reach that were not weighed rank with the worst that was."""
    filled = np.empty(len(reach))
    filled.fill(worth[worth.argmin()])  # several times as quick as `np.full` and `min`, on so few
    filled[rows] = worth
    return filled


class Answers(Struct, frozen=True):
    """For each of our plots, a row each, and each of the enemy's answers, a column each."""

    dealt: Floats
    taken: Floats
    later: Floats  # what next turn is worth
    their_rows: Ints

    def worth(self, outlook: Outlook) -> Floats:
        return self.dealt - outlook.taken * self.taken + self.later


class Duel(Opponents, frozen=True):
    def likely_plots(self, at: Encounter, count: int) -> Plots:
        """A spread of our plots, each with its guns toward the enemy's marker."""
        known = repertoire(at.ours, self.ours.weights, count)
        _, hour = known.shifts.survey(*at.marker)
        chosen = known.starts + OPPOSITE[hour]
        return Plots(known.rows[chosen], known.shifts, known.facing[chosen], known.unspent[chosen])

    def answers(self, at: Encounter, plots: Plots, count: int, outlook: Outlook) -> Answers:
        """Against a spread of the enemy's plots, each made with ours in view."""
        return self.against(at, plots, repertoire(at.theirs, self.theirs.weights, count), outlook)

    def against(self, at: Encounter, plots: Plots, known: Repertoire, outlook: Outlook) -> Answers:
        shifts = Differences(plots.shifts, known.shifts)
        distance, hour = shifts.survey(*at.marker)
        crossing = crossing_penalty(shifts.lengths(*at.velocity))
        chosen = known.starts + hour
        pair = facings(plots.facing[:, None], known.facing[chosen])
        lie = pair + hour
        our_aspect, their_aspect = aspects()
        their_evasion = np.minimum(known.unspent, self.their_evasion)[chosen]
        our_evasion = np.minimum(plots.unspent, self.our_evasion)[:, None]
        return Answers(
            self.ours.at(distance, our_aspect[lie], crossing + their_evasion),
            self.theirs.at(distance, their_aspect[lie], crossing + our_evasion),
            self._next_turn(at, Differences(plots.shifts.doubled, known.shifts.doubled), pair, crossing, outlook),
            known.rows[chosen],
        )

    def prospects(self, at: Encounter, plots: Reach | Plots, outlook: Outlook) -> Floats:
        """What next turn is worth after each of our plots, if the enemy keeps to its marker."""
        if not (outlook.next_dealt or outlook.next_taken):
            return outlook.worth_of_range(plots.shifts.doubled.lengths(*at.next_marker))
        pair = facings(plots.facing, at.theirs.facing.item(0))
        crossing = crossing_penalty(plots.shifts.lengths(*at.velocity))
        return self._next_turn(at, plots.shifts.doubled, pair, crossing, outlook)

    def _next_turn(self, at: Encounter, shifts: Surveyed, pair: Ints, crossing: Ints, outlook: Outlook) -> Floats:
        """A shift of the marker counts twice by then: once in this move, and once as velocity."""
        distance, hour = shifts.survey(*at.next_marker)
        lie = pair + hour
        our_turn = self.ours.best_turn(at.ours.budgets.manoeuvre)
        our_aspect, their_aspect = aspects(our_turn, self.theirs.best_turn(at.theirs.budgets.manoeuvre))
        worth = outlook.next_dealt * self.ours.at(distance, our_aspect[lie], crossing)
        worth -= outlook.next_taken * self.theirs.at(distance, their_aspect[lie], crossing)
        return worth + outlook.worth_of_range(distance)


@lru_cache(maxsize=4096)  # the same positions come up again and again in a batch
def after_the_best_answer(duel: Duel, at: Encounter, count: int, outlook: Outlook) -> tuple[Ints, Floats]:
    """The rows of a spread of our plots, and what each is worth once the enemy has made its best answer."""
    plots = duel.likely_plots(at, count)
    return plots.rows, duel.answers(at, plots, count, outlook).worth(outlook).min(axis=1)
