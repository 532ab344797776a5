"""A class as it is being taught: what the teacher has set, and how each pupil is getting on."""

import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto

from game.errors import Refusal
from game.play.battle import Battle
from game.school.classes import Pupil, SchoolClass
from game.school.lesson import Lesson, all_lessons
from game.school.logbook import PASSED, RIGHT, Entry, Logbook
from game.school.predictions import Prediction
from game.school.race import MINUTES, Race
from game.space.hexes import Hex

STUCK_AFTER_TRIES = 2
STUCK_AFTER_GUESSES = 3
STUCK_AFTER_SECONDS = 120


class Phase(Enum):
    VOTING = auto()
    GUESSES = auto()  # they are shown
    TRUTH = auto()


class Vote:
    """Where will the ship be, after one turn of a lesson's best route?"""

    def __init__(self, lesson: Lesson, turn: int = 1) -> None:
        self.lesson = lesson
        self.turn = turn
        self.battle = lesson.begin()
        for order in lesson.best_orders[: turn - 1]:
            self.battle.act(order)
        self.order = lesson.best_orders[turn - 1]
        self.guesses: dict[str, Prediction] = {}  # by pupil
        self.phase = Phase.VOTING

    @property
    def has_a_next_turn(self) -> bool:
        return self.turn < len(self.lesson.best_orders)

    def cast(self, pupil: str, clicked: Hex) -> None:
        if self.phase is Phase.VOTING:
            self.guesses[pupil] = self.lesson.predict(self.battle, self.order, clicked)

    def tally(self) -> Counter[Hex]:
        return Counter(each.clicked for each in self.guesses.values())

    def verdicts(self) -> Counter[str]:
        return Counter(each.verdict for each in self.guesses.values())

    def close(self, logbook: Logbook) -> None:
        self.phase = Phase.GUESSES
        for pupil, guess in self.guesses.items():
            logbook.note(guess.as_entry(pupil, self.lesson.title, "vote", self.turn, self.order))


@dataclass
class Desk:
    """Where one learner works. The school's screens keep it up to date."""

    learner: str
    logbook: Logbook
    lessons: list[Lesson]
    pin: str = ""  # of a pupil in a class
    present: bool = True
    doing: str = ""  # the title of the lesson, the race or the sandbox that is open
    flight: Battle | None = None  # the last that was begun
    lesson: Lesson | None = None  # that it is of
    last_move_at: float = field(default_factory=time.monotonic)

    def trouble(self) -> str:
        """Why the learner seems to be stuck on the lesson that is open, if they do."""
        if not (self.present and self.lesson and self.doing == self.lesson.title):
            return ""
        entries = [each for each in self.logbook.of(self.learner) if each.lesson == self.doing and each.kind != "vote"]
        tries = _streak([each for each in entries if not each.is_a_guess], PASSED)
        guesses = _streak([each for each in entries if each.is_a_guess], RIGHT)
        idle = time.monotonic() - self.last_move_at
        if tries >= STUCK_AFTER_TRIES:
            return f"{tries} tries"
        if guesses >= STUCK_AFTER_GUESSES:
            return f"{guesses} wrong guesses"
        flying = self.flight is not None and self.flight.result is None
        return f"no move for {idle // 60:.0f} min" if flying and idle >= STUCK_AFTER_SECONDS else ""


def _streak(entries: list[Entry], success: str) -> int:
    """How many there have been since the last success."""
    return next((count for count, each in enumerate(reversed(entries)) if each.outcome == success), len(entries))


@dataclass(eq=False)
class Task:
    """A lesson that has been set. Setting it again makes another task."""

    lesson: Lesson


class Classroom:
    def __init__(self, school_class: SchoolClass) -> None:
        self.school_class = school_class
        self.logbook = school_class.logbook
        self.lessons, self.troubles = all_lessons()
        for lesson in self.lessons:
            with suppress(Refusal):
                lesson.best_orders  # noqa: B018 - solved now, so that no pupil waits for it
        self.desks: dict[Pupil, Desk] = {}
        self.task: Task | Race | None = None
        self.paused = False
        self.vote: Vote | None = None
        self.projected: Desk | None = None  # whose flight the teacher is showing
        self.race_seconds_left = 0.0

    def desk_of(self, pupil: Pupil) -> Desk:
        if pupil not in self.desks:
            self.desks[pupil] = Desk(pupil.name, self.logbook, self.lessons, pupil.pin, present=False)
        return self.desks[pupil]

    def all_desks(self) -> list[Desk]:
        return sorted(map(self.desk_of, self.school_class.register.pupils), key=lambda each: each.learner.casefold())

    @property
    def race(self) -> Race | None:
        return self.task if isinstance(self.task, Race) else None

    def set_task(self, task: Task | Race | None) -> None:
        """With None, pupils choose for themselves."""
        if self.race:
            self.race.end()
        self.task = task
        self.vote = None
        self.pause(False)

    def start_race(self) -> None:
        self.set_task(Race(self.logbook))
        self.race_seconds_left = 60 * MINUTES

    def start_vote(self, lesson: Lesson, turn: int = 1) -> None:
        self.vote = Vote(lesson, turn)

    def end_vote(self) -> None:
        self.vote = None
        self.pause(self.paused)

    def remove(self, desk: Desk) -> None:
        for pupil in [pupil for pupil, each in self.desks.items() if each is desk]:
            self.school_class.remove(pupil)
            del self.desks[pupil]
        if self.projected is desk:
            self.projected = None

    def pause(self, paused: bool) -> None:
        """Restart every desk's idle time too, so that waiting does not count as being stuck."""
        self.paused = paused
        for desk in self.desks.values():
            desk.last_move_at = time.monotonic()

    def update(self, seconds: float) -> None:
        race = self.race
        if race and not (race.over or self.paused or self.vote):
            self.race_seconds_left = max(0, self.race_seconds_left - seconds)
            if race.all_are_in or not self.race_seconds_left:
                race.end()
