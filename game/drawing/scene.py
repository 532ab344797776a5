"""A board as it is drawn, with no controls."""

from typing import Generic

from game.drawing.canvas import Canvas
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.engine.board import B
from game.engine.events import Event


class Scene(Generic[B]):
    def __init__(self, playback: Playback[B]) -> None:
        self.playback = playback

    def update(self, seconds: float, begun: list[Event]) -> bool:
        """Move whatever is only for show, and say whether it is still moving."""
        return False

    def overview(self, *, whole_tracks: bool) -> None:
        """From now on, draw pictures that hold the whole battle."""

    def draw(self, canvas: Canvas, rect: Rect, selected: int = 0) -> None:
        raise NotImplementedError
