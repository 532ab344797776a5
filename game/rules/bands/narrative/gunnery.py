"""Attacks, and the point defence that may stop them."""

from collections.abc import Iterable
from functools import partial
from itertools import filterfalse
from typing import get_args

from msgspec.structs import replace

from game.engine import events
from game.engine.harm import DamageOdds
from game.engine.orders import Order
from game.rules.bands.narrative.board import NarrativeBoard, NarrativeTable
from game.rules.bands.narrative.classes import Weapon
from game.rules.bands.narrative.damage import through
from game.rules.bands.narrative.dice import AVERAGE, EASY, HARD, SEVERE, Pool, roll_pool, tell_roll
from game.rules.bands.narrative.orders import Verb, fire_order
from game.rules.bands.narrative.sheet import Aim, NarrativeShip
from game.rules.bands.narrative.spending import SpendBanes, SpendBoons
from game.rules.bands.narrative.stations import Challenge, Post, with_ai
from game.rules.offers import Action, Bar, Barred, Offer, bar_if

DIFFICULTY = (EASY, AVERAGE, AVERAGE, HARD, SEVERE, SEVERE)  # by band
SMALLER_BY = 2  # the difference in Scale at which a target is hard to hit
AIMS: dict[Order, Aim] = {Action(Verb.AIM, system): system for system in get_args(Aim)}


def attack(board: NarrativeBoard, index: int, target: int, weapon: Weapon) -> Challenge:
    ship = board.ships[index]
    enemy = board.ships[target]
    handling = ship.design.handling if weapon.mount == "fore" else 0
    boons = {"handling": max(0, handling), "accurate": weapon.accurate, "lock": 1 if ship.locked == target else 0}
    banes = {
        "deflection": enemy.deflection(board.facing(target, index)),
        "screens": enemy.screens_against(weapon),
        "ECM": enemy.design.ecm if weapon.guided else 0,
        "its evasion": 1 if enemy.evasive else 0,
        "our evasion": 1 if ship.evading else 0,
        "handling": max(0, -handling),
        "heat": 1 if ship.hot else 0,
        "scale": 1 if ship.design.scale - enemy.design.scale >= SMALLER_BY else 0,
        "rattled": ship.rattled,
    }
    difficulty = DIFFICULTY[board.band(index, target)] + (1 if ship.aiming else 0)
    return Challenge(f"the {weapon.name}", difficulty, boons, banes)


def _ai_defends(ship: NarrativeShip) -> bool:
    return ship.ai_is_free and ship.design.ai.defence


def _point_defence(ship: NarrativeShip, weapon: Weapon) -> Pool | None:
    """The round's one roll, if it is still to be made."""
    if ship.intercepts is not None or not ship.design.point_defence or ship.out_of_control:
        return None
    pool = Pool("point defence", ship.design.point_defence, 0, HARD if weapon.kind == "torpedo" else AVERAGE)
    return with_ai(pool) if _ai_defends(ship) else pool


def _chance_to_intercept(ship: NarrativeShip, weapon: Weapon) -> float:
    if pool := _point_defence(ship, weapon):
        return pool.chance()
    return 1 if ship.intercepts_left else 0


class Gunnery(Post):
    station = "gunnery"

    def orders(self) -> Iterable[Order]:
        return *self.ship.design.fire_orders, *AIMS

    def make(self, order: Order) -> Offer | None:
        shots = self.ship.design.fire_orders
        if order in shots:
            return self._offer_shot(shots[order])
        return self._offer_aim(AIMS[order]) if order in AIMS else None

    def rules_out(self, order: Order) -> bool:
        number = self.ship.design.fire_orders.get(order)
        return self.hand is None or (number is not None and self._cannot_fire(number) is not None)

    def hopeful(self) -> Iterable[Order]:
        """The aims are left out, since one is legal only if a shot is."""
        return filterfalse(self.rules_out, self.ship.design.fire_orders)

    def _offer_aim(self, system: Aim) -> Offer | None:
        fitted = {"weapons": self.enemy.design.armed, "screens": bool(self.enemy.design.screens)}
        if not fitted.get(system, True) or all(map(self.rules_out, self.ship.design.fire_orders)):
            return None
        about = "The next attack is a step harder, and does half its Hull Damage. It adds 1 System Damage, and "
        about += "knocks out the heaviest weapon." if system == "weapons" else f"shuts down the {system} for a turn."
        bar = bar_if(self.ship.aiming, Barred.DONE, f"the next attack is aimed for the {self.ship.aiming}")
        aim = partial(self._aim, system)
        return Offer("Aim for", Action(Verb.AIM, system), about, aim, barred=bar, label=system.capitalize())

    def _aim(self, system: Aim, table: NarrativeTable) -> None:
        self.ship.aiming = system
        self.say(table, f"aims for {self.enemy.name}'s {system}")

    def _offer_shot(self, number: int) -> Offer:
        weapon = self.ship.design.weapons[number]
        odds = pool = self.pool(attack(self.board, self.index, self.target, weapon))
        if pool and weapon.guided:
            odds = replace(pool, unopposed=1 - _chance_to_intercept(self.enemy, weapon))
        label = weapon.name
        if weapon.ammunition:
            label += f" ({weapon.ammunition - self.ship.shots.count(number)})"
        barred = self.unmanned or self._cannot_fire(number)
        fire = partial(self._fire, number, pool)
        return Offer("Gunnery", fire_order(number), f"{weapon.particulars}.", fire, odds, barred, label=label)

    def _cannot_fire(self, number: int) -> Bar | None:
        ship = self.ship
        if ship.has_fired(number):
            return Bar(Barred.DONE, "each weapon fires once a round")
        if number in ship.silenced:
            return Bar(Barred.DAMAGE, "it needs a reset")
        if not ship.is_loaded(number):
            return Bar(Barred.AMMUNITION, "it has no ammunition left")
        weapon = ship.design.weapons[number]
        if weapon.mount != "turret" and weapon.mount != (facing := self.board.facing(self.index, self.target)):
            return Bar(Barred.POSITION, f"the target is in the {facing} facing")
        if self.board.band(self.index, self.target) > weapon.reach:
            return Bar(Barred.POSITION, f"it reaches {weapon.range} range")
        return None

    def _fire(self, number: int, pool: Pool | None, table: NarrativeTable) -> None:
        """The pool is as it was before the weapon's own Heat."""
        ship = self.ship
        weapon = ship.design.weapons[number]
        aimed = ship.aiming
        ship.aiming = None
        table.board.break_the_peace(self.index, self.target)
        ship.mark("heat", weapon.heat)
        ship.drawn += weapon.heat
        if weapon.ammunition:
            ship.shots.append(number)
        if weapon.guided and self._intercepted(table, weapon):
            self.spend_action()
            text = f"{self.enemy.name} shoots down {ship.name}'s {weapon.kind}."
            table.tell(events.Reaction(text, callout=f"{weapon.kind.capitalize()} shot down"), self.target, self.index)
            return
        outcome = self.roll(table, pool)
        boost = ship.boost
        ship.boost = 0
        ship.rattled = 0
        text = f"{ship.name} {'hits' if outcome.successes else 'misses'} {self.enemy.name} with its {weapon.name}"
        odds = None
        if table.logged and pool and outcome.successes:
            odds = self._odds(weapon, pool, outcome.successes, boost)
        tell_roll(table, events.Shot, text, outcome, self.index, self.target, odds=odds)
        boons = max(0, outcome.boons)
        table.then(
            SpendBoons(
                self.index, self.target, number, outcome.successes, boost, boons, outcome.breakthroughs, aimed=aimed
            ),
            SpendBanes(self.target, self.index, number, -outcome.boons),
        )

    def _odds(self, weapon: Weapon, pool: Pool, successes: int, boost: int) -> DamageOdds:
        """What a hit's successes are worth, before any boons are spent."""

        def damage(count: int) -> int:
            return sum(through(self.enemy, weapon, weapon.damage + count - 1 + boost))

        outcomes = ((damage(count), chance) for count, chance in pool.successes().items())
        return DamageOdds.among(damage(successes), outcomes)

    def _intercepted(self, table: NarrativeTable, weapon: Weapon) -> bool:
        """Point defence rolls once a round, and each net success stops an attack."""
        enemy = self.enemy
        if pool := _point_defence(enemy, weapon):
            outcome = roll_pool(table, self.target, pool)
            enemy.intercepts = outcome.successes
            if _ai_defends(enemy):
                enemy.channels += 1
            tell_roll(table, events.Reaction, f"{enemy.name}'s point defence fires", outcome, self.target)
        if not enemy.intercepts_left:
            return False
        enemy.intercepts = enemy.intercepts_left - 1
        return True
