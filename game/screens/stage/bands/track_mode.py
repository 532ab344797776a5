"""What every rule set on the band track does in the window."""

from functools import partial
from typing import Any, TypeVar

from game.drawing.canvas import Point
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.drawing.track import Track
from game.rules.bands.track import BandBoard
from game.screens.stage.mode import Mode, Prompt
from game.ui.easel import Easel, Spot
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import board

B = TypeVar("B", bound=BandBoard[Any])


class TrackMode(Mode[B]):
    board_share = 0.42
    goals_at = 36
    roster_from = 25  # the track itself shows how fewer stand

    def __init__(self, playback: Playback[B]) -> None:
        self.track = Track(playback)
        super().__init__(self.track)

    def figures_at(self, point: Point, key: str) -> int:
        return self.track.space_at(point) or 0

    def point_of(self, position: int | tuple[int, int]) -> Point | None:
        lane = self.track.spaces.get(position) if isinstance(position, int) else None
        if lane is None:
            return None
        return lane.center if self.track.in_rows else (lane.centerx, lane.y + 70)

    def nudges(self) -> dict[str, str]:
        ship = self.board.ships[self.selected]
        back, on = ("Up", "Down") if self.track.in_rows else ("Left", "Right")
        return {back: f"position={ship.space - 1}", on: f"position={ship.space + 1}"}

    def view(self, room: Room, prompt: Prompt | None) -> Node:
        return board(
            "board",
            "The range track",
            lambda ui: self.draw(ui, ui.area, prompt),
            self.board.in_words(self.selected),
            grow=1,
        )

    def draw(self, ui: Easel, rect: Rect, prompt: Prompt | None) -> None:
        self.track.still = self.settings.reduced_motion
        ui.spot(Spot(rect, "board", click=partial(self._click, prompt), right_click=partial(self._click, None)))
        self.track.draw(ui, rect, self.selected)
        if prompt:
            prompt.draw_over(ui)
        for overlay in self.overlays:
            overlay(ui)

    def _click(self, prompt: Prompt | None, point: Point) -> None:
        if not (prompt and prompt.click(point)) and (index := self.track.ship_at(point)) is not None:
            self.select(index)
