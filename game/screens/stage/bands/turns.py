"""Offers on the band track, where a click picks the target and a turn can be left to the crew."""

from typing import Any

from game.drawing.canvas import Point
from game.engine.view import ActingView
from game.rules.bands.rounds import Free, Turn, target_order
from game.rules.offers import Action, Offer, verb_of
from game.screens.stage.bands.targets import target_line
from game.screens.stage.bands.track_mode import TrackMode
from game.screens.stage.mode import Give
from game.screens.stage.offers import OfferPrompt
from game.ui.easel import Easel
from game.ui.widgets import Child, button


def _is_targeting(offer: Offer) -> bool:
    return verb_of(offer.order) is Free.TARGET


class TrackOffers(OfferPrompt):
    def __init__(
        self, mode: TrackMode[Any], left_to_the_crew: dict[int, int], view: ActingView[Any], give: Give
    ) -> None:
        """`left_to_the_crew` outlasts the prompt. It has the last turn in which each ship took its suggestions."""
        super().__init__(mode.name, view, give)
        self.mode = mode
        self.left_to_the_crew = left_to_the_crew
        self.is_a_turn = view.decision.kind == Turn.KIND
        for offers in self.rows.values():  # the targets have a line of their own
            offers[:] = [offer for offer in offers if not _is_targeting(offer)]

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
        self._aim_at(picked)
        return True

    def _aim_at(self, enemy: int) -> None:
        """It is free, so it needs no Commit."""
        if enemy != self.mode.board.target_of(self.decision.ship):
            self.give(str(target_order(enemy)))

    def name(self, offer: Offer) -> str:
        if _is_targeting(offer):
            assert isinstance(offer.order, Action)
            board = self.mode.board
            return f"Target {board.ships[board.find(str(offer.order.target))].name}"
        return super().name(offer)

    @property
    def is_one_list(self) -> bool:
        return super().is_one_list and not self.is_a_turn

    def stations(self) -> Child:
        if not self.is_a_turn:
            return super().stations()
        board = self.mode.board
        index = self.decision.ship
        tip = "Commit, then take this ship's suggestions for the rest of the round."
        return (
            target_line(self.folds, self.mode, index, board.enemies(index), board.target_of(index), self._aim_at),
            super().stations(),
            button("Leave it to the crew", "Leave it to the crew", self._leave_to_the_crew, key="End", tip=tip),
        )

    def draw_over(self, ui: Easel) -> None:
        if self.is_a_turn:
            self.mode.track.mark_the_target(ui, self.mode.board.target_of(self.decision.ship))
