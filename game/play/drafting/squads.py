"""The orders of the people in a fight aboard, while a player is still changing them."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from game.rules.boarding.deeds import HOLD, RESOLVE, Deed
from game.rules.boarding.fight import Fight
from game.rules.boarding.report import deed_in_words
from game.rules.boarding.squads import Repertoire, SquadOrder
from game.rules.boarding.tactics import Deeds, resolved
from game.rules.boarding.turns import Forecast, foresee
from game.words import listed, plural

MOST_FORESEEN = 40  # of a side's people, besides those who are asked about
MOST_SUMMED_UP = 3  # different orders


class SquadDraft:
    """Orders go to the people who are picked, or to all who can carry them out. Last round's orders stand."""

    def __init__(self, fight: Fight, side: int, only: int | None = None) -> None:
        """It can be for `only` the person whose turn it is."""
        self.fight = fight
        self.only = only
        self.side = side
        self.people = people = fight.inside.people
        self.repertoire = Repertoire(fight, side, only)
        self.ours = sorted(self.repertoire.people, key=lambda number: people[number].room)
        last = {number: people[number].order for number in self.repertoire.people}
        self.versions = [
            {number: deed if self.repertoire.allows(number, deed) else HOLD for number, deed in last.items()}
        ]
        self.picked: set[int] = set()
        self._forecasts: dict[tuple[tuple[int, Deed], ...], Forecast] = {}

    @property
    def order(self) -> SquadOrder:
        return SquadOrder.of(self.versions[-1])

    @property
    def addressed(self) -> list[int]:
        return sorted(self.picked) or self.repertoire.people

    def on_offer(self) -> list[Deed]:
        return self.repertoire.open_to_any_of(self.addressed)

    def those_who_can(self, deed: Deed) -> Deeds:
        return {number: deed for number in self.addressed if self.repertoire.allows(number, deed)}

    def with_deed(self, deed: Deed | None) -> Deeds:
        """Return the draft as it would be if this were ordered."""
        return self.versions[-1] | (self.those_who_can(deed) if deed else {})

    def tell(self, deed: Deed) -> None:
        self.versions.append(self.with_deed(deed))
        self.picked.clear()

    def take_up(self, order: SquadOrder) -> None:
        self.versions.append(self.versions[-1] | order.deeds(self.fight, self.side, self.only))

    def pick(self, people: Collection[int]) -> None:
        """Pick some people, or let them go if they are all picked."""
        if self.picked.issuperset(people):
            self.picked.difference_update(people)
        else:
            self.picked.update(people)

    def ours_in(self, compartment: int) -> list[int]:
        return [number for number in self.ours if self.people[number].room == compartment]

    def compartment_of(self, deed: Deed) -> int:
        """Return the compartment that a deed's target is in."""
        if deed.person is None:
            return self.fight.inside.room_with(deed.what or "") or 0
        return self.people[deed.person].room

    @cached_property
    def _resolved(self) -> Deeds:
        return resolved(self.fight, self.side)

    def forecast(self, deeds: Deeds, asked_about: Iterable[int]) -> Forecast:
        wanted = {*self.repertoire.people[:MOST_FORESEEN], *asked_about}
        key = tuple((number, deed) for number, deed in deeds.items() if number in wanted)
        if key not in self._forecasts:
            spelled_out = {number: self._resolved[number] if deed == RESOLVE else deed for number, deed in key}
            self._forecasts[key] = foresee(self.fight, spelled_out)
        return self._forecasts[key]

    def names_of(self, people: Sequence[int]) -> str:
        if len(people) > 2:
            return plural(len(people), "person", "people")
        return listed([self.people[number].name for number in people])

    def in_words(self) -> str:
        order = self.order
        assert order.rest
        if self.only is not None:
            return f"{self.people[self.only].name}: {deed_in_words(self.fight.inside, order.rest)}."
        if len(order.squads) >= MOST_SUMMED_UP:
            return f"Your people have {len(order.squads) + 1} different orders."
        parts = [(self.names_of(people), deed) for people, deed in order.squads]
        parts.append(("The rest" if parts else "Everyone", order.rest))
        return " ".join(f"{who}: {deed_in_words(self.fight.inside, deed)}." for who, deed in parts)
