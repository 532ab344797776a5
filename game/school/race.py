"""The class race. Each racer has a battle of their own on the same course, so nobody waits and nobody collides."""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from game.content.catalogue import AnyScenario, load_scenario
from game.engine import events
from game.folders import ASSETS
from game.play.battle import Battle
from game.records.motion import Motion, motion_of
from game.rules.vector.courses import reaches
from game.school.logbook import PASSED, Entry, Logbook
from game.space.hexes import Hex, straight_line
from game.words import listed, plural

MINUTES = 10  # that a class has for it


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
        self.racers: dict[str, Racer] = {}
        self.best = logbook.best_race(course().title)  # before this one
        self.over = False
        self._standings: tuple[object, list[Standing]] = None, []

    def enter(self, name: str) -> Racer:
        if name not in self.racers:
            self.racers[name] = Racer(name)
        return self.racers[name]

    @property
    def version(self) -> object:
        """Changes whenever anyone moves."""
        return self.over, [each.battle.step for each in self.racers.values()]

    @property
    def all_are_in(self) -> bool:
        return bool(self.racers) and all(each.battle.result for each in self.racers.values())

    def standings(self) -> list[Standing]:
        if self._standings[0] != self.version:
            ranked = sorted(((each.rank(), each) for each in self.racers.values()), key=lambda each: each[0])
            ranks = [rank for rank, _ in ranked]
            self._standings = self.version, [Standing(ranks.index(rank) + 1, racer) for rank, racer in ranked]
        return self._standings[1]

    def verdict(self) -> str:
        winners = [racer.name for place, racer in self.standings() if place == 1 and racer.seconds is not None]
        if len(winners) > 1:
            return f"A dead heat: {listed(winners)}"
        return f"{winners[0]} wins" if winners else "Nobody finished"

    def end(self) -> None:
        """Log everyone who has moved, once."""
        if self.over:
            return
        self.over = True
        for place, racer in self.standings():
            if turns := len(racer.track) - 1:
                entry = Entry(
                    learner=racer.name,
                    lesson=course().title,
                    kind="race",
                    outcome="failed" if racer.seconds is None else PASSED,
                    turn=turns,
                    place=place,
                    seconds=racer.seconds,
                    track=racer.track,
                )
                self.logbook.note(entry)
