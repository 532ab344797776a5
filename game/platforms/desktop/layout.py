"""Lays a tree out in rows and columns, as the page's style sheet does."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from game.drawing.fonts import Face
from game.drawing.measuring import Measured, measured
from game.ui.nodes import Align, Node

CONTROL = 32  # the least height and width of a button
BUTTON_PAD = 10, 4
BUTTON_GAP = 6
CHEVRON = 18  # the room for the mark of a line that opens
FIELD_OF_LINES = 200
METER = 5
CELL_PAD = 6, 4
TOOLS_PAD = 6
DIALOG_MARGIN = 8
SCROLLBAR = 7
_HAVE_NO_PLACE = ("unseen", "keys")


class Placed(NamedTuple):
    x: float
    y: float
    box: "Box"


class Box(NamedTuple):
    """A node with its size. Its children are placed from its own top left corner."""

    node: Node
    width: float
    height: float
    children: tuple[Placed, ...] = ()
    overflow: float = 0  # how far it can scroll


def _in_sight(node: Node) -> list[Node]:
    return [child for child in node.children if child.role not in _HAVE_NO_PLACE]


def type_of(node: Node) -> tuple[float, Face]:
    """The size and face of a node's label."""
    return (16, "bold") if node.style.kind in ("primary", "large") else (node.style.size, node.style.face)


def label_of(node: Node, width: float = 0) -> Measured:
    size, face = type_of(node)
    whole = measured(node.label, size, face)
    return measured(node.label, size, face, max(1, width)) if width and whole.width > width else whole


def _side_by_side(nodes: Sequence[Node], gap: float) -> float:
    return sum(map(natural_width, nodes)) + gap * max(0, len(nodes) - 1)


@lru_cache(maxsize=4096)
def natural_width(node: Node) -> float:
    """The width at which nothing in it need wrap."""
    style = node.style
    if style.width:
        return style.width
    children = _in_sight(node)
    match node.role:
        case "text" | "heading":
            return label_of(node).width
        case "button" | "copy":
            inside = _side_by_side(children, BUTTON_GAP) if children else label_of(node).width
            return max(CONTROL, inside + 2 * BUTTON_PAD[0] + (0 if node.opened is None else CHEVRON))
        case "row" | "grid" | "line":
            return _side_by_side(children, style.gap) + 2 * style.pad
        case "field" | "slider":
            return 160
    return max(map(natural_width, children), default=0) + 2 * style.pad


@lru_cache(maxsize=4096)
def lay_out(node: Node, width: float, height: float | None = None) -> Box:
    """With no height given, it takes what it needs. A part that has not changed is not laid out again."""
    style = node.style
    if height is None and style.height and not (style.grow and node.children and node.role != "board"):
        height = style.height
    match node.role:
        case "layers":
            assert height is not None
            return Box(node, width, height, tuple(_layer(child, width, height) for child in node.children))
        case "column" | "dialog" | "cell":
            return _column(node, width, height)
        case "row":
            children, needed = _row(node, _in_sight(node), width, height, (style.pad, style.pad), style.gap)
        case "grid":
            children, needed = _grid(node, width)
        case "table":
            children, needed = _table(node, width)
        case "button" | "copy":
            children, needed = _button(node, width, height)
        case "board":
            children, needed = _tools(node, width, height or 0), 0
        case _:
            children, needed = (), _height_of_leaf(node, width)
    return Box(node, width, max(needed, style.height) if height is None else height, children)


def _height_of_leaf(node: Node, width: float) -> float:
    if node.role == "field":
        return FIELD_OF_LINES if node.style.wrap else CONTROL
    if node.role in ("text", "heading"):
        return label_of(node, width).height if node.label else 0
    return METER if node.role == "meter" else CONTROL


def _layer(node: Node, width: float, height: float) -> Placed:
    if node.role != "dialog":
        return Placed(0, 0, lay_out(node, width, height))
    tallest = height - 2 * DIALOG_MARGIN
    box = lay_out(node, min(node.style.widest, width - 2 * DIALOG_MARGIN))
    if node.style.grow or box.height > tallest:
        box = lay_out(node, box.width, tallest)
    return Placed((width - box.width) / 2, (height - box.height) / 2, box)


def _offset(align: Align | None, spare: float) -> float:
    return {"center": spare / 2, "end": spare}.get(align or "start", 0)


def _width_in_column(node: Node, align: Align | None, room: float) -> float:
    if node.style.widest:
        return min(room, node.style.widest)
    return min(room, natural_width(node)) if node.style.width or align not in (None, "stretch") else room


def _heights_in_column(nodes: list[Node], widths: list[float], room: float, scrolls: bool) -> list[float | None]:
    """Those that grow share what is spare. If nothing is, those that scroll give way. None is a natural height."""
    pairs = list(zip(nodes, widths, strict=True))
    spare = room - sum(lay_out(node, width).height for node, width in pairs if not node.style.grow)
    growth = sum(node.style.grow for node in nodes)
    yielding = sum(lay_out(node, width).height for node, width in pairs if node.style.scroll and not node.style.grow)
    heights: list[float | None] = []
    for node, width in pairs:
        style = node.style
        if style.grow:
            least = lay_out(node, width).height if scrolls else style.height
            heights.append(max(least, spare * style.grow / growth))
        elif style.scroll and spare < 0 and yielding and not scrolls:
            heights.append(max(0, lay_out(node, width).height * (1 + spare / yielding)))
        else:
            heights.append(None)
    return heights


def _stacked(node: Node, width: float, height: float | None) -> tuple[tuple[Placed, ...], float]:
    style = node.style
    nodes = _in_sight(node)
    room = width - 2 * style.pad
    widths = [_width_in_column(child, style.align, room) for child in nodes]
    heights: Sequence[float | None] = [None] * len(nodes)
    if height is not None:
        inside = height - 2 * style.pad - style.gap * (len(nodes) - 1)
        heights = _heights_in_column(nodes, widths, inside, bool(style.scroll))
    children = []
    top = style.pad
    for child, across, down in zip(nodes, widths, heights, strict=True):
        box = lay_out(child, across) if down is None else lay_out(child, across, down)
        left = _offset("center" if child.style.widest else style.align, room - across)
        children.append(Placed(style.pad + left, top, box))
        top += box.height + style.gap
    return tuple(children), top + style.pad - (style.gap if nodes else 0)


def _column(node: Node, width: float, height: float | None) -> Box:
    children, needed = _stacked(node, width, height)
    if height is None:  # its own height is then the least that it takes, and what grows in it fills that
        return (
            Box(node, width, needed, children)
            if needed >= node.style.height
            else _column(node, width, node.style.height)
        )
    if not node.style.scroll or needed <= height + 0.5:
        return Box(node, width, height, children)
    children, needed = _stacked(node, width - max(0, SCROLLBAR - node.style.pad), height)
    return Box(node, width, height, children, needed - height)


def _lines_of(nodes: list[Node], room: float, gap: float) -> Iterator[list[Node]]:
    line: list[Node] = []
    used = 0.0
    for node in nodes:
        if line and used + natural_width(node) > room + 0.01:
            yield line
            line = []
            used = 0
        line.append(node)
        used += natural_width(node) + gap
    yield line


def _widths_in_row(nodes: list[Node], room: float, wraps: bool) -> list[float]:
    widths = [0 if node.style.grow and not wraps else min(room, natural_width(node)) for node in nodes]
    spare = room - sum(widths)
    if spare >= 0:
        weights = [node.style.grow for node in nodes]
    else:
        fixed = ("button", "copy", "picture")
        weights = [0 if n.role in fixed or n.style.width else width for n, width in zip(nodes, widths, strict=True)]
    total = sum(weights) or 1
    return [max(0, width + spare * weight / total) for width, weight in zip(widths, weights, strict=True)]


def _row(
    node: Node, nodes: list[Node], width: float, height: float | None, pad: tuple[float, float], gap: float
) -> tuple[tuple[Placed, ...], float]:
    style = node.style
    room = width - 2 * pad[0]
    children = []
    top = pad[1]
    for line in _lines_of(nodes, room, gap) if style.wrap else [nodes]:
        widths = _widths_in_row(line, room - gap * (len(line) - 1), style.wrap)
        if height is None or style.wrap:
            tallest = max((each.height for each in map(lay_out, line, widths)), default=0)
        else:
            tallest = height - 2 * pad[1]
        left = pad[0]
        for child, across in zip(line, widths, strict=True):
            box = lay_out(child, across, tallest) if style.align == "stretch" else lay_out(child, across)
            children.append(Placed(left, top + _offset(style.align or "center", tallest - box.height), box))
            left += across + gap
        top += tallest + gap
    return tuple(children), top - gap + pad[1]


def _button(node: Node, width: float, height: float | None) -> tuple[tuple[Placed, ...], float]:
    across, down = BUTTON_PAD
    width -= 0 if node.opened is None else CHEVRON
    if not node.children:
        return (), max(CONTROL, label_of(node, width - 2 * across + 0.01).height + 2 * down)
    needed = max(CONTROL, _row(node, _in_sight(node), width, None, BUTTON_PAD, BUTTON_GAP)[1])
    return _row(node, _in_sight(node), width, height or needed, BUTTON_PAD, BUTTON_GAP)


def _grid(node: Node, width: float) -> tuple[tuple[Placed, ...], float]:
    style = node.style
    nodes = _in_sight(node)
    room = width - 2 * style.pad + style.gap
    columns = max(1, min(len(nodes), int(room // (style.least + style.gap))))
    across = room / columns - style.gap
    children = []
    top = style.pad
    for first in range(0, len(nodes), columns):
        line = nodes[first : first + columns]
        tallest = max(lay_out(child, across).height for child in line)
        for number, child in enumerate(line):
            children.append(Placed(style.pad + number * room / columns, top, lay_out(child, across, tallest)))
        top += tallest + style.gap
    return tuple(children), top + style.pad - (style.gap if nodes else 0)


def _shared(wanted: list[float], room: float) -> list[float]:
    """With too little room, narrow columns have what they want, and the wide ones share the rest."""
    if sum(wanted) <= room:
        return [each * room / sum(wanted) for each in wanted]
    widest = room
    for count, each in enumerate(sorted(wanted)):
        widest = room / (len(wanted) - count)
        if each > widest:
            break
        room -= each
    return [min(each, widest) for each in wanted]


def _table(node: Node, width: float) -> tuple[tuple[Placed, ...], float]:
    across, down = CELL_PAD
    columns = zip(*(line.children for line in node.children), strict=True)
    widths = _shared([max(map(natural_width, cells)) + 2 * across for cells in columns], width)
    lines = []
    top = 0.0
    for line in node.children:
        cells = [lay_out(cell, each - 2 * across + 0.01) for cell, each in zip(line.children, widths, strict=True)]
        height = max(cell.height for cell in cells) + 2 * down
        lefts = accumulate(widths, initial=across)
        placed = (Placed(left, (height - cell.height) / 2, cell) for left, cell in zip(lefts, cells, strict=False))
        lines.append(Placed(0, top, Box(line, width, height, tuple(placed))))
        top += height
    return tuple(lines), top


def _tools(node: Node, width: float, height: float) -> tuple[Placed, ...]:
    """They stand at the right of a board's foot, and go on upward if one line is too short for them."""
    children = []
    bottom = height - TOOLS_PAD
    for line in reversed(list(_lines_of(_in_sight(node), width - 2 * TOOLS_PAD, 4))):
        left = width - TOOLS_PAD - _side_by_side(line, 4)
        for tool in line:
            box = lay_out(tool, natural_width(tool))
            children.append(Placed(left, bottom - box.height, box))
            left += box.width + 4
        bottom -= CONTROL + 4
    return tuple(children)
