"""The vector game's admiral. It weighs every enemy, plans for their best replies, and looks a turn further on."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.captains.vector import VectorCaptain, quarry, wanted
from game.engine.orders import Order, Surrender
from game.engine.view import ActingView
from game.rules.boarding.squads import SquadOrder
from game.rules.vector.attack import Volley
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import open_goals
from game.rules.vector.foresight import SEEN_FROM, exchange, firepower, missile_threat, within_reach
from game.rules.vector.gunnery import FACE_AT, crossing_penalty, evasion
from game.rules.vector.movement import check_plot
from game.rules.vector.orders import FireOrder, HoldFire, Launch, PlotOrder
from game.rules.vector.sheet import HULL
from game.space.hexes import FROM_NOSE, Floats, Hex, Ints, measure
from game.space.reach import Reach, reach_of

_REASONS: dict[type[Order], str] = {
    FireOrder: "This is the target that your guns bring nearest to its end.",
    HoldFire: "Keep the turrets for the missiles, or save what is left for a better shot.",
    Launch: "A missile launched now has the fuel to arrive.",
    Surrender: "The ship can never fire again.",
}
MOST_ENEMIES = 5
AT_ONCE = 500  # of our plots against the replies, which bounds the memory that a huge reach takes

# The search's budget, in plots.
REPLIES = 400  # of the enemies, to each of ours
FOLLOWED = 40  # of ours, into the next turn
NEXT_PLOTS = 40
NEXT_REPLIES = 200
NEXT_GUESSES = 4


@lru_cache(maxsize=1024)
def _sample(reach: Reach, count: int) -> Ints:
    """Plots from all over a reach, with more of those that keep manoeuvring points back."""
    return np.unique((np.linspace(0, 1, count) ** 1.5 * (len(reach) - 1)).astype(np.int64))


class Encounter(NamedTuple):
    """Two ships about to plot: each one's reach, and our marker and velocity as the enemy sees them."""

    ours: Reach
    theirs: Reach
    marker: Hex
    velocity: Hex

    def after(self, our_row: int, their_row: int) -> "Encounter":
        ours = self.ours
        theirs = self.theirs
        q, r = (
            ours.shifts.q.item(our_row) - theirs.shifts.q.item(their_row),
            ours.shifts.r.item(our_row) - theirs.shifts.r.item(their_row),
        )
        dq, dr = self.velocity[0] + q, self.velocity[1] + r
        our_next, their_next = (
            reach_of(each.budgets, each.facing.item(row)) for each, row in ((ours, our_row), (theirs, their_row))
        )
        return Encounter(our_next, their_next, (self.marker[0] + q + dq, self.marker[1] + r + dr), (dq, dr))


class Duel:
    """The game between two ships in open space."""

    def __init__(self, board: VectorBoard, index: int, enemy: int) -> None:
        self.ship = board.ships[index]
        self.other = board.ships[enemy]
        self.guns = firepower(self.ship, self.other), firepower(self.other, self.ship)
        self.now = Encounter(board.fleet.reach(index), board.fleet.reach(enemy), *board.fleet.relative(index, enemy))

    def outcomes(self, at: Encounter, ours: Ints, theirs: Ints) -> tuple[Floats, Floats]:
        """The damage dealt and taken, for some of our plots (rows) against some of the enemy's (columns)."""
        q = at.ours.shifts.q[ours, None] - at.theirs.shifts.q[theirs]
        r = at.ours.shifts.r[ours, None] - at.theirs.shifts.r[theirs]
        distance, hour = measure(q + at.marker[0], r + at.marker[1])
        crossing = crossing_penalty(measure(q + at.velocity[0], r + at.velocity[1])[0])
        our_bearing = SEEN_FROM[at.ours.facing[ours, None] * 13 + hour]
        their_bearing = FROM_NOSE.ravel()[at.theirs.facing[theirs] * 13 + hour]
        return (
            self.guns[0].at(
                distance, our_bearing, FACE_AT[their_bearing], crossing + evasion(self.other, at.theirs.unspent[theirs])
            ),
            self.guns[1].at(
                distance,
                their_bearing,
                FACE_AT[our_bearing],
                crossing + evasion(self.ship, at.ours.unspent[ours, None]),
            ),
        )

    def best_replies(self, at: Encounter, ours: Ints, count: int) -> tuple[Floats, Floats, Ints]:
        """For each of our plots: what it deals and takes against the enemy's best reply, and that reply."""
        if len(ours) > AT_ONCE:
            parts = [self.best_replies(at, ours[n : n + AT_ONCE], count) for n in range(0, len(ours), AT_ONCE)]
            all_dealt, all_taken, replies = (np.concatenate(column) for column in zip(*parts, strict=True))
            return all_dealt, all_taken, replies
        theirs = _sample(at.theirs, count)
        rows = np.arange(len(ours))
        dealt, taken = self.outcomes(at, ours, theirs)
        reply = (taken - VectorCaptain.caution * dealt).argmax(axis=1)
        return dealt[rows, reply], taken[rows, reply], theirs[reply]

    def prospects(self, at: Encounter, last: float) -> float:
        """The gain to be expected from a turn, if we plot last with this chance."""
        dealt, taken, _ = self.best_replies(at, _sample(at.ours, NEXT_PLOTS), NEXT_REPLIES)
        first = (dealt - taken).max()
        theirs = _sample(at.theirs, REPLIES)
        dealt, taken = self.outcomes(at, np.zeros(1, np.int64), theirs)
        likely = theirs[np.argsort(-taken[0], kind="stable")[:NEXT_GUESSES]]
        dealt, taken = self.outcomes(at, _sample(at.ours, REPLIES), likely)
        return float(last * (dealt - taken).max(axis=0).mean() + (1 - last) * first)


class VectorAdmiral(VectorCaptain):
    caution = 1.0
    boldness = 3.0
    search = 6, 6
    whim = 0.0

    def hint(self, view: ActingView[VectorBoard]) -> tuple[Order, str]:
        """An order, and its reason in one sentence."""
        order = self.decide(view)
        return order, self._reason(view, order)

    def _reason(self, view: ActingView[VectorBoard], order: Order) -> str:
        match order, view.decision.options:
            case PlotOrder(board=None) as plot, Reach() as reach:
                return self._reason_to_plot(view.board, view.decision.ship, plot, reach)
            case PlotOrder() | SquadOrder(), _:
                return "Whoever holds the bridge holds the ship."
        return _REASONS.get(type(order), "It costs little, and may help a lot.")

    def _reason_to_plot(self, board: VectorBoard, index: int, order: PlotOrder, options: Reach) -> str:
        row = options.row_of(check_plot(board, index, order).plot)
        enemy = quarry(board, index)
        if goals := open_goals(board, index):
            return f"This is the quickest safe course toward the objective: {goals[0].text}."
        if (threat := missile_threat(board, index, options))[row] < threat[0]:
            return "This takes you out of a missile's reach."
        if enemy is None:
            return "This keeps the ship safe until there is an enemy."
        trades = {each: exchange(board, index, each, options) for each in (enemy, *board.enemies(index))}
        enemy = max(trades, key=lambda each: trades[each].dealt[row])  # where the first lock will go
        dealt = trades[enemy].dealt[row]
        taken = sum(each.taken[row] for each in trades.values())
        name = board.ships[enemy].name
        settled = board.ships[enemy].plotted or not board.ships[enemy].piloted
        if not within_reach(board, index, enemy):
            return f"This brings you to a good range from {name}, with room to brake."
        if not settled:
            return f"You cannot see {name}'s plot, and this leaves it the poorest answer, this turn and next."
        return (
            f"From there you deal about {dealt:.0f} to {name} and take about {taken:.0f}, and stand well for next turn."
        )

    def _value(self, board: VectorBoard, index: int, enemy: int) -> float:
        """What a point of damage to an enemy is worth, against a point taken: more if it is frail and hits hard."""
        ship = board.ships[index]
        other = board.ships[enemy]
        left = [each.components[HULL].inoperative * (0.25 + each.health) for each in (ship, other)]
        ratio = (firepower(other, ship).best + 50) / left[1] / ((firepower(ship, other).best + 50) / left[0])
        return float(np.clip(ratio**0.5, 0.5, 2.5)) * (3 if wanted(board, index, enemy) else 1)

    def worth(self, board: VectorBoard, index: int, volley: Volley) -> float:
        return volley.average_harm() * self._value(board, index, volley.target) ** 2

    def trade(self, view: ActingView[VectorBoard], reach: Reach, enemy: int) -> Floats:
        board = view.board
        index = view.decision.ship
        near = sorted(board.enemies(index), key=lambda each: board.marker_range(index, each))[:MOST_ENEMIES]
        best = np.zeros(len(reach))
        taken = np.zeros(len(reach))
        reply = np.zeros(len(reach), np.int64)
        for each in (each for each in near if within_reach(board, index, each)):
            other = board.ships[each]
            dealt, harm = exchange(board, index, each, reach)
            if other.piloted and not other.plotted and board.secret_plotting:
                dealt, harm = self._against_guesses(view, each)
            elif other.piloted and not other.plotted:
                duel = Duel(board, index, each)
                dealt, harm, reply = duel.best_replies(duel.now, np.arange(len(reach)), REPLIES // len(near))
            best = np.maximum(
                best, dealt * self._value(board, index, each) * (1 if each in board.ships[index].locks else 0.75)
            )
            taken += harm * self._attention(board, index, each)
        gain: Floats = best - self.caution * taken
        if len(near) == 1 and not board.secret_plotting:
            gain += self._next_turn(board, index, enemy, gain, reply)
        return gain

    def _next_turn(self, board: VectorBoard, index: int, enemy: int, gain: Floats, reply: Ints) -> Floats:
        """The prospects after each of the best plots. The rest are taken to be as poor as the worst of those."""
        duel = Duel(board, index, enemy)
        ranked = np.argsort(-gain, kind="stable")
        rows = ranked[(np.linspace(0, 1, FOLLOWED) ** 2 * len(gain) * 0.3).astype(int)]
        last = 0.35 if board.ships[enemy].plotted else 0.65
        found = {row: duel.prospects(duel.now.after(row, reply.item(row)), last) for row in set(rows.tolist())}
        prospects: Floats = np.full(len(gain), min(found.values()))
        prospects[list(found)] = list(found.values())
        return 0.8 * prospects

    def _attention(self, board: VectorBoard, index: int, enemy: int) -> float:
        """How likely an enemy is to choose this ship as its target."""
        if len(board.enemies(enemy)) == 1:
            return 1.0
        return 0.6 if index in board.ships[enemy].locks else 0.3

    def _against_guesses(self, view: ActingView[VectorBoard], enemy: int) -> tuple[Floats, Floats]:
        """Under secrecy, the average against a fresh draw of the plots that the enemy is likely to make."""
        duel = Duel(view.board, view.decision.ship, enemy)
        dealt, taken = exchange(view.board, enemy, view.decision.ship, duel.now.theirs)
        likely = np.argsort(VectorCaptain.caution * taken - dealt, kind="stable")[:60].tolist()
        dealt, taken = duel.outcomes(
            duel.now, np.arange(len(duel.now.ours)), np.array([view.pick(likely) for _ in range(24)])
        )
        return dealt.mean(axis=1), taken.mean(axis=1)
