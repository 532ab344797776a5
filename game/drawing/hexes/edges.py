"""Markers at the map's edge, which point to what is out of view."""

from game.drawing.canvas import Canvas, Point, bearing, between, toward
from game.drawing.labels import Labels, square
from game.drawing.rect import Rect
from game.drawing.theme import Colour

STEPS_ASIDE = (0, 22, -22, 44, -44, 66, -66)


def _inside(rect: Rect) -> Rect:
    return rect.inflate(-56, -88).move(0, -16)  # clear of the buttons


def brought_in(rect: Rect, at: Point) -> Point:
    """Return a point if it is in view, or else the place at the edge that lies toward it."""
    inside = _inside(rect)
    if rect.holds(at) or inside.is_empty:
        return at
    across = abs(at[0] - inside.centerx) / (inside.w / 2)
    down = abs(at[1] - inside.centery) / (inside.h / 2)
    return between(inside.center, at, 1 / max(across, down))


def point_to(canvas: Canvas, labels: Labels, rect: Rect, at: Point, colour: Colour) -> Point | None:
    """Draw an arrow toward a place that is out of view, and return where its sign goes, if there is room."""
    x, y = brought_in(rect, at)
    if (x, y) == at:
        return None
    inside = _inside(rect)
    is_at_a_side = abs(x - inside.centerx) / inside.w > abs(y - inside.centery) / inside.h
    along_the_edge = ((x, y + step) if is_at_a_side else (x + step, y) for step in STEPS_ASIDE)
    edge = next((each for each in along_the_edge if labels.taken.is_clear(square(each, 10))), None)
    if edge:
        degrees = bearing(edge, at)
        canvas.pointer(toward(edge, degrees, 25), degrees, 11, colour)
        labels.taken.take(square(edge, 11))
    return edge
