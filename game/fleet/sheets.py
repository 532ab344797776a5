"""Changes to the sheet of one of a vessel's people, who is given by their number."""

from typing import get_args

from msgspec.structs import replace

from game.engine.condition import as_in_a_file
from game.engine.dice import fresh_luck
from game.fleet.vessel import Vessel
from game.people.careers import roll_character
from game.people.character import profile_of
from game.people.person import Person, State
from game.people.psi import Psi, Talent
from game.people.skills import Skill


def _state_apart_from_wounds(person: Person) -> State | None:
    """Someone who died of an injury stays dead when their wounds are changed."""
    return None if person.state == person.state_by_wounds else person.state


def set_score(vessel: Vessel, number: int, which: int, score: float) -> None:
    person = vessel.people()[number]
    scores = (*person.scores[:which], int(score), *person.scores[which + 1 :])
    wounds = list(map(min, person.wounds, scores))
    vessel.change_person(number, upp=profile_of(scores), wounds=wounds, state=_state_apart_from_wounds(person))


def set_wound(vessel: Vessel, number: int, which: int, wound: float) -> None:
    person = vessel.people()[number]
    wounds = [*person.wounds[:which], wound, *person.wounds[which + 1 :]]
    vessel.change_person(number, wounds=wounds, state=_state_apart_from_wounds(person))


def set_skill(vessel: Vessel, number: int, skill: Skill, level: float) -> None:
    """A level below 0 takes the skill away."""
    skills = {**vessel.people()[number].skills, skill: level}
    vessel.change_person(number, skills={name: each for name, each in skills.items() if each >= 0})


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
