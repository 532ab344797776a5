"""What a rule set supplies beyond its battles: its paper, and how to stage a skirmish."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

from game.engine import events
from game.engine.board import B
from game.engine.sheets import Tally
from game.people.person import CHARACTERISTICS, DEX, END, STR, Person

Grid = list[list[Any]]
"""A table, headings first."""

OPEN_SPACE = "open space"


class Handouts(Generic[B]):
    """The rule set's part of the print kit and of exported tables."""

    def station_card(self, board: B, index: int, person: int) -> list[Grid]:
        """What one of a ship's characters can do at their station, and with what numbers."""
        return []

    def fighters(self, board: B, index: int) -> Sequence[Any]:
        """A ship's people, in their order, as a fight aboard would find them. Rules with no such fights have none."""
        return []

    def fighting_figures(self, person: Any) -> dict[str, str]:
        """What one of the `fighters` attacks with and is protected by, under the same headings for everyone."""
        raise NotImplementedError

    def wound_tallies(self, person: Person) -> list[Tally]:
        """They come in the order in which wounds are taken."""
        return [Tally(CHARACTERISTICS[each], person.scores[each], person.wounds[each]) for each in (END, STR, DEX)]

    def missile_counters(self, board: B, index: int) -> list[list[str]]:
        """The lines of each counter that a ship needs for its missiles in flight."""
        return []

    def summary(self) -> list[Grid]:
        """The rules in a page."""
        raise NotImplementedError

    def measurements(self, board: B, index: int, move: events.Move | None) -> dict[str, object]:
        """A ship's figures at the end of a turn, with the same keys for every ship. `move` is that turn's."""
        raise NotImplementedError


class Staging:
    """The parts of a skirmish's scenario that depend on the rules, as its file would give them."""

    terrains: tuple[str, ...] = ()  # besides open space
    for_characters: Mapping[str, Any] = {}  # the scenario's keys when a ship has named people

    def can_board(self, design: Any) -> bool:
        """Whether a ship of a class has people to board another and take it."""
        return False

    def boarding_party(self, count: int, skill: int) -> dict[str, Any]:
        """The keys that put some nameless marines aboard a ship."""
        party = {"name": "Boarder", "post": "marine", "count": count, "named": False, "other_skills": skill}
        return {"condition": {"people": [party]}}

    def setting(self, terrain: str, seed: int) -> dict[str, Any]:
        """The scenario's own keys."""
        raise NotImplementedError

    def place(self, side: int, sides: int, number: int) -> dict[str, Any]:
        """The keys that place a side's ship."""
        return {}

    def crew(self, skill: int) -> dict[str, Any]:
        """The keys for a crew whose skill is from 0 to 3."""
        raise NotImplementedError

    def way_out(self) -> dict[str, Any]:
        """The keys of the first side's objective to escape."""
        return {}
