"""Decisions that are a list of offers. The one list serves the rules, the window, the terminal and the captains."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, StrEnum, auto
from functools import cache, cached_property
from typing import Any, ClassVar, Protocol, overload

from msgspec import Struct

from game.engine.board import B, Board, Decision
from game.engine.checks import signed
from game.engine.orders import Order
from game.engine.table import Procedure, Table
from game.errors import IllegalOrder, suggest


class Action(Order, frozen=True):
    """The usual order of an offer: a verb from the rule set's enum, and what it applies to."""

    verb: StrEnum
    target: str | int | None = None  # as a player says it, so ships and weapons count from 1

    def __str__(self) -> str:
        return str(self.verb) if self.target is None else f"{self.verb} {self.target}"


text_of = cache(str)
"""The text of an order that is on offer, which is wanted over and over."""


def verb_of(order: Order) -> StrEnum | None:
    return order.verb if isinstance(order, Action) else None


class Barred(Enum):
    """The kinds of reason for which an offer cannot be taken."""

    COST = auto()  # the ship cannot pay for it
    CREW = auto()  # nobody is free to do it
    DONE = auto()  # it has been done as often as it may be
    DAMAGE = auto()  # what it needs is broken or offline
    AMMUNITION = auto()
    POSITION = auto()  # the range or the facing is wrong
    TOO_LATE = auto()  # its moment in the turn has gone
    POINTLESS = auto()  # there is nothing for it to work on


class Bar(Struct, frozen=True):
    """Why an offer cannot be taken just now. Code goes by the reason, and only players read the words."""

    reason: Barred
    words: str


def bar_if(applies: object, reason: Barred, words: str) -> Bar | None:
    """Join several with `or`, to get the first that applies."""
    return Bar(reason, words) if applies else None


class Odds(Protocol):
    """Its text says how the roll is made up."""

    def chance(self) -> float: ...


class Offer(Struct):
    row: str  # the heading that it is shown under: who does it, or what kind of thing it is
    order: Order
    about: str  # a sentence or two for the player
    do: Callable[[Any], None]  # carries it out on the table
    odds: Odds | None = None
    barred: Bar | None = None
    cost: int = 0  # in whatever this decision spends; below 0, a gain
    amount: int = 0  # the points that it is sure to add to a track, or to take from one
    label: str = ""  # shown in place of an order that is too long, or says too little
    again: bool = True  # whether the same decision comes up afterwards

    @property
    def figures(self) -> list[str]:
        """Its amount, cost and odds, as they follow its name."""
        figures = []
        if self.amount:
            figures.append(signed(self.amount))
        if self.cost > 0:
            figures.append(f"({self.cost})")
        elif self.cost < 0:
            figures.append(signed(-self.cost))
        if self.odds and not self.barred:
            figures.append(f"{self.odds.chance():.0%}")
        return figures

    @property
    def title(self) -> str:
        """For its button."""
        return " ".join([self.label or str(self.order).capitalize(), *self.figures])


class Menu:
    """Offers that are made one at a time. It suits a long list, of which a captain looks at only a few."""

    def orders(self) -> Iterable[Order]:
        """Every order that may be on offer, as they are to be shown."""
        raise NotImplementedError

    def make(self, order: Order) -> Offer | None:
        """The offer of any order, or None if it is not on offer."""
        raise NotImplementedError

    def rules_out(self, order: Order) -> bool:
        """Whether an order is so plainly not legal that its offer need not be made to find that out."""
        return False

    def hopeful(self) -> Iterable[Order]:
        """The orders to try, likeliest first, to learn whether there is a choice.

        It may leave out any that is not legal, or that is legal only when one of the rest is.
        """
        return self.orders()

    def __iter__(self) -> Iterator[Offer]:
        return filter(None, map(self.make, self.orders()))


class _Listed(Menu):
    def __init__(self, offers: Iterable[Offer]) -> None:
        self._offers = {offer.order: offer for offer in offers}

    def orders(self) -> Iterable[Order]:
        return self._offers

    def make(self, order: Order) -> Offer | None:
        return self._offers.get(order)


def menu_of(offers: Iterable[Offer]) -> Menu:
    return offers if isinstance(offers, Menu) else _Listed(offers)


class Offers(Sequence[str]):
    """The text of each legal order. An offer is made when it is first asked for, from the board as it then is."""

    def __init__(self, offers: Iterable[Offer]) -> None:
        self._menu = menu_of(offers)
        self._made: dict[Order, Offer | None] = {}

    def get(self, order: Order) -> Offer | None:
        """An order's offer, even if it is barred."""
        if order in self._made:
            return self._made[order]
        offer = self._made[order] = self._menu.make(order)
        return offer

    def allowed(self, order: Order) -> Offer | None:
        """An order's offer, if it is legal."""
        offer = None if self._menu.rules_out(order) else self.get(order)
        return None if offer is None or offer.barred else offer

    def any_two(self) -> list[Offer]:
        """Two legal offers, or fewer if there is no choice."""
        found = []
        for order in self._menu.hopeful():
            if (offer := self.get(order)) and not offer.barred:
                found.append(offer)
                if len(found) == 2:
                    break
        return found

    def legal_with(self, verb: StrEnum) -> list[Order]:
        return [order for order in self._menu.orders() if verb_of(order) is verb and self.allowed(order)]

    @property
    def first(self) -> Offer:
        """The legal offer that does least."""
        return next(filter(None, map(self.allowed, self._menu.orders())))

    def settle(self) -> None:
        """Make every offer now, so that they stay as they are when the board changes."""
        self._menu = _Listed(self.all.values())

    @cached_property
    def all(self) -> dict[Order, Offer]:
        return {offer.order: offer for offer in map(self.get, self._menu.orders()) if offer}

    @cached_property
    def legal(self) -> list[Offer]:
        return [offer for offer in self.all.values() if not offer.barred]

    @cached_property
    def _texts(self) -> list[str]:
        return [str(offer.order) for offer in self.legal]

    def __len__(self) -> int:
        return len(self.legal)

    @overload
    def __getitem__(self, number: int) -> str: ...
    @overload
    def __getitem__(self, number: slice) -> list[str]: ...
    def __getitem__(self, number: int | slice) -> str | list[str]:
        return self._texts[number]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Offers | list) and self._texts == list(other)

    def __repr__(self) -> str:
        return repr(self._texts)

    def read(self, text: str) -> Order:
        """The order with this text, even if it is barred."""
        for order in self.all:
            if str(order) == text:
                return order
        raise self.not_on_offer(text)

    def not_on_offer(self, text: str) -> IllegalOrder:
        return IllegalOrder(f"'{text}' is not on offer. {suggest(text, self)}")

    def rows(self) -> dict[str, list[Offer]]:
        rows: dict[str, list[Offer]] = {}
        for offer in self.all.values():
            rows.setdefault(offer.row, []).append(offer)
        return rows


def offers_of(decision: Decision | None) -> Offers:
    """The offers of a decision that a `Choice` has asked."""
    assert decision is not None and isinstance(decision.options, Offers)
    return decision.options


class Choice(Procedure[B]):
    """A ship's side picks an offer. A lone offer is taken without asking.

    Name other kinds of order in `ANSWERS`, and override `read` if one can be typed in more than one way.
    """

    ANSWERS: ClassVar[tuple[type[Order], ...]] = (Action,)
    KIND: ClassVar[str]  # of its decision

    ship: int

    @property
    def chooser(self) -> int:
        """The ship that decides."""
        return self.ship

    def prompt(self, board: B) -> str:
        """What follows the ship's name in the question."""
        raise NotImplementedError

    def offers(self, board: B) -> Iterable[Offer]:
        """The one that does least comes first. A `Menu` will do."""
        raise NotImplementedError

    def run(self, table: Table[B]) -> Decision | None:
        board = table.board
        ship = board.ships[self.chooser]
        if not ship.fighting:
            return None
        offers = Offers(self.offers(board))
        if table.logged:  # whoever keeps a log may also keep a decision, and read it after it is answered
            offers.settle()
        legal = offers.any_two()
        if len(legal) > 1:
            return board.ask(self.KIND, self.chooser, f"{ship.name}: {self.prompt(board)}", offers)
        if legal:
            self.take(table, legal[0])
        return None

    def read(self, table: Table[B], text: str) -> Order:
        return offers_of(table.decision).read(text)

    def obey(self, table: Table[B], order: Order) -> None:
        offers = offers_of(table.decision)
        offer = offers.get(order)
        if offer is None:
            raise offers.not_on_offer(str(order))
        if offer.barred:
            raise IllegalOrder(f"{table.board.ships[self.chooser].name} cannot {order}: {offer.barred.words}.")
        self.take(table, offer)

    def take(self, table: Table[B], offer: Offer) -> None:
        if offer.again:
            table.then(self)
        offer.do(table)


def _advice(offer: Offer) -> str:
    notes = [offer.label, *offer.figures] if offer.label else offer.figures
    return f"{offer.order} [{' '.join(notes)}]" if notes else str(offer.order)


def advise(board: Board[Any], decision: Decision) -> list[str]:
    """The legal offers and their odds, a row to a line, for the terminal."""
    if not isinstance(decision.options, Offers):
        return []
    lines = []
    for row, offers in decision.options.rows().items():
        if legal := [_advice(offer) for offer in offers if not offer.barred]:
            lines.append(f"{row}: {' | '.join(legal)}")
    return lines
