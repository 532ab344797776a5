"""The stations that help the others: engineering, sensors and command."""

from collections.abc import Iterator
from functools import partial

from game.rules.bands.narrative.dice import AVERAGE, HARD
from game.rules.bands.narrative.sheet import NarrativeShip, NarrativeTable
from game.rules.bands.narrative.stations import Post, Task, hand
from game.rules.bands.offers import Offer

BOOST = 2  # in damage, Heat and Power alike


def _no_attack_left(ship: NarrativeShip) -> tuple[bool, str]:
    unfired = [number for number in ship.loaded if f"fire {number + 1}" not in ship.done]
    return not unfired or hand(ship, "gunnery") is None, "it has no attack left this turn"


class Engineering(Post):
    def emergency_repair(self) -> Offer:
        about, sound = "Remove 1 System Damage, or 2 with three successes.", not self.ship.taken("system")
        return self.check("repair", about, Task("a repair", AVERAGE), self._repair, (sound, "it has no System Damage"))

    def offers(self) -> Iterator[Offer]:
        ship = self.ship
        about = "+2 damage on one attack this round, for 2 Heat."
        bars: tuple[tuple[object, str], ...] = (ship.boosted, "that works once a battle"), _no_attack_left(ship)
        yield self.check("boost weapons", about, Task("a weapons boost", AVERAGE), self._boost, *bars, power=BOOST)
        about, bars = (
            "+1 Speed until its next turn, for 2 Heat.",
            ((not ship.speed, "its drive is down"), ("sprint" in ship.done, "it is boosted")),
        )
        yield self.check("boost drive", about, Task("a drive boost", AVERAGE), self._sprint, *bars, power=BOOST)
        yield self.emergency_repair()
        about, cold = "Shed 1 Heat for each success.", (not ship.taken("heat"), "it has no Heat")
        yield self.check("vent", about, Task("to vent", AVERAGE), self._vent, cold)
        if ship.ongoing:
            yield self.check(
                "damage control", f"Stop the {ship.ongoing[0]}.", Task("damage control", AVERAGE), self._stop
            )
        for number in ship.silenced:
            name, do = ship.design.weapons[number].name, partial(self._reset, number)
            yield Offer("Engineering", f"reset {number + 1}", f"Bring the {name} back.", do, barred=self.bar())

    def _repair(self, table: NarrativeTable, successes: int) -> None:
        if successes:
            self.ship.mark("system", -min(2, (successes + 1) // 2))
            self.say(table, f"is down to {self.ship.taken('system')} System Damage")

    def _boost(self, table: NarrativeTable, successes: int) -> None:
        if successes:
            self.ship.boost, self.ship.boosted = BOOST, True
            self.ship.mark("heat", BOOST)

    def _sprint(self, table: NarrativeTable, successes: int) -> None:
        if successes:
            self.ship.done.append("sprint")
            self.ship.mark("heat", BOOST)

    def _vent(self, table: NarrativeTable, successes: int) -> None:
        self.ship.mark("heat", -successes)

    def _stop(self, table: NarrativeTable, successes: int) -> None:
        if successes:
            self.say(table, f"stops the {self.ship.ongoing.pop(0)}")

    def _reset(self, number: int, table: NarrativeTable) -> None:
        self.spend()
        self.ship.silenced.remove(number)
        self.say(table, f"resets its {self.ship.design.weapons[number].name}")


class Sensors(Post):
    def offers(self) -> Iterator[Offer]:
        ship, enemy, blind = self.ship, self.enemy, (not self.ship.works("sensors"), "its sensors are offline")
        ecm, locked = {"ECM": enemy.design.ecm}, (ship.locked == self.target, "it has a lock")
        task = Task("a Target Lock", HARD if enemy.evasive else AVERAGE, banes=ecm | ship.jamming)
        about = "A Boon die on this round's attacks on the target."
        yield self.check("lock", about, task, self._lock, blind, locked, _no_attack_left(ship), power=1)
        if ship.design.ecm:
            about, task = "A Bane die on the target's flying and locks, next turn.", Task("to jam", AVERAGE, banes=ecm)
            helpless = enemy.out_of_control, "the target is out of control"
            jammed = not enemy.works("navigation"), "the target is jammed already"
            yield self.check("jam", about, task, self._jam, blind, helpless, jammed, power=1)
        if self.board.seam and not ship.plotted:
            about, task = "Find the seam: an escape then needs 2 fewer successes.", Task("a plot", AVERAGE)
            yield self.check("plot course", about, task, self._plot, blind, power=1)

    def _lock(self, table: NarrativeTable, successes: int) -> None:
        self.ship.locked = self.target if successes else self.ship.locked

    def _jam(self, table: NarrativeTable, successes: int) -> None:
        if successes:
            self.enemy.offline.append("navigation")

    def _plot(self, table: NarrativeTable, successes: int) -> None:
        self.ship.plotted = bool(successes)


class Command(Post):
    def offers(self) -> Iterator[Offer]:
        about, given = "A Boon die on the crew's next check this turn.", (self.ship.focus, "it is given already")
        yield self.check("focus", about, Task("Direct Focus", AVERAGE), self._focus, given, label="Direct Focus")

    def _focus(self, table: NarrativeTable, successes: int) -> None:
        self.ship.focus = bool(successes)
