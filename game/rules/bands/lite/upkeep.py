"""What lasts of a lite ship, and how it and its people recover between battles."""

from collections.abc import Sequence
from typing import Any

from game.engine.stay import Stay
from game.engine.upkeep import Gauge, Gauges, Healing
from game.people.person import EDU, Person
from game.people.skills import Skill
from game.rules.bands.board import SimpleBoard
from game.rules.bands.lite.classes import POWER
from game.rules.bands.lite.sheet import LiteShip
from game.rules.bands.lite.tasks import capped, task_modifiers
from game.rules.bands.upkeep import SimpleUpkeep

PORT = 10  # its Tech Level
EDUCATION = 1  # the modifier of a crew that has no names
CARGO_SPACE = "cargo space"


def _reroutings(ship: LiteShip) -> dict[str, str]:
    """The gauge of the power that has gone to each characteristic, and that characteristic."""
    tracks = ship.design.tracks
    return {f"power in {name}": name for name in tracks if name != POWER} if POWER in tracks else {}


def _mendable(ship: LiteShip) -> list[str]:
    return [name for name in ship.design.tracks if name != "cargo"]


def _best_at(skill: Skill, people: Sequence[Person], otherwise: dict[str, int]) -> tuple[Person | None, dict[str, int]]:
    """Who makes a day's check of Education and a skill, with their modifiers. It is nobody if `otherwise` is better."""
    able = sorted((each for each in people if each.able), key=lambda each: not each.named)
    hands = [*((each, task_modifiers(each, EDU, skill)) for each in able), (None, otherwise)]
    who, modifiers = max(hands, key=lambda hand: sum(hand[1].values()))
    return who, capped(modifiers)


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
            wanted[CARGO_SPACE] = lost
        return wanted

    def restock(self, board: SimpleBoard[Any], index: int) -> None:
        """Cargo is never repaired, but it can be bought."""
        super().restock(board, index)
        board.ships[index].marks.pop("cargo", None)

    def for_the_yard(self, ship: LiteShip) -> dict[str, float]:
        return {part: points for part, points in super().for_the_yard(ship).items() if part in _mendable(ship)}

    def price_of_repair(self, part: str) -> int:
        return 1_000

    def price_of_store(self, store: str) -> int | None:
        return 1_000 if store == CARGO_SPACE else None

    def repair_for_a_day(self, board: SimpleBoard[Any], index: int, stay: Stay) -> None:
        """The total of a check, or the port's Tech Level if that is more."""
        ship = board.ships[index]
        if self.for_the_yard(ship):
            before = self.damage(ship)
            who, modifiers = _best_at("mechanics", ship.people, {"Edu": EDUCATION, "technology": ship.skill})
            roll = stay.roll(2, "a day's repairs", modifiers, who)
            points = max(roll.total, PORT if stay.in_port else 0)
            for _ in range(points):
                self.mend_a_point(ship, _mendable(ship))
            mender = who.name if who else "The crew"
            if points > roll.total:
                mender = f"The yard does better, with {PORT}, and"
            stay.tell(f"{mender} mends {self.mended_since(before, ship)}.", roll)
        if not ship.taken(POWER):
            ship.rerouted = {}

    def healing_in_a_day(self, patient: Person, crew: Sequence[Person], stay: Stay) -> Healing:
        medic, modifiers = _best_at("medicine", crew, {})
        roll = stay.roll(2, f"a day's care of {patient.name}", modifiers, medic)
        if stay.in_port and roll.total < PORT:
            return Healing(PORT, f"has the port's care, which is worth {PORT}, and heals", roll)
        return Healing(roll.total, f"is tended by {medic.name if medic else 'the crew'}, and heals", roll)
