"""A scenario that is being edited, with the edits that take more than one key."""

from itertools import count
from pathlib import Path
from typing import Any

from game.content.catalogue import AnyScenario, scenario_from
from game.content.draft import Draft
from game.content.reading import Place
from game.engine.objectives import Objective
from game.engine.ruleset import PlayedOn
from game.rules import rules_called
from game.space.hexes import Hex, corners, length


class ScenarioDraft(Draft[AnyScenario]):
    """Ships are known by their index among all the sides' ships."""

    def __init__(self, text: str, path: Path) -> None:
        super().__init__(text, path, scenario_from)

    @property
    def on_a_map(self) -> bool:
        return rules_called(self.value.rules).played_on is PlayedOn.HEXES

    def first_ship_of(self, side: int) -> int:
        return sum(len(earlier.ships) for earlier in self.value.sides[:side])

    def place_of_ship(self, index: int) -> Place:
        side, _ = self.value.entries()[index]
        return "sides", side, "ships", index - self.first_ship_of(side)

    def vacant_hex(self, near: Hex) -> list[int]:
        """Return a hex near another that has no ship or terrain in it, and is towards the middle if it can be."""
        ships = {entry.position for _, entry in self.value.entries()}
        terrain = self.value_at(("terrain",))

        def is_vacant(spot: Hex) -> bool:
            return spot not in ships and all(length(*feature.offset(spot, 0)) > feature.radius for feature in terrain)

        rings = (sorted(corners(near, radius), key=lambda spot: length(*spot)) for radius in count(2))
        return list(next(spot for ring in rings for spot in ring if is_vacant(spot)))

    def _ship_like(self, index: int) -> dict[str, Any]:
        entries = [entry for _, entry in self.value.entries()]
        names = {entry.name for entry in entries}
        name = next(name for number in count(len(entries) + 1) if (name := f"Ship {number}") not in names)
        position = entries[index].position
        ship = {"name": name, "class": entries[index].ship_class}
        if position is None:  # it starts wherever its side does
            return ship
        return ship | {"position": self.vacant_hex(position) if self.on_a_map else position}

    def add_ship(self, like: int) -> int:
        """Add a ship beside another, of the same class and side. Return its index."""
        side, _ = self.value.entries()[like]
        self.enter(("sides", side, "ships", len(self.value.sides[side].ships)), self._ship_like(like))
        return self.first_ship_of(side + 1) - 1

    def add_side(self, name: str, like: int) -> int:
        """Add a side with one ship, beside another of the same class. Return that ship's index."""
        self.enter(("sides", len(self.value.sides)), {"name": name, "ships": [self._ship_like(like)]})
        return len(self.value.entries()) - 1

    def kinds_for(self, objective: Objective) -> list[str]:
        """Return the kinds that an objective can become with no other change."""
        kinds = ["capture", "destroy", "disable", "survive"]
        if not self.on_a_map or objective.places or self.value_at(("boundary",)):
            kinds.append("escape")
        if objective.places:
            kinds += ["gates", "visit"]
        return sorted(kinds)

    def remove_ship(self, index: int) -> None:
        """A side goes with its last ship."""
        side, _ = self.value.entries()[index]
        self.enter(self.place_of_ship(index) if len(self.value.sides[side].ships) > 1 else ("sides", side), None)
