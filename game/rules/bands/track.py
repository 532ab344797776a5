"""The band track: one line of spaces, on which the gap between two ships is their range band."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, NamedTuple, TypeVar

from msgspec import Meta

from game.engine.board import MOST_TOLD, Board, Ship, Status, the_rest_in_words
from game.engine.scenario import Entry
from game.people.person import Person
from game.words import plural

LEFT = -1
RIGHT = 1


class BandEntry(Entry, frozen=True, kw_only=True):
    position: Annotated[int, Meta(ge=-30, le=30)] | None = None  # a space of the track


class BandShip(Ship, kw_only=True):
    space: int
    home: int = LEFT  # the way that it opens the range from a ship in its own space
    target: int | None = None

    @property
    def nose(self) -> int:
        """The way that its counter points, in degrees clockwise from up."""
        return 90 if self.home == LEFT else -90

    def unlisted_people(self) -> list[Person]:
        """The stock crew and troops who have no sheets until something befalls them."""
        return []

    def muster(self) -> None:
        """Give them their sheets."""


class Flight(NamedTuple):
    """Missiles, a torpedo or a slug, on the way from one ship to another."""

    owner: int
    target: int
    flown: float  # the share of the way
    many: int
    note: str


S = TypeVar("S", bound=BandShip)


class BandBoard(Board[S], kw_only=True):
    BANDS: ClassVar[Sequence[str]] = ()
    METRES: ClassVar[Sequence[float]] = ()  # to the far edge of each band, for psionics
    TURN_SECONDS: ClassVar[float] = 0

    start_range: int = 0

    def starting_place(self, side: int, entry: BandEntry) -> tuple[int, int]:
        """A new ship's space and home. By default the sides stand in a row, the starting range apart."""
        space = side * self.start_range if entry.position is None else entry.position
        return space, LEFT if 2 * side < len(self.sides) else RIGHT

    def gap(self, index: int, other: int) -> int:
        return abs(self.ships[index].space - self.ships[other].space)

    def band(self, index: int, other: int) -> int:
        """Any gap beyond the last band counts as that band."""
        gap = self.gap(index, other)
        return gap if gap < len(self.BANDS) else len(self.BANDS) - 1

    def nearest_enemies(self, index: int) -> list[int]:
        ships = self.ships
        here = ships[index].space
        enemies = self.enemies(index)
        if len(enemies) < 2:
            return enemies
        gaps = {enemy: abs(ships[enemy].space - here) for enemy in enemies}
        least = min(gaps.values())
        return [enemy for enemy, gap in gaps.items() if gap == least]

    @property
    def plays_on_alone(self) -> bool:
        """Whether a ship with no enemy here still takes its turn."""
        return len(self.sides) == 1 or any(ship.status is Status.EXPECTED for ship in self.ships)

    def is_leaving(self, index: int) -> bool:
        """Whether a ship has an objective to get away, or is routed."""
        must_escape = self.goals and self.goals_naming(self.ships[index].side, index, "escape", "escort")
        return bool(must_escape) or self.is_routed(index)

    def target_of(self, index: int) -> int | None:
        """The enemy that a ship has named, while it is in the fight, or else the nearest."""
        named = self.ships[index].target
        if named is not None and self.ships[named].fighting:
            return named
        nearest = self.nearest_enemies(index)
        return nearest[0] if nearest else None

    def nearest_band(self, index: int) -> int | None:
        """The band of the nearest enemy."""
        return min((self.band(index, enemy) for enemy in self.enemies(index)), default=None)

    def range_to_target(self, index: int) -> list[str]:
        """In words, or nothing if there is no target."""
        target = self.target_of(index)
        return [] if target is None else [self.range_in_words(index, target)]

    def place_in_words(self, index: int) -> str:
        return next(iter(self.range_to_target(index)), "no enemy in the fight")

    def range_in_words(self, index: int, other: int) -> str:
        return f"{self.BANDS[self.band(index, other)]} range to {self.ships[other].name}"

    def way_from(self, index: int, other: int) -> int:
        """The way along the track that opens the range."""
        apart = self.ships[index].space - self.ships[other].space
        if apart == 0:
            return self.ships[index].home
        return RIGHT if apart > 0 else LEFT

    def card(self, index: int) -> list[str]:
        """The lines on a ship's card, the most telling first."""
        raise NotImplementedError

    def alarms(self) -> dict[int, str]:
        """What is coming at each ship, in a few words."""
        raise NotImplementedError

    def flights(self) -> list[Flight]:
        return []

    def doings_in_words(self, index: int) -> list[str]:
        """Sentences on how a ship stands to others, such as docked or in pursuit. Each begins with "It"."""
        return []

    def flights_in_words(self) -> list[tuple[int, str]]:
        """The target and a sentence, for each thing in flight."""
        return []

    def in_words(self, index: int, *, markers_hidden: bool = False) -> list[str]:
        ship = self.ships[index]
        words = [f"{self.standing_in_words(index)}."]
        if ship.on_the_board:
            words += [f"It is in space {ship.space}.", *self.doings_in_words(index)]
        if ship.fighting and (target := self.target_of(index)) is not None:
            words.append(f"Its target is {self.ships[target].name}.")
        words += self.goals_in_words(ship.side)
        others = [other for other, each in enumerate(self.ships) if other != index and each.on_the_board]
        for other in sorted(others, key=lambda other: self.gap(index, other))[:MOST_TOLD]:
            words += [f"{self.standing_in_words(other)}.", self._way_to(index, other), *self.doings_in_words(other)]
        words += the_rest_in_words(len(others), "ship")
        flights = sorted(self.flights_in_words(), key=lambda flight: flight[0] != index)
        return words + [text for _, text in flights[:MOST_TOLD]] + the_rest_in_words(len(flights), "incoming attack")

    def _way_to(self, index: int, other: int) -> str:
        place = f"It is at {self.BANDS[self.band(index, other)]} range, in space {self.ships[other].space}"
        if not (gap := self.gap(index, other)):
            return f"{place}."
        return f"{place}, {plural(gap, 'space')} to the {'right' if self.way_from(other, index) == RIGHT else 'left'}."

    def report(self, index: int) -> dict[str, object]:
        return super().report(index) | {"space": self.ships[index].space}
