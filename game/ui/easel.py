"""The canvas of a board, with the places on it that answer the pointer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from game.drawing.canvas import Canvas
from game.drawing.marks import Mark
from game.drawing.rect import Point, Rect
from game.drawing.theme import Theme
from game.ui.input import Click, Drag, Hover, MoveView

BoardInput = Hover | Click | Drag | MoveView


@dataclass(slots=True)
class Spot:
    """A place that answers the pointer. The last one laid is on top."""

    rect: Rect
    name: str = ""
    action: Callable[[], object] | None = None  # a click anywhere on it
    tip: str = ""
    click: Callable[[Point], object] | None = None
    right_click: Callable[[Point], object] | None = None
    hover: Callable[[Point | None], object] | None = None  # with None as the pointer leaves
    drag: Callable[[Point, Point], object] | None = None  # from where it began, to where it is
    drop: Callable[[Point], object] | None = None


class Picture(NamedTuple):
    """All that a platform needs to show a board."""

    size: Point
    marks: list[Mark]
    pans: Rect | None  # where dragging and pinching move its view
    handles: list[Rect]  # where a drag moves something on it instead
    tip: str = ""  # of the place that the pointer is on
    tip_place: Rect | None = None


class Easel(Canvas):
    """It lasts from one frame to the next, and input goes to the spots of the last picture."""

    def __init__(self, theme: Theme) -> None:
        super().__init__((0, 0), theme)
        self.touch = False
        self.mouse: Point = (-1, -1)
        self.hovered: Spot | None = None
        self._held: Spot | None = None
        self._held_from: Point | None = None

    def begin(self, size: Point) -> None:
        super().begin(size)
        self.spots: list[Spot] = []
        self._pans: Rect | None = None
        self._move_view: Callable[[Point, float], object] | None = None

    def picture(self) -> Picture:
        self.hovered = self.under(self.mouse)
        handles = [spot.rect for spot in self.spots if spot.drag or spot.drop]
        picture = Picture(self.area.size, self.marks, self._pans, handles)
        if self.hovered and self.hovered.tip and not self._held:
            return picture._replace(tip=self.hovered.tip, tip_place=self.hovered.rect)
        return picture

    @property
    def dragged(self) -> str | None:
        return self._held.name if self._held else None

    def spot(self, spot: Spot) -> bool:
        """Lay a spot, and say whether the pointer is on it."""
        self.spots.append(spot)
        return self.hovered is not None and self.hovered.rect == spot.rect and not self._held

    def let_the_view_move(self, rect: Rect, move: Callable[[Point, float], object]) -> None:
        """`move` takes the shift and the scale of a pan or a zoom."""
        self._pans = rect
        self._move_view = move

    def tip(self, rect: Rect, text: str) -> None:
        self.spots.append(Spot(rect, tip=text))

    def under(self, point: Point) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.rect.holds(point)), None)

    def take(self, done: BoardInput) -> None:
        match done:
            case Hover():
                self._hover(done.at)
            case Click():
                self._click(done)
            case Drag():
                self._drag(done)
            case MoveView() if self._move_view:
                self._move_view(done.shift, done.scale)

    def _hover(self, point: Point | None) -> None:
        before = self.hovered
        self._held = None
        self.mouse = point or (-1, -1)
        self.hovered = self.under(self.mouse)
        if before and before.hover and (self.hovered is None or self.hovered.name != before.name):
            before.hover(None)
        if self.hovered and self.hovered.hover:
            self.hovered.hover(point)

    def _click(self, click: Click) -> None:
        if (spot := self.under(click.at)) is None:
            return
        if click.other:
            if spot.right_click:
                spot.right_click(click.at)
        elif spot.click:
            spot.click(click.at)
        elif spot.action:
            spot.action()

    def _drag(self, drag: Drag) -> None:
        """One that ends where it began has been given up."""
        spot = self._held if self._held and drag.start == self._held_from else self.under(drag.start)
        self._held_from = drag.start
        self._held = None if drag.dropped else spot
        self.mouse = drag.at
        if spot and spot.drag:
            spot.drag(drag.start, drag.at)
        if spot and spot.drop and drag.dropped and drag.at != drag.start:
            spot.drop(drag.at)
