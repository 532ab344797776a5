"""The captain of a ship under the command rules."""

from collections.abc import Iterator
from math import fsum
from typing import NamedTuple

from game.captains.bands.officer import Officer, Wishes, levels
from game.rules.bands.command.board import CommandBoard
from game.rules.bands.command.classes import CLOSE, DEPARTMENTS, HULLS, LOSSES, MEDIUM, WEAPONS, Department
from game.rules.bands.command.losses import TakeLosses
from game.rules.bands.command.orders import TERMS, TakeLoss, Verb
from game.rules.bands.command.sheet import CommandShip
from game.rules.bands.command.weapons import attack_test, cannot_fire, exposed
from game.rules.offers import Action, Barred
from game.space.numbers import exp

BURDEN = {"collateral": 1.0, "hull": 2.5, "manoeuvrability": 1.2, "sensors": 0.6, "weapons": 2.0}  # of a first step
TOLLS = {
    "collateral": 0.12,
    "hull": 0.18,
    "manoeuvrability": 0.03,
    "sensors": 0.045,
    "weapons": 0.19,
    "reactor offline": 0.5,
    "weapon offline": 0.45,
}
"""About what share of a ship's strength each step of a Loss takes, as battles between captains show."""
SPARED_FIRST = ("bridge", "engineering", "pilot", "gunnery")  # for duty
LONG_SHOT = 0.2  # a chance to hit that is not worth taking without aim


class Intent(NamedTuple):
    """An action that is worth its points."""

    department: Department
    verb: Verb
    reason: str
    target: str | None = None

    @property
    def order(self) -> Action:
        return Action(self.verb, self.target)


class CommandOfficer(Officer[CommandBoard]):
    ship: CommandShip

    FINER_POINTS = (Verb.SUPPORT, Verb.STABILISE, Verb.AIM, Verb.BOOST, Verb.EVADE)
    BUDGET = 550
    HORIZON = 0
    PACE = 7

    def reach(self) -> int:
        return max((WEAPONS[name].reach for name in self.ship.loaded), default=-1)

    @classmethod
    def strength(cls, board: CommandBoard, index: int) -> float:
        ship = board.ships[index]
        guns = sum(WEAPONS[name].dice * count for name, count in ship.design.mounts.items() if name != "torpedo")
        firepower = 1 + guns + 1.7 * min(ship.torpedoes, 6 * ship.design.tubes)
        troubles = fsum(toll * ship.taken(loss) for loss, toll in TOLLS.items())
        troubles += 0.28 * len(board.slugs_for(index)) + 0.025 * sum(each.accuracy for each in board.aimed_at(index))
        readiness = 0.02 * ship.aim + 0.04 * ship.boost + 0.02 * ship.points
        return firepower * (1 + HULLS[ship.design.size].dice) ** 2 * exp(readiness - troubles)

    def wishes(self) -> Wishes:
        return self._losses() if self.kind == TakeLosses.KIND else self._actions()

    def _losses(self) -> Wishes:
        for loss in sorted(LOSSES, key=lambda loss: BURDEN[loss] * (1 + 0.3 * self.ship.taken(loss))):
            yield TakeLoss(loss), "This Loss hampers you least."
        yield TakeLoss("reactor offline"), "Only a serious Loss can save the ship."

    def _actions(self) -> Wishes:
        yield from self.choose_target()
        intents = (*self._emergencies(), *self._attack(self.target or 0), *self._preparations())
        plan = [intent for intent in intents if self._lacks_at_most_points(intent.order)]
        needed = {intent.department for intent in plan[:2]}
        for intent in plan:
            if TERMS[intent.verb].cost > 1 and "captain" not in self.ship.on_duty:
                yield Action(Verb.SUPPORT, intent.department), f"It saves two points on: {intent.order}."
            yield intent.order, intent.reason
            for order in self._ways_to_raise_points(keep={*needed, intent.department}):
                yield order, f"You need points for: {intent.order}."

    def _lacks_at_most_points(self, order: Action) -> bool:
        offer = self.offers.all.get(order)
        return offer is not None and (offer.barred is None or offer.barred.reason is Barred.COST)

    def _ways_to_raise_points(self, keep: set[Department]) -> Iterator[Action]:
        """Orders that raise points, the cheapest first. They spare the departments that are to be kept."""
        ship = self.ship
        for department in DEPARTMENTS:
            if department in ship.active and department not in ship.on_duty:
                yield Action(Verb.STABILISE, department)
        for spare in SPARED_FIRST:
            if spare not in keep:
                yield Action(Verb.DUTY, spare)
        if ship.taken("collateral") < 2:
            yield Action(Verb.INTO_THE_FIRE)

    def _emergencies(self) -> Iterator[Intent]:
        if any(torpedo.band == CLOSE for torpedo in self.board.aimed_at(self.index)):
            yield Intent("gunnery", Verb.DEFENSIVE_FIRE, "A torpedo is about to hit.")
            yield Intent("bridge", Verb.ECM, "A torpedo is about to hit.")
        if self.ship.taken("reactor offline"):
            yield Intent("engineering", Verb.REARRANGE, "The reactor comes first.", "reactor offline")
        if self.ship.taken("weapon offline"):
            yield Intent("engineering", Verb.REARRANGE, "Bring the weapon back.", "weapon offline")
        if self.leaving:
            yield Intent("pilot", Verb.ESCAPE, "Two bands past long range is away.")

    def _attack(self, target: int) -> Iterator[Intent]:
        board = self.board
        ship = self.ship
        ready = [name for name in reversed(ship.loaded) if not cannot_fire(board, self.index, target, name)]
        if ready and not ship.aim and attack_test(board, self.index, target, ready[0]).chance() < LONG_SHOT:
            yield Intent("gunnery", Verb.AIM, "Without aim the shot is all but hopeless.", "gunnery")
        if self.leaving:
            return
        if sum(ship.design.mounts[name] - ship.fired.count(name) for name in ready) > 1:
            yield Intent("gunnery", Verb.FIRE_ALL, "Fire while the points last.")
        elif ready:
            yield Intent("gunnery", Verb.FIRE, "Fire while the points last.", ready[0])
        if board.gap(self.index, target) > self._best_gap(target):
            yield Intent("pilot", Verb.CHASE, "Your guns need a shorter range.")

    def _best_gap(self, target: int) -> int:
        """Where every weapon reaches, though a ship with a railgun stays clear of cannon that match its own."""
        weapons = self.ship.loaded
        if "railgun" in weapons and self.board.ships[target].design.cannons >= self.ship.design.cannons:
            return MEDIUM
        return min(WEAPONS[name].reach for name in weapons)

    def _preparations(self) -> Iterator[Intent]:
        ship = self.ship
        if exposed(self.board, self.index, Verb.ECM):
            yield Intent("bridge", Verb.ECM, "Wear the torpedo down before it arrives.")
        if exposed(self.board, self.index, Verb.EVADE):
            yield Intent("pilot", Verb.EVADE, "A young torpedo can still be shaken off.")
        if ship.taken("weapons"):
            yield Intent("engineering", Verb.REARRANGE, "Each step mended is +1 to hit.", "weapons")
        if ship.loaded and not ship.aim:
            yield Intent("bridge", Verb.AIM, "It adds to the next attack, whenever that is.", "bridge")
        if ship.loaded and not ship.boost:
            yield Intent("engineering", Verb.BOOST, "It adds to the next gun's hit.")


LEVELS = levels(CommandOfficer)
