"""The admiral of every band rule set. It tries a few orders on forks of the battle, and plays each fork on."""

from collections.abc import Iterator
from contextlib import suppress
from math import fsum, sqrt
from statistics import fmean
from typing import Any, NamedTuple, Protocol

from game.captains import people
from game.captains.prospects import prospects
from game.engine.dice import Luck, MatchedDice
from game.engine.loop import Loop
from game.engine.orders import Order
from game.engine.view import ActingView
from game.rules.boarding.squads import SquadOrder

FEWEST_TRIALS = 4  # of each order, before any is judged
FIRST_LOOK = 0.25  # the share of the steps that is also spent before then
CONVINCING = 1.2  # a lead of so many standard errors
A_SQUADS_ORDER = 25  # takes as long as so many others
TRIFLE = 0.001  # of a win
TURNS_TO_SETTLE = 6  # about how long objectives stay open


class Idea(NamedTuple):
    order: Order
    reason: str


class Staff(Protocol):
    """What a rule set gives the search."""

    horizon: int  # how many turns a trial goes past the end of this one
    pace: int  # about how many orders a ship gives in a turn

    def budget(self, board: Any) -> int:
        """How many orders may be given in all the trials for one decision."""

    def decide(self, view: ActingView[Any]) -> Order:
        """A quick choice. Every side plays by these in the trials."""

    def ideas(self, view: ActingView[Any]) -> Iterator[Idea]:
        """Legal orders, the likeliest first. The very first is the quick choice."""

    def strength(self, board: Any, index: int) -> float:
        """A ship's firepower times its staying power, in any unit."""


class Lead(NamedTuple):
    """How much more often one order wins than another."""

    gain: float
    doubt: float  # the standard error, times CONVINCING


class _OutOfSteps(Exception):
    """A round of trials was cut short, and so counts for nothing."""


class Trials:
    """The search for one decision. Each round tries every order once, with the same luck."""

    def __init__(self, staff: Staff, view: ActingView[Any]) -> None:
        self.staff = staff
        self.view = view
        board = view.board
        # Strength says nothing of objectives, so a battle that has any is played to its result.
        self.last_turn = board.turn_limit if board.goals else board.turn + staff.horizon
        self.budget = staff.budget(board)
        self.spent = 0
        self._ideas = staff.ideas(view)
        self.first, reason = next(self._ideas)
        self.reasons = {self.first: reason}
        self.scores: dict[Order, list[float]] = {}
        self.rounds = 0

    def _is_affordable(self) -> bool:
        """Whether the steps might stretch to two orders. In a great battle they do not."""
        board = self.view.board
        turns = TURNS_TO_SETTLE if board.goals else self.staff.horizon + 0.5
        return 2 * FEWEST_TRIALS * turns * self.staff.pace * len(board.in_the_fight()) <= self.budget

    def run(self) -> None:
        """Until the steps run out, or no order is left that might beat the first."""
        if not self._is_affordable():
            return
        seed = int(self.view.dice.random() * 1e9)
        with suppress(_OutOfSteps):
            self._first_round(Luck(seed))
            while len(self.scores) > 1:
                self._another_round(Luck(seed + self.rounds))

    def _first_round(self, luck: Luck) -> None:
        """Take on new ideas for as long as there will be steps enough to judge them all."""
        self.scores[self.first] = [self._play_out(self.first, luck)]
        for order, reason in self._ideas:
            if self.spent * (1 + 1 / len(self.scores)) * (FEWEST_TRIALS + 1) > self.budget:
                break
            if order not in self.scores:
                self.reasons[order] = reason
                self.scores[order] = [self._play_out(order, luck)]
        self.rounds = 1

    def _another_round(self, luck: Luck) -> None:
        outcomes = {order: self._play_out(order, luck) for order in self.scores}
        for order, outcome in outcomes.items():
            self.scores[order].append(outcome)
        self.rounds += 1
        if self.rounds >= FEWEST_TRIALS and self.spent >= FIRST_LOOK * self.budget:
            self._drop_the_beaten()

    def _play_out(self, order: Order, luck: Luck) -> float:
        view = self.view
        fork: Loop[Any] = view.fork(0, dice=MatchedDice(luck))
        while self.spent < self.budget:
            self.spent += A_SQUADS_ORDER if isinstance(order, SquadOrder) else 1
            fork.give(order)
            decision = fork.decision
            if decision is None or fork.board.turn > self.last_turn:
                return prospects(self.staff.strength, fork.board)[view.side]
            order = self.staff.decide(ActingView(decision.side, fork.board, decision, 0, (), view.dice, view.fork))
        raise _OutOfSteps

    def lead(self, order: Order, other: Order) -> Lead:
        gains = [ours - theirs for ours, theirs in zip(self.scores[order], self.scores[other], strict=True)]
        mean = fmean(gains)
        variance = fsum((gain - mean) * (gain - mean) for gain in gains) / (len(gains) - 1)
        return Lead(mean, CONVINCING * sqrt(variance / len(gains)))

    def _leader(self) -> Order:
        return max(self.scores, key=lambda order: fsum(self.scores[order]))

    def _drop_the_beaten(self) -> None:
        leader = self._leader()
        self.scores = {
            order: scores
            for order, scores in self.scores.items()
            if order == self.first or self._has_hope(order, leader)
        }

    def _has_hope(self, order: Order, leader: Order) -> bool:
        behind = self.lead(leader, order)
        ahead = self.lead(order, self.first)
        return behind.gain <= behind.doubt and ahead.gain + ahead.doubt >= TRIFLE

    def best(self) -> Order:
        """The first order stands unless another has clearly done better."""
        if self.rounds < FEWEST_TRIALS:
            return self.first
        leader = self._leader()
        gain, doubt = self.lead(leader, self.first)
        return leader if gain > doubt + TRIFLE else self.first


class Admiral:
    def __init__(self, staff: Staff) -> None:
        self.staff = staff
        self.strength = staff.strength

    def decide(self, view: ActingView[Any]) -> Order:
        return people.order_for_people(view) if view.decision.kind in people.KINDS else self.hint(view).order

    def hint(self, view: ActingView[Any]) -> Idea:
        if view.decision.kind in people.KINDS:
            return Idea(*people.hint_for_people(view))
        trials = Trials(self.staff, view)
        trials.run()
        best = trials.best()
        reason = trials.reasons[best]
        if best == trials.first:
            return Idea(best, reason)
        gain = trials.lead(best, trials.first).gain
        return Idea(best, f"{reason} In {trials.rounds} trials it beat '{trials.first}' by {gain:.1%}.")
