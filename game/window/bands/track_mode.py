"""What every rule set on the band track does in the window."""

from functools import partial
from typing import Any, TypeVar

from pygame import FRect

from game.rules.bands.track import BandBoard
from game.window.bands.track import Track
from game.window.canvas import Canvas, Point
from game.window.controls import Controls, Spot
from game.window.mode import Mode, Prompt
from game.window.playback import Playback

B = TypeVar("B", bound=BandBoard[Any])


class TrackMode(Mode[B]):
    goals_at = 36

    def __init__(self, playback: Playback[B]) -> None:
        super().__init__(playback)
        self.track = Track(playback)

    def notes(self, index: int) -> list[str]:
        """The lines on a ship's card."""
        raise NotImplementedError

    def alarms(self) -> dict[int, str]:
        """What is coming at each ship."""
        raise NotImplementedError

    def place_at(self, point: Point, key: str) -> str:
        return f"position={self.track.space_at(point) or 0}"

    def nudges(self) -> dict[str, str]:
        ship = self.board.ships[self.selected]
        return {"Left": f"position={ship.space - 1}", "Right": f"position={ship.space + 1}"}

    def draw_picture(self, canvas: Canvas, rect: FRect) -> None:
        with canvas.clipped(rect):
            self.track.draw(canvas, rect, self.selected, self.notes, self.alarms())

    def draw_board(self, ui: Controls, rect: FRect, prompt: Prompt | None) -> None:
        self.track.still = self.settings.reduced_motion
        ui.spot(Spot(rect, "board", click=partial(self._click, prompt), right_click=partial(self._click, None)))
        self.draw_picture(ui, rect)
        if prompt:
            prompt.draw_over(ui)

    def _click(self, prompt: Prompt | None, point: Point) -> None:
        if not (prompt and prompt.click(point)) and (index := self.track.ship_at(point)) is not None:
            self.select(index)
