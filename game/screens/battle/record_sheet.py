"""The referee's hand on one ship's record sheet: any damage, any store, and each person's wounds."""

import math
import shlex
from functools import partial
from typing import NamedTuple

from game.engine.upkeep import Gauge
from game.people.person import Person
from game.play.battle import Battle
from game.screens.app import App
from game.screens.dialogs import Dialog
from game.screens.stage.mode import Give
from game.ui.lists import Pages
from game.ui.nodes import Node
from game.ui.parts import Folds, choice
from game.ui.room import Room
from game.ui.widgets import Child, button, column, field, grid, row, scroller, text, unseen
from game.words import plain, sentence_case

PAGE = 30  # lines
FEW = 10  # people, among whom nobody needs finding
LONGEST = 12  # characters of a figure


class Line(NamedTuple):
    """A part or a store, with the verb of the order that sets it."""

    verb: str
    name: str


def _figure(amount: float) -> str:
    return "" if amount == math.inf else f"{amount:.10g}"


class RecordSheet(Dialog):
    """Each change is an order. A button gives it at once, and typed figures wait for Set."""

    def __init__(self, app: App, battle: Battle, index: int, give: Give) -> None:
        super().__init__(app)
        self.battle = battle
        self.upkeep = battle.rules.upkeep
        self.index = index
        self.give = give
        self.tab = "People" if self.upkeep.people(battle.board, index) else "Damage"
        self.sought = ""
        self.points = ""  # of a wound, or of healing
        self.typed: dict[Line, str] = {}
        self._news = ""
        self._pages = Pages("lines", PAGE)
        self._folds = Folds[int]()

    @property
    def unsaved(self) -> str:
        return "the figures that you have typed" if self.typed else ""

    def _turn_to(self, tab: str) -> None:
        self.tab = tab
        self._pages.turn_to(0)

    def _edit(self, verb: str, *words: object) -> None:
        self.give(shlex.join(["referee", verb, str(self.index + 1), *map(str, words)]))

    def view(self, room: Room) -> Node:
        board = self.battle.board
        if self.index >= len(board.ships):  # someone else has taken back the edit that added it
            return self.frame(room, "Sheet and crew", text("This ship is no longer in the battle."))
        ship = board.ships[self.index]
        tabs = {
            "People": self.upkeep.people(board, self.index),
            "Damage": self.upkeep.damage(ship),
            "Stores": self.upkeep.stores(ship),
        }
        if self.tab == "People":
            lines = self._people()
        elif self.tab == "Damage":
            lines = self._gauges("set", self.upkeep.damage(ship))
        else:
            lines = self._gauges("store", self.upkeep.stores(ship))
        strip = choice("Tab", {tab: tab for tab, listed in tabs.items() if listed}, self.tab, self._turn_to)
        body = scroller("Lines", self.tab, strip, lines, pad=3, grow=1)
        agree = button("Set", "Set", self._set_typed, key="Enter", kind="primary", width=80) if self.typed else None
        title = ship.name if ship.fighting else f"{ship.name}: {ship.fate}"
        return self.frame(room, title, body, unseen(self._news, live=True), foot=agree, width=760, filled=True)

    # Damage and stores

    def _type(self, line: Line, typed: str) -> None:
        self.typed[line] = typed

    def _set(self, line: Line, figure: str) -> None:
        self._edit(line.verb, line.name, figure)
        self.typed.pop(line, None)
        self._news = f"{sentence_case(line.name)} is set at {figure}."

    def _set_typed(self) -> None:
        """A field that has been emptied goes back to what it was."""
        self.typed = {line: typed for line, typed in self.typed.items() if typed.strip()}
        for line, typed in list(self.typed.items()):
            self._set(line, typed.strip())

    def _gauges(self, verb: str, gauges: dict[str, Gauge]) -> Child:
        lines = [self._gauge(Line(verb, name), gauges[name]) for name in self._pages.shown(list(gauges))]
        return self._pages.turner(len(gauges), "PgDn"), grid(lines, least=300, gap=12)

    def _gauge(self, line: Line, gauge: Gauge) -> Node:
        name = line.name
        less = partial(self._set, line, _figure(max(0, gauge.now - 1))) if 0 < gauge.now < math.inf else None
        more = partial(self._set, line, _figure(gauge.now + 1)) if gauge.now + 1 <= gauge.most else None
        label = sentence_case(name)
        if gauge.now == math.inf:
            label += " (endless)"
        elif gauge.full:
            label += f" (of {gauge.full:g})"
        typed = self.typed.get(line, _figure(gauge.now))
        figure = field(f"Figure: {name}", label, typed, partial(self._type, line), longest=LONGEST, focus=False, grow=1)
        steps = row(
            button(f"Less {name}", "−", less, spoken=f"Less {name}"),
            figure,
            button(f"More {name}", "+", more, spoken=f"More {name}"),
            gap=2,
            grow=1,
            width=160,
        )
        return row(text(label, "accent" if line in self.typed else None, grow=9, width=110), steps, wrap=True)

    # People

    def _seek(self, words: str) -> None:
        self.sought = words
        self._pages.turn_to(0)

    def _type_points(self, points: str) -> None:
        self.points = points

    def _people(self) -> Child:
        """The named come first."""
        everyone = sorted(enumerate(self.upkeep.people(self.battle.board, self.index), 1), key=lambda n: not n[1].named)
        found = everyone
        if sought := plain(self.sought):
            found = [(n, each) for n, each in everyone if sought in plain(each.name) or sought == plain(each.condition)]
        finder = None
        if len(everyone) > FEW or self.sought:
            finder = row(
                text("Find", "dim"), field("Find", "Find a person", self.sought, self._seek, focus=False, grow=1)
            )
        lines = [self._person(number, person) for number, person in self._pages.shown(found)]
        nobody = None if found else text("Nobody aboard has that name.", "dim", live=True)
        return finder, self._pages.turner(len(found), "PgDn"), column(lines, nobody, gap=4)

    def _person(self, number: int, person: Person) -> Node:
        hurt = person.condition != "unhurt" or bool(person.rads)
        condition = text(person.condition, "danger" if hurt else "dim")
        content = row(text(person.name, grow=1, width=100), condition, wrap=True, grow=1)
        inside = self._treatment(number, person, hurt) if self._folds.opened == number else None
        return self._folds.fold(number, f"Person {number}", person.name, inside, content=content)

    def _treatment(self, number: int, person: Person, hurt: bool) -> Child:
        points = self.points.strip()
        no_points = "" if points.isdecimal() else "Type the points first, as a whole number."
        unhurt = "" if hurt else f"{person.name} is unhurt."
        wound = partial(self._edit, "wound", number, points)
        heal = partial(self._edit, "heal", number, points)
        typing = field("Points", f"Points for {person.name}", self.points, self._type_points, longest=LONGEST, width=68)
        return [
            text(f"{person.characteristics_in_words()}; {person.condition}", "dim", live=True),
            row(
                row(text("Points"), typing),
                button("Wound", "Wound", wound, key="Enter", kind="primary", barred=no_points),
                button("Heal", "Heal", heal, barred=unhurt or no_points),
                button("Heal fully", "Heal fully", partial(self._edit, "heal", number), barred=unhurt),
                wrap=True,
            ),
        ]
