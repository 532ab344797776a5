"""Attacks, and where their damage goes."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from game.engine import events
from game.engine.board import Status
from game.engine.checks import Check, totals
from game.rules.bands.lite.sheet import LiteBoard, LiteTable, capped
from game.rules.bands.offers import Choice, Offer
from game.rules.bands.sheets import put_out

TO_HIT, DECISIVE = 8, 6


class Shot(NamedTuple):
    """An attack must reach 8, and beat an evader's roll as well."""

    modifiers: dict[str, int]
    evasion: dict[str, int] | None

    def check(self, evaded: int = 0) -> Check:
        return Check("an attack", max(TO_HIT, evaded + 1), self.modifiers)

    def chance(self) -> float:
        if self.evasion is None:
            return self.check().chance()
        bonus = sum(self.evasion.values())
        return sum(share * self.check(total + bonus).chance() for total, share in totals(2).items())

    def __str__(self) -> str:
        return f"{self.check()}" + (f", and must beat 2d6 + {sum(self.evasion.values())}" if self.evasion else "")


def shot(board: LiteBoard, index: int, target: int, weapon: str) -> Shot:
    ship, enemy = board.ships[index], board.ships[target]
    modifiers = {weapon: ship.score(weapon), "combat": ship.skill, "analysis": int(ship.analysed == target)}
    return Shot(capped(modifiers), enemy.piloting if enemy.evasive else None)


def fire(index: int, target: int, weapon: str, table: LiteTable) -> None:
    ship, enemy, evaded = table.board.ships[index], table.board.ships[target], 0
    aim = shot(table.board, index, target, weapon)
    if aim.evasion:
        dodge = table.roll(target, 2, "evading", aim.evasion)
        evaded = dodge.total
        table.tell(events.Reaction(f"{enemy.name} evades with {evaded}.", dodge), target)
    roll = table.attempt(index, aim.check(evaded))
    text = f"{ship.name}'s {weapon} {'hit' if roll.success else 'miss'} {enemy.name}."
    table.tell(events.Shot(text, roll), index, target)
    if not roll.success:
        return
    harm = table.roll(index, 1, "damage", {weapon: ship.score(weapon), "defences": -enemy.score("defences")})
    decisive = sum(roll.dice) == 12 or roll.total - max(TO_HIT, evaded) >= DECISIVE
    aimed = f", where {ship.name} chooses" * (decisive and harm.total > 0)
    table.tell(events.Damage(f"{enemy.name} takes {max(0, harm.total)} damage{aimed}.", harm), index)
    if harm.total >= enemy.points_left:
        enemy.marks = enemy.design.tracks
        put_out(table, target, Status.DESTROYED, "breaks apart")
    elif harm.total > 0:
        _roll_repairs(table, target)
        table.then(Allocate(index if decisive else target, target, harm.total))


def _roll_repairs(table: LiteTable, index: int) -> None:
    if (ship := table.board.ships[index]).repairs is None:
        roll = table.roll(index, 2, "a day's repairs", capped({"education": 1, "technology": ship.skill}))
        ship.repairs = roll.total
        table.tell(
            events.Repair(
                f"{ship.name}'s engineer reckons on {roll.total} points of repairs a day, after the battle.", roll
            ),
            index,
        )


class Allocate(Choice[LiteBoard], tag="allocate"):
    """What one characteristic cannot take spills over."""

    KIND = "allocate"

    victim: int
    damage: int

    def prompt(self, board: LiteBoard) -> str:
        whose = "" if self.victim == self.ship else f" to {board.ships[self.victim].name}"
        return f"allocate {self.damage} damage{whose}."

    def offers(self, board: LiteBoard) -> Iterator[Offer]:
        victim = board.ships[self.victim]
        left = {name: victim.score(name) for name in reversed(victim.design.tracks) if victim.score(name)}
        for name, score in left.items():
            amount, about = min(score, self.damage), f"{name.capitalize()} is at {score}."
            label = f"{name.capitalize()} −{amount}"
            yield Offer(self.row, name, about, partial(self._put, name, amount), label=label, again=False)
        for name, score in left.items():
            if min(score, self.damage, len(left)) > 1:
                about, label = f"Put one point on {name}, and choose again.", f"{name.capitalize()} −1"
                yield Offer("One point", f"1 {name}", about, partial(self._put, name, 1), label=label, again=False)

    @property
    def row(self) -> str:
        return "Suffer" if self.victim == self.ship else "Inflict"

    def _put(self, name: str, amount: int, table: LiteTable) -> None:
        victim = table.board.ships[self.victim]
        victim.mark(name, amount)
        table.tell(events.Damage(f"{victim.name} loses {amount} {name}, leaving {victim.score(name)}."), self.victim)
        if victim.wrecked:
            put_out(table, self.victim, Status.DESTROYED, "breaks apart")
        elif amount < self.damage:
            table.then(Allocate(self.ship, self.victim, self.damage - amount))
