"""How a class is getting on, as it was when the teacher last looked."""

from typing import NamedTuple

from game.school.classroom import Classroom
from game.school.entries import misconceptions


class Glance(NamedTuple):
    """What the teacher sees of one pupil."""

    name: str
    present: bool
    doing: str
    trouble: str
    done: int  # lessons


class Overview:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self.pupils: list[Glance] = []
        self.misconceptions: list[tuple[str, int]] = []  # each with how many pupils have shown it, the commonest first
        self._done: dict[str, int] = {}
        self._changes_read: int | None = None

    def look(self) -> bool:
        """Look at every desk, and return whether anything has changed. The log is read only if it has."""
        before = self.pupils, self.misconceptions
        logbook = self.classroom.logbook
        if logbook.changes != self._changes_read:
            self._changes_read = logbook.changes
            self._done = {name: len(logbook.best_passes(name)) for name in logbook.learners}
            self.misconceptions = misconceptions(logbook.entries).most_common()
        self.pupils = [
            Glance(desk.learner, desk.present, desk.doing(), desk.trouble(), self._done.get(desk.learner, 0))
            for desk in self.classroom.all_desks()
        ]
        return before != (self.pupils, self.misconceptions)
