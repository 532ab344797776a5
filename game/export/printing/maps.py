"""The printed board: numbered hex sheets that tile, with the terrain and the start marked, or the band track."""

from collections import defaultdict
from functools import partial
from itertools import product
from typing import Any

from reportlab.lib.units import mm

from game.drawing.canvas import Canvas
from game.drawing.hexes.camera import Camera
from game.drawing.lanes import MARGIN, draw_spaces
from game.drawing.rect import Point, Rect
from game.export.printing.diagram import draw_plain_map
from game.export.printing.painter import Picture
from game.rules.bands.track import BandBoard
from game.rules.vector.board import VectorBoard
from game.space.hexes import FACINGS, Hex, centre, length

HEX = 15 * mm
CAPTION = 6 * mm
MOST_SHEETS = 16
SPACES = 14


def _draw_caption(canvas: Canvas, words: str) -> Rect:
    """Return the room beneath it."""
    canvas.text(words, (0, 0), 8)
    return Rect(0, CAPTION, canvas.area.w, canvas.area.h - CAPTION)


def _draw_hex_sheet(board: VectorBoard | None, first: Hex, counts: tuple[int, int], canvas: Canvas) -> None:
    """`first` is the column and row at the top left. With no board the sheet is blank."""
    caption = "North is up. Sheets join edge to edge."
    camera = Camera(_draw_caption(canvas, caption if board else f"{caption} Copy this one."), HEX)
    columns, rows = (range(start, start + count) for start, count in zip(first, counts, strict=True))
    places = [(q, row - q // 2) for q, row in product(columns, rows)]
    x, y = centre(*places[0])
    camera.middle = x - 0.6 + camera.rect.w / HEX / 2, y - 0.5 + camera.rect.h / HEX / 2
    right, bottom = camera.point(places[-1])
    with canvas.clipped(Rect(0, CAPTION - 1, right + 0.6 * HEX, bottom + HEX / 2 - CAPTION + 2)):
        draw_plain_map(canvas, camera, board, places)
    if board:
        _label_the_hexes(canvas, camera, board, places)


def _label_the_hexes(canvas: Canvas, camera: Camera, board: VectorBoard, places: list[Hex]) -> None:
    """Give each hex its number, and the ships that start in it or else its terrain."""
    starters = defaultdict(list)
    for index in range(len(board.ships)):
        starters[board.fleet.position_of(index)].append(f"{index + 1} {FACINGS[board.fleet.facing[index]]}")
    for place, (x, y) in zip(places, camera.points(places), strict=True):
        canvas.text(f"{place[0]}, {place[1]}", (x, y - 5.7 * mm), 5.5, anchor="center")
        kinds = (each.kind for each in board.terrain if length(*each.offset(place, 0)) <= each.radius)
        if words := ", ".join(starters[place]) or next(kinds, ""):
            canvas.text(words, (x, y), 7, face="bold", anchor="center", width=HEX)


def hex_sheets(board: VectorBoard, size: Point) -> list[Picture]:
    """Return those that cover the start, unless they would be too many, and a blank one to extend them."""
    counts = int((size[0] / HEX - 0.3) / centre(2, 0)[0]) * 2, int((size[1] - CAPTION) / HEX - 0.5)
    places = [*map(board.fleet.position_of, range(len(board.ships))), *(each.position for each in board.terrain)]
    columns = [q for q, _ in places]
    rows = [r + q // 2 for q, r in places]
    spans = []
    for figures, step in zip((columns, rows), counts, strict=True):
        count = (max(figures) - min(figures) + 4) // step + 1
        first = (min(figures) + max(figures) + 2 - count * step) // 4 * 2  # an even column, so that sheets join
        spans.append(range(first, first + count * step, step))
    lefts, tops = spans
    corners = product(tops, lefts) if len(lefts) * len(tops) <= MOST_SHEETS else ()
    sheets = [Picture(size, partial(_draw_hex_sheet, board, (column, row), counts)) for row, column in corners]
    return [*sheets, Picture(size, partial(_draw_hex_sheet, None, (0, 0), counts))]


def _draw_track_sheet(board: BandBoard[Any], first: int, canvas: Canvas) -> None:
    """The bands are named from where the first ship starts, on a strip that is cut off to be a ruler."""
    nearest = board.BANDS[0].capitalize()
    caption = f"Range is the gap between two ships. Cut off the ruler, and lay {nearest} beside your ship."
    area = _draw_caption(canvas, caption)
    pitch = area.h / SPACES
    spaces = {first + row: Rect(0, area.y + row * pitch, area.w, pitch) for row in range(SPACES)}
    draw_spaces(canvas, board, spaces, board.ships[0], in_rows=True)
    canvas.box(area, None, canvas.theme.faint)
    canvas.dashed((MARGIN, area.y), (MARGIN, area.bottom), canvas.theme.dim)
    for space, lane in spaces.items():
        starters = ", ".join(str(index + 1) for index, ship in enumerate(board.ships) if ship.space == space)
        words = f"Space {space}. Starting here: {starters}" if starters else f"Space {space}"
        canvas.text(words, (MARGIN + 2 * mm, lane.y + mm), 9, width=lane.w - MARGIN - 4 * mm)


def track_sheets(board: BandBoard[Any], size: Point) -> list[Picture]:
    spaces = [ship.space for ship in board.ships]
    firsts = range(min(spaces) - 4, max(spaces) + 1, SPACES)
    return [Picture(size, partial(_draw_track_sheet, board, first)) for first in firsts]
