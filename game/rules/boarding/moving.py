"""How someone aboard spends their minor actions: moving, closing in, reloading and taking cover. No dice are rolled."""

from typing import NamedTuple

from game.people.arms import weapons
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


def leave_cover(person: Fighter) -> None:
    person.stance = "standing"
    person.covered = False
    person.chipped = 0
    person.aim = 0
    person.kill = 0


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
        in_sight = quarry.room in inside.open_doors(person.room) and not weapons()[person.weapon].hand_to_hand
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


def _close_in(fight: Fight, person: Fighter, verb: Verb, steps: int) -> int:
    """A hand weapon comes within reach, and a gun charges all the way. Return the steps that it takes."""
    has_a_blade = weapons()[person.weapon].hand_to_hand
    if not (verb is Verb.CHARGE or (has_a_blade and verb in (*ADVANCING, Verb.ATTACK))):
        return 0
    wanted = fight.combat.HAND_REACH if has_a_blade else Range.PERSONAL
    enemies = fight.inside.enemies_in(person.room, person.party)
    for step in range(steps):
        nearest = min((fight.range(person, each) for each in enemies), default=wanted)
        if nearest <= wanted:
            return step
        person.closed += fight.combat.bands_closed(nearest)
        leave_cover(person)
    return steps


def make_move(fight: Fight, person: Fighter, deed: Deed) -> Move:
    free, most = fight.combat.steps(fight.inside, person)
    words = []
    person.moved = 0
    person.evading = False
    seal = _walk(fight, person, deed, most)
    used = person.moved
    if used:
        words.append(f"moves to the {fight.inside.rooms[person.room].name}")
    if closing := _close_in(fight, person, deed.verb, most - used):
        used += closing
        words.append("closes in")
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
    fight.combat.spend_steps(fight.inside, person, used, max(0, free - used))
    return Move(words, used <= free, seal)
