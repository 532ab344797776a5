"""The computer player of the rule sets that offer one action at a time. It takes the first of its wishes on offer."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, ClassVar, Generic

from game.captains.players import Player
from game.engine.view import ActingView
from game.rules.bands.offers import Offers
from game.rules.bands.rounds import B

Wishes = Iterator[tuple[str, str]]
"""Orders, best first, each with its reason."""


class Officer(Generic[B]):
    """One decision of one ship."""

    FINER_POINTS: ClassVar[tuple[str, ...]]  # how the orders begin that a cadet never thinks of

    def __init__(self, view: ActingView[B]) -> None:
        assert isinstance(view.decision.options, Offers)
        self.board, self.kind, self.offers = view.board, view.decision.kind, view.decision.options
        self.index, self.ship = view.decision.ship, view.board.ships[view.decision.ship]
        self.target = view.board.target_of(self.index)

    def wishes(self) -> Wishes:
        raise NotImplementedError

    def orders(self) -> Wishes:
        if self.aims_to(self.index, "escape", "escort"):
            yield "leave", "Nobody is here to stop you."
        yield from self.wishes()

    def reach(self) -> int:
        """The longest gap at which the ship can attack, or −1 if it cannot."""
        raise NotImplementedError

    def aims_to(self, ship: int | None, *kinds: str) -> bool:
        """Whether an open objective of this side, of one of these kinds, names a ship."""
        goals = (goal for goal in self.board.goals if goal.side == self.ship.side and goal.state == "open")
        return any(goal.objective.kind in kinds and ship in goal.ships for goal in goals)

    @property
    def leaving(self) -> bool:
        return self.aims_to(self.index, "escape", "escort") or self.reach() < 0

    def choose_target(self) -> Wishes:
        """At the start of a turn: within reach, then named by any objective, then the nearest to its end."""
        board, reach = self.board, self.reach()

        def rank(enemy: int) -> tuple[int, bool, float, bool]:
            wanted = any(enemy in goal.ships for goal in board.goals)
            beyond = max(0, board.gap(self.index, enemy) - reach)
            return beyond, not wanted, board.ships[enemy].health, enemy != self.target

        named = [int(order.split()[1]) - 1 for order in self.offers if order.startswith("target ")]
        if named and not self.ship.done and self.target is not None:
            yield f"target {min([self.target, *named], key=rank) + 1}", "This is the enemy most worth finishing."


class Level:
    def __init__(self, officer: type[Officer[Any]], seasoned: bool) -> None:
        self.officer, self.unknown = officer, () if seasoned else ("target", *officer.FINER_POINTS)

    def hint(self, view: ActingView[Any]) -> tuple[str, str]:
        options = view.decision.options
        wishes = (wish for wish in self.officer(view).orders() if not wish[0].startswith(self.unknown))
        return next((wish for wish in wishes if wish[0] in options), (options[0], "There is nothing more to gain."))

    def decide(self, view: ActingView[Any]) -> str:
        return self.hint(view)[0]


def levels(officer: type[Officer[Any]]) -> dict[str, Callable[[], Player]]:
    """The admiral knows no more than the captain."""
    return {name: partial(Level, officer, name != "cadet") for name in ("cadet", "captain", "admiral")}
