"""The captain of a ship under the narrative rules."""

from math import fsum

from game.captains.bands.officer import Officer, Wishes, levels
from game.rules.bands.narrative.board import NarrativeBoard
from game.rules.bands.narrative.classes import FACINGS, LONG, RUNAWAY, SHORT, Weapon
from game.rules.bands.narrative.damage import through
from game.rules.bands.narrative.helm import Follow, ram_damage
from game.rules.bands.narrative.orders import Verb, reset_order
from game.rules.bands.narrative.power import OVERLOAD_HEAT, Overload
from game.rules.bands.narrative.sheet import NarrativeShip
from game.rules.bands.narrative.spending import SpendBanes, SpendBoons
from game.rules.offers import Action
from game.space.numbers import exp, power

TURNS = {1: Verb.TURN_STARBOARD, 2: Verb.HARD_TURN, 3: Verb.TURN_PORT}  # by the quarter turns clockwise
NEARLY_FASTER = (4, 6)  # the Speeds at which one more makes a Manoeuvre go further
OUTGUNNED = 1.3


def _punch(weapon: Weapon, enemy: NarrativeShip) -> float:
    """The share of an enemy that a fair hit takes."""
    hull, system = through(enemy, weapon, weapon.damage + 1)
    return max(hull / enemy.design.hull, system / enemy.design.system)


class NarrativeOfficer(Officer[NarrativeBoard]):
    ship: NarrativeShip

    FINER_POINTS = (
        Verb.LOCK,
        Verb.FOCUS,
        Verb.BOOST_WEAPONS,
        Verb.BOOST_DRIVE,
        Verb.CRITICAL,
        Verb.LINKED,
        Verb.PIERCE,
        Verb.JAM,
        Verb.VENT,
        Verb.RESET,
        Verb.STRAIN,
        Verb.AIM,
    )
    BUDGET = 800
    HORIZON = 1
    PACE = 6

    def reach(self) -> int:
        return max([each.reach for each in self.ship.loaded.values()], default=-1)

    @classmethod
    def strength(cls, board: NarrativeBoard, index: int) -> float:
        ship = board.ships[index]
        firepower = 1 + sum(weapon.damage + weapon.system for weapon in ship.loaded.values())
        troubles = 0.012 * ship.taken("heat") + 0.02 * ship.taken("system") + 0.06 * ship.rattled
        troubles += 0.03 * len(ship.silenced) + 0.015 * len(ship.criticals) + 0.13 * len(ship.ongoing)
        staying_power = power(ship.design.hull * ship.health + 3, 1.2)
        return firepower * staying_power * exp(-troubles)

    @property
    def _runs_cool(self) -> bool:
        return self.ship.taken("heat") < self.ship.design.heat_threshold

    @property
    def _can_fire(self) -> bool:
        return any(map(self.offers.allowed, self.ship.design.fire_orders))

    def wishes(self) -> Wishes:
        match self.kind:
            case SpendBoons.KIND:
                yield from self._boons()
            case SpendBanes.KIND:
                yield Action(Verb.JAM), "They lose an Action to reset it."
                yield Action(Verb.RATTLE), "Their next shot is harder."
            case Overload.KIND:
                yield from self._overload()
            case Follow.KIND:
                if not self.leaving:
                    yield Action(Verb.FOLLOW), "It gets away otherwise."
            case _:
                yield from self._crew_actions()

    def _needs_its_drive(self) -> bool:
        """On its next turn: to get away, to give chase, or to bring a weapon into range."""
        if self.target is None or self.leaving or self.board.goals:
            return True
        gap = self.board.gap(self.index, self.target)
        return any(each.reach < gap for each in self.ship.loaded.values())

    def _overload(self) -> Wishes:
        ship = self.ship
        if not self._needs_its_drive():
            yield Action(Verb.SHUT_DOWN, "drive"), "Every weapon is in range, and this adds no Heat."
        next_volley = sum(weapon.heat for weapon in ship.loaded.values())
        if ship.taken("heat") + OVERLOAD_HEAT - ship.design.dissipation + next_volley < ship.design.hot_at:
            yield Action(Verb.HEAT), "There is room for the Heat, and for the next volley's too."
        yield Action(Verb.HOLD), "More Heat would spoil your aim."

    def _would_boil_over(self, weapon: Weapon) -> bool:
        """Whether firing would bring the System Damage that puts the ship out of control."""
        ship = self.ship
        heat = ship.taken("heat")
        at_the_limit = ship.taken("system") + 1 >= ship.design.system
        return at_the_limit and heat < ship.design.heat_threshold + RUNAWAY <= heat + weapon.heat

    def _boons(self) -> Wishes:
        yield Action(Verb.CRITICAL), "A Critical Hit hands them a problem, and makes the next one worse."
        linked = self.offers.get(Action(Verb.LINKED))
        if linked and linked.amount > 1:
            yield linked.order, "A second hit does more than a point of Pierce."
        yield Action(Verb.PIERCE), "One more point gets through."
        yield Action(Verb.COOL), "There is nothing better to buy."

    def _crew_actions(self) -> Wishes:
        yield from self.choose_target()
        leaving = self.leaving
        yield from self._engineering(leaving)
        if self.target is None:
            yield Action(Verb.REPAIR), "The engineer is free."
            return
        if leaving:
            yield from self._fleeing()
        else:
            yield from self._fighting(self.target)
        yield from self._firing(self.target)
        yield Action(Verb.REPAIR), "The engineer is free."
        yield Action(Verb.VENT), "The engineer is free."

    def _engineering(self, leaving: bool) -> Wishes:
        ship = self.ship
        if ship.taken("system") > ship.design.system / 2:
            yield Action(Verb.REPAIR), "The System track is filling."
        for number in ship.silenced:
            yield reset_order(number), "A weapon is out."
        if ship.ongoing:
            yield Action(Verb.DAMAGE_CONTROL), "It does damage every round until it is stopped."
        if ship.taken("heat") > ship.design.heat_threshold:
            yield Action(Verb.VENT), "More Heat will spoil your aim."
        if leaving:
            if ship.chase or ship.speed in NEARLY_FASTER:
                yield Action(Verb.BOOST_DRIVE), "Speed is what gets you away."
        elif not ship.boosted and self._can_fire:
            yield Action(Verb.BOOST_WEAPONS), "It is +2 damage, once a battle."

    def _fleeing(self) -> Wishes:
        yield Action(Verb.PLOT_COURSE), "It shortens the chase."
        yield Action(Verb.JAM), "It spoils their flying."
        yield Action(Verb.RUN), "Win the chase, and you are away."
        yield Action(Verb.DISENGAGE), "You are far enough to leave."
        if any(self.board.gap(self.index, enemy) < LONG for enemy in self.board.enemies(self.index)):
            yield Action(Verb.STRAIN), "A second Manoeuvre then leaves the pilot's Action free."
            yield Action(Verb.BREAK), "Disengaging needs long range."
        yield Action(Verb.EVADE), "It makes you harder to hit."

    def _fighting(self, target: int) -> Wishes:
        enemy = self.board.ships[target]
        if self._should_board(target):
            yield Action(Verb.BOARD), "You want that ship whole."
        if self.board.quarry(self.index) is not None:
            yield Action(Verb.PURSUE), "It is getting away."
        if self.ship.has_attacked:  # it is too late to move
            return
        facing = self.board.facing(self.index, target)
        best = self._best_facing(enemy, facing)
        if self._should_advance(target, facing, best):
            yield Action(Verb.ADVANCE), "Shots are easier from nearer, and it brings the nose round."
        if turns := (FACINGS.index(facing) - FACINGS.index(best)) % 4:
            yield Action(TURNS[turns]), "It brings your fixed weapons to bear."
        if self._runs_cool and self.offers.allowed(Action(Verb.EVADE)) and self._is_outgunned(enemy):
            yield Action(Verb.EVADE), "A Bane die costs them more than it costs you."

    def _is_outgunned(self, enemy: NarrativeShip) -> bool:
        ours = fsum(_punch(weapon, enemy) for weapon in self.ship.loaded.values())
        theirs = fsum(_punch(weapon, self.ship) for weapon in enemy.design.weapons)
        return theirs > OUTGUNNED * ours

    def _should_board(self, target: int) -> bool:
        """A helpless ship drifts out of the fight by itself, so only one that must be captured is worth the risk."""
        if not self.is_a_prize(target):
            return False
        board = self.board
        side = self.ship.side
        others = [goal for goal in board.goals if goal.side == side and goal.objective.kind != "capture"]
        other_ways = sum(goal.objective.points for goal in others if goal.state != "failed")
        return other_ways < board.points_to_win[side]

    def _best_facing(self, enemy: NarrativeShip, present: str) -> str:
        """The one whose fixed weapons do most. Any weapon is better than none, and a tie goes to the present facing."""
        fixed = [each for each in self.ship.loaded.values() if each.mount != "turret"]
        mounts = {each.mount for each in fixed}
        if len(mounts) < 2:
            return mounts.pop() if mounts else present

        def worth(facing: str) -> tuple[float, bool]:
            return fsum(_punch(each, enemy) + 0.01 for each in fixed if each.mount == facing), facing == present

        return max(FACINGS, key=worth)

    def _should_advance(self, target: int, facing: str, best: str) -> bool:
        gap = self.board.gap(self.index, target)
        if not gap:
            return False
        out_of_reach = any(each.reach < gap for each in self.ship.loaded.values())
        needs_its_nose_round = best == "fore" and facing != "fore"
        if out_of_reach or needs_its_nose_round or self.board.ships[target].out_of_control:
            return True
        costs_nothing = best in (facing, "fore") and not self.ship.manoeuvres
        return costs_nothing and (gap > SHORT or self.is_named(target))

    def _spares_a_prize(self, target: int) -> bool:
        """Whether the target must be taken, and is too near its end for any more Hull Damage."""
        if not self.is_a_prize(target):
            return False
        enemy = self.board.ships[target]
        can_disable = any(each.system for each in self.ship.loaded.values())
        near_its_end = enemy.taken("hull") > enemy.design.hull / (4 if can_disable else 2)
        return near_its_end and (can_disable or self._should_board(target))

    def _firing(self, target: int) -> Wishes:
        enemy = self.board.ships[target]
        weapons = self.ship.design.weapons
        orders = self.ship.design.fire_orders
        unfired = {order: weapons[number] for order, number in orders.items() if not self.ship.has_done(order)}
        shots = {order: weapon for order, weapon in unfired.items() if not self._would_boil_over(weapon)}
        if self._spares_a_prize(target):
            shots = {order: weapon for order, weapon in shots.items() if weapon.system and not enemy.out_of_control}
        ranked = sorted(shots, key=lambda shot: -_punch(shots[shot], enemy)) if len(shots) > 1 else list(shots)
        if any(map(self.offers.allowed, ranked)):
            yield Action(Verb.LOCK), "It is a Boon die on every attack."
            yield Action(Verb.FOCUS), "It is a Boon die on the next."
            if self._should_board(target) and enemy.loaded.keys() - enemy.silenced:
                yield Action(Verb.AIM, "weapons"), "It silences the prize, and spares its hull."
        for shot in ranked:
            yield shot, "This weapon does most to that target."


class NarrativeVeteran(NarrativeOfficer):
    """The admiral's own officer. It closes to ram when the ship can bear that better than its target."""

    def _gains_by_ramming(self, enemy: NarrativeShip) -> bool:
        ship = self.ship
        damage = ram_damage(ship, enemy)
        ours = ship.design.hull - ship.taken("hull")
        theirs = enemy.design.hull - enemy.taken("hull")
        recoil = damage // 2
        return recoil < ours and damage / theirs > recoil / ours

    def _needs_its_drive(self) -> bool:
        return super()._needs_its_drive() or self._gains_by_ramming(self.board.ships[self.target or 0])

    def _fighting(self, target: int) -> Wishes:
        enemy = self.board.ships[target]
        if self._gains_by_ramming(enemy) and not (self.is_named(target) or enemy.out_of_control):
            if self.board.gap(self.index, target) > SHORT or not self.ship.manoeuvres:
                yield Action(Verb.ADVANCE), "At engaged range you can ram."
            yield Action(Verb.RAM), "It takes twice the damage that you do, and the guns can still fire."
        yield from super()._fighting(target)

    def second_thoughts(self) -> Wishes:
        yield from self.wishes()
        yield Action(Verb.RAM), "It takes twice the damage that you do."
        yield Action(Verb.EVADE), "Attacks on you gain a Bane die."
        yield from super().second_thoughts()


LEVELS = levels(NarrativeOfficer, NarrativeVeteran)
