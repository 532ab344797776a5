"""A scenario that is being edited, with the edits that take more than one key."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from game.content.catalogue import AnyScenario, scenario_from
from game.content.draft import Changes, Draft
from game.content.reading import Place
from game.engine.objectives import Goal, Objective
from game.engine.ruleset import PlayedOn
from game.errors import Refusal
from game.rules import rules_called
from game.space.hexes import Hex, corners, length

WITH_A_TARGET = "bear", "dock", "meet"


def _is_called(written: str | None, name: str) -> bool:
    return written is not None and written.casefold() == name.casefold()


def _needs(goal: Goal, ship: int, name: str) -> bool:
    """Whether a goal names a ship, or would have too few ships without it."""
    objective = goal.objective
    has_none_to_spare = len(goal.ships) <= (objective.count or 1)
    return _is_called(objective.target, name) or (ship in goal.ships and (bool(objective.ships) or has_none_to_spare))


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

    def class_of(self, index: int) -> str:
        """Return a ship's class as the file names it."""
        return str(self.get((*self.place_of_ship(index), "class")))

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
        ship = {"name": name, "class": self.class_of(index)}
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

    def remove_ship(self, index: int) -> None:
        """A side goes with its last ship, unless it has people aboard another's."""
        scenario = self.value
        number, entry = scenario.entries()[index]
        side = scenario.sides[number]
        is_last = len(side.ships) == 1
        side_goes = is_last and not scenario.stows_away(number)
        goals = [goal for goal in scenario.goals() if not (side_goes and goal.side == number)]
        self._refuse_if_needed(entry.name, [goal for goal in goals if _needs(goal, index, entry.name)])
        changes: Changes = {("sides", number) if side_goes else self.place_of_ship(index): None}
        if is_last and _is_called(scenario.aggressor, side.name):
            changes["aggressor",] = None
        self.enter_all(changes)

    def _refuse_if_needed(self, name: str, goals: list[Goal]) -> None:
        if goals:
            raise Refusal(
                f"{self.value.sides[goals[0].side].name} cannot do without {name} in the objective '{goals[0].text}'. "
                "Change or remove that first, on the Objectives page."
            )

    # Objectives

    def targets(self) -> list[str]:
        """Return the names of all that can be docked with, met or borne on."""
        ships = [entry.name for _, entry in self.value.entries()]
        return list(dict.fromkeys([*(each.name for each in self.value_at(("terrain",)) if each.name), *ships]))

    def kinds_for(self, objective: Objective) -> list[str]:
        """Return the kinds that an objective can become, with the places and the terrain that there are."""
        kinds = ["capture", "destroy", "disable", "survive"]
        if not self.on_a_map or objective.places or self.value_at(("boundary",)):
            kinds += ["escape", "escort"]
        if objective.places:
            kinds += ["gates", "visit"]
        if self.on_a_map:
            kinds += WITH_A_TARGET
        if self.on_a_map and any(each.kind == "planet" for each in self.value_at(("terrain",))):
            kinds.append("orbit")
        return sorted(kinds)

    def name_or_drop_ship(self, objective: Place, name: str) -> None:
        """Add a ship to those that an objective names, or drop it if it is among them."""
        named = self.value_at(objective).ships
        others = [each for each in named if not _is_called(each, name)]
        self.enter((*objective, "ships"), [*named, name] if others == named else others or None)

    # What follows from an edit

    def _text_after(self, changes: Changes) -> str:
        following = {each: new for place, value in changes.items() for each, new in self._following(place, value)}
        return super()._text_after(changes | following)

    def _following(self, place: Place, value: Any) -> Iterator[tuple[Place, Any]]:
        """A new name is carried to whatever had the old one, and an objective has a target just when it needs one."""
        match place:
            case "sides", _, "name":
                yield from ((each, value) for each in self._naming_side(self.value_at(place)))
            case "sides", _, "ships", _, "name":
                old = self.value_at(place)
                if len(self.value.ships_called(old)) == 1:
                    yield from ((each, value) for each in self._naming_ship(old))
            case "terrain", _, "name" if value:
                targets = ((*each, "target") for each, _ in self._objectives())
                yield from ((each, value) for each in targets if _is_called(self.get(each), self.value_at(place)))
            case ("terrain", _, "name") | ("terrain", _) if not value:
                name = self.value_at(place[:2]).name
                aimed = [goal for goal in self.value.goals() if _is_called(goal.objective.target, name)]
                self._refuse_if_needed(name, aimed)
            case "sides", int(side), "objectives", _, "kind":
                target = self._target_for(side, self.value_at(place[:-1])) if value in WITH_A_TARGET else None
                yield (*place[:-1], "target"), target

    def _target_for(self, side: int, objective: Objective) -> str:
        """Return the target that it has, or else the first that is not one of its own ships."""
        own = objective.ships or [entry.name for entry in self.value.sides[side].ships]
        targets = self.targets()
        return objective.target or next((name for name in targets if name not in own), targets[-1])

    def _objectives(self) -> Iterator[tuple[Place, Objective]]:
        for number, side in enumerate(self.value.sides):
            yield from ((("sides", number, "objectives", n), each) for n, each in enumerate(side.objectives))

    def _naming_ship(self, name: str) -> Iterator[Place]:
        for place, objective in self._objectives():
            yield from ((*place, "ships", n) for n, each in enumerate(objective.ships) if _is_called(each, name))
            if _is_called(objective.target, name):
                yield *place, "target"

    def _naming_side(self, name: str) -> list[Place]:
        ships = map(self.place_of_ship, range(len(self.value.entries())))
        crews = [(*ship, *key) for ship in ships for key in (("people",), ("condition", "people"))]
        loyalties = [(*crew, n, "side") for crew in crews for n in range(len(self.get(crew, ())))]
        return [place for place in (("aggressor",), *loyalties) if _is_called(self.get(place), name)]
