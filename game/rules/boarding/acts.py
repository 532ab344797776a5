"""The one action of someone's turn aboard. Choosing it rolls no dice, so it also gives the odds beforehand."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game.engine import events
from game.people.arms import GRENADE, Weapon, weapons
from game.rules.boarding.combat import Combat, Job, Shot, Site
from game.rules.boarding.deeds import Deed
from game.rules.boarding.fight import Fight
from game.rules.boarding.interior import Door, Fighter, Seal, door_between
from game.rules.offers import Odds

PARTS = {"power": "power", "drive": "drive", "guns": "mount", "sensors": "sensors"}
"""What can be wrecked from inside, and the location of each on a deck plan."""


class Act(NamedTuple):
    words: str  # such as "attacks Gunner"
    perform: Callable[[Site], None]
    odds: Odds | None = None
    shot: Shot | None = None


# Attacks


def _shoot(fight: Fight, shot: Shot, verb: str, then: Callable[[], None]) -> Act:
    attacker = shot.attacker
    if attacker.room != shot.target.room:
        fight.inside.doorways.append((attacker.room, shot.target.room))

    def perform(site: Site) -> None:
        fight.combat.attack(site, shot)
        then()

    return Act(f"{verb} {shot.target.name}", perform, fight.combat.odds(shot), shot)


def attack(fight: Fight, person: Fighter, deed: Deed) -> Act | None:
    """Nobody sets off a blast that would do their own side more harm, unless they are given the target."""
    if person.follows or not fight.is_loaded(person) or not (shot := fight.best_of(fight.shots(person))):
        return None
    if shot.weapon.explodes and deed.person is None and fight.worth(shot) < 0:
        return None

    def use_rounds() -> None:
        if fight.combat.COUNTS_ROUNDS and shot.weapon.rounds:
            person.fired += shot.weapon.burst

    return _shoot(fight, shot, "attacks", use_rounds)


def to_throw(person: Fighter) -> Weapon | None:
    """A grenade, or else the weapon in their hand."""
    if person.grenades:
        return weapons()[GRENADE]
    weapon = person.wielded
    return weapon if weapon.throwable else None


def throw(fight: Fight, person: Fighter, deed: Deed) -> Act | None:
    room = fight.inside.room_with(deed.what or "")
    weapon = to_throw(person)
    if weapon is None or room is None or room not in fight.rooms_in_sight(person):
        return None
    if not (shot := fight.best_of(fight.shots_into(room, person, weapon, thrown=True))):
        return None

    def let_go() -> None:
        if weapon.explodes:
            person.grenades -= 1
        else:
            person.lose_weapon()

    return _shoot(fight, shot, f"throws a {weapon.name} at", let_go)


def parts_at_hand(fight: Fight, person: Fighter) -> list[str]:
    locations = fight.inside.rooms[person.room].locations
    return [part for part, location in PARTS.items() if location in locations]


def wreck(fight: Fight, person: Fighter, deed: Deed) -> Act | None:
    inside = fight.inside
    if deed.what not in parts_at_hand(fight, person) or inside.enemies_in(person.room, person.party):
        return None
    part = deed.what

    def perform(site: Site) -> None:
        if damage := fight.combat.wreck(site, person, part):
            inside.wreckage[part] = inside.wreckage.get(part, 0) + damage

    return Act(f"attacks the {part}", perform, fight.combat.wreck_odds(inside, person))


# Doors


def doors_to_seal(fight: Fight, person: Fighter) -> list[Door]:
    inside = fight.inside
    if inside.enemies_in(person.room, person.party):
        return []
    doors = (door_between(person.room, other) for other in inside.open_doors(person.room))
    return [door for door in doors if door not in inside.forced]


def seal(fight: Fight, person: Fighter, deed: Deed) -> Act | None:
    inside = fight.inside
    if not (doors := doors_to_seal(fight, person)):
        return None
    words = f"seals the {inside.rooms[person.room].name}"

    def perform(site: Site) -> None:
        inside.seals += [Seal(door, person.party) for door in doors]
        site.tell(events.Action(f"{person.name} {words}.", callout="Doors sealed"), person)

    return Act(words, perform)


def force(fight: Fight, person: Fighter, barrier: Seal) -> Act:
    """Each failure makes the next try easier."""
    inside = fight.inside
    door = f"the door to the {inside.rooms[sum(barrier.door) - person.room].name}"

    def perform(site: Site) -> None:
        roll = fight.combat.do_job(site, person, Job.FORCE, barrier.tries)
        inside.seals.remove(barrier)
        if roll.success:
            inside.forced.append(barrier.door)
            site.tell(events.Action(f"{person.name} forces {door}.", roll, callout="Door forced"), person)
        else:
            inside.seals.append(replace(barrier, tries=barrier.tries + 1))
            site.tell(events.Contest(f"{person.name} fails to force {door}.", roll), person)

    return Act(f"works at {door}", perform, fight.combat.job_odds(person, Job.FORCE, barrier.tries))


# Helping, and keeping out of harm


def patient_of(fight: Fight, person: Fighter) -> Fighter | None:
    """The worst hurt of their side in the compartment, besides themselves."""
    beside = (each for each in fight.inside.people if (each.room, each.party) == (person.room, person.party))
    patients = [each for each in beside if each is not person and fight.combat.needs_aid(each)]
    return min(patients, key=fight.combat.health, default=None)


def treat(combat: Combat, site: Site, medic: Fighter, patient: Fighter) -> None:
    roll = combat.do_job(site, medic, Job.AID)
    patient.treated = True
    if roll.success:
        combat.give_aid(patient, roll)
        text = f"{medic.name} treats {patient.name}, who is {patient.condition}."
        site.tell(events.Action(text, roll, callout=f"{patient.name} treated"), patient, medic)
    else:
        site.tell(events.Contest(f"{medic.name} can do nothing for {patient.name}.", roll), medic)


def aid(fight: Fight, person: Fighter, deed: Deed) -> Act | None:
    if (patient := patient_of(fight, person)) is None:
        return None
    perform = partial(treat, fight.combat, medic=person, patient=patient)
    return Act(f"treats {patient.name}", perform, fight.combat.job_odds(person, Job.AID))


def _say(person: Fighter, words: str, site: Site) -> None:
    site.tell(events.Melee(f"{person.name} {words}."), person)


def assist(fight: Fight, person: Fighter, deed: Deed) -> Act | None:
    friend = fight.named_by(person)
    if friend is None or friend is person or friend.room != person.room or not friend.able:
        return None
    friend.helped_by = max(0, person.level("gun combat"))
    words = f"assists {friend.name}"
    return Act(words, partial(_say, person, words))


def evade(fight: Fight, person: Fighter, deed: Deed) -> Act | None:
    person.evading = True
    return Act("evades", partial(_say, person, "evades"))


def give_up(fight: Fight, person: Fighter, deed: Deed) -> Act | None:
    def perform(site: Site) -> None:
        person.state = "surrendered"
        site.tell(events.Melee(f"{person.name} yields.", callout=f"{person.name} yields"), person)

    return Act("yields", perform)
