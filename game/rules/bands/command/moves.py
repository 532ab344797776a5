"""The fourteen moves: what each costs, when it is barred, and what it does."""

from collections.abc import Callable, Iterator
from functools import partial

from game.engine import events
from game.engine.board import Status
from game.engine.checks import Check
from game.rules.bands.command.drama import talent, task, worth
from game.rules.bands.command.sheet import (
    DEPARTMENTS,
    LONG,
    MOST_STEPS,
    SERIOUS,
    WEAPONS,
    CommandBoard,
    CommandTable,
    Department,
)
from game.rules.bands.command.weapons import Fire, attack_test, cannot_fire, exposed, land_slugs, wear_down
from game.rules.bands.offers import Offer, first_of
from game.rules.bands.sheets import move_to, put_out

SUPPORT, CLEAR = 2, LONG + 2
MOVES = {  # the cost in command points, and the effect. SP is what a success is worth
    "support": (0, f"That department's next move costs {SUPPORT} less."),
    "into the fire": (0, "Gain the captain's ability and focus in points, for a collateral Loss."),
    "duty": (-1, "Gain a point. The department does nothing else this round."),
    "stabilise": (0, "Gain SP points, or lose one on a failure."),
    "escape": (3, "Open the range by a band from SP enemies; any others follow. Two bands past long is away."),
    "chase": (2, "Close the range to the target by a band."),
    "evade": (2, "+SP Defence this round, and −SP accuracy to torpedoes in their first two rounds."),
    "fire": (2, "One attack. A torpedo's accuracy is the drama die, and any stunt points."),
    "fire all": (3, "An attack with each weapon that can reach the target."),
    "defensive fire": (1, "The cannon take SP accuracy from every torpedo at close range."),
    "aim": (2, "+SP on the next attack."),
    "ecm": (2, "−SP accuracy to every torpedo at close or medium range."),
    "rearrange": (1, "Mend one step of this Loss, or bring the system back online."),
    "boost": (1, "+SP damage on the next cannon or railgun hit."),
}
ONCE_A_ROUND = ("support", "into the fire", "stabilise", "rearrange", "boost")
_MENDABLE = ("manoeuvrability", "sensors", "weapons", *SERIOUS)

Effect = Callable[[CommandTable, int], None]
"""What a move does, given what its test was worth."""


class Moves:
    def __init__(self, board: CommandBoard, index: int, target: int) -> None:
        self.board, self.index, self.ship, self.target = board, index, board.ships[index], target

    def offers(self) -> Iterator[Offer]:
        own = self._captain, self._pilot, self._bridge, self._gunnery, self._engineering
        for department, offers in zip(DEPARTMENTS, own, strict=True):
            yield self._offer(department, "duty", partial(self._duty, department), detail=department, label="Duty")
            check = task(self.ship, department, "stabilising")
            yield self._offer(department, "stabilise", self._stabilise, check, detail=department, label="Stabilise")
            yield from offers()

    def _offer(
        self,
        department: Department,
        move: str,
        effect: Effect,
        check: Check | None = None,
        bar: str = "",
        detail: str = "",
        label: str = "",
    ) -> Offer:
        ship, (cost, about), order = self.ship, MOVES[move], f"{move} {detail}".strip()
        cost = max(0, cost - SUPPORT) if cost > 0 and ship.supported == department else cost
        barred = first_of(
            (department in ship.on_duty, "the department is doing its duty"),
            (move == "duty" and department in ship.active, "the department has acted this round"),
            (department not in ship.active and len(ship.active) >= ship.design.crew, "there is nobody free"),
            (move in ONCE_A_ROUND and any(each.startswith(move) for each in ship.done), "that is done once a round"),
            (bar, bar),
            (cost > ship.points, f"it costs {cost} CP"),
        )
        about += " SP is 1 for a success, plus the drama die on any pair." * ("SP" in about)
        do = partial(self._make, department, move, cost, effect, check)
        label = (label or order.capitalize()) + (f" ({cost})" if cost > 0 else " +1" * (cost < 0))
        return Offer(department.capitalize(), order, about, do, check, barred, label, again=False)

    def _make(
        self, department: Department, move: str, cost: int, effect: Effect, check: Check | None, table: CommandTable
    ) -> None:
        ship, points = self.ship, 0
        ship.points -= cost
        if department not in ship.active:
            ship.active.append(department)
        if ship.supported == department and MOVES[move][0] > 0:
            ship.supported = None
        if department == "gunnery":  # beneath this move's own shots, so that they come first
            land_slugs(table, lambda slug: slug.owner == self.index)
        if check:
            roll = table.attempt(self.index, check)
            points = worth(roll)
            text = f"{ship.name}'s {department}: {move} " + (f"succeeds, with {points} SP." if points else "fails.")
            table.tell(events.Action(text, roll), self.index)
        effect(table, points)
        table.show(self.index)

    def _say(self, table: CommandTable, words: str) -> None:
        table.tell(events.Action(f"{self.ship.name}'s {words}."), self.index)

    def _duty(self, department: Department, table: CommandTable, _: int) -> None:
        self.ship.on_duty.append(department)
        self._say(table, f"{department} does its duty: {self.ship.points} CP")

    def _stabilise(self, table: CommandTable, points: int) -> None:
        self.ship.points = max(0, self.ship.points + (points or -1))

    def _captain(self) -> Iterator[Offer]:
        ship = self.ship
        bar = first_of(
            (ship.taken("collateral") >= MOST_STEPS, "the crew can take no more"),
            (not sum(talent(ship, "captain").values()), "the captain has no ability or focus to gain points with"),
        )
        yield self._offer("captain", "into the fire", self._into_the_fire, bar=bar)
        for department in DEPARTMENTS[1:]:
            bar = first_of(
                (department in ship.on_duty, "that department is doing its duty"),
                (len({*ship.active, "captain", department}) > ship.design.crew, "nobody would be free to work there"),
            )
            yield self._offer("captain", "support", partial(self._support, department), bar=bar, detail=department)

    def _into_the_fire(self, table: CommandTable, _: int) -> None:
        self.ship.points += sum(talent(self.ship, "captain").values())
        self.ship.mark("collateral", 1)
        self._say(table, f"captain sends the crew into the fire: {self.ship.points} CP, and a collateral Loss")

    def _support(self, department: Department, table: CommandTable, _: int) -> None:
        self.ship.supported = department
        self._say(table, f"captain supports the {department}")

    def _pilot(self) -> Iterator[Offer]:
        dead = self.ship.stranded
        alongside = first_of((not self.board.gap(self.index, self.target), "the range is close already"))
        check = task(self.ship, "pilot", "flying")
        yield self._offer("pilot", "escape", self._escape, check, dead)
        yield self._offer("pilot", "chase", self._chase, check, dead or alongside)
        yield self._offer("pilot", "evade", self._evade, check, dead)

    def _escape(self, table: CommandTable, points: int) -> None:
        board, index = self.board, self.index
        if not points:
            return
        gaps = {enemy: board.gap(index, enemy) for enemy in board.enemies(index)}
        chasing = sorted((enemy for enemy in gaps if gaps[enemy] <= LONG), key=lambda n: (n != self.target, gaps[n]))
        move_to(table, index, self.target, gaps[self.target] + 1, "opens the range")
        for enemy in chasing[points:]:
            if board.gap(index, enemy) > gaps[enemy] and not board.ships[enemy].stranded:
                move_to(table, enemy, index, gaps[enemy], "follows")
        if all(board.gap(index, enemy) >= CLEAR for enemy in gaps):
            put_out(table, index, Status.ESCAPED, "escapes")

    def _chase(self, table: CommandTable, points: int) -> None:
        if points:
            move_to(table, self.index, self.target, self.board.gap(self.index, self.target) - 1, "closes")

    def _evade(self, table: CommandTable, points: int) -> None:
        self.ship.evasion += points
        self._counter("evade", table, points)

    def _counter(self, move: str, table: CommandTable, points: int) -> None:
        wear_down(table, self.index, move, points)

    def _countermeasure(self, department: Department, move: str, bar: str = "", label: str = "") -> Offer:
        bar = bar or first_of((not exposed(self.board, self.index, move), "no torpedo is near enough"))
        check = task(self.ship, department, move)
        return self._offer(department, move, partial(self._counter, move), check, bar, label=label)

    def _aiming(self, department: Department, label: str) -> Offer:
        check = task(self.ship, department, "aiming")
        bar = first_of((not self.ship.loaded, "it has nothing to fire"))
        return self._offer(department, "aim", self._aim, check, bar, department, label)

    def _aim(self, table: CommandTable, points: int) -> None:
        if 0 < points <= self.ship.aim:
            self._say(table, f"aim stays at +{self.ship.aim}: only the best counts")
        self.ship.aim = max(self.ship.aim, points)

    def _bridge(self) -> Iterator[Offer]:
        yield self._aiming("bridge", "Target assistance")
        yield self._countermeasure("bridge", "ecm", label="Adaptive ECM")

    def _gunnery(self) -> Iterator[Offer]:
        board, ship, ready = self.board, self.ship, []
        yield self._aiming("gunnery", "Aim")
        for weapon, count in ship.design.mounts.items():
            bar = cannot_fire(board, self.index, self.target, weapon)
            ready += [] if bar else [weapon] * (count - ship.fired.count(weapon))
            offer = self._offer(
                "gunnery", "fire", partial(self._fire, [weapon]), None, bar, weapon, weapon.capitalize()
            )
            offer.odds = attack_test(board, self.index, self.target, weapon)
            yield offer
        if sum(ship.design.mounts.values()) > 1:
            ready.sort(key=lambda weapon: (weapon == "torpedo", -WEAPONS[weapon].dice))
            bar = first_of((len(ready) < 2, "fewer than two weapons can fire"))
            yield self._offer("gunnery", "fire all", partial(self._fire, ready), bar=bar)
        if ship.design.cannons:
            yield self._countermeasure(
                "gunnery", "defensive fire", first_of((ship.offline == "cannon", "it is offline"))
            )

    def _fire(self, weapons: list[str], table: CommandTable, _: int) -> None:
        table.then(*(Fire(self.index, self.target, weapon) for weapon in weapons))

    def _engineering(self) -> Iterator[Offer]:
        ship, check = self.ship, task(self.ship, "engineering", "the energy flow")
        bar = first_of(
            (ship.taken("reactor offline"), "the reactor is offline"),
            (not (ship.design.cannons or ship.design.railguns), "it has no cannon or railgun"),
        )
        yield self._offer("engineering", "boost", self._boost, check, bar)
        for loss in filter(ship.taken, _MENDABLE):
            label = "Mend " + loss.removesuffix(" offline").replace("manoeuvrability", "flying")
            yield self._offer("engineering", "rearrange", partial(self._mend, loss), check, "", loss, label)

    def _boost(self, table: CommandTable, points: int) -> None:
        if 0 < points <= self.ship.boost:
            self._say(table, f"boost stays at +{self.ship.boost}: only the best counts")
        self.ship.boost = max(self.ship.boost, points)

    def _mend(self, loss: str, table: CommandTable, points: int) -> None:
        if points:
            self.ship.mark(loss, -1)
            self._say(table, f"engineers mend a Loss: {loss}")
