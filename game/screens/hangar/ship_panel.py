"""A vessel as it stands, in the Hangar or on a run: its picture, damage, stores and people."""

from collections.abc import Callable
from functools import partial

from game.drawing.theme import Theme
from game.engine.board import Ship
from game.engine.condition import Condition
from game.engine.scenario import ShipClass
from game.engine.sheets import left_in_words
from game.engine.upkeep import REPAIR_SUPPLIES, Gauge
from game.fleet.vessel import CARGO, Vessel
from game.people.person import Person
from game.screens.pictures import portrait
from game.ui.lists import Pages
from game.ui.nodes import Node
from game.ui.parts import Folds
from game.ui.widgets import Child, button, column, grid, heading, meter, row, text
from game.words import sentence_case

MOST_PEOPLE = 24  # at a time
MOST_GAUGES = 6  # of the damage or the stores, before the rest are folded away


def figures_of(design: ShipClass) -> str:
    """Return a class's headline figures in words."""
    lines = []
    for key, value in design.figures().items():
        name = "Usual crew" if key == "crew" else sentence_case(key.replace("_", " "))
        figures = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        lines.append(f"{name}: {figures or 'none'}.")
    return " ".join(lines)


def _gauge(name: str, figures: str, bar: Node | None = None) -> Node:
    return column(row(text(sentence_case(name), grow=1), text(figures, "dim")), bar, gap=1)


def _part(name: str, damage: Gauge) -> Node:
    """What has no track to fill, such as a leak, is only counted."""
    if not damage.full:
        return _gauge(name, f"{damage.now:g}")
    left = max(0, damage.full - damage.now)
    return _gauge(name, left_in_words(left, damage.full), _health_bar(left / damage.full))


def _store(name: str, store: Gauge) -> Node:
    if not store.full:
        return _gauge(name, f"{store.now:g}")
    figures = f"{store.now:g} of {store.full:g} aboard" if name == CARGO else left_in_words(store.now, store.full)
    return _gauge(name, figures, meter(store.now / store.full, 0))


def _health_bar(share: float) -> Node:
    return meter(share, 0 if share > 0.5 else "danger")


def sheet_of(person: Person) -> Node:
    return column([text(line, "dim") for line in person.sheet_in_lines()], gap=0)


def name_and_post(person: Person) -> str:
    """The stock crew are named for their posts already."""
    return f"{person.name}, {person.post}" if person.named else person.name


def likeness(theme: Theme, ship: Ship, remark: str = "") -> Node:
    """Return a ship's picture, with its name, class and health."""
    words = column(
        heading(ship.name, 2, size=20, tip=figures_of(ship.design)),
        text(f"{ship.design.title}, {ship.health_in_words}{remark}", "dim"),
        _health_bar(ship.health),
        None if ship.fighting else text("Disabled, and unfit to fight", "danger"),
        gap=2,
        grow=1,
        width=140,
    )
    return row(portrait(theme, ship, 72), words, gap=10, wrap=True)


class ShipPanel:
    """It stays as it was folded and turned, while the vessel that it shows changes."""

    def __init__(self) -> None:
        self._folds = Folds[str]()
        self._pages = Pages("people", MOST_PEOPLE)
        self._condition: Condition | None = None

    def show(self, vessel: Vessel) -> None:
        if vessel.condition is not self._condition:
            self._condition = vessel.condition
            self.ship = vessel.ship()
            self.people = vessel.people()
            self._damage = vessel.damage()
            self._stores = vessel.stores()
            self.skills = vessel.upkeep.crew(self.ship)  # of the crew who have no names

    def _gauges(self, title: str, lines: list[Node], blank: str) -> Node:
        rest = lines[MOST_GAUGES:]
        more = self._folds.fold(title, f"More of the {title}", f"{len(rest)} more", rest) if rest else None
        return column(heading(title, 3, "accent"), lines[:MOST_GAUGES] or text(blank, "dim"), more, gap=4)

    def condition(self, hold: Gauge | None = None) -> Node:
        """A run's own `hold` takes the place of any cargo that the rules count. A run counts no repair supplies."""
        stores = self._stores
        if hold is not None:
            stores = {name: gauge for name, gauge in stores.items() if name != REPAIR_SUPPLIES} | {CARGO: hold}
        damage = self._gauges("Damaged parts", [_part(*each) for each in self._damage.items()], "None")
        if broken := ", ".join(self.ship.toll().damage):
            damage = column(damage, text(sentence_case(broken), "danger"), gap=4)
        carried = self._gauges("Stores", [_store(*each) for each in stores.items()], "None to run out of")
        return grid(damage, carried, least=220, gap=12)

    def figures(self) -> Node:
        return self._folds.fold("Class", "Class figures", "Class figures", text(figures_of(self.ship.design), "dim"))

    def crew(
        self, pick: Callable[[int], object], about: Callable[[Person], Child] = sheet_of, chosen: int | None = None
    ) -> Child:
        """The characters come first, and then the hurt. `pick` is given the number of one who is clicked."""
        people = self.people

        def line(number: int) -> Node:
            person = people[number]
            name = text(name_and_post(person), None if person.named else "dim", face="bold")
            wounds = None if person.condition == "unhurt" else text(sentence_case(person.wounds_in_words()), "danger")
            lines = column(name, wounds, about(person), gap=0, grow=1)
            is_chosen = number == chosen or None
            return button(f"Person {number + 1}", "", partial(pick, number), lines, chosen=is_chosen, align="start")

        title = heading("Crew", 3, "accent")
        if not people:
            skills = (f"{name.replace('_', ' ')} {level}" for name, level in self.skills.items())
            return title, text(f"Nobody has a name yet. The crew has {', '.join(skills)}.", "dim")
        order = sorted(
            range(len(people)), key=lambda each: (not people[each].named, people[each].condition == "unhurt")
        )
        return title, self._pages.turner(len(order)), grid(map(line, self._pages.shown(order)), least=300, gap=4)
