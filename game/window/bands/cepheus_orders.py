"""Giving a Cepheus crew its orders: a row for each station, with last turn's choices already made."""

from functools import cache, partial
from typing import NamedTuple

from game.drawing.canvas import Point
from game.drawing.rect import Rect
from game.drawing.track import Track
from game.engine.board import Decision
from game.engine.glossary import meaning
from game.engine.orders import read_common
from game.rules.bands.cepheus.actions import target_under, why_not
from game.rules.bands.cepheus.advice import firepower, in_percent, odds_of
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.helm import speeds
from game.rules.bands.cepheus.navigation import held, way_wanted
from game.rules.bands.cepheus.orders import RELOAD, CrewOrders, Delay, Part, Verb
from game.rules.bands.cepheus.reading import read_crew_orders
from game.rules.bands.cepheus.tasks import COMPUTER, Task
from game.rules.bands.cepheus.weapons import BANDS
from game.window.bands.cepheus_crew import CrewList
from game.window.bands.cepheus_draft import GUNNERY, Draft
from game.window.controls import Action, Controls, Row, Style
from game.window.mode import Give, Prompt
from game.words import listed

PITCH = 29
SINGLE_MOUNTS = 6  # with more than this, like mounts share a button
MOST_CHOICES = 9  # shown for one station
_ALWAYS_SHOWN = ("captain", "navigator", "pilot", "sensors")
_HELPED = {"security": "Boarders", "gunner": "Gunners", "engineer": "Engineers"}
_POSTS_AT = {
    "Captain": ("captain",),
    "Range": ("navigator",),
    "Pilot": ("pilot",),
    "Sensors": ("sensors",),
    "Gunners": ("gunner",),
    "Others": ("engineer", "security"),
}
_about = partial(meaning, "cepheus")


class Button(NamedTuple):
    label: str
    name: str
    press: Action | None
    tip: str
    chosen: bool


class Outlook(NamedTuple):
    """How a part would go, among the other parts of an order."""

    chance: str
    tip: str
    legal: bool


def _label(part: Part) -> str:
    if part.verb is Verb.COORDINATE:
        return _HELPED.get(part.detail, part.detail.capitalize())
    return (part.detail if part.verb is Verb.RANGE else str(part)).capitalize()


class Stations(Prompt):
    def __init__(self, board: CepheusBoard, track: Track, decision: Decision, give: Give) -> None:
        super().__init__(decision, give)
        self.board = board
        self.track = track
        self.index = decision.ship
        self.ship = board.ships[self.index]
        self.draft = Draft(board, self.index)
        self.crew_list = CrewList(self.draft)
        self._odds_of = cache(partial(odds_of, board, self.index))
        self._outlook = cache(self._work_out)

    def order(self) -> str:
        return str(self.draft.orders)

    def line(self) -> str:
        if self.edited:
            source = "Change any order"
        else:
            source = "Last turn's orders stand" if self.ship.orders else "These orders are suggested"
        return f"{self.ship.name}: {source}. Commit when ready."

    @property
    def edited(self) -> bool:
        return len(self.draft.versions) > 1

    def undo(self) -> None:
        self.draft.versions.pop()

    def adopt(self, order: str) -> None:
        if read_common(order) is None:
            orders = read_crew_orders(self.board, self.index, order)
            self.draft.versions.append(CrewOrders(orders.parts, target_under(self.board, self.index, orders)))

    def click(self, point: Point) -> bool:
        """An enemy becomes the target. A column becomes the range to make for."""
        draft = self.draft
        picked = self.track.ship_at(point)
        space = self.track.space_at(point)
        if picked in self.board.prizes(self.index):
            draft.set_target(picked)
        elif picked is None and space is not None and draft.target is not None:
            band = min(abs(space - self.board.ships[draft.target].space), len(BANDS) - 1)
            draft.change(draft.with_choice(Part(Verb.RANGE, BANDS[band]), "navigator"))
        return picked is None

    # What the buttons say

    def _work_out(self, part: Part, orders: CrewOrders) -> Outlook:
        about = _about(part.verb)
        if refusal := why_not(self.board, self.index, orders):
            return Outlook("", f"{refusal} {about}", legal=False)
        wanted = self.draft.tasks_of(part)[0]
        rolls = (each for each in self._odds_of(orders) if (each[0].action, each[0].mount) == (part.verb, wanted.mount))
        task, odds = next(rolls, (wanted, None))
        if part.verb is Verb.RANGE:
            about = self._about_range(task) + about
        if task.hand:
            about += f" By {'the computer' if task.hand.person == COMPUTER else self.ship.crew[task.hand.person].name}."
        if odds is None:
            return Outlook("", about, legal=True)
        return Outlook(in_percent(self.board, [(task, odds)]), f"{about} {odds}.", legal=True)

    def _about_range(self, task: Task) -> str:
        words = ""
        if task.detail in BANDS and task.target is not None:
            band = BANDS.index(task.detail)
            dealt = firepower(self.board, self.index, task.target)[band]
            taken = firepower(self.board, task.target, self.index)[band]
            words = f"There you would deal {dealt:.1f} hits a turn, and take {taken:.1f}. "
        if way_wanted(self.board, task) and (reason := held(self.board, task)):
            words += f"Not this turn: {reason}. "
        return words

    def _station_buttons(self, *stations: str) -> list[Button]:
        choices = self.draft.choices
        return [button for each in stations for button in self._buttons_for(choices[each][:MOST_CHOICES], each)]

    def _buttons_for(self, choices: list[Part], station: str) -> list[Button]:
        draft = self.draft
        buttons = []
        for part in choices:
            chosen = part in draft.parts
            parts = draft.parts if chosen else draft.with_choice(part, station)
            chance, tip, legal = self._outlook(part, CrewOrders(parts, draft.target))
            label = _label(part)
            if chance and part.verb is not Verb.COORDINATE:  # which always gives a point
                label += f" {chance}"
            if legal or station in _ALWAYS_SHOWN:
                press = partial(draft.toggle, part, station) if legal else None
                buttons.append(Button(label, str(part), press, tip, chosen))
        return buttons

    def _gun_buttons(self) -> list[Button]:
        ship = self.ship
        buttons = self._buttons_for([RELOAD], "gunner") if ship.spent else []
        if self.draft.target is None:
            return buttons
        groups: dict[object, list[int]] = {}
        for number, mount in ship.working_mounts().items():
            groups.setdefault(number if len(ship.mount_hits) <= SINGLE_MOUNTS else mount, []).append(number)
        aims = self.draft.aims()
        return buttons + [self._mount_button(mounts, aims.get(mounts[0])) for mounts in groups.values()]

    def _mount_button(self, mounts: list[int], target: int | None) -> Button:
        draft = self.draft
        first = mounts[0]
        part = Part(Verb.FIRE, target=target, mounts=(first,))
        parts = (*draft.without(*GUNNERY), part) if target is None else draft.parts
        tip = self._outlook(part, CrewOrders(parts, draft.target)).tip
        rolls = self._odds_of(draft.orders)
        chance = in_percent(
            self.board, [each for each in rolls if each[0].action is Verb.FIRE and each[0].mount in mounts]
        )
        mount = self.ship.design.each_mount[first]
        label = f"{len(mounts)} × {mount.title}" if mounts[1:] else f"{mount.short_title.capitalize()} #{first + 1}"
        hands = (
            task.hand.person for task, _ in rolls if task.hand and task.action is Verb.FIRE and task.mount == first
        )
        gunner = next((self.ship.crew[each] for each in hands if each != COMPUTER), None)
        if gunner and gunner.named and not mounts[1:]:
            label = f"{gunner.name[:12]}, {label[:1].lower()}{label[1:]}"
        if target is None:
            label += ": holds"
        elif not chance:
            label += ": no shot"
        else:
            label += f": {chance}" if target == draft.target else f": {chance} at {target + 1}"
        return Button(label, f"Mount {first + 1}", partial(draft.aim_at_the_next, mounts), tip, target is not None)

    # Drawing

    def draw_controls(self, ui: Controls, rect: Rect) -> None:
        rows = {
            "Captain": (self._draw_delay, self._station_buttons("captain")),
            "Range": (self._draw_range_note, self._station_buttons("navigator")),
            "Pilot": (self._draw_speed, self._station_buttons("pilot")),
            "Sensors": (self._draw_target, self._station_buttons("sensors")),
            "Gunners": (self._draw_gunnery_note, self._gun_buttons()),
            "Others": (self._draw_crew, self._station_buttons("engineer", "jump", "security", "hangar")),
        }
        for number, (title, (draw_ends, buttons)) in enumerate(rows.items()):
            row = Row(Rect(rect.x, rect.y + PITCH * number, rect.w, PITCH - 4))
            self._draw_station(ui, row.take(58), title)
            draw_ends(ui, row)
            places = row.share((ui.measure(button.label, 12)[0] + 16 for button in buttons), 3)
            for button, place in zip(buttons, places, strict=True):
                style: Style = "chosen" if button.chosen else "plain"
                ui.button(place, button.label, button.press, tip=button.tip, style=style, size=12, name=button.name)

    def _draw_station(self, ui: Controls, rect: Rect, title: str) -> None:
        """With the characters who are at it."""
        people = enumerate(self.ship.crew)
        names = [
            each.name for n, each in people if each.named and each.able and self.draft.post_of(n) in _POSTS_AT[title]
        ]
        if names:
            ui.text(title, (rect.x, rect.y - 1), 10, ui.theme.dim)
            ui.text(", ".join(names), (rect.x, rect.y + 10), 12, width=rect.w + 4)
            ui.tip(rect, listed(names, 8))
        else:
            ui.text(title, rect.midleft, 13, ui.theme.dim, anchor="midleft")

    def _draw_delay(self, ui: Controls, row: Row) -> None:
        ui.button(row.take_last(52, 3), "Delay", partial(self.give, str(Delay())), tip=_about("delay"), size=12)
        ui.text("Coordinate", row.take(66, 3).midleft, 12, ui.theme.faint, anchor="midleft")

    def _range_task(self) -> Task:
        return self.draft.tasks_of(self.draft.orders.find(Verb.RANGE) or Part(Verb.RANGE, "hold"))[0]

    def _draw_range_note(self, ui: Controls, row: Row) -> None:
        if reason := held(self.board, self._range_task()):
            note = ui.text("No change this turn", row.take_last(116).midright, 12, ui.theme.thrust, anchor="midright")
            ui.tip(note, f"The range cannot change, as {reason}.")

    def _draw_speed(self, ui: Controls, row: Row) -> None:
        speed = self.draft.speed
        place = Row(row.take_last(124))
        ui.stepper(place, f"Speed {speed}", speeds(self.ship), speed, self.draft.set_speed, _about("speed"))

    def _draw_target(self, ui: Controls, row: Row) -> None:
        target = self.draft.target
        if target is None:
            return
        enemies = self.board.prizes(self.index)
        press = partial(self.draft.set_target, enemies[(enemies.index(target) + 1) % len(enemies)])
        label = f"Target: {self.board.ships[target].name}"
        tip = "Or click an enemy on the track."
        ui.button(row.take_last(150, 3), label, press, key="F3", tip=tip, size=12, name="Target")

    def _draw_gunnery_note(self, ui: Controls, row: Row) -> None:
        range_in_doubt = any(odds for task, odds in self._odds_of(self.draft.orders) if task.action is Verb.RANGE)
        note = "if the range holds" if range_in_doubt else "before bonuses and dodges"
        ui.text(note, row.take_last(140).midright, 11, ui.theme.faint, anchor="midright")

    def _draw_crew(self, ui: Controls, row: Row) -> None:
        tip = "See the crew, and change their posts."
        ui.button(row.take_last(66, 3), "Crew", self.crew_list.open, tip=tip, size=12)

    def draw_over(self, ui: Controls) -> None:
        cards = self.track.cards
        target = self.draft.target
        if target is not None and target in cards:
            ui.box(cards[target].inflate(6, 6), None, ui.theme.accent, 8)
        task = self._range_task()
        if (way := way_wanted(self.board, task)) and not held(self.board, task):
            card = cards[self.index]
            start = (card.right + 4 if way > 0 else card.x - 4, card.y + 10)
            ui.arrow(start, (start[0] + 40 * way, start[1]), ui.theme.thrust)
