"""Paints marks as SVG, to go inside a web page."""

import base64
import math
import struct
import zlib
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar
from xml.etree.ElementTree import Element, SubElement

from game.drawing import marks
from game.drawing.marks import INKED, Art, Bitmap, Mark, Place
from game.drawing.rect import Point
from game.drawing.theme import Colour

ART_RADIUS = 100  # art is defined at this size and scaled down, since browsers round small letters
Defined = TypeVar("Defined", bound=Hashable)


def css_colour(colour: Colour | None) -> str:
    return f"#{bytes(colour).hex()}" if colour else "none"


def data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _png(bitmap: Bitmap) -> bytes:
    """Pillow would do this, but it cannot run in a browser."""

    def chunk(kind: bytes, content: bytes) -> bytes:
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    stride = 4 * bitmap.width
    rows = b"".join(b"\0" + bitmap.rgba[start : start + stride] for start in range(0, len(bitmap.rgba), stride))
    header = struct.pack(">IIBBBBB", bitmap.width, bitmap.height, 8, 6, 0, 0, 0)  # eight bits each, with opacity
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _points(points: Iterable[Point], unit: float) -> str:
    return " ".join(f"{_number(x * unit)},{_number(y * unit)}" for x, y in points)


def _element(tag: str, unit: float = 1, **attributes: str | float) -> Element:
    """Numbers are lengths, and are multiplied by the unit. An underscore in a name stands for a hyphen."""
    written = {
        name.replace("_", "-"): value if isinstance(value, str) else _number(value * unit)
        for name, value in attributes.items()
    }
    return Element(tag, written)


def _rect(place: Place, unit: float = 1, **attributes: str | float) -> Element:
    x, y, width, height = place
    return _element("rect", unit, x=x, y=y, width=width, height=height, **attributes)


def _text(mark: marks.Text, unit: float) -> Element:
    x, y = mark.at
    text = _element("text", unit, x=x, y=y, font_size=mark.size, textLength=mark.width, fill=css_colour(mark.colour))
    text.set("lengthAdjust", "spacingAndGlyphs")
    if mark.face == "bold":
        text.set("font-weight", "700")
    if mark.right_to_left:
        text.attrib |= {"direction": "rtl", "text-anchor": "end"}
    text.text = mark.text
    return text


def _shape(mark: Mark, unit: float) -> Element:
    """Return the element for a mark that refers to no definition."""
    match mark:
        case marks.Box(place, fill, edge, radius):
            return _rect(place, unit, rx=radius, fill=css_colour(fill), stroke=css_colour(edge))
        case marks.Path(points, colour, width, closed):
            tag = "polygon" if closed else "polyline"
            return _element(tag, unit, points=_points(points, unit), stroke=css_colour(colour), stroke_width=width)
        case marks.Dashes(start, end, count, colour, width):
            step = math.dist(start, end) / count
            line = _shape(marks.Path((start, end), colour, width), unit)
            line.set("stroke-dasharray", _points([(step * INKED, step * (1 - INKED))], unit))
            return line
        case marks.Polygon(points, colour):
            return _element("polygon", points=_points(points, unit), fill=css_colour(colour))
        case marks.Circle((x, y), radius, colour, 0):
            return _element("circle", unit, cx=x, cy=y, r=radius, fill=css_colour(colour))
        case marks.Circle((x, y), radius, colour, width):
            middle = max(0, radius - width / 2)
            return _element("circle", unit, cx=x, cy=y, r=middle, stroke=css_colour(colour), stroke_width=width)
        case marks.Text():
            return _text(mark, unit)
        case marks.Veil(colour, opacity):
            return _element("rect", width="100%", height="100%", fill=css_colour(colour), opacity=str(opacity))
    raise TypeError(mark)


def _clip_to_place(place: Place) -> Element:
    clip = Element("clipPath")
    clip.append(_rect(place))
    return clip


def _clip_to_polygons(polygons: Iterable[Iterable[Point]]) -> Element:
    clip = Element("clipPath")
    clip.extend(_element("polygon", points=_points(points, ART_RADIUS)) for points in polygons)
    return clip


def _hex_pattern(grid: marks.Grid) -> Element:
    """The tile is two hexes wide and one high, with the middle of a hex at its top left corner."""
    side = grid.pitch / math.sqrt(3)
    x, y = grid.through
    tile = {"x": x % (3 * side), "y": y % grid.pitch, "width": 3 * side, "height": grid.pitch}
    pattern = Element("pattern", {name: f"{length:.4f}" for name, length in tile.items()})  # errors would add up
    pattern.attrib |= {"patternUnits": "userSpaceOnUse", "fill": "none"}
    for edge in (0, grid.pitch):
        corners = [(0.5 * side, grid.pitch / 2), (side, edge), (2 * side, edge), (2.5 * side, grid.pitch / 2)]
        pattern.append(_shape(marks.Path(((0, grid.pitch / 2), *corners, (3 * side, grid.pitch / 2)), grid.colour), 1))
    return pattern


class SvgPainter:
    """It paints all the pictures of one page, so that what they share is defined once."""

    def __init__(self) -> None:
        self.definitions = Element("defs")
        self._links: dict[Hashable, str] = {}

    def paint(self, picture: Iterable[Mark], size: Point) -> Element:
        svg = Element("svg", {"viewBox": f"0 0 {size[0]} {size[1]}", "fill": "none"})
        group = svg
        for mark in picture:
            if isinstance(mark, marks.Clip):
                group = SubElement(svg, "g", {"clip-path": f"url({self._link(mark.place, _clip_to_place)})"})
            else:
                group.extend(self._elements(mark))
        return svg

    def _elements(self, mark: Mark) -> list[Element]:
        match mark:
            case marks.Stamp(art, radius, points, degrees):
                link = self._link(art, self._art)
                turned = f"rotate({degrees})" if degrees else ""
                sized = f"{turned}scale({radius / ART_RADIUS:.3g})"
                return [_element("use", href=link, transform=f"translate({_points([at], 1)}){sized}") for at in points]
            case marks.Backdrop(art, (x, y, width, height)):
                matrix = width / 2 / ART_RADIUS, 0, 0, height / 2 / ART_RADIUS, x + width / 2, y + height / 2
                return [_element("use", href=self._link(art, self._art), transform=f"matrix{matrix}")]
            case marks.Grid():
                return [_rect(mark.place, fill=f"url({self._link(mark, _hex_pattern)})")]
        return [_shape(mark, 1)]

    def _link(self, thing: Defined, define: Callable[[Defined], Element]) -> str:
        """Return the link to a thing's definition, which is made the first time that it is wanted."""
        if thing not in self._links:
            definition = define(thing)
            name = f"d{len(self._links)}"
            definition.set("id", name)
            self.definitions.append(definition)
            self._links[thing] = f"#{name}"
        return self._links[thing]

    def _art(self, art: Art) -> Element:
        if isinstance(art, Bitmap):
            image = _element("image", ART_RADIUS, x=-1, y=-1, width=2, height=2, preserveAspectRatio="none")
            image.set("href", data_url("image/png", _png(art)))
            image.set("image-rendering", "pixelated" if art.crisp else "auto")
            return image
        group = Element("g")
        group.extend(_shape(mark, ART_RADIUS) for mark in art.marks)
        if art.stain:
            filled = tuple(mark.points for mark in art.marks if isinstance(mark, marks.Polygon))
            stained = SubElement(group, "g", {"clip-path": f"url({self._link(filled, _clip_to_polygons)})"})
            SubElement(stained, "use", href=self._link(art.stain, self._art), transform=f"scale({art.reach})")
        return group
