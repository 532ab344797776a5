"""No two people of one crew have the same name."""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from game.people.character import Character
from game.people.person import Person

LONGEST_STEM = 55  # which leaves room in a name for its number


def as_matched(name: str) -> str:
    """Case and spacing do not tell two names apart."""
    return " ".join(name.casefold().split())


class Names:
    """The names that are in use in a crew."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(map(as_matched, taken))

    def __contains__(self, name: str) -> bool:
        return as_matched(name) in self._taken

    def claim(self, name: str) -> str:
        """Take a name, or if it is in use the same with the first number that is free."""
        if name in self:
            stem = re.sub(r" \d+$", "", name)
            numbered = (f"{stem[:LONGEST_STEM]} {number}" for number in count(2 if stem == name else 1))
            name = next(each for each in numbered if each not in self)
        self._taken.add(as_matched(name))
        return name


def _claim_to_a_name(person: Person | Character) -> tuple[bool, bool]:
    """The lowest has the best claim: characters before the stock crew, and both before prisoners."""
    is_a_prisoner = person.post == "passenger" and person.state in ("surrendered", "dead")
    return is_a_prisoner, not person.named


def tell_apart(people: Sequence[Person | Character]) -> None:
    """Give a number to each person whose name someone with a better claim has too."""
    names = Names(each.name for each in people)
    seen = set()
    for person in sorted(people, key=_claim_to_a_name):
        if as_matched(person.name) in seen:
            person.name = names.claim(person.name)
        seen.add(as_matched(person.name))


def refuse_namesakes(characters: Iterable[Character], aboard: Iterable[str] = ()) -> None:
    """Raise ValueError if two are given one name. A group with a `count` is numbered, and so never clashes."""
    names = Names(aboard)
    for character in (each for each in characters if each.count == 1):
        if character.name in names:
            raise ValueError(f"two people aboard are called '{character.name}'; give each a name of their own")
        names.claim(character.name)
