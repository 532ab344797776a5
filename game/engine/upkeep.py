"""A ship's damage, stores and people, in one form for every rule set. Files, the referee and repairs all use it."""

import math
import random
from collections.abc import Iterable, Sequence
from typing import Any, Generic, NamedTuple

from msgspec.structs import replace

from game.engine.board import B, Status
from game.engine.checks import Roll
from game.engine.condition import MOST_AMOUNT, Condition
from game.engine.money import Charge
from game.engine.scenario import Entry
from game.engine.stay import Stay, Treatment
from game.errors import suggest
from game.people.character import Character
from game.people.names import tell_apart
from game.people.person import END, Person, characteristic_dm
from game.words import listed, plain, plural

A_DAY = 86_400  # seconds
CARE_IN_PORT = 3  # the Medicine of a port's doctors
HOSPITAL_DAY = 500  # credits, for each patient
REPAIR_SUPPLIES = "repair supplies"  # the store, under rules that use them up


class Gauge(NamedTuple):
    now: float  # a store that never runs out is infinite
    full: float  # a store's full load, or the damage that fills a part's track
    most: float = MOST_AMOUNT  # that it can be set to
    whole: bool = True  # it is counted, and not measured
    lasts: bool = True  # beyond the battle

    def checked(self, name: str, amount: float) -> float:
        if not 0 <= amount <= self.most or (self.whole and amount != int(amount)):
            raise ValueError(f"{name} is a {'whole ' if self.whole else ''}number from 0 to {self.most:,.0f}")
        return int(amount) if self.whole else amount


Gauges = dict[str, Gauge]


class Healing(NamedTuple):
    """What a day does for one patient."""

    points: int
    how: str = "heals"  # between their name and the points
    roll: Roll | None = None


def mended_between(before: Gauges, after: Gauges) -> dict[str, float]:
    """Return the points by which each part's damage has fallen."""
    gains = {part: gauge.now - (after[part].now if part in after else 0) for part, gauge in before.items()}
    return {part: gain for part, gain in gains.items() if gain > 0}


def needs_care(person: Person) -> bool:
    return person.state != "dead" and bool(person.hurt or person.state == "unconscious")


def hospital_charge(days: int) -> Charge:
    return Charge("Patients' days in hospital", days, HOSPITAL_DAY)


def called(word: str, names: Iterable[str], what: str) -> str:
    """One of the names, however it is spelled."""
    known = list(names)
    if found := word if word in known else next((each for each in known if plain(each) == plain(word)), None):
        return found
    raise ValueError(f"there is no {what} '{word}'. {suggest(word, known)}".strip().removesuffix("."))


def check_room(aboard: int, coming: Iterable[Character], most: int) -> None:
    if aboard + sum(each.count for each in coming) > most:
        raise ValueError(f"it has more than {most:,} people aboard")


def roll(dice: random.Random, count: int) -> int:
    """For what happens between battles."""
    return sum(dice.randint(1, 6) for _ in range(count))


class Upkeep(Generic[B]):
    """Whatever takes a name or an amount raises ValueError if it is no good."""

    people_change_ships = False  # for good, in the course of a battle

    # What each rule set supplies

    def damage(self, ship: Any) -> Gauges:
        raise NotImplementedError

    def put_damage(self, ship: Any, part: str, amount: int) -> None:
        raise NotImplementedError

    def stores(self, ship: Any) -> Gauges:
        raise NotImplementedError

    def put_store(self, ship: Any, store: str, amount: Any) -> None:
        raise NotImplementedError

    def full_loads(self, ship: Any) -> dict[str, int]:
        """The ship's own table of them, where its class gives none."""
        return {}

    def crew(self, ship: Any) -> dict[str, int]:
        """The skills of the crew who have no sheets of their own, if there are any such."""
        raise NotImplementedError

    def put_crew(self, ship: Any, skill: str, level: int) -> None:
        raise NotImplementedError

    def people(self, board: B, index: int) -> Sequence[Person]:
        """Those to whom a wound would go."""
        raise NotImplementedError

    def side_of(self, ship: Any, person: Any) -> int:
        """Of someone among a ship's people."""
        side: int = ship.side
        return side

    def characters(self, board: B, index: int) -> list[Character]:
        """Everyone, as they would leave the battle."""
        return [Character.of(person) for person in self.people(board, index)]

    def embark(self, board: B, index: int, characters: list[Character], everyone: bool) -> None:
        raise NotImplementedError

    def sign_on(self, board: B, index: int, character: Character) -> None:
        """Add a character to a ship that is to stay fully crewed."""
        self.embark(board, index, [character], everyone=False)

    def hold_left(self, ship: Any) -> float:
        """The share of its hold that can take cargo. Under rules with no hold, it shrinks half as fast as the ship."""
        left: float = (1 + ship.health) / 2
        return left

    def cargo_kept(self, before: Any, after: Any) -> float:
        """The share of a ship's cargo that came through a battle, given the ship as it began and as it ended."""
        room = self.hold_left(before)
        return min(1, self.hold_left(after) / room) if room else 0

    def cannot_jump(self, ship: Any) -> str | None:
        """Why a ship cannot leave for another system. Under rules with no jump drive, it must be able to fly."""
        return None if ship.fighting and ship.has_drive else "it cannot fly to the jump point"

    def wants(self, ship: Any) -> dict[str, float]:
        """How much of each store restocking would put aboard."""
        return {store: gauge.full - gauge.now for store, gauge in self.stores(ship).items() if gauge.now < gauge.full}

    def refit(self, board: B, index: int) -> None:
        """Bring up to date whatever follows from a ship's damage, stores and people."""

    def repair_for_a_day(self, board: B, index: int, stay: Stay) -> None:
        """It is called only for a ship that is damaged."""
        raise NotImplementedError

    def for_the_yard(self, ship: Any) -> dict[str, float]:
        """The damage that days in port can mend, by part."""
        return {part: gauge.now for part, gauge in self.damage(ship).items() if gauge.now and gauge.lasts}

    def price_of_repair(self, part: str) -> int:
        """The credits that a port asks to mend one point."""
        return 2_000

    def price_of_store(self, store: str) -> int | None:
        """The credits that a port asks for one, if the rules give it a price."""
        return None

    def treatments(self, board: B, index: int, in_port: bool) -> list[Treatment]:
        """What could be done at once for the wounded. Each acts on this board's people."""
        return []

    def is_felled_by_wounds(self, person: Person) -> bool:
        return person.state_by_wounds != "able"

    def healing_in_a_day(self, patient: Person, crew: Sequence[Person], stay: Stay) -> Healing:
        """1D6 + End DM + the best Medicine to be had. The seriously wounded go without the die."""
        care = max(CARE_IN_PORT if stay.in_port else 0, *(each.level("medicine") for each in crew if each.able), 0)
        modifiers = {"End": characteristic_dm(patient.scores[END]), "medicine": care}
        if patient.is_seriously_hurt:
            return Healing(max(1, sum(modifiers.values())), "is too badly hurt to roll, and heals")
        roll = stay.roll(1, "a day's healing", modifiers, patient)
        return Healing(max(1, roll.total), roll=roll)

    # What follows from those

    def set_damage(self, ship: Any, word: str, amount: float) -> str:
        """Return the part's name."""
        gauges = self.damage(ship)
        part = called(word, gauges, "part")
        self.put_damage(ship, part, int(gauges[part].checked(f"the damage to {part}", amount)))
        return part

    def set_store(self, ship: Any, word: str, amount: float) -> str:
        """Return the store's name."""
        gauges = self.stores(ship)
        store = called(word, gauges, "store")
        self.put_store(ship, store, gauges[store].checked(f"the store of {store}", amount))
        return store

    def enlarge_store(self, ship: Any, word: str, more: int) -> None:
        """Add to a store, and to its full load where the class does not give that."""
        store = called(word, self.stores(ship), "store")
        gauge = self.stores(ship)[store]
        self.set_store(ship, store, gauge.full + more)
        self.set_store(ship, store, gauge.now + more)

    def own_people(self, board: B, index: int) -> list[Person]:
        """Without any boarders."""
        ship = board.ships[index]
        return [person for person in self.people(board, index) if self.side_of(ship, person) == ship.side]

    def condition(self, board: B, index: int) -> Condition:
        ship = board.ships[index]
        stores = self.stores(ship).items()
        people = self.characters(board, index)
        tell_apart(people)
        return Condition(
            id=ship.identity or ship.name,
            name=ship.name,
            damage={part: gauge.now for part, gauge in self.damage(ship).items() if gauge.now and gauge.lasts},
            stores={name: gauge.now for name, gauge in stores if (gauge.now or gauge.full) and gauge.now < math.inf},
            full=dict(self.full_loads(ship)),
            crew=self.crew(ship),
            everyone=bool(people),
            people=people,
        )

    def commission(self, board: B, entry: Entry) -> None:
        """Give the newest ship the condition that its file states, and over that whatever its entry states."""
        ship = board.ships[-1]
        conditions = [each for each in (ship.design.condition, entry.stated(), entry.condition) if each]
        if not conditions:
            return
        ship.design = replace(ship.design, condition=None)
        try:
            for condition in conditions:
                self._take_on(board, len(board.ships) - 1, condition)
        except ValueError as error:
            raise ValueError(f"{ship.name}: {error}") from error
        tell_apart(self.people(board, len(board.ships) - 1))
        self.refit(board, len(board.ships) - 1)
        ship.status = ship.fitness
        if ship.status is Status.DESTROYED:
            raise ValueError(f"{ship.name}: so much damage would destroy it")

    def _take_on(self, board: B, index: int, condition: Condition) -> None:
        ship = board.ships[index]
        ship.identity = condition.id or ship.identity
        for part, amount in condition.damage.items():
            self.set_damage(ship, part, amount)
        for store, amount in condition.stores.items():
            self.set_store(ship, store, amount)
        loads = self.full_loads(ship)
        for store, amount in condition.full.items():
            name = called(store, self.stores(ship), "store")
            loads[name] = int(self.stores(ship)[name].checked(f"the full load of {name}", amount))
        if skills := self.crew(ship):
            for skill, level in condition.crew.items():
                self.put_crew(ship, called(skill, skills, "crew's skill"), level)
        if condition.people:
            self.embark(board, index, condition.people, condition.everyone)

    def mend_a_point(self, ship: Any, parts: Iterable[str]) -> None:
        """Of the first of the parts that is damaged."""
        gauges = self.damage(ship)
        if part := next((each for each in parts if gauges[each].now), None):
            self.put_damage(ship, part, int(gauges[part].now) - 1)

    def mended_since(self, before: Gauges, ship: Any) -> str:
        """Such as "hull by 2 and sensors by 1", or "nothing"."""
        gains = mended_between(before, self.damage(ship))
        return listed([f"{part} by {gain:g}" for part, gain in gains.items()] or ["nothing"], 8)

    def heal_for_a_day(self, board: B, index: int, stay: Stay) -> None:
        people = self.people(board, index)
        for person in people:
            person.pass_time(A_DAY)
            if not needs_care(person):
                continue
            if person.hurt:
                healing = self.healing_in_a_day(person, people, stay)
                points = min(healing.points, person.points_lost)
                person.heal(points)
                words = f"{healing.how} {plural(points, 'point')}"
                stay.tell(f"{person.name} {words}: now {person.wounds_in_words()}.", healing.roll)
            else:
                person.heal(0)  # which wakes them, unless it is radiation that keeps them down
                if person.able:
                    stay.tell(f"{person.name} comes round.")

    def pass_a_day(self, board: B, index: int, stay: Stay) -> None:
        ship = board.ships[index]
        stay.day += 1
        if any(gauge.now for gauge in self.damage(ship).values()):
            self.repair_for_a_day(board, index, stay)
        if stay.in_port and (patients := sum(map(needs_care, self.people(board, index)))):
            stay.charge(hospital_charge(patients))
        self.heal_for_a_day(board, index, stay)
        self.refit(board, index)
        ship.status = ship.fitness

    def restock(self, board: B, index: int) -> None:
        """New hands take the places of the dead of the stock crew."""
        ship = board.ships[index]
        for person in self.people(board, index):
            if person.state == "dead" and not person.named and person.post != "passenger":
                person.restore()
        wanted = self.wants(ship)
        for store, gauge in self.stores(ship).items():
            if store in wanted:
                self.put_store(ship, store, gauge.full)
