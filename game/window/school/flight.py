"""What a lesson, the race and the sandbox share: a learner's desk, a record, and figures to take away."""

import time

from game.engine import events
from game.folders import asset
from game.play.battle import Battle
from game.records.motion import Motion, rows_of
from game.records.tables import as_csv
from game.saving import file_stem
from game.school.attempts import Attempt
from game.school.desks import Desk
from game.window.app import App
from game.window.controls import Action, Controls, Row
from game.window.screens.battle import BattleScreen
from game.window.screens.dialogs import Help, Picker, SettingsDialog
from game.window.screens.replay import Replay
from game.window.vector.mode import VectorMode


class Flight(BattleScreen):
    recorded = False  # until the first move
    delegated = False
    corner_width = 350

    def __init__(self, app: App, battle: Battle, desk: Desk, attempt: Attempt | None = None) -> None:
        super().__init__(app, battle)
        self.desk = desk
        self.map = self.mode if isinstance(self.mode, VectorMode) else None
        if self.map:
            self.map.for_flying_alone()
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
        """Each with its ship's name."""
        assert self.map
        return [(ship.name, self.map.physics.over_the_grid(index)) for index, ship in enumerate(self.map.board.ships)]

    def save_figures(self) -> None:
        assert self.map
        compared = self.map.physics.compared
        rows = [{"ship": name, **row} for name, motion in self.motions() for row in rows_of(motion, compared)]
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

    def _open_flight_menu(self) -> None:
        entries = self.more_entries() | {"Leave": self.leave}
        options = [(label, "", action) for label, action in entries.items()]
        self.app.open(Picker(self.app, self.battle.scenario.title, options, leave="Resume"))

    def _open_flight_help(self) -> None:
        self.app.open(
            Help(self.app, "How to fly", list(asset("help")["flying" if self.map else self.mode.name].items()))
        )

    def draw_corner(self, ui: Controls, corner: Row) -> None:
        key = "" if "Esc" in ui.keys else "Esc"  # an open crew list has taken it
        ui.button(corner.take_last(64), "Menu", self._open_flight_menu, key=key, size=13)
        ui.button(corner.take_last(56), "Help", self._open_flight_help, key="F1", size=13)
        ui.button(corner.take_last(56), "Leave", self.leave, size=13)
