"""The class race. Each racer has a battle of their own on the same course, so nobody waits and nobody collides."""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from game.content.catalogue import AnyScenario, load_scenario
from game.engine import events
from game.errors import Refusal
from game.folders import ASSETS
from game.play.battle import Battle
from game.records.motion import Motion, motion_of
from game.rules.vector.courses import reaches
from game.school.entries import FAILED, PASSED, UNFINISHED, Entry, new_id
from game.school.logbook import Logbook
from game.school.names import learner_called
from game.space.hexes import Hex, straight_line
from game.words import listed, plural

MINUTES = 10  # that a class has for it
MOST_AT_ONE_SCREEN = 6


def racers_called(typed: str, known: list[str]) -> list[str]:
    """Read the names of those who are to race at one screen."""
    names: list[str] = []
    for name in filter(str.strip, typed.split(",")):
        names.append(learner_called(name, known + names))
    if not 1 <= len(set(names)) == len(names) <= MOST_AT_ONE_SCREEN:
        raise Refusal(f"Give 1 to {MOST_AT_ONE_SCREEN} different names, with commas between.")
    return names


@cache
def course() -> AnyScenario:
    return load_scenario(ASSETS / "class-race.toml")


class Racer:
    def __init__(self, name: str) -> None:
        self.name = name
        (side,) = course().sides
        ships = [replace(side.ships[0], name=name)]
        self.battle = Battle(replace(course(), sides=[replace(side, ships=ships)]))

    @property
    def _moves(self) -> list[events.Move]:
        history = self.battle.history
        return history.latest(events.Move, self.battle.board.turn, len(history.events))

    @property
    def track(self) -> list[Hex]:
        return [*(move.start[0] for move in self._moves), self.battle.board.fleet.position_of(0)]

    @property
    def has_moved(self) -> bool:
        return self.battle.board.turn > 1 or self.battle.result is not None

    @property
    def motion(self) -> Motion:
        board = self.battle.board
        return motion_of(self._moves, 0, board.fleet.velocity_of(0), board.hex_metres, board.turn_seconds)

    @property
    def seconds(self) -> float | None:
        """To the moment within its last move at which it reached the last gate. None if it has not."""
        board = self.battle.board
        goal = board.goals[0]
        if goal.state != "met":
            return None
        share = reaches(goal.objective.places[-1], goal.objective.radius, *self.track[-2:]) or 0
        seconds: float = round((board.turn - 1 + share) * board.turn_seconds, 1)
        return seconds

    def rank(self) -> tuple[float, ...]:
        """The finishers by their times, and then the rest by their gates and how near the next one they are."""
        board = self.battle.board
        if self.seconds is not None:
            return 0, self.seconds
        gates = board.ships[0].gates
        q, r = board.goals[0].objective.places[gates]
        here_q, here_r = board.fleet.position_of(0)
        return 1, -gates, straight_line(q - here_q, r - here_r)

    def progress(self) -> str:
        if self.seconds is not None:
            return f"{self.seconds:.1f} s"
        return f"{plural(self.battle.board.ships[0].gates, 'gate')}, turn {self.battle.board.turn}"


class Standing(NamedTuple):
    place: int  # those who tie share one
    racer: Racer


class Race:
    def __init__(self, logbook: Logbook) -> None:
        self.logbook = logbook
        self.id = new_id()
        self.racers: dict[str, Racer] = {}
        self.away: set[str] = set()  # racers who have left it, and may come back
        self.best = logbook.best_race(course().title)  # before this one
        self.over = False
        self._standings: tuple[object, list[Standing]] = None, []

    def enter(self, name: str) -> Racer:
        if name not in self.racers:
            self.racers[name] = Racer(name)
        return self.racers[name]

    @property
    def version(self) -> object:
        """Changes whenever anyone comes, moves or goes."""
        return self.over, [(name, each.battle.step, name in self.away) for name, each in self.racers.items()]

    @property
    def still_flying(self) -> set[str]:
        return {name for name, each in self.racers.items() if each.battle.result is None}

    def standings(self) -> list[Standing]:
        """Whoever has left without a move has no place."""
        if self._standings[0] != self.version:
            racers = (each for each in self.racers.values() if each.has_moved or each.name not in self.away)
            ranked = sorted(((each.rank(), each) for each in racers), key=lambda each: each[0])
            ranks = [rank for rank, _ in ranked]
            self._standings = self.version, [Standing(ranks.index(rank) + 1, racer) for rank, racer in ranked]
        return self._standings[1]

    def verdict(self) -> str:
        winners = [racer.name for place, racer in self.standings() if place == 1 and racer.seconds is not None]
        if len(winners) > 1:
            return f"A dead heat: {listed(winners)}"
        return f"{winners[0]} wins" if winners else "Nobody finished"

    def _entry(self, place: int, racer: Racer) -> Entry:
        """Those who have not reached the last gate are given their places when the race ends."""
        seconds = racer.seconds
        track = racer.track
        short_of_it = FAILED if self.over or racer.battle.result else UNFINISHED
        return Entry(
            id=self.id,
            learner=racer.name,
            lesson=course().title,
            kind="race",
            outcome=short_of_it if seconds is None else PASSED,
            turn=len(track) - 1,
            place=place if self.over or seconds is not None else None,
            seconds=seconds,
            track=track,
        )

    def log(self, mover: Racer | None = None) -> None:
        """Bring the log up to date for everyone, or after one racer's move. Only a finish changes others' places."""
        alone = mover is not None and mover.seconds is None
        changed = (each for each in self.standings() if each.racer is mover or not alone)
        self.logbook.note(*(self._entry(place, racer) for place, racer in changed if racer.has_moved))

    def withdraw(self, name: str) -> None:
        if self.racers.pop(name, None):
            self.log()

    def end(self) -> None:
        self.over = True
        self.log()
