"""Rounds in which ships act by an initiative that is rolled once, an action at a time."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, ClassVar, TypeVar

from game.engine import events
from game.engine.board import Status
from game.engine.checks import Roll
from game.engine.table import Procedure, Table
from game.engine.victory import judge
from game.errors import IllegalOrder
from game.rules.bands.offers import Choice, Offer
from game.rules.bands.sheets import SheetBoard, put_out

B = TypeVar("B", bound=SheetBoard[Any])
FREE = "Ship"  # the row of what is not an action
NEAREST = 6  # targets on offer; any other can be named


class Round(Procedure[B]):
    """Highest first, and the aggressor before all in round 1. Ships that tie take it in turns to lead."""

    def initiative(self, table: Table[B], index: int) -> Roll:
        raise NotImplementedError

    def play(self, table: Table[B]) -> Iterable[Procedure[B]]:
        """What happens in a round, once the board has its order."""
        raise NotImplementedError

    def close(self, table: Table[B]) -> None:
        """What happens at the end of one."""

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
            if not (ship := board.ships[index]).rolled:
                roll = self.initiative(table, index)
                ship.initiative, ship.rolled = roll.total, True
                table.tell(events.Initiative(f"{ship.name} rolls initiative {roll.total}.", roll), index)

        def rank(index: int) -> tuple[bool, int, int]:
            ship = board.ships[index]
            return board.turn == 1 and ship.side == board.aggressor, ship.initiative, index * (-1) ** board.turn

        board.order = sorted(board.in_the_fight(), key=rank, reverse=True)
        table.then(*self.play(table), self)


class Turn(Choice[B]):
    """Actions are aimed at the ship's target, and changing that is free."""

    KIND = "action"
    END: ClassVar[str] = "end turn"
    ALONE: ClassVar[tuple[str, ...]]  # how the orders begin that need no enemy

    def has_more_to_give(self, board: B) -> bool:
        """Whether another target might open up an action, though none is open now."""
        return True

    def at_risk(self, board: B) -> bool:
        """Whether the ship needs its turn even with no enemy left."""
        return bool(board.incoming(self.ship))

    def actions(self, board: B, target: int) -> Iterable[Offer]:
        raise NotImplementedError

    def end(self, table: Table[B]) -> None:
        """What happens when the ship has done."""

    def offers(self, board: B) -> Iterator[Offer]:
        yield Offer(FREE, self.END, "Do nothing more.", self.end, again=False)
        if (target := board.target_of(self.ship)) is None:
            yield from self._alone(board)
            return
        actions = list(self.actions(board, target))
        if actions and (self.has_more_to_give(board) or any(not offer.barred for offer in actions)):
            others = sorted(set(board.enemies(self.ship)) - {target}, key=lambda n: (board.gap(self.ship, n), n))
            yield from (self._aim(board, other) for other in others[:NEAREST])
            yield from actions

    def _alone(self, board: B) -> Iterator[Offer]:
        if board.plays_on_alone:
            leave = partial(put_out, index=self.ship, status=Status.ESCAPED, words="leaves unopposed")
            about, barred = "Escape, with no enemy here to stop it.", board.ships[self.ship].stranded
            yield Offer(FREE, "leave", about, leave, barred=barred, again=False)
        if board.plays_on_alone or self.at_risk(board):
            yield from (offer for offer in self.actions(board, self.ship) if offer.order.startswith(self.ALONE))

    def take(self, table: Table[B], offer: Offer) -> None:
        if offer.row != FREE:
            table.board.ships[self.ship].done.append(offer.order)
            table.show(self.ship)
        super().take(table, offer)

    def _aim(self, board: B, other: int) -> Offer:
        about = f"Make {board.ships[other].name} the target. This is free, and a click on its card does the same."
        return Offer(FREE, f"target {other + 1}", about, partial(self._set_target, other))

    def _set_target(self, other: int, table: Table[B]) -> None:
        table.board.ships[self.ship].target = other
        table.show(self.ship)

    def obey(self, table: Table[B], order: str) -> None:
        board = table.board
        if not order.startswith("target "):
            super().obey(table, order)
        elif (other := board.find(order.removeprefix("target "))) in board.enemies(self.ship):
            self.take(table, self._aim(board, other))
        else:
            raise IllegalOrder(f"{board.ships[other].name} is not an enemy in the fight.")
