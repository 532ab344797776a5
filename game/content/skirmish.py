"""A battle made from a few choices: fleets, crews, terrain and an objective."""

import random
from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct

from game.content.catalogue import AnyScenario, own_folder, scenario_from
from game.space.hexes import DIRECTIONS, FACINGS, length

SIDES = ("Blue", "Red", "Green", "Gold", "Violet", "White")
CREWS = ("green", "regular", "veteran", "elite")
OBJECTIVES = ("last one flying", "Blue holds out", "Blue escapes")
_TERRAINS = {"vector": ("asteroids", "dust", "planet"), "cepheus": ("debris", "light asteroids", "heavy asteroids")}
MOST_IN_A_FLEET = 12
_START, _HOLD_OUT = 16, 10  # hexes from the middle; turns
_ENTRY_HEXSIDES = (4, 1, 3, 0, 5, 2), (4, 2, 0)


def terrains(rules: str) -> tuple[str, ...]:
    return ("open space", *_TERRAINS.get(rules, ()))


class Force(Struct):
    ships: list[str]
    crew: str = "regular"

    def in_order(self) -> "Force":
        """The same fleet, however its ships were listed."""
        return Force(sorted(self.ships), self.crew)

    def variations(self, classes: Collection[str]) -> list["Force"]:
        """With any crew, and one ship more, fewer or other."""
        fewer = [self.ships[:n] + self.ships[n + 1 :] for n in range(len(self.ships))]
        fleets = [self.ships, *fewer, *([*ships, name] for ships in (self.ships, *fewer) for name in classes)]
        distinct = dict.fromkeys(tuple(sorted(ships)) for ships in fleets if 0 < len(ships) <= MOST_IN_A_FLEET)
        return [Force(list(ships), crew) for ships in distinct for crew in CREWS]


def alike(forces: Sequence[Force]) -> bool:
    return all(force.in_order() == forces[0].in_order() for force in forces)


class Skirmish(Struct):
    rules: str
    forces: list[Force]
    terrain: str = "open space"
    objective: str = OBJECTIVES[0]
    seed: int = 0
    title: str = "Skirmish"
    briefing: str = ""
    aggressor: int | None = None

    def data(self) -> dict[str, Any]:
        """What its scenario file holds."""
        sides: list[dict[str, Any]] = [
            {"name": SIDES[side], "ships": [self._ship(side, n) for n in range(len(force.ships))]}
            for side, force in enumerate(self.forces)
        ]
        data = {"title": self.title, "rules": self.rules, "briefing": self.briefing, "turn_limit": 60}
        if self.aggressor is not None:
            data["aggressor"] = SIDES[self.aggressor]
        if self.objective != OBJECTIVES[0]:
            holds = self.objective == OBJECTIVES[1]
            sides[0]["objectives"] = [{"kind": "survive" if holds else "escape", "count": 1} | self._aim(holds)]
        return data | self._setting() | {"sides": sides}

    def scenario(self) -> AnyScenario:
        return scenario_from(self.data(), own_folder() / "skirmish.toml")

    def trials(self) -> list["Skirmish"]:
        """The plain fights that rate two unlike fleets: as they are seated, and the other way round."""
        if len(self.forces) != 2 or alike(self.forces):
            return []
        forces = [force.in_order() for force in self.forces]
        return [Skirmish(self.rules, seats, self.terrain, seed=self.seed) for seats in (forces, forces[::-1])]

    def _aim(self, holds: bool) -> dict[str, Any]:
        if holds:
            return {"by_turn": _HOLD_OUT}
        far_side = [-(_START + 12) * each for each in DIRECTIONS[_ENTRY_HEXSIDES[0][0]]]
        return {"places": [far_side], "radius": 4} if self.rules == "vector" else {}

    def _ship(self, side: int, number: int) -> dict[str, Any]:
        force = self.forces[side]
        ship, skill = {"name": f"{SIDES[side]} {number + 1}", "class": force.ships[number]}, CREWS.index(force.crew)
        if self.rules != "vector":
            return ship | {"skill": skill}
        hexside = _ENTRY_HEXSIDES[len(self.forces) == 3][side]
        out, along = DIRECTIONS[hexside], DIRECTIONS[(hexside + (2 if number % 2 else 4)) % 6]
        return ship | {
            "position": [_START * a + (number + 1) // 2 * b for a, b in zip(out, along, strict=True)],
            "velocity": [-each for each in out],
            "facing": FACINGS[(hexside + 3) % 6],
            "crew": {
                "tactics": skill,
                "leader": skill,
                "gunnery": skill + 1,
                "sensor_ops": skill,
                "engineering": skill,
            },
        }

    def _setting(self) -> dict[str, Any]:
        if self.rules != "vector":
            return {"range": "medium"} | ({} if self.terrain == "open space" else {"hazard": self.terrain})
        middle = [[q, r] for q in range(-8, 9, 2) for r in range(-8, 9, 2) if length(q, r) <= 8]
        places = random.Random(self.seed).sample(middle, 8)
        terrain = {
            "asteroids": [{"kind": "asteroid", "position": at, "radius": n % 2} for n, at in enumerate(places)],
            "dust": [{"kind": "dust", "position": at, "radius": 3} for at in places[:3]],
            "planet": [{"kind": "planet", "position": [0, 0]}],
        }
        return {"boundary": 48, "terrain": terrain.get(self.terrain, [])}
