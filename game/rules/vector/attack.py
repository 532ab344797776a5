"""Firing: each gun once a turn, at a locked target in its arc and range."""

import re
from collections.abc import Collection
from typing import NamedTuple

from game.engine.board import Decision
from game.errors import IllegalOrder, suggest
from game.rules.vector.board import VectorBoard, VectorProcedure, VectorTable
from game.rules.vector.damage import take_hit
from game.rules.vector.gunnery import BANDS, FACES, Aim, aim, harm
from game.rules.vector.sheet import SENSORS
from game.rules.vector.tasks import read_points


class Volley(NamedTuple):
    """The guns that can fire at one target."""

    target: int
    aim: Aim
    guns: list[int]


class Volleys(list[str]):
    """The options of a fire decision: hold fire, every gun at a target, or one gun at a target."""

    def __init__(self, volleys: list[Volley], fired: Collection[int]) -> None:
        super().__init__(["hold fire", *(f"fire at {volley.target + 1}" for volley in volleys)])
        self.extend(f"fire {gun + 1} at {volley.target + 1}" for volley in volleys for gun in volley.guns)
        self.volleys, self.fired = volleys, fired


def volleys(board: VectorBoard, index: int, fired: Collection[int] = ()) -> list[Volley]:
    ship, found = board.ships[index], []
    if ship.fighting and ship.works(SENSORS) and len(fired) < len(ship.design.guns):
        for target in ship.locks:
            if board.ships[target].fighting:
                sight = aim(board, index, target)
                if guns := [gun for gun in range(len(ship.design.guns)) if gun not in fired and not sight.barred(gun)]:
                    found.append(Volley(target, sight, guns))
    return found


class Fire(VectorProcedure):
    ship: int
    fired: list[int] = []

    def run(self, table: VectorTable) -> Decision | None:
        board = table.board
        if not (found := volleys(board, self.ship, self.fired)):
            return None
        prompt = f"{board.ships[self.ship].name}: choose a target and fire."
        return board.ask("fire", self.ship, prompt, Volleys(found, self.fired))

    def obey(self, table: VectorTable, order: str) -> None:
        board, ship = table.board, table.board.ships[self.ship]
        if order in ("hold fire", "hold", "pass"):
            table.tell("hold", f"{ship.name} holds fire.", self.ship)
            return
        words, points = read_points(order, ship)
        if not (found := re.fullmatch(r"fire (?:(.+?) )??at (.+)", words)):
            raise IllegalOrder("Say 'fire at SHIP', 'fire GUN at SHIP' or 'hold fire'.")
        target = board.find(found[2])
        name = board.ships[target].name
        if board.ships[target].side == ship.side or not board.ships[target].fighting:
            raise IllegalOrder(f"{name} is not an enemy in the fight.")
        if target not in ship.locks:
            raise IllegalOrder(f"{ship.name} has no lock on {name}.")
        sight = aim(board, self.ship, target)
        named = [self._gun_called(board, found[1])] if found[1] else range(len(ship.design.guns))
        barred = {gun: "it has fired this turn" if gun in self.fired else sight.barred(gun) for gun in named}
        if all(barred.values()):
            reasons = "; ".join(f"{ship.design.guns[gun].name}: {reason}" for gun, reason in barred.items())
            raise IllegalOrder(f"{ship.name} cannot fire at {name}. {reasons}.")
        for gun, reason in barred.items():
            if not (reason or sight.barred(gun)) and board.ships[target].fighting:
                self._shoot(table, gun, target, points)
                points = 0  # they buy one roll, the first
        table.then(self)

    def _gun_called(self, board: VectorBoard, words: str) -> int:
        names = [gun.name.lower() for gun in board.ships[self.ship].design.guns]
        matches = [number for number, name in enumerate(names) if words in (name, str(number + 1))]
        if not matches:
            raise IllegalOrder(f"There is no gun '{words}'. {suggest(words, names)}")
        return next((number for number in matches if number not in self.fired), matches[0])

    def _shoot(self, table: VectorTable, number: int, target: int, points: int) -> None:
        sight = aim(table.board, self.ship, target)
        ship, gun = sight.shooter, sight.shooter.design.guns[number]
        self.fired.append(number)
        ship.tactics -= points
        roll = table.attempt(self.ship, sight.check(gun, points))
        damage = harm(gun, sight.armour, roll.margin) if roll.success else 0
        outcome = f"hits the {FACES[sight.face]} armour for {damage}" if roll.success else "misses"
        text = f"{ship.name} fires {gun.name} at {sight.target.name}, {BANDS[sight.band(gun)]} range, and {outcome}."
        table.tell("shot", text, self.ship, target, roll=roll, damage=damage)
        if damage:
            take_hit(table, self.ship, target, damage)
