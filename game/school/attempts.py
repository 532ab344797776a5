"""One learner's attempt at a lesson, which is in the log from the first thing that they do in it."""

from game.school.entries import FAILED, PASSED, RIGHT, SHOWN, UNFINISHED, Entry, new_id
from game.school.lesson import Lesson


class Attempt:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.battle = lesson.begin()
        self.id = new_id()
        self.hints = 0
        self.verdicts: dict[int, str] = {}  # of the first answer in each turn, which is the one that counts

    @property
    def outcome(self) -> str:
        if self.battle.result is None:
            return UNFINISHED
        return PASSED if self.battle.result.winner == 0 else FAILED

    def as_entry(self, learner: str) -> Entry:
        """The attempt as it stands."""
        par = self.lesson.par
        turn, thrust = self.lesson.score(self.battle)
        return Entry(
            id=self.id,
            learner=learner,
            lesson=self.lesson.title,
            kind="attempt",
            outcome=self.outcome,
            turn=turn if self.battle.result else turn - 1,
            thrust=thrust,
            par_turns=par.turns if par else None,
            par_thrust=par.thrust if par else None,
            hints=self.hints,
            wrong=sum(verdict != RIGHT for verdict in self.verdicts.values()),
        )


class Demonstration(Attempt):
    """Show me flies the best way for the learner. It is logged as watched, and counts as no attempt and no hint."""

    def as_entry(self, learner: str) -> Entry:
        turns = self.lesson.par.turns if self.lesson.par else 0
        return Entry(id=self.id, learner=learner, lesson=self.lesson.title, kind="watched", outcome=SHOWN, turn=turns)
