"""The teacher's screen: how to join, the board of pupils, and whatever is being shown to the class."""

import math
import time
from functools import partial

from game.drawing.rect import Rect
from game.folders import asset
from game.host.address import Address
from game.saving import file_stem
from game.school.classes import SchoolClass, new_code
from game.school.classroom import Classroom, Task
from game.school.desks import Desk
from game.school.entries import misconceptions
from game.ui.watch import Watch
from game.window.app import App
from game.window.classroom.projector import FlightShow, RaceShow, Show, VoteShow, draw_pause_button
from game.window.controls import Action, Controls, DrawnDialog, DrawnScreen, Row, Spot
from game.window.hosting.codes import qr_code
from game.window.screens.dialogs import Picker, Question, SettingsDialog
from game.words import plural

BAR = 56
PANEL = 290
GLANCE_SECONDS = 0.25  # between one look at the class and the next
JOINING, BOARD = "How to join", "The class"


def save_results(app: App, school_class: SchoolClass) -> None:
    from game.export.summaries import summaries  # its templates are slow to import

    stem = file_stem(school_class.register.title)
    app.hand_out({f"{stem}.csv": school_class.logbook.table(), f"{stem}-summaries.html": summaries(school_class)})


class Teacher(DrawnScreen):
    def __init__(self, app: App, room: Classroom, address: Address) -> None:
        super().__init__(app)
        self.room = room
        self.address = address
        self.tab = JOINING
        self._shown: object = None  # the vote, race or desk of the show
        self.show: Show | None = None
        self._glanced_at = 0.0
        self._changes = Watch(self._state)
        app.notify(room.logbook.damage)

    @property
    def occasion(self) -> object:
        return self, self.show, self.room.vote and self.room.vote.phase

    def _state(self) -> object:
        """All that the screen shows, to know when it must be drawn again."""
        room = self.room
        vote = room.vote and (room.vote.phase, len(room.vote.guesses))
        race = room.race and (room.race.version, math.ceil(room.race_seconds_left))
        desks = [(desk.learner, desk.present, desk.doing(), desk.trouble()) for desk in room.all_desks()]
        return vote, race, desks, room.paused, room.task, room.logbook.changes, room.school_class.register.code

    def update(self, seconds: float) -> bool:
        room = self.room
        news = False
        if (wanted := room.vote or room.race or room.projected) is not self._shown:
            self._shown = wanted
            self.show = self._show()
            news = True
        if time.monotonic() - self._glanced_at > GLANCE_SECONDS:
            self._glanced_at = time.monotonic()
            news |= self._changes.changed()
        return bool(self.show and self.show.update(seconds)) or news

    def _show(self) -> Show | None:
        room = self.room
        if room.vote:
            return VoteShow(room, room.vote)
        if room.race:
            return RaceShow(room, room.race, self.app)
        return FlightShow(room, room.projected) if room.projected else None

    # What the teacher can do

    def _set_a_lesson(self) -> None:
        room = self.room
        options: list[tuple[str, str, Action]] = [
            (f"{number}. {each.title}", "", partial(room.set_task, Task(each)))
            for number, each in enumerate(room.lessons, 1)
        ]
        options.append(("Let them choose", "Nobody is moved.", partial(room.set_task, None)))
        self.app.open(Picker(self.app, "Set a lesson for everyone", options))

    def _call_a_vote(self) -> None:
        room = self.room
        lessons = [(number, each) for number, each in enumerate(room.lessons, 1) if each.flown and each.best_orders]
        options: list[tuple[str, str, Action]] = [
            (f"{number}. {each.title}", f"Its first plot is: {each.best_orders[0]}.", partial(room.start_vote, each))
            for number, each in lessons
        ]
        self.app.open(Picker(self.app, "Vote on a lesson's moves", options))

    def _change_the_code(self) -> None:
        school_class = self.room.school_class
        school_class.register.code = new_code()
        school_class.save()

    def more_entries(self) -> list[tuple[str, str, Action]]:
        app = self.app
        link = self.address.link(self.room.school_class.register.teachers_key)
        return [
            (
                "Save results",
                "One CSV for the class, and a page for each pupil.",
                partial(save_results, app, self.room.school_class),
            ),
            ("Teach from a tablet", "A link to this screen, for you alone.", lambda: app.open(TeachersLink(app, link))),
            ("New class code", "Those who have joined stay.", self._change_the_code),
            ("Settings", "The light theme suits a projector.", lambda: app.open(SettingsDialog(app))),
        ]

    # Drawing

    def draw(self, ui: Controls) -> None:
        area = ui.area
        theme = ui.theme
        body = Rect(0, BAR, area.w, area.h - BAR)
        ui.box(area, theme.ground)
        ui.box(Rect(0, 0, area.w, BAR), theme.panel)
        bar = Row(Rect(16, 10, area.w - 32, BAR - 20))
        if self.show:
            self.show.draw(ui, body, bar)
            return
        self._draw_bar(ui, bar)
        if self.tab == JOINING:
            self._draw_joining(ui, body.inflate(-80, -50))
        else:
            self._draw_board(ui, body.inflate(-32, -24))

    def _draw_bar(self, ui: Controls, bar: Row) -> None:
        room = self.room
        app = self.app
        menu = Picker(app, room.school_class.register.title, self.more_entries())
        ui.button(bar.take_last(70), "Menu", partial(app.open, menu), key="Esc")
        ui.button(bar.take_last(70), "Race", room.start_race, tip="Everyone at once, for ten minutes at most.")
        ui.button(bar.take_last(70), "Vote", self._call_a_vote, tip="Everyone predicts one move.")
        draw_pause_button(ui, bar, room)
        ui.button(bar.take_last(120), "Set a lesson", self._set_a_lesson)
        ui.choice(bar, "Tab", {JOINING: JOINING, BOARD: BOARD}, self.tab, partial(setattr, self, "tab"))
        title = room.school_class.register.title
        if isinstance(room.task, Task):
            title += f": {room.task.lesson.title}"
        ui.text(title, (bar.rest.x + 10, bar.rest.centery), 17, face="bold", anchor="midleft", width=bar.rest.w - 10)

    def _draw_joining(self, ui: Controls, rect: Rect) -> None:
        theme = ui.theme
        room = self.room
        link = self.address.link()
        row = Row(rect)
        ui.stamp(
            qr_code(link),
            (row.take_last(min(rect.h - 60, rect.w * 0.34), 30).inflate(0, -60)).center,
            min((row.take_last(min(rect.h - 60, rect.w * 0.34), 30).inflate(0, -60)).size) / 2,
        )
        words = row.rest
        short = link.removeprefix("http://").removesuffix("/") if not self.address.url else link
        size = min(58, 58 * words.w / max(1, ui.measure(short, 58, "bold")[0] + 20))
        top = ui.text("1. Open this address, or scan the code", words.topleft, 22, theme.dim).bottom
        top = ui.text(short, (words.x, top), size, face="bold").bottom + 22
        top = ui.text("2. Type the class code", (words.x, top), 22, theme.dim).bottom
        code = room.school_class.register.code
        top = ui.text(f"{code[:3]} {code[3:]}", (words.x, top), 84, theme.accent, "bold").bottom + 16
        top = ui.text("3. Type your name", (words.x, top), 22, theme.dim).bottom + 22
        here = [desk.learner for desk in room.all_desks() if desk.present]
        names = f"{len(here)} here: {', '.join(here)}" if here else "Nobody has come yet."
        ui.paragraph(names, Rect(words.x, top, words.w, rect.bottom - top - 20), 16)
        ui.text(self.address.reach_in_words(), rect.bottomleft, 13, theme.dim, anchor="bottomleft", width=rect.w)

    def _draw_board(self, ui: Controls, rect: Rect) -> None:
        row = Row(rect)
        self._draw_misconceptions(ui, row.take_last(PANEL, 18))
        desks = self.room.all_desks()
        grid = row.rest
        columns = 4 if len(desks) <= 40 else 5
        height = min(70, grid.h / max(1, math.ceil(len(desks) / columns)))
        for number, desk in enumerate(desks):
            corner = grid.x + grid.w / columns * (number % columns), grid.y + height * (number // columns)
            self._draw_desk(ui, Rect.at(corner, (grid.w / columns - 6, height - 5)), desk)
        if not desks:
            ui.text("Each pupil who joins has a card here.", grid.topleft, 16, ui.theme.dim)

    def _draw_desk(self, ui: Controls, rect: Rect, desk: Desk) -> None:
        theme = ui.theme
        trouble = desk.trouble()
        hovered = ui.spot(
            Spot(rect, f"Pupil {desk.learner}", lambda: self.app.open(PupilsCard(self.app, self.room, desk)))
        )
        ui.box(rect, theme.raised if hovered else theme.panel, theme.danger if trouble else theme.edge, 6)
        inside = rect.inflate(-16, -6)
        passed = len(desk.logbook.best_passes(desk.learner))
        done = ui.text(f"{passed} done", (inside.right, inside.y + 2), 11, theme.dim, anchor="topright")
        ui.text(
            desk.learner,
            inside.topleft,
            14,
            theme.ink if desk.present else theme.dim,
            "bold",
            width=done.x - inside.x - 4,
        )
        lines = [(desk.doing(), theme.dim)]
        if trouble:
            lines.append((f"Stuck: {trouble}", theme.danger))
        fitting = max(1, int((inside.h - 18) // 16))
        for line, (words, colour) in enumerate(lines[-fitting:]):
            ui.text(words, (inside.x, inside.y + 18 + 16 * line), 12, colour, width=inside.w)

    def _draw_misconceptions(self, ui: Controls, rect: Rect) -> None:
        theme = ui.theme
        room = self.room
        top = ui.text("MISCONCEPTIONS", rect.topleft, 11, theme.accent, "bold").bottom + 6
        found = misconceptions(room.logbook.entries).most_common()
        if not found:
            ui.text(
                "None yet. They come from wrong predictions.", (rect.x, top), 13, theme.dim, width=rect.w, wrap=True
            )
        pitch = min(96, (rect.bottom - top) / max(1, len(found)))
        for line, (verdict, count) in enumerate(found):
            y = top + pitch * line
            ui.text(verdict.capitalize(), (rect.x, y), 14, face="bold")
            ui.text(plural(count, "pupil"), (rect.right, y + 1), 13, theme.dim, anchor="topright")
            ui.bar(Rect(rect.x, y + 22, rect.w, 5), count / max(1, len(room.all_desks())), theme.thrust)
            ui.paragraph(asset("predictions").get(verdict, ""), Rect(rect.x, y + 30, rect.w, pitch - 34), 12, theme.dim)


class PupilsCard(DrawnDialog):
    """The PIN is shown only when it is asked for, as the screen may be on the wall."""

    def __init__(self, app: App, room: Classroom, desk: Desk) -> None:
        super().__init__(app)
        self.room = room
        self.desk = desk
        self.shows_the_pin = False

    def _project(self) -> None:
        self.room.projected = self.desk
        self.app.close()

    def _remove(self) -> None:
        self.room.remove(self.desk)
        self.app.close()

    def draw(self, ui: Controls) -> None:
        desk = self.desk
        entries = desk.logbook.of(desk.learner)
        best = desk.logbook.best_passes(desk.learner)
        errors = list(misconceptions(entries))
        done = [f"{title} (par)" if each.at_par else title for title, each in best.items()]
        lines = [
            f"Now: {desk.doing()}. {f'Stuck: {desk.trouble()}.' if desk.trouble() else ''}",
            f"Done: {', '.join(done) or 'nothing yet'}.",
            f"Misconceptions: {', '.join(errors) or 'none seen'}.",
        ]
        text = "\n\n".join(lines)
        body, foot = self.frame(ui, desk.learner, 620, min(320, ui.measure(text, 15, width=620)[1]))
        ui.paragraph(text, body, 15)
        project = self._project if desk.flight else None
        ui.button(foot.take_last(170), "Show their track", project, key="Enter", style="primary")
        toggle = partial(setattr, self, "shows_the_pin", not self.shows_the_pin)
        ui.button(foot.take(120), f"PIN {desk.pin}" if self.shows_the_pin else "Show the PIN", toggle, name="PIN")
        asking = Question(
            self.app,
            f"Remove {desk.learner}?",
            "Their name, results and flights will be gone for good.",
            "Remove",
            self._remove,
        )
        ui.button(foot.take(100), "Remove", partial(self.app.open, asking), style="quiet")


class TeachersLink(DrawnDialog):
    def __init__(self, app: App, link: str) -> None:
        super().__init__(app)
        self.link = link
        self.shown = False

    def draw(self, ui: Controls) -> None:
        body, foot = self.frame(ui, "Teach from a tablet", 560, 360)
        warning = "Whoever has this link sees every pupil's results and PIN. Keep it off the projector."
        top = ui.text(warning, body.topleft, 14, width=body.w, wrap=True).bottom + 8
        if self.shown:
            ui.stamp(
                qr_code(self.link),
                (Rect(body.x, top, body.w, body.bottom - top - 26)).center,
                min((Rect(body.x, top, body.w, body.bottom - top - 26)).size) / 2,
            )
            ui.text(self.link, body.midbottom, 13, face="mono", anchor="midbottom", width=body.w)
        else:
            ui.button(foot.take_last(140), "Show the link", partial(setattr, self, "shown", True), style="primary")
