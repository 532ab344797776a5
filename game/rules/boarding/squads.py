"""Orders for the people aboard: who can be told what, and their text form."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from typing import Self

from game.engine.board import spoken
from game.engine.orders import Order
from game.errors import IllegalOrder, suggest
from game.rules.boarding import acts
from game.rules.boarding.deeds import ABANDON, HOLD, RESOLVE, Deed, Verb
from game.rules.boarding.fight import Fight
from game.rules.boarding.interior import Fighter
from game.rules.boarding.powers import powers_of

HELP = """\
Aboard     hold | resolve | resolve all | assault ROOM | withdraw ROOM | attack PERSON | charge | throw ROOM
           seal | abandon | yield{own}
           Put people's numbers first to order only them: 1 2 assault bridge, hold
A psion    psi assault PERSON | teleport ROOM | enhance strength | enhance endurance | regenerate
           grip STATION | dose DRUG"""
FOR_GOOD = "resolve all"
_FOLLOWED_BY = {Verb.WRECK: " PART", Verb.RUSH: " ROOM", Verb.ASSIST: " PERSON"}


def help_with(verbs: Iterable[Verb]) -> str:
    """For a rule set that has these verbs of its own."""
    return HELP.format(own="".join(f" | {verb}{_FOLLOWED_BY.get(verb, '')}" for verb in verbs))


def _open_to_all(fight: Fight, side: int) -> Iterator[Deed]:
    inside = fight.inside
    yield from (HOLD, RESOLVE, Deed(Verb.CHARGE))
    for verb in (Verb.AIM, Verb.AIM_TO_KILL, Verb.PRONE, Verb.EVADE):
        if verb in fight.combat.VERBS:
            yield Deed(verb)
    for verb in (Verb.ASSAULT, Verb.WITHDRAW):
        yield from (Deed(verb, room.name) for room in inside.rooms)
    if inside.room_with(inside.way_out) is not None:
        yield ABANDON
    yield Deed(Verb.YIELD)
    enemies = (number for number, each in enumerate(inside.people) if each.able and each.party != side)
    yield from (Deed(Verb.ATTACK, person=number) for number in enemies)


def _open_to(fight: Fight, person: Fighter) -> Iterator[Deed]:
    """What depends on where someone is, and on what they carry."""
    inside = fight.inside

    def may(verb: Verb) -> bool:
        return verb in fight.combat.VERBS and fight.combat.can(person, verb)

    if acts.to_throw(person):
        rooms = (person.room, *inside.open_doors(person.room))
        yield from (Deed(Verb.THROW, inside.rooms[n].name) for n in rooms if inside.enemies_in(n, person.party))
    if acts.doors_to_seal(fight, person):
        yield Deed(Verb.SEAL)
    if may(Verb.RELOAD) and person.fired:
        yield Deed(Verb.RELOAD)
    if may(Verb.AID) and acts.patient_of(fight, person):
        yield Deed(Verb.AID)
    if may(Verb.WRECK):
        yield from (Deed(Verb.WRECK, part) for part in acts.parts_at_hand(fight, person))
    if may(Verb.RUSH):
        yield from (Deed(Verb.RUSH, room.name) for room in inside.rooms)
    if may(Verb.ASSIST):
        beside = (n for n in inside.able_of(person.party) if inside.people[n].room == person.room)
        yield from (Deed(Verb.ASSIST, person=n) for n in beside if inside.people[n] is not person)
    yield from powers_of(fight, person)


class Repertoire:
    """The deeds that one side's people can be given just now."""

    def __init__(self, fight: Fight, side: int, only: int | None = None) -> None:
        """It can be for `only` one of them."""
        self.people = fight.inside.able_of(side) if only is None else [only]
        self._names = [spoken(each.name) for each in fight.inside.people]
        self._common = dict.fromkeys(_open_to_all(fight, side))
        self._own = {number: dict.fromkeys(_open_to(fight, fight.inside.people[number])) for number in self.people}

    def allows(self, number: int, deed: Deed) -> bool:
        return deed in self._common or deed in self._own[number]

    def open_to_any_of(self, people: Iterable[int]) -> list[Deed]:
        return [*self._common, *dict.fromkeys(deed for number in people for deed in self._own[number])]

    def by_their_words(self) -> dict[str, Deed]:
        """Someone is given by their number, or by their name if nobody else has it."""
        deeds = self.open_to_any_of(self.people)
        names = [(self._names[deed.person], deed) for deed in deeds if deed.person is not None]
        named = {f"{deed.verb} {name}": deed for name, deed in names if self._names.count(name) == 1}
        return named | {str(deed): deed for deed in deeds}

    def options(self) -> list[str]:
        """Without yielding, or the orders that name someone."""
        deeds = self.open_to_any_of(self.people)
        hold, resolve, *others = (str(each) for each in deeds if each.person is None and each.verb is not Verb.YIELD)
        return [hold, resolve, FOR_GOOD, *others]


class SquadOrder(Order, frozen=True):
    """A deed for some people by their numbers, and perhaps one for all the rest."""

    rest: Deed | None = None
    squads: tuple[tuple[tuple[int, ...], Deed], ...] = ()
    for_good: bool = False  # the side is not asked again in this fight

    def __str__(self) -> str:
        if self.for_good:
            return FOR_GOOD
        parts = [f"{' '.join(str(person + 1) for person in people)} {deed}" for people, deed in self.squads]
        return ", ".join([*parts, str(self.rest)] if self.rest else parts)

    @classmethod
    def of(cls, deeds: Mapping[int, Deed]) -> Self:
        """From a deed for each of a side's people. The commonest is given to the rest."""
        squads: dict[Deed, list[int]] = {}
        for number, deed in deeds.items():
            squads.setdefault(deed, []).append(number)
        rest = max(squads, key=lambda deed: len(squads[deed]))
        return cls(rest, tuple((tuple(people), deed) for deed, people in squads.items() if deed != rest))

    @classmethod
    def parse(cls, repertoire: Repertoire, text: str) -> Self:
        if text == FOR_GOOD:
            return cls(RESOLVE, for_good=True)
        ours = {str(person + 1): person for person in repertoire.people}
        known = repertoire.by_their_words() | {FOR_GOOD: RESOLVE}
        rest = None
        squads = []
        for part in re.split("[,;]", text):
            numbers = list(takewhile(str.isdigit, part.split()))
            words = " ".join(part.split()[len(numbers) :])
            if (deed := known.get(words)) is None:
                raise IllegalOrder(f"'{words}' is not an order that your people can carry out. {suggest(words, known)}")
            for number in numbers:
                if number not in ours:
                    raise IllegalOrder(f"Number {number} is not one of your able people.")
                if not repertoire.allows(ours[number], deed):
                    raise IllegalOrder(f"Number {number} cannot {deed} just now.")
            if numbers:
                squads.append((tuple(ours[number] for number in numbers), deed))
            else:
                rest = deed
        return cls(rest, tuple(squads))

    def deeds(self, fight: Fight, side: int, only: int | None = None) -> dict[int, Deed]:
        """For each person that it concerns. Those of the rest who cannot do as they are told hold."""
        deeds = {}
        if self.rest == RESOLVE:
            deeds = dict.fromkeys(fight.inside.able_of(side) if only is None else [only], RESOLVE)
        elif self.rest:
            repertoire = Repertoire(fight, side, only)
            deeds = {each: self.rest if repertoire.allows(each, self.rest) else HOLD for each in repertoire.people}
        return deeds | {person: deed for people, deed in self.squads for person in people}
