"""The people aboard, and what an order would have them do, in words."""

from typing import Any

from game.engine.board import Board, Decision
from game.rules import offers
from game.rules.boarding.deeds import Deed, Verb
from game.rules.boarding.fight import Fight
from game.rules.boarding.interior import DESERTERS, Fighter, Interior
from game.rules.boarding.rounds import SquadOrders, whose_turn
from game.rules.boarding.tactics import resolved
from game.rules.boarding.turns import Forecast, foresee
from game.words import listed, plural

COVER = ("no cover", "light cover", "heavy cover")
_DEEDS = {
    Verb.RESOLVE: "do what seems best",
    Verb.ASSAULT: "assault the {}",
    Verb.WITHDRAW: "withdraw to the {}",
    Verb.THROW: "throw into the {}",
    Verb.SEAL: "seal the doors",
    Verb.ABANDON: "abandon the fight",
    Verb.PRONE: "lie prone",
    Verb.WRECK: "wreck the {}",
    Verb.AID: "give first aid",
    Verb.RUSH: "rush the {}",
    Verb.PSI_ASSAULT: "assault the mind of {}",
    Verb.TELEPORT: "teleport to the {}",
    Verb.GRIP: "grip the {}",
    Verb.DOSE: "take a dose of {}",
}


def arms_in_words(fight: Fight, person: Fighter) -> str:
    weapon = person.wielded
    arms = [weapon.name]
    if fight.combat.COUNTS_ROUNDS and weapon.rounds:
        arms = [f"{weapon.name} ({weapon.rounds - person.fired} of {weapon.rounds} rounds left)"]
    if person.grenades:
        arms.append(plural(person.grenades, "grenade"))
    return ", ".join([*arms, "no armour" if person.armour == "none" else person.armour])


def state_of(fight: Fight, person: Fighter) -> str:
    """Such as "wounded: Str 7, Dex 9, End 2"."""
    is_hurt = person.hurt and person.state != "dead"
    return f"{person.condition}: {fight.combat.wounds_in_words(person)}" if is_hurt else person.condition


def order_of_initiative(fight: Fight) -> list[int]:
    """Return those who are able and have an initiative, the first to act first."""
    people = fight.inside.people
    numbers = [number for number, each in enumerate(people) if each.able and each.initiative is not None]
    return sorted(numbers, key=lambda number: fight.combat.rank(people[number]), reverse=True)


def describe(fight: Fight, person: Fighter) -> str:
    state = [person.condition]
    if person.able and person.covered and fight.inside.rooms[person.room].cover:
        state.append("in cover" if person.stance == "standing" else f"{person.stance} in cover")
    if person.deserting:
        state.append("deserting")
    if person.dazed:
        state.append("dazed")
    if person.gripping:
        state.append(f"gripping the {person.gripping}")
    sentences = [
        f"{person.name}: {', '.join(state)}",
        arms_in_words(fight, person).capitalize(),
        fight.combat.sheet(person),
        person.skills_in_words(),
    ]
    return ". ".join(sentences) + "."


def describe_room(fight: Fight, number: int) -> str:
    room = fight.inside.rooms[number]
    return f"{room.name.capitalize()}: {COVER[room.cover]}, {fight.combat.RANGES[room.range]} range"


def deck_in_words(board: Board[Any], index: int) -> list[str]:
    """Each compartment of a ship, with its doors and who is in it. A ship with no deck plan in use gives nothing."""
    if not board.ships[index].aboard:
        return []
    fight = Fight.aboard(board.ships[index])
    words = []
    for room in range(len(fight.inside.rooms)):
        words += _room_in_words(board, fight, room)
    return words


def _room_in_words(board: Board[Any], fight: Fight, room: int) -> list[str]:
    inside = fight.inside
    words = [f"{describe_room(fight, room)}."]
    if doors := [inside.rooms[other].name for other in inside.open_doors(room)]:
        words.append(f"Its doors lead to {listed(doors)}.")
    for other in inside.doors(room):
        if seal := inside.seal_on(room, other):
            sealer = "Deserters" if seal.side == DESERTERS else board.sides[seal.side]
            words.append(f"{sealer} sealed its door to {inside.rooms[other].name}.")
    people = [
        f"{person.name}, number {number} of {board.sides[person.side]}, is here, {state_of(fight, person)}."
        for number, person in enumerate(inside.people, 1)
        if person.room == room
    ]
    return words + (people or ["Nobody is here."])


def deed_in_words(inside: Interior, deed: Deed) -> str:
    """Such as "withdraw to the hold" or "attack Gunner"."""
    what = deed.what if deed.person is None else inside.people[deed.person].name
    if deed.verb in _DEEDS:
        return _DEEDS[deed.verb].format(what)
    return f"{deed.verb} {what}" if what else deed.verb.value


def prospect_in_words(forecast: Forecast, number: int) -> str:
    """Such as "moves to the hold and attacks Gunner, 42%"."""
    person, turn, _ = forecast.prospects[number]
    if turn is None:
        return f"works the {person.station}"
    moves, act = turn
    if act is None:
        return listed(moves) if moves else "waits"
    words = listed([*moves, act.words])
    if act.odds:
        words += f", {act.odds.chance():.0%}"
    if shot := act.shot:
        friends = (each for each in shot.victims if each.able and each.party == person.party)
        if caught := sum(forecast.fight.combat.harm(shot, each) > 0 for each in friends):
            words += f", which may hurt {caught} of your own"
    return words


def advise(board: Board[Any], decision: Decision) -> list[str]:
    """For the terminal. In a fight aboard: who is where, and the odds of what 'resolve' would do."""
    if decision.kind != SquadOrders.KIND:
        return offers.advise(board, decision)
    fight = Fight.aboard(board.ships[decision.ship])
    inside = fight.inside
    lines = []
    for room in range(len(inside.rooms)):
        people = [(n, each) for n, each in enumerate(inside.people, 1) if each.room == room]
        who = [f"{n} {each.name} ({board.sides[each.side]}, {state_of(fight, each)})" for n, each in people]
        doors = [inside.rooms[n].name + (" (sealed)" if inside.seal_on(room, n) else "") for n in inside.doors(room)]
        lines.append(f"{describe_room(fight, room)}; doors to {', '.join(doors) or 'nowhere'}. {'; '.join(who)}")
    deeds = resolved(fight, decision.side)
    if (person := whose_turn(inside, decision)) is not None:
        deeds = {person: deeds[person]}
    forecast = foresee(fight, deeds)
    lines.append("resolve stands for:")
    return lines + [f"{n + 1} {deed}: {prospect_in_words(forecast, n)}" for n, deed in sorted(deeds.items())]
