"""Widgets that are made of others."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Generic, TypeVar

from msgspec.structs import replace

from game.ui.nodes import Action, Node, Style
from game.ui.room import Room
from game.ui.widgets import (
    Child,
    button,
    column,
    grid,
    heading,
    keys,
    keys_of,
    restyled,
    row,
    scroller,
    spacer,
    spread,
    text,
)

T = TypeVar("T")
FOOT = "Foot"


def choice(topic: str, options: Mapping[str, T], now: T, choose: Callable[[T], object]) -> Node:
    """A button for each option, with the present one marked."""
    buttons = [
        button(f"{topic}: {label}", label, partial(choose, value), chosen=value == now, spoken=f"{topic}: {label}")
        for label, value in options.items()
    ]
    return row(buttons, gap=4, wrap=True)


def labelled(label: str, control: Node, tip: str = "") -> Node:
    """A line of a form. The control goes under its label where there is no room beside it."""
    return row(text(label, "dim", tip=tip, width=130), column(control, grow=1, width=196), gap=4, wrap=True)


def stepper(
    topic: str,
    label: str,
    allowed: range,
    now: int,
    choose: Callable[[int], object],
    tip: str = "",
    keyed: bool = False,
) -> Node:
    """A figure between a minus and a plus, which the arrows press if it is `keyed`."""
    less, more = (partial(choose, figure) if figure in allowed else None for figure in (now - 1, now + 1))
    return row(
        button(f"Less {topic}", "–", less, key="↓" if keyed else "", spoken=f"Less {topic}"),
        text(label, tip=tip, live=True),
        button(f"More {topic}", "+", more, key="↑" if keyed else "", spoken=f"More {topic}"),
    )


def out_of_sight(*nodes: Child, reveal: Action | None = None) -> Node:
    """Only the keys of some controls. Using one calls `reveal` first."""

    def wanted(action: Action) -> None:
        if reveal:
            reveal()
        action()

    return keys({key: partial(wanted, action) for key, action in keys_of(nodes).items()})


class Folds(Generic[T]):
    """Lines that open to show more, one at a time."""

    def __init__(self, opened: T | None = None) -> None:
        self.opened = opened

    def open(self, name: T) -> None:
        self.opened = name

    def toggle(self, name: T) -> None:
        self.opened = None if self.opened == name else name

    def fold(self, name: T, id: str, label: str, *inside: Child, content: Child = None, tip: str = "") -> Node:
        """The keys inside it work while it is shut. Any content is shown in place of the label."""
        is_open = self.opened == name
        shown = content or text(label, grow=1)
        line = button(id, label, partial(self.toggle, name), shown, opened=is_open, tip=tip)
        return column(line, inside if is_open else out_of_sight(*inside), id=f"Fold {id}", gap=6)

    def side_by_side(self: "Folds[str]", insides: Mapping[str, Child]) -> Node:
        """Lines that share a row, each named by its label. The open one has the room beneath them."""
        lines = [
            button(name, name, partial(self.toggle, name), text(name, grow=1), opened=name == self.opened, grow=1)
            for name in insides
        ]
        beneath = [inside if name == self.opened else out_of_sight(inside) for name, inside in insides.items()]
        return column(grid(lines, least=130, gap=4), beneath, gap=6)


def card(*children: Child) -> Node:
    return column(children, gap=4, pad=10, fill="panel", edge="edge")


def tabs(topic: str, names: Iterable[str], now: str, choose: Callable[[str], object]) -> Node:
    buttons = [button(f"{topic}: {name}", name, partial(choose, name), chosen=name == now, grow=1) for name in names]
    return row(buttons, gap=4, wrap=True)


def _to_the_right(buttons: Child, widest: float = 0) -> Node:
    """The last button fills its line if they wrap, and so always ends at the right."""
    *others, last = spread([buttons])
    return row(restyled(spacer(), grow=1000), others, restyled(last, grow=1), wrap=True, widest=widest)


def _foot(buttons: Child, widest: float) -> Node | None:
    return column(_to_the_right(buttons, widest), id=FOOT, pad=10, fill="panel") if spread([buttons]) else None


def _top(title: str, beside: Child) -> Node:
    return row(heading(title, grow=1, width=200), beside, wrap=True)


def page(
    title: str, *body: Child, foot: Child = None, beside: Child = None, widest: float = 1100, topic: str = ""
) -> Node:
    """A screen with a title, a body that scrolls, and buttons that stay in sight, the main one last.

    What is `beside` the title goes at its right. A body on a new `topic` is shown from its top.
    """
    content = column(_top(title, beside), body, gap=12, widest=widest)
    inside = scroller(f"page{topic}", title, content, opens_at="start" if topic else "as left", grow=1, pad=12)
    return column(inside, _foot(foot, widest), gap=0, fill="ground")


def panes(
    room: Room,
    title: str,
    main: Child,
    side: Child,
    *,
    foot: Child,
    beside: Child = None,
    width: float = 440,
    topic: str = "",
) -> Node:
    """A page with a panel at its right, which goes beneath the rest in a narrow room.

    A board in the `main` part should both grow and have a height. A panel on a new `topic` is shown from its top.
    """
    if room.narrow:
        return page(title, main, side, foot=foot, beside=beside)
    left = scroller("page", title, _top(title, beside), main, gap=12, opens_at="as left", grow=1, pad=12)
    right = scroller(f"side{topic}", "The panel", side, pad=12, width=min(width, round(room.width / 2)), fill="panel")
    return column(row(left, right, gap=0, align="stretch", grow=1), _foot(foot, 0), gap=1, fill="ground")


def with_notices(screen: Node, notices: list[Node]) -> Node:
    """They go above a page's foot, so that its buttons stay where they are."""
    if screen.children and screen.children[-1].id == FOOT:
        return replace(screen, children=(*screen.children[:-1], *notices, screen.children[-1]))
    return column(restyled(screen, grow=1), notices, gap=0)


def dialog(room: Room, title: str, *body: Child, foot: Child, width: float = 480, filled: bool = False) -> Node:
    """A panel over the screen, with the main button last in its foot.

    It is as tall as its body, which scrolls if it must. One that is `filled` takes all the height there is.
    """
    inside = column(body, grow=1) if filled else scroller("dialog", title, body, gap=10, pad=3)
    children = heading(title, 2, size=20 if room.wide else 17), inside, _to_the_right(foot)
    style = Style(widest=width, grow=1 if filled else 0, gap=10, pad=20 if room.wide else 10, fill="panel", edge="edge")
    return Node("dialog", title, style, children)
