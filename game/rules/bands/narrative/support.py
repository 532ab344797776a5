"""The stations that help the others: engineering, sensors and command."""

from collections.abc import Iterable
from functools import partial

from game.engine.orders import Order
from game.rules.bands.narrative.board import NarrativeTable
from game.rules.bands.narrative.dice import AVERAGE, HARD
from game.rules.bands.narrative.orders import Verb, reset_order
from game.rules.bands.narrative.sheet import NarrativeShip
from game.rules.bands.narrative.stations import Challenge, Post, next_hand
from game.rules.offers import Action, Bar, Barred, Offer, bar_if

BOOST = 2  # in damage, Heat and Power alike


def _no_attack_left(ship: NarrativeShip) -> Bar | None:
    none_left = all(map(ship.has_fired, ship.loaded)) or next_hand(ship, "gunnery") is None
    return bar_if(none_left, Barred.POINTLESS, "it has no attack left this turn")


class Engineering(Post):
    station = "engineering"

    def orders(self) -> Iterable[Order]:
        return *self.MAKERS, *map(reset_order, self.ship.silenced)

    def make(self, order: Order) -> Offer | None:
        for number in self.ship.silenced:
            if order == reset_order(number):
                about = f"Bring the {self.ship.design.weapons[number].name} back."
                return Offer("Engineering", order, about, partial(self._reset, number), barred=self.unmanned)
        return super().make(order)

    def _offer_repair(self) -> Offer:
        about = "Remove 1 System Damage, or 2 with three successes."
        bar = bar_if(not self.ship.taken("system"), Barred.POINTLESS, "it has no System Damage")
        return self.offer_check(Verb.REPAIR, about, Challenge("a repair", AVERAGE), self._repair, bar)

    def _offer_weapons_boost(self) -> Offer:
        return self.offer_check(
            Verb.BOOST_WEAPONS,
            "+2 damage on one attack this round, for 2 Heat.",
            Challenge("a weapons boost", AVERAGE),
            self._boost_weapons,
            bar_if(self.ship.boosted, Barred.DONE, "that works once a battle") or _no_attack_left(self.ship),
            power=BOOST,
        )

    def _offer_drive_boost(self) -> Offer:
        return self.offer_check(
            Verb.BOOST_DRIVE,
            "+1 Speed until its next turn, for 2 Heat.",
            Challenge("a drive boost", AVERAGE),
            self._boost_drive,
            self.ship.stranded or bar_if(self.ship.sprinting, Barred.DONE, "it is boosted"),
            power=BOOST,
        )

    def _offer_venting(self) -> Offer:
        cold = bar_if(not self.ship.taken("heat"), Barred.POINTLESS, "it has no Heat")
        about = "Shed 1 Heat for each success."
        return self.offer_check(Verb.VENT, about, Challenge("to vent", AVERAGE), self._vent, cold)

    def _offer_damage_control(self) -> Offer | None:
        if not self.ship.ongoing:
            return None
        about = f"Stop the {self.ship.ongoing[0]}."
        return self.offer_check(Verb.DAMAGE_CONTROL, about, Challenge("damage control", AVERAGE), self._stop)

    MAKERS = {
        Action(Verb.BOOST_WEAPONS): _offer_weapons_boost,
        Action(Verb.BOOST_DRIVE): _offer_drive_boost,
        Action(Verb.REPAIR): _offer_repair,
        Action(Verb.VENT): _offer_venting,
        Action(Verb.DAMAGE_CONTROL): _offer_damage_control,
    }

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
    station = "sensors"

    @property
    def _blind(self) -> Bar | None:
        return bar_if(not self.ship.works("sensors"), Barred.DAMAGE, "its sensors are offline")

    def _offer_lock(self) -> Offer:
        ship = self.ship
        enemy = self.enemy
        return self.offer_check(
            Verb.LOCK,
            "A Boon die on this round's attacks on the target.",
            Challenge(
                "a Target Lock", HARD if enemy.evasive else AVERAGE, banes={"ECM": enemy.design.ecm} | ship.jamming
            ),
            self._lock,
            self._blind or bar_if(ship.locked == self.target, Barred.DONE, "it has a lock") or _no_attack_left(ship),
            power=1,
        )

    def _offer_jamming(self) -> Offer | None:
        enemy = self.enemy
        if not self.ship.design.ecm:
            return None
        return self.offer_check(
            Verb.JAM,
            "A Bane die on the target's flying and locks, next turn.",
            Challenge("to jam", AVERAGE, banes={"ECM": enemy.design.ecm}),
            self._jam,
            self._blind
            or bar_if(enemy.out_of_control, Barred.POINTLESS, "the target is out of control")
            or bar_if(not enemy.works("navigation"), Barred.DONE, "the target is jammed already"),
            power=1,
        )

    def _offer_plot(self) -> Offer | None:
        if not self.board.seam or self.ship.plotted:
            return None
        about = "Find the seam: an escape then needs 2 fewer successes."
        return self.offer_check(Verb.PLOT_COURSE, about, Challenge("a plot", AVERAGE), self._plot, self._blind, power=1)

    MAKERS = {Action(Verb.LOCK): _offer_lock, Action(Verb.JAM): _offer_jamming, Action(Verb.PLOT_COURSE): _offer_plot}

    def _lock(self, table: NarrativeTable, successes: int) -> None:
        if successes:
            self.ship.locked = self.target

    def _jam(self, table: NarrativeTable, successes: int) -> None:
        if successes:
            self.enemy.offline.append("navigation")

    def _plot(self, table: NarrativeTable, successes: int) -> None:
        self.ship.plotted = successes > 0


class Command(Post):
    station = "command"

    def _offer_focus(self) -> Offer:
        return self.offer_check(
            Verb.FOCUS,
            "A Boon die on the crew's next check this turn.",
            Challenge("Direct Focus", AVERAGE),
            self._focus,
            bar_if(self.ship.focus, Barred.DONE, "it is given already"),
            label="Direct Focus",
        )

    MAKERS = {Action(Verb.FOCUS): _offer_focus}

    def _focus(self, table: NarrativeTable, successes: int) -> None:
        self.ship.focus = successes > 0
