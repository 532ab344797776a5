"""Firing: each gun once a turn, at a locked target in its arc and range."""

import re
from typing import NamedTuple

from game.engine import events
from game.engine.board import Decision
from game.errors import IllegalOrder, suggest
from game.rules.vector.board import VectorBoard, VectorProcedure, VectorTable
from game.rules.vector.damage import take_hit
from game.rules.vector.gunnery import BANDS, FACES, Aim, aim, harm
from game.rules.vector.missiles import Missile
from game.rules.vector.naming import with_numbers
from game.rules.vector.sheet import POWER, SENSORS
from game.rules.vector.tasks import read_points


class Volley(NamedTuple):
    """The guns that can fire at one target."""

    target: int
    aim: Aim
    guns: list[int]


class Volleys(list[str]):
    """The options of a fire decision: hold fire, every gun at a target, one gun at a target, or a missile."""

    def __init__(self, volleys: list[Volley], launches: list[int]) -> None:
        super().__init__(["hold fire", *(f"fire at {volley.target + 1}" for volley in volleys)])
        self.extend(f"fire {gun + 1} at {volley.target + 1}" for volley in volleys for gun in volley.guns)
        self.extend(f"launch at {target + 1}" for target in launches)
        self.volleys, self.launches = volleys, launches


def locked_targets(board: VectorBoard, index: int) -> list[int]:
    ship = board.ships[index]
    return (
        [target for target in ship.locks if board.ships[target].fighting]
        if ship.fighting and ship.works(SENSORS)
        else []
    )


def volleys(board: VectorBoard, index: int) -> list[Volley]:
    ship, found = board.ships[index], []
    unfired = [gun for gun in range(len(ship.design.guns)) if gun not in ship.fired]
    for target in locked_targets(board, index) if unfired else ():
        sight = aim(board, index, target)
        if guns := [gun for gun in unfired if not sight.barred(gun)]:
            found.append(Volley(target, sight, guns))
    return found


class Fire(VectorProcedure, tag="fire"):
    ship: int
    launched: bool = False

    def _launches(self, board: VectorBoard) -> list[int]:
        ship = board.ships[self.ship]
        return (
            locked_targets(board, self.ship)
            if ship.missiles and ship.works(POWER) and ship.manned("guns") and not self.launched
            else []
        )

    def run(self, table: VectorTable) -> Decision | None:
        board = table.board
        found, launches = volleys(board, self.ship), self._launches(board)
        if not (found or launches):
            if table.logged and not (self.launched or board.ships[self.ship].fired):
                self._say_why(table)
            return None
        prompt = f"{board.ships[self.ship].name}: choose a target and fire."
        return board.ask("fire", self.ship, prompt, Volleys(found, launches))

    def _say_why(self, table: VectorTable) -> None:
        board, ship = table.board, table.board.ships[self.ship]
        if ship.design.guns and (targets := locked_targets(board, self.ship)):
            sight = aim(board, self.ship, min(targets, key=lambda target: board.range(self.ship, target)))
            reasons = "; ".join(f"{gun.name}, {sight.barred(number)}" for number, gun in enumerate(ship.design.guns))
            table.tell(events.Action(f"{ship.name} has no shot at {sight.target.name}: {reasons}."), self.ship)

    def _launch(self, table: VectorTable, target: int) -> None:
        board, ship = table.board, table.board.ships[self.ship]
        if target not in self._launches(board):
            raise IllegalOrder("A ship with missiles and power may launch one a turn, at an enemy that it has locked.")
        place, self.launched = board.fleet.position_of(self.ship), True
        ship.missiles -= 1
        board.missiles.append(Missile(self.ship, target, place, place, board.fleet.marker_of(self.ship)))
        table.tell(events.Action(f"{ship.name} launches a missile at {board.ships[target].name}."), self.ship)
        table.then(self)

    def obey(self, table: VectorTable, order: str) -> None:
        board, ship = table.board, table.board.ships[self.ship]
        if order in ("hold fire", "hold", "pass"):
            table.tell(events.Hold(f"{ship.name} holds fire."), self.ship)
            return
        order = with_numbers(board, order)
        if order.startswith("launch at "):
            self._launch(table, board.find(order.removeprefix("launch at ")))
            return
        words, points = read_points(order, ship)
        if not (found := re.fullmatch(r"fire (?:(.+) )?at (.+)", words)):
            raise IllegalOrder("Say 'fire at SHIP', 'fire GUN at SHIP', 'launch at SHIP' or 'hold fire'.")
        target = board.find(found[2])
        name = board.ships[target].name
        if board.ships[target].side == ship.side or not board.ships[target].fighting:
            raise IllegalOrder(f"{name} is not an enemy in the fight.")
        if target not in ship.locks:
            raise IllegalOrder(f"{ship.name} has no lock on {name}.")
        sight = aim(board, self.ship, target)
        named = [self._gun_called(board, found[1])] if found[1] else range(len(ship.design.guns))
        barred = {gun: "it has fired this turn" if gun in ship.fired else sight.barred(gun) for gun in named}
        if all(barred.values()):
            reasons = "; ".join(f"{ship.design.guns[gun].name}: {reason}" for gun, reason in barred.items())
            raise IllegalOrder(f"{ship.name} cannot fire at {name}. {reasons}.")
        for gun, reason in barred.items():
            if not (reason or sight.barred(gun)) and board.ships[target].fighting:
                self._shoot(table, gun, target, points)
                points = 0  # they buy one roll, the first
        table.then(self)

    def _gun_called(self, board: VectorBoard, words: str) -> int:
        names = [" ".join(gun.name.lower().split()) for gun in board.ships[self.ship].design.guns]
        numbered = [number for number in range(len(names)) if words == str(number + 1)]
        matches = numbered or [number for number, name in enumerate(names) if words == name]
        if not matches:
            raise IllegalOrder(f"There is no gun '{words}'. {suggest(words, names)}")
        return next((number for number in matches if number not in board.ships[self.ship].fired), matches[0])

    def _shoot(self, table: VectorTable, number: int, target: int, points: int) -> None:
        sight = aim(table.board, self.ship, target)
        ship, gun = sight.shooter, sight.shooter.design.guns[number]
        ship.fired.append(number)
        ship.tactics -= points
        roll = table.attempt(self.ship, sight.check(gun, points))
        damage = harm(gun, sight.armour, roll.margin) if roll.success else 0
        outcome = f"hits the {FACES[sight.face]} armour for {damage}" if roll.success else "misses"
        text = f"{ship.name} fires {gun.name} at {sight.target.name}, {BANDS[sight.band(gun)]} range, and {outcome}."
        table.tell(events.Shot(text, roll, damage=damage), self.ship, target)
        if damage:
            take_hit(table, self.ship, target, damage)
