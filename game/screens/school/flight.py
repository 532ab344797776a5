"""What a lesson, the race and the sandbox share: a learner's desk, a record, and figures to take away."""

import time
from functools import partial

from game.engine import events
from game.play.battle import Battle
from game.records.motion import Motion, rows_of
from game.records.tables import as_csv
from game.saving import file_stem
from game.school.attempts import Attempt
from game.school.desks import Desk
from game.screens.app import App
from game.screens.battle.foot import main_button
from game.screens.battle.pause import PauseMenu
from game.screens.battle.screen import BattleScreen
from game.screens.dialogs import SettingsDialog, topics_of
from game.screens.replay.screen import Replay
from game.screens.stage.layout import Panel
from game.screens.stage.vector.mode import VectorMode
from game.ui.nodes import Action, Node
from game.ui.room import Room
from game.ui.widgets import Child, button, heading, row, scroller


class FlightScreen(BattleScreen):
    recorded = False  # until the first move
    delegated = False
    offers_aiming = False
    card_title: str  # of the tab that says what the flight is about

    def __init__(self, app: App, battle: Battle, desk: Desk, attempt: Attempt | None = None) -> None:
        super().__init__(app, battle)
        self.desk = desk
        self.map = self.mode if isinstance(self.mode, VectorMode) else None
        self.stage.tab = self.card_title
        self.stage.tabs = {self.card_title: self._card_tab, **({} if self.map else self.stage.tabs)}
        if self.map:
            self.map.for_flying_alone()
            self.map.instruments.figures_open = app.room.wide
            self.stage.is_a_battle = False
        desk.open(battle, attempt)

    def on_closing(self) -> None:
        self.desk.close(self.battle)

    def drop_prompt(self) -> None:
        self.desk.last_move_at = time.monotonic()
        if self.battle.recorder is None:
            title = f"{self.battle.scenario.title}, {'shown to' if self.desk.is_watching else 'by'} {self.desk.learner}"
            self.battle.record(self.desk.logbook.new_flight(self.desk.learner, self.battle.scenario.title), title)
        super().drop_prompt()

    def replay(self) -> None:
        assert self.battle.recorder
        self.app.open(Replay(self.app, self.battle.recorder.as_record(), flying_alone=True))

    def motions(self) -> list[tuple[str, Motion]]:
        """Return each motion with its ship's name."""
        assert self.map
        return [(ship.name, self.map.physics.over_the_grid(index)) for index, ship in enumerate(self.map.board.ships)]

    def save_figures(self) -> None:
        assert self.map
        compared = self.map.physics.compared
        rows = [{"ship": name, **line} for name, motion in self.motions() for line in rows_of(motion, compared)]
        self.app.hand_out({f"{file_stem(self.battle.scenario.title)}.csv": as_csv(rows)})

    def ways_to_look_back(self) -> dict[str, Action]:
        ways: dict[str, Action] = {"Replay": self.replay} if self.battle.recorder else {}
        if self.map and self.playback.recent(events.Move, 1):
            ways["Save as CSV"] = self.save_figures
        return ways

    def more_entries(self) -> dict[str, Action]:
        return self.ways_to_look_back() | {"Settings": lambda: self.app.open(SettingsDialog(self.app))}

    def leave(self) -> None:
        self.app.close_from(self)

    def _from_the_menu(self, press: Action) -> None:
        self.app.close()
        press()

    def pause_menu(self) -> PauseMenu:
        entries = self.more_entries() | {"Leave": self.leave}
        closing: dict[str, Action] = {label: partial(self._from_the_menu, press) for label, press in entries.items()}
        return PauseMenu(self.app, self.battle.scenario.title, closing, "")

    def help_topics(self) -> list[tuple[str, str]]:
        return topics_of("flying" if self.map else self.mode.name, self.app.room)

    def extras(self) -> Child:
        return button("Leave", "Leave", self.leave)

    def card(self) -> Child:
        """Return what the flight is about. It is beside the map on a laptop, and in the drawer on a phone."""
        raise NotImplementedError

    def _card_tab(self) -> Node:
        return scroller("Card", self.card_title, self.card(), gap=6, pad=10, grow=1)

    def make_result_panel(self) -> None:
        """A flight has a `result` of its own."""

    def result(self) -> Panel:
        """Return what takes the place of the decision when the flight is over."""
        raise NotImplementedError

    def ending(self, verdict: str, words: Child, ways: dict[str, Action]) -> Panel:
        """Lay out a result. The first of the ways on is the main one."""
        (label, go), *others = ways.items()
        looks_back = [button(name, name, press, grow=1) for name, press in self.ways_to_look_back().items()]
        body = words, row(looks_back, wrap=True), self.mode.figures(None) if self.map else None
        buttons = [button(name, name, press) for name, press in others], main_button(label, label, go)
        return Panel(body, heading(verdict, 2, live=True), buttons, topic="Result")

    def panel(self, room: Room) -> Panel:
        return self.result() if self.over else super().panel(room)
