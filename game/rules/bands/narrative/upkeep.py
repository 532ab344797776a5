"""What lasts of a narrative ship, and how it is mended between battles."""

from typing import Any

from game.engine.stay import Stay
from game.engine.upkeep import Gauge, Gauges
from game.people.person import Person
from game.rules.bands.board import SimpleBoard
from game.rules.bands.narrative.injuries import treat_an_injury, wounds_left
from game.rules.bands.narrative.sheet import Injury, NarrativeShip
from game.rules.bands.upkeep import SimpleUpkeep

MOST_ALIKE = 100  # of one Critical Hit
MOST_DAMAGE = 10_000  # which may run past the end of its track
YARD_HULL = 4  # that a port mends in a day


def _magazines(ship: NarrativeShip) -> dict[str, int]:
    """The number of each weapon that can run out, by the name of its store."""
    weapons = enumerate(ship.design.weapons)
    return {f"{weapon.name} {number + 1}": number for number, weapon in weapons if weapon.ammunition}


class NarrativeUpkeep(SimpleUpkeep):
    """Heat is shed, fires are put out and weapons are reset before the next battle. Critical Hits stay."""

    def damage(self, ship: NarrativeShip) -> Gauges:
        tracks = ship.design.tracks.items()
        gauges = {name: Gauge(ship.taken(name), full, MOST_DAMAGE, lasts=name != "heat") for name, full in tracks}
        return gauges | {each.value: Gauge(ship.criticals.count(each), 0, MOST_ALIKE) for each in Injury}

    def put_damage(self, ship: NarrativeShip, part: str, amount: int) -> None:
        if part in ship.design.tracks:
            super().put_damage(ship, part, amount)
        else:
            ship.criticals = [each for each in ship.criticals if each != part] + [Injury(part)] * amount
            ship.ongoing = [each for each in ship.ongoing if each in ship.criticals]

    def stores(self, ship: NarrativeShip) -> Gauges:
        loads = {name: (ship.design.weapons[number].ammunition, number) for name, number in _magazines(ship).items()}
        return {name: Gauge(full - ship.shots.count(number), full, full) for name, (full, number) in loads.items()}

    def put_store(self, ship: NarrativeShip, store: str, amount: Any) -> None:
        number = _magazines(ship)[store]
        others = [each for each in ship.shots if each != number]
        ship.shots = others + [number] * (ship.design.weapons[number].ammunition - amount)

    def is_felled_by_wounds(self, person: Person) -> bool:
        return super().is_felled_by_wounds(person) or not wounds_left(person)

    def price_of_repair(self, part: str) -> int:
        return 10_000 if part in [each.value for each in Injury] else 2_000

    def price_of_store(self, store: str) -> int | None:
        return 2_000

    def repair_for_a_day(self, board: SimpleBoard[Any], index: int, stay: Stay) -> None:
        """1 Hull, and 1 System more than the engineer's skill. A port adds Hull, and mends a Critical Hit."""
        ship: NarrativeShip = board.ships[index]
        before = self.damage(ship)
        skills = [ship.skill_of(each) for each in ship.design.crew if each.station == "engineering"]
        ship.mark("system", -1 - max(skills, default=0))
        ship.mark("hull", -YARD_HULL if stay.in_port else -1)
        if stay.in_port:
            self.mend_a_point(ship, [each.value for each in reversed(Injury)])
        if self.damage(ship) != before:
            stay.tell(f"{'The yard' if stay.in_port else 'The crew'} mends {self.mended_since(before, ship)}.")

    def heal_for_a_day(self, board: SimpleBoard[Any], index: int, stay: Stay) -> None:
        """A port also treats each patient's latest Critical Injury."""
        for person in board.ships[index].people:
            if stay.in_port and person.injuries and person.state != "dead":
                stay.tell(f"The port's doctors treat {person.name}'s Critical Injury: {person.injuries[-1]}.")
                treat_an_injury(person)
        super().heal_for_a_day(board, index, stay)
