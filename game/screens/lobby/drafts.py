"""Trying out the next plot, on the board as it stands, while another person is awaited."""

from typing import Any

from game.errors import IllegalOrder
from game.hosting.sitting import TableSitting
from game.screens.stage.mode import Mode, Prompt


class Drafts:
    def __init__(self, sitting: TableSitting, mode: Mode[Any]) -> None:
        self.sitting = sitting
        self.mode = mode
        self.prompt: Prompt | None = None  # of the plot that is being drafted
        self.orders: dict[int, str] = {}  # each ship's draft, as it was last left
        self._board: object = None  # that the prompt was made for

    def put_away(self) -> None:
        self._remember()
        self.prompt = None

    def keep_open(self) -> None:
        """The draft follows the board, and the ship that is selected."""
        self._remember()
        if self.prompt is None:
            self.prompt = self._new_prompt()
            if self.prompt:
                self.mode.selected = self.prompt.decision.ship
        elif self._board is not self.mode.board or self._has_picked_another_ship(self.prompt):
            self.prompt = self._new_prompt()

    def _remember(self) -> None:
        prompt = self.prompt
        if prompt and (order := prompt.order()):
            if prompt.edited:
                self.orders[prompt.decision.ship] = order
            else:
                self.orders.pop(prompt.decision.ship, None)

    def _has_picked_another_ship(self, prompt: Prompt) -> bool:
        """Only a ship whose plot can be drafted counts."""
        picked = self.mode.selected
        if picked == prompt.decision.ship or picked not in self.sitting.flown_by_hand(self.mode.board):
            return False
        return self.mode.draft_ahead(picked) is not None

    def _new_prompt(self) -> Prompt | None:
        """It is for the selected ship, or else for the first that can have one."""
        self._board = self.mode.board
        ships = sorted(self.sitting.flown_by_hand(self.mode.board), key=lambda ship: ship != self.mode.selected)
        prompt = next(filter(None, map(self.mode.draft_ahead, ships)), None)
        if prompt is None:
            return None
        prompt.wants_its_board = False
        if order := self.orders.get(prompt.decision.ship):
            try:
                prompt.adopt(order)
                prompt.warning()  # tries the plot, and so raises if it can no longer be flown
            except IllegalOrder:
                return self.mode.draft_ahead(prompt.decision.ship)
        return prompt
