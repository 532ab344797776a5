"""The teacher's view of the class: a card for each pupil, and the misconceptions that the class has shown."""

from functools import lru_cache, partial

from game.folders import asset
from game.school.classroom import Classroom
from game.school.desks import Desk
from game.school.entries import misconceptions
from game.school.overview import Glance, Overview
from game.screens.app import App
from game.screens.dialogs import Dialog, Question
from game.ui.nodes import Node, Tone
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, heading, meter, row, scroller, text, unseen
from game.words import listed, plural

MOST_NAMED = 5  # of those who are stuck or away, above the cards


class ClassCards:
    """It shows the class as it was at the overview's last look, and makes again only the cards that have changed."""

    def __init__(self, app: App, classroom: Classroom) -> None:
        self.app = app
        self.classroom = classroom
        self.overview = Overview(classroom)
        self._card = lru_cache(maxsize=256)(self._new_card)

    def _open(self, name: str) -> None:
        """The pupil may have been removed at another screen since the last look."""
        if desk := next((each for each in self.classroom.all_desks() if each.learner == name), None):
            self.app.open(PupilsCard(self.app, self.classroom, desk))

    def view(self, room: Room) -> Node:
        """Where the cards are small, they say only who is stuck and who is away."""
        small = room.width < 560 or room.height < 560
        cards = [self._card(each, small) for each in self.overview.pupils]
        pupils = [
            self._summary(),
            grid(cards, least=104 if small else 172, gap=4) if cards else text("Each pupil who joins has a card here."),
        ]
        if not room.wide:
            return scroller("Pupils", "Pupils", pupils, self._misconception_lines(), pad=8, grow=1)
        side = scroller("Misconceptions", "Misconceptions", self._misconception_lines(), pad=12, width=290)
        return row(scroller("Pupils", "Pupils", pupils, pad=12, grow=1), side, gap=0, align="stretch", grow=1)

    def _summary(self) -> Node:
        everyone = self.overview.pupils
        stuck = [each.name for each in everyone if each.trouble]
        away = [each.name for each in everyone if not each.present]
        return row(
            text(f"{len(everyone) - len(away)} of {len(everyone)} here", face="bold"),
            text(f"Class code {self.classroom.school_class.spaced_code}", "accent"),
            text(f"Stuck: {listed(stuck, MOST_NAMED)}", "danger", face="bold", live=True) if stuck else None,
            text(f"Away: {listed(away, MOST_NAMED)}", "dim") if away else None,
            wrap=True,
            gap=10,
        )

    def _new_card(self, glance: Glance, small: bool) -> Node:
        name, present, doing, trouble, done = glance
        tone: Tone = "ink" if present else "dim"
        title = text(name, "danger" if trouble else tone, face="bold" if present else "regular", grow=1)
        lines: list[Child]
        if small and present:
            state = [text("stuck", "danger"), unseen(trouble)] if trouble else None
            lines = [row(title), state, unseen(f"{doing}. {done} done")]
        elif small:
            lines = [row(title), text("away", "dim"), unseen(f"{done} done")]
        else:
            lines = [
                row(title, text(f"{done} done", "dim", width=54, align="end"), align="start"),
                text(doing, "dim"),
                text(f"Stuck: {trouble}", "danger") if trouble else None,
            ]
        opening = partial(self._open, name)
        card = button(f"Pupil {name}", name, opening, column(lines, gap=0, grow=1), grow=1)
        return row(card, align="stretch", pad=2, edge="danger") if trouble else card

    def _misconception_lines(self) -> list[Node]:
        lines = [
            column(
                row(text(verdict.capitalize(), face="bold", grow=1), text(plural(count, "pupil"), "dim")),
                meter(count / max(1, len(self.overview.pupils)), "thrust"),
                text(asset("predictions").get(verdict, ""), "dim"),
                gap=3,
            )
            for verdict, count in self.overview.misconceptions
        ]
        none = text("None yet. They come from wrong predictions.", "dim")
        return [heading("Misconceptions", 2, "accent"), *(lines or [none])]


class PupilsCard(Dialog):
    """The PIN is shown only when it is asked for, as the screen may be on the wall."""

    def __init__(self, app: App, classroom: Classroom, desk: Desk) -> None:
        super().__init__(app)
        self.classroom = classroom
        self.desk = desk
        self.shows_the_pin = False

    def _toggle_the_pin(self) -> None:
        self.shows_the_pin = not self.shows_the_pin

    def _project(self) -> None:
        self.classroom.project(self.desk)
        self.app.close()

    def _ask_to_remove(self) -> None:
        loss = "Their name, results and flights will be gone for good."
        self.app.open(Question(self.app, f"Remove {self.desk.learner}?", loss, "Remove", self._remove))

    def _remove(self) -> None:
        self.classroom.remove(self.desk)
        self.app.close()

    def _pin(self) -> Node:
        toggle = button("PIN", "Hide the PIN" if self.shows_the_pin else "Show the PIN", self._toggle_the_pin)
        if self.shows_the_pin:
            return row(toggle, text(f"PIN {self.desk.pin}", "accent", size=20, face="bold", live=True), wrap=True)
        return row(toggle, text("Keep it off the projector.", "dim"), wrap=True)

    def view(self, room: Room) -> Node:
        desk = self.desk
        best = desk.logbook.best_passes(desk.learner)
        errors = misconceptions(desk.logbook.of(desk.learner))
        done = [f"{title} (par)" if each.at_par else title for title, each in best.items()]
        trouble = desk.trouble()
        lines = [
            text(f"Now: {desk.doing()}.", size=15),
            text(f"Stuck: {trouble}.", "danger", size=15) if trouble else None,
            text(f"Done: {', '.join(done) or 'nothing yet'}.", size=15),
            text(f"Misconceptions: {', '.join(errors) or 'none seen'}.", size=15),
        ]
        barred = "" if desk.flight else "They have not flown since the class began."
        foot = [
            button("Remove", "Remove", self._ask_to_remove),
            button("Show their track", "Show their track", self._project, key="Enter", kind="primary", barred=barred),
        ]
        return self.frame(room, desk.learner, lines, self._pin(), foot=foot, width=620)
