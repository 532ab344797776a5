"""Web pages that hold their own pictures. Players' text is escaped."""

import base64
from collections.abc import Callable

import jinja2
from pygame import Surface

from game.drawing.canvas import Canvas
from game.drawing.rect import Rect
from game.drawing.theme import theme
from game.drawing.typesetting import names_kept_apart
from game.export.bitmaps.pictures import as_png, sketch
from game.folders import ASSETS


def embedded(surface: Surface) -> str:
    return "data:image/png;base64," + base64.b64encode(as_png(surface)).decode()


def drawn(size: tuple[int, int], draw: Callable[[Canvas, Rect], object]) -> str:
    return embedded(sketch(size, 1.5, theme("light").ground, draw))


def web_page(template: str, **values: object) -> bytes:
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(ASSETS / "pages"), autoescape=True)
    return templates.get_template(template).render(sentence=names_kept_apart, **values).encode()
