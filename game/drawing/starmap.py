"""A run's star map: where it has been, and the ways that are still open."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from game.campaign.run import Run, System
from game.drawing.canvas import Canvas, Point, bearing, toward
from game.drawing.fonts import Face
from game.drawing.light import draw_glow
from game.drawing.measuring import measured
from game.drawing.rect import Rect
from game.drawing.sprites import draw_hull
from game.drawing.starfield import draw_starfield
from game.drawing.theme import Colour, Theme

LEAST_COLUMN = 44  # the width of a jump, in which a kind of contract can be read
ROW = 46  # the height of a jump, on a map that runs downward
MARGIN = 4  # at each end of a label


class _Label(NamedTuple):
    words: str
    system: Point
    place: Rect  # that it would have if it were alone
    size: float
    face: Face
    colour: Colour


def upright_height(run: Run) -> float:
    """Return the height that the map needs in a place so narrow that it must run downward."""
    return ROW * (run.jumps + 1)


def _places(run: Run, rect: Rect) -> tuple[list[Point], float]:
    """Return where each system is, and the width that its label has. The map runs downward if it fits only so."""
    column = (rect.w - 92) / run.jumps
    if column >= LEAST_COLUMN or rect.h < upright_height(run):
        top = rect.y - 4
        return [(rect.x + 44 + column * each.jump, top + (rect.h - 8) * each.height) for each in run.systems], column
    row = rect.h / (run.jumps + 1)
    return [(rect.x + rect.w * each.height, rect.y + row * (each.jump + 0.4)) for each in run.systems], rect.w / 4


def _colour_of(theme: Theme, system: System) -> Colour:
    return {-1: theme.accent, 0: theme.thrust, 1: theme.danger}[system.risk if system.ahead else 1]


def still_open(run: Run) -> set[int]:
    """Return the systems that the ship can yet reach. Each leads only to later ones."""
    reachable = set() if run.over else set(run.here.ahead)
    for number, system in enumerate(run.systems):
        if number in reachable:
            reachable.update(system.ahead)
    return reachable


def draw_star_map(canvas: Canvas, rect: Rect, run: Run, chosen: int | None = None) -> list[Point]:
    """`chosen` is the system that the ship is to jump to. Return where each system is."""
    theme = canvas.theme
    draw_starfield(canvas, rect)
    canvas.box(rect, None, theme.edge)
    points, width = _places(run, rect)
    reachable = still_open(run)
    here = run.route[-1]
    with canvas.clipped(rect):
        for number, system in enumerate(run.systems):
            for ahead in system.ahead:
                strength = 0.55 if number in reachable else 0.2
                canvas.line(points[number], points[ahead], theme.wash(theme.faint, strength))
        for start, end in pairwise(run.route):
            canvas.line(points[start], points[end], theme.side(0), 2)
        for ahead in () if run.over else run.here.ahead:
            if ahead == chosen:
                canvas.line(points[here], points[ahead], theme.accent, 2)
            else:
                canvas.dashed(points[here], points[ahead], theme.dim)
        labels = [_draw_system(canvas, run, number, at, number in reachable, width) for number, at in enumerate(points)]
        _draw_labels(canvas, rect, list(filter(None, labels)))
        if chosen is not None:
            canvas.circle(points[chosen], 10, theme.accent, 1.5)
        heading = bearing(points[0], points[-1]) if chosen is None else bearing(points[here], points[chosen])
        silhouette = run.ship.ship_class().silhouette
        draw_hull(canvas, toward(points[here], 0, 2), silhouette, heading, 12, theme.side(0))
    return points


def _draw_system(canvas: Canvas, run: Run, number: int, at: Point, is_open: bool, width: float) -> _Label | None:
    """Return its label. The next ones are named, and those further on show only their kind of contract."""
    theme = canvas.theme
    system = run.systems[number]
    visited = number in run.route
    is_next = is_open and number in run.here.ahead
    is_last = not system.ahead
    if not (visited or is_open or is_last):
        canvas.circle(at, 2, theme.faint)
        return None
    colour = theme.side(0) if visited else _colour_of(theme, system)
    bright = is_next or is_last
    draw_glow(canvas, at, 30 if is_last else 18, colour, 0.6 if bright else 0.2)
    canvas.circle(at, 7 if is_last else 5 if is_next else 3.5, colour if bright or visited else theme.wash(colour, 0.7))
    label = system.name if bright or visited else run.contract_of(system).kind
    below = at[1] + (9 if bright or number == run.route[-1] else 5)
    size = 13 if bright else 12
    face: Face = "bold" if bright else "regular"
    room = 92 if is_last else 1.5 * width if bright else width
    place = Rect.at((at[0], below), (min(room, measured(label, size, face).width) + 2 * MARGIN, size), "midtop")
    return _Label(label, at, place, size, face, theme.ink if bright else theme.dim)


def _kept_apart(places: list[Rect], rect: Rect) -> list[Rect]:
    """Slide a row of labels, given from the left, until none touches another. Too many for the row are narrowed."""
    share = min(1, rect.w / sum(place.w for place in places))
    slid: list[Rect] = []
    for place in places:
        width = place.w * share
        slid.append(Rect(max(place.centerx - width / 2, slid[-1].right if slid else rect.x), place.y, width, place.h))
    edge = rect.right
    for number, place in reversed(list(enumerate(slid))):
        slid[number] = place.move(min(0, edge - place.right), 0)
        edge = slid[number].x
    return slid


def _draw_labels(canvas: Canvas, rect: Rect, labels: list[_Label]) -> None:
    """A jump's systems share a row on a map that runs downward."""
    rows = defaultdict[float, list[_Label]](list)
    for label in sorted(labels, key=lambda label: label.system):
        rows[label.system[1]].append(label)
    for row in rows.values():
        for label, place in zip(row, _kept_apart([each.place for each in row], rect), strict=True):
            room = place.w - 2 * MARGIN + 0.01
            canvas.text(label.words, place.midtop, label.size, label.colour, label.face, "midtop", room)
