"""The captain of a ship under the command rules."""

from collections.abc import Iterator
from itertools import chain, islice
from math import fsum

from game.captains.bands.officer import Officer, Wishes, levels
from game.engine.orders import Order
from game.rules.bands.command.actions import MOVES
from game.rules.bands.command.board import CommandBoard
from game.rules.bands.command.classes import DEPARTMENTS, HULLS, LOSSES, MEDIUM, WEAPONS, Department
from game.rules.bands.command.losses import TakeLosses
from game.rules.bands.command.orders import TERMS, TakeLoss, Verb
from game.rules.bands.command.sheet import CommandShip
from game.rules.bands.command.weapons import attack_test, exposed, ready_mounts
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

ESCAPE = Action(Verb.ESCAPE)
CHASE = Action(Verb.CHASE)
EVADE = Action(Verb.EVADE)
ECM = Action(Verb.ECM)
ASSIST = Action(Verb.AIM, "bridge")
AIM = Action(Verb.AIM, "gunnery")
FIRE_ALL = Action(Verb.FIRE_ALL)
DEFENSIVE_FIRE = Action(Verb.DEFENSIVE_FIRE)
BOOST = Action(Verb.BOOST)
INTO_THE_FIRE = Action(Verb.INTO_THE_FIRE)
STABILISE = {department: Action(Verb.STABILISE, department) for department in DEPARTMENTS}
DUTY = {department: Action(Verb.DUTY, department) for department in SPARED_FIRST}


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
        intents = chain(self._emergencies(), self._attack(self.target or 0), self._preparations())
        plan = filter(self._lacks_at_most_points, intents)
        foremost = list(islice(plan, 2))
        needed = {MOVES[order].department for order, _ in foremost}
        for order, reason in chain(foremost, plan):
            move = MOVES[order]
            if TERMS[move.verb].cost > 1 and "captain" not in self.ship.on_duty:
                yield Action(Verb.SUPPORT, move.department), f"It saves two points on: {order}."
            yield order, reason
            purpose = f"You need points for: {order}."
            for way in self._ways_to_raise_points(keep={*needed, move.department}):
                yield way, purpose

    def _lacks_at_most_points(self, intent: tuple[Order, str]) -> bool:
        offer = self.offers.get(intent[0])
        return offer is not None and (offer.barred is None or offer.barred.reason is Barred.COST)

    def _ways_to_raise_points(self, keep: set[Department]) -> Iterator[Action]:
        """Orders that raise points, the cheapest first. They spare the departments that are to be kept."""
        ship = self.ship
        for department, order in STABILISE.items():
            if department in ship.active and department not in ship.on_duty:
                yield order
        for spare, order in DUTY.items():
            if spare not in keep and spare not in ship.active:
                yield order
        if ship.taken("collateral") < 2:
            yield INTO_THE_FIRE

    def _emergencies(self) -> Wishes:
        if exposed(self.board, self.index, Verb.DEFENSIVE_FIRE):
            yield DEFENSIVE_FIRE, "A torpedo is about to hit."
            yield ECM, "A torpedo is about to hit."
        if self.ship.taken("reactor offline"):
            yield Action(Verb.REARRANGE, "reactor offline"), "The reactor comes first."
        if self.ship.taken("weapon offline"):
            yield Action(Verb.REARRANGE, "weapon offline"), "Bring the weapon back."

    def _attack(self, target: int) -> Wishes:
        board = self.board
        leaving = self.leaving
        if leaving:
            yield ESCAPE, "Two bands past long range is away."
        ready = ready_mounts(board, self.index, target)
        if ready and not self.ship.aim and attack_test(board, self.index, target, ready[-1]).chance() < LONG_SHOT:
            yield AIM, "Without aim the shot is all but hopeless."
        if leaving:
            return
        if ready:
            yield FIRE_ALL if len(ready) > 1 else Action(Verb.FIRE, ready[0]), "Fire while the points last."
        gap = board.gap(self.index, target)
        if gap and gap > self._best_gap(target):
            yield CHASE, "Your guns need a shorter range."

    def _best_gap(self, target: int) -> int:
        """Where every weapon reaches, though a ship with a railgun stays clear of cannon that match its own."""
        weapons = self.ship.loaded
        if "railgun" in weapons and self.board.ships[target].design.cannons >= self.ship.design.cannons:
            return MEDIUM
        return min(WEAPONS[name].reach for name in weapons)

    def _preparations(self) -> Wishes:
        ship = self.ship
        if exposed(self.board, self.index, Verb.ECM):
            yield ECM, "Wear the torpedo down before it arrives."
        if exposed(self.board, self.index, Verb.EVADE):
            yield EVADE, "A young torpedo can still be shaken off."
        if ship.taken("weapons"):
            yield Action(Verb.REARRANGE, "weapons"), "Each step mended is +1 to hit."
        if not ship.loaded:
            return
        if not ship.aim:
            yield ASSIST, "It adds to the next attack, whenever that is."
        if not ship.boost:
            yield BOOST, "It adds to the next gun's hit."


LEVELS = levels(CommandOfficer)
