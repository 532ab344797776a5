"""What follows the # of the site's address: the id of something built in, or something of a player's own."""

import base64
import re
import zlib
from typing import Annotated, Any
from urllib.parse import unquote

import msgspec
from msgspec import Meta, Struct

from game.engine.history import Interruption
from game.errors import Refusal
from game.words import Name

VERSION = 1
SHORT_LINK = 2000  # characters, which every chat and mail program takes
LONGEST_LINK = 8000
LARGEST_UNPACKED = 200_000
MOST_FILES = 20
MOST_ORDERS = 3000
CUT_SHORT = "The link has been cut short or changed on its way. Ask for it again, or for a file."
_END = b"\0"  # so that a link ends in a letter, which no mail program takes for punctuation


class Play(Struct):
    scenario: str


class Learn(Struct):
    lesson: str


class Solve(Struct):
    puzzle: str  # its id, or "" for the day's


class Files(Struct, tag="files", array_like=True):
    """A scenario, a lesson, or a ship with its craft. The first is the one to open."""

    texts: Annotated[dict[str, str], Meta(min_length=1, max_length=MOST_FILES)]  # by their files' stems


class Fought(Struct, tag="battle", array_like=True):
    """A battle as its orders and dice. There is an order for every step after the set-up."""

    title: Annotated[str, Meta(max_length=200)]
    date: Name
    rules: Name
    revision: int
    scenario: str | dict[str, Any]  # a built-in id, or what its file would hold
    players: list[Name]
    orders: Annotated[list[str], Meta(min_length=1, max_length=MOST_ORDERS)]
    delegated: list[int]  # the steps, from 0, that a ship's captain gave for a person
    unattended: list[int]
    interruptions: dict[int, tuple[Interruption, ...]]
    outcome: int  # a checksum of all that came of the orders
    to_try: bool  # it is to be played on from its end, and not watched
    dice: bytes  # every face, in the order in which they were thrown


Link = Play | Learn | Solve | Files | Fought


def _compressed(content: bytes, dice: int) -> bytes:
    """The dice come last. They are packed apart from the words, since they have only a few faces."""
    packing = zlib.compressobj(9, strategy=zlib.Z_FILTERED)
    words = packing.compress(content[: len(content) - dice]) + packing.flush(zlib.Z_BLOCK)
    return words + packing.compress(content[len(content) - dice :]) + packing.flush()


def fragment_of(link: Link) -> str | None:
    """Return None if it holds more than a link may."""
    match link:
        case Play():
            return f"play={link.scenario}"
        case Learn():
            return f"learn={link.lesson}"
        case Solve():
            return f"puzzle={link.puzzle}"
    packed = _compressed(msgspec.msgpack.encode(link), len(link.dice) if isinstance(link, Fought) else 0) + _END
    fragment = f"share={VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    try:
        read_link(fragment)
    except Refusal:
        return None
    return fragment


def read_link(fragment: str) -> Link:
    """It may have been broken into lines, or have the end of a sentence after it."""
    if len(fragment) > 2 * LONGEST_LINK:  # which leaves room for what a mail program adds
        raise Refusal(f"A link is at most {LONGEST_LINK:,} characters long.")
    kind, _, rest = "".join(unquote(fragment).split()).removeprefix("#").partition("=")
    match kind.lower():
        case "play":
            return Play(rest)
        case "learn":
            return Learn(rest)
        case "puzzle":
            return Solve(rest)
        case "share":
            return _shared(rest)
    raise Refusal("This is not a link that Sideslip knows. It may have been cut short, or need a newer Sideslip.")


def _shared(text: str) -> Files | Fought:
    found = re.match(r"([0-9]{1,6})\.([A-Za-z0-9_-]*)", text)
    if not found:
        raise Refusal(CUT_SHORT)
    if int(found[1]) > VERSION:
        raise Refusal(f"The link is in format version {found[1]}, and needs a newer Sideslip.")
    unpacking = zlib.decompressobj()
    try:
        content = unpacking.decompress(base64.urlsafe_b64decode(found[2] + "=="), LARGEST_UNPACKED + 1)
    except (ValueError, zlib.error) as error:
        raise Refusal(CUT_SHORT) from error
    if len(content) > LARGEST_UNPACKED:
        raise Refusal(f"The link holds more than the limit of {LARGEST_UNPACKED:,} bytes.")
    if not unpacking.eof:
        raise Refusal(CUT_SHORT)
    try:
        shared: Files | Fought = msgspec.msgpack.decode(content, type=Files | Fought)
    except (ValueError, TypeError, RecursionError) as error:
        raise Refusal(f"The link is damaged ({error!s:.200}).") from error
    return shared
