"""The captain of a ship under the narrative rules."""

from game.captains.officer import Officer, Wishes
from game.rules.bands.narrative.board import NarrativeBoard
from game.rules.bands.narrative.classes import BANDS, FACINGS, LONG, SHORT, Weapon
from game.rules.bands.narrative.damage import through
from game.rules.bands.narrative.helm import Follow
from game.rules.bands.narrative.orders import Verb, fire_order, reset_order
from game.rules.bands.narrative.power import Overload
from game.rules.bands.narrative.sheet import NarrativeShip
from game.rules.bands.narrative.spending import SpendBanes, SpendBoons
from game.rules.bands.offers import Action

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
    )

    def reach(self) -> int:
        return max((BANDS.index(each.range) for each in self.ship.loaded.values()), default=-1)

    @property
    def _runs_cool(self) -> bool:
        return self.ship.taken("heat") < self.ship.design.heat_threshold

    def wishes(self) -> Wishes:
        match self.kind:
            case SpendBoons.KIND:
                yield from self._boons()
            case SpendBanes.KIND:
                yield Action(Verb.JAM), "They lose an Action to reset it."
                yield Action(Verb.RATTLE), "Their next shot is harder."
            case Overload.KIND:
                if self._runs_cool:
                    yield Action(Verb.HEAT), "There is room for the Heat."
                yield Action(Verb.HOLD), "The ship is too hot for more."
            case Follow.KIND:
                if not self.leaving:
                    yield Action(Verb.FOLLOW), "It gets away otherwise."
            case _:
                yield from self._crew_actions()

    def _boons(self) -> Wishes:
        yield Action(Verb.CRITICAL), "A Critical Hit hands them a problem, and makes the next one worse."
        linked = self.offers.all.get(Action(Verb.LINKED))
        if linked and linked.amount > 1:
            yield linked.order, "A second hit does more than a point of Pierce."
        yield Action(Verb.PIERCE), "One more point gets through."
        yield Action(Verb.COOL), "There is nothing better to buy."

    def _crew_actions(self) -> Wishes:
        yield from self.choose_target()
        yield from self._engineering()
        if self.target is None:
            yield Action(Verb.REPAIR), "The engineer is free."
            return
        if self.leaving:
            yield from self._fleeing()
        else:
            yield from self._fighting(self.target)
        yield from self._firing(self.target)
        yield Action(Verb.REPAIR), "The engineer is free."
        yield Action(Verb.VENT), "The engineer is free."

    def _engineering(self) -> Wishes:
        ship = self.ship
        if ship.taken("system") > ship.design.system / 2:
            yield Action(Verb.REPAIR), "The System track is filling."
        for number in ship.silenced:
            yield reset_order(number), "A weapon is out."
        yield Action(Verb.DAMAGE_CONTROL), "It does damage every round until it is stopped."
        if ship.taken("heat") > ship.design.heat_threshold:
            yield Action(Verb.VENT), "More Heat will spoil your aim."
        if self.leaving:
            if ship.chase or ship.speed in NEARLY_FASTER:
                yield Action(Verb.BOOST_DRIVE), "Speed is what gets you away."
        elif self.on_offer(Verb.FIRE):
            yield Action(Verb.BOOST_WEAPONS), "It is +2 damage, once a battle."

    def _fleeing(self) -> Wishes:
        yield Action(Verb.PLOT_COURSE), "It shortens the chase."
        yield Action(Verb.JAM), "It spoils their flying."
        yield Action(Verb.RUN), "Win the chase, and you are away."
        yield Action(Verb.DISENGAGE), "You are far enough to leave."
        if any(self.board.gap(self.index, enemy) < LONG for enemy in self.board.enemies(self.index)):
            yield Action(Verb.BREAK), "Disengaging needs long range."
        yield Action(Verb.EVADE), "It makes you harder to hit."

    def _fighting(self, target: int) -> Wishes:
        enemy = self.board.ships[target]
        yield Action(Verb.BOARD), "It is helpless: take it."
        yield Action(Verb.PURSUE), "It is getting away."
        facing = self.board.facing(self.index, target)
        best = self._best_facing(enemy, facing)
        if self._should_advance(target, facing, best):
            yield Action(Verb.ADVANCE), "Shots are easier from nearer, and it brings the nose round."
        if turns := (FACINGS.index(facing) - FACINGS.index(best)) % 4:
            yield Action(TURNS[turns]), "It brings your fixed weapons to bear."
        ours = sum(_punch(weapon, enemy) for weapon in self.ship.loaded.values())
        theirs = sum(_punch(weapon, self.ship) for weapon in enemy.design.weapons)
        if theirs > OUTGUNNED * ours and self._runs_cool:
            yield Action(Verb.EVADE), "A Bane die costs them more than it costs you."

    def _best_facing(self, enemy: NarrativeShip, present: str) -> str:
        """The one whose fixed weapons do most. Any weapon is better than none, and a tie goes to the present facing."""
        weapons = self.ship.loaded.values()

        def worth(facing: str) -> tuple[float, bool]:
            return sum(_punch(each, enemy) + 0.01 for each in weapons if each.mount == facing), facing == present

        return max(FACINGS, key=worth)

    def _should_advance(self, target: int, facing: str, best: str) -> bool:
        gap = self.board.gap(self.index, target)
        if not gap:
            return False
        out_of_reach = any(BANDS.index(each.range) < gap for each in self.ship.loaded.values())
        needs_its_nose_round = best == "fore" and facing != "fore"
        if out_of_reach or needs_its_nose_round or self.board.ships[target].out_of_control:
            return True
        costs_nothing = best in (facing, "fore") and not self.ship.manoeuvres
        return costs_nothing and (gap > SHORT or self.is_named(target))

    def _firing(self, target: int) -> Wishes:
        enemy = self.board.ships[target]
        weapons = self.ship.loaded
        numbers = sorted(weapons, key=lambda number: -_punch(weapons[number], enemy))
        can_disable = any(each.system for each in weapons.values())
        is_a_prize = self.board.goals_naming(self.ship.side, target, "capture")
        if can_disable and is_a_prize and enemy.taken("hull") > enemy.design.hull / 4:
            numbers = [number for number in numbers if weapons[number].system and not enemy.out_of_control]
        shots = [order for order in map(fire_order, numbers) if self.offers.allows(order)]
        if shots:
            yield Action(Verb.LOCK), "It is a Boon die on every attack."
            yield Action(Verb.FOCUS), "It is a Boon die on the next."
        for shot in shots:
            yield shot, "This weapon does most to that target."
