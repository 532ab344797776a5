"""What a volley is likely to buy, for a player who is choosing one."""

from collections import defaultdict
from math import fsum
from typing import NamedTuple

from game.rules.vector.attack import Volley
from game.rules.vector.damage import AIMED_HULL_SHARE, repair_check, repairable
from game.rules.vector.gunnery import parts_to_aim_for
from game.rules.vector.hits import outcomes
from game.rules.vector.sheet import DRIVE, FIRST_MOUNT, HULL, SENSORS, VectorShip

_WITHOUT = {DRIVE: "no burns", SENSORS: "no gun can fire", FIRST_MOUNT: "it cannot fire"}
WORTH_TELLING = 0.005  # a smaller chance would read as 0%


class Prospect(NamedTuple):
    volley: Volley
    to_hit: float  # for the gun that is likeliest to
    damage: float  # to the hull, on average
    knock_out: float  # the chance that the part which is aimed for, or else the hull, takes all that it can bear

    @property
    def figures(self) -> str:
        return f"{self.to_hit:.0%} to hit, {self.damage:,.0f} to the hull on average"

    @property
    def prize(self) -> str:
        """Say what the volley may knock out, and what that would do."""
        sight = self.volley.aim
        if sight.part is None:
            return f"{self.knock_out:.0%} to finish {sight.target.name}" if self.knock_out >= WORTH_TELLING else ""
        works = sight.target.works(sight.part)
        if self.knock_out < WORTH_TELLING:
            return f"under 1% to {'knock it out' if works else 'destroy it'}"
        if not works:
            return f"{self.knock_out:.0%} to destroy it beyond repair"
        return f"{self.knock_out:.0%} to knock it out: {_WITHOUT[min(sight.part, FIRST_MOUNT)]} until repaired"

    def __str__(self) -> str:
        return "; ".join(filter(None, [self.figures, self.prize]))


def _chance_of_so_much(shots: list[list[tuple[int, float]]], needed: int) -> float:
    """Each shot is the amounts of damage that it may do, with their chances."""
    totals = {0: 1.0}
    for shot in shots:
        later: dict[int, float] = defaultdict(float)
        for total, share in totals.items():
            for damage, chance in shot:
                later[min(needed, total + damage)] += share * chance
        totals = later
    return totals.get(needed, 0)


def prospect(volley: Volley, points: int) -> Prospect:
    """The tactics points go to the first gun."""
    sight = volley.aim
    guns = sight.shooter.design.guns
    shots = [outcomes(sight, guns[gun], 0 if place else points) for place, gun in enumerate(volley.guns)]
    share = 1 if sight.part is None else AIMED_HULL_SHARE
    average = fsum(damage // share * chance for shot in shots for damage, chance in shot)
    part = HULL if sight.part is None else sight.part
    rating = sight.target.components[part]
    needed = (rating.inoperative if sight.target.works(part) else rating.destroyed) - sight.target.damage[part]
    return Prospect(volley, sight.best_chance(volley.guns, points) or 0, average, _chance_of_so_much(shots, needed))


def aimable_parts(volley: Volley) -> list[int]:
    """Return the parts of the target that an aimed shot could hit."""
    return [part for part in parts_to_aim_for(volley.aim.target) if volley.aimed_for(part).guns]


def repair_in_hand(ship: VectorShip) -> int | None:
    """Return the component that damage control will work on, if the ship's tactics points would help with it."""
    jobs = repairable(ship) if ship.manned("engineering") else []
    helps = jobs and repair_check(ship, ship.tactics).chance() > repair_check(ship).chance()
    return jobs[0] if helps else None
