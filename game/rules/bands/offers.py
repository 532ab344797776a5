"""Decisions that are a list of offers. The one list serves the rules, the window, the terminal and the captains."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol
from weakref import WeakKeyDictionary

from game.engine.board import B, Board, Decision
from game.engine.table import Procedure, Table
from game.errors import IllegalOrder, suggest


class Odds(Protocol):
    def chance(self) -> float: ...


@dataclass(slots=True)
class Offer:
    row: str  # who does it, or what kind of thing it is
    order: str
    about: str
    do: Callable[[Any], None]  # to the table
    odds: Odds | None = None
    barred: str = ""  # why it cannot be done just now
    label: str = ""  # where the order would be too long, or say too little
    again: bool = True  # the same decision comes up afterwards

    @property
    def title(self) -> str:
        title = self.label or self.order.capitalize()
        return f"{title} {self.odds.chance():.0%}" if self.odds and not self.barred else title


def first_of(*bars: tuple[object, str]) -> str:
    """The first reason that applies."""
    for applies, reason in bars:
        if applies:
            return reason
    return ""


class Offers(list[str]):
    """The legal orders. `all` has the barred offers too."""

    def __init__(self, offers: Iterable[Offer]) -> None:
        self.all = {offer.order: offer for offer in offers}
        super().__init__(order for order, offer in self.all.items() if not offer.barred)

    def rows(self) -> dict[str, list[Offer]]:
        rows: dict[str, list[Offer]] = {}
        for offer in self.all.values():
            rows.setdefault(offer.row, []).append(offer)
        return rows


_ON_OFFER: WeakKeyDictionary[Table[Any], Offers] = WeakKeyDictionary()
"""The offers of the decision that each table waits on, so that they are not worked out again for its answer."""


class Choice(Procedure[B]):
    """A ship's side picks an offer. A lone offer is taken without asking."""

    KIND: ClassVar[str]

    ship: int

    def prompt(self, board: B) -> str:
        raise NotImplementedError

    def offers(self, board: B) -> Iterable[Offer]:
        """The first does the least."""
        raise NotImplementedError

    def run(self, table: Table[B]) -> Decision | None:
        board = table.board
        offers = Offers(self.offers(board) if board.ships[self.ship].fighting else ())
        if len(offers) > 1:
            _ON_OFFER[table] = offers
            return board.ask(self.KIND, self.ship, f"{board.ships[self.ship].name}: {self.prompt(board)}", offers)
        if offers:
            self.take(table, offers.all[offers[0]])
        return None

    def obey(self, table: Table[B], order: str) -> None:
        offers = _ON_OFFER[table]
        if order not in offers.all:
            raise IllegalOrder(f"'{order}' is not on offer. {suggest(order, offers)}")
        if reason := offers.all[order].barred:
            raise IllegalOrder(f"{table.board.ships[self.ship].name} cannot {order}: {reason}.")
        self.take(table, offers.all[order])

    def take(self, table: Table[B], offer: Offer) -> None:
        if offer.again:
            table.then(self)
        offer.do(table)


def advise(board: Board[Any], decision: Decision) -> list[str]:
    """The legal offers and their odds, for the terminal."""

    def line(offer: Offer) -> str:
        note = offer.title.removeprefix(offer.order.capitalize()).strip()
        return f"{offer.order} [{note}]" if note else offer.order

    rows = decision.options.rows() if isinstance(decision.options, Offers) else {}
    legal = {row: [line(offer) for offer in offers if not offer.barred] for row, offers in rows.items()}
    return [f"{row}: {' | '.join(lines)}" for row, lines in legal.items() if lines]
