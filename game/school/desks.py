"""Where one learner works, and whether they seem to be stuck."""

import time
from dataclasses import dataclass, field

from game.play.battle import Battle
from game.school.attempts import Attempt, Demonstration
from game.school.entries import PASSED, RIGHT, Entry
from game.school.lesson import Lesson
from game.school.logbook import Logbook

STUCK_AFTER_TRIES = 2
STUCK_AFTER_GUESSES = 3
STUCK_AFTER_SECONDS = 120


@dataclass
class Desk:
    """The school's screens keep it up to date."""

    learner: str
    logbook: Logbook
    lessons: list[Lesson]
    pin: str = ""  # of a pupil in a class
    present: bool = True
    on_screen: Battle | None = None  # the lesson, the race or the sandbox that is open
    attempt: Attempt | None = None  # if that is a lesson
    flight: Battle | None = None  # the last that the learner began, which is never that of Show me
    lesson: Lesson | None = None  # that it is of
    last_move_at: float = field(default_factory=time.monotonic)

    def open(self, battle: Battle, attempt: Attempt | None) -> None:
        self.on_screen = battle
        self.attempt = attempt
        self.last_move_at = time.monotonic()
        if not self.is_watching:
            self.flight = battle
            self.lesson = attempt.lesson if attempt else None

    def close(self, battle: Battle) -> None:
        if self.on_screen is battle:
            self.on_screen = self.attempt = None

    @property
    def is_watching(self) -> bool:
        return isinstance(self.attempt, Demonstration)

    def doing(self) -> str:
        battle = self.on_screen
        if not self.present:
            return "away"
        if battle is None:
            return "choosing a lesson"
        title = self.attempt.lesson.title if self.attempt else battle.scenario.title
        if self.is_watching:
            return f"{title}, watching Show me"
        return f"{title}, finished" if battle.result else f"{title}, turn {battle.board.turn}"

    def trouble(self) -> str:
        """Why the learner seems to be stuck on the lesson that is open, if they do."""
        attempt = self.attempt
        if not (self.present and attempt):
            return ""
        flying = attempt.battle.result is None and not self.is_watching
        entries = [each for each in self.logbook.of(self.learner) if each.lesson == attempt.lesson.title]
        ended = [each for each in entries if each.kind == "attempt" and not (flying and each.id == attempt.id)]
        tries = _streak(ended, PASSED)
        guesses = _streak([each for each in entries if each.kind == "prediction"], RIGHT)
        idle = time.monotonic() - self.last_move_at
        if tries >= STUCK_AFTER_TRIES:
            return f"{tries} tries"
        if guesses >= STUCK_AFTER_GUESSES:
            return f"{guesses} wrong guesses"
        return f"no move for {idle // 60:.0f} min" if flying and idle >= STUCK_AFTER_SECONDS else ""


def _streak(entries: list[Entry], success: str) -> int:
    """How many there have been since the last success."""
    return next((count for count, each in enumerate(reversed(entries)) if each.outcome == success), len(entries))
