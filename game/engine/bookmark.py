"""A place in a battle's events, with the board as it was there."""

from typing import Any, Generic

from game.engine.board import B
from game.engine.events import Event
from game.engine.view import Account


class Bookmark(Generic[B]):
    """It only goes forward. Each board shares its unchanged ships with the last, so none of them may be changed."""

    def __init__(self, account: Account, kind: type[B], count: int = 0) -> None:
        self._account = account
        self._kind = kind
        self.count = count  # of the events that it has passed
        self.picture = account.picture_at(count)
        self._board: B | None = None
        self._unchanged: dict[int, Any] = {}

    def pass_one(self) -> Event:
        event = self._account[self.count]
        self.count += 1
        if event.changes:
            event.changes.apply(self.picture)
            self._board = None
            for index in event.changes.changed_ships:
                self._unchanged.pop(index, None)
        return event

    def go_on_to(self, count: int) -> None:
        while self.count < count:
            self.pass_one()

    @property
    def board(self) -> B:
        """It is a new object whenever anything has changed."""
        if self._board is None:
            self._board = self._kind.from_picture(self.picture, self._unchanged)
            self._unchanged = dict(enumerate(self._board.ships))
        return self._board
