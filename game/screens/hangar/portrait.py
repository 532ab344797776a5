"""One of the player's ships as it stands: its damage, its stores and its people."""

import math
from collections.abc import Callable
from functools import partial

from game.drawing.rect import Rect
from game.drawing.sprites import draw_hull, scars_of
from game.drawing.theme import Colour
from game.engine.upkeep import Gauges
from game.fleet.hangar import OwnShip
from game.people.character import profile_of
from game.people.person import Person
from game.screens.controls import Controls, Row, Spot
from game.words import plural

LINE = 22
MOST_GAUGES = 6  # in each column


def _draw_gauges(ui: Controls, rect: Rect, heading: str, gauges: Gauges, colour: Colour, blank: str) -> None:
    theme = ui.theme
    ui.text(heading, rect.topleft, 11, theme.accent, "bold")
    shown = list(gauges.items())[: MOST_GAUGES if len(gauges) <= MOST_GAUGES else MOST_GAUGES - 1]
    for line, (name, gauge) in enumerate(shown, 1):
        row = Row(Rect(rect.x, rect.y + LINE * line - 2, rect.w, LINE))
        ui.text(name.capitalize(), row.take(0.42 * rect.w).midleft, 13, anchor="midleft", width=0.42 * rect.w)
        figures = f"{round(gauge.now, 1):g} of {gauge.full:g}" if gauge.full else f"{gauge.now:g}"
        ui.text(figures, row.take_last(92).midright, 12, theme.dim, anchor="midright")
        ui.bar(Rect(row.rest.x, row.rest.centery - 3, row.rest.w, 6), min(1, gauge.now / (gauge.full or 1)), colour)
    if len(shown) < len(gauges) or not gauges:
        words = f"and {len(gauges) - len(shown)} more" if gauges else blank
        ui.text(words, (rect.x, rect.y + LINE * (len(shown) + 1)), 13, theme.dim)


class Portrait:
    def __init__(self, pick: Callable[[int], object]) -> None:
        """`pick` is given the number of a person who is clicked."""
        self.pick = pick
        self.first = 0  # of the people, when they do not all fit

    def _scroll(self, rows: float) -> None:
        self.first = max(0, self.first + round(rows))

    def draw(self, ui: Controls, rect: Rect, own: OwnShip, chosen: int | None = None) -> None:
        ship = own.ship
        theme = ui.theme
        colour = theme.side(0) if ship.fighting else theme.faint
        draw_hull(ui, (rect.x + 44, rect.y + 32), ship.design.silhouette, 90, 38, colour, scars_of(ship.health))
        ui.text(ship.name, (rect.x + 100, rect.y), 24, face="bold", width=rect.w - 100)
        about = f"{ship.design.title}, {ship.design.rules} rules"
        ink = theme.dim if ship.fighting else theme.danger
        ui.text(
            about if ship.fighting else f"{about}. Disabled, and unfit to fight", (rect.x + 100, rect.y + 36), 14, ink
        )
        damage = {part: gauge for part, gauge in own.upkeep.damage(ship).items() if gauge.now}
        stores = {
            name: gauge for name, gauge in own.upkeep.stores(ship).items() if gauge.full or 0 < gauge.now < math.inf
        }
        column = Rect(rect.x, rect.y + 80, rect.w / 2 - 16, 0)
        _draw_gauges(ui, column, "DAMAGE", damage, theme.danger, "None")
        _draw_gauges(ui, column.move(rect.w / 2 + 16, 0), "STORES", stores, theme.side(0), "None to run out of")
        top = column.y + LINE * (1 + min(MOST_GAUGES, max(1, len(damage), len(stores)))) + 12
        self._draw_people(ui, Rect(rect.x, top, rect.w, rect.bottom - top), own, chosen)

    def _draw_people(self, ui: Controls, rect: Rect, own: OwnShip, chosen: int | None) -> None:
        """The characters come first, and then the hurt."""
        theme = ui.theme
        people = sorted(enumerate(own.people), key=lambda each: (not each[1].named, each[1].condition == "unhurt"))
        ui.text("CREW", rect.topleft, 11, theme.accent, "bold")
        if not people:
            skills = ", ".join(f"{name.replace('_', ' ')} {level}" for name, level in own.upkeep.crew(own.ship).items())
            ui.text(
                f"Nobody has a name yet. The crew has {skills}.", (rect.x, rect.y + LINE), 13, theme.dim, width=rect.w
            )
        room = max(1, int(rect.h // LINE) - 1)
        self.first = min(self.first, max(0, len(people) - room))
        ui.spot(Spot(rect, wheel=lambda notches: self._scroll(-3 * notches)))
        if len(people) > room:
            onward = partial(self._scroll, room if self.first + room < len(people) else -len(people))
            label = f"More of the {plural(len(people), 'person', 'people')}"
            ui.button(
                Rect(rect.right - 170, rect.y - 4, 170, 22), label, onward, key="PgDn", size=12, name="More people"
            )
        shown = people[self.first : self.first + room]
        widest = max((ui.measure(person.wounds_in_words(), 13)[0] for _, person in shown), default=0)
        for line, (number, person) in enumerate(shown, 1):
            place = Rect(rect.x, rect.y + LINE * line, rect.w, LINE)
            tip = f"{person.characteristics_in_words()}. {person.skills_in_words()}."
            spot = Spot(place, f"Person {number + 1}", partial(self.pick, number), tip=tip)
            if ui.spot(spot) or number == chosen:
                ui.box(place.inflate(10, 0), theme.raised, theme.accent if number == chosen else None, 4)
            self._draw_person(ui, Row(place), person, widest + 2)

    def _draw_person(self, ui: Controls, row: Row, person: Person, wounds_width: float) -> None:
        theme = ui.theme
        ink = theme.ink if person.named else theme.dim
        arms = ", ".join(filter(None, (person.weapon, person.armour if person.armour != "none" else "")))
        fit = person.condition == "unhurt"
        cells = (
            (row.take(130), person.name, ink),
            (row.take(70), person.post, theme.dim),
            (row.take(62), profile_of(person.scores), theme.dim),
            (row.take_last(wounds_width), person.wounds_in_words(), theme.dim if fit else theme.danger),
            (row.rest, "; ".join(filter(None, (person.skills_in_words(), arms))), theme.dim),
        )
        for place, words, colour in cells:
            ui.text(words, place.midleft, 13, colour, anchor="midleft", width=place.w)
