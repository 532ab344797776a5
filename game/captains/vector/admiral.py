"""The vector game's admiral. It plans for its enemies' best answers, looks a turn further on, and bides its time."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

import numpy as np
from msgspec import structs

from game.captains import people
from game.captains.vector.autopilot import rest_gap
from game.captains.vector.captain import (
    APPROACH_EFFORT,
    Chosen,
    Motive,
    VectorCadet,
    VectorCaptain,
    as_foreseen,
)
from game.captains.vector.duel import EVEN, Answers, Duel, Encounter, Outlook, Repertoire, encounter, for_every_row
from game.captains.vector.guessing import against_likely_plots, charges
from game.captains.vector.hints import reason_for
from game.captains.vector.initiative import is_worth_seizing, wants_to_be_asked
from game.captains.vector.safety import boundary_risk
from game.captains.vector.search import SPREAD, worth_of_a_turn
from game.captains.vector.targets import quarry, wanted
from game.engine.orders import Order, Pass, SetStanding
from game.engine.view import ActingView
from game.rules.vector.attack import Volley
from game.rules.vector.board import VectorBoard
from game.rules.vector.foresight import Exchange, firepower, missile_threat
from game.rules.vector.gunnery import Aim
from game.rules.vector.missiles import FUEL
from game.rules.vector.sheet import HULL
from game.space.hexes import Floats
from game.space.numbers import row_means
from game.space.reach import Plots, Reach

MOST_PLOTS = 1500  # of ours that are tried against the enemy's answers, which bounds the time that a huge reach takes
FOLLOWED = 32  # of our plots, into the next turn
ELBOW_ROOM = 14  # hexes from the boundary, within which each costs
CRAMPED = 0.003  # in volleys
CAUTION = 2.5  # the damage that it must deal for each point that it takes, while it has time to wait for such a trade
BOLD_BY = 24  # the turn by which any fair trade will do, unless the turn limit brings that forward
GROWING_BOLD = 8  # the turns before that, over which its caution fades
SHREWD_GUESSES = 4  # at a secret plot


def _most_promising(worth: Floats) -> list[int]:
    """The best few, and fewer and fewer of the rest of the best third."""
    ranks = np.arange(FOLLOWED) ** 2 * len(worth) // (3 * (FOLLOWED - 1) ** 2)
    return list(dict.fromkeys(np.argsort(-worth, kind="stable")[ranks].tolist()))


class VectorAdmiral(VectorCaptain):
    boldness = 3.0
    unreadable = 0.15
    search = 6, 6
    whim = 0.0
    plotting_last = Outlook(taken=1, next_dealt=0.3, next_taken=0.5, standoff=0.55)
    patience = 18
    spread = 150
    in_a_melee = structs.replace(VectorCaptain.in_a_melee, watched=5)
    in_a_melee_with_objectives = structs.replace(VectorCaptain.in_a_melee_with_objectives, watched=5)

    def __init__(self, compare: Sequence[int] = (), caution: float = CAUTION) -> None:
        """Given rows of a reach to `compare`, it follows those into the next turn, and not the most promising."""
        self.compare = compare
        self.caution = caution

    def decide(self, view: ActingView[VectorBoard]) -> Order:
        """It has itself asked before each try at seizing, where a try may not be worth its point."""
        if isinstance(view.decision.options, Reach):
            seize = "ask" if wants_to_be_asked(view.board) else "auto"
            if view.board.ships[view.decision.ship].standing.seize != seize:
                return SetStanding("seize", seize)
        return super().decide(view)

    def choose(self, view: ActingView[VectorBoard]) -> Chosen:
        if view.decision.kind == "seize" and not is_worth_seizing(view.board, view.decision.ship):
            return Pass(), Motive.KEEP_THE_POINT
        return super().choose(view)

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

    def is_worth_a_missile(self, sight: Aim) -> bool:
        """It keeps its missiles until one would arrive with fuel in hand to follow a swerve."""
        return sight.range <= FUEL

    def trade(self, view: ActingView[VectorBoard], duel: Duel, at: Encounter, enemy: int, stays: bool) -> Floats:
        if stays:
            return self._in_single_combat(view, enemy, duel, at)
        plots = self._plots_to_try(at.ours)
        dealt, taken = self.fire_with(view.board, view.decision.ship, enemy, duel, plots)
        return for_every_row(
            at.ours, plots.rows, dealt - taken + duel.prospects(at, plots, self.outlook(view.board, duel, at))
        )

    def plots_in_a_melee(self, duel: Duel, at: Encounter) -> Plots:
        return self._plots_to_try(at.ours)

    def _plots_to_try(self, reach: Reach) -> Plots:
        spread = np.arange(0, len(reach), 1 + len(reach) // MOST_PLOTS)
        return Plots.of(reach, np.union1d(spread, np.array(self.compare, np.int64)))

    def fire_with(self, board: VectorBoard, index: int, enemy: int, duel: Duel, plots: Plots) -> Exchange:
        """An enemy that has yet to plot is taken to give its best answer."""
        if board.ships[enemy].has_plotted:
            return super().fire_with(board, index, enemy, duel, plots)
        answers = self._answers(board, index, enemy, duel, encounter(board, index, enemy), plots, EVEN, SPREAD)
        if board.secret_plotting:
            return Exchange(row_means(answers.dealt), row_means(answers.taken))
        best = np.arange(len(plots.rows)), answers.worth(EVEN).argmin(axis=1)
        return Exchange(answers.dealt[best], answers.taken[best])

    def _secret_plots(self, board: VectorBoard, duel: Duel, at: Encounter) -> Repertoire:
        """What the enemy is likely to plot unseen: the best that a captain would find in its place, or a charge."""
        captain = VectorCaptain()
        theirs = duel.reversed()
        from_there = at.reversed()
        outlook = captain.outlook(board, theirs, from_there)
        rows, worth = against_likely_plots(theirs, from_there, captain.spread, outlook)
        shrewd = rows[np.argsort(-worth, kind="stable")[:SHREWD_GUESSES]]
        return Repertoire.unseeing(at.theirs, np.append(shrewd, charges(theirs, from_there, captain.spread)))

    def _caution_now(self, board: VectorBoard) -> float:
        """A duel goes to whoever trades at the better rate, however slowly. An objective will not wait for that."""
        if board.goals:
            return 1
        turns_in_hand = min(BOLD_BY, board.turn_limit * 3 // 4) - board.turn
        return 1 + (self.caution - 1) * min(1, max(0, turns_in_hand / GROWING_BOLD))

    def _in_single_combat(self, view: ActingView[VectorBoard], enemy: int, duel: Duel, at: Encounter) -> Floats:
        """The likeliest plots are followed through the enemy's answers into the next turn, tactics points and all."""
        board = view.board
        index = view.decision.ship
        ship = board.ships[index]
        other = board.ships[enemy]
        duel = structs.replace(
            duel, ours=firepower(ship, other, ship.tactics), theirs=firepower(other, ship, other.tactics)
        )
        plots = self._plots_to_try(at.ours)
        rows = plots.rows
        caution = self._caution_now(board)
        outlook = self.outlook(board, duel, at).with_caution(caution)
        answers = self._answers(board, index, enemy, duel, at, plots, outlook, self.spread)
        rough = answers.worth(outlook)
        best_answers = (answers.dealt - answers.taken).argmin(axis=1)
        now = answers.dealt - caution * answers.taken
        ranging = outlook.worth_of_range(at.ours.shifts.doubled.lengths(*at.next_marker))
        hemmed_in = self._hemmed_in(board, index, at)[rows] * duel.ours.best
        first_look = (row_means(rough) if board.secret_plotting else rough.min(axis=1)) - hemmed_in
        promise = first_look - caution * missile_threat(board, index, at.ours)[rows]
        found = {}
        for place in np.searchsorted(rows, self.compare).tolist() or _most_promising(promise):
            row = rows.item(place)
            likely = range(now.shape[1]) if board.secret_plotting else [best_answers.item(place)]
            worths = [
                now.item(place, answer)
                + worth_of_a_turn(duel, at.after(row, answers.their_rows.item(place, answer)), at.settled, caution)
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
        board: VectorBoard,
        index: int,
        enemy: int,
        duel: Duel,
        at: Encounter,
        plots: Plots,
        outlook: Outlook,
        spread: int,
    ) -> Answers:
        """To some of our plots: the plot that the enemy has made, those that it may make unseen, or any."""
        if at.settled:
            dealt, taken = super().fire_with(board, index, enemy, duel, plots)
            later = duel.prospects(at, plots, outlook)
            return Answers(dealt[:, None], taken[:, None], later[:, None], np.zeros((len(later), 1), np.int64))
        if board.secret_plotting:
            return duel.against(at, plots, self._secret_plots(board, duel, at), outlook)
        return duel.answers(at, plots, spread, outlook)

    def _hemmed_in(self, board: VectorBoard, index: int, at: Encounter) -> Floats:
        """In volleys: the risk of the boundary, and the cost of having less room to give ground."""
        if board.boundary is None:
            return np.zeros(len(at.ours))
        gap, _ = rest_gap(at.ours, board.fleet.marker_of(index), board.fleet.velocity_of(index), APPROACH_EFFORT)
        return boundary_risk(board, index, at.ours) + CRAMPED * np.maximum(gap - board.boundary + ELBOW_ROOM, 0)


LEVELS = {"cadet": VectorCadet, "captain": VectorCaptain, "admiral": VectorAdmiral}
