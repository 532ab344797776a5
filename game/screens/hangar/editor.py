"""The editor of a ship's condition and crew."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.drawing.rect import Rect
from game.engine.upkeep import Gauges
from game.fleet.hangar import OwnShip
from game.screens.app import App
from game.screens.controls import Controls
from game.screens.dialogs import TextQuestion
from game.screens.hangar.people import MOST_LEVEL, PeoplePages
from game.screens.hangar.portrait import Portrait
from game.screens.workshop.editor import Editor
from game.screens.workshop.form import Form

GAUGES_A_PAGE = 15
CREW_PAGE = 2


class ConditionEditor(Editor):
    def __init__(self, app: App, path: Path, person: int | None = None) -> None:
        """It opens at a person, if it is given one, and otherwise at the crew."""
        self.own = OwnShip.from_file(path)
        super().__init__(app, self.own.draft)
        self.people = PeoplePages(app, self.own)
        self.portrait = Portrait(self._show_person)
        self.gauges_page = 0
        self._show_person(self.people.chosen if person is None else person)

    def _show_person(self, number: int) -> None:
        self.people.choose(number)
        self.page = max(self.page, CREW_PAGE)

    @property
    def title(self) -> str:
        return str(self.own.ship.name)

    def draw_picture(self, ui: Controls, rect: Rect) -> None:
        ui.box(rect, ui.theme.ground)
        ui.notices_at = Rect(rect.x + 16, rect.bottom - 60, rect.w - 32, 44)
        self.portrait.draw(ui, rect.inflate(-48, -40), self.own, self.people.chosen if self.page >= CREW_PAGE else None)

    def pages(self) -> dict[str, Callable[[Form], None]]:
        people = self.people
        return {
            "Ship": self._ship,
            "Damage": self._damage,
            "Crew": people.crew,
            "Body": people.body,
            "Skills": people.skills,
            "Psi": people.psionics,
        }

    def _gauges(self, form: Form, gauges: Gauges, put: Callable[[str, float], None]) -> None:
        pages = math.ceil(len(gauges) / GAUGES_A_PAGE)
        page = self.gauges_page % max(1, pages)
        if pages > 1:
            form.one_in("Page", page, pages, partial(setattr, self, "gauges_page"))
        for name, gauge in list(gauges.items())[page * GAUGES_A_PAGE :][:GAUGES_A_PAGE]:
            form.figure(
                name.capitalize(), gauge.now, partial(put, name), (0, gauge.most), max(1, int(gauge.full // 20))
            )

    def _ship(self, form: Form) -> None:
        own = self.own
        form.button(
            "Name", own.ship.name, partial(self.app.open, TextQuestion(self.app, "Name", own.ship.name, own.rename, 60))
        )
        if stores := own.upkeep.stores(own.ship):
            form.heading("Stores")
            self._gauges(form, stores, own.set_store)
        if skills := own.upkeep.crew(own.ship):
            form.heading("The crew who have no names")
        for skill, level in skills.items():
            form.figure(skill.replace("_", " ").capitalize(), level, partial(own.set_crew, skill), (0, MOST_LEVEL))

    def _damage(self, form: Form) -> None:
        own = self.own
        self._gauges(
            form, {part: gauge for part, gauge in own.upkeep.damage(own.ship).items() if gauge.lasts}, own.set_damage
        )
