"""The editor of a ship's condition and crew."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.engine.upkeep import Gauge, Gauges
from game.fleet.hangar import ShipDraft
from game.fleet.vessel import Vessel
from game.people.skills import MOST_LEVEL
from game.screens import forms
from game.screens.app import App
from game.screens.hangar.people import PeoplePages
from game.screens.hangar.ship_panel import ShipPanel, likeness
from game.screens.workshop.editor import Editor
from game.ui.lists import Pages
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import Child, heading

GAUGES_A_PAGE = 30


class ConditionEditor(Editor):
    draft: ShipDraft

    def __init__(self, app: App, path: Path, person: int | None = None) -> None:
        """It opens at the crew: at a person if it is given one, and otherwise at the first character."""
        super().__init__(app, ShipDraft(path))
        self._gauge_pages = {topic: Pages(topic, GAUGES_A_PAGE) for topic in ("stores", "parts")}
        self.panel = ShipPanel()
        self.people = PeoplePages(app, self.draft, self.panel)
        self._show_person(self.people.chosen if person is None else person)

    @property
    def title(self) -> str:
        return self.draft.vessel.name

    def _show_person(self, number: int) -> None:
        self.people.choose(number)
        if self.page not in self.people.pages():
            self.turn_to("Crew")

    def view(self, room: Room) -> Node:
        self.panel.show(self.draft.vessel)
        return super().view(room)

    def picture(self, room: Room) -> Child:
        """A narrow room has only the ship's likeness, so that the form is in sight."""
        chosen = self.people.chosen if self.page in self.people.pages() else None
        rest = None if room.narrow else (self.panel.condition(), self.panel.crew(self._show_person, chosen=chosen))
        return likeness(self.app.theme, self.panel.ship), rest

    def pages(self) -> dict[str, Callable[[], Child]]:
        return {"Ship": self._ship, "Damage": self._damage, **self.people.pages()}

    def _gauges(self, topic: str, gauges: Gauges, put: Callable[[Vessel, str, float], None]) -> Child:
        def line(name: str, gauge: Gauge) -> Node:
            step = max(1, int(gauge.full // 20))
            left = forms.part_left if put is Vessel.set_damage else forms.store_left
            return left(name, gauge, partial(self.draft.edit, put, name), step)

        pages = self._gauge_pages[topic]
        return pages.turner(len(gauges)), [line(*each) for each in pages.shown(list(gauges.items()))]

    def _skill(self, skill: str, level: int) -> Node:
        set_level = partial(self.draft.edit, Vessel.set_crew, skill)
        return forms.figure(skill.replace("_", " ").capitalize(), level, set_level, (0, MOST_LEVEL))

    def _ship(self) -> Child:
        stores = self.draft.vessel.upkeep.stores(self.panel.ship)
        skills = [self._skill(*each) for each in self.panel.skills.items()]
        return (
            forms.words("Name", self.title, partial(self.draft.edit, Vessel.rename)),
            (heading("Stores", 2), self._gauges("stores", stores, Vessel.set_store)) if stores else None,
            (heading("The crew who have no names", 2), skills) if skills else None,
        )

    def _damage(self) -> Child:
        parts = self.draft.vessel.upkeep.damage(self.panel.ship)
        return self._gauges("parts", {part: gauge for part, gauge in parts.items() if gauge.lasts}, Vessel.set_damage)
