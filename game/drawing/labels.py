"""Finds each label a place near what it is about, clear of the ships and of other labels."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from game.drawing.canvas import Canvas, Point, between
from game.drawing.rect import Anchor, Rect
from game.drawing.theme import Colour

GAPS = (0, 14, 32, 56, 88, 130, 180, 240)  # between a label and its subject, nearest first
NEAR = 3  # so many of the gaps count as beside the subject
WITHIN_SIGHT = 6  # and so many are worth going to, for a tag to clear the lit hexes
FILED_BY = 48
CLEARLY = 7  # how much nearer a label must be to its own ship than to another
_SIDES: tuple[tuple[float, float, Anchor], ...] = (
    (1, 0, "midleft"),
    (-1, 0, "midright"),
    (0.72, -0.72, "bottomleft"),
    (0.72, 0.72, "topleft"),
    (-0.72, -0.72, "bottomright"),
    (-0.72, 0.72, "topright"),
    (0, -1, "midbottom"),
    (0, 1, "midtop"),
)


def square(middle: Point, radius: float) -> Rect:
    return Rect(middle[0] - radius, middle[1] - radius, 2 * radius, 2 * radius)


def _strips(top: float, bottom: float) -> range:
    return range(int(top // FILED_BY), int(bottom // FILED_BY) + 1)


class Obstacles:
    """Rectangles, filed by the strips of the board that they cross, so that a crowd of them is quick to search."""

    def __init__(self, within: Rect) -> None:
        self._within = within.inflate(2 * FILED_BY, 2 * FILED_BY)
        self._strips = defaultdict[int, list[Rect]](list)

    def take(self, *rects: Rect) -> None:
        within = self._within
        for rect in within.overlapped(rects):
            for strip in _strips(max(rect.y, within.y), min(rect.bottom, within.bottom)):
                self._strips[strip].append(rect)

    def is_clear(self, rect: Rect) -> bool:
        for strip in _strips(rect.y, rect.bottom):  # noqa: SIM110 - any() takes twice as long
            if rect.overlaps_any(self._strips[strip]):
                return False
        return True


class Labels:
    def __init__(self) -> None:
        self.scale = 1.0  # of the words of tags and notes, which a projector wants larger
        self._offsets: dict[Hashable, Point] = {}  # where each label stands from its subject
        self.begin(Rect())

    def begin(self, within: Rect, *, steady: bool = False) -> None:
        """Start a frame. While ships move, `steady` labels keep to their side of them for as long as they can."""
        self.within = within
        self._last_offsets = self._offsets
        self._offsets = {}
        self.taken = Obstacles(within)  # which no label may cover
        self.avoided: list[Rect] = []  # which a label would rather not
        self.lit: list[Rect] = []  # the hexes to choose from, which no nameplate may cover
        self.ships: list[Rect] = []  # which another's label would rather not be taken to belong to
        self.placed: list[Rect] = []
        self._steady = steady

    def add_ship(self, at: Point, radius: float) -> None:
        self.ships.append(square(at, radius))
        self.taken.take(self.ships[-1])

    def write_in(self, canvas: Canvas, words: str, size: float, places: Iterable[Rect]) -> None:
        """Write quiet words in the first of some places that is free and clear of the lit hexes, if any is."""
        if rect := next((each for each in places if self._is_free(each) and not each.overlaps_any(self.lit)), None):
            self.taken.take(rect)
            canvas.box(rect, canvas.theme.ground, radius=3)
            canvas.text(words, rect.center, size, canvas.theme.dim, anchor="center")

    def _around(self, size: Point, near: Point, clearance: float, gaps: tuple[int, ...]) -> Iterator[Rect]:
        for gap in gaps:
            for across, down, anchor in _SIDES:
                reach = (clearance + gap) * (1.4 if across and down else 1)
                yield Rect.at((near[0] + across * reach, near[1] + down * reach), size, anchor)

    def _is_free(self, rect: Rect) -> bool:
        return self.within.contains(rect) and self.taken.is_clear(rect)

    def _is_nearest_to(self, rect: Rect, near: Point) -> bool:
        """Return whether every other ship is clearly farther from a label than its own subject."""
        limit = math.dist(near, rect.nearest_to(near)) + CLEARLY
        around = rect.inflate(2 * limit, 2 * limit).overlapped(self.ships)
        others = (ship.center for ship in around if not ship.holds(near))
        return all(math.dist(other, rect.nearest_to(other)) > limit for other in others)

    def _beside(
        self, key: Hashable, size: Point, near: Point, clearance: float, gaps: int, clear_of: Sequence[Rect]
    ) -> Iterator[Rect]:
        if self._steady and (offset := self._last_offsets.get(key)):
            yield Rect.at((near[0] + offset[0], near[1] + offset[1]), size)
        covering = []
        for rect in self._around(size, near, clearance, GAPS[:gaps]):
            if not self._is_free(rect) or rect.overlaps_any(clear_of) or not self._is_nearest_to(rect, near):
                continue
            if not (rect.overlaps_any(self.avoided) or rect.overlaps_any(self.lit)):
                yield rect
            covering.append(rect)
        yield from covering

    def _apart(self, size: Point, near: Point, clearance: float) -> Iterator[Rect]:
        """Yield places at any distance: first those that are well clear of every ship, and then all that fit in."""
        for rect in self._around(size, near, clearance, GAPS):
            if not rect.inflate(4 * CLEARLY, 4 * CLEARLY).overlaps_any(self.ships):
                yield rect
        for rect in self._around(size, near, clearance, GAPS):
            yield rect.moved_into(self.within)

    def _take(self, key: Hashable, places: Iterator[Rect], near: Point, clear_of: Sequence[Rect]) -> Rect | None:
        rect = next((each for each in places if self._is_free(each) and not each.overlaps_any(clear_of)), None)
        if rect:
            self.taken.take(rect.inflate(2, 2))
            self.placed.append(rect)
            self._offsets[key] = rect.x - near[0], rect.y - near[1]
        return rect

    def place_beside(
        self, key: Hashable, size: Point, near: Point, clearance: float, clear_of: Sequence[Rect] = (), gaps: int = NEAR
    ) -> Rect | None:
        """Try so many of the GAPS. Return None if there is no place where it could not be taken for another ship's."""
        return self._take(key, self._beside(key, size, near, clearance, gaps, clear_of), near, clear_of)

    def place_apart(
        self, key: Hashable, size: Point, near: Point, clearance: float, clear_of: Sequence[Rect] = ()
    ) -> Rect | None:
        """For a label that has no place beside its subject. Return None if there is no room."""
        return self._take(key, self._apart(size, near, clearance), near, clear_of)

    def place(self, key: Hashable, size: Point, near: Point, clearance: float) -> Rect | None:
        """Return None if there is no room."""
        return self.place_beside(key, size, near, clearance) or self.place_apart(key, size, near, clearance)

    def tag(self, canvas: Canvas, text: str, near: Point, clearance: float, colour: Colour, size: float = 12) -> None:
        """Draw a few words on a plate. It covers lit hexes rather than be taken for another ship's."""
        size *= self.scale
        key = text, size
        plate = canvas.plate(text, size)
        clear = self.place_beside(key, plate, near, clearance, self.lit, WITHIN_SIGHT) if self.lit else None
        if rect := clear or self.place(key, plate, near, clearance):
            draw_leader(canvas, rect, near, clearance, colour)
            canvas.tag(text, rect.center, colour, size)

    def note(self, canvas: Canvas, text: str, near: Point, clearance: float, colour: Colour, size: float = 11) -> None:
        """Draw a few words with no plate."""
        size *= self.scale
        if self.within.holds(near) and (rect := self.place(text, canvas.measure(text, size), near, clearance)):
            canvas.text(text, rect.topleft, size, colour)


def draw_leader(canvas: Canvas, rect: Rect, near: Point, clearance: float, colour: Colour) -> None:
    """Draw a line from a label to its subject, if they have had to stand apart."""
    nearest = rect.nearest_to(near)
    apart = math.dist(near, nearest)
    if apart > clearance + 4:
        canvas.line(between(near, nearest, 0.8 * clearance / apart), nearest, canvas.theme.wash(colour, 0.85), 1.3)
