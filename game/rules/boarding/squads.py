"""Orders for the people aboard: their text form, and what 'resolve' stands for."""

import re
from itertools import takewhile
from typing import Self

from game.engine.orders import Order
from game.errors import IllegalOrder, suggest
from game.rules.boarding.deeds import ABANDON, HOLD, RESOLVE, Deed, Verb
from game.rules.boarding.interior import Fighter, Interior

HELP = """\
Aboard     hold | resolve | resolve all | assault ROOM | withdraw ROOM | aim | prone | attack PERSON | abandon | yield
           Put people's numbers first to order only them: 1 2 assault bridge, hold"""
_FOR_GOOD = "resolve all"


class SquadOrder(Order, frozen=True):
    """A deed for some people by their numbers, and perhaps one for all the rest."""

    rest: Deed | None = None
    squads: tuple[tuple[tuple[int, ...], Deed], ...] = ()
    for_good: bool = False  # the side is not asked again in this fight

    def __str__(self) -> str:
        if self.for_good:
            return _FOR_GOOD
        parts = [f"{' '.join(str(person + 1) for person in people)} {deed}" for people, deed in self.squads]
        return ", ".join([*parts, str(self.rest)] if self.rest else parts)

    @classmethod
    def parse(cls, inside: Interior, side: int, text: str) -> Self:
        if text == _FOR_GOOD:
            return cls(RESOLVE, for_good=True)
        ours = {str(person + 1): person for person in inside.able_of(side)}
        known = {str(deed): deed for deed in (*deeds_on_offer(inside), Deed(Verb.YIELD))} | {_FOR_GOOD: RESOLVE}
        enemies = (n for n, person in enumerate(inside.people) if person.side != side and person.able)
        attacks = {str(deed): deed for deed in (Deed(Verb.ATTACK, person=n) for n in enemies)}
        rest = None
        squads = []
        for part in re.split("[,;]", text):
            numbers = list(takewhile(str.isdigit, part.split()))
            words = " ".join(part.split()[len(numbers) :])
            if (deed := known.get(words) or attacks.get(words)) is None:
                raise IllegalOrder(f"'{words}' is not an order for the people aboard. {suggest(words, known)}")
            if strangers := [number for number in numbers if number not in ours]:
                raise IllegalOrder(f"Number {strangers[0]} is not one of your able people.")
            if numbers:
                squads.append((tuple(ours[number] for number in numbers), deed))
            else:
                rest = deed
        return cls(rest, tuple(squads))

    def deeds(self, inside: Interior, side: int) -> dict[int, Deed]:
        """For each person that it concerns."""
        deeds = dict.fromkeys(inside.able_of(side), self.rest) if self.rest else {}
        return deeds | {person: deed for people, deed in self.squads for person in people}


def deeds_on_offer(inside: Interior) -> list[Deed]:
    deeds = [HOLD, RESOLVE, Deed(Verb.AIM), Deed(Verb.PRONE)]
    deeds += [Deed(verb, room.name) for verb in (Verb.ASSAULT, Verb.WITHDRAW) for room in inside.rooms]
    if inside.room_with("boat") is not None:
        deeds.append(ABANDON)
    return deeds


def options(inside: Interior) -> list[str]:
    hold, resolve, *others = map(str, deeds_on_offer(inside))
    return [hold, resolve, _FOR_GOOD, *others]


def _can_be_spared(inside: Interior, person: Fighter, enemies: int) -> bool:
    """From holding a compartment, to hunt down the enemy: the side has twice their number, and another stands guard."""
    friends = [inside.people[n] for n in inside.able_of(person.side)]
    guard = next(each for each in friends if each.room == person.room)
    return 0 < 2 * enemies <= len(friends) and person is not guard and not person.station


def resolved(inside: Interior, person: Fighter, owner: int) -> Deed:
    """The bridge decides the ship, so all make for it, except owners who are needed at their stations."""
    bridge = inside.room_with("bridge") or 0
    defending = person.side == owner and inside.sides(bridge) == [owner]
    enemies = [each.room for each in inside.people if each.able and each.side != person.side]
    if person.room == bridge or (defending and person.station):
        if not (defending and _can_be_spared(inside, person, len(enemies))):
            return HOLD
    elif not (defending and enemies):
        return Deed(Verb.ASSAULT, "bridge")
    nearest = min(enemies, key=lambda room: len(inside.way(person.room, room)))
    return Deed(Verb.ASSAULT, inside.rooms[nearest].name)
