"""What travels between the host and a guest's page. The page sends JSON, and is sent frames."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from game.errors import BadFile, Refusal
from game.saving import CannotSave

LONGEST_MESSAGE = 8192  # bytes, from a page
WIDEST = 4096  # pixels
MOST_PIXELS = 9_000_000

_Place = Annotated[float, Meta(ge=-100_000, le=100_000)]
_Length = Annotated[int, Meta(ge=100, le=WIDEST)]
_Word = Annotated[str, Meta(max_length=40)]


class Message(Struct, tag_field="type", forbid_unknown_fields=True):
    frame: Annotated[int, Meta(ge=0)]  # the last one that the page had painted


class Seen(Message, tag="seen"):
    """Only acknowledges a frame."""


class Size(Message, tag="size"):
    """A page's first message, and any that it sends when it is resized."""

    size: tuple[_Length, _Length]  # in the units that the pointer moves in
    pixels: tuple[_Length, _Length]
    ticket: _Word = ""  # that the host last gave this tab

    def __post_init__(self) -> None:
        width, height = self.pixels
        if width * height > MOST_PIXELS or max(width, height) > 8 * min(width, height):
            raise ValueError("the screen is too large, or too narrow")


class Pointer(Message, tag="pointer"):
    act: Literal["move", "down", "up"]
    at: tuple[_Place, _Place]
    right: bool = False  # the button
    shift: bool = False
    finger: bool = False


class Wheel(Message, tag="wheel"):
    notches: Annotated[float, Meta(ge=-100, le=100)]


class Key(Message, tag="key"):
    code: _Word  # its place on the keyboard, as a browser names it
    letter: _Word = ""
    shift: bool = False
    command: bool = False
    repeat: bool = False


class Text(Message, tag="text"):
    text: Annotated[str, Meta(max_length=1000)]


AnyMessage = Seen | Size | Pointer | Wheel | Key | Text
read_message = msgspec.json.Decoder(AnyMessage).decode


def cost_of(message: Message) -> int:
    """What a message takes from its guest's allowance, by the work that it makes for the host."""
    match message:
        case Size():
            return 20
        case Seen() | Wheel() | Pointer(act="move"):
            return 1
    return 3


def for_a_browser(refusal: Refusal) -> str:
    """Return a refusal as anyone in a browser may read it. One that is about a file names the host's folders."""
    if isinstance(refusal, CannotSave):
        return f"That cannot be saved on the host's computer: {refusal.cause}."
    if isinstance(refusal, BadFile):
        return "A file on the host's computer cannot be used."
    return str(refusal)


class Frame(Struct, omit_defaults=True):
    number: int
    size: tuple[int, int]
    marks: list[tuple[Any, ...]]
    sprites: list[tuple[int, int, int, int | None]] = []  # the number, size and any one colour of those that follow
    forget: list[int] = []  # sprites
    recordings: list[tuple[int, int, int]] = []  # the number, rate and bytes of each sound that follows those
    play: list[int] = []
    typing: bool = False  # there is a box to take text
    copied: str = ""
    files: dict[str, bytes] = {}  # to download, by name
    ticket: str | None = None  # for the tab to keep, and show when it comes back


def packed(frame: Frame, attachments: list[bytes]) -> bytes:
    """The length of the frame's JSON in four bytes, that JSON, and then the pixels and samples that it lists."""
    head = msgspec.json.encode(frame)
    return b"".join([len(head).to_bytes(4), head, *attachments])
