"""A ship's reach on the map, shaded by danger, and the key to the shades."""

from collections import defaultdict
from functools import lru_cache

from game.drawing.canvas import Canvas, Point
from game.drawing.hexes.camera import Camera
from game.drawing.hexes.grid import hexagon, perimeters
from game.drawing.labels import Labels
from game.drawing.marks import Circle, Figure, Mark, Path, Polygon
from game.drawing.measuring import measured
from game.drawing.rect import Rect
from game.drawing.theme import Theme, mix
from game.play.drafting.outlook import Outlook, Shade, steps_of_danger
from game.space.fleet import Fleet
from game.space.reach import Reach

SMALLEST_HEX = 5  # that is shaded
LETTERING = 12
ABOVE_THE_TOOLS = 84
SAMPLE = 31  # the room for each shade in the key
_STRIPES: tuple[tuple[tuple[Point, Point], ...], ...] = (
    (),
    (((-0.6, 0.6), (0.6, -0.6)),),
    (((-0.95, 0.1), (0.0, -0.85)), ((-0.65, 0.65), (0.65, -0.65)), ((0.0, 0.85), (0.95, -0.1))),
    (),
)


@lru_cache(maxsize=128)
def _outline(reach: Reach) -> list[list[Point]]:
    return perimeters(zip(reach.shifts.q.tolist(), reach.shifts.r.tolist(), strict=True))


def _rims(camera: Camera, fleet: Fleet, index: int) -> list[list[Point]]:
    q, r = fleet.marker_of(index)
    return [camera.points([(q + dq, r + dr) for dq, dr in loop], 1) for loop in _outline(fleet.reach(index))]


@lru_cache(maxsize=64)
def shaded_hex(theme: Theme, shade: Shade) -> Figure:
    """It is stamped with half the pitch as its radius. Danger is one stripe, three stripes or solid, in any colours."""
    lit = theme.wash(theme.accent, 0.17)
    fill = (lit, lit, theme.wash(theme.danger, 0.2), theme.wash(theme.danger, 0.56))[shade.danger]
    parts: list[Mark] = [Polygon(tuple(hexagon((0, 0), 1.85)), fill)]
    parts += [Path(stripe, mix(fill, theme.danger, 0.7), 0.13) for stripe in _STRIPES[shade.danger]]
    if shade.guns_bear:
        parts += [Circle((0, 0), 0.3, theme.ground), Circle((0, 0), 0.19, theme.accent)]
    return Figure(tuple(parts), 1.1)


def _columns(points: list[Point], pitch: float) -> list[Rect]:
    """Return the place that hexes take up, as a rectangle for each column of them."""
    columns = defaultdict[float, list[float]](list)
    for x, y in points:
        columns[x].append(y)
    return [Rect(x - pitch / 2, min(ys) - pitch / 2, pitch, max(ys) - min(ys) + pitch) for x, ys in columns.items()]


def draw_reach(canvas: Canvas, camera: Camera, labels: Labels, outlook: Outlook, shaded: bool) -> None:
    theme = canvas.theme
    board = outlook.board
    q, r = board.fleet.marker_of(outlook.index)
    points = camera.points([(q + dq, r + dr) for dq, dr in outlook.rows], 1)
    labels.lit += _columns(points, camera.zoom)
    if camera.zoom >= SMALLEST_HEX:
        places = defaultdict[Shade, list[Point]](list)
        for shade, point in zip(outlook.shades, points, strict=True):
            places[shade if shaded else Shade()].append(point)
        for shade, alike in places.items():
            canvas.stamp_all(shaded_hex(theme, shade), alike, camera.zoom / 2)
        size = camera.zoom * 0.22
        for x, y in camera.points([(q + dq, r + dr) for dq, dr in outlook.crossed_out], 1):
            canvas.line((x - size, y - size), (x + size, y + size), theme.danger, 2)
            canvas.line((x - size, y + size), (x + size, y - size), theme.danger, 2)
    for rim in _rims(camera, board.fleet, outlook.index):
        canvas.lines(rim, theme.wash(theme.accent, 0.5), closed=True, smooth=True)
    if shaded and outlook.target in outlook.enemies and not board.ships[outlook.target].has_plotted:
        for rim in _rims(camera, board.fleet, outlook.target):
            canvas.lines(rim, theme.wash(theme.side(board.ships[outlook.target].side), 0.5), closed=True)


class Key:
    """It says what the shades mean, at the map's top left, or lower down if a ship is there."""

    def __init__(self, camera: Camera, outlook: Outlook) -> None:
        light, heavy, grave = steps_of_danger(outlook.board.ships[outlook.index])
        self.meanings = {
            Shade(1): f"take {light}+",
            Shade(2): f"{heavy}+",
            Shade(3): f"{grave}+",
            Shade(guns_bear=True): "guns bear",
        }
        width = sum(SAMPLE + measured(words, LETTERING).width for words in self.meanings.values())
        within = camera.rect
        fleet = outlook.board.fleet
        ships = [outlook.index] if outlook.target is None else [outlook.index, outlook.target]
        points = [
            at
            for each in ships
            for at in (camera.point(fleet.position_of(each)), camera.point(fleet.marker_of(each), 1))
        ]
        places = [Rect(within.x + 4, top, width + 6, 28) for top in (within.y + 4, within.bottom - ABOVE_THE_TOOLS)]
        self.rect = min(places, key=lambda place: any(map(place.inflate(30, 30).holds, points)))

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.rect, canvas.theme.panel, canvas.theme.edge, 5)
        x, y = self.rect.midleft
        for shade, words in self.meanings.items():
            canvas.stamp(shaded_hex(canvas.theme, shade), (x + 17, y), 10)
            x = canvas.text(words, (x + SAMPLE, y), LETTERING, anchor="midleft").right
