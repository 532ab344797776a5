"""Seizing the initiative: a tactics point and a Leader task buy another place in this phase's order."""

from typing import ClassVar

from game.engine import events
from game.engine.board import Decision
from game.engine.checks import Check
from game.engine.orders import Order, Pass
from game.errors import IllegalOrder
from game.rules.vector.attack import has_a_shot, volley_at
from game.rules.vector.board import VectorBoard, VectorProcedure, VectorTable
from game.rules.vector.orders import Options, SeizeOrder, parse_seize
from game.rules.vector.sheet import VectorShip
from game.rules.vector.tasks import ROUTINE, check_points, task


def seize_check(ship: VectorShip, points: int = 0) -> Check:
    return task("seizing the initiative", ROUTINE, ship, {"leader": ship.crew.leader}, points)


def is_worth_firing_first(ship: VectorShip, other: VectorShip) -> bool:
    """It is, once either has lost half its hull."""
    return min(ship.health, other.health) < 0.5


def next_to_seize(board: VectorBoard, place: int, untried: list[int]) -> int | None:
    """Who has a reason to try before the token holder at `place` acts.

    To plot last helps while an enemy would otherwise see the plot. To fire first helps when the holder has a shot
    at the ship and either has lost half its hull. A ship whose standing order is to ask needs only an enemy holder.
    """
    holder = board.ships[board.order[place]]
    if board.phase == "movement":
        if board.order[place] in untried:
            for index in board.order[place + 1 :]:
                if board.ships[index].side != holder.side and board.ships[index].piloted:
                    return board.order[place]
        return None
    if not holder.fighting:
        return None
    for target in holder.locks:
        other = board.ships[target]
        may_seize = target in untried and other.fighting
        if may_seize and is_worth_firing_first(holder, other) and volley_at(board, board.order[place], target):
            return target
    for index in untried:
        if board.ships[index].standing.seize == "ask" and board.ships[index].side != holder.side:
            return index
    return None


class Seize(VectorProcedure, tag="seize"):
    ANSWERS: ClassVar[tuple[type[Order], ...]] = (
        SeizeOrder,
        Pass,
    )

    ship: int
    place: int  # of the token

    def run(self, table: VectorTable) -> Decision | None:
        board = table.board
        ship = board.ships[self.ship]
        if not (ship.piloted and ship.tactics) or ship.standing.seize == "never":
            return None
        if board.phase == "attack" and not has_a_shot(board, self.ship):
            return None
        if ship.standing.seize == "auto":
            self._try(table, self._best_place(board), 0)
            return None
        gain = "plot last" if board.phase == "movement" else "fire first"
        places = map(SeizeOrder, range(self.place, len(board.order)))
        prompt = f"{ship.name}: spend a tactics point to try to {gain}?"
        return board.ask("seize", self.ship, prompt, Options([Pass(), SeizeOrder(), *places]))

    def read(self, table: VectorTable, text: str) -> SeizeOrder | Pass:
        return parse_seize(text)

    def obey(self, table: VectorTable, order: SeizeOrder | Pass) -> None:
        if isinstance(order, Pass):
            return
        board = table.board
        check_points(board.ships[self.ship], 1 + order.points)
        place = self._best_place(board) if order.place is None else order.place
        if not self.place <= place < len(board.order):
            raise IllegalOrder(f"The places left in this phase are {self.place + 1} to {len(board.order)}.")
        self._try(table, place, order.points)

    def _best_place(self, board: VectorBoard) -> int:
        return len(board.order) - 1 if board.phase == "movement" else self.place

    def _try(self, table: VectorTable, place: int, points: int) -> None:
        board = table.board
        ship = board.ships[self.ship]
        ship.tactics -= 1 + points
        roll = table.attempt(self.ship, seize_check(ship, points))
        if roll.success:
            board.order.remove(self.ship)
            board.order.insert(place, self.ship)
            board.token = board.order[self.place]
        if table.logged:
            outcome = self._gain_in_words(board, place) if roll.success else "fails to seize the initiative"
            table.tell(events.Seize(f"{ship.name} {outcome}.", roll), self.ship)

    def _gain_in_words(self, board: VectorBoard, place: int) -> str:
        when = {len(board.order) - 1: "last", self.place: "next"}.get(place, f"in place {place + 1}")
        act = "plot" if board.phase == "movement" else "fire"
        return f"seizes the initiative, and is now to {act} {when}"
