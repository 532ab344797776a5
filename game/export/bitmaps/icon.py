"""The game's icon."""

from game.drawing.canvas import Canvas
from game.drawing.sprites import draw_hull
from game.drawing.theme import theme
from game.export.bitmaps.pictures import as_png
from game.export.studio import Still

SIDE = 100


def icon(pixels: int) -> bytes:
    """Return a ship that faces away from its course, well inside a square that a phone may crop."""
    canvas = Canvas((SIDE, SIDE), theme("dark"))
    blue = canvas.theme.side(0)
    canvas.box(canvas.area, canvas.theme.ground)
    canvas.dashed((42, 58), (70, 30), blue, 3, 9)
    canvas.circle((71, 29), 5, blue)
    draw_hull(canvas, (42, 58), "patrol", 330, 24, blue)
    return as_png(Still(canvas.marks, (SIDE, SIDE), pixels / SIDE))
