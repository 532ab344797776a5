"""How someone aboard spends their minor actions: moving, closing in, reloading and taking cover. No dice are rolled."""

from typing import NamedTuple

from game.people.psi import Power
from game.rules.boarding import aiming
from game.rules.boarding.deeds import ADVANCING, FIGHTING, FLEEING, Deed, Verb
from game.rules.boarding.fight import Fight
from game.rules.boarding.interior import Fighter, Range, Seal, Stance

_STANCES: dict[Verb, Stance] = {
    Verb.PRONE: "prone",
    Verb.HOLD: "crouched",
    Verb.AIM: "crouched",
    Verb.AIM_TO_KILL: "crouched",
}


class Move(NamedTuple):
    words: list[str]  # for each thing done, such as "moves to the hold"
    can_act: bool
    stopped_by: Seal | None
    spare: int  # the steps that are left without giving up the action


def leave_cover(person: Fighter) -> None:
    person.stance = "standing"
    person.covered = False
    person.chipped = 0
    person.lose_aim()


def enter(person: Fighter, room: int) -> None:
    person.room = room
    person.closed = 0
    leave_cover(person)


def _goal(fight: Fight, person: Fighter, deed: Deed) -> int | None:
    """Only those who are running away leave an enemy behind. An attack or a charge goes after its enemy."""
    inside = fight.inside
    if deed.verb is Verb.ABANDON:
        return inside.room_with(inside.way_out)
    if deed.verb is not Verb.WITHDRAW and inside.enemies_in(person.room, person.party):
        return None
    if deed.verb is Verb.CHARGE:
        rooms = sorted({each.room for each in inside.enemies_of(person.party)})
        return min(rooms, key=lambda room: len(inside.way(person.room, room, person.party)), default=None)
    if deed.verb is Verb.ATTACK and (quarry := fight.named_by(person)) and quarry.able:
        in_sight = quarry.room in inside.open_doors(person.room) and not person.wielded.hand_to_hand
        return None if in_sight else quarry.room
    return inside.room_with(deed.what or "") if deed.verb in (*ADVANCING, Verb.WITHDRAW) else None


def _walk(fight: Fight, person: Fighter, deed: Deed, steps: int) -> Seal | None:
    """An advance stops where an enemy is in sight, and nobody runs past one. Return the door that stops them."""
    inside = fight.inside
    goal = _goal(fight, person, deed)
    for room in [] if goal is None else inside.way(person.room, goal, person.party)[:steps]:
        if seal := inside.seal_against(person.party, person.room, room):
            return seal
        if own := inside.seal_on(person.room, room):
            inside.seals = [each for each in inside.seals if each is not own]
        enter(person, room)
        person.moved += 1
        if inside.enemies_in(room, person.party) or (deed.verb not in (*FLEEING, Verb.CHARGE) and fight.shots(person)):
            break
    return None


def _range_wanted(fight: Fight, person: Fighter, verb: Verb) -> Range | None:
    """A hand weapon comes within reach, a gun charges all the way, and a telepath goes as near as their points need."""
    if verb is Verb.PSI_ASSAULT:
        return max((each for each in Range if person.can_use(Power.ASSAULT, fight.metres(each))), default=None)
    if person.wielded.hand_to_hand and verb in (*ADVANCING, Verb.ATTACK, Verb.CHARGE):
        return fight.combat.HAND_REACH
    return Range.PERSONAL if verb is Verb.CHARGE else None


def _too_far(fight: Fight, person: Fighter, verb: Verb) -> Range | None:
    """The range to the enemy in the compartment, if a person has yet to close it."""
    if (wanted := _range_wanted(fight, person, verb)) is None:
        return None
    enemies = fight.inside.enemies_in(person.room, person.party)
    if verb is Verb.PSI_ASSAULT:
        enemies = [each for each in enemies if each is fight.named_by(person)]
    nearest = min((fight.range(person, each) for each in enemies), default=wanted)
    return nearest if nearest > wanted else None


def _close_in(fight: Fight, person: Fighter, verb: Verb, steps: int) -> int:
    """Return the steps that it takes."""
    for step in range(steps):
        if (between := _too_far(fight, person, verb)) is None:
            return step
        person.closed += fight.combat.bands_closed(between)
        leave_cover(person)
    return steps


def _must_get_up(fight: Fight, person: Fighter, deed: Deed) -> bool:
    """Nobody moves, or strikes with a hand weapon, while they are lying down."""
    if person.stance != "prone" or deed.verb is Verb.PRONE:
        return False
    has_a_way_to_go = _goal(fight, person, deed) not in (None, person.room) or _too_far(fight, person, deed.verb)
    return person.wielded.hand_to_hand or bool(has_a_way_to_go)


def make_move(fight: Fight, person: Fighter, deed: Deed) -> Move:
    free, most, to_move = fight.combat.steps(fight.inside, person)
    words = []
    used = 0
    person.moved = 0
    person.evading = False
    if _must_get_up(fight, person, deed):
        person.stance = _STANCES.get(deed.verb, "standing")
        used += 1
        words.append("gets up")
    paces = max(1, most - to_move) - used
    seal = _walk(fight, person, deed, paces)
    if person.moved:
        words.append(f"moves to the {fight.inside.rooms[person.room].name}")
    if closing := _close_in(fight, person, deed.verb, paces - person.moved):
        words.append("closes in")
    if person.moved or closing:
        used += person.moved + closing + to_move
        aiming.shake_off_aim(fight.inside, person)
    must_reload = deed.verb in FIGHTING and not fight.is_loaded(person)
    if used < most and person.fired and (must_reload or deed.verb is Verb.RELOAD):
        person.fired = 0
        used += 1
        words.append("reloads")
    stance = _STANCES.get(deed.verb, person.stance)
    in_the_open = not person.covered or stance != person.stance
    if used < free and in_the_open and not person.closed and deed.verb not in FLEEING:
        person.stance = stance
        person.covered = True
        used += 1
    if used:
        aiming.distract(person)
    fight.combat.spend_steps(fight.inside, person, used)
    return Move(words, used <= free, seal, max(0, free - used))
