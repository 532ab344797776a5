"""Whose dice are rolled on a real table, and typed in."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from game.people.person import Person

Someone = tuple[int, str]
"""A character's side and name."""

THE_REST = ""  # in place of a name: a side's crews, and its ships' own rolls


class Rollers(Struct, frozen=True):
    """A side that has characters types in only their dice, unless it asks for more."""

    sides: frozenset[int] = frozenset()
    spared: frozenset[Someone] = frozenset()  # those for whom the game rolls all the same
    in_full: frozenset[int] = frozenset()  # the sides that have asked to roll for the rest as well
    with_characters: frozenset[int] = frozenset()
    flown_by_characters: frozenset[int] = frozenset()  # the sides whose characters also make a ship's checks

    def include(self, side: int, who: Person | None) -> bool:
        """Whether a roll is typed in. With nobody to make it, it is the ship's own."""
        if who is None:
            return self.roll_for((side, THE_REST))
        if who.named:
            return self.roll_for((side, who.name))
        return self.roll_for((side, THE_REST)) and (side in self.in_full or side not in self.with_characters)

    def roll_for(self, someone: Someone) -> bool:
        side, name = someone
        if side not in self.sides or someone in self.spared:
            return False
        return name != THE_REST or side in self.in_full or side not in self.flown_by_characters

    def switched(self, someone: Someone, is_on: bool, characters: Iterable[Someone]) -> "Rollers":
        """Switching on one of a side that had no real dice leaves the others of it as they were."""
        side, name = someone
        spared = set(self.spared)
        if side not in self.sides:
            spared |= {(side, THE_REST), *(each for each in characters if each[0] == side)}
        in_full = self.in_full
        if name == THE_REST:
            in_full = in_full | {side} if is_on else in_full - {side}
        spared = spared - {someone} if is_on else spared | {someone}
        return replace(self, sides=self.sides | {side}, spared=frozenset(spared), in_full=in_full)

    def for_sides(self, sides: Iterable[int]) -> "Rollers":
        """A side that gives up its real dice starts afresh if it takes them up again."""
        kept = frozenset(sides)
        return Rollers(kept, frozenset(each for each in self.spared if each[0] in kept), self.in_full & kept)

    def without(self, sides: list[int]) -> "Rollers":
        return replace(self, sides=self.sides.difference(sides))
