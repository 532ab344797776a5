"""What every scenario and ship file holds. Each rule set extends these types."""

from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct, field

MOST_SIDES = 6
MOST_SHIPS = 500
MOST_TURNS = 2000

_PRINTABLE = r"\A[^\x00-\x1f\x7f-\x9f]*\Z"
Name = Annotated[str, Meta(min_length=1, max_length=60, pattern=_PRINTABLE, description="one line of plain text")]
Prose = Annotated[str, Meta(max_length=2000, pattern=r"\A[^\x00-\x08\x0b-\x1f\x7f-\x9f]*\Z", description="plain text")]


class ShipClass(Struct, frozen=True, kw_only=True):
    title: Name
    rules: str
    notes: Prose = ""
    silhouette: Name = "cruiser"

    def summary(self) -> dict[str, object]:
        """The headline figures, for lists and `sideslip check`."""
        raise NotImplementedError


class Entry(Struct, frozen=True, kw_only=True):
    """A ship's place in a scenario."""

    name: Name
    ship_class: str = field(name="class")


E = TypeVar("E", bound=Entry)
C = TypeVar("C", bound=ShipClass)


class Side(Struct, Generic[E], frozen=True):
    name: Name
    ships: Annotated[list[E], Meta(min_length=1, max_length=MOST_SHIPS)]


class Scenario(Struct, Generic[E, C], frozen=True, kw_only=True):
    """Once read, `classes` holds every class that a ship names, so the scenario needs no other file."""

    title: Name
    rules: str
    briefing: Prose = ""
    turn_limit: Annotated[int, Meta(ge=1, le=MOST_TURNS)] = 30
    sides: Annotated[list[Side[E]], Meta(min_length=1, max_length=MOST_SIDES)]
    classes: dict[str, C] = {}

    def __post_init__(self) -> None:
        if len(self.entries()) > MOST_SHIPS:
            raise ValueError(f"a battle holds at most {MOST_SHIPS} ships")
        if len({name.casefold() for name in self.side_names}) < len(self.sides):
            raise ValueError("two sides have the same name")

    @property
    def side_names(self) -> list[str]:
        return [side.name for side in self.sides]

    def entries(self) -> list[tuple[int, E]]:
        """Each ship with its side, in the order of their numbers."""
        return [(number, entry) for number, side in enumerate(self.sides) for entry in side.ships]

    def side_called(self, name: str) -> int:
        names = [known.casefold() for known in self.side_names]
        if name.casefold() not in names:
            raise ValueError(f"there is no side '{name}'; the sides are {', '.join(self.side_names)}")
        return names.index(name.casefold())

    def warnings(self) -> list[str]:
        """What the players should know before they start."""
        return []
