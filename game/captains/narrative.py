"""The captain of a ship under the narrative rules."""

from game.captains.officer import Officer, Wishes
from game.rules.bands.narrative.classes import BANDS, FACINGS, LONG, SHORT, Weapon
from game.rules.bands.narrative.gunnery import through
from game.rules.bands.narrative.sheet import NarrativeBoard, NarrativeShip


def _punch(weapon: Weapon, enemy: NarrativeShip) -> float:
    """The share of an enemy that a fair hit takes."""
    hull, system = through(enemy, weapon, weapon.damage + 1)
    return max(hull / enemy.design.hull, system / enemy.design.system)


class NarrativeOfficer(Officer[NarrativeBoard]):
    FINER_POINTS = ("lock", "focus", "boost", "critical", "linked", "pierce", "jam", "vent")

    def reach(self) -> int:
        return max((BANDS.index(each.range) for each in self.ship.loaded.values()), default=-1)

    def wishes(self) -> Wishes:
        ship = self.ship
        if self.kind == "boons":
            yield "critical", "A Critical Hit hands them a problem, and makes the next one worse."
            if "linked" in self.offers and not self.offers.all["linked"].label.endswith(("+0", "+1")):
                yield "linked", "A second hit does more than a point of Pierce."
            yield from (("pierce", "One more point gets through."), ("cool", "There is nothing better to buy."))
        elif self.kind == "banes":
            yield from (("jam", "They lose an Action to reset it."), ("rattle", "Their next shot is harder."))
        elif self.kind == "overload":
            yield from [("heat", "There is room for the Heat.")] * (ship.taken("heat") < ship.design.heat_threshold)
            yield "hold", "The ship is too hot for more."
        elif self.kind == "follow":
            yield from [("follow", "It gets away otherwise.")] * (not self.leaving)
        elif self.target is None:
            yield from self._engineering()
            yield "repair", "The engineer is free."
        else:
            yield from self.choose_target()
            yield from self._engineering()
            yield from self._fleeing() if self.leaving else self._fighting(self.target)
            yield from self._firing(self.board.ships[self.target])

    def _engineering(self) -> Wishes:
        ship = self.ship
        yield from [("repair", "The System track is filling.")] * (ship.taken("system") > ship.design.system / 2)
        yield from ((f"reset {number + 1}", "A weapon is out.") for number in ship.silenced)
        yield "damage control", "It does damage every round until it is stopped."
        yield from [("vent", "More Heat will spoil your aim.")] * (ship.taken("heat") > ship.design.heat_threshold)
        if self.leaving and (ship.chase or ship.speed in (4, 6)):
            yield "boost drive", "Speed is what gets you away."
        if not self.leaving and any(order.startswith("fire") for order in self.offers):
            yield "boost weapons", "It is +2 damage, once a battle."

    def _fleeing(self) -> Wishes:
        nearest = min(self.board.gap(self.index, enemy) for enemy in self.board.enemies(self.index))
        yield from (("plot course", "It shortens the chase."), ("jam", "It spoils their flying."))
        yield from (("run", "Win the chase, and you are away."), ("disengage", "You are far enough to leave."))
        yield from [("break", "Disengaging needs long range.")] * (nearest < LONG)
        yield "evade", "It makes you harder to hit."

    def _fighting(self, target: int) -> Wishes:
        board, ship, enemy = self.board, self.ship, self.board.ships[target]
        gap, facing = board.gap(self.index, target), board.facing(self.index, target)
        weapons = self.ship.loaded.values()
        nearest = min(BANDS.index(each.range) for each in weapons)
        best = max(
            FACINGS, key=lambda way: (sum(_punch(w, enemy) + 0.01 for w in weapons if w.mount == way), way == facing)
        )
        fixed = best == "fore" != facing
        prey = enemy.out_of_control or any(target in goal.ships for goal in board.goals)
        yield from (("board", "It is helpless: take it."), ("pursue", "It is getting away."))
        if gap > nearest or (
            gap
            and (
                fixed
                or enemy.out_of_control
                or (best in (facing, "fore") and not ship.manoeuvres and (prey or gap > SHORT))
            )
        ):
            yield "advance", "Shots are easier from nearer, and it brings the nose round."
        if turns := (FACINGS.index(facing) - FACINGS.index(best)) % 4:
            yield ("turn starboard", "hard turn", "turn port")[turns - 1], "It brings your fixed weapons to bear."
        ours, theirs = sum(_punch(w, enemy) for w in weapons), sum(_punch(w, ship) for w in enemy.design.weapons)
        if theirs > 1.3 * ours and ship.taken("heat") < ship.design.heat_threshold:
            yield "evade", "A Bane die costs them more than it costs you."

    def _firing(self, enemy: NarrativeShip) -> Wishes:
        weapons = sorted(self.ship.loaded.items(), key=lambda each: -_punch(each[1], enemy))
        ions = any(each.system for _, each in weapons)
        if ions and self.aims_to(self.target, "capture") and enemy.taken("hull") > enemy.design.hull / 4:
            weapons = [(n, each) for n, each in weapons if each.system and not enemy.out_of_control]
        shots = [f"fire {n + 1}" for n, _ in weapons if f"fire {n + 1}" in self.offers]
        if shots:
            yield from (("lock", "It is a Boon die on every attack."), ("focus", "It is a Boon die on the next."))
        yield from ((order, "This weapon does most to that target.") for order in shots)
        yield from (("repair", "The engineer is free."), ("vent", "The engineer is free."))
