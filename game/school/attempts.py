"""One learner's attempt at a lesson, which is in the log from the first thing that they do in it."""

from game.school.entries import FAILED, PASSED, RIGHT, SHOWN, UNFINISHED, Entry, new_id
from game.school.lesson import Lesson
from game.school.logbook import Logbook
from game.school.predictions import Prediction
from game.space.hexes import Hex
from game.words import listed, plural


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

    def guess(self, order: str, clicked: Hex, learner: str, logbook: Logbook) -> Prediction:
        """Judge a guess at where a plot will take the ship, and log it if it is the first of the turn."""
        turn = self.battle.board.turn
        guess = self.lesson.predict(self.battle, order, clicked)
        if turn not in self.verdicts:
            self.verdicts[turn] = guess.verdict
            logbook.note(guess.as_entry(learner, self.lesson.title, "prediction", turn, order), self.as_entry(learner))
        return guess

    def score_in_words(self) -> str:
        facts = [self.lesson.in_words(self.lesson.score(self.battle))]
        if verdicts := list(self.verdicts.values()):
            facts.append(f"{verdicts.count(RIGHT)} of {plural(len(verdicts), 'prediction')} right")
        if self.hints:
            facts.append(plural(self.hints, "hint"))
        return f"{'; '.join(facts)}."

    def par_in_words(self) -> str:
        """Say what par needs, if there is one."""
        if self.lesson.par is None:
            return ""
        predictions = ["every prediction right"] if self.verdicts else []
        return f"Par needs {listed([self.lesson.in_words(self.lesson.par), *predictions, 'no hint'])}."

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
