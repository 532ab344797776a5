"""The referee's hand on one ship's record sheet: any damage, any store, and each person's wounds."""

import math
import shlex
from collections.abc import Callable
from functools import partial

from game.drawing.rect import Rect
from game.engine.upkeep import Gauge
from game.people.person import Person
from game.play.battle import Battle
from game.window.app import App
from game.window.controls import Controls, DrawnDialog, Row
from game.window.mode import Give
from game.window.screens.dialogs import TextQuestion

ROWS = 10
PITCH = 32
WIDTH = 900
Line = Callable[[Controls, Row], None]


class RecordSheet(DrawnDialog):
    """Each change is an order, given at once."""

    def __init__(self, app: App, battle: Battle, index: int, give: Give) -> None:
        super().__init__(app)
        self.battle = battle
        self.index = index
        self.give = give
        self._turn_to("People" if battle.rules.upkeep.people(battle.board, index) else "Damage")

    def _turn_to(self, tab: str) -> None:
        self.tab = tab
        self.page = 0

    def _edit(self, verb: str, *words: object) -> None:
        self.give(shlex.join(["referee", verb, str(self.index + 1), *map(str, words)]))

    def _ask(self, question: str, now: str, verb: str, subject: object) -> None:
        self.app.open(TextQuestion(self.app, question, now, partial(self._edit, verb, subject)))

    def _tabs(self) -> dict[str, list[Line]]:
        upkeep = self.battle.rules.upkeep
        board = self.battle.board
        ship = board.ships[self.index]
        people = sorted(enumerate(upkeep.people(board, self.index)), key=lambda each: not each[1].named)
        tabs: dict[str, list[Line]] = {
            "People": [partial(self._draw_person, number, person) for number, person in people],
            "Damage": [partial(self._draw_gauge, "set", part, gauge) for part, gauge in upkeep.damage(ship).items()],
            "Stores": [partial(self._draw_gauge, "store", name, gauge) for name, gauge in upkeep.stores(ship).items()],
        }
        return {tab: lines for tab, lines in tabs.items() if lines}

    def draw(self, ui: Controls) -> None:
        ship = self.battle.board.ships[self.index]
        title = ship.name if ship.fighting else f"{ship.name}: {ship.fate}"
        body, foot = self.frame(ui, title, WIDTH, 42 + PITCH * ROWS)
        tabs = self._tabs()
        top = Row(Rect.at(body.topleft, (body.w, 30)))
        ui.choice(top, "Tab", {tab: tab for tab in tabs}, self.tab, self._turn_to)
        lines = tabs.get(self.tab, [])
        columns = 1 if self.tab == "People" else 2
        pages = math.ceil(len(lines) / (columns * ROWS))
        if pages > 1:
            onward = partial(setattr, self, "page", (self.page + 1) % pages)
            ui.button(top.take_last(160), f"Page {self.page + 1} of {pages}", onward, key="PgDn", size=13, name="More")
        for number, line in enumerate(lines[self.page * columns * ROWS :][: columns * ROWS]):
            left = body.x + (WIDTH + 40) / columns * (number // ROWS)
            line(ui, Row(Rect(left, body.y + 42 + PITCH * (number % ROWS), (WIDTH + 40) / columns - 40, PITCH - 4)))
        ui.text("Each change goes in the log and the record.", foot.rest.midleft, 13, ui.theme.dim, anchor="midleft")

    def _draw_gauge(self, verb: str, name: str, gauge: Gauge, ui: Controls, row: Row) -> None:
        endless = gauge.now == math.inf
        now = "" if endless else f"{gauge.now:.10g}"
        ui.text(name.capitalize(), row.take(170).midleft, 14, anchor="midleft", width=170)
        less = partial(self._edit, verb, name, f"{max(0, gauge.now - 1):.10g}") if 0 < gauge.now < math.inf else None
        more = partial(self._edit, verb, name, f"{gauge.now + 1:.10g}") if gauge.now + 1 <= gauge.most else None
        ui.button(row.take(28, 2), "−", less, name=f"Less {name}")
        asking = partial(self._ask, name.capitalize(), now, verb, name)
        ui.button(row.take(90, 2), now or "endless", asking, tip="Type a figure.", name=name)
        ui.button(row.take(28, 10), "+", more, name=f"More {name}")
        if gauge.full:
            ui.text(f"of {gauge.full:g}", row.rest.midleft, 13, ui.theme.dim, anchor="midleft")

    def _draw_person(self, number: int, person: Person, ui: Controls, row: Row) -> None:
        theme = ui.theme
        hurt = person.condition != "unhurt" or person.rads
        wound = partial(self._ask, f"Damage to {person.name}", "", "wound", number + 1)
        heal = partial(self._ask, f"Points that {person.name} heals", "", "heal", number + 1)
        restore = partial(self._edit, "heal", number + 1)
        for label, press in (
            ("Heal fully", restore if hurt else None),
            ("Heal", heal if hurt else None),
            ("Wound", wound),
        ):
            ui.button(row.take_last(76, 4), label, press, size=13, name=f"{label} {number + 1}")
        ui.text(
            person.name,
            row.take(140).midleft,
            14,
            theme.ink if person.named else theme.dim,
            anchor="midleft",
            width=140,
        )
        ui.text(person.condition, row.take(124).midleft, 13, theme.danger if hurt else theme.dim, anchor="midleft")
        ui.text(person.characteristics_in_words(), row.rest.midleft, 13, theme.dim, anchor="midleft", width=row.rest.w)
