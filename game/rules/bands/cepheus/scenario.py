"""A Cepheus scenario, as its file gives it."""

from typing import Annotated, Literal

from msgspec import Meta

from game.engine.condition import Condition
from game.engine.scenario import Scenario
from game.people.character import Character
from game.people.skills import Level
from game.rules.bands.cepheus.classes import CepheusClass
from game.rules.bands.cepheus.weapons import MISSILE_DICE, WEAPONS, Band, blows
from game.rules.bands.track import BandEntry

Hazard = Literal["none", "debris", "light asteroids", "asteroids", "heavy asteroids"]
HAZARD_DMS: dict[Hazard, int] = {"debris": 0, "light asteroids": -2, "asteroids": -4, "heavy asteroids": -6}


class CepheusEntry(BandEntry, frozen=True, kw_only=True):
    speed: Annotated[int, Meta(ge=0, le=100)] = 0
    skill: Level = 1  # of all who are not named
    crew: Annotated[list[Character], Meta(max_length=100)] = []

    def stated(self) -> Condition | None:
        skill = {} if self.skill == 1 else {"skill": self.skill}
        return Condition(crew=skill, people=self.crew) if skill or self.crew else None


class CepheusScenario(Scenario[CepheusEntry, CepheusClass], frozen=True, kw_only=True):
    rules: str = "cepheus"
    range: Band = "very long"
    strict: bool = False
    boarding: Literal["abstract", "personal"] = "abstract"
    hazard: Hazard = "none"
    clear_to_jump: Annotated[int, Meta(ge=1, le=10_000)] = 1  # the first turn beyond 100 diameters

    def warnings(self) -> list[str]:
        fleets = [[self.classes[entry.ship_class] for entry in side.ships] for side in self.sides]
        armed = [fleet + [self.classes[craft] for design in fleet for craft in design.craft] for fleet in fleets]
        rules = " under the strict rules" if self.strict else ""
        unmanned = [
            f"{side.name} is to capture a ship, and has no marines."
            for side, fleet in zip(self.sides, fleets, strict=True)
            if any(each.kind == "capture" for each in side.objectives)
            and not any(entry.crew or entry.condition for entry in side.ships)
            and not any(design.has_marines for design in fleet)
        ]
        return (
            super().warnings()
            + unmanned
            + [
                f"{side.name} has no weapon that can harm {other.name}{rules}."
                for side, guns in zip(self.sides, armed, strict=True)
                for other, targets in zip(self.sides, fleets, strict=True)
                if side is not other
                and not any(can_harm(ours, theirs, self.strict) for ours in guns for theirs in targets)
            ]
        )


def can_harm(design: CepheusClass, target: CepheusClass, strict: bool) -> bool:
    """Whether the best roll of any weapon beats the target's armour."""
    for mount in design.mounts:
        for name, count in mount.batteries.items():
            weapon = WEAPONS[name]
            dice = mount.dice(name)
            if weapon.missiles:
                dice = max((MISSILE_DICE[kind] for kind, stock in design.missiles.items() if stock), default=0)
            most = 6 * dice * blows(count * (weapon.missiles or 1), strict)[0]
            if name == "sandcaster" and design.sand:
                most = 1
            if most > target.armour_against(name, target.armour):
                return True
    return False
