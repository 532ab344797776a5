"""The band track's spaces, and where ships go in them. They are columns, or rows if that leaves more room."""

import math
from collections import defaultdict
from typing import Any, NamedTuple

from game.drawing.canvas import Canvas
from game.drawing.rect import Point, Rect
from game.drawing.theme import mix
from game.rules.bands.track import BandBoard, BandShip

HEAD = 30  # the height kept for the columns' names
RULER = 26  # and for the range, at their foot
MARGIN = 74  # the width kept for the rows' names
NAMED_COLUMN = 60  # the least that an empty space needs to show its name
NAMED_ROW = 16
LARGEST_CARD = 280, 250
FEWEST_SPACES = 7
WIDE = 640  # the width from which the spaces are columns
_TRIES: tuple[tuple[Point, bool], ...] = (
    ((240, 44), True),
    ((150, 58), True),
    ((116, 42), True),
    ((86, 27), True),
    ((86, 27), False),
    ((44, 24), False),
    ((20, 20), False),
)
"""The least size of a card, and whether empty spaces keep room for their names. The first that fits is taken."""


class Lanes(NamedTuple):
    in_rows: bool
    spaces: dict[int, Rect]
    cards: dict[int, Rect]  # by ship


class _Plan:
    """One way to lay the track out. Lengths are along the track, and breadths across it."""

    def __init__(
        self, stacks: dict[int, list[int]], wrecks: set[int], rect: Rect, in_rows: bool, card: Point, named: bool
    ) -> None:
        self.stacks = stacks
        self.wrecks = wrecks
        self.rect = rect
        self.in_rows = in_rows
        self.length, self.breadth = (rect.h, rect.w - MARGIN - 2) if in_rows else (rect.w, rect.h - HEAD - RULER)
        card_length, self.card_breadth = self._turned(card)
        abreast = max(1, int(self.breadth // self.card_breadth))
        self.files = {space: math.ceil(len(stack) / abreast) for space, stack in stacks.items()}
        empty: float = NAMED_ROW if in_rows else NAMED_COLUMN
        if not named:
            empty = min(4, 0.2 * self.length / len(stacks))
        self.least = {space: files * card_length or empty for space, files in self.files.items()}
        self.spare = self.length - sum(self.least.values())

    def _turned(self, size: Point) -> Point:
        return (size[1], size[0]) if self.in_rows else size

    def _place(self, along: float, across: float, length: float, breadth: float) -> Rect:
        if self.in_rows:
            return Rect(self.rect.x + across, self.rect.y + along, breadth, length)
        return Rect(self.rect.x + along, self.rect.y + across, length, breadth)

    def _lengths(self) -> dict[int, float]:
        """Spaces with ships in the fight get most of what is spare. With too little room, all shrink alike."""
        shares = self.least
        if self.spare > 0:
            shares = {
                space: 8 * self.files[space] if set(stack) - self.wrecks else 1 for space, stack in self.stacks.items()
            }
        unit = self.spare / sum(shares.values())
        return {space: least + unit * shares[space] for space, least in self.least.items()}

    def _file(self, ships: list[int], along: float, length: float) -> dict[int, Rect]:
        """A wreck takes no more room than it must."""
        wrecks = len(self.wrecks.intersection(ships))
        wreck = min(self.card_breadth, self.breadth / len(ships))
        whole = min(self._turned(LARGEST_CARD)[1], (self.breadth - wreck * wrecks) / max(1, len(ships) - wrecks))
        breadths = [wreck if index in self.wrecks else whole for index in ships]
        across = (MARGIN if self.in_rows else HEAD) + (self.breadth - sum(breadths)) / 2
        cards = {}
        for index, breadth in zip(ships, breadths, strict=True):
            cards[index] = self._place(along, across, length, breadth).inflate(-min(4, length / 5), -min(3, length / 5))
            across += breadth
        return cards

    def lanes(self) -> Lanes:
        lanes = Lanes(self.in_rows, {}, {})
        along = 0.0
        for space, length in self._lengths().items():
            lanes.spaces[space] = self._place(along, 0, length, self._turned(self.rect.size)[1])
            if stack := self.stacks[space]:
                files = self.files[space]
                each = min(self._turned(LARGEST_CARD)[0], length / files)
                for file in range(files):
                    ships = stack[file * len(stack) // files : (file + 1) * len(stack) // files]
                    lanes.cards.update(self._file(ships, along + length / 2 + each * (file - files / 2), each))
            along += length
        return lanes


def _stacks(board: BandBoard[Any]) -> dict[int, list[int]]:
    """Return the ships in each space that is shown, which is at least one more at each end."""
    stacks: dict[int, list[int]] = defaultdict(list)
    for index, ship in sorted(enumerate(board.ships), key=lambda each: each[1].side):
        if ship.on_the_board:
            stacks[ship.space].append(index)
    first = min(stacks, default=0)
    last = max(stacks, default=0)
    spare = max(2, FEWEST_SPACES - (last - first + 1))
    return {space: stacks[space] for space in range(first - spare // 2, last + spare - spare // 2 + 1)}


def lay_out(board: BandBoard[Any], rect: Rect) -> Lanes:
    """A wide board keeps to columns for as long as its ships and spaces can all have their names."""
    stacks = _stacks(board)
    wrecks = {index for index, ship in enumerate(board.ships) if not ship.fighting}
    tries = [(True, card, named) for card, named in _TRIES]
    if rect.w >= WIDE:
        in_columns = [(False, card, named) for card, named in _TRIES if named]
        tries = in_columns + [(in_rows, card, named) for card, named in _TRIES for in_rows in (False, True)]
    for each in tries:
        plan = _Plan(stacks, wrecks, rect, *each)
        if plan.spare >= 0:
            break
    return plan.lanes()


def draw_spaces(
    canvas: Canvas,
    board: BandBoard[Any],
    spaces: dict[int, Rect],
    home: BandShip,
    in_rows: bool,
    aimed_at: int | None = None,
) -> list[Rect]:
    """Rule the spaces, and name each that has room for its range from the home ship. Return where the names are."""
    theme = canvas.theme
    colour = theme.wash(mix(theme.faint, theme.side(home.side), 0.3), 0.42)
    names = []
    for space, lane in spaces.items():
        if in_rows:
            canvas.line(lane.topleft, lane.topright, colour)
        else:
            bulge = -16 if space <= home.space else 16
            heights = [step / 8 - 1 for step in range(17)]
            canvas.lines([(lane.x - bulge * y * y + bulge / 2, lane.centery + y * lane.h / 2) for y in heights], colour)
        beyond = abs(space - home.space) - len(board.BANDS) + 1
        band = board.BANDS[min(abs(space - home.space), len(board.BANDS) - 1)].capitalize()
        room = MARGIN - 5 if in_rows else lane.w
        forms = (f"{band} +{beyond}", f"+{beyond}") if beyond > 0 else (band,)
        name = next((form for form in forms if canvas.measure(form, 12, "bold")[0] <= room), None)
        if name and lane.h >= NAMED_ROW:
            at = (lane.x + 5, lane.centery) if in_rows else (lane.centerx, lane.y + HEAD / 2)
            ink = theme.accent if space == aimed_at else theme.dim
            names.append(canvas.text(name, at, 12, ink, "bold", "midleft" if in_rows else "center"))
    return names
