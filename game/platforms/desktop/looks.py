"""How each kind of node looks on the desktop."""

from game.drawing.canvas import Canvas
from game.drawing.marks import Bitmap, Figure
from game.drawing.measuring import LEADING, Measured
from game.drawing.rect import Rect
from game.drawing.theme import Colour, Theme, mix
from game.platforms.desktop.layout import BUTTON_PAD, CHEVRON, label_of, type_of
from game.ui.nodes import Align, Node, Tone

KNOB = 8  # its radius
TOOLTIP = 320  # the widest


def colour_of(theme: Theme, tone: Tone | str | None) -> Colour:
    colour: Colour = theme.side(tone) if isinstance(tone, int) else getattr(theme, tone or "ink")
    return colour


def _draw_label(canvas: Canvas, node: Node, label: Measured, rect: Rect, colour: Colour, align: Align | None) -> None:
    size, face = type_of(node)
    top = rect.y
    for line in label.lines:
        share = {"center": 0.5, "end": 1}.get(align or ("end" if line.right_to_left else "start"), 0)
        canvas.measured_line(line, (rect.x + (rect.w - line.width) * share, top), size, face, colour)
        top += size * LEADING


def _draw_button(canvas: Canvas, node: Node, rect: Rect, hovered: bool) -> None:
    theme = canvas.theme
    kind = node.style.kind
    if node.barred is not None:
        fill, edge, ink = theme.panel, theme.panel if kind == "quiet" else theme.edge, theme.faint
    elif node.chosen:
        fill, edge, ink = theme.chosen, theme.accent, theme.ink
    elif kind == "primary":
        fill, edge, ink = theme.accent, theme.accent, theme.ground
    elif kind == "quiet":
        fill, edge, ink = theme.panel, theme.panel, theme.dim
    else:
        fill, edge, ink = theme.raised, theme.edge, theme.ink
    canvas.box(rect, mix(fill, theme.ink, 0.14) if hovered and node.barred is None else fill, edge, 6)
    if node.chosen and node.barred is None:
        canvas.box(rect.inflate(-2, -2), None, edge, 5)
    if not node.children:
        place = rect if node.opened is None else rect.resized(w=rect.w - CHEVRON)
        label = label_of(node, place.w - 2 * BUTTON_PAD[0] + 0.01)
        _draw_label(canvas, node, label, place.inflate(0, label.height - rect.h), ink, "center")
    if node.opened is not None:
        tip = rect.right - CHEVRON + 2, rect.centery + (-4 if node.opened else 4)
        canvas.pointer(tip, 0 if node.opened else 180, 10, theme.dim)


def draw_node(canvas: Canvas, node: Node, rect: Rect, hovered: bool) -> None:
    """Draw the node itself, and not its children."""
    theme = canvas.theme
    style = node.style
    match node.role, node.value:
        case (("text" | "heading"), _):
            _draw_label(canvas, node, label_of(node, rect.w), rect, colour_of(theme, style.tone), style.align)
        case (("button" | "copy"), _):
            _draw_button(canvas, node, rect, hovered)
        case "meter", (int() | float()) as share:
            canvas.bar(rect, share, colour_of(theme, style.tone))
        case "slider", int(place):
            track = Rect(rect.x + KNOB, rect.centery - 2, rect.w - 2 * KNOB, 4)
            share = place / (node.most or 1)
            canvas.bar(track, share, theme.accent)
            canvas.circle((track.x + track.w * share, rect.centery), KNOB, theme.ink)
        case "picture", (Figure() | Bitmap()) as art:
            canvas.stamp(art, rect.center, rect.w / 2 / (art.reach if isinstance(art, Figure) else 1), node.degrees)
        case "line", _:
            canvas.box(Rect(rect.x, rect.bottom - 1, rect.w, 1), theme.edge)
        case _ if style.fill or style.edge is not None:
            edge = None if style.edge is None else colour_of(theme, style.edge)
            canvas.box(rect, style.fill and colour_of(theme, style.fill), edge, 8 if edge else 0)


def draw_scrollbar(canvas: Canvas, rect: Rect, offset: float, overflow: float) -> None:
    length = max(20, rect.h * rect.h / (rect.h + overflow))
    canvas.box(
        Rect(rect.right - 5, rect.y + (rect.h - length) * offset / overflow, 4, length), canvas.theme.faint, radius=2
    )


def draw_tooltip(canvas: Canvas, words: str, about: Rect) -> None:
    """It stands above what it is about, if there is room there."""
    width, height = canvas.measure(words, width=min(TOOLTIP, canvas.area.w - 40))
    size = width + 20, height + 14
    if about.y > size[1] + 12:
        rect = Rect.at((about.centerx, about.y - 6), size, "midbottom")
    else:
        rect = Rect.at((about.centerx, about.bottom + 6), size, "midtop")
    rect = rect.moved_into(canvas.area.inflate(-8, -8))
    canvas.box(rect, canvas.theme.raised, canvas.theme.dim, 6)
    canvas.text(words, (rect.x + 10, rect.y + 7), width=width + 0.5, wrap=True)
