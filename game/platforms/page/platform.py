"""One page: the input that it has sent, and what it has been sent."""

from collections import deque
from typing import NamedTuple

import msgspec

from game.drawing.canvas import place_of
from game.drawing.theme import Colour, Theme
from game.export.studio import Still
from game.platforms.page.differences import Differences
from game.platforms.page.messages import Frame, Message, Size, is_a_move
from game.ui.easel import Picture
from game.ui.input import Change, Click, Input, Key, Press
from game.ui.nodes import Node
from game.ui.platform import RATE, Sound
from game.ui.room import Room
from game.ui.shown import Shown

MOST_WAITING = 100  # inputs
MOST_ART = 3000  # pieces that a page keeps, after which it starts afresh
SMALLEST_BOARD = 40  # that is drawn, unless it asks to be thinner


def _colours_of(theme: Theme) -> dict[str, str]:
    """Return the style sheet's variables."""

    def css(colour: Colour, opacity: float = 1) -> str:
        return "rgba({},{},{},{})".format(*colour, opacity)

    names = ("ground", "panel", "raised", "chosen", "edge", "ink", "dim", "faint", "accent", "thrust", "danger")
    return {
        **{name: css(getattr(theme, name)) for name in names},
        **{f"side{number}": css(colour) for number, colour in enumerate(theme.sides)},
        "hover": css(theme.ink, 0.12),
        "veil": css(theme.ground, 0.78),
    }


class _Told(NamedTuple):
    """What a page was last sent, besides its tree and its boards."""

    heard: int = 0
    keys: list[str] | None = None
    theme: Theme | None = None
    ticket: str | None = None


class Page:
    def __init__(self, size: Size) -> None:
        self.size = size
        self.files: dict[str, bytes] = {}  # that it is yet to download, by name
        self.stills: dict[str, Still] = {}  # that it is yet to paint and download
        self._waiting = deque[Message]()
        self._shown: Shown | None = None
        self._is_stale = False  # it has not been sent what was last shown
        self._sent = 0  # the number of the last frame
        self._seen = 0
        self._heard = 0  # the number of the last input that was taken
        self._occasion: object = None
        self._occasion_since = 0  # the first frame of it
        self._sounds: dict[Sound, int] = {}
        self._playing: list[Sound] = []
        self._told = _Told()
        self.start_afresh()

    def start_afresh(self) -> None:
        self._differences = Differences()
        self._tree: Node | None = None
        self._pictures: dict[str, Picture] = {}

    @property
    def frames_in_flight(self) -> int:
        return self._sent - self._seen

    @property
    def is_behind(self) -> bool:
        """Whether it has yet to be sent what was last shown."""
        return self._is_stale

    def receive(self, message: Message) -> None:
        """When too much waits, moves make way for presses. A control's new value stands for the one just before."""
        self._seen = max(self._seen, min(message.frame, self._sent))
        last = self._waiting[-1].done if self._waiting else None
        if isinstance(last, Change) and isinstance(message.done, Change) and last.id == message.done.id:
            self._waiting.pop()
        if len(self._waiting) >= MOST_WAITING:
            self._waiting = deque(each for each in self._waiting if not is_a_move(each))
        if message.done and len(self._waiting) < MOST_WAITING:
            self._waiting.append(message)

    # As the screens see it

    def room(self, text_size: float) -> Room:
        """A browser has its own setting for the size of text."""
        return Room(*self.size.room, self.size.touch)

    def has_input(self) -> bool:
        return bool(self._waiting)

    def take_input(self) -> list[Input]:
        """A press is meant for the controls that its page was showing. If they have gone, it does nothing."""
        message = self._waiting.popleft()
        done = message.done
        self._heard = message.number
        if isinstance(done, Size):
            self.size = done
            return [done]
        gone = message.frame < self._occasion_since or not self._shown or self._shown.occasion != self._occasion
        return [] if done is None or (gone and isinstance(done, Press | Click | Key)) else [done]

    def show(self, shown: Shown) -> None:
        self._shown = shown
        self._is_stale = True

    def play(self, sound: Sound) -> None:
        self._playing.append(sound)

    # Frames

    def _changed_boards(self, shown: Shown) -> dict[str, object]:
        """A board is drawn once the page has said how large it is."""
        earlier = self._pictures
        sizes = self.size.boards
        self._pictures = {
            id: shown.picture(id, sizes[id])
            for id, node in shown.boards.items()
            if id in sizes and min(sizes[id]) >= min(SMALLEST_BOARD, node.style.height or SMALLEST_BOARD)
        }
        plain = self._differences.plain
        return {
            id: {
                "marks": self._differences.of_marks(picture.marks, earlier[id].marks if id in earlier else ()),
                "pans": picture.pans is not None,
                "handles": plain([*map(place_of, picture.handles)]),
                "tip": picture.tip,
                "tip_place": picture.tip_place and plain(place_of(picture.tip_place)),
            }
            for id, picture in self._pictures.items()
            if picture != earlier.get(id)
        }

    def next_frame(self, ticket: str = "") -> str | None:
        """Return None if the page has all that there is to show."""
        shown = self._shown
        if shown is None or not self._is_stale:
            return None
        self._is_stale = False
        if self._differences.arts_sent > MOST_ART:
            self.start_afresh()
        tree = None if shown.tree == self._tree else self._differences.of_trees(shown.tree, self._tree)
        boards = self._changed_boards(shown)
        told = _Told(self._heard, list(shown.keys), shown.theme, ticket)
        changed = bool(tree or boards or self._playing or self.files or self.stills or told != self._told)
        if shown.occasion != self._occasion:
            self._occasion = shown.occasion
            self._occasion_since = self._sent + 1 if changed else self._sent
        if not changed:
            return None
        self._sent += 1
        unheard = [sound for sound in dict.fromkeys(self._playing) if sound not in self._sounds]
        self._sounds |= {sound: number for number, sound in enumerate(unheard, len(self._sounds))}
        stills = {name: self._differences.plain(still) for name, still in self.stills.items()}
        frame = Frame(
            number=self._sent,
            heard=self._heard,
            fresh=self._tree is None,
            tree=tree,
            boards=boards,
            arts=self._differences.take_new_art(),
            keys=None if told.keys == self._told.keys else told.keys,
            colours={} if told.theme == self._told.theme else _colours_of(shown.theme),
            sounds={self._sounds[sound]: sound.samples() for sound in unheard},
            rate=RATE if unheard else 0,
            play=[self._sounds[sound] for sound in self._playing],
            files=self.files,
            stills=stills,
            ticket=None if ticket == self._told.ticket else ticket,
        )
        self._tree = shown.tree
        self._told = told
        self._playing = []
        self.files = {}
        self.stills = {}
        return msgspec.json.encode(frame).decode()
