"""Hull and System Damage, and critical hits."""

from typing import NamedTuple

from game.engine import events
from game.engine.board import Status
from game.engine.checks import Roll
from game.rules.bands.narrative.sheet import NarrativeTable, System
from game.rules.bands.sheets import put_out


class Critical(NamedTuple):
    up_to: int
    name: str
    effect: str
    hull: int = 0
    system: int = 0
    heat: int = 0
    offline: System | None = None


CRITICALS = (
    Critical(10, "shaken crew", "a Bane die on its next attack"),
    Critical(20, "blown relays", "2 System Damage", system=2),
    Critical(30, "blinded sensors", "no sensors on its next turn", offline="sensors"),
    Critical(42, "weapon knocked out", "its heaviest weapon needs a reset"),
    Critical(54, "coolant rupture", "3 Heat", heat=3),
    Critical(
        64, "defensive control", "−1 Deflection for good, and no screens until its next turn ends", offline="screens"
    ),
    Critical(74, "stalled drive", "no drive on its next turn", offline="drive"),
    Critical(83, "fire", "1 Hull Damage a round, until damage control"),
    Critical(92, "cascade", "1 System Damage a round, until damage control"),
    Critical(104, "power surge", "−2 Power for good, and 2 System Damage", system=2),
    Critical(124, "buckled frames", "5 Hull Damage", hull=5),
    Critical(10**6, "reactor breach", "8 Hull Damage, 4 System Damage and 4 Heat", hull=8, system=4, heat=4),
)
ONGOING = {"fire": "hull", "cascade": "system"}
FOR_EACH_EARLIER = 10


def harm(table: NarrativeTable, index: int, cause: str, hull: int = 0, system: int = 0) -> None:
    ship = table.board.ships[index]
    if not ship.fighting:
        return
    in_control = not ship.out_of_control
    ship.mark("hull", hull)
    ship.mark("system", system)
    amounts = " and ".join([f"{hull} Hull"] * bool(hull) + [f"{system} System"] * bool(system)) or "no"
    table.tell(events.Damage(f"{ship.name} takes {amounts} Damage from {cause}."), index)
    if ship.wrecked:
        put_out(table, index, Status.DESTROYED, "is breaking up, and its crew run for the pods")
    elif in_control and ship.out_of_control:
        table.tell(events.Out(f"{ship.name} is out of control."), index)


def critical_hit(table: NarrativeTable, attacker: int, index: int) -> None:
    ship = table.board.ships[index]
    if not ship.fighting:
        return
    tens, units = table.throw(attacker, 2, "a critical hit: tens then units, with 10 for 0", sides=10)
    natural, earlier = (tens % 10 * 10 + units % 10) or 100, FOR_EACH_EARLIER * len(ship.criticals)
    roll = Roll([natural], natural + earlier, {"earlier criticals": earlier} if earlier else {})
    result = next(each for each in CRITICALS if roll.total <= each.up_to)
    ship.criticals.append(result.name)
    ship.mark("heat", result.heat)
    ship.rattled += result.name == "shaken crew"
    ship.ongoing += [result.name] * (result.name in ONGOING and result.name not in ship.ongoing)
    if result.offline and result.offline not in ship.offline:
        ship.offline.append(result.offline)
    if result.name == "weapon knocked out":
        working = [(each.damage + each.system, n) for n, each in ship.loaded.items() if n not in ship.silenced]
        ship.silenced += [n for _, n in sorted(working)[-1:]]
    table.tell(events.Damage(f"Critical Hit on {ship.name}, {result.name}: {result.effect}.", roll), index)
    if result.hull or result.system:
        harm(table, index, f"the {result.name}", result.hull, result.system)
