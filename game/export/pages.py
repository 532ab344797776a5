"""Web pages that hold their own pictures. Players' text is escaped."""

import base64
from collections.abc import Callable

import jinja2
from pygame import FRect, Surface

from game.drawing.canvas import Canvas
from game.drawing.paper import Pixels
from game.drawing.theme import theme
from game.drawing.typesetting import names_kept_apart
from game.export.pictures import as_png
from game.folders import ASSETS


def embedded(surface: Surface) -> str:
    return "data:image/png;base64," + base64.b64encode(as_png(surface)).decode()


def drawn(size: tuple[int, int], draw: Callable[[Canvas, FRect], object]) -> str:
    surface = Surface((round(1.5 * size[0]), round(1.5 * size[1])), depth=32)
    canvas = Canvas(Pixels(surface), 1.5, theme("light"))
    canvas.box(canvas.area, canvas.theme.ground)
    draw(canvas, canvas.area)
    return embedded(surface)


def web_page(template: str, **values: object) -> bytes:
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(ASSETS / "pages"), autoescape=True)
    return templates.get_template(template).render(sentence=names_kept_apart, **values).encode()
