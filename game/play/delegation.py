"""Ships that a person has handed to a captain."""

from collections.abc import Callable
from typing import Any

from game.captains import hire
from game.captains.vector.wingman import Wingman
from game.engine.board import Board, Decision
from game.engine.orders import Order
from game.engine.ruleset import PlayedOn, RuleSet
from game.engine.view import ActingView


class Delegation:
    """Which ships are handed over. `changed` is called whenever one is handed over or taken back."""

    def __init__(self, rules: RuleSet[Any], changed: Callable[[], None]) -> None:
        self._changed = changed
        self.has_stations = rules.played_on is PlayedOn.HEXES
        self._captain = hire("captain", rules.name)
        self.leaders: dict[int, int | None] = {}  # of each ship that has been handed over, if it keeps station

    def hand_over(self, index: int, leader: int | None = None) -> None:
        self.leaders[index] = leader
        self._changed()

    def take_back(self, index: int) -> None:
        self.leaders.pop(index, None)
        self._changed()

    def has(self, index: int) -> bool:
        return index in self.leaders

    def leader_of(self, board: Board[Any], index: int) -> int | None:
        """A ship whose leader has gone fights as its captain sees fit."""
        leader = self.leaders.get(index)
        if leader is None or leader >= len(board.ships):
            return None
        return leader if board.ships[leader].fighting and board.ships[leader].side == board.ships[index].side else None

    def covers(self, board: Board[Any], decision: Decision) -> bool:
        """Real dice are still the person's to roll, and a character's turn is still theirs."""
        is_the_ships = decision.kind != "dice" and not decision.character
        return is_the_ships and self.has(decision.ship) and board.ships[decision.ship].side == decision.side

    def order(self, view: ActingView[Any]) -> Order | str:
        leader = self.leader_of(view.board, view.decision.ship)
        captain = self._captain if leader is None else Wingman(leader)
        assert captain
        return captain.decide(view)
