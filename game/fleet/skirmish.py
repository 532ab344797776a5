"""A battle made from a few choices: fleets, crews, terrain and an objective."""

from collections.abc import Collection, Sequence
from typing import Any, Literal, get_args

from msgspec import Struct

from game.content.catalogue import (
    AnyScenario,
    built_in_classes,
    is_one_ship,
    name_of_built_in,
    own_folder,
    scenario_from,
)
from game.engine.scenario import ShipClass
from game.engine.supplies import OPEN_SPACE
from game.fleet.hangar import name_of
from game.rules import RULE_SETS

SIDES = ("Blue", "Red", "Green", "Gold", "Violet", "White")
Crew = Literal["green", "regular", "veteran", "elite"]
CREWS: tuple[Crew, ...] = get_args(Crew)
LAST_ONE_FLYING = "last one flying"
HOLD_OUT = "Blue holds out"
ESCAPE = "Blue escapes"
PRIZE = "Red comes to board"
MOST_IN_A_FLEET = 12
HOLD_OUT_TURNS = 10


def terrains(rules: str) -> tuple[str, ...]:
    return (OPEN_SPACE, *RULE_SETS[rules].staging.terrains)


def boarders(rules: str) -> list[str]:
    """The built-in classes that can take a prize."""
    return [name for name, design in built_in_classes(rules).items() if RULE_SETS[rules].staging.can_board(design)]


def objectives(rules: str) -> tuple[str, ...]:
    return LAST_ONE_FLYING, HOLD_OUT, ESCAPE, *([PRIZE] if boarders(rules) else [])


class Force(Struct):
    ships: list[str]
    crew: str = "regular"

    def in_order(self) -> "Force":
        """This fleet with its ships sorted, so that like fleets compare equal."""
        return Force(sorted(self.ships), self.crew)

    def changes_from(self, other: "Force") -> int:
        """Count the ships that have come, those that have gone, and any change of crew."""
        gone = list(other.ships)
        for name in self.ships:
            if name in gone:
                gone.remove(name)
        come = len(self.ships) - (len(other.ships) - len(gone))
        return come + len(gone) + (0 if self.crew == other.crew else 1)

    def variations(self, classes: Collection[str]) -> list["Force"]:
        """Fleets like this one: with any crew, and with one ship added, removed or swapped."""
        fewer = [self.ships[:n] + self.ships[n + 1 :] for n in range(len(self.ships))]
        fleets = [self.ships, *fewer, *([*ships, name] for ships in (self.ships, *fewer) for name in classes)]
        distinct = dict.fromkeys(tuple(sorted(ships)) for ships in fleets if 0 < len(ships) <= MOST_IN_A_FLEET)
        return [Force(list(ships), crew) for ships in distinct for crew in CREWS]


def alike(forces: Sequence[Force]) -> bool:
    return all(force.in_order() == forces[0].in_order() for force in forces)


class Skirmish(Struct):
    rules: str
    forces: list[Force]
    terrain: str = OPEN_SPACE
    objective: str = LAST_ONE_FLYING
    seed: int = 0
    title: str = "Skirmish"
    briefing: str = ""
    aggressor: int | None = None
    peaceful: int | None = None  # a side
    own: dict[str, ShipClass] = {}  # the player's ships that could take part, by their files' names

    def data(self) -> dict[str, Any]:
        """What its scenario file holds."""
        sides: list[dict[str, Any]] = [
            {"name": SIDES[side], "ships": [self._ship(side, n) for n in range(len(force.ships))]}
            for side, force in enumerate(self.forces)
        ]
        data: dict[str, Any] = {"title": self.title, "rules": self.rules, "briefing": self.briefing, "turn_limit": 60}
        if self.aggressor is not None and self.aggressor < len(sides):
            data["aggressor"] = SIDES[self.aggressor]
        staging = RULE_SETS[self.rules].staging
        if self.objective == HOLD_OUT:
            sides[0]["objectives"] = [{"kind": "survive", "count": 1, "by_turn": HOLD_OUT_TURNS}]
        elif self.objective == ESCAPE:
            sides[0]["objectives"] = [{"kind": "escape", "count": 1} | staging.way_out()]
        elif self.objective == PRIZE:
            sides[1]["objectives"] = [{"kind": "capture", "count": 1}]
        if self.peaceful is not None and self.peaceful < len(sides):
            sides[self.peaceful]["peaceful"] = True
        conditions = (self.own[name].condition for force in self.forces for name in force.ships if name in self.own)
        if any(person.named for condition in conditions if condition for person in condition.people):
            data |= staging.for_characters
        return data | staging.setting(self.terrain, self.seed) | {"sides": sides}

    def scenario(self) -> AnyScenario:
        return scenario_from(self.data(), own_folder() / "skirmish.toml")

    def trials(self) -> list["Skirmish"]:
        """The plain fights that rate two unlike fleets: as they are seated, and the other way round."""
        if len(self.forces) != 2 or alike(self.forces):
            return []
        forces = [force.in_order() for force in self.forces]
        return [
            Skirmish(self.rules, seats, self.terrain, seed=self.seed, own=self.own) for seats in (forces, forces[::-1])
        ]

    def is_sister(self, side: int, number: int) -> bool:
        """Whether an earlier ship, on any side, is of the same class or from the same file."""
        ships = self.forces[side].ships
        return ships[number] in [*(name for each in self.forces[:side] for name in each.ships), *ships[:number]]

    def _ship(self, side: int, number: int) -> dict[str, Any]:
        force = self.forces[side]
        kind = force.ships[number]
        staging = RULE_SETS[self.rules].staging
        called = name_of_built_in(kind, self.rules, own_folder()) if kind in built_in_classes(self.rules) else kind
        ship = {"name": f"{SIDES[side]} {number + 1}", "class": called} | staging.place(side, len(self.forces), number)
        design = self.own.get(kind)
        is_sister = self.is_sister(side, number)
        if design and not is_sister:
            ship["name"] = name_of(design)
        brings_its_crew = design and design.condition and not (is_sister and is_one_ship(design))
        return ship if brings_its_crew else ship | staging.crew(CREWS.index(force.crew))
