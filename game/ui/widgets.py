"""The nodes that screens are made of. Wherever children are taken, None is left out and lists are spread."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, Unpack

from msgspec.structs import replace

from game.drawing.fonts import Face
from game.drawing.marks import Art
from game.ui.easel import Easel
from game.ui.nodes import Action, Align, Boxing, Handlers, Kind, Node, OpensAt, Placing, Style, Tone

Child = Node | None | Iterable["Child"]
GAP = 8
LINE = 80  # characters, in a field of one line
_HEADINGS = {1: 24, 2: 17, 3: 14}


def spread(children: Iterable[Child]) -> tuple[Node, ...]:
    nodes: list[Node] = []
    for child in children:
        if isinstance(child, Node):
            nodes.append(child)
        elif child is not None:
            nodes += spread(child)
    return tuple(nodes)


def column(*children: Child, id: str = "", gap: float = GAP, **style: Unpack[Boxing]) -> Node:
    """Its children are as wide as it is, unless they are aligned."""
    return Node("column", "", Style(gap=gap, **style), spread(children), id)


def scroller(
    id: str,
    label: str,
    *children: Child,
    gap: float = GAP,
    opens_at: OpensAt = "start",
    **style: Unpack[Boxing],
) -> Node:
    """A column that scrolls when it has too little height. The label names it for a screen reader."""
    return Node("column", label, Style(gap=gap, scroll=opens_at, **style), spread(children), id)


def row(*children: Child, id: str = "", gap: float = 6, wrap: bool = False, **style: Unpack[Boxing]) -> Node:
    """With too little width, one that does not wrap narrows its text, but never its buttons."""
    return Node("row", "", Style(gap=gap, wrap=wrap, **style), spread(children), id)


def grid(*children: Child, least: float, id: str = "", gap: float = 6, **style: Unpack[Boxing]) -> Node:
    """As many equal columns as there is room for, each at least so wide."""
    return Node("grid", "", Style(gap=gap, least=least, **style), spread(children), id)


def table(label: str, headings: Sequence[str], lines: Iterable[Sequence[Node | str]]) -> Node:
    """Its cells wrap. An upright phone has room for about four columns."""

    def line(cells: Iterable[Node | str], heads: bool = False) -> Node:
        nodes = (text(cell, "dim" if heads else None) if isinstance(cell, str) else cell for cell in cells)
        return Node("line", children=tuple(Node("cell", children=(node,), value=heads) for node in nodes))

    return Node("table", label, children=(line(headings, heads=True), *map(line, lines)))


def spacer() -> Node:
    """It takes up the spare room, and so pushes what follows to the end."""
    return Node("row", "", Style(grow=1))


def text(
    words: str,
    tone: Tone | None = None,
    *,
    size: float = 14,
    face: Face = "regular",
    align: Align | None = None,
    tip: str = "",
    live: bool = False,
    id: str = "",
    **place: Unpack[Placing],
) -> Node:
    """It wraps, and is never cut off. No size is below 14."""
    return Node("text", words, Style(tone=tone, size=size, face=face, align=align, **place), (), id, tip=tip, live=live)


def heading(
    words: str,
    level: Literal[1, 2, 3] = 1,
    tone: Tone | None = None,
    *,
    size: float = 0,
    align: Align | None = None,
    tip: str = "",
    live: bool = False,
    **place: Unpack[Placing],
) -> Node:
    style = Style(tone=tone, size=size or _HEADINGS[level], face="bold", align=align, **place)
    return Node("heading", words, style, value=level, tip=tip, live=live)


def unseen(words: str, live: bool = False) -> Node:
    """Words for a screen reader, in place of something that others see."""
    return Node("unseen", words, live=live)


def button(
    id: str,
    label: str,
    press: Action | None,
    *content: Child,
    key: str = "",
    tip: str = "",
    kind: Kind = "plain",
    chosen: bool | None = None,
    opened: bool | None = None,
    barred: str = "",
    spoken: str = "",
    preview: Callable[[bool], object] | None = None,
    align: Align | None = None,
    **place: Unpack[Placing],
) -> Node:
    """It is barred if it has no `press`, or is given a reason. Any content is shown as a row, in place of the label.

    A screen reader calls it by the words that it shows, or by `spoken`. That must include the words shown, because
    people who use voice control say what they see. To say more of content with several lines, put `unseen` words in it.
    """
    is_barred = press is None or bool(barred)
    return Node(
        "button",
        label,
        Style(kind=kind, align=align, **place),
        spread(content),
        id,
        chosen=chosen,
        opened=opened,
        barred=barred if is_barred else None,
        tip=tip,
        key=key,
        spoken=spoken,
        previews=preview is not None,
        handlers=Handlers(None if is_barred else press, preview),
    )


def copy_button(id: str, label: str, copied: str, then: Action) -> Node:
    return Node("copy", label, id=id, value=copied, handlers=Handlers(then))


def file_button(id: str, label: str, otherwise: Action, tip: str = "") -> Node:
    """On the site it opens the browser's file picker, and the files come as if dropped. Elsewhere it is pressed."""
    return Node("button", label, id=id, tip=tip, picks_files=True, handlers=Handlers(otherwise))


def field(
    id: str,
    label: str,
    value: str,
    change: Callable[[str], object],
    *,
    longest: int = LINE,
    lines: bool = False,
    focus: bool = True,
    numeric: bool = False,
    **place: Unpack[Placing],
) -> Node:
    """It gives its text at every key. The label is for a screen reader. With `lines`, it can hold several."""
    style = Style(wrap=lines, **place)
    handlers = Handlers(change=change)
    return Node("field", label, style, (), id, value, longest, focus=focus, numeric=numeric, handlers=handlers)


def entry(
    id: str,
    label: str,
    value: str,
    enter: Callable[[str], object],
    *,
    longest: int = LINE,
    lines: bool = False,
    focus: bool = False,
    numeric: bool = False,
    **place: Unpack[Placing],
) -> Node:
    """A field that gives its text when the player leaves it. If that is refused, it shows its value again."""
    node = field(id, label, value, enter, longest=longest, lines=lines, focus=focus, numeric=numeric, **place)
    return replace(node, deferred=True)


def search_field(label: str, value: str, change: Callable[[str], object], take: Action | None, focus: bool) -> Node:
    """Enter in it never presses the main button. It calls `take` and leaves the field, if there is a `take`."""
    node = field("Search", label, value, change, focus=focus, grow=1)
    return replace(node, finds=take is not None, handlers=Handlers(take, change=change))


def slider(id: str, label: str, value: int, most: int, change: Callable[[int], object], spoken: str = "") -> Node:
    """`spoken` is its value in words."""
    return Node("slider", label, id=id, value=value, most=most, spoken=spoken, handlers=Handlers(change=change))


def meter(share: float, tone: Tone = "accent", label: str = "", **place: Unpack[Placing]) -> Node:
    """A thin bar. With no label a screen reader passes over it, so the words beside it must say as much."""
    return Node("meter", label, Style(tone=tone, **place), value=round(min(1, max(0, share)), 3))


def picture(art: Art, size: float, label: str = "", degrees: int = 0) -> Node:
    """Art in a square. With no label a screen reader passes over it."""
    return Node("picture", label, Style(width=size, height=size), value=art, degrees=degrees)


def board(
    id: str,
    label: str,
    draw: Callable[[Easel], object],
    words: Iterable[str] = (),
    tools: Iterable[Child] = (),
    **place: Unpack[Placing],
) -> Node:
    """It must grow or have a height, and is drawn once its size is known.

    The words say what it shows to a screen reader. The tools are buttons that lie over its bottom right corner.
    """
    children = spread([map(unseen, words), tools])
    return Node("board", label, Style(**place), children, id, handlers=Handlers(draw=draw))


def keys(actions: Mapping[str, Action]) -> Node:
    return Node("keys", handlers=Handlers(keys=actions))


def keys_of(nodes: Iterable[Child]) -> dict[str, Action]:
    """Return the shortcuts in some nodes. Of two that share a key, the later one has it."""
    found: dict[str, Action] = {}
    for top in spread(nodes):
        for node in top.walk():
            if handlers := node.handlers:
                found |= handlers.keys
                if node.key and handlers.press:
                    found[node.key] = handlers.press
    return found


def restyled(node: Node, **place: Unpack[Placing]) -> Node:
    return replace(node, style=replace(node.style, **place))


def skipped_by_tab(node: Node) -> Node:
    return replace(node, skipped=True)


def preceded(node: Node, first: Action) -> Node:
    """Return a button that does something else first."""
    press = node.handlers and node.handlers.press
    if not press:
        return node

    def both() -> None:
        first()
        press()

    return replace(node, handlers=Handlers(both))
