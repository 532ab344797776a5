"""Offers on the band track, where a click picks the target and a turn can be left to the crew."""

from typing import Any

from game.drawing.canvas import Point
from game.engine.view import ActingView
from game.rules.bands.rounds import Turn, target_order
from game.window.bands.track_mode import TrackMode
from game.window.controls import Controls, Row
from game.window.mode import Give
from game.window.offers import OfferPrompt


class TrackOffers(OfferPrompt):
    def __init__(
        self, mode: TrackMode[Any], left_to_the_crew: dict[int, int], view: ActingView[Any], give: Give
    ) -> None:
        """`left_to_the_crew` outlasts the prompt. It has the last turn in which each ship took its suggestions."""
        super().__init__(mode.name, view, give)
        self.mode = mode
        self.left_to_the_crew = left_to_the_crew
        self.is_a_turn = view.decision.kind == Turn.KIND

    def automatic(self) -> str | None:
        if self.left_to_the_crew.get(self.decision.ship) == self.mode.board.turn:
            return str(self.suggested.order)
        return None

    def _leave_to_the_crew(self) -> None:
        self.left_to_the_crew[self.decision.ship] = self.mode.board.turn
        self.commit()

    def click(self, point: Point) -> bool:
        """A click on another enemy makes it the target."""
        board = self.mode.board
        picked = self.mode.track.ship_at(point)
        if not self.is_a_turn or picked is None:
            return False
        if picked not in board.enemies(self.decision.ship) or picked == board.target_of(self.decision.ship):
            return False
        self.give(str(target_order(picked)))
        return True

    def end_first_row(self, ui: Controls, row: Row) -> None:
        if self.is_a_turn:
            tip = "Commit, then take this ship's suggestions for the rest of the round."
            ui.button(row.take_last(130), "Leave it to the crew", self._leave_to_the_crew, key="End", tip=tip, size=12)

    def draw_over(self, ui: Controls) -> None:
        target = self.mode.board.target_of(self.decision.ship)
        cards = self.mode.track.cards
        if self.is_a_turn and target in cards:
            ui.box(cards[target].inflate(6, 6), None, ui.theme.accent, 8)
