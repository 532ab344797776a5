"""A class as it is being taught: what the teacher has set, and how each pupil is getting on."""

import time
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from msgspec.structs import replace

from game.rules.vector.board import VectorBoard
from game.rules.vector.movement import check_plot, lay_plot
from game.rules.vector.orders import PlotOrder
from game.school.classes import Pupil, SchoolClass
from game.school.desks import Desk
from game.school.entries import new_id
from game.school.lesson import Lesson, all_lessons
from game.school.logbook import Logbook
from game.school.predictions import Prediction
from game.school.race import MINUTES, Race
from game.space.hexes import Hex

SECONDS_TO_COME_BACK = 30  # for the last racer, who may only be reloading the page


class Phase(Enum):
    VOTING = auto()
    GUESSES = auto()  # they are shown
    TRUTH = auto()


class Vote:
    """The class predicts where the ship will be after one turn of a lesson's best route."""

    def __init__(self, logbook: Logbook, lesson: Lesson, turn: int = 1) -> None:
        self.logbook = logbook
        self.id = new_id()
        self.lesson = lesson
        self.turn = turn
        self.battle = lesson.begin()
        for order in lesson.best_orders[: turn - 1]:
            self.battle.act(order)
        self.order = lesson.best_orders[turn - 1]
        self.guesses: dict[str, Prediction] = {}  # by pupil
        self.phase = Phase.VOTING
        self.plotted: VectorBoard = self.battle.fork(0).board  # with the plot laid, and the ship yet to move
        lay_plot(self.plotted, check_plot(self.plotted, 0, PlotOrder.parse(self.plotted, self.order)))
        self.here = self.plotted.fleet.position_of(0)
        self.answer = self.plotted.fleet.marker_of(0)

    @property
    def question(self) -> str:
        has_turned = self.plotted.fleet.facing.item(0) != self.battle.board.fleet.facing.item(0)
        nose = ", and its nose has already turned" if has_turned else ""
        question = f"The ship's plot is “{self.order}”{nose}. Where will it be a turn from now?"
        return question if self.lesson.ridden is None else f"Seen from the grid. {question}"

    def reveal_more(self) -> None:
        """Close the vote and show the guesses or, if they are shown, show the truth."""
        self.phase = Phase.GUESSES if self.phase is Phase.VOTING else Phase.TRUTH

    @property
    def has_a_next_turn(self) -> bool:
        return self.turn < len(self.lesson.best_orders)

    def cast(self, pupil: str, clicked: Hex) -> None:
        """A vote is logged as it is cast, in place of the pupil's earlier one."""
        if self.phase is Phase.VOTING:
            guess = self.guesses[pupil] = self.lesson.predict(self.battle, self.order, clicked)
            entry = guess.as_entry(pupil, self.lesson.title, "vote", self.turn, self.order)
            self.logbook.note(replace(entry, id=self.id))

    def tally(self) -> Counter[Hex]:
        return Counter(each.clicked for each in self.guesses.values())

    def verdicts(self) -> Counter[str]:
        return Counter(each.verdict for each in self.guesses.values())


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
            lesson.solve()  # now, so that no pupil waits for it
        self.desks: dict[Pupil, Desk] = {}
        self.task: Task | Race | None = None
        self.paused = False
        self.vote: Vote | None = None
        self.projected: Desk | None = None  # whose flight the teacher is showing
        self.race_seconds_left = 0.0
        self._last_racing: set[str] = set()
        self._seconds_to_come_back = 0.0

    def desk_of(self, pupil: Pupil) -> Desk:
        if pupil not in self.desks:
            self.desks[pupil] = Desk(pupil.name, self.logbook, self.lessons, pupil.pin, present=False)
        return self.desks[pupil]

    def all_desks(self) -> list[Desk]:
        return sorted(map(self.desk_of, self.school_class.register.pupils), key=lambda each: each.learner.casefold())

    def present(self) -> list[str]:
        """Return the names of the pupils who are here."""
        return [desk.learner for desk in self.all_desks() if desk.present]

    @property
    def race(self) -> Race | None:
        return self.task if isinstance(self.task, Race) else None

    def set_task(self, task: Task | Race | None) -> None:
        """With None, pupils choose for themselves."""
        if self.race:
            self.race.end()
        self.task = task
        self.vote = None
        self.paused = False

    def start_race(self) -> None:
        self.set_task(Race(self.logbook))
        self.race_seconds_left = 60 * MINUTES

    def start_vote(self, lesson: Lesson, turn: int = 1) -> None:
        self.vote = Vote(self.logbook, lesson, turn)

    def end_vote(self) -> None:
        self.vote = None

    def project(self, desk: Desk | None) -> None:
        self.projected = desk

    def remove(self, desk: Desk) -> None:
        for pupil in [pupil for pupil, each in self.desks.items() if each is desk]:
            self.forget(pupil.name)
            self.school_class.remove(pupil)
            del self.desks[pupil]
        if self.projected is desk:
            self.projected = None

    def forget(self, name: str) -> None:
        """Take a pupil out of the vote and the race, which would log them again, and out of the log."""
        if self.vote:
            self.vote.guesses.pop(name, None)
        if self.race:
            self.race.withdraw(name)
        self.logbook.forget(name)

    def pause(self, paused: bool) -> None:
        self.paused = paused

    def update(self, seconds: float) -> None:
        if self.paused or self.vote:
            for desk in self.desks.values():
                desk.last_move_at = time.monotonic()  # waiting is not being stuck
        elif self.race and not self.race.over:
            self.race_seconds_left = max(0, self.race_seconds_left - seconds)
            if not (self._waits_for_a_racer(self.race, seconds) and self.race_seconds_left):
                self.race.end()

    def _waits_for_a_racer(self, race: Race, seconds: float) -> bool:
        """Once someone is in, those who have left do not hold the race open, though the last has a moment to return."""
        screens = {desk.learner: desk.on_screen for desk in self.desks.values() if desk.present}
        race.away = {name for name, racer in race.racers.items() if screens.get(name) is not racer.battle}
        flying = race.still_flying
        if flying - race.away or flying == set(race.racers):
            self._last_racing = flying - race.away
            self._seconds_to_come_back = SECONDS_TO_COME_BACK
            return True
        self._seconds_to_come_back -= seconds
        return bool(self._last_racing & flying) and self._seconds_to_come_back > 0
