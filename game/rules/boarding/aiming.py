"""Aiming under the Cepheus rules. Spare minor actions are spent on one enemy who is in sight."""

from game.rules.boarding.combat import Shot
from game.rules.boarding.deeds import Verb
from game.rules.boarding.interior import Fighter, Interior

MOST_AIM = 6
KILL_AIM = 2  # damage, for each minor action


def target_of(inside: Interior, person: Fighter) -> Fighter | None:
    return None if person.aims_at is None else inside.people[person.aims_at]


def is_aimed(shot: Shot) -> bool:
    aims_at = shot.attacker.aims_at
    return aims_at is not None and shot.inside.people[aims_at] is shot.target


def take_aim(shot: Shot, steps: int) -> None:
    """A new target starts again from nothing. Only the strict rules allow aiming at one that has just moved."""
    attacker = shot.attacker
    if not is_aimed(shot):
        attacker.lose_aim()
    if not steps or (shot.target.moved and not attacker.strict):
        return
    attacker.aims_at = shot.inside.number_of(shot.target)
    if attacker.doing and attacker.doing.verb is Verb.AIM_TO_KILL:
        attacker.kill = min(MOST_AIM, attacker.kill + KILL_AIM * steps)
    else:
        attacker.aim = min(MOST_AIM, attacker.aim + steps)


def keep_in_sight(inside: Interior, person: Fighter) -> None:
    """Aim is lost on a target who is down, or is out of sight."""
    target = target_of(inside, person)
    if target and not (target.able and target.room in (person.room, *inside.open_doors(person.room))):
        person.lose_aim()


def shake_off_aim(inside: Interior, mover: Fighter) -> None:
    """Aim is lost on a target who moves, except under the strict rules."""
    for person in inside.people:
        if person.aims_at is not None and not person.strict and target_of(inside, person) is mover:
            person.lose_aim()


def distract(person: Fighter) -> None:
    """Under the strict rules, aim is lost by doing anything else."""
    if person.strict:
        person.lose_aim()
