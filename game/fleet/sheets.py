"""Changes to the sheet of one of a vessel's people, who is given by their number."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from game.content.importing.skill_lists import typed_skills
from game.engine.condition import as_in_a_file
from game.engine.dice import fresh_luck
from game.fleet.vessel import Vessel
from game.people.careers import roll_character
from game.people.character import scores_of, typed_profile, weapon_keys
from game.people.person import Person, State
from game.people.psi import Psi, Talent
from game.people.skills import SKILL_AT
from game.words import plain


def _state_apart_from_wounds(person: Person) -> State | None:
    """Someone who died of an injury stays dead when their wounds are changed."""
    return None if person.state == person.state_by_wounds else person.state


def set_name(vessel: Vessel, number: int, name: str) -> None:
    """One of the stock crew who is given a name becomes a character, and keeps the crew's skill only at their post."""
    person = vessel.people()[number]
    if person.named:
        vessel.change_person(number, name=name)
        return
    skills = dict(person.skills)
    if (skill := SKILL_AT.get(person.post)) and person.other_skills >= 0:
        skills[skill] = person.level(skill)
    vessel.change_person(number, name=name, named=True, skills=skills, other_skills=None)


def set_upp(vessel: Vessel, number: int, typed: str) -> None:
    person = vessel.people()[number]
    upp = typed_profile(typed)
    wounds = list(map(min, person.wounds, scores_of(upp)))
    vessel.change_person(number, upp=upp, wounds=wounds, state=_state_apart_from_wounds(person))


def set_weapons(vessel: Vessel, number: int, carried: Sequence[str]) -> None:
    """The first is in hand."""
    vessel.change_person(number, **weapon_keys(carried))


def set_wound(vessel: Vessel, number: int, which: int, wound: float) -> None:
    person = vessel.people()[number]
    wounds = [*person.wounds[:which], wound, *person.wounds[which + 1 :]]
    vessel.change_person(number, wounds=wounds, state=_state_apart_from_wounds(person))


def set_skill(vessel: Vessel, number: int, skill: str, level: float) -> None:
    """A level below 0 takes the skill away."""
    skills = {**vessel.people()[number].skills, skill: level}
    vessel.change_person(number, skills={name: each for name, each in skills.items() if each >= 0})


def add_skills(vessel: Vessel, number: int, typed: str) -> None:
    """Take a list such as "Piloting-2, Zero-G-1". A skill that they have already gets the new level."""
    added = typed_skills(typed)
    replaced = set(map(plain, added))
    kept = {name: level for name, level in vessel.people()[number].skills.items() if plain(name) not in replaced}
    vessel.change_person(number, skills=kept | added)


def roll_career(vessel: Vessel, number: int, service: str, terms: int) -> str:
    """Roll their characteristics and skills anew, and return how they leave the service."""
    person = vessel.people()[number]
    sheet, life = roll_character(service, terms, person.post, fresh_luck())
    vessel.change_person(number, **sheet, named=True, other_skills=None, wounds=(0, 0, 0), state=None, rads=0)
    return f"{person.name} leaves the service as {life.title}, with {life.fortune}."


def set_psi(vessel: Vessel, number: int, psi: Psi | None) -> None:
    vessel.change_person(number, psi=as_in_a_file(psi))


def _psi_of(vessel: Vessel, number: int) -> Psi:
    return vessel.people()[number].psi or Psi(1)


def set_psi_level(vessel: Vessel, number: int, level: float) -> None:
    """At level 0 they are no psion."""
    set_psi(vessel, number, replace(_psi_of(vessel, number), level=int(level), spent=0) if level else None)


def set_psi_spent(vessel: Vessel, number: int, points: float) -> None:
    set_psi(vessel, number, replace(_psi_of(vessel, number), spent=int(points)))


def set_talent(vessel: Vessel, number: int, talent: Talent, has_it: bool) -> None:
    psi = _psi_of(vessel, number)
    talents = (each for each in get_args(Talent) if (has_it if each == talent else each in psi.talents))
    set_psi(vessel, number, replace(psi, talents=tuple(talents)))
