"""A ship's record sheet as plain data. Screens and the print kit both lay it out from this."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

from msgspec import Struct

from game.engine.board import Board
from game.engine.upkeep import Gauge
from game.words import sentence_case


class Soundness(Enum):
    SOUND = auto()
    DAMAGED = auto()
    OUT = auto()


class Tally(Struct, frozen=True):
    """A row of boxes to cross off on paper."""

    name: str
    full: float
    gone: float
    note: str = ""  # figures that only players at a real table need
    store: bool = False  # it counts what is used, and not damage
    whole: bool = True  # it is counted, and not measured
    unit: str = ""  # where the name alone would mislead, as with the hits that a fuel tank can take

    @property
    def left(self) -> float:
        return max(0, self.full - self.gone)


class Entry(Struct, frozen=True):
    """One row of a sheet. On paper, its tallies take the place of its value."""

    name: str
    value: str = ""  # a few words, such as "5 of 6 left"
    left: float | None = None  # the share from 0 to 1, for a bar
    soundness: Soundness = Soundness.SOUND
    about: str = ""  # the explanation, for whoever asks
    detail: str = ""  # figures that are too long for the value, and wrap beneath the row
    tallies: tuple[Tally, ...] = ()


class Section(Struct, frozen=True):
    title: str
    entries: Sequence[Entry]
    essential: bool = False  # a beginner is shown only such sections


class Sheet(Struct, frozen=True):
    name: str
    kind: str  # the class and the side, and the ship's fate if it is out of the fight
    notes: str
    sections: Sequence[Section]  # the most wanted first, and none of them empty
    placing: str = ""  # where the counter goes on a real table


def make_sheet(
    board: Board[Any], index: int, placing: str, vitals: Sequence[Entry], sections: Sequence[Section]
) -> Sheet:
    """The sheet begins with the vitals. Any other entry that is not sound moves up to a section on damage."""
    ship = board.ships[index]
    kind = f"{ship.design.title}, {board.sides[ship.side]}"
    if not ship.fighting:
        kind += f": {ship.fate}"
    damaged = [entry for section in sections for entry in section.entries if entry.soundness is not Soundness.SOUND]
    arranged = [Section("At a glance", vitals, essential=True), Section("Damage", damaged, essential=True)]
    for section in sections:
        sound = [entry for entry in section.entries if entry.soundness is Soundness.SOUND]
        arranged.append(Section(section.title, sound, section.essential))
    return Sheet(ship.name, kind, ship.design.notes, [each for each in arranged if each.entries], placing)


def left_in_words(left: float, full: float, unit: str = "") -> str:
    """Such as "1,360 of 2,000 left", or "4.5 of 6 tons left"."""
    figures = f"{round(left, 1):,.10g} of {round(full, 1):,.10g}"
    return f"{figures} {unit} left" if unit else f"{figures} left"


def soundness_of(left: float, full: float) -> Soundness:
    """A thing is damaged once it has lost anything, and out when it has nothing left."""
    if left >= full:
        return Soundness.SOUND
    return Soundness.DAMAGED if left > 0 else Soundness.OUT


def track_entry(name: str, taken: int, full: int, about: str, note: str = "") -> Entry:
    """The entry shows what is left of a damage track."""
    title = sentence_case(name)
    if not full:
        return Entry(title, "none", about=about)
    left = max(0, full - taken)
    tally = Tally(title, full, taken, note)
    return Entry(title, left_in_words(left, full), left / full, soundness_of(left, full), about, tallies=(tally,))


def store_entry(name: str, gauge: Gauge, about: str, unit: str = "") -> Entry:
    """The entry shows what is left of a store, which must have a load. An empty store is not damage."""
    title = sentence_case(name)
    full = max(gauge.full, gauge.now)
    tally = Tally(title, full, full - gauge.now, unit, store=True, whole=gauge.whole)
    return Entry(title, left_in_words(gauge.now, full, unit), gauge.now / full, about=about, tallies=(tally,))
