"""What lasts of a ship in the vector game, and how it is mended between battles."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from game.engine.board import Status
from game.engine.stay import Stay
from game.engine.upkeep import Gauge, Gauges, Upkeep, check_room
from game.people.character import Character
from game.people.person import Person
from game.people.skills import POST_AT, STATION_OF, Station
from game.rules.boarding.interior import Fighter, deck_plan
from game.rules.vector.aboard import stock_crew
from game.rules.vector.board import VectorBoard
from game.rules.vector.damage import by_urgency
from game.rules.vector.sheet import HOLD, HULL, VectorShip
from game.words import plain

MOST_PEOPLE = 500  # aboard one ship
MOST_STOCK = 1000
INTEGRITY_A_PIP = 25  # of a day's roll to repair
_SUPPLIES = ("missiles", "sand", "fuel")
_PRICES = {"missiles": 5_000, "sand": 2_000, "fuel": 100}


def part_names(ship: VectorShip) -> list[str]:
    """Of the components. The second of two alike is numbered 2."""
    seen = Counter[str]()
    names = []
    for component in ship.components:
        seen[alike := plain(component.name)] += 1
        names.append(component.name if seen[alike] == 1 else f"{component.name} {seen[alike]}")
    return names


def _master(ship: VectorShip) -> int:
    """The side that has a ship after the battle. One that has surrendered is its boarders', if it has any."""
    boarders = [side for side in ship.aboard.sides() if side != ship.side] if ship.aboard else []
    return boarders[0] if boarders and ship.status in (Status.SURRENDERED, Status.CAPTURED) else ship.side


def _character(master: int, person: Fighter, held: Collection[Station | None]) -> Character:
    """When the battle is over, anyone of another side who is still aboard is a prisoner.

    Those who stood in for others go back to their own posts. A marine stays at a station that is not `held`.
    """
    if person.side != master:
        return Character.of(person, post="passenger", state="dead" if person.state == "dead" else "surrendered")
    stays = person.station not in held and person.post not in STATION_OF
    post = POST_AT[person.station] if person.station and stays else person.post
    return Character.after_the_battle(person, post=post)


class VectorUpkeep(Upkeep[VectorBoard]):
    people_change_ships = True

    def damage(self, ship: VectorShip) -> Gauges:
        parts = zip(part_names(ship), ship.damage, ship.components, strict=True)
        return {name: Gauge(damage, component.inoperative) for name, damage, component in parts}

    def put_damage(self, ship: VectorShip, part: str, amount: int) -> None:
        ship.set_damage(part_names(ship).index(part), amount)

    def stores(self, ship: VectorShip) -> Gauges:
        left = ship.missiles, ship.sand, math.inf if ship.fuel is None else ship.fuel
        supplies = {
            name: Gauge(now, ship.full.get(name, 0), MOST_STOCK) for name, now in zip(_SUPPLIES, left, strict=True)
        }
        return {name: Gauge(ship.craft[name], full, full) for name, full in ship.design.craft.items()} | supplies

    def put_store(self, ship: VectorShip, store: str, amount: Any) -> None:
        """A ship holds as much of a supply as it has ever been given."""
        if store not in _SUPPLIES:
            ship.craft[store] = amount
            return
        setattr(ship, store, amount)
        if amount > ship.full.get(store, 0):
            ship.full[store] = amount

    def full_loads(self, ship: VectorShip) -> dict[str, int]:
        return ship.full

    def crew(self, ship: VectorShip) -> dict[str, int]:
        return {} if ship.aboard else {skill: max(0, level) for skill, level in asdict(ship.crew).items()}

    def put_crew(self, ship: VectorShip, skill: str, level: int) -> None:
        ship.set_crew(replace(ship.crew, **{skill: level}))

    def people(self, board: VectorBoard, index: int) -> Sequence[Person]:
        inside = board.ships[index].aboard
        return inside.people if inside else []

    def side_of(self, ship: VectorShip, person: Fighter) -> int:
        return person.side

    def characters(self, board: VectorBoard, index: int) -> list[Character]:
        ship = board.ships[index]
        master = _master(ship)
        people = ship.aboard.people if ship.aboard else []
        held = {STATION_OF.get(person.post) for person in people if person.side == master}
        return [_character(master, person.with_their_kit(), held) for person in people]

    def embark(self, board: VectorBoard, index: int, characters: list[Character], everyone: bool) -> None:
        ship = board.ships[index]
        if everyone or not ship.aboard:
            ship.aboard = deck_plan(ship.design.deck or ship.design.silhouette)
        check_room(len(ship.aboard.people), characters, MOST_PEOPLE)
        sides = [name.casefold() for name in board.sides]
        for each in characters:
            if each.side and each.side.casefold() not in sides:
                raise ValueError(f"there is no side '{each.side}'; the sides are {', '.join(board.sides)}")
            ship.aboard.embark(each, sides.index(each.side.casefold()) if each.side else ship.side)

    def sign_on(self, board: VectorBoard, index: int, character: Character) -> None:
        """The other stations keep a stock crew."""
        ship = board.ships[index]
        inside = ship.aboard = ship.aboard or stock_crew(ship)
        station = STATION_OF.get(character.duty)
        inside.disembark([each for each in inside.people if station and each.station == station and not each.named][:1])
        super().sign_on(board, index, character)

    def hold_left(self, ship: VectorShip) -> float:
        return max(0, 1 - ship.damage[HOLD] / ship.components[HOLD].inoperative)

    def refit(self, board: VectorBoard, index: int) -> None:
        board.ships[index].muster()
        board.refit(index)

    def price_of_repair(self, part: str) -> int:
        return 30

    def price_of_store(self, store: str) -> int | None:
        return _PRICES.get(store)

    def repair_for_a_day(self, board: VectorBoard, index: int, stay: Stay) -> None:
        """The hull gets back so much, and the components as much between them. Only a port mends the destroyed."""
        ship = board.ships[index]
        inside = ship.aboard
        parts = [part for part in by_urgency(ship) if stay.in_port or ship.condition(part) != "destroyed"]
        has_hands = stay.in_port or inside is None or inside.able_of(ship.side)
        if not (has_hands and any(ship.damage[part] for part in (HULL, *parts))):
            return
        before = self.damage(ship)
        engineer = inside.operator(ship.side, "engineering") if inside else None
        roll = stay.roll(2, "a day's repairs", {"engineering": ship.crew.engineering}, engineer)
        each_pip = INTEGRITY_A_PIP * (2 if stay.in_port else 1)
        mended = each_pip * max(1, roll.total)
        ship.set_damage(HULL, max(0, ship.damage[HULL] - mended))
        for part in parts:
            done = min(mended, ship.damage[part])
            ship.add_damage(part, -done)
            mended -= done
        mender = engineer.name if engineer else "The crew"
        stay.tell(f"{mender} mends {self.mended_since(before, ship)}, at {each_pip} times the roll.", roll)
