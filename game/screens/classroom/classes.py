"""The teacher's classes, and starting to teach one from the window."""

import time
from functools import partial
from pathlib import Path

from game.drawing.rect import Rect
from game.errors import BadFile
from game.hosting.address import Address
from game.platforms.server.classes import ClassHosting, last_address
from game.school.classes import Register, SchoolClass, class_folders, delete_class, read_register
from game.school.names import LONGEST_NAME
from game.screens.app import App
from game.screens.classroom.teacher import Teacher, save_results
from game.screens.controls import Controls, DrawnScreen, Row, Spot
from game.screens.dialogs import Option, Question, TextQuestion
from game.screens.lobby.opening import Doorway
from game.words import plural

PITCH = 58
_ABOUT = (
    "Pupils open an address in any browser, type the class code and a name, and fly. "
    "Their names and results are kept on this computer alone."
)


class HostingTeacher(Teacher):
    """The class is hosted for as long as this screen is on the stack."""

    def __init__(self, app: App, hosting: ClassHosting) -> None:
        super().__init__(app, hosting.room, hosting.server.address)
        self.hosting = hosting
        app.wait = hosting.server.serve_for
        app.notify(" ".join(hosting.room.troubles[:1]))

    @property
    def unsaved(self) -> str:
        return (
            "your pupils, until you teach this class again"
            if any(each.present for each in self.room.all_desks())
            else ""
        )

    def on_closing(self) -> None:
        self.app.wait = time.sleep
        self.hosting.close()

    def more_entries(self) -> list[Option]:
        end = partial(self.app.unless_unsaved, self.app.go_home)
        return [*super().more_entries(), Option("End the class", "Everything is kept for next time.", end)]


class Classes(DrawnScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.first = 0
        self.refresh()

    def refresh(self) -> None:
        self.registers: dict[Path, Register | BadFile] = {}
        for folder in class_folders():
            try:
                self.registers[folder] = read_register(folder)
            except BadFile as trouble:
                self.registers[folder] = trouble
        self._scroll(0)

    def _scroll(self, rows: float) -> None:
        self.first = max(0, min(len(self.registers) - 1, self.first + round(rows)))

    def _teach(self, school_class: SchoolClass) -> None:
        app = self.app

        def host(address: Address) -> None:
            app.switch_to(HostingTeacher(app, ClassHosting(school_class, address)))

        app.open(Doorway(app, f"Teach {school_class.register.title}", last_address(school_class), host, {}))

    def _delete(self, folder: Path) -> None:
        delete_class(folder)
        self.refresh()

    def draw(self, ui: Controls) -> None:
        app = self.app
        page = ui.page(1000, 700)
        ui.box(ui.area, ui.theme.ground)
        ui.spot(Spot(ui.area, wheel=lambda notches: self._scroll(-notches)))
        ui.text("Teach a class", page.topleft, 24, face="bold")
        top = ui.text(_ABOUT, (page.x, page.y + 42), 15, ui.theme.dim, width=page.w, wrap=True).bottom + 14
        rows = max(1, int((page.bottom - 52 - top) // PITCH))
        for line, folder in enumerate(list(self.registers)[self.first : self.first + rows]):
            self._draw_class(ui, Rect(page.x, top + PITCH * line, page.w, PITCH - 6), folder)
        foot = Row(Rect(page.x, page.bottom - 40, page.w, 40))
        naming = TextQuestion(
            app, "The class's name", "", lambda title: self._teach(SchoolClass.new(title)), LONGEST_NAME
        )
        ui.button(foot.take_last(180), "New class", partial(app.open, naming), key="Enter", style="primary")
        ui.button(foot.take_last(110), "Back", app.close, key="Esc")
        if len(self.registers) > rows:
            onward = rows if self.first + rows < len(self.registers) else -len(self.registers)
            ui.button(foot.take_last(130), "More classes", partial(self._scroll, onward), key="PgDn")

    def _draw_class(self, ui: Controls, rect: Rect, folder: Path) -> None:
        app = self.app
        register = self.registers[folder]
        ui.box(rect, ui.theme.panel, ui.theme.edge, 6)
        row = Row(rect.inflate(-24, -20))
        text = (
            "Every pupil's name, results and flights will be gone for good. Files that you have saved elsewhere stay."
        )
        asking = Question(app, "Delete this class?", text, "Delete", partial(self._delete, folder))
        title = folder.name if isinstance(register, BadFile) else register.title
        ui.button(row.take_last(76), "Delete", partial(app.open, asking), size=13, name=f"Delete {title}")
        if isinstance(register, BadFile):
            ui.text(str(register), row.rest.midleft, 12, ui.theme.danger, anchor="midleft", width=row.rest.w, wrap=True)
            return
        ui.button(
            row.take_last(110),
            "Save results",
            lambda: save_results(app, SchoolClass.open(folder)),
            size=13,
            name=f"Results of {title}",
        )
        ui.button(
            row.take_last(90), "Teach", lambda: self._teach(SchoolClass.open(folder)), size=13, name=f"Teach {title}"
        )
        ui.text(
            plural(len(register.pupils), "pupil"), row.take_last(110, 20).midright, 13, ui.theme.dim, anchor="midright"
        )
        ui.text(title, row.rest.midleft, 16, face="bold", anchor="midleft", width=row.rest.w)
