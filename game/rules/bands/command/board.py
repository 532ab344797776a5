"""The board of the command rules, with the torpedoes and railgun hits that are in flight."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from game.engine.table import Table
from game.rules.bands.board import SimpleBoard
from game.rules.bands.command.classes import BANDS
from game.rules.bands.command.sheet import CommandShip
from game.rules.bands.sheets import SheetShip
from game.rules.bands.track import Flight
from game.words import plural


class Torpedo(Struct):
    owner: int
    target: int
    band: int  # from its target
    accuracy: int
    launched: int  # in which round


class Slug(Struct):
    """A railgun's hit that has yet to land."""

    owner: int
    target: int
    boost: int
    fired: int  # in which round


class CommandBoard(SimpleBoard[CommandShip], kw_only=True):
    BANDS: ClassVar[Sequence[str]] = (*BANDS, "distant")  # where no weapon reaches
    SHIP: ClassVar[type[SheetShip]] = CommandShip

    torpedoes: list[Torpedo] = []
    slugs: list[Slug] = []

    def aimed_at(self, index: int) -> list[Torpedo]:
        return [each for each in self.torpedoes if each.target == index]

    def slugs_for(self, index: int) -> list[Slug]:
        return [each for each in self.slugs if each.target == index]

    def in_flight(self) -> list[tuple[int, int]]:
        shots: list[Torpedo | Slug] = [*self.torpedoes, *self.slugs]
        return [(each.owner, each.target) for each in shots]

    def under_threat(self, index: int) -> bool:
        return bool(self.aimed_at(index) or self.slugs_for(index))

    def flights(self) -> list[Flight]:
        torpedoes = [
            Flight(each.owner, each.target, 1 - (each.band + 1) / (len(BANDS) + 1), 1, f"torpedo {each.accuracy}")
            for each in self.torpedoes
        ]
        return torpedoes + [Flight(each.owner, each.target, 0.6, 1, "slug") for each in self.slugs]

    def flights_in_words(self) -> list[tuple[int, str]]:
        flights = []
        for torpedo in self.torpedoes:
            what = f"A torpedo from {self.ships[torpedo.owner].name}, with accuracy {torpedo.accuracy},"
            where = f"at {BANDS[torpedo.band]} range from {self.ships[torpedo.target].name}"
            flights.append((torpedo.target, f"{what} is {where}."))
        for slug in self.slugs:
            what = f"A railgun hit from {self.ships[slug.owner].name}"
            flights.append((slug.target, f"{what} is on its way to {self.ships[slug.target].name}."))
        return flights

    def alarm(self, index: int) -> str:
        counts = []
        if torpedoes := self.aimed_at(index):
            counts.append(plural(len(torpedoes), "torpedo", "torpedoes"))
        if slugs := self.slugs_for(index):
            counts.append(plural(len(slugs), "hit"))
        return f"{', '.join(counts)} incoming" if counts else ""

    def incoming(self, index: int) -> str:
        details = [f"accuracy {each.accuracy} at {BANDS[each.band]}" for each in self.aimed_at(index)]
        if self.slugs_for(index):
            details.append("by railgun")
        return f"{self.alarm(index)}: {', '.join(details)}" if details else ""


CommandTable = Table[CommandBoard]
