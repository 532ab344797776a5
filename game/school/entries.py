"""One thing that a learner did: a row of the log, and of the teacher's table."""

import secrets
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import Literal

import msgspec
from msgspec import Struct

from game.space.hexes import Hex

RIGHT = "right"
UNEXPLAINED = "other"
PASSED = "passed"
FAILED = "failed"
UNFINISHED = "unfinished"
SHOWN = "shown"


def new_id() -> str:
    return secrets.token_hex(8)


class Entry(Struct, kw_only=True):
    version: int = 2
    id: str = msgspec.field(default_factory=new_id)  # a learner's later entry with this id takes its place
    time: str = msgspec.field(default_factory=lambda: datetime.now().isoformat(timespec="seconds"))
    learner: str
    lesson: str
    kind: Literal["prediction", "vote", "attempt", "race", "watched", "repeat"]
    outcome: str  # a guess's verdict; or passed, failed, unfinished, shown
    turn: int  # that a guess is about, or how many were flown
    thrust: int | None = None  # the points of burn and sideslip that were used
    par_turns: int | None = None
    par_thrust: int | None = None
    hints: int | None = None
    wrong: int | None = None  # of an attempt's predictions
    place: int | None = None  # in a race
    seconds: float | None = None  # that a racer took
    order: str = ""
    clicked: Hex | None = None
    actual: Hex | None = None
    track: list[Hex] = []  # of a racer

    @property
    def flown_at_par(self) -> bool:
        return self.outcome == PASSED and (self.turn, self.thrust) == (self.par_turns, self.par_thrust)

    @property
    def at_par(self) -> bool:
        """The best flying, with no hint and no wrong prediction."""
        return self.flown_at_par and not self.hints and not self.wrong

    @property
    def is_unfinished(self) -> bool:
        return self.outcome in (UNFINISHED, "abandoned")  # as version 1 has it

    @property
    def is_a_guess(self) -> bool:
        return self.kind in ("prediction", "vote")

    @property
    def shows_a_misconception(self) -> bool:
        return self.is_a_guess and self.outcome not in (RIGHT, UNEXPLAINED)

    def as_row(self) -> dict[str, object]:
        clicked = self.clicked or (None, None)
        actual = self.actual or (None, None)
        return {
            "time": self.time,
            "learner": self.learner,
            "lesson": self.lesson,
            "kind": self.kind,
            "outcome": self.outcome,
            "turn": self.turn,
            "pushes": self.thrust,
            "par_turns": self.par_turns,
            "par_pushes": self.par_thrust,
            "hints": self.hints,
            "order": self.order,
            "clicked_q": clicked[0],
            "clicked_r": clicked[1],
            "actual_q": actual[0],
            "actual_r": actual[1],
            "wrong_predictions": self.wrong,
            "place": self.place,
            "race_seconds": self.seconds,
        }


def misconceptions(entries: Iterable[Entry]) -> Counter[str]:
    """How many learners have shown each."""
    shown = {(each.learner, each.outcome) for each in entries if each.shows_a_misconception}
    return Counter(verdict for _, verdict in sorted(shown))
