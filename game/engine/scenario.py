"""What every scenario and ship file holds. Each rule set extends these types."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Generic, TypeVar

from msgspec import Meta, Struct, field

from game.engine.condition import Condition, check_names
from game.engine.objectives import AGAINST_ENEMIES, Goal, Objective, in_words
from game.errors import suggest
from game.folders import asset
from game.words import Name, Prose

MOST_SIDES = 6
MOST_SHIPS = 500
MOST_TURNS = 2000


class ShipClass(Struct, frozen=True, kw_only=True, dict=True):
    """It has a `__dict__` only so that it can keep what it works out from its figures."""

    title: Name
    rules: str
    notes: Prose = ""
    silhouette: Name = "cruiser"
    deck: Name | None = None  # the plan of its inside; by default the one named as its silhouette
    craft: dict[str, Annotated[int, Meta(ge=1, le=50)]] = {}  # how many it carries, by class
    condition: Condition | None = None  # of the one ship that the file stands for

    @property
    def armed(self) -> bool:
        raise NotImplementedError

    def summary(self) -> dict[str, object]:
        """The headline figures, for lists and `sideslip check`."""
        raise NotImplementedError

    def figures(self) -> dict[str, object]:
        """The headline figures, as a screen gives them."""
        return self.summary()

    def warnings(self) -> list[str]:
        """What is allowed in the class, but is likely to be a mistake."""
        return []


class Entry(Struct, frozen=True, kw_only=True):
    """A ship's place in a scenario."""

    name: Name
    ship_class: str = field(name="class")
    arrives: Annotated[int, Meta(ge=1, le=MOST_TURNS)] = 1
    condition: Condition | None = None

    def stated(self) -> Condition | None:
        """The rule set's own keys for stores, skills and people, if it has given any."""
        return None


E = TypeVar("E", bound=Entry)
C = TypeVar("C", bound=ShipClass)


class Side(Struct, Generic[E], frozen=True):
    name: Name
    ships: Annotated[list[E], Meta(max_length=MOST_SHIPS)] = []
    objectives: Annotated[list[Objective], Meta(max_length=20)] = []
    points_to_win: Annotated[int, Meta(ge=1)] | None = None  # by default, those of all its objectives
    peaceful: bool = False  # its computer player does nothing until it is attacked
    flees_at: Annotated[float, Meta(ge=0, le=1)] | None = None  # the health below which its computer player breaks off


class Scenario(Struct, Generic[E, C], frozen=True, kw_only=True):
    """Once read, `classes` holds every class that a ship names, so the scenario needs no other file."""

    OBJECTIVES: ClassVar[tuple[str, ...]] = ("destroy", "disable", "capture", "escape", "escort", "survive")

    title: Name
    rules: str
    briefing: Prose = ""
    turn_limit: Annotated[int, Meta(ge=1, le=MOST_TURNS)] = 30
    sides: Annotated[list[Side[E]], Meta(min_length=1, max_length=MOST_SIDES)]
    aggressor: Name | None = None
    classes: dict[str, C] = {}

    def __post_init__(self) -> None:
        if len(self.entries()) > MOST_SHIPS:
            raise ValueError(f"a battle holds at most {MOST_SHIPS} ships")
        if len({name.casefold() for name in self.side_names}) < len(self.sides):
            raise ValueError("two sides have the same name")
        for number, side in enumerate(self.sides):
            surprises = self.aggressor is not None and self.side_called(self.aggressor) == number
            if not side.ships and (surprises or not self.stows_away(number)):
                why = ", and an aggressor needs one" if surprises else ""
                raise ValueError(f"{side.name} has no ships{why}")
        self.goals()

    @property
    def side_names(self) -> list[str]:
        return [side.name for side in self.sides]

    def entries(self) -> list[tuple[int, E]]:
        """Each ship with its side, in the order of their numbers."""
        return [(number, entry) for number, side in enumerate(self.sides) for entry in side.ships]

    def stows_away(self, side: int) -> bool:
        """Whether a side has people aboard the ships of others."""
        return False

    def side_called(self, name: str) -> int:
        names = [known.casefold() for known in self.side_names]
        if name.casefold() not in names:
            raise ValueError(f"there is no side '{name}'; the sides are {', '.join(self.side_names)}")
        return names.index(name.casefold())

    def ships_called(self, name: str) -> list[int]:
        names = [entry.name.casefold() for _, entry in self.entries()]
        if name.casefold() not in names:
            raise ValueError(f"there is no ship '{name}'. {suggest(name, names).removesuffix('.')}")
        return [index for index, known in enumerate(names) if known == name.casefold()]

    def goals(self) -> list[Goal]:
        goals = []
        entries = self.entries()
        for number, side in enumerate(self.sides):
            if (side.points_to_win or 0) > sum(objective.points for objective in side.objectives):
                raise ValueError(f"{side.name}'s objectives are worth less than its points_to_win")
            for objective in side.objectives:
                if objective.kind not in self.OBJECTIVES:
                    raise ValueError(f"the {self.rules} rules have no '{objective.kind}' objective")
                hostile = objective.kind in AGAINST_ENEMIES
                ships = sorted({index for name in objective.ships for index in self.ships_called(name)})
                ships = ships or [index for index, (owner, _) in enumerate(entries) if (owner != number) == hostile]
                needed = objective.count or len(ships)
                if not ships:
                    raise ValueError(f"the '{objective.kind}' objective of {side.name} has no ship to be about")
                if not 0 < needed <= len(ships):
                    raise ValueError(f"an objective of {side.name} needs {needed} ships out of {len(ships)}")
                text = in_words(objective, [entries[index][1].name for index in ships], needed)
                goals.append(Goal(number, objective, text, ships, needed))
        return goals

    def check_crews(self) -> None:
        """Raise ValueError for two people of one name in a ship. Files are checked, but a record's scenario is not."""
        for _, entry in self.entries():
            try:
                check_names([self.classes[entry.ship_class].condition, entry.stated(), entry.condition])
            except ValueError as error:
                raise ValueError(f"{entry.name}: {error}") from error

    def warnings(self) -> list[str]:
        """What the players should know before they start."""
        return [*self._numbers_as_names(), *self._unknown_shapes()]

    def _unknown_shapes(self) -> Iterator[str]:
        for name in dict.fromkeys(entry.ship_class for _, entry in self.entries()):
            design = self.classes[name]
            for key, word, known in (("silhouette", design.silhouette, "silhouettes"), ("deck", design.deck, "decks")):
                if word and word.lower() not in asset(known):
                    choices = suggest(word, asset(known))
                    yield f"{design.title}: there is no {key} '{word}', so it has a cruiser's. {choices}"

    def _numbers_as_names(self) -> list[str]:
        entries = [entry for _, entry in self.entries()]
        others_numbers = {str(number) for number, entry in enumerate(entries, 1) if entry.name != str(number)}
        return [
            f"The ship named {entry.name} is number {number}. In a typed order, {entry.name} means ship number "
            f'{entry.name}, and "{entry.name}" in quotes means the name.'
            for number, entry in enumerate(entries, 1)
            if entry.name in others_numbers
        ]
