"""Firing: each gun once a turn, at a locked target in its arc and range."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from game.engine import events
from game.engine.board import Decision
from game.engine.checks import Margin, Roll
from game.engine.harm import Cause, DamageOdds
from game.engine.orders import Order
from game.errors import IllegalOrder
from game.rules.vector.board import VectorBoard, VectorProcedure, VectorTable
from game.rules.vector.classes import Gun
from game.rules.vector.courses import open_goals
from game.rules.vector.damage import take_hit
from game.rules.vector.gunnery import BANDS, FAIR_SHOT, Aim, aim, parts_to_aim_for
from game.rules.vector.hits import outcomes, reasons_for_a_hit
from game.rules.vector.missiles import Missile
from game.rules.vector.orders import (
    AttackOrder,
    FireAtWill,
    FireOrder,
    HoldFire,
    Launch,
    Options,
    parse_attack,
    part_in_words,
)
from game.rules.vector.sheet import POWER, SENSORS
from game.rules.vector.tasks import check_points


class Volley(Struct, frozen=True):
    """The guns that can fire at one target."""

    target: int
    aim: Aim
    guns: list[int]

    def average_harm(self) -> float:
        return self.aim.average_of([self.aim.shooter.design.guns[gun] for gun in self.guns])

    def aimed_for(self, part: int | None) -> "Volley":
        """As an aimed shot, with the guns that could still hit."""
        if part is None:
            return self
        sight = replace(self.aim, part=part)
        return Volley(self.target, sight, [gun for gun in self.guns if not sight.barred(gun)])


class Volleys(Options):
    """The options of a fire decision: hold fire, every gun at a target, one gun at a target, or a missile."""

    def __init__(self, volleys: list[Volley], launches: list[int]) -> None:
        orders: list[Order] = [HoldFire()]
        orders += [FireOrder(volley.target) for volley in volleys]
        orders += [FireOrder(volley.target, gun) for volley in volleys for gun in volley.guns]
        orders += [Launch(target) for target in launches]
        super().__init__(orders)
        self.volleys = volleys
        self.launches = launches


def locked_targets(board: VectorBoard, index: int) -> list[int]:
    ship = board.ships[index]
    if not (ship.fighting and ship.works(SENSORS)):
        return []
    return [target for target in ship.locks if board.ships[target].fighting]


def volley_at(board: VectorBoard, index: int, target: int) -> Volley | None:
    """None if no gun that has yet to fire can take the shot. The lock is not considered."""
    ship = board.ships[index]
    sight = aim(board, index, target)
    guns = [number for number in sight.bearing_guns() if number not in ship.fired and not sight.barred(number)]
    return Volley(target, sight, guns) if guns else None


def volleys(board: VectorBoard, index: int) -> list[Volley]:
    ship = board.ships[index]
    if len(ship.fired) == len(ship.design.guns):
        return []
    return [volley for target in locked_targets(board, index) if (volley := volley_at(board, index, target))]


def has_a_shot(board: VectorBoard, index: int) -> bool:
    return any(volley_at(board, index, target) for target in locked_targets(board, index))


def _missiles_matter(board: VectorBoard, index: int, options: Volleys) -> bool:
    """Whether there is a missile to launch, or one to keep the turrets for."""
    return bool(options.launches) or any(missile.target == index for missile in board.missiles)


def in_absence(board: VectorBoard, decision: Decision) -> FireAtWill | None:
    """What a ship does while its player is away, or None if it waits."""
    options = decision.options
    if not isinstance(options, Volleys) or board.ships[decision.ship].standing.away == "wait":
        return None
    return None if _missiles_matter(board, decision.ship, options) else FireAtWill()


def is_spared(board: VectorBoard, index: int, target: int) -> bool:
    """Whether a ship is wanted as a prize, or has friends aboard. Fire at will spares it."""
    side = board.ships[index].side
    return bool(board.goals_naming(side, target, "capture")) or board.ships[target].has_aboard(side)


def concentrated_volley(board: VectorBoard, index: int, found: list[Volley]) -> Volley | None:
    """The volley at the enemy on which the side concentrates its fire, if the ship has a fair shot at it."""
    named = board.concentrated_on(board.ships[index].side)
    volley = next((each for each in found if each.target == named), None)
    is_fair = volley and volley.average_harm() >= FAIR_SHOT * max(map(Volley.average_harm, found))
    return volley if is_fair else None


def _has_a_choice(board: VectorBoard, index: int, options: Volleys) -> bool:
    """Of targets, of missiles, or of an aimed shot at a prize or a runner."""
    concentrated = concentrated_volley(board, index, options.volleys)
    if _missiles_matter(board, index, options) or (len(options.volleys) > 1 and not concentrated):
        return True
    target = (concentrated or options.volleys[0]).target
    return is_spared(board, index, target) or bool(open_goals(board, target))


def _why_none_fire(sight: Aim, chosen: int | None) -> str:
    ship = sight.shooter
    return "; ".join(
        f"{gun.name}: {'it has fired this turn' if number in ship.fired else sight.barred(number)}"
        for number, gun in enumerate(ship.design.guns)
        if chosen in (None, number)
    )


def _cause_of(sight: Aim, gun: Gun, roll: Roll, damage: int) -> Cause:
    reasons = reasons_for_a_hit(gun, sight.target.design.armour, sight.face, roll.margin)
    where = "" if sight.part is None else f"to the {sight.target.components[sight.part].name}"
    return Cause(f"{sight.shooter.name}'s {gun.name}", reasons, damage, where)


def _shot_in_words(sight: Aim, gun: Gun, cause: Cause | None) -> str:
    mark = sight.target.name
    if sight.part is not None:
        mark += f"'s {sight.target.components[sight.part].name}"
    shot = f"{sight.shooter.name} fires {gun.name} at {mark}, {BANDS[sight.band(gun)]} range"
    return cause.after(f"{shot}, and hits for {cause.damage:,}") if cause else f"{shot}, and misses."


class Fire(VectorProcedure, tag="fire"):
    ANSWERS: ClassVar[tuple[type[Order], ...]] = (
        FireOrder,
        Launch,
        HoldFire,
        FireAtWill,
    )

    ship: int
    launched: bool = False

    def _launches(self, board: VectorBoard) -> list[int]:
        ship = board.ships[self.ship]
        able = ship.missiles and ship.works(POWER) and ship.manned("guns") and not self.launched
        return locked_targets(board, self.ship) if able else []

    def run(self, table: VectorTable) -> Decision | None:
        board = table.board
        found = volleys(board, self.ship)
        launches = self._launches(board)
        if not (found or launches):
            if table.logged and not (self.launched or board.ships[self.ship].fired):
                self._say_why(table)
            return None
        options = Volleys(found, launches)
        ship = board.ships[self.ship]
        standing = ship.standing.fire
        if standing == "always" or (standing == "auto" and not _has_a_choice(board, self.ship, options)):
            self._fire_at_will(table)
            return None
        return board.ask("fire", self.ship, f"{ship.name}: choose a target and fire.", options)

    def _say_why(self, table: VectorTable) -> None:
        board = table.board
        ship = board.ships[self.ship]
        if ship.design.guns and (targets := locked_targets(board, self.ship)):
            sight = aim(board, self.ship, min(targets, key=lambda target: board.range(self.ship, target)))
            reasons = "; ".join(f"{gun.name}, {sight.barred(number)}" for number, gun in enumerate(ship.design.guns))
            table.tell(events.Hold(f"{ship.name} has no shot at {sight.target.name}: {reasons}."), self.ship)

    def _launch(self, table: VectorTable, target: int) -> None:
        board = table.board
        ship = board.ships[self.ship]
        if target not in self._launches(board):
            raise IllegalOrder("A ship with missiles and power may launch one a turn, at an enemy that it has locked.")
        place = board.fleet.position_of(self.ship)
        self.launched = True
        ship.missiles -= 1
        board.break_the_peace(self.ship, target)
        board.missiles.append(Missile(self.ship, target, place, place, board.fleet.marker_of(self.ship)))
        table.tell(
            events.Action(f"{ship.name} launches a missile at {board.ships[target].name}.", callout="Missile away"),
            self.ship,
        )
        table.then(self)

    def read(self, table: VectorTable, text: str) -> AttackOrder:
        return parse_attack(table.board, self.ship, text)

    def obey(self, table: VectorTable, order: AttackOrder) -> None:
        match order:
            case FireOrder():
                self._fire(table, order)
                table.then(self)
            case Launch():
                self._launch(table, order.target)
            case FireAtWill():
                self._fire_at_will(table)
            case HoldFire():
                table.tell(events.Hold(self._what_is_held(table.board)), self.ship)

    def _what_is_held(self, board: VectorBoard) -> str:
        ship = board.ships[self.ship]
        if not volleys(board, self.ship):
            return f"{ship.name} launches no missile."
        return f"{ship.name} holds the rest of its fire." if ship.fired else f"{ship.name} holds fire."

    def _fire_at_will(self, table: VectorTable) -> None:
        """Every gun that bears, at the named enemy or the one that would be harmed most.

        The tactics points go to the first gun.
        """
        board = table.board
        ship = board.ships[self.ship]
        found = self._fair_game(board)
        table.tell(events.Action(f"{ship.name} {'fires at will' if found else 'spares its target'}."), self.ship)
        while found:
            volley = concentrated_volley(board, self.ship, found) or max(found, key=Volley.average_harm)
            self._loose(table, volley, ship.tactics)
            found = self._fair_game(board)

    def _fair_game(self, board: VectorBoard) -> list[Volley]:
        return [each for each in volleys(board, self.ship) if not is_spared(board, self.ship, each.target)]

    def _fire(self, table: VectorTable, order: FireOrder) -> None:
        board = table.board
        ship = board.ships[self.ship]
        enemy = board.ships[order.target]
        check_points(ship, order.points)
        if enemy.side == ship.side or not enemy.fighting:
            raise IllegalOrder(f"{enemy.name} is not an enemy in the fight.")
        if order.target not in ship.locks:
            raise IllegalOrder(f"{ship.name} has no lock on {enemy.name}.")
        if order.part is not None and order.part not in parts_to_aim_for(enemy):
            raise IllegalOrder(f"{enemy.name} has no {part_in_words(order.part)} left to aim for.")
        assert table.decision and isinstance(table.decision.options, Volleys)
        offered = (each for each in table.decision.options.volleys if each.target == order.target)
        volley = next(offered, None) or Volley(order.target, aim(board, self.ship, order.target), [])
        volley = volley.aimed_for(order.part)
        guns = [gun for gun in volley.guns if order.gun in (None, gun)]
        if not guns:
            raise IllegalOrder(f"{ship.name} cannot fire at {enemy.name}. {_why_none_fire(volley.aim, order.gun)}.")
        self._loose(table, replace(volley, guns=guns), order.points)

    def _loose(self, table: VectorTable, volley: Volley, points: int) -> None:
        """The tactics points buy one roll, the first. Without them, a later gun may have no chance left."""
        first, *rest = volley.guns
        self._shoot(table, first, volley, points)
        for gun in rest:
            if volley.aim.target.fighting and not volley.aim.barred(gun):
                self._shoot(table, gun, volley, 0)

    def _shoot(self, table: VectorTable, number: int, volley: Volley, points: int) -> None:
        target = volley.target
        sight = volley.aim
        ship = sight.shooter
        gun = ship.design.guns[number]
        ship.fired.append(number)
        ship.tactics -= points
        table.board.break_the_peace(self.ship, target)
        roll = table.attempt(self.ship, sight.check(gun, points), margin=Margin.OF_A_SUCCESS)
        damage = sight.harm(gun, roll.margin) if roll.success else 0
        cause = None
        if table.logged:
            cause = _cause_of(sight, gun, roll, damage) if roll.success else None
            odds = DamageOdds.among(damage, outcomes(sight, gun, points), with_misses=True)
            shot = events.Shot(_shot_in_words(sight, gun, cause), roll, damage=damage, odds=odds)
            table.tell(shot, self.ship, target)
        if damage:
            take_hit(table, self.ship, target, damage, cause, sight.part)
