"""Giving a Cepheus crew its orders: a line for each station, with last turn's choices already made."""

from functools import partial
from typing import Any

from game.drawing.canvas import Point
from game.drawing.track import Track
from game.engine.board import Decision
from game.engine.glossary import meaning
from game.play.drafting.cepheus import STATIONS_OF, CrewDraft
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.choices import options_of
from game.rules.bands.cepheus.crew import CrewMember
from game.rules.bands.cepheus.helm import speeds
from game.rules.bands.cepheus.navigation import held, way_wanted
from game.rules.bands.cepheus.orders import RELOAD, Delay, Part, Verb
from game.rules.bands.cepheus.reading import read_crew_orders
from game.rules.bands.cepheus.weapons import BANDS
from game.screens.stage.bands.cepheus_crew import CrewList
from game.screens.stage.bands.cepheus_guns import gunnery_in_words, mount_buttons
from game.screens.stage.bands.turns import target_line
from game.screens.stage.mode import Give, Mode, Prompt
from game.screens.stage.stations import id_of, station_line
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.parts import Folds, stepper
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, text
from game.words import listed, sentence_case

MOST_CHOICES = 24  # shown for one station
_OTHERS = "engineer", "jump", "security", "hangar"  # stations that offer only what they can do just now
_HELPED = {"security": "boarders", "gunner": "gunners", "engineer": "engineers"}
_about = partial(meaning, "cepheus")


class Stations(Prompt):
    own_mount: int | None = None  # if only one is to be ordered

    def __init__(self, mode: Mode[Any], track: Track, decision: Decision, give: Give) -> None:
        super().__init__(decision, give)
        self.mode = mode
        self.track = track
        self.board: CepheusBoard = mode.board
        self.ship = self.board.ships[self.index]
        self.draft = CrewDraft(self.board, self.index, options_of(decision).classes)
        self.versions = self.draft.versions
        self.folds = Folds[str]()
        self.crew_list = CrewList(self.draft)

    def line(self) -> str:
        if self.edited:
            return f"{self.ship.name}: commit when ready."
        source = "last turn's orders stand" if self.ship.orders else "these orders are suggested"
        return f"{self.ship.name}: {source}. Change any, or commit."

    def adopt(self, order: str) -> None:
        self.draft.take_up(read_crew_orders(self.board, self.index, order))

    def click(self, point: Point) -> bool:
        """An enemy becomes the target. A space becomes the range to make for."""
        picked = self.track.ship_at(point)
        if picked in self.board.prizes(self.index):
            self.draft.set_target(picked)
        elif picked is None and (space := self.track.space_at(point)) is not None:
            self.draft.make_for(space)
        return picked is None

    def take_station_order(self, character: str, order: str) -> None:
        for person in (each for each in self.ship.crew if each.named and each.name == character):
            self.draft.take_from(person, read_crew_orders(self.board, self.index, order))

    def controls(self, room: Room) -> Child:
        draft = self.draft
        delay = button("Delay", "Delay: act after the next ship", partial(self.give, Delay()), tip=_about("delay"))
        return column(
            target_line(
                self.folds, self.mode, self.index, self.board.prizes(self.index), draft.target, draft.set_target
            ),
            self._range(),
            self._gunners(),
            self._pilot(),
            self._station("Sensors", ("sensors",)),
            self._station("Captain", ("captain",), delay),
            self._station("Others", _OTHERS),
            self.crew_list.view(),
            gap=4,
        )

    def _range(self) -> Node:
        reason = held(self.board, self.draft.range_task)
        stuck = text(f"The range cannot change, as {reason}.", "thrust") if reason else None
        return self._station("Range", ("navigator",), stuck, note="no change this turn" if reason else "", least=104)

    def _pilot(self) -> Node:
        draft = self.draft
        label = f"Speed {draft.speed}"
        speed = stepper("speed", label, speeds(self.ship), draft.speed, draft.set_speed, _about("speed"), keyed=True)
        return self._station("Pilot", ("pilot",), speed, note=f"speed {draft.speed}")

    def _characters_at(self, *posts: str) -> str:
        people = enumerate(self.ship.crew)
        names = [person.name for n, person in people if person.named and person.able and self.draft.post_of(n) in posts]
        return listed(names, 3) if names else ""

    def _label(self, part: Part) -> str:
        if part.verb is Verb.COORDINATE:
            return f"Coordinate {_HELPED.get(part.detail, part.detail)}"
        if part.verb is Verb.RANGE:
            return f"To {part.detail}" if part.detail in BANDS else part.detail.capitalize()
        words = sentence_case(f"{part.verb} {part.detail}".strip())
        other = part.craft if part.target is None else part.target
        return words if other is None else f"{words}: {self.board.ships[other].name}"

    def _button(self, part: Part, station: str) -> Node:
        percent, about, refusal = self.draft.chance_of(part, station)
        label = f"{self._label(part)} {percent}".strip()
        toggle = partial(self.draft.toggle, part, station)
        return button(id_of(part), label, toggle, tip=about, chosen=part in self.draft.parts, barred=refusal)

    def _buttons_at(self, station: str) -> list[Node]:
        parts = dict.fromkeys([*self.draft.choices[station][:MOST_CHOICES], *self.draft.ordered_at(station)])
        buttons = [self._button(part, station) for part in parts]
        return [node for node in buttons if not (node.barred and station in _OTHERS)]

    def _station(
        self, title: str, stations: tuple[str, ...], extra: Child = None, note: str = "", least: float = 150
    ) -> Node:
        """The choices are worked out only while the line is open."""
        draft = self.draft
        ordered = [(self._label(part), draft.chance_of(part, at)) for at in stations for part in draft.ordered_at(at)]
        inside: Child = None
        if self.folds.opened == title:
            inside = text("There is nothing to repair, board, launch or jump with.", "dim")
            if buttons := [node for station in stations for node in self._buttons_at(station)]:
                inside = grid(buttons, least=least, gap=4), [text(chance.about, "dim") for _, chance in ordered]
        orders = [f"{label} {chance.percent}".strip() for label, chance in ordered] or ["No order"]
        figure = ""
        if len(ordered) == 1:
            orders = [ordered[0][0]]
            figure = ordered[0][1].percent
        words = ", ".join([*orders, note] if note else orders)
        people = self._characters_at(*stations)
        return station_line(self.folds, title, words, inside, extra, figure=figure, beneath=people)

    def _gunners(self) -> Node:
        words, figure = gunnery_in_words(self.draft)
        inside = self._guns() if self.folds.opened == "Gunners" else None
        return station_line(self.folds, "Gunners", words, inside, figure=figure, beneath=self._characters_at("gunner"))

    def _guns(self) -> Child:
        buttons = [self._button(RELOAD, "gunner")] if self.ship.spent and self.own_mount is None else []
        buttons += mount_buttons(self.draft, self.own_mount)
        if not buttons:
            return text("There is nothing to fire.", "dim")
        in_doubt = any(odds for _, odds in self.draft.rolls_to(Verb.RANGE))
        when = "if the range holds" if in_doubt else "before bonuses and dodges"
        how = f"Choose a weapon to hold its fire or aim it elsewhere. The odds are {when}."
        return grid(buttons, least=150, gap=4), text(how, "dim")

    def draw_over(self, easel: Easel) -> None:
        self.track.mark_the_target(easel, self.draft.target)
        task = self.draft.range_task
        if (way := way_wanted(self.board, task)) and not held(self.board, task):
            self.track.mark_the_way(easel, self.index, way)


class OwnStation(Stations):
    """One character's part of the ship's orders, for a guest who plays nobody else."""

    def __init__(self, mode: Mode[Any], track: Track, decision: Decision, give: Give, person: CrewMember) -> None:
        super().__init__(mode, track, decision, give)
        self.person = person
        self.own_mount = person.mount
        self._title = "Gunners" if person.post == "gunner" else person.post.capitalize()
        self.folds.opened = "Range" if person.post == "navigator" else self._title

    def line(self) -> str:
        return f"{self.person.name}: choose your order, and send it."

    def commit_label(self) -> str:
        return "Send"

    def click(self, point: Point) -> bool:
        return False

    def controls(self, room: Room) -> Child:
        lines = {"navigator": self._range, "pilot": self._pilot, "gunner": self._gunners}
        stations = (station for station in STATIONS_OF[self.person.post] if station != "speed")
        return [lines[each]() if each in lines else self._station(self._title, (each,)) for each in stations]
