"""What the five departments can do: when each action is barred, and what comes of it."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import filterfalse
from typing import NamedTuple

from game.engine import events
from game.engine.board import Status
from game.engine.checks import Check, Margin
from game.engine.orders import Order
from game.rules.bands.board import move_to
from game.rules.bands.command.board import CommandBoard, CommandTable
from game.rules.bands.command.classes import DEPARTMENTS, LONG, MOST_STEPS, WEAPONS, Department
from game.rules.bands.command.drama import department_test, talent, worth
from game.rules.bands.command.orders import SUPPORT_SAVES, TERMS, Verb
from game.rules.bands.command.weapons import (
    Fire,
    attack_test,
    cannot_fire,
    exposed,
    land_slugs,
    ready_mounts,
    wear_down,
)
from game.rules.offers import Action, Bar, Barred, Menu, Offer, bar_if

CLEAR = LONG + 2  # the gap at which a ship is away
_MENDABLE = {  # each Loss, and its word on a button
    "manoeuvrability": "flying",
    "sensors": "sensors",
    "weapons": "weapons",
    "reactor offline": "reactor",
    "weapon offline": "weapon",
}
_ON_DUTY = Bar(Barred.CREW, "the department is doing its duty")
_HAS_ACTED = Bar(Barred.TOO_LATE, "the department has acted this round")
_NOBODY_FREE = Bar(Barred.CREW, "there is nobody free")
_USED_UP = Bar(Barred.DONE, "that is done once a round")

Effect = Callable[[CommandTable, int], None]
"""What an action does, given the SP of its test: 0 if that failed, or if there was none."""


class Move(NamedTuple):
    """An action as the rules list it, whether or not a ship can take it."""

    department: Department
    verb: Verb
    make: Callable[["Departments", "Move"], Offer | None]
    target: str = ""
    label: str = ""

    @property
    def order(self) -> Action:
        return Action(self.verb, self.target or None)


class Departments(Menu):
    """Those of one ship, and the actions that they offer against one target."""

    def __init__(self, board: CommandBoard, index: int, target: int) -> None:
        self.board = board
        self.index = index
        self.ship = board.ships[index]
        self.target = target

    # What every action has in common

    def orders(self) -> Iterable[Order]:
        return MOVES

    def make(self, order: Order) -> Offer | None:
        move = MOVES.get(order)
        return move.make(self, move) if move else None

    def rules_out(self, order: Order) -> bool:
        move = MOVES.get(order)
        return move is not None and self._cannot_act(move) is not None

    def hopeful(self) -> Iterable[Order]:
        return filterfalse(self.rules_out, MOVES)

    def _offer(self, move: Move, effect: Effect, test: Check | None = None, bar: Bar | None = None) -> Offer:
        ship = self.ship
        cost, about, counts_sp = TERMS[move.verb]
        if cost > 0 and ship.supported == move.department:
            cost = max(0, cost - SUPPORT_SAVES)
        if counts_sp:
            about += " SP is 1 for a success, plus the drama die on any pair."
        barred = self._cannot_act(move) or bar
        if not barred and cost > ship.points:  # last, so that it means that points are all that is lacking
            barred = Bar(Barred.COST, f"it costs {cost} CP")
        do = partial(self._act, move.department, move.verb, cost, effect, test)
        row = move.department.capitalize()
        return Offer(row, move.order, about, do, test, barred, cost, label=move.label, again=False)

    def _cannot_act(self, move: Move) -> Bar | None:
        ship = self.ship
        if move.department in ship.on_duty:
            return _ON_DUTY
        if move.department not in ship.active:
            if len(ship.active) >= ship.design.crew:
                return _NOBODY_FREE
        elif move.verb is Verb.DUTY:
            return _HAS_ACTED
        if move.verb in _ONCE_A_ROUND and not _ONCE_A_ROUND[move.verb].isdisjoint(ship.done):
            return _USED_UP
        return None

    def _act(
        self, department: Department, verb: Verb, cost: int, effect: Effect, test: Check | None, table: CommandTable
    ) -> None:
        ship = self.ship
        ship.points -= cost
        if department not in ship.active:
            ship.active.append(department)
        if ship.supported == department and TERMS[verb].cost > 0:
            ship.supported = None
        if department == "gunnery":  # these go on the stack beneath any new shots, and so land after them
            land_slugs(table, lambda slug: slug.owner == self.index)
        sp = 0
        if test:
            roll = table.attempt(self.index, test, margin=Margin.OF_A_SUCCESS)
            sp = worth(roll)
            if table.logged:
                outcome = f"succeeds, with {sp} SP" if sp else "fails"
                table.tell(events.Action(f"{ship.name}'s {department}: {verb} {outcome}.", roll), self.index)
        effect(table, sp)
        table.show(self.index)

    def _say(self, table: CommandTable, words: str) -> None:
        if table.logged:
            table.tell(events.Action(f"{self.ship.name}'s {words}."), self.index)

    # Any department

    def offer_duty(self, move: Move) -> Offer:
        return self._offer(move, partial(self._duty, move.department))

    def offer_stabilising(self, move: Move) -> Offer:
        return self._offer(move, self._stabilise, department_test(self.ship, move.department, "stabilising"))

    def _duty(self, department: Department, table: CommandTable, sp: int) -> None:
        self.ship.on_duty.append(department)
        self._say(table, f"{department} does its duty: {self.ship.points} CP")

    def _stabilise(self, table: CommandTable, sp: int) -> None:
        if sp:
            self.ship.points += sp
        else:
            self.ship.points = max(0, self.ship.points - 1)

    # The captain

    def offer_into_the_fire(self, move: Move) -> Offer:
        return self._offer(move, self._into_the_fire, bar=self._cannot_go_into_the_fire())

    def offer_support(self, move: Move) -> Offer:
        department = DEPARTMENTS[DEPARTMENTS.index(move.target)]
        return self._offer(move, partial(self._support, department), bar=self._cannot_support(department))

    def _cannot_go_into_the_fire(self) -> Bar | None:
        if self.ship.taken("collateral") >= MOST_STEPS:
            return Bar(Barred.DAMAGE, "the crew can take no more")
        if not sum(talent(self.ship, "captain").values()):
            return Bar(Barred.POINTLESS, "the captain has no ability or focus to gain points with")
        return None

    def _cannot_support(self, department: Department) -> Bar | None:
        if department in self.ship.on_duty:
            return Bar(Barred.POINTLESS, "that department is doing its duty")
        if len({*self.ship.active, "captain", department}) > self.ship.design.crew:
            return Bar(Barred.CREW, "nobody would be free to work there")
        return None

    def _into_the_fire(self, table: CommandTable, sp: int) -> None:
        self.ship.points += sum(talent(self.ship, "captain").values())
        self.ship.mark("collateral", 1)
        self._say(table, f"captain sends the crew into the fire: {self.ship.points} CP, and a collateral Loss")

    def _support(self, department: Department, table: CommandTable, sp: int) -> None:
        self.ship.supported = department
        self._say(table, f"captain supports the {department}")

    # The pilot

    def offer_escape(self, move: Move) -> Offer:
        return self._offer_flying(move, self._escape)

    def offer_chase(self, move: Move) -> Offer:
        alongside = bar_if(not self.board.gap(self.index, self.target), Barred.POSITION, "the range is close already")
        return self._offer_flying(move, self._chase, alongside)

    def offer_evasion(self, move: Move) -> Offer:
        return self._offer_flying(move, self._evade)

    def _offer_flying(self, move: Move, effect: Effect, bar: Bar | None = None) -> Offer:
        return self._offer(move, effect, department_test(self.ship, "pilot", "flying"), self.ship.stranded or bar)

    def _escape(self, table: CommandTable, sp: int) -> None:
        """Each SP shakes off an enemy: the target first, and then the nearest."""
        if not sp:
            return
        board = self.board
        gaps = {enemy: board.gap(self.index, enemy) for enemy in board.enemies(self.index)}
        pursuers = [enemy for enemy, gap in gaps.items() if gap <= LONG]
        pursuers.sort(key=lambda enemy: (enemy != self.target, gaps[enemy]))
        move_to(table, self.index, self.target, gaps[self.target] + 1, "opens the range")
        for enemy in pursuers[sp:]:
            if board.gap(self.index, enemy) > gaps[enemy] and not board.ships[enemy].stranded:
                move_to(table, enemy, self.index, gaps[enemy], "follows")
        if all(board.gap(self.index, enemy) >= CLEAR for enemy in gaps):
            table.put_out(self.index, Status.ESCAPED, "escapes")

    def _chase(self, table: CommandTable, sp: int) -> None:
        if sp:
            move_to(table, self.index, self.target, self.board.gap(self.index, self.target) - 1, "closes")

    def _evade(self, table: CommandTable, sp: int) -> None:
        self.ship.evasion += sp
        self._counter(Verb.EVADE, table, sp)

    # The bridge and gunnery

    def offer_aim(self, move: Move) -> Offer:
        bar = bar_if(not self.ship.loaded, Barred.POINTLESS, "it has nothing to fire")
        return self._offer(move, self._aim, department_test(self.ship, move.department, "aiming"), bar)

    def offer_shot(self, move: Move) -> Offer | None:
        weapon = move.target
        if weapon not in self.ship.design.mounts:
            return None
        bar = cannot_fire(self.board, self.index, self.target, weapon)
        offer = self._offer(move, partial(self._fire, [weapon]), bar=bar)
        offer.odds = attack_test(self.board, self.index, self.target, weapon)  # which `Fire` rolls
        return offer

    def offer_volley(self, move: Move) -> Offer | None:
        if sum(self.ship.design.mounts.values()) < 2:
            return None
        ready = ready_mounts(self.board, self.index, self.target)
        ready.sort(key=lambda weapon: (weapon == "torpedo", -WEAPONS[weapon].dice))
        bar = bar_if(len(ready) < 2, Barred.POINTLESS, "fewer than two weapons can fire")
        return self._offer(move, partial(self._fire, ready), bar=bar)

    def offer_defensive_fire(self, move: Move) -> Offer | None:
        if not self.ship.design.cannons:
            return None
        return self.offer_countermeasure(move, bar_if(self.ship.offline == "cannon", Barred.DAMAGE, "it is offline"))

    def offer_countermeasure(self, move: Move, bar: Bar | None = None) -> Offer:
        verb = move.verb
        bar = bar or bar_if(not exposed(self.board, self.index, verb), Barred.POINTLESS, "no torpedo is near enough")
        return self._offer(move, partial(self._counter, verb), department_test(self.ship, move.department, verb), bar)

    def _aim(self, table: CommandTable, sp: int) -> None:
        if 0 < sp <= self.ship.aim:
            self._say(table, f"aim stays at +{self.ship.aim}: only the best counts")
        self.ship.aim = max(self.ship.aim, sp)

    def _counter(self, verb: Verb, table: CommandTable, sp: int) -> None:
        if sp:
            wear_down(table, self.index, verb, sp)

    def _fire(self, weapons: list[str], table: CommandTable, sp: int) -> None:
        table.then(*(Fire(self.index, self.target, weapon) for weapon in weapons))

    # Engineering

    def offer_boost(self, move: Move) -> Offer:
        ship = self.ship
        has_guns = ship.design.cannons or ship.design.railguns
        bar = ship.powerless or bar_if(not has_guns, Barred.POINTLESS, "it has no cannon or railgun")
        return self._offer(move, self._boost, self._energy_test(), bar)

    def offer_mending(self, move: Move) -> Offer | None:
        loss = move.target
        return self._offer(move, partial(self._mend, loss), self._energy_test()) if self.ship.taken(loss) else None

    def _energy_test(self) -> Check:
        return department_test(self.ship, "engineering", "the energy flow")

    def _boost(self, table: CommandTable, sp: int) -> None:
        if 0 < sp <= self.ship.boost:
            self._say(table, f"boost stays at +{self.ship.boost}: only the best counts")
        self.ship.boost = max(self.ship.boost, sp)

    def _mend(self, loss: str, table: CommandTable, sp: int) -> None:
        if sp:
            self.ship.mark(loss, -1)
            self._say(table, f"engineers mend a Loss: {loss}")


def _for_any(department: Department) -> tuple[Move, Move]:
    return (
        Move(department, Verb.DUTY, Departments.offer_duty, department, "Duty"),
        Move(department, Verb.STABILISE, Departments.offer_stabilising, department, "Stabilise"),
    )


_EVERY_MOVE = (
    *_for_any("captain"),
    Move("captain", Verb.INTO_THE_FIRE, Departments.offer_into_the_fire),
    *(Move("captain", Verb.SUPPORT, Departments.offer_support, department) for department in DEPARTMENTS[1:]),
    *_for_any("pilot"),
    Move("pilot", Verb.ESCAPE, Departments.offer_escape),
    Move("pilot", Verb.CHASE, Departments.offer_chase),
    Move("pilot", Verb.EVADE, Departments.offer_evasion),
    *_for_any("bridge"),
    Move("bridge", Verb.AIM, Departments.offer_aim, "bridge", "Target assistance"),
    Move("bridge", Verb.ECM, Departments.offer_countermeasure, label="Adaptive ECM"),
    *_for_any("gunnery"),
    Move("gunnery", Verb.AIM, Departments.offer_aim, "gunnery", "Aim"),
    *(Move("gunnery", Verb.FIRE, Departments.offer_shot, weapon, weapon.capitalize()) for weapon in WEAPONS),
    Move("gunnery", Verb.FIRE_ALL, Departments.offer_volley),
    Move("gunnery", Verb.DEFENSIVE_FIRE, Departments.offer_defensive_fire),
    *_for_any("engineering"),
    Move("engineering", Verb.BOOST, Departments.offer_boost),
    *(
        Move("engineering", Verb.REARRANGE, Departments.offer_mending, loss, f"Mend {word}")
        for loss, word in _MENDABLE.items()
    ),
)
MOVES: dict[Order, Move] = {move.order: move for move in _EVERY_MOVE}
_ONCE_A_ROUND = {  # for each verb, the orders that use it up, as a ship's `done` holds them
    verb: {str(order) for order, move in MOVES.items() if move.verb is verb}
    for verb in (Verb.INTO_THE_FIRE, Verb.BOOST, Verb.SUPPORT, Verb.STABILISE, Verb.REARRANGE)
}
