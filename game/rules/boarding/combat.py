"""One person's attack on another."""

from typing import Any

from game.engine import events
from game.engine.checks import Check, Roll
from game.engine.table import Table
from game.folders import asset
from game.people.person import DEX, STR, characteristic_dm
from game.people.skills import Skill
from game.rules.boarding.deeds import Verb
from game.rules.boarding.interior import Fighter, Interior

SUCCESS = 8
EXCEPTIONAL = 6
MOST_AIM = 6
COVER_DMS = (0, -1, -2)
PERSONAL, CLOSE, SHORT = range(3)


def _weapon(person: Fighter) -> dict[str, Any]:
    weapon: dict[str, Any] = asset("arms")["weapons"][person.weapon]
    return weapon


def _range_dms(person: Fighter) -> list[int]:
    dms: list[int] = asset("arms")["kinds"][_weapon(person)["kind"]]
    return dms


def hand_to_hand(person: Fighter) -> bool:
    return len(_range_dms(person)) <= SHORT


def protection(person: Fighter, laser: bool = False) -> int:
    return int(asset("arms")["armour"][person.armour][laser])


def targets(inside: Interior, person: Fighter) -> list[Fighter]:
    """Enemies in the same compartment, or for a gun, through a door if there are none."""
    enemies = [each for each in inside.people if each.able and each.side != person.side]
    here = [each for each in enemies if each.room == person.room]
    return here or (
        [] if hand_to_hand(person) else [each for each in enemies if each.room in inside.doors(person.room)]
    )


def reaction_of(inside: Interior, attacker: Fighter, target: Fighter) -> tuple[str, int]:
    """A blade parries a blade. Anyone who is not attacking dodges, and those who hold their ground dodge once."""
    if hand_to_hand(attacker) and hand_to_hand(target) and target.level("melee combat") > 0:
        return "parry", -target.level("melee combat")
    if target.order.verb not in (Verb.WITHDRAW, Verb.ABANDON) and (target.reactions or not target.covered):
        return "dodge", 0
    return "dodge", -2 if target.covered and inside.rooms[target.room].cover > 0 else -1


def attack_check(inside: Interior, attacker: Fighter, target: Fighter, tactics: int = 0) -> Check:
    melee = hand_to_hand(attacker)
    dms = _range_dms(attacker)
    cover = 0
    if target.covered and not melee:
        cover = min(2, inside.rooms[target.room].cover + (0 if target.stance == "standing" else 1))
    score = max(attacker.score(DEX), attacker.score(STR)) if melee else attacker.score(DEX)
    skill: Skill = "melee combat" if melee else "gun combat"
    modifiers = {
        skill: attacker.level(skill),
        "Str or Dex" if melee else "Dex": characteristic_dm(score),
        "range": max(dms) if melee else dms[CLOSE if attacker.room == target.room else SHORT],
        "burst": _weapon(attacker).get("burst", 0),
        "aim": 0 if target.moved else attacker.aim,
        "cover": COVER_DMS[cover],
        "prone": 2 if melee and target.stance == "prone" else 0,
        "running": -(6 * target.moved // 10),
        "own reactions": -attacker.reactions,
        "tactics": tactics,
    }
    modifiers |= dict([reaction_of(inside, attacker, target)])
    return Check(f"an attack on {target.name}", SUCCESS, modifiers, who=attacker)


def best_chance(inside: Interior, person: Fighter) -> float | None:
    """Of an attack from where someone stands, or None if they have none."""
    foes = targets(inside, person) if person.able else []
    return max((attack_check(inside, person, each).chance() for each in foes), default=None)


def _tell_wound(table: Table[Any], index: int, person: Fighter, text: str, roll: Roll) -> None:
    callout = f"{person.name} {person.condition}" if person.hurt else ""
    people = (table.board.ships[index].aboard.number_of(person),)
    table.tell(events.Wound(text, roll, callout=callout, side=person.side, people=people), index)


def attack(table: Table[Any], index: int, attacker: Fighter, target: Fighter, tactics: int) -> None:
    inside = table.board.ships[index].aboard
    weapon = _weapon(attacker)
    roll = table.attempt(index, attack_check(inside, attacker, target, tactics), attacker.side)
    if reaction_of(inside, attacker, target)[1]:
        target.reactions += 1
    attacker.aim = 0
    text = f"{attacker.name} {'hits' if roll.success else 'misses'} {target.name} ({attacker.weapon})."
    people = inside.number_of(attacker), inside.number_of(target)
    table.tell(events.Melee(text, roll, side=attacker.side, people=people), index)
    if roll.success:
        dms = {"effect": roll.margin, "armour": -protection(target, weapon.get("laser", False))}
        harm = table.roll(index, weapon["dice"], f"the damage to {target.name}", dms, side=attacker.side, who=attacker)
        target.wound(damage := max(harm.total, int(roll.margin >= EXCEPTIONAL)))
        _tell_wound(table, index, target, f"{target.name} takes {damage}, and is {target.condition}.", harm)


def blast(table: Table[Any], index: int, location: str, dice: int) -> None:
    """A hit from outside hurts everyone in the compartment that it reaches."""
    inside = table.board.ships[index].aboard
    room = inside.room_with(location)
    for person in (each for each in inside.people if each.room == room and each.state != "dead"):
        roll = table.roll(index, dice, f"the blast on {person.name}", {"armour": -protection(person)})
        person.wound(roll.total)
        text = f"{person.name}, in the {inside.rooms[room].name}, takes {max(0, roll.total)} and is {person.condition}."
        _tell_wound(table, index, person, text, roll)
