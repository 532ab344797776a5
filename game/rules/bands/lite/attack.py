"""Attacks, and where their damage goes."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from game.engine import events
from game.engine.board import Status
from game.engine.checks import Margin
from game.engine.harm import Cause, DamageOdds, reasons_for_a_roll
from game.engine.orders import Order
from game.engine.table import IfItHits
from game.rules.bands.lite.board import LiteBoard, LiteTable
from game.rules.bands.lite.orders import Inflict, Suffer
from game.rules.bands.lite.tasks import STANDARD, AttackOdds, capped
from game.rules.bands.lite.upkeep import EDUCATION
from game.rules.offers import Choice, Offer

DECISIVE = 6  # the margin with which an attacker chooses where the damage goes


def attack_odds(board: LiteBoard, index: int, target: int, weapon: str) -> AttackOdds:
    ship = board.ships[index]
    enemy = board.ships[target]
    modifiers = {
        weapon: ship.score(weapon),
        "combat": ship.skill_at("gunner"),
        "analysis": 1 if ship.analysed == target else 0,
    }
    return AttackOdds(capped(modifiers), enemy.piloting if enemy.evasive else None)


def fire(index: int, target: int, weapon: str, table: LiteTable) -> None:
    ship = table.board.ships[index]
    enemy = table.board.ships[target]
    odds = attack_odds(table.board, index, target, weapon)
    table.board.break_the_peace(index, target)
    evaded = 0
    if odds.evasion:
        dodge = table.roll(target, 2, "evading", odds.evasion)
        evaded = dodge.total
        table.tell(events.Reaction(f"{enemy.name} evades with {evaded}.", dodge), target)
    roll = table.attempt(index, odds.check(evaded), margin=Margin.OF_A_SUCCESS, damage=IfItHits(1, "damage"))
    text = f"{ship.name}'s {weapon} {'hit' if roll.success else 'miss'} {enemy.name}."
    table.tell(events.Shot(text, roll), index, target)
    if not roll.success:
        return
    harm = table.roll(index, 1, "damage", {weapon: ship.score(weapon), "defences": -enemy.score("defences")})
    decisive = sum(roll.dice) == 12 or roll.total - max(STANDARD, evaded) >= DECISIVE
    if table.logged:
        cause = Cause(f"{ship.name}'s {weapon}", reasons_for_a_roll(harm), max(0, harm.total))
        text = f"{enemy.name} takes {cause.damage} damage"
        if decisive and harm.total > 0:
            text += f", where {ship.name} chooses"
        luck = DamageOdds.of_a_roll(harm)
        table.tell(events.Damage(cause.after(text), harm, cause=cause, odds=luck, amount=cause.damage), target, index)
    if harm.total >= enemy.points_left:
        enemy.marks = dict(enemy.design.tracks)
        table.put_out(target, Status.DESTROYED, "breaks apart")
    elif harm.total > 0:
        _roll_repairs(table, target)
        table.then(Allocate(index if decisive else target, target, harm.total))


def _roll_repairs(table: LiteTable, index: int) -> None:
    ship = table.board.ships[index]
    if ship.repairs is None:
        roll = table.roll(index, 2, "a day's repairs", capped({"education": EDUCATION, "technology": ship.skill}))
        ship.repairs = roll.total
        text = f"{ship.name}'s engineer reckons on {roll.total} points of repairs a day, after the battle."
        table.tell(events.Repair(text, roll), index)


class Allocate(Choice[LiteBoard], tag="allocate"):
    """Choose the characteristic that takes a hit's damage. What it cannot take is allocated again."""

    ANSWERS: ClassVar[tuple[type[Order], ...]] = (Suffer, Inflict)
    KIND = "allocate"

    victim: int
    damage: int

    def prompt(self, board: LiteBoard) -> str:
        whose = "" if self.victim == self.ship else f" to {board.ships[self.victim].name}"
        return f"allocate {self.damage} damage{whose}."

    def offers(self, board: LiteBoard) -> Iterator[Offer]:
        victim = board.ships[self.victim]
        order = Suffer if self.victim == self.ship else Inflict
        row = "Suffer" if self.victim == self.ship else "Inflict"
        scores = {name: victim.score(name) for name in reversed(victim.design.tracks) if victim.score(name)}
        for name, score in scores.items():
            amount = min(score, self.damage)
            about = f"{name.capitalize()} is at {score}."
            yield Offer(row, order(name), about, partial(self._put, name, amount), amount=-amount, again=False)
        if self.damage == 1 or len(scores) == 1:
            return
        for name, score in scores.items():
            if score > 1:
                yield Offer(
                    "One point",
                    order(name, one_point=True),
                    f"Put one point on {name}, and choose again.",
                    partial(self._put, name, 1),
                    amount=-1,
                    label=name.capitalize(),
                    again=False,
                )

    def _put(self, name: str, amount: int, table: LiteTable) -> None:
        victim = table.board.ships[self.victim]
        victim.mark(name, amount)
        left = victim.score(name)
        callout = f"{name.capitalize()} {f'down to {left}' if left else 'out'}"
        text = f"{victim.name} loses {amount} {name}, leaving {left}."
        table.tell(events.Damage(text, callout=callout, part=name), self.victim)
        if victim.wrecked:
            table.put_out(self.victim, Status.DESTROYED, "breaks apart")
        elif amount < self.damage:
            table.then(Allocate(self.ship, self.victim, self.damage - amount))
