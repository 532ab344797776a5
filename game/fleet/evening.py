"""The search for an enemy fleet that makes an even match, judged by simulated battles of that very match.

It goes in bouts of a few battles, each against the fleet that then seems likeliest to be even.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import islice

import numpy as np
from msgspec.structs import replace

from game.engine.ruleset import PlayedOn
from game.engine.supplies import OPEN_SPACE
from game.fleet.bouts import Tally
from game.fleet.forecast import Forecast
from game.fleet.points import DOUBT, Ratings
from game.fleet.skirmish import ESCAPE, LAST_ONE_FLYING, Force, Skirmish
from game.rules import RULE_SETS
from game.space.hexes import Floats

WORK = 3.8  # that the search may do, in the seconds of a `Tally`
WORK_AT_LEISURE = 16.0  # for strangers, or for a player who asks it to keep looking
A_BOUT = 0.3  # the work of one
BETWEEN_BOUTS = 0.03  # the work of choosing one, and of waiting for a frame
STEERING = 3  # times as much work, where captains must find a way round terrain or off the map
LONGEST_BOUT = 16  # battles
FIRST_SEED = 100_000  # beyond those of the odds that are shown, which are then a fresh test

FAIR = math.log(65 / 35)  # a match is fair if each side wins at least 35 of 100 battles
A_BATTLE = 4  # the variance of log-odds that are judged by one even battle
SURE = 0.96  # the chance of a fair match at which the search ends
SURE_ENOUGH = 0.83  # and that will do once its work is spent
EVEN_BY = 150  # the search aims at a match that so many battles could not tell from an even one
SYMMETRY = Tally(won=90, fought=180)  # what is known of a fleet against its copy, with no battle fought

BREADTH = 3  # the fleets that are varied at each step of the climb

# How much likelier to be even a fleet must be, as a log, for the ways in which it differs from Red's first.
ANY_CHANGE = 0.2
EACH_CHANGE = 0.03
A_NEW_CLASS = 0.2
A_LOST_CLASS = 0.4


class Finding(Enum):
    EVEN = auto()
    ONLY_A_COPY = auto()  # no other fleet was shown to be even
    NONE_IS_EVEN = auto()


class Evening:
    """Blue's fleet stays. `red` is the fleet to try next, and once there is a `finding` it is the answer."""

    WORK_FOR_STRANGERS = WORK_AT_LEISURE

    def __init__(
        self,
        skirmish: Skirmish,
        rated: Ratings,
        players: Sequence[str],
        one_of: Collection[str] = (),
        of_strangers: bool = False,
    ) -> None:
        """Red keeps a ship of a class in `one_of`, if any. Strangers never fall back on a copy of Blue."""
        self._skirmish = skirmish
        self._rated = rated
        self.players = list(players)
        self._one_of = one_of
        self.of_strangers = of_strangers
        self.blue, self._first = skirmish.forces
        self._work = self.WORK_FOR_STRANGERS if of_strangers else WORK
        self.tried: list[tuple[Force, Tally]] = []
        self.spent = Tally()
        self.finding: Finding | None = None
        self.red = self._first
        self._a_battle = A_BOUT  # its work, as in the last bout
        self._go_on()

    @property
    def skirmish(self) -> Skirmish:
        return replace(self._skirmish, forces=[self.blue, self.red])

    @property
    def seeds(self) -> range:
        """Those of the next bout."""
        battles = min(LONGEST_BOUT, max(1, round(A_BOUT / self._a_battle)), self._battles_left)
        first = FIRST_SEED + self.spent.fought
        return range(first, first + battles)

    @property
    def progress(self) -> float:
        """The share of its work that it has done. It may end at any point."""
        return min(1, self.spent.work / self._work)

    @property
    def _battles_left(self) -> int:
        return max(0, int((self._work - self.spent.work) / self._a_battle))

    @property
    def _is_symmetrical(self) -> bool:
        """Whether a copy of Blue's fleet can be had, and would meet it on equal terms."""
        skirmish = self._skirmish
        plain = skirmish.objective == LAST_ONE_FLYING and skirmish.aggressor is None and skirmish.peaceful is None
        return plain and len(set(self.players)) == 1 and {*self.blue.ships} <= {*self._rated.flying}

    @property
    def _needs_steering(self) -> bool:
        skirmish = self._skirmish
        is_on_a_map = RULE_SETS[skirmish.rules].played_on is PlayedOn.HEXES
        return is_on_a_map and (skirmish.terrain != OPEN_SPACE or skirmish.objective == ESCAPE)

    def take(self, bout: Tally) -> None:
        """Take Blue's results against `red`, with the `seeds`."""
        if self._needs_steering:
            bout = bout._replace(work=STEERING * bout.work)
        before = next((tally for fleet, tally in self.tried if fleet == self.red), Tally())
        self.tried = [*(each for each in self.tried if each[0] != self.red), (self.red, before.plus(bout))]
        self.spent = self.spent.plus(bout).plus(Tally(work=BETWEEN_BOUTS))
        self._a_battle = bout.work / bout.fought
        self._go_on()

    def keep_looking(self) -> None:
        """Go on from a finding, with all that has been learnt."""
        self._work += WORK_AT_LEISURE
        self.finding = None
        self.red = self._first
        self._go_on()

    def _forecast(self) -> Forecast:
        if not self._is_symmetrical:
            return Forecast(self._rated, self.blue, self.tried, DOUBT)
        has_unrated_ships = not {*self._first.ships} <= {*self._rated.weights}
        return Forecast(self._rated, self.blue, [*self.tried, (self.blue, SYMMETRY)], DOUBT if has_unrated_ships else 0)

    def _go_on(self) -> None:
        forecast = self._forecast()
        likeliest = self._likeliest(forecast)
        known = [*(fleet for fleet, _ in self.tried), likeliest]
        chances = [chance_of_fair(*each) for each in zip(*forecast.against(known), strict=True)]
        best = max(chances)
        if best < SURE and self._battles_left:
            self.red = likeliest
        elif best < SURE_ENOUGH and self._is_symmetrical and not self.of_strangers:
            self.red = self.blue
            self.finding = Finding.ONLY_A_COPY
        else:
            self.red = known[chances.index(best)]
            self.finding = Finding.EVEN if best >= SURE_ENOUGH else Finding.NONE_IS_EVEN

    def _likeliest(self, forecast: Forecast) -> Force:
        """Climb, a ship at a time, to the fleet that is most worth trying."""
        fleets = [self.red, self._first, *(fleet for fleet, _ in self.tried)]
        if {*self.blue.ships} == {*self._first.ships} <= {*self._rated.flying}:  # a copy is then a fair change
            fleets.append(self.blue)
        fleets = [fleet for fleet in fleets if self._suits(fleet)] or [self._first]
        reordered = self._first.in_order(), self.blue.in_order()  # they are tried only as they stand, if at all
        varied: list[Force] = []
        while True:
            ranked = (fleets[place] for place in (-self._promise(forecast, fleets)).argsort(kind="stable"))
            best = list(islice(_distinct(ranked), BREADTH))
            fresh = [fleet for fleet in best if fleet not in varied]
            if not fresh:
                return best[0]
            varied += fresh
            changed = (each for fleet in fresh for each in fleet.variations(self._rated.flying))
            fleets = best + [each for each in changed if each not in reordered and self._suits(each)]

    def _suits(self, fleet: Force) -> bool:
        return not self._one_of or any(name in self._one_of for name in fleet.ships)

    def _promise(self, forecast: Forecast, fleets: Sequence[Force]) -> Floats:
        """The log of how likely each fleet is to be even, less the cost of its changes."""
        leads, variance = forecast.against(fleets)
        spread = variance + A_BATTLE / EVEN_BY
        promise: Floats = -0.5 * (leads**2 / spread + np.log(spread)) - [self._cost(fleet) for fleet in fleets]
        return promise

    def _cost(self, fleet: Force) -> float:
        if not (changes := fleet.changes_from(self._first)):
            return 0
        classes = {*fleet.ships}
        chosen = {*self._first.ships}
        for_classes = A_NEW_CLASS * len(classes - chosen) + A_LOST_CLASS * len(chosen - classes)
        return ANY_CHANGE + EACH_CHANGE * changes + for_classes


def _distinct(fleets: Iterable[Force]) -> Iterator[Force]:
    seen: list[Force] = []
    for fleet in fleets:
        if fleet not in seen:
            seen.append(fleet)
            yield fleet


def chance_of_fair(lead: float, variance: float) -> float:
    """The chance that 100 more battles would come out fair."""
    spread = math.sqrt(2 * (variance + A_BATTLE / 100))
    return (math.erfc((abs(lead) - FAIR) / spread) - math.erfc((abs(lead) + FAIR) / spread)) / 2
