"""A battle as one web page that needs no other file."""

import base64
import math
from collections.abc import Iterator
from itertools import pairwise

import jinja2
from pygame import Surface

from game.drawing.canvas import Canvas
from game.drawing.charts import Charts
from game.drawing.theme import theme
from game.drawing.typesetting import names_kept_apart
from game.engine import events
from game.export.pictures import Studio, as_png
from game.folders import ASSETS
from game.records.figures import shots_and_hits, turn_ends

MOST_MAPS = 24


def _embedded(surface: Surface) -> str:
    return "data:image/png;base64," + base64.b64encode(as_png(surface)).decode()


def _turns(studio: Studio) -> Iterator[dict[str, object]]:
    ends = turn_ends(studio.account)
    turns_to_a_map = math.ceil(len(ends) / MOST_MAPS)
    for number, (start, end) in enumerate(pairwise([0, *ends])):
        picture = None
        if number % turns_to_a_map == 0:
            studio.playback.seek(end)
            picture = _embedded(studio.picture((760, 440), "", look="light"))
        lines = [each for each in studio.account.between(start, end) if each.text and not isinstance(each, events.Turn)]
        yield {"number": number, "map": picture, "events": lines}


def _charts(studio: Studio) -> Surface:
    canvas = Canvas(Surface((1500, 600), depth=32), 1.5, theme("light"))
    canvas.box(canvas.area, canvas.theme.ground)
    Charts(studio.account, studio.header.sides).draw(canvas, canvas.area.inflate(-30, -30))
    return canvas.surface


def report(studio: Studio) -> bytes:
    turns = list(_turns(studio))
    tracks = _embedded(studio.whole_tracks("light"))
    shots, hits = shots_and_hits(studio.account)
    page: jinja2.Template = jinja2.Template((ASSETS / "report.html").read_text(encoding="utf-8"), autoescape=True)
    return page.render(
        sentence=names_kept_apart,
        header=studio.header,
        tracks=tracks,
        board=studio.playback.board,
        charts=_embedded(_charts(studio)),
        shots=shots,
        hits=hits,
        turns=turns,
    ).encode()
