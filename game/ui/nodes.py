"""The tree that a screen is. `widgets.py` has the functions that make its nodes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict

from msgspec import Struct

from game.drawing.marks import Art
from game.ui.easel import Easel

Action = Callable[[], object]
Role = Literal[
    "layers",  # a screen, and the dialogs over it
    "dialog",
    "column",
    "row",
    "grid",
    "table",
    "line",  # of a table, whose first holds the headings
    "cell",
    "text",
    "heading",
    "button",
    "copy",  # a button that puts its value on the clipboard
    "field",
    "slider",
    "meter",
    "picture",
    "board",
    "unseen",  # words for a screen reader alone
    "keys",  # shortcuts that have no button in sight
]
Tone = Literal["ink", "dim", "accent", "thrust", "danger"] | int
"""One of the theme's colours, or the number of a side."""
Align = Literal["start", "center", "end", "stretch"]
Fill = Literal["ground", "panel", "raised"]
OpensAt = Literal["start", "end", "as left"]
Kind = Literal["plain", "primary", "large", "quiet"]


class Style(Struct, frozen=True, cache_hash=True, omit_defaults=True, gc=False):
    """All that a screen can say of how a node looks. The desktop and the page both follow it."""

    grow: float = 0  # its share of the spare room in its row or column
    width: float = 0  # fixed, or in a row that wraps the least that it grows from
    height: float = 0  # fixed, or the least if it grows
    widest: float = 0  # with more room than this, it stands in the middle
    gap: float = 0
    pad: float = 0
    align: Align | None = None  # of a row's or a column's children across it, or of text
    wrap: bool = False
    scroll: OpensAt | None = None  # at its end, it follows what is added
    least: float = 0  # the width of a grid's columns
    fill: Fill | None = None
    edge: Tone | Literal["edge"] | None = None  # a rounded border
    tone: Tone | None = None
    size: float = 14
    face: Literal["regular", "bold", "mono"] = "regular"
    kind: Kind = "plain"


class Placing(TypedDict, total=False):
    """What any node may say of its place."""

    grow: float
    width: float
    height: float
    widest: float


class Boxing(Placing, total=False):
    """What a row, a column or a grid may say as well."""

    pad: float
    align: Align
    fill: Fill | None
    edge: Tone | Literal["edge"] | None


@dataclass(slots=True, eq=False)
class Handlers:
    """What a node does. It has no part in how the node looks, so trees are compared without it."""

    press: Action | None = None
    preview: Callable[[bool], object] | None = None
    change: Callable[[Any], object] | None = None
    keys: Mapping[str, Action] = field(default_factory=dict)
    draw: Callable[[Easel], object] | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handlers)

    def __hash__(self) -> int:
        return 0


class Node(Struct, frozen=True, cache_hash=True):
    role: Role
    label: str = ""
    style: Style = Style()
    children: "tuple[Node, ...]" = ()
    id: str = ""  # serves input, focus and tests, so no two on a screen share one
    value: str | float | Art | None = None
    most: float = 0  # the end of a slider, or the characters in a field
    degrees: int = 0  # by which a picture is turned
    previews: bool = False  # it does something when it is pointed at
    chosen: bool | None = None  # for a button that is on or off
    opened: bool | None = None  # for a button that opens something beneath it
    barred: str | None = None  # why it cannot be used now. Empty if that needs no saying
    tip: str = ""
    key: str = ""
    spoken: str = ""  # its name for a screen reader, where the label would not do
    live: bool = False  # a screen reader says it whenever it changes
    focus: bool = False  # it takes the focus when it appears
    deferred: bool = False  # a field that gives its text only once the player leaves it or presses Enter
    numeric: bool = False  # a field for which a touch screen offers digits
    finds: bool | None = None  # for a search, which Enter presses: whether it has found anything to take
    skipped: bool = False  # Tab passes over it, since a field beside it does the same
    picks_files: bool = False  # a button that opens the browser's own file picker on the site, in place of its press
    handlers: Handlers | None = None

    def walk(self) -> "Iterator[Node]":
        """Give it and all that is in it, in reading order."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            if node.children:
                waiting += node.children[::-1]
