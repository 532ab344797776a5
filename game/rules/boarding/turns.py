"""One person's turn aboard, from their deed. The rounds play it, and a forecast tries it on a copy."""

from collections.abc import Callable, Mapping
from copy import copy
from math import fsum
from typing import NamedTuple

from msgspec.structs import replace

from game.rules.boarding import acts, aiming, powers
from game.rules.boarding.acts import Act
from game.rules.boarding.combat import Shot
from game.rules.boarding.deeds import FIGHTING, FLEEING, HOLD, PSIONIC, Deed, Verb
from game.rules.boarding.fight import Fight
from game.rules.boarding.interior import Fighter
from game.rules.boarding.moving import make_move

MOST_THREATS = 10  # that a forecast weighs
STEPS_FOR_AN_ACTION = 2

_ACTS: dict[Verb, Callable[[Fight, Fighter, Deed], Act | None]] = {
    Verb.THROW: acts.throw,
    Verb.SEAL: acts.seal,
    Verb.WRECK: acts.wreck,
    Verb.AID: acts.aid,
    Verb.ASSIST: acts.assist,
    Verb.EVADE: acts.evade,
    Verb.YIELD: acts.give_up,
    **dict.fromkeys(PSIONIC, powers.use_power),
}


class Turn(NamedTuple):
    moves: list[str]  # in words
    act: Act | None


def take_turn(fight: Fight, person: Fighter) -> Turn:
    """Make the move, and choose the action. Someone whose deed has come to nothing attacks instead."""
    deed = person.doing or HOLD
    aiming.keep_in_sight(fight.inside, person)
    words, can_act, seal, spare = make_move(fight, person, deed)
    act = None
    if seal and can_act:
        act = acts.force(fight, person, seal)
    elif can_act and deed.verb in _ACTS:
        act = _ACTS[deed.verb](fight, person, deed) or acts.attack(fight, person, HOLD)
    elif can_act and deed.verb in FIGHTING:
        act = acts.attack(fight, person, deed)
    if Verb.AIM in fight.combat.VERBS and can_act and deed.verb not in FLEEING:
        return _with_aim(fight, person, Turn(words, act), spare)
    return Turn(words, act)


def _with_aim(fight: Fight, person: Fighter, turn: Turn, spare: int) -> Turn:
    """Spare steps go on aiming the attack. Someone who takes no action aims with that too, if an enemy is in sight."""
    moves, act = turn
    if act and act.shot:
        aiming.take_aim(act.shot, spare)
        return Turn(moves, act._replace(odds=fight.combat.odds(act.shot))) if spare else turn
    if act:
        aiming.distract(person)
    elif shot := fight.best_of(fight.shots(person)):
        aiming.take_aim(shot, spare + STEPS_FOR_AN_ACTION)
        if aiming.is_aimed(shot):
            return Turn([*moves, f"aims at {shot.target.name}"], None)
    return turn


def assign(fight: Fight, deeds: Mapping[int, Deed]) -> None:
    """Begin a round. Those who hold at their stations work on, and take no part in it."""
    inside = fight.inside
    for number, deed in deeds.items():
        person = inside.people[number]
        person.doing = None if deed == HOLD and fight.is_at_work(person) else deed
    inside.doorways = []
    fight.combat.form_up(inside)


class Prospect(NamedTuple):
    """What one person would do, if nobody else moved first."""

    person: Fighter  # a copy, where the turn would leave them
    turn: Turn | None  # None for someone who works on at a station
    threats: list[Shot]  # at them there


class Forecast(NamedTuple):
    fight: Fight  # a copy
    prospects: dict[int, Prospect]

    @property
    def dealt(self) -> float:
        """In people put down."""
        turns = (each.turn for each in self.prospects.values())
        return fsum(self.fight.worth(turn.act.shot) for turn in turns if turn and turn.act and turn.act.shot)

    @property
    def taken(self) -> float:
        harm = self.fight.combat.harm
        return fsum(harm(shot, shot.target) for each in self.prospects.values() for shot in each.threats)

    def danger_to(self, number: int) -> float:
        """The chance of being hit at least once."""
        safe = 1.0
        for shot in self.prospects[number].threats:
            safe *= 1 - self.fight.combat.odds(shot).chance()
        return 1 - safe


def foresee(fight: Fight, deeds: Mapping[int, Deed]) -> Forecast:
    """Try some of one side's deeds on a copy, and then let each enemy take its best shot from where it stands."""
    inside = replace(fight.inside, people=[copy(each) for each in fight.inside.people], tactics=[])
    trial = fight._replace(inside=inside)
    ours = {number: inside.people[number] for number in deeds}
    party = next((each.party for each in ours.values()), None)
    enemies = inside.enemies_of(party)
    for enemy in enemies:
        enemy.doing = HOLD
    assign(trial, deeds)
    prospects = {n: Prospect(each, take_turn(trial, each) if each.doing else None, []) for n, each in ours.items()}
    near = {room for each in ours.values() for room in (each.room, *inside.open_doors(each.room))}
    threats = [each for each in enemies if each.room in near and not each.deserting and not trial.is_at_work(each)]
    for enemy in threats[:MOST_THREATS]:
        act = acts.attack(trial, enemy, HOLD)
        if act and act.shot and (number := inside.number_of(act.shot.target)) in prospects:
            prospects[number].threats.append(act.shot)
    return Forecast(trial, prospects)
