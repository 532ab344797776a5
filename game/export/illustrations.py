"""The pictures in a web page. Each is drawn for a phone and for a wider page, and the page's style shows one."""

from collections.abc import Callable
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element, tostring

from markupsafe import Markup

from game.drawing.canvas import Canvas
from game.drawing.deck import deck_in_view, draw_deck
from game.drawing.fonts import Face, latin_part_of
from game.drawing.rect import Rect
from game.drawing.scene import Scene
from game.drawing.theme import theme
from game.export.svg import SvgPainter, css_colour, data_url

NARROW = 300  # the widths that pictures are drawn at, which are less than the page shows them at
WIDE = 640
MAP_HEIGHT = 280
FOR_A_SHIP = 14  # the height that a map gains for each ship
TALLEST_MAP = 560
DECK_HEIGHTS = 460, 340


def _markup(element: Element) -> Markup:
    return Markup(tostring(element, "unicode"))


class Illustrations:
    """One page's pictures, and what they share."""

    def __init__(self) -> None:
        self._theme = theme("light")
        self._painter = SvgPainter()

    def drawn(self, name: str, draw: Callable[[Canvas, Rect], object], heights: tuple[float, float]) -> Markup:
        """The name is for a screen reader. The heights are of the narrow picture and of the wide one."""
        figure = Element("figure")
        for kind, width, height in zip(("narrow", "wide"), (NARROW, WIDE), heights, strict=True):
            canvas = Canvas((width, height), self._theme)
            draw(canvas, canvas.area)
            svg = self._painter.paint(canvas.marks, canvas.area.size)
            svg.attrib |= {"class": kind, "role": "img", "aria-label": name}
            figure.append(svg)
        return _markup(figure)

    def chart(self, name: str, draw: Callable[[Canvas, Rect], object], height: int) -> Markup:
        return self.drawn(name, lambda canvas, area: draw(canvas, area.inflate(-12, -12)), (height, height))

    def map(self, name: str, scene: Scene[Any]) -> Markup:
        """Draw the board as its playback has it, and then the deck of any fight aboard."""
        board = scene.playback.board
        height = min(TALLEST_MAP, MAP_HEIGHT + FOR_A_SHIP * len(board.ships))
        pictures = self.drawn(name, scene.draw, (height, height))
        if (deck := deck_in_view(board, 0)) is not None:
            draw = partial(draw_deck, playback=scene.playback, index=deck)
            pictures += self.drawn(f"The fight aboard {board.ships[deck].name}", draw, DECK_HEIGHTS)
        return pictures

    def whole_battle(self, scene: Scene[Any]) -> Markup:
        scene.playback.seek(len(scene.playback.account))
        scene.overview(whole_tracks=True)
        return self.map("The whole battle", scene)

    def colour_of(self, side: int) -> str:
        return css_colour(self._theme.side(side))

    def definitions(self) -> Markup:
        """Return the art that the pictures drawn so far refer to."""
        return _markup(self._painter.definitions)

    def font(self, face: Face) -> str:
        """Return the font that the pictures' words were measured in, as a URL."""
        return data_url("font/ttf", latin_part_of(face))
