"""What the five departments can do: when each action is barred, and what comes of it."""

from collections.abc import Callable, Iterator
from functools import partial

from game.engine import events
from game.engine.board import Status
from game.engine.checks import Check, Margin
from game.rules.bands.board import move_to
from game.rules.bands.command.board import CommandBoard, CommandTable
from game.rules.bands.command.classes import DEPARTMENTS, LONG, MOST_STEPS, WEAPONS, Department
from game.rules.bands.command.drama import department_test, talent, worth
from game.rules.bands.command.orders import SUPPORT_SAVES, TERMS, Verb
from game.rules.bands.command.weapons import Fire, attack_test, cannot_fire, exposed, land_slugs, wear_down
from game.rules.offers import Action, Bar, Barred, Offer, bar_if

CLEAR = LONG + 2  # the gap at which a ship is away
_MENDABLE = {  # each Loss, and its word on a button
    "manoeuvrability": "flying",
    "sensors": "sensors",
    "weapons": "weapons",
    "reactor offline": "reactor",
    "weapon offline": "weapon",
}
_ONCE_A_ROUND = (  # any one of these uses up its verb
    Action(Verb.INTO_THE_FIRE),
    Action(Verb.BOOST),
    *(Action(Verb.SUPPORT, department) for department in DEPARTMENTS),
    *(Action(Verb.STABILISE, department) for department in DEPARTMENTS),
    *(Action(Verb.REARRANGE, loss) for loss in _MENDABLE),
)

Effect = Callable[[CommandTable, int], None]
"""What an action does, given the SP of its test: 0 if that failed, or if there was none."""


class Departments:
    """Those of one ship, and the actions that they offer against one target."""

    def __init__(self, board: CommandBoard, index: int, target: int) -> None:
        self.board = board
        self.index = index
        self.ship = board.ships[index]
        self.target = target
        self.used_up = {order.verb for order in _ONCE_A_ROUND if self.ship.has_done(order)}

    def offers(self) -> Iterator[Offer]:
        own_actions = self._captain, self._pilot, self._bridge, self._gunnery, self._engineering
        for department, offers in zip(DEPARTMENTS, own_actions, strict=True):
            yield self._offer(department, Verb.DUTY, partial(self._duty, department), target=department, label="Duty")
            test = department_test(self.ship, department, "stabilising")
            yield self._offer(department, Verb.STABILISE, self._stabilise, test, target=department, label="Stabilise")
            yield from offers()

    # What every action has in common

    def _offer(
        self,
        department: Department,
        verb: Verb,
        effect: Effect,
        test: Check | None = None,
        bar: Bar | None = None,
        target: str | None = None,
        label: str = "",
    ) -> Offer:
        ship = self.ship
        cost, about, counts_sp = TERMS[verb]
        if cost > 0 and ship.supported == department:
            cost = max(0, cost - SUPPORT_SAVES)
        if counts_sp:
            about += " SP is 1 for a success, plus the drama die on any pair."
        barred = self._cannot_act(department, verb) or bar
        if not barred and cost > ship.points:  # last, so that it means that points are all that is lacking
            barred = Bar(Barred.COST, f"it costs {cost} CP")
        do = partial(self._act, department, verb, cost, effect, test)
        order = Action(verb, target)
        return Offer(department.capitalize(), order, about, do, test, barred, cost, label=label, again=False)

    def _cannot_act(self, department: Department, verb: Verb) -> Bar | None:
        ship = self.ship
        if department in ship.on_duty:
            return Bar(Barred.CREW, "the department is doing its duty")
        if department in ship.active and verb is Verb.DUTY:
            return Bar(Barred.TOO_LATE, "the department has acted this round")
        if department not in ship.active and len(ship.active) >= ship.design.crew:
            return Bar(Barred.CREW, "there is nobody free")
        if verb in self.used_up:
            return Bar(Barred.DONE, "that is done once a round")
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
            outcome = f"succeeds, with {sp} SP" if sp else "fails"
            table.tell(events.Action(f"{ship.name}'s {department}: {verb} {outcome}.", roll), self.index)
        effect(table, sp)
        table.show(self.index)

    def _say(self, table: CommandTable, words: str) -> None:
        table.tell(events.Action(f"{self.ship.name}'s {words}."), self.index)

    # Any department

    def _duty(self, department: Department, table: CommandTable, sp: int) -> None:
        self.ship.on_duty.append(department)
        self._say(table, f"{department} does its duty: {self.ship.points} CP")

    def _stabilise(self, table: CommandTable, sp: int) -> None:
        if sp:
            self.ship.points += sp
        else:
            self.ship.points = max(0, self.ship.points - 1)

    # The captain

    def _captain(self) -> Iterator[Offer]:
        yield self._offer("captain", Verb.INTO_THE_FIRE, self._into_the_fire, bar=self._cannot_go_into_the_fire())
        for department in DEPARTMENTS[1:]:
            bar = self._cannot_support(department)
            yield self._offer("captain", Verb.SUPPORT, partial(self._support, department), bar=bar, target=department)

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

    def _pilot(self) -> Iterator[Offer]:
        stranded = self.ship.stranded
        alongside = bar_if(not self.board.gap(self.index, self.target), Barred.POSITION, "the range is close already")
        test = department_test(self.ship, "pilot", "flying")
        yield self._offer("pilot", Verb.ESCAPE, self._escape, test, stranded)
        yield self._offer("pilot", Verb.CHASE, self._chase, test, stranded or alongside)
        yield self._offer("pilot", Verb.EVADE, self._evade, test, stranded)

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

    def _bridge(self) -> Iterator[Offer]:
        yield self._offer_aim("bridge", "Target assistance")
        yield self._offer_countermeasure("bridge", Verb.ECM, label="Adaptive ECM")

    def _gunnery(self) -> Iterator[Offer]:
        ship = self.ship
        mounts = ship.design.mounts
        yield self._offer_aim("gunnery", "Aim")
        ready: list[str] = []  # a name for each mount that can fire
        for weapon, count in mounts.items():
            bar = cannot_fire(self.board, self.index, self.target, weapon)
            if not bar:
                ready += [weapon] * (count - ship.fired.count(weapon))
            fire = partial(self._fire, [weapon])
            offer = self._offer("gunnery", Verb.FIRE, fire, bar=bar, target=weapon, label=weapon.capitalize())
            offer.odds = attack_test(self.board, self.index, self.target, weapon)  # which `Fire` rolls
            yield offer
        if sum(mounts.values()) > 1:
            ready.sort(key=lambda weapon: (weapon == "torpedo", -WEAPONS[weapon].dice))
            bar = bar_if(len(ready) < 2, Barred.POINTLESS, "fewer than two weapons can fire")
            yield self._offer("gunnery", Verb.FIRE_ALL, partial(self._fire, ready), bar=bar)
        if ship.design.cannons:
            bar = bar_if(ship.offline == "cannon", Barred.DAMAGE, "it is offline")
            yield self._offer_countermeasure("gunnery", Verb.DEFENSIVE_FIRE, bar)

    def _offer_aim(self, department: Department, label: str) -> Offer:
        test = department_test(self.ship, department, "aiming")
        bar = bar_if(not self.ship.loaded, Barred.POINTLESS, "it has nothing to fire")
        return self._offer(department, Verb.AIM, self._aim, test, bar, target=department, label=label)

    def _offer_countermeasure(
        self, department: Department, verb: Verb, bar: Bar | None = None, label: str = ""
    ) -> Offer:
        bar = bar or bar_if(not exposed(self.board, self.index, verb), Barred.POINTLESS, "no torpedo is near enough")
        test = department_test(self.ship, department, verb)
        return self._offer(department, verb, partial(self._counter, verb), test, bar, label=label)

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

    def _engineering(self) -> Iterator[Offer]:
        ship = self.ship
        test = department_test(ship, "engineering", "the energy flow")
        has_guns = ship.design.cannons or ship.design.railguns
        bar = ship.powerless or bar_if(not has_guns, Barred.POINTLESS, "it has no cannon or railgun")
        yield self._offer("engineering", Verb.BOOST, self._boost, test, bar)
        for loss, word in _MENDABLE.items():
            if ship.taken(loss):
                mend = partial(self._mend, loss)
                yield self._offer("engineering", Verb.REARRANGE, mend, test, target=loss, label=f"Mend {word}")

    def _boost(self, table: CommandTable, sp: int) -> None:
        if 0 < sp <= self.ship.boost:
            self._say(table, f"boost stays at +{self.ship.boost}: only the best counts")
        self.ship.boost = max(self.ship.boost, sp)

    def _mend(self, loss: str, table: CommandTable, sp: int) -> None:
        if sp:
            self.ship.mark(loss, -1)
            self._say(table, f"engineers mend a Loss: {loss}")
