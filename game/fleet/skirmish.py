"""A battle made from a few choices: fleets, crews, terrain and an objective."""

from collections.abc import Collection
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
from game.content.pirates import pirate_classes, pirates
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
RAID = "Red boards before a patrol comes"
MOST_IN_A_FLEET = 12
MOST_BOARDERS = 60
HOLD_OUT_TURNS = 10


def terrains(rules: str) -> tuple[str, ...]:
    return (OPEN_SPACE, *RULE_SETS[rules].staging.terrains)


def stock_classes(rules: str) -> dict[str, ShipClass]:
    return built_in_classes(rules) | pirate_classes(rules)


def boarders(rules: str) -> list[str]:
    """The built-in classes that can take a prize."""
    return [name for name, design in built_in_classes(rules).items() if RULE_SETS[rules].staging.can_board(design)]


def objectives(rules: str) -> tuple[str, ...]:
    offered = [LAST_ONE_FLYING, HOLD_OUT, ESCAPE]
    if boarders(rules):
        offered.append(PRIZE)
    if pirates(rules).bands:
        offered.append(RAID)
    return tuple(offered)


class Force(Struct):
    ships: list[str]
    crew: str = "regular"
    boarders: int = 0  # who are put aboard its first ship, if that has no marines of its own

    def in_order(self) -> "Force":
        """This fleet with its ships sorted, so that like fleets compare equal."""
        return Force(sorted(self.ships), self.crew, self.boarders)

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
        return [Force(list(ships), crew, self.boarders) for ships in distinct for crew in CREWS]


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
    names: dict[tuple[int, int], str] = {}  # that the player has given to ships, by side and number

    @property
    def lacks_red(self) -> bool:
        """Whether Red's ships are still to be chosen. The scenario then has Blue alone."""
        return not self.forces[1].ships

    def data(self) -> dict[str, Any]:
        """What its scenario file holds."""
        sides: list[dict[str, Any]] = [
            {"name": SIDES[side], "ships": [self._ship(side, n) for n in range(len(force.ships))]}
            for side, force in enumerate(self.forces)
            if force.ships
        ]
        data: dict[str, Any] = {"title": self.title, "rules": self.rules, "briefing": self.briefing, "turn_limit": 60}
        if self.aggressor is not None and self.aggressor < len(sides):
            data["aggressor"] = SIDES[self.aggressor]
        staging = RULE_SETS[self.rules].staging
        raiders = pirates(self.rules)
        if self.objective == HOLD_OUT:
            sides[0]["objectives"] = [{"kind": "survive", "count": 1, "by_turn": HOLD_OUT_TURNS}]
        elif self.objective == ESCAPE:
            sides[0]["objectives"] = [{"kind": "escape", "count": 1} | staging.way_out()]
        elif self.objective == RAID:
            sides[0]["objectives"] = [{"kind": "survive", "count": 1, "by_turn": raiders.patrol_comes}]
            data |= raiders.setting
        if self.objective in (PRIZE, RAID) and not self.lacks_red:
            sides[1]["objectives"] = [{"kind": "capture", "count": 1}]
        in_use = {name for force in self.forces for name in force.ships if name not in self.own}
        if classes := {name: keys for name, keys in raiders.classes.items() if name in in_use}:
            data["classes"] = classes
        if self.peaceful is not None and self.peaceful < len(sides):
            sides[self.peaceful]["peaceful"] = True
        conditions = (self.own[name].condition for force in self.forces for name in force.ships if name in self.own)
        if any(person.named for condition in conditions if condition for person in condition.people):
            data |= staging.for_characters
        return data | staging.setting(self.terrain, self.seed) | {"sides": sides}

    def scenario(self) -> AnyScenario:
        return scenario_from(self.data(), own_folder() / "skirmish.toml")

    def is_sister(self, side: int, number: int) -> bool:
        """Whether an earlier ship, on any side, is of the same class or from the same file."""
        ships = self.forces[side].ships
        return ships[number] in [*(name for each in self.forces[:side] for name in each.ships), *ships[:number]]

    def name_of_ship(self, side: int, number: int) -> str:
        """A ship of the player's own has its own name, and any other has a number, until it is given a name here."""
        if given := self.names.get((side, number)):
            return given
        design = self.own.get(self.forces[side].ships[number])
        return name_of(design) if design and not self.is_sister(side, number) else f"{SIDES[side]} {number + 1}"

    def takes_boarders(self, side: int) -> bool:
        """Whether a boarding party can be put aboard a side's first ship: Red's, if it is to board and has none."""
        if side != 1 or self.lacks_red or self.objective not in (PRIZE, RAID):
            return False
        kind = self.forces[side].ships[0]
        design = (stock_classes(self.rules) | self.own)[kind]
        return not RULE_SETS[self.rules].staging.can_board(design)

    def _ship(self, side: int, number: int) -> dict[str, Any]:
        force = self.forces[side]
        kind = force.ships[number]
        staging = RULE_SETS[self.rules].staging
        skill = CREWS.index(force.crew)
        called = name_of_built_in(kind, self.rules, own_folder()) if kind in built_in_classes(self.rules) else kind
        ship = {"name": self.name_of_ship(side, number), "class": called}
        ship |= staging.place(side, len(self.forces), number)
        if number == 0 and force.boarders and self.takes_boarders(side):
            ship |= staging.boarding_party(force.boarders, skill)
        design = self.own.get(kind)
        brings_its_crew = design and design.condition and not (self.is_sister(side, number) and is_one_ship(design))
        return ship if brings_its_crew else ship | staging.crew(skill)
