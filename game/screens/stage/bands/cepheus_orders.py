"""Giving a Cepheus crew its orders: a line for each station, with last turn's choices already made."""

from collections.abc import Callable
from functools import partial

from game.drawing.canvas import Point
from game.engine.board import Decision
from game.engine.glossary import meaning
from game.engine.orders import read_common
from game.rules.bands.cepheus.actions import target_under
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.helm import speeds
from game.rules.bands.cepheus.navigation import held, way_wanted
from game.rules.bands.cepheus.orders import CrewOrders, Delay, Part, Verb
from game.rules.bands.cepheus.reading import read_crew_orders
from game.rules.bands.cepheus.tasks import Task
from game.rules.bands.cepheus.weapons import BANDS
from game.screens.stage.bands.cepheus_crew import CrewList
from game.screens.stage.bands.cepheus_draft import Draft
from game.screens.stage.bands.cepheus_options import Option, Options
from game.screens.stage.bands.targets import target_line
from game.screens.stage.bands.track_mode import TrackMode
from game.screens.stage.mode import Give, Prompt
from game.screens.stage.stations import id_of, station_line
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.parts import Folds, stepper
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, text
from game.words import listed

_POSTS_AT = {
    "Range": ("navigator",),
    "Gunners": ("gunner",),
    "Pilot": ("pilot",),
    "Sensors": ("sensors",),
    "Captain": ("captain",),
    "Others": ("engineer", "security"),
}
_about = partial(meaning, "cepheus")


def _buttons(options: list[Option], least: float) -> Node:
    buttons = [
        button(id_of(order), f"{label} {chance}".strip(), press, tip=about, chosen=chosen, barred=barred)
        for order, label, chance, about, press, chosen, barred in options
    ]
    return grid(buttons, least=least, gap=4)


class Stations(Prompt):
    def __init__(self, mode: TrackMode[CepheusBoard], decision: Decision, give: Give) -> None:
        super().__init__(decision, give)
        self.mode = mode
        self.board = mode.board
        self.track = mode.track
        self.index = decision.ship
        self.ship = self.board.ships[self.index]
        self.draft = Draft(self.board, self.index)
        self.options = Options(self.draft)
        self.folds = Folds[str]()
        self.crew_list = CrewList(self.draft)

    def order(self) -> str:
        return str(self.draft.orders)

    def line(self) -> str:
        if self.edited:
            return f"{self.ship.name}: commit when ready."
        source = "last turn's orders stand" if self.ship.orders else "these orders are suggested"
        return f"{self.ship.name}: {source}. Change any, or commit."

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
        """An enemy becomes the target. A space becomes the range to make for."""
        draft = self.draft
        picked = self.track.ship_at(point)
        space = self.track.space_at(point)
        if picked in self.board.prizes(self.index):
            draft.set_target(picked)
        elif picked is None and space is not None and draft.target is not None:
            band = min(abs(space - self.board.ships[draft.target].space), len(BANDS) - 1)
            draft.change(draft.with_choice(Part(Verb.RANGE, BANDS[band]), "navigator"))
        return picked is None

    def controls(self, room: Room) -> Child:
        draft = self.draft
        targets = self.board.prizes(self.index)
        reason = held(self.board, self._range_task())
        speed = stepper(
            "speed",
            f"Speed {draft.speed}",
            speeds(self.ship),
            draft.speed,
            draft.set_speed,
            _about("speed"),
            keyed=True,
        )
        delay = button("Delay", "Delay: act after the next ship", partial(self.give, str(Delay())), tip=_about("delay"))
        return column(
            target_line(self.folds, self.mode, self.index, targets, draft.target, draft.set_target),
            self._station(
                "Range",
                ("navigator",),
                text(f"The range cannot change, as {reason}.", "thrust") if reason else None,
                note="no change this turn" if reason else "",
                least=104,
            ),
            self._gunners(),
            self._station("Pilot", ("pilot",), speed, note=f"speed {draft.speed}"),
            self._station("Sensors", ("sensors",)),
            self._station("Captain", ("captain",), delay),
            self._station("Others", ("engineer", "jump", "security", "hangar")),
            self.crew_list.view(),
            gap=4,
        )

    def _line(self, title: str, order: str, chance: str, inside: Callable[[], Child], extra: Child = None) -> Node:
        """It names the characters who are at the station. The inside is worked out only while it is open."""
        people = enumerate(self.ship.crew)
        names = [
            each.name for n, each in people if each.named and each.able and self.draft.post_of(n) in _POSTS_AT[title]
        ]
        opened = inside() if self.folds.opened == title else None
        return station_line(
            self.folds, title, order, opened, extra, figure=chance, beneath=listed(names, 3) if names else ""
        )

    def _station(
        self, title: str, stations: tuple[str, ...], extra: Child = None, note: str = "", least: float = 150
    ) -> Node:
        ordered = [option for station in stations for option in self.options.ordered(station)]

        def inside() -> Child:
            options = [option for station in stations for option in self.options.at(station)]
            if not options:
                return text("There is nothing to repair, board, launch or jump with.", "dim")
            return _buttons(options, least), [text(option.about, "dim") for option in ordered]

        if len(ordered) == 1:
            orders, chance = [ordered[0].label], ordered[0].chance
        else:
            orders, chance = [f"{option.label} {option.chance}".strip() for option in ordered] or ["No order"], ""
        return self._line(title, ", ".join([*orders, note] if note else orders), chance, inside, extra)

    def _gunners(self) -> Node:
        def inside() -> Child:
            options = self.options.at_the_guns()
            if not options:
                return text("There is nothing to fire.", "dim")
            when = "if the range holds" if self.options.range_is_in_doubt else "before bonuses and dodges"
            how = f"Choose a weapon to hold its fire or aim it elsewhere. The odds are {when}."
            return _buttons(options, 150), text(how, "dim")

        return self._line("Gunners", *self.options.gunnery_in_words(), inside)

    def _range_task(self) -> Task:
        return self.draft.tasks_of(self.draft.orders.find(Verb.RANGE) or Part(Verb.RANGE, "hold"))[0]

    def draw_over(self, ui: Easel) -> None:
        self.track.mark_the_target(ui, self.draft.target)
        task = self._range_task()
        if (way := way_wanted(self.board, task)) and not held(self.board, task):
            self.track.mark_the_way(ui, self.index, way)
