"""Rounds in which ships act by an initiative that is rolled once, an action at a time."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache, cached_property, partial
from typing import Any, ClassVar, TypeVar

from game.engine import events
from game.engine.board import Status
from game.engine.checks import Roll
from game.engine.orders import Order
from game.engine.table import Procedure, Table
from game.engine.victory import judge
from game.errors import IllegalOrder
from game.rules.bands.board import SimpleBoard
from game.rules.offers import Action, Choice, Menu, Offer, menu_of, verb_of

B = TypeVar("B", bound=SimpleBoard[Any])
FREE_ROW = "Ship"
MOST_TARGETS = 6  # on offer, nearest first; any other can be named


class Free(StrEnum):
    """The verbs that every simple rule set has. They use up nobody's action."""

    END_TURN = "end turn"
    END_ROUND = "end round"
    TARGET = "target"
    LEAVE = "leave"


_TARGET = Free.TARGET  # looking up a member is slow
_FREE = frozenset(Free)


@cache
def target_order(enemy: int) -> Action:
    return Action(Free.TARGET, enemy + 1)


class Round(Procedure[B]):
    """Highest first, and the aggressor before all in round 1. Ships that tie take it in turns to lead."""

    def initiative(self, table: Table[B], index: int) -> Roll:
        raise NotImplementedError

    def play(self, table: Table[B]) -> Iterable[Procedure[B]]:
        """What happens in a round, once the board has its order."""
        raise NotImplementedError

    def close(self, table: Table[B]) -> None:
        """What happens at the end of a round."""

    def run(self, table: Table[B]) -> None:
        board = table.board
        if board.turn:
            board.token = None
            self.close(table)
            judge(table)
        if board.result:
            return
        table.begin_turn("action")
        for index in board.in_the_fight():
            ship = board.ships[index]
            if not ship.rolled:
                roll = self.initiative(table, index)
                ship.initiative = roll.total
                ship.rolled = True
                table.tell(events.Initiative(f"{ship.name} rolls initiative {roll.total}.", roll), index)

        def rank(index: int) -> tuple[bool, int, int]:
            ship = board.ships[index]
            has_surprise = board.turn == 1 and ship.side == board.aggressor
            tie_break = -index if board.turn % 2 else index
            return has_surprise, ship.initiative, tie_break

        board.order = sorted(board.in_the_fight(), key=rank, reverse=True)
        table.then(*self.play(table), self)


class Turn(Choice[B]):
    """A ship chooses an action. Actions are aimed at its target, and changing that is free."""

    KIND = "action"
    END: ClassVar[Action] = Action(Free.END_TURN)
    NEED_NO_ENEMY: ClassVar[tuple[StrEnum, ...]] = ()  # the verbs that stay on offer when the ship is alone

    def actions(self, board: B, target: int) -> Iterable[Offer]:
        """With no enemy in the fight, the target is the ship itself. A `Menu` will do."""
        raise NotImplementedError

    def has_more_to_give(self, board: B) -> bool:
        """Whether another target might open up an action, though none is open now."""
        return True

    def at_risk(self, board: B) -> bool:
        """Whether the ship needs its turn even with no enemy left."""
        return board.under_threat(self.ship)

    def end(self, table: Table[B]) -> None:
        """What happens when the ship has done."""

    def offers(self, board: B) -> Iterable[Offer]:
        target = board.target_of(self.ship)
        return self._offers_alone(board) if target is None else _TurnMenu(self, board, target)

    def offer_end(self) -> Offer:
        return Offer(FREE_ROW, self.END, "Do nothing more.", self.end, again=False)

    def _offers_alone(self, board: B) -> Iterator[Offer]:
        yield self.offer_end()
        if board.plays_on_alone:
            about = "Escape, with no enemy here to stop it."
            stranded = board.ships[self.ship].stranded
            yield Offer(FREE_ROW, Action(Free.LEAVE), about, self._leave, barred=stranded, again=False)
        if board.plays_on_alone or self.at_risk(board):
            for offer in self.actions(board, self.ship):
                if verb_of(offer.order) in self.NEED_NO_ENEMY:
                    yield offer

    def _leave(self, table: Table[B]) -> None:
        table.put_out(self.ship, Status.ESCAPED, "leaves unopposed")

    def offer_target(self, board: B, other: int) -> Offer:
        about = f"Make {board.ships[other].name} the target. This is free."
        return Offer(FREE_ROW, target_order(other), about, partial(self._set_target, other))

    def _set_target(self, other: int, table: Table[B]) -> None:
        table.board.ships[self.ship].target = other
        table.show(self.ship)

    def read(self, table: Table[B], text: str) -> Order:
        """A target may be given by name."""
        verb, _, name = text.partition(" ")
        if verb == Free.TARGET and name:
            return target_order(table.board.find(name))
        return super().read(table, text)

    def obey(self, table: Table[B], order: Order) -> None:
        """Any enemy may be made the target, even one that is not on offer."""
        if not (isinstance(order, Action) and order.verb is _TARGET):
            super().obey(table, order)
            return
        board = table.board
        other = board.find(str(order.target))
        if other not in board.enemies(self.ship):
            raise IllegalOrder(f"{board.ships[other].name} is not an enemy in the fight.")
        self.take(table, self.offer_target(board, other))

    def take(self, table: Table[B], offer: Offer) -> None:
        if verb_of(offer.order) not in _FREE:
            table.board.ships[self.ship].note_done(offer.order)
            table.show(self.ship)
        super().take(table, offer)


class _TurnMenu(Menu):
    """The end of the turn, then the other targets, and then the rule set's actions."""

    def __init__(self, turn: Turn[B], board: B, target: int) -> None:
        self.turn = turn
        self.board = board
        self.target = target
        self.actions = menu_of(turn.actions(board, target))

    @cached_property
    def targets(self) -> dict[Order, int]:
        """The other enemies: any that fire is concentrated on, and then the nearest."""
        board = self.board
        index = self.turn.ship
        others = [enemy for enemy in board.enemies(index) if enemy != self.target]
        has_more_to_give = self.turn.has_more_to_give(board)
        if not (others and any(has_more_to_give or not offer.barred for offer in self.actions)):
            return {}
        chosen = board.concentrated_on(board.ships[index].side)
        others.sort(key=lambda enemy: (enemy != chosen, board.gap(index, enemy)))
        return {target_order(enemy): enemy for enemy in others[:MOST_TARGETS]}

    def orders(self) -> Iterator[Order]:
        yield self.turn.END
        yield from self.targets
        yield from self.actions.orders()

    def hopeful(self) -> Iterator[Order]:
        yield self.turn.END
        yield from self.actions.hopeful()
        yield from self.targets

    def make(self, order: Order) -> Offer | None:
        if order == self.turn.END:
            return self.turn.offer_end()
        if (offer := self.actions.make(order)) or verb_of(order) != _TARGET:
            return offer
        return self.turn.offer_target(self.board, self.targets[order]) if order in self.targets else None

    def rules_out(self, order: Order) -> bool:
        return self.actions.rules_out(order)
