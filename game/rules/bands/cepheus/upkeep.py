"""What lasts of a Cepheus ship, and how it is mended between battles."""

from collections.abc import Sequence
from typing import Any, get_args

from game.engine.checks import Check
from game.engine.stay import Stay, Treatment
from game.engine.upkeep import A_DAY, REPAIR_SUPPLIES, Gauge, Gauges, Healing, Upkeep, check_room
from game.people.character import Character
from game.people.person import EDU, Person
from game.rules.bands.cepheus import medicine
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.crew import CrewMember, with_characters
from game.rules.bands.cepheus.engineering import hits_mended, mount_job, never_launched, repairable
from game.rules.bands.cepheus.navigation import cannot_jump
from game.rules.bands.cepheus.sheet import DESTROYED, DISABLED, SYSTEMS, CepheusShip
from game.rules.bands.cepheus.tasks import EXCEPTIONAL, SUCCESS
from game.rules.bands.cepheus.weapons import WEAPONS, MissileKind
from game.rules.boarding.parties import check_rooms, people_as_they_stand, take_wounds_back

MOST_PEOPLE = 1000
MOST_STOCK = 100_000
LEAK = "fuel leak"  # in tons an hour
YARD_POINTS = 2  # that a port mends in a day
_KEPT_IN = {"fuel": "fuel", "cargo": "hold"}  # each store's system
_NEEDED_TO_JUMP = ("j-drive", "bridge", "fuel")
_MISSILES: dict[str, MissileKind] = {f"{kind} missiles": kind for kind in get_args(MissileKind)}
SUPPLIES_FOR_HULL = 1  # tons a point
_PRICE_OF_A_HIT = 10_000
_PRICES_OF_REPAIRS = {"structure": 500_000, "armour": 50_000}  # of a point
_PRICES_OF_STORES = {
    "standard missiles": 1_250, "smart missiles": 2_500, "nuclear missiles": 3_750, "sand": 500,
    "fuel": 500, REPAIR_SUPPLIES: 10_000,
}  # fmt: skip


def _character(person: CrewMember) -> Character:
    return Character.after_the_battle(person, mount=None if person.mount is None else person.mount + 1)


def _usual_supplies(ship: CepheusShip) -> float:
    """A ship carries enough to mend all its Hull, and at least a ton."""
    return float(max(1, ship.design.full_hull) * SUPPLIES_FOR_HULL)


def _supplies(ship: CepheusShip) -> float:
    return _usual_supplies(ship) if ship.repair_supplies is None else ship.repair_supplies


def _supplies_for(part: str, effect: int) -> float:
    """The tons that mend one hit. A system takes a ton, less a fifth for each point of Effect above 1."""
    return SUPPLIES_FOR_HULL if part == "hull" else max(0, min(5, EXCEPTIONAL - effect)) / 5


def _next_job(ship: CepheusShip) -> str | None:
    """What the crew would mend next: the systems, and then the Hull."""
    return next(iter(repairable(ship)), "hull" if ship.hull < ship.design.full_hull else None)


def _repairers(ship: CepheusShip) -> list[CrewMember]:
    """The engineers, or if there are none the handiest of the crew."""
    engineers = [ship.crew[each] for each in ship.at_post("engineer")]
    return engineers or sorted((each for each in ship.crew if each.able), key=lambda each: -each.level("mechanics"))[:1]


class CepheusUpkeep(Upkeep[CepheusBoard]):
    def damage(self, ship: CepheusShip) -> Gauges:
        gauges = {layer: Gauge(full - getattr(ship, layer), full, full) for layer, full in ship.design.layers.items()}
        for system in SYSTEMS:
            most = DESTROYED * ship.copies(system)
            gauges[system] = Gauge(ship.hits.get(system, 0), most if ship.design.has(system) else 0, most)
        gauges |= {mount_job(mount): Gauge(hits, DESTROYED, DESTROYED) for mount, hits in enumerate(ship.mount_hits)}
        return gauges | {LEAK: Gauge(ship.leak, 0, 6)}

    def put_damage(self, ship: CepheusShip, part: str, amount: int) -> None:
        mounts = [mount_job(mount) for mount in range(len(ship.mount_hits))]
        if part in mounts:
            ship.mount_hits[mounts.index(part)] = amount
        elif part in SYSTEMS:
            ship.hits = {name: hits for name, hits in (ship.hits | {part: amount}).items() if hits}
            ship.leak = ship.leak if "fuel" in ship.hits else 0
        elif part == LEAK:
            ship.leak = amount
        else:
            setattr(ship, part, ship.design.layers[part] - amount)

    def stores(self, ship: CepheusShip) -> Gauges:
        """Craft that have flown are ships of their own, even if they have been recovered."""
        design = ship.design
        weapons = {weapon for mount in design.mounts for weapon in mount.weapons}
        gauges = {name: Gauge(never_launched(ship)[name], full, full) for name, full in design.craft.items()}
        if design.missiles or any(WEAPONS[each].missiles for each in weapons):
            for name, kind in _MISSILES.items():
                gauges[name] = Gauge(ship.missiles.get(kind, 0), design.missiles.get(kind, 0), MOST_STOCK)
        if design.sand or "sandcaster" in weapons:
            gauges["sand"] = Gauge(ship.sand, design.sand, MOST_STOCK)
        gauges["fuel"] = Gauge(ship.fuel, design.full_fuel, max(design.tons, design.full_fuel), whole=False)
        gauges["cargo"] = Gauge(ship.cargo, design.cargo, max(design.tons, design.cargo), whole=False)
        usual = _usual_supplies(ship)
        gauges[REPAIR_SUPPLIES] = Gauge(_supplies(ship), usual, max(design.tons, usual), whole=False)
        return gauges

    def put_store(self, ship: CepheusShip, store: str, amount: Any) -> None:
        if store in _MISSILES:
            ship.missiles[_MISSILES[store]] = amount
        elif store == "sand":
            ship.sand = amount
        elif store == REPAIR_SUPPLIES:
            ship.repair_supplies = float(amount)
        elif store in ("fuel", "cargo"):
            setattr(ship, store, float(amount))
        else:
            ship.craft[store] = max(0, ship.craft[store] + amount - never_launched(ship)[store])

    def crew(self, ship: CepheusShip) -> dict[str, int]:
        return {"skill": ship.skill}

    def put_crew(self, ship: CepheusShip, skill: str, level: int) -> None:
        ship.skill = level
        for person in ship.crew:
            person.other_skills = person.other_skills if person.named else level

    def people(self, board: CepheusBoard, index: int) -> Sequence[Person]:
        return people_as_they_stand(board, index)

    def characters(self, board: CepheusBoard, index: int) -> list[Character]:
        return [_character(person) for person in board.ships[index].crew]

    def embark(self, board: CepheusBoard, index: int, characters: list[Character], everyone: bool) -> None:
        ship = board.ships[index]
        staying = [] if everyone else ship.crew
        check_room(len(staying), characters, MOST_PEOPLE)
        ship.crew = with_characters(staying, characters, len(ship.mount_hits))
        board.muster(index)
        check_rooms(ship)

    def hold_left(self, ship: CepheusShip) -> float:
        """The first two hits cost cargo, and leave the room for it."""
        return 0 if ship.level("hold") == DESTROYED else 1

    def cargo_kept(self, before: CepheusShip, after: CepheusShip) -> float:
        """Each hit has rolled what it cost."""
        rolled = min(1, after.cargo / before.cargo) if before.cargo else 1
        return rolled * self.hold_left(after)

    def cannot_jump(self, ship: CepheusShip) -> str | None:
        return cannot_jump(ship) or ("its tank is leaking, and would not last the week" if ship.leak else None)

    def wants(self, ship: CepheusShip) -> dict[str, float]:
        """A tank or a hold that is destroyed takes nothing."""
        no_room = [store for store, system in _KEPT_IN.items() if ship.level(system) == DESTROYED]
        return {store: amount for store, amount in super().wants(ship).items() if store not in no_room}

    def refit(self, board: CepheusBoard, index: int) -> None:
        take_wounds_back(board, index)

    def for_the_yard(self, ship: CepheusShip) -> dict[str, float]:
        """A leak ends with its tank's hits."""
        return {part: points for part, points in super().for_the_yard(ship).items() if part != LEAK}

    def price_of_repair(self, part: str) -> int:
        return _PRICES_OF_REPAIRS.get(part, _PRICE_OF_A_HIT)

    def price_of_store(self, store: str) -> int | None:
        return _PRICES_OF_STORES.get(store)

    def treatments(self, board: CepheusBoard, index: int, in_port: bool) -> list[Treatment]:
        return medicine.treatments(self.people(board, index), in_port)

    def healing_in_a_day(self, patient: Person, crew: Sequence[Person], stay: Stay) -> Healing:
        if stay.abridged:
            return super().healing_in_a_day(patient, crew, stay)
        return medicine.healing_in_a_day(patient, crew, stay)

    def repair_for_a_day(self, board: CepheusBoard, index: int, stay: Stay) -> None:
        """Each engineer makes one Repair check. Only a port mends the rest. In space, a leak drains the tank."""
        ship = board.ships[index]
        uses_supplies = not (stay.in_port or stay.abridged)
        for person in _repairers(ship):
            job = _next_job(ship)
            if job is None:
                break
            if uses_supplies and (not _supplies(ship) or _supplies(ship) < _supplies_for(job, EXCEPTIONAL)):
                stay.tell(f"There are too few repair supplies to mend the {job}.")
                break
            self._make_a_repair(ship, person, uses_supplies, stay)
        if stay.in_port:
            self._work_in_the_yard(ship, stay)
        elif ship.leak and (fuel := ship.fuel):
            ship.leak_for(A_DAY)
            stay.tell(f"The leak drains {fuel - ship.fuel:g} t of fuel.")

    def _make_a_repair(self, ship: CepheusShip, person: Person, uses_supplies: bool, stay: Stay) -> None:
        before = self.damage(ship)
        had = _supplies(ship)
        roll = stay.attempt(Check("a day's repairs", SUCCESS, person.modifiers("mechanics", EDU), who=person))
        shortage = ""
        for _ in range(hits_mended(roll.margin)):
            job = _next_job(ship)
            if job is None:
                break
            if uses_supplies:
                tons = _supplies_for(job, roll.margin)
                if tons > _supplies(ship):
                    shortage = f" The {job} would take {tons:g} t, and there is too little left."
                    break
                ship.repair_supplies = round(_supplies(ship) - tons, 3)
            self.mend_a_point(ship, [job])
        used = f", with {had - _supplies(ship):g} t of repair supplies" if _supplies(ship) < had else ""
        stay.tell(f"{person.name} mends {self.mended_since(before, ship)}{used}.{shortage}", roll)

    def _work_in_the_yard(self, ship: CepheusShip, stay: Stay) -> None:
        """It begins with whatever keeps the ship from leaving."""
        before = self.damage(ship)
        for _ in range(YARD_POINTS):
            out = [system for system in _NEEDED_TO_JUMP if ship.level(system) >= DISABLED]
            if ship.leak:
                out.append("fuel")
            self.mend_a_point(ship, ["power plant", *out, "structure", *before])
        if self.damage(ship) != before:
            stay.tell(f"The yard mends {self.mended_since(before, ship)}.")
