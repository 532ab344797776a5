"""What travels between the game and its page, as JSON. The page sends input, and is sent frames."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.ui.input import Change, Click, Drag, Hover, Input, Key, MoveView, Name, Press, Preview

LONGEST_MESSAGE = 8192  # bytes, from a page
WIDEST = 4096

_Count = Annotated[int, Meta(ge=0, le=2**53)]
_Length = Annotated[int, Meta(ge=0, le=WIDEST)]


class Size(Input):
    """A page's first message, and one that it sends whenever any of this changes."""

    room: tuple[_Length, _Length]
    boards: Annotated[dict[Name, tuple[_Length, _Length]], Meta(max_length=20)] = {}
    touch: bool = False
    still: bool = False  # its player has asked for reduced motion
    ticket: Annotated[str, Meta(max_length=40)] = ""  # that the host last gave this tab


class Message(Struct, forbid_unknown_fields=True):
    """With nothing done, it only acknowledges a frame."""

    frame: _Count  # the one that the page was showing
    number: _Count = 0  # of the input
    done: Size | Press | Preview | Change | Key | Hover | Click | Drag | MoveView | None = None


read_message = msgspec.json.Decoder(Message).decode


def is_a_move(message: Message) -> bool:
    return isinstance(message.done, Hover | Preview | MoveView)


def cost_of(message: Message) -> int:
    """Return what a message takes from its guest's allowance, by the work that it makes for the host."""
    if isinstance(message.done, Size):
        return 10
    return 3 if isinstance(message.done, Press | Click | Key) else 1


class Frame(Struct, omit_defaults=True):
    """It holds only what has changed since the last."""

    number: int
    heard: int  # the last input that it answers
    fresh: bool = False  # the page is to forget its tree, its pictures and its art
    tree: object = None
    boards: dict[str, object] = {}
    arts: dict[int, object] = {}
    keys: list[str] | None = None  # the screen's shortcuts
    colours: dict[str, str] = {}
    sounds: dict[int, bytes] = {}
    rate: int = 0  # of their samples
    play: list[int] = []
    files: dict[str, bytes] = {}  # to download, by name
    stills: dict[str, object] = {}  # to paint and download, by name
    ticket: str | None = None  # for the tab to keep, and show when it comes back
