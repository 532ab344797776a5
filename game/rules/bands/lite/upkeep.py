"""What lasts of a lite ship, and how it and its people recover between battles."""

import random
from collections.abc import Sequence
from typing import Any

from game.engine.upkeep import Gauge, Gauges, roll
from game.people.person import EDU, Person
from game.people.skills import Skill
from game.rules.bands.board import SimpleBoard
from game.rules.bands.lite.classes import POWER
from game.rules.bands.lite.sheet import LiteShip
from game.rules.bands.lite.tasks import CAP, task_modifiers
from game.rules.bands.upkeep import SimpleUpkeep

PORT = 10  # its Tech Level
EDUCATION = 1  # the modifier of a crew that has no names


def _reroutings(ship: LiteShip) -> dict[str, str]:
    """The gauge of the power that has gone to each characteristic, and that characteristic."""
    tracks = ship.design.tracks
    return {f"power in {name}": name for name in tracks if name != POWER} if POWER in tracks else {}


def _a_days_check(people: Sequence[Person], skill: Skill, otherwise: int, dice: random.Random, in_port: bool) -> int:
    """2d6 + Education + skill for the best of the people, or the port's Tech Level if that is more."""
    bonuses = [sum(task_modifiers(each, EDU, skill).values()) for each in people if each.able]
    return max(roll(dice, 2) + min(CAP, max([otherwise, *bonuses])), PORT if in_port else 0)


class LiteUpkeep(SimpleUpkeep):
    def damage(self, ship: LiteShip) -> Gauges:
        most = ship.design.score(POWER)
        rerouted = {gauge: Gauge(ship.rerouted.get(name, 0), 0, most) for gauge, name in _reroutings(ship).items()}
        return super().damage(ship) | rerouted

    def put_damage(self, ship: LiteShip, part: str, amount: int) -> None:
        if name := _reroutings(ship).get(part):
            ship.rerouted[name] = amount
        else:
            super().put_damage(ship, part, amount)

    def stores(self, ship: LiteShip) -> Gauges:
        return {name: Gauge(full - ship.launched.count(name), full, full) for name, full in ship.design.craft.items()}

    def put_store(self, ship: LiteShip, store: str, amount: Any) -> None:
        others = [name for name in ship.launched if name != store]
        ship.launched = others + [store] * (ship.design.craft[store] - amount)

    def hold_left(self, ship: LiteShip) -> float:
        return 1 - ship.taken("cargo") / max(1, ship.design.cargo)

    def cannot_jump(self, ship: LiteShip) -> str | None:
        return None if ship.score("jump drive") else "its Jump Drive is at 0"

    def wants(self, ship: LiteShip) -> dict[str, float]:
        wanted = super().wants(ship)
        if lost := ship.taken("cargo"):
            wanted["cargo space"] = lost
        return wanted

    def restock(self, board: SimpleBoard[Any], index: int) -> None:
        """Cargo is never repaired, but it can be bought."""
        super().restock(board, index)
        board.ships[index].marks.pop("cargo", None)

    def repair_for_a_day(self, board: SimpleBoard[Any], index: int, dice: random.Random, in_port: bool) -> None:
        ship = board.ships[index]
        for _ in range(_a_days_check(ship.people, "mechanics", EDUCATION + ship.skill, dice, in_port)):
            self.mend_a_point(ship, [name for name in ship.design.tracks if name != "cargo"])
        if not ship.taken(POWER):
            ship.rerouted = {}

    def healing_in_a_day(self, patient: Person, crew: Sequence[Person], dice: random.Random, in_port: bool) -> int:
        return _a_days_check(crew, "medicine", 0, dice, in_port)
