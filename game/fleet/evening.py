"""The search for an enemy fleet that makes an even match, judged by simulated battles of that very match."""

from collections.abc import Collection, Sequence
from enum import Enum, auto

from game.fleet.points import Ratings
from game.fleet.skirmish import Force

MOST_TRIES = 30
LOOK_EVERY = 4  # battles


class Finding(Enum):
    TOO_SOON = auto()
    TRY_ANOTHER = auto()
    EVEN = auto()
    NONE_IS_EVEN = auto()


class Evening:
    """Blue's fleet stays, and `red` changes. The same battles lead to the same fleet, however fast they come in."""

    def __init__(self, rated: Ratings, forces: Sequence[Force], battles: int, one_of: Collection[str] = ()) -> None:
        """A match is even once it has stood for so many `battles`. Red keeps a ship of a class in `one_of`, if any."""
        self.rated = rated
        self.blue, self.red = forces
        self.battles = battles
        self.one_of = one_of
        self.rejected: list[Force] = []
        self._leads: list[float] = []  # how uneven each of those was

    def judge(self, results: Sequence[float]) -> Finding:
        """Take Blue's results against `red` so far: 1 for a win and a half for a draw.

        If the search gives up, `red` is the fleet that came nearest.
        """
        forces = [self.blue, self.red]
        for fought in range(LOOK_EVERY, len(results) + 1, LOOK_EVERY):
            won = sum(results[:fought])
            scores = won, fought - won
            if not self.rated.uneven(forces, scores, self.battles):
                continue
            self.rejected.append(self.red)
            self._leads.append(abs(self.rated.settled_lead(forces, scores)))
            if len(self.rejected) > MOST_TRIES:
                self.red = self.rejected[self._leads.index(min(self._leads))]
                return Finding.NONE_IS_EVEN
            self.red = self.rated.better_match(forces, scores, self.rejected, self.one_of)
            return Finding.TRY_ANOTHER
        return Finding.EVEN if len(results) >= self.battles else Finding.TOO_SOON
