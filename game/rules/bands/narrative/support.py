"""The stations that help the others: engineering, sensors and command."""

from collections.abc import Iterator
from functools import partial

from game.rules.bands.narrative.board import NarrativeTable
from game.rules.bands.narrative.dice import AVERAGE, HARD
from game.rules.bands.narrative.orders import Verb, reset_order
from game.rules.bands.narrative.sheet import NarrativeShip
from game.rules.bands.narrative.stations import Challenge, Post, next_hand
from game.rules.offers import Bar, Barred, Offer, bar_if

BOOST = 2  # in damage, Heat and Power alike


def _no_attack_left(ship: NarrativeShip) -> Bar | None:
    none_left = all(map(ship.has_fired, ship.loaded)) or next_hand(ship, "gunnery") is None
    return bar_if(none_left, Barred.POINTLESS, "it has no attack left this turn")


class Engineering(Post):
    def offer_repair(self) -> Offer:
        about = "Remove 1 System Damage, or 2 with three successes."
        bar = bar_if(not self.ship.taken("system"), Barred.POINTLESS, "it has no System Damage")
        return self.offer_check(Verb.REPAIR, about, Challenge("a repair", AVERAGE), self._repair, bar)

    def offers(self) -> Iterator[Offer]:
        ship = self.ship
        yield self.offer_check(
            Verb.BOOST_WEAPONS,
            "+2 damage on one attack this round, for 2 Heat.",
            Challenge("a weapons boost", AVERAGE),
            self._boost_weapons,
            bar_if(ship.boosted, Barred.DONE, "that works once a battle") or _no_attack_left(ship),
            power=BOOST,
        )
        yield self.offer_check(
            Verb.BOOST_DRIVE,
            "+1 Speed until its next turn, for 2 Heat.",
            Challenge("a drive boost", AVERAGE),
            self._boost_drive,
            ship.stranded or bar_if(ship.sprinting, Barred.DONE, "it is boosted"),
            power=BOOST,
        )
        yield self.offer_repair()
        cold = bar_if(not ship.taken("heat"), Barred.POINTLESS, "it has no Heat")
        about = "Shed 1 Heat for each success."
        yield self.offer_check(Verb.VENT, about, Challenge("to vent", AVERAGE), self._vent, cold)
        if ship.ongoing:
            about = f"Stop the {ship.ongoing[0]}."
            yield self.offer_check(Verb.DAMAGE_CONTROL, about, Challenge("damage control", AVERAGE), self._stop)
        for number in ship.silenced:
            about = f"Bring the {ship.design.weapons[number].name} back."
            yield Offer("Engineering", reset_order(number), about, partial(self._reset, number), barred=self.unmanned)

    def _repair(self, table: NarrativeTable, successes: int) -> None:
        if successes:
            self.ship.mark("system", -2 if successes >= 3 else -1)
            self.say(table, f"is down to {self.ship.taken('system')} System Damage")

    def _boost_weapons(self, table: NarrativeTable, successes: int) -> None:
        if successes:
            self.ship.boost = BOOST
            self.ship.boosted = True
            self.ship.mark("heat", BOOST)

    def _boost_drive(self, table: NarrativeTable, successes: int) -> None:
        if successes:
            self.ship.sprint()
            self.ship.mark("heat", BOOST)

    def _vent(self, table: NarrativeTable, successes: int) -> None:
        self.ship.mark("heat", -successes)

    def _stop(self, table: NarrativeTable, successes: int) -> None:
        if successes:
            trouble = self.ship.ongoing.pop(0)
            self.say(table, f"stops the {trouble}")

    def _reset(self, number: int, table: NarrativeTable) -> None:
        self.spend_action()
        self.ship.silenced.remove(number)
        self.say(table, f"resets its {self.ship.design.weapons[number].name}")


class Sensors(Post):
    def offers(self) -> Iterator[Offer]:
        ship = self.ship
        enemy = self.enemy
        blind = bar_if(not ship.works("sensors"), Barred.DAMAGE, "its sensors are offline")
        ecm = {"ECM": enemy.design.ecm}
        yield self.offer_check(
            Verb.LOCK,
            "A Boon die on this round's attacks on the target.",
            Challenge("a Target Lock", HARD if enemy.evasive else AVERAGE, banes=ecm | ship.jamming),
            self._lock,
            blind or bar_if(ship.locked == self.target, Barred.DONE, "it has a lock") or _no_attack_left(ship),
            power=1,
        )
        if ship.design.ecm:
            yield self.offer_check(
                Verb.JAM,
                "A Bane die on the target's flying and locks, next turn.",
                Challenge("to jam", AVERAGE, banes=ecm),
                self._jam,
                blind
                or bar_if(enemy.out_of_control, Barred.POINTLESS, "the target is out of control")
                or bar_if(not enemy.works("navigation"), Barred.DONE, "the target is jammed already"),
                power=1,
            )
        if self.board.seam and not ship.plotted:
            about = "Find the seam: an escape then needs 2 fewer successes."
            yield self.offer_check(Verb.PLOT_COURSE, about, Challenge("a plot", AVERAGE), self._plot, blind, power=1)

    def _lock(self, table: NarrativeTable, successes: int) -> None:
        if successes:
            self.ship.locked = self.target

    def _jam(self, table: NarrativeTable, successes: int) -> None:
        if successes:
            self.enemy.offline.append("navigation")

    def _plot(self, table: NarrativeTable, successes: int) -> None:
        self.ship.plotted = successes > 0


class Command(Post):
    def offers(self) -> Iterator[Offer]:
        yield self.offer_check(
            Verb.FOCUS,
            "A Boon die on the crew's next check this turn.",
            Challenge("Direct Focus", AVERAGE),
            self._focus,
            bar_if(self.ship.focus, Barred.DONE, "it is given already"),
            label="Direct Focus",
        )

    def _focus(self, table: NarrativeTable, successes: int) -> None:
        self.ship.focus = successes > 0
