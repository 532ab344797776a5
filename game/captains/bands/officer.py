"""The computer player of the rule sets that offer one action at a time. It takes the first of its wishes on offer."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial
from itertools import chain
from typing import Any, ClassVar, Generic

from game.captains import people
from game.captains.bands.search import Admiral, Idea
from game.captains.players import Player
from game.engine.checks import cannot_succeed
from game.engine.orders import Order
from game.engine.view import ActingView
from game.rules.bands.rounds import B, Free, target_order
from game.rules.offers import Action, offers_of, verb_of

Wishes = Iterator[tuple[Order, str]]
"""Orders, best first, each with the reason that a hint gives. They need not be on offer."""

CROWD = 12  # the ships among which an order takes twice as long


class Officer(Generic[B]):
    """Thinks about one decision of one ship."""

    FINER_POINTS: ClassVar[tuple[StrEnum, ...]] = ()  # the verbs that a cadet never thinks of
    BUDGET: ClassVar[int] = 500  # these three are for the admiral's search: see `Staff`
    HORIZON: ClassVar[int] = 1
    PACE: ClassVar[int] = 4

    def __init__(self, view: ActingView[B]) -> None:
        self.board = view.board
        self.kind = view.decision.kind
        self.offers = offers_of(view.decision)
        self.index = view.decision.ship
        self.ship = view.board.ships[self.index]
        self.target = view.board.target_of(self.index)
        self.must_escape = view.board.is_leaving(self.index)

    def wishes(self) -> Wishes:
        raise NotImplementedError

    def reach(self) -> int:
        """The longest gap at which the ship can attack, or −1 if it cannot."""
        raise NotImplementedError

    @classmethod
    def strength(cls, board: B, index: int) -> float:
        """A ship's firepower times its staying power, by which an admiral judges a trial."""
        health: float = board.ships[index].health
        return health

    def second_thoughts(self) -> Wishes:
        """What an admiral tries besides the first wish, the likeliest first."""
        yield from self.all_wishes()
        for offer in self.offers.legal:
            yield offer.order, offer.about

    def all_wishes(self) -> Wishes:
        """The wishes that hold under every rule set, and then the rule set's own."""
        if self.must_escape:
            return chain([(Action(Free.LEAVE), "Nobody is here to stop you.")], self.wishes())
        return self.wishes()

    def is_worth_trying(self, order: Order) -> bool:
        """Whether an order is on offer, and has any chance of success."""
        offer = self.offers.allowed(order)
        return offer is not None and not (offer.odds and cannot_succeed(offer.odds.chance()))

    @property
    def leaving(self) -> bool:
        return self.must_escape or self.reach() < 0

    def is_named(self, enemy: int) -> bool:
        """Whether any side's objective, open or not, names an enemy."""
        return any(enemy in goal.ships for goal in self.board.goals)

    def is_a_prize(self, enemy: int) -> bool:
        """Whether the ship's side has yet to capture an enemy."""
        return bool(self.board.goals and self.board.goals_naming(self.ship.side, enemy, "capture"))

    def choose_target(self) -> Wishes:
        """At the start of a turn. It prefers an enemy in reach.

        Of those it takes the one that fire is concentrated on, then one that an objective names, then the weakest.
        """
        if self.ship.done or self.target is None:
            return
        board = self.board
        others = [enemy for enemy in board.enemies(self.index) if self.offers.allowed(target_order(enemy))]
        if not others:
            return
        reach = self.reach()
        chosen = board.concentrated_on(self.ship.side)

        def rank(enemy: int) -> tuple[int, tuple[bool, bool], float, bool, int]:
            gap = board.gap(self.index, enemy)
            orders = enemy != chosen, not self.is_named(enemy)
            return max(0, gap - reach), orders, board.ships[enemy].health, enemy != self.target, gap

        yield target_order(min([self.target, *others], key=rank)), "This is the enemy most worth finishing."


class Level:
    """A player that follows an officer. One who is not seasoned ignores the finer points, and never changes target."""

    def __init__(self, officer: type[Officer[Any]], seasoned: bool) -> None:
        self.officer = officer
        self.seasoned = seasoned
        self.finer_points = Free.TARGET, *officer.FINER_POINTS

    def hint(self, view: ActingView[Any]) -> tuple[Order, str]:
        officer = self.officer(view)
        for order, reason in officer.all_wishes():
            if officer.is_worth_trying(order) and (self.seasoned or verb_of(order) not in self.finer_points):
                return order, reason
        return officer.offers.first.order, "There is nothing more to gain."

    def decide(self, view: ActingView[Any]) -> Order:
        if view.decision.kind in people.KINDS:
            return people.order_for_people(view, self.seasoned)
        order, _reason = self.hint(view)
        return order


class OfficersStaff(Level):
    """What the admiral's search needs, from an officer."""

    def __init__(self, officer: type[Officer[Any]]) -> None:
        super().__init__(officer, seasoned=True)
        self.horizon = officer.HORIZON
        self.pace = officer.PACE

    def budget(self, board: Any) -> int:
        """Each order takes longer when there are more ships."""
        return self.officer.BUDGET * (2 + CROWD) // (len(board.ships) + CROWD)

    def ideas(self, view: ActingView[Any]) -> Iterator[Idea]:
        yield Idea(*self.hint(view))
        officer = self.officer(view)
        for order, reason in officer.second_thoughts():
            if officer.is_worth_trying(order):
                yield Idea(order, reason)

    def strength(self, board: Any, index: int) -> float:
        return self.officer.strength(board, index)


def levels(officer: type[Officer[Any]], senior: type[Officer[Any]] | None = None) -> dict[str, Callable[[], Player]]:
    """A rule set's players, by name. The admiral searches from the wishes of the senior officer, if there is one."""
    return {
        "cadet": partial(Level, officer, seasoned=False),
        "captain": partial(Level, officer, seasoned=True),
        "admiral": partial(Admiral, OfficersStaff(senior or officer)),
    }
