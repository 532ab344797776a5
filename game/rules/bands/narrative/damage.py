"""Hull and System Damage, and critical hits."""

from typing import NamedTuple

from game.engine import events
from game.engine.board import Status
from game.engine.harm import Cause, what_stopped_it
from game.rules.bands.narrative.board import NarrativeTable
from game.rules.bands.narrative.classes import Weapon
from game.rules.bands.narrative.dice import roll_critical
from game.rules.bands.narrative.sheet import Aim, Injury, NarrativeShip, System


class Critical(NamedTuple):
    up_to: int  # on d100
    name: Injury
    effect: str
    hull: int = 0
    system: int = 0
    heat: int = 0
    offline: System | None = None


CRITICALS = (
    Critical(10, Injury.SHAKEN_CREW, "a Bane die on its next attack"),
    Critical(20, Injury.BLOWN_RELAYS, "2 System Damage", system=2),
    Critical(30, Injury.BLINDED_SENSORS, "no sensors on its next turn", offline="sensors"),
    Critical(42, Injury.WEAPON_KNOCKED_OUT, "its heaviest weapon needs a reset"),
    Critical(54, Injury.COOLANT_RUPTURE, "3 Heat", heat=3),
    Critical(
        64,
        Injury.DEFENSIVE_CONTROL,
        "−1 Deflection for good, and no screens until its next turn ends",
        offline="screens",
    ),
    Critical(74, Injury.STALLED_DRIVE, "no drive on its next turn", offline="drive"),
    Critical(83, Injury.FIRE, "1 Hull Damage a round, until damage control"),
    Critical(92, Injury.CASCADE, "1 System Damage a round, until damage control"),
    Critical(104, Injury.POWER_SURGE, "−2 Power for good, and 2 System Damage", system=2),
    Critical(124, Injury.BUCKLED_FRAMES, "5 Hull Damage", hull=5),
    Critical(10**6, Injury.REACTOR_BREACH, "8 Hull Damage, 4 System Damage and 4 Heat", hull=8, system=4, heat=4),
)
ONGOING = {Injury.FIRE: (1, 0), Injury.CASCADE: (0, 1)}  # the Hull and System Damage each round


def _defences(enemy: NarrativeShip, weapon: Weapon, pierce: int) -> tuple[int, int]:
    """The Armour and the screens that count against a weapon."""
    return max(0, enemy.design.armour - weapon.pierce - pierce), enemy.screens_against(weapon)


def through(enemy: NarrativeShip, weapon: Weapon, damage: int, pierce: int = 0) -> tuple[int, int]:
    """The Hull and System Damage of a hit, after Armour and screens."""
    armour, screens = _defences(enemy, weapon, pierce)
    system = weapon.system - (armour // 2 if weapon.kind == "ion" else armour)
    return max(0, damage - armour - screens), max(0, system)


def reasons_for_a_hit(enemy: NarrativeShip, weapon: Weapon, damage: int, pierce: int) -> tuple[str, ...]:
    """The damage is the weapon's own, with whatever successes and a boost have added."""
    armour, screens = _defences(enemy, weapon, pierce)
    added = f"+{damage - weapon.damage}" if damage > weapon.damage else ""
    _, to_systems = through(enemy, weapon, damage, pierce)
    system = [f"{to_systems} to System"] if to_systems else []
    stopped = what_stopped_it(damage, {"Armour": armour, "screens": screens})
    return f"{weapon.kind} {weapon.damage}{added}", *stopped, *system


def harm(
    table: NarrativeTable, index: int, source: str, hull: int = 0, system: int = 0, reasons: tuple[str, ...] = ()
) -> None:
    """Only a weapon's hit has reasons. Anything else is explained by its source."""
    ship = table.board.ships[index]
    if not ship.fighting:
        return
    in_control = not ship.out_of_control
    ship.mark("hull", hull)
    ship.mark("system", system)
    if table.logged:
        amounts = " and ".join(f"{amount} {track}" for track, amount in (("Hull", hull), ("System", system)) if amount)
        words = f"{ship.name} takes {amounts or 'no'} Damage from {source}"
        cause = Cause(source, reasons or (source,), hull + system)
        text = cause.after(words) if reasons else f"{words}."
        table.tell(events.Damage(text, cause=cause, amount=hull + system), index)
    if ship.wrecked:
        table.put_out(index, Status.DESTROYED, "is breaking up, and its crew have one round to reach the pods")
    elif in_control and ship.out_of_control:
        table.tell(events.Out(f"{ship.name} is out of control.", callout="Out of control"), index)


def critical_hit(table: NarrativeTable, attacker: int, index: int) -> None:
    ship = table.board.ships[index]
    if not ship.fighting:
        return
    roll = roll_critical(table, attacker, len(ship.criticals))
    result = next(each for each in CRITICALS if roll.total <= each.up_to)
    _injure(ship, result)
    text = f"Critical Hit on {ship.name}, {result.name}: {result.effect}."
    table.tell(events.Damage(text, roll, callout=result.name.capitalize(), part=result.name), index)
    if result.hull or result.system:
        harm(table, index, f"the {result.name}", result.hull, result.system)


def _injure(ship: NarrativeShip, result: Critical) -> None:
    """All of a Critical Hit but its Hull and System Damage."""
    ship.criticals.append(result.name)
    ship.mark("heat", result.heat)
    if result.offline and result.offline not in ship.offline:
        ship.offline.append(result.offline)
    if result.name in ONGOING and result.name not in ship.ongoing:
        ship.ongoing.append(result.name)
    if result.name is Injury.SHAKEN_CREW:
        ship.rattled += 1
    if result.name is Injury.WEAPON_KNOCKED_OUT:
        _knock_out_a_weapon(ship)


def _knock_out_a_weapon(ship: NarrativeShip) -> None:
    working = [(each.damage + each.system, n) for n, each in ship.loaded.items() if n not in ship.silenced]
    if working:
        _damage, heaviest = max(working)
        ship.silenced.append(heaviest)


def strike_system(table: NarrativeTable, index: int, system: Aim) -> None:
    """By a shot that was aimed at it, and has got through."""
    ship = table.board.ships[index]
    if system == "weapons":
        _knock_out_a_weapon(ship)
        effect = "heaviest weapon needs a reset"
    else:
        if system not in ship.offline:
            ship.offline.append(system)
        effect = f"{system}: offline until the end of its next turn"
    table.tell(events.Damage(f"{ship.name}'s {effect}.", callout=f"{system.capitalize()} hit", part=system), index)
