"""Choosing a scenario, and who plays each side."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.captains import GUEST, HUMAN, PEOPLE
from game.content.catalogue import AnyScenario, built_in_scenarios, leg_of, load_scenario, own_folder
from game.content.copying import text_of_a_copy
from game.content.reading import read_text
from game.errors import BadFile
from game.play.battle import Battle
from game.play.progress import Progress, load_progress
from game.saving import unused_name
from game.screens import forms
from game.screens.app import App, Screen
from game.screens.choosing.cards import Cards
from game.screens.exports import print_kit_button
from game.screens.preview import Preview
from game.screens.seats import Seats
from game.screens.sharing import share_button
from game.screens.workshop.scenario import ScenarioEditor
from game.sharing.parcels import scenario_parcel
from game.ui.nodes import Node
from game.ui.parts import Folds, page, panes
from game.ui.room import Room
from game.ui.widgets import Child, button, column, heading, restyled, row, text

OPTIONS = "Referee's options"


def usual_opponent(scenario: AnyScenario) -> str:
    """It is the cadet, until the player has won the scenario."""
    return "captain" if scenario.title in (load_progress() or Progress()).best else "cadet"


class SetUp(Screen):
    """The chosen battle is beside the cards. In a narrow room it takes their place, once a card is pressed."""

    def __init__(self, app: App, path: Path | None = None, hosting: bool = False) -> None:
        """With `hosting`, the other sides begin as guests."""
        super().__init__(app)
        self.hosting = hosting
        self.cards = Cards()
        self._folds = Folds[str]()
        self._copy: Path | None = None  # that the editor is making of a built-in scenario
        self.choose(path or built_in_scenarios()["duel"])
        self._shows_the_cards = path is None
        if self.cards.troubles:
            app.notify(self.cards.troubles[0])

    def choose(self, path: Path) -> None:
        self.scenario = self._as_written = load_scenario(path)
        self.path = path
        self.seats = Seats([HUMAN])
        self._shows_the_cards = False
        self._take_up_the_scenario()

    def _take_up_the_scenario(self) -> None:
        self.seats.keep_to(self.scenario, GUEST if self.hosting else usual_opponent(self.scenario))
        self.preview = Preview(self.scenario, self.seats.players)

    def take_seats(self, seats: Seats) -> None:
        """Take over the choices that were made elsewhere."""
        self.seats = seats
        self._take_up_the_scenario()

    def refresh(self) -> None:
        """The scenario that was chosen stays so, or a copy just saved of it, with its seats and its options."""
        path = self._copy if self._copy and self._copy.exists() else self.path
        self._copy = None
        self.cards.read()
        with suppress(BadFile):  # the battle can still be fought as it was last read
            if (now := load_scenario(path)) != self._as_written:
                self.scenario = self._as_written = now
                self._take_up_the_scenario()
            self.path = path

    def _edit(self) -> None:
        """A built-in scenario is edited as a copy in the player's own folder."""
        if leg_of(self.path) is None:
            self.app.open(ScenarioEditor(self.app, read_text(self.path), self.path))
            return
        self._copy = unused_name(own_folder(), f"my-{self.path.stem}")
        editor = ScenarioEditor(self.app, text_of_a_copy(self.path, self.scenario.rules), self._copy)
        self.app.open(editor)

    def _set_option(self, option: str, is_on: bool) -> None:
        self.scenario = replace(self.scenario, **{option: is_on})
        self._take_up_the_scenario()

    def _start(self) -> None:
        self.app.start(Battle(self.scenario, players=self.seats.players, real_dice=self.seats.real_dice))

    def _show_the_cards(self) -> None:
        self._shows_the_cards = True

    def update(self, seconds: float) -> bool:
        return self.preview.update(seconds)

    def _options(self) -> Child:
        """The rules' own options are in plain sight when two people are to play."""
        switches = [
            column(
                forms.switch(label, getattr(self.scenario, key), partial(self._set_option, key)),
                text(about, "dim"),
                gap=4,
            )
            for key, (label, about) in self.preview.mode.options.items()
        ]
        is_for_friends = sum(player in PEOPLE for player in self.seats.players) > 1
        edit = button("Edit", "Edit", self._edit, tip="Make your own scenario from this one.")
        share = share_button(self.app, partial(scenario_parcel, self.scenario.title, self.path))
        tools = row(edit, share, print_kit_button(self.app.exports, self.scenario), wrap=True)
        inside = self.seats.dice(self.scenario.side_names), None if is_for_friends else switches, tools
        return switches if is_for_friends else None, self._folds.fold(OPTIONS, OPTIONS, OPTIONS, inside)

    def _details(self) -> Child:
        preview = self.preview
        best = self.cards.best.get(self.scenario.title, {})
        return (
            [text(f"{result}, as {side}.", "accent") for side, result in best.items()],
            preview.briefing(),
            restyled(preview.picture(), height=170),
            preview.goals(),
            self.seats.view(self.scenario.rules, self.scenario.side_names),
            self._options(),
            preview.odds(),
        )

    def view(self, room: Room) -> Node:
        title = self.scenario.title
        verb = "Host" if GUEST in self.seats.players else "Start"
        start = button("Start", verb, self._start, key="Enter", kind="primary", width=140)
        if room.narrow and not self._shows_the_cards:
            return page(
                title,
                self._details(),
                foot=[button("Back", "Back", self._show_the_cards, key="Esc"), start],
                topic=title,
            )
        cards = self.cards.view(self.app.theme, self.path, self.choose)
        back = button("Back", "Back", self.app.close, key="Esc")
        foot = back, start
        if room.narrow:
            return page("Choose a battle", cards, foot=foot if self.path in self.cards.found() else back)
        return panes(
            room, "Choose a battle", cards, [heading(title, 2), self._details()], foot=foot, width=480, topic=title
        )
