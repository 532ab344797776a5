"""What a player does, as every platform reports it. Each names the node that it was done to."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

_Length = Annotated[float, Meta(ge=-100_000, le=100_000)]
_Point = tuple[_Length, _Length]
Name = Annotated[str, Meta(max_length=400)]


class Input(Struct, tag=str.lower, forbid_unknown_fields=True):
    """Points are measured from a board's top left corner."""


class Press(Input):
    id: Name
    second: bool = False  # it is the second half of a double-click


class Preview(Input):
    """The pointer or the focus has come to a button, or has left it."""

    id: Name
    there: bool


class Change(Input):
    """A field has new text, or a slider a new place."""

    id: Name
    value: str | int


class Key(Input):
    name: Name  # such as "Enter" or "Shift+←"


class Hover(Input):
    id: Name
    at: _Point | None  # None once the pointer has left


class Click(Input):
    id: Name
    at: _Point
    other: bool = False  # with the right button
    second: bool = False


class Drag(Input):
    id: Name
    start: _Point
    at: _Point
    dropped: bool = False


class MoveView(Input):
    """A pan or a zoom: each point of the picture goes to `point * scale + shift`."""

    id: Name
    shift: _Point
    scale: Annotated[float, Meta(ge=0.01, le=100)] = 1


class Quit(Input):
    """The window is being closed."""


class Dropped(Input):
    path: Path


REPEATING = ("←", "→", "↑", "↓", "PgUp", "PgDn")
"""These only step or scroll. Any other key acts once, however long it is held."""
