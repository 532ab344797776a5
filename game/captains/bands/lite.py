"""The captain of a lite ship."""

from math import fsum

from game.captains.bands.officer import Officer, Wishes, levels
from game.engine.orders import Order
from game.engine.view import ActingView
from game.rules.bands.lite.attack import Allocate
from game.rules.bands.lite.board import LiteBoard
from game.rules.bands.lite.chase import ChooseRange
from game.rules.bands.lite.classes import BANDS, FINE_SCANS, POWER, REACH
from game.rules.bands.lite.orders import ANALYSE, BOARD, CHASE, ESCAPE, EVADE, Inflict, Suffer, Verb, launch_of
from game.rules.bands.lite.sheet import LiteShip
from game.rules.offers import Action

GIVEN_UP_FIRST = ("size", "jump drive", "cargo", POWER, "agility", "missiles", "beams", "defences")
WRECKED_FIRST = ("defences", "beams", "missiles", "agility", POWER)
MENDED_FIRST = ("beams", "missiles", "defences", "agility")
SAFE_CHASE = 0.6  # the odds that are worth taking against an enemy who wants to get away


def _firepower(ship: LiteShip, band: int) -> int:
    return sum(ship.score(weapon) for weapon, reach in REACH.items() if reach >= band)


class LiteOfficer(Officer[LiteBoard]):
    ship: LiteShip

    FINER_POINTS = (Verb.ANALYSE, Verb.EVADE, Verb.LAUNCH)
    BUDGET = 800

    def __init__(self, view: ActingView[LiteBoard]) -> None:
        super().__init__(view)
        self._fork = view.fork

    def _armed_craft(self) -> list[Order]:
        """Return the orders to launch any craft that could join the fight. Only a fork has their classes."""
        if not (launches := self.offers.legal_with(Verb.LAUNCH)):
            return []
        classes = self._fork(0).scenario.classes
        armed = [launch_of(name) for name in self.ship.design.craft if classes[name].armed]
        return [launch for launch in launches if launch in armed]

    def reach(self) -> int:
        """The longest gap at which the ship can attack, counting what Auxiliary Power could mend."""
        ship = self.ship
        usable = (name for name in REACH if ship.score(name) or (ship.taken(name) and ship.score(POWER)))
        return max((REACH[name] for name in usable), default=-1)

    @classmethod
    def strength(cls, board: LiteBoard, index: int) -> float:
        ship = board.ships[index]
        spare = ship.score(POWER)
        scores = [min(ship.design.score(name), ship.score(name) + spare) for name in REACH]
        firepower = 0.5 + fsum(3.5 + score for score in scores if score)
        dodging = 1.25 + 0.15 * ship.score("agility") if ship.score("agility") else 1
        return (
            firepower
            * (ship.points_left + 2)
            * dodging
            * (1 + 0.3 * ship.score("defences"))
            * (1 + 0.05 * min(spare, 5))
        )

    def wishes(self) -> Wishes:
        if self.kind == Allocate.KIND:
            for name in WRECKED_FIRST:
                yield Inflict(name), "This is what it can least do without."
            for name in GIVEN_UP_FIRST:
                yield Suffer(name), "This counts for least in a fight."
        elif self.kind == ChooseRange.KIND:
            if self.leaving:
                yield ESCAPE, "There is nothing to stay for."
            yield Action(Verb.RANGE, BANDS[self._best_band()]), "Your weapons tell more than theirs from there."
        else:
            yield from self._crew_actions()

    def _best_band(self) -> int:
        """The longest of those in reach at which the ship most outguns its target."""
        enemy = self.board.ships[self.target or 0]
        reach = self.reach()
        if self._means_to_board():
            return 0

        def edge(band: int) -> tuple[bool, int]:
            return band <= reach, _firepower(self.ship, band) - _firepower(enemy, band)

        return max(reversed(range(len(BANDS))), key=edge)

    def _means_to_board(self) -> bool:
        return self.target is not None and self.is_a_prize(self.target) and bool(self.board.boarding_party(self.index))

    def _would_wreck_a_prize(self, shot: Order) -> bool:
        if not self._means_to_board():
            return False
        enemy = self.board.ships[self.target or 0]
        weapon = next(name for name in REACH if Action(Verb.FIRE, name) == shot)
        most = 6 + self.ship.score(weapon) - enemy.score("defences")
        return bool(enemy.stranded) or most >= enemy.points_left

    def _can_risk_a_chase(self) -> bool:
        """Whether to give chase, given that a lost chase would help a fleeing enemy away."""
        chase = self.offers.allowed(CHASE)
        if chase is None or chase.odds is None:
            return False
        their_goals = (goal for goal in self.board.goals if goal.side != self.ship.side)
        fleeing = any(goal.objective.kind in ("escape", "escort") for goal in their_goals)
        return not fleeing or chase.odds.chance() > SAFE_CHASE

    def _has_a_spare_hand(self, shots: int) -> bool:
        """Whether anyone is left free after firing every weapon and evading."""
        needed = shots
        if not self.ship.evading and not self.ship.stranded:
            needed += 1
        return self.ship.hands_free > needed

    def _crew_actions(self) -> Wishes:
        yield from self.choose_target()
        if self.leaving:
            yield CHASE, "Three velocity points get you away."
        ready = self.offers.legal_with(Verb.FIRE)
        spare_hand = self._has_a_spare_hand(len(ready))
        for name in MENDED_FIRST:
            if self.ship.taken(name) and (spare_hand or (name in REACH and not self.ship.score(name))):
                yield Action(Verb.REROUTE, name), f"Auxiliary Power is no use until it mends the {name}."
        band = self.board.band(self.index, self.target or 0)
        if band > self.reach() and self._can_risk_a_chase():
            yield CHASE, "The target is out of reach."
        if self._means_to_board():
            yield BOARD, "You want that ship whole."
            if band:
                yield CHASE, "Boarding needs short range."
        shots = [each for each in ready if not self._would_wreck_a_prize(each)]
        if shots and spare_hand and band <= FINE_SCANS:
            yield ANALYSE, "A spare hand gives +1 to hit."
        for shot in shots:
            yield shot, "Each weapon can fire once a round."
        yield EVADE, "Attacks must then beat your pilot as well."
        if not self._means_to_board():
            for launch in self._armed_craft():
                yield launch, "Another gun, and another target."
        if self._can_risk_a_chase() and self._best_band() > band:
            yield CHASE, "There is a better range than this."


LEVELS = levels(LiteOfficer)
