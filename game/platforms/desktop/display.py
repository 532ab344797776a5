"""A tree as it stands in the window: where each node is, what is scrolled, and what has the focus."""

from typing import NamedTuple

from pygame import Surface

from game.drawing.canvas import Canvas, place_of
from game.drawing.marks import Backdrop, Mark
from game.drawing.rect import Point, Rect
from game.export.bitmaps.painter import Painter
from game.platforms.desktop.changes import changed_parts
from game.platforms.desktop.field import Field
from game.platforms.desktop.layout import Box, lay_out
from game.platforms.desktop.looks import colour_of, draw_node, draw_scrollbar, draw_tooltip
from game.ui.easel import Picture
from game.ui.nodes import Fill, Node
from game.ui.room import Room
from game.ui.shown import Shown

_TAKE_THE_POINTER = ("button", "copy", "field", "slider", "board")
_TAKE_THE_FOCUS = ("button", "copy", "field", "slider")


class Target(NamedTuple):
    """A node that answers the pointer."""

    node: Node
    rect: Rect
    seen: Rect  # the part of it that is not scrolled away
    overflow: float = 0  # how far it can scroll

    def local(self, point: Point) -> Point:
        return point[0] - self.rect.x, point[1] - self.rect.y

    def in_the_window(self, rect: Rect) -> Rect:
        return rect.move(*self.rect.topleft)


class _Stop(NamedTuple):
    """A place that Tab stops at. Its heights are as if nothing were scrolled."""

    box: Box
    top: float
    column: tuple[float, float]  # the top and the height of the nearest that it is in
    scrollers: list[tuple[Box, float]]  # that it is in, the outermost first, each with its top


def _stops_in(box: Box, top: float, column: tuple[float, float], scrollers: list[tuple[Box, float]]) -> list[_Stop]:
    node = box.node
    takes_focus = node.role in _TAKE_THE_FOCUS and node.barred is None
    stops = [_Stop(box, top, column, scrollers)] if takes_focus or box.overflow else []
    if node.role == "column":
        column = top, box.height + box.overflow
    if box.overflow:
        scrollers = [*scrollers, (box, top)]
    for _, down, child in box.children:
        stops += _stops_in(child, top + down, column, scrollers)
    return stops


def _new_field(node: Node) -> Field:
    return Field(str(node.value), int(node.most), node.style.wrap)


class Display:
    def __init__(self) -> None:
        self.focus: str | None = None
        self.hovered: str | None = None
        self.targets: list[Target] = []  # of the top layer, the uppermost last
        self.pictures: dict[str, Picture] = {}
        self.fields: dict[str, Field] = {}
        self._offsets: dict[tuple[str, str], float] = {}  # of the scrollers that are not where they open, by layer
        self._lasting: set[tuple[str, str]] = set()  # those that come back as they were left
        self._top_layer = ""
        self._root: Box | None = None
        self._painted_in: object = None  # all that the last painting depended on, besides its tree
        self._shut: list[str] = []  # the lines that could be opened

    # Painting

    def paint(self, shown: Shown, room: Room, surface: Surface, scale: float) -> None:
        self._shown = shown
        self._surface = surface
        self._scale = scale
        self._canvas = Canvas((room.width, room.height), shown.theme)
        self._top_layer = shown.top
        earlier = self._root
        self._root = lay_out(shown.tree, room.width, room.height)
        self._follow_the_fields()
        self._reveal_what_has_opened()
        self.pictures = {}
        state = shown.top, room, scale, shown.theme, self.hovered, self.focus, dict(self._offsets)
        if earlier and state == self._painted_in and len(self._root.children) == 1 and self.focus is None:
            self._paint_changes(earlier, self._root)
        else:
            self._paint_all(self._root)
        self._flush()
        self._painted_in = state

    def _paint_all(self, root: Box) -> None:
        self._canvas.box(self._canvas.area, self._canvas.theme.ground)
        for x, y, box in root.children:
            self._layer = box.node.id
            self.targets = []
            if box.node.role == "dialog":
                self._canvas.veil()
            self._draw(box, x, y)
        ids = {(layer.id, node.id) for layer in root.node.children for node in layer.walk() if node.style.scroll}
        self._offsets = {key: offset for key, offset in self._offsets.items() if key in ids or key in self._lasting}

    def _paint_changes(self, earlier: Box, root: Box) -> None:
        """What has not changed is still on the window's surface, and keeps its targets."""
        for box, rect, background in changed_parts(earlier, root, 0, 0, "ground"):
            self.targets = [each for each in self.targets if not rect.inflate(1, 1).contains(each.seen)]
            if box.node.role == "board":
                self._draw_board(box.node, rect, background)
                self._draw_children(box, rect.x, rect.y)
            else:
                self._canvas.box(rect, colour_of(self._canvas.theme, background))
                self._draw(box, rect.x, rect.y)

    def paint_tooltip(self, target: Target) -> None:
        node = target.node
        picture = self.pictures.get(node.id)
        if picture and picture.tip_place:
            draw_tooltip(self._canvas, picture.tip, target.in_the_window(picture.tip_place))
        elif node.barred or node.tip or (node.key and node.style.kind != "primary"):
            words = " ".join(filter(None, (node.barred, node.tip, node.key and f"Key: {node.key}")))
            draw_tooltip(self._canvas, words, target.seen)
        if self._canvas.marks:
            self._painted_in = None  # it lies over the rest
        self._flush()

    def _flush(self) -> None:
        Painter(self._surface, self._scale).paint(self._canvas.marks)
        self._canvas.marks = []

    def _paint_inset(self, marks: list[Mark], target: Target) -> None:
        """Paint a board's or a field's own marks, over all that has been drawn so far."""
        self._flush()
        scale = self._scale
        self._surface.set_clip(Painter(self._surface, scale).pixels(place_of(target.seen)))
        corner = round(target.rect.x * scale), round(target.rect.y * scale)
        Painter(self._surface, scale, corner).paint(marks)
        self._surface.set_clip(None)
        self._canvas.clip_to(self._canvas.clip)

    def _draw(self, box: Box, x: float, y: float) -> None:
        canvas = self._canvas
        node = box.node
        rect = Rect(x, y, box.width, box.height)
        is_on_top = self._layer == self._top_layer
        if node.role == "board":
            self._draw_board(node, rect)
        elif node.role == "field":
            self._draw_field(node, rect, is_on_top)
        else:
            draw_node(canvas, node, rect, is_on_top and node.id == self.hovered)
            if node.tip or node.role in _TAKE_THE_POINTER or box.overflow:
                self.targets.append(Target(node, rect, rect.clip(canvas.clip), box.overflow))
        if box.overflow:
            self._draw_scrolled(box, rect)
        else:
            self._draw_children(box, x, y)
        if is_on_top and node.id == self.focus and node.role != "field":
            canvas.box(rect.inflate(-2, -2) if box.overflow else rect.inflate(4, 4), None, canvas.theme.ink, 8)

    def _draw_children(self, box: Box, x: float, y: float) -> None:
        clip = self._canvas.clip
        for left, top, child in box.children:
            if y + top < clip.bottom and y + top + child.height > clip.y:
                self._draw(child, x + left, y + top)

    def _draw_scrolled(self, box: Box, rect: Rect) -> None:
        offset = self._offset_of(box.node, box.overflow, self._layer)
        with self._canvas.clipped(rect):
            self._draw_children(box, rect.x, rect.y - offset)
        draw_scrollbar(self._canvas, rect, offset, box.overflow)

    def _draw_board(self, node: Node, rect: Rect, background: Fill | None = None) -> None:
        """The background is painted first, unless the picture will hide it."""
        if rect.is_empty:
            return
        target = Target(node, rect, rect.clip(self._canvas.clip))
        self.targets.append(target)
        picture = self.pictures[node.id] = self._shown.picture(node.id, rect.size)
        if background and not any(
            isinstance(mark, Backdrop) and mark.place[2:] == picture.size for mark in picture.marks[:4]
        ):
            self._canvas.box(rect, colour_of(self._canvas.theme, background))
        self._paint_inset(picture.marks, target)

    def _draw_field(self, node: Node, rect: Rect, is_on_top: bool) -> None:
        target = Target(node, rect, rect.clip(self._canvas.clip))
        self.targets.append(target)
        field = self.fields[node.id] if is_on_top else _new_field(node)
        self._paint_inset(field.drawn(rect.size, self._canvas.theme, is_on_top and node.id == self.focus), target)

    def _follow_the_fields(self) -> None:
        """A field keeps its caret for as long as the screen agrees with its text, or has yet to be given it."""
        earlier = self.fields
        self.fields = {}
        for id, node in self._shown.nodes.items():
            if node.role == "field":
                kept = earlier.get(id)
                self.fields[id] = kept if kept and kept.given == node.value else _new_field(node)
                if node.focus and not kept:
                    self.focus = id

    # Finding things

    def target(self, id: str | None) -> Target | None:
        return next((each for each in self.targets if each.node.id == id), None) if id else None

    @property
    def typing_in(self) -> Field | None:
        return self.fields.get(self.focus or "")

    def under(self, point: Point) -> Target | None:
        """A control comes before any text with a tooltip that is inside it."""
        there = [each for each in reversed(self.targets) if each.seen.holds(point)]
        return min(there, key=lambda each: each.node.role not in _TAKE_THE_POINTER, default=None)

    def scroller_under(self, point: Point) -> Target | None:
        return next((each for each in reversed(self.targets) if each.overflow and each.seen.holds(point)), None)

    # Scrolling and the focus

    def _offset_of(self, node: Node, overflow: float, layer: str) -> float:
        return min(overflow, self._offsets.get((layer, node.id), overflow if node.style.scroll == "end" else 0))

    def scroll(self, node: Node, overflow: float, down: float) -> None:
        key = self._top_layer, node.id
        self._offsets[key] = max(0, self._offset_of(node, overflow, self._top_layer) + down)
        if node.style.scroll == "as left":
            self._lasting.add(key)
        elif node.style.scroll == "end" and self._offsets[key] >= overflow:
            del self._offsets[key]

    def _all_stops(self) -> list[_Stop]:
        return _stops_in(self._root.children[-1].box, 0, (0, 0), []) if self._root else []

    def move_focus(self, way: int) -> None:
        ids = [stop.box.node.id for stop in self._all_stops() if not stop.box.node.skipped]
        if self.focus in ids:
            self.focus = ids[(ids.index(self.focus) + way) % len(ids)]
        elif ids:
            self.focus = ids[0 if way > 0 else -1]
        if self.typing_in:
            self.typing_in.greet()
        self.reveal(self.focus)

    def reveal(self, id: str | None, with_its_column: bool = False) -> None:
        """Scroll a control into sight, or as much as will fit of the column that it heads."""
        for box, top, column, scrollers in (stop for stop in self._all_stops() if stop.box.node.id == id):
            height = column[0] + column[1] - top if with_its_column else box.height
            for scroller, start in reversed(scrollers):
                offset = self._offset_of(scroller.node, scroller.overflow, self._top_layer)
                wanted = min(top - start - 4, max(offset, top - start + height + 4 - scroller.height))
                self.scroll(scroller.node, scroller.overflow, wanted - offset)
                top -= self._offset_of(scroller.node, scroller.overflow, self._top_layer)

    def _reveal_what_has_opened(self) -> None:
        nodes = self._shown.nodes
        for id in self._shut:
            if id in nodes and nodes[id].opened:
                self.reveal(id, with_its_column=True)
        self._shut = [id for id, node in nodes.items() if node.opened is False]
