"""The replay viewer. It runs no rules: all that it shows is in the record."""

from collections.abc import Callable
from functools import partial

from game.engine import events
from game.engine.view import Account, Onlooker, Viewer, revealed
from game.play.branching import steps_to_the_next_decision
from game.records.format import Record
from game.records.moments import Moments, Unit
from game.records.reading import damage_in
from game.screens.app import App, Screen
from game.screens.dialogs import Dialog, Help, topics_of
from game.screens.replay.charts import ChartsDialog
from game.screens.replay.review import ReviewScreen
from game.screens.replay.take_over import TakeOver
from game.screens.replay.timeline import timeline
from game.screens.sharing import Share
from game.screens.stage.layout import Panel, Stage
from game.screens.stage.modes import open_mode
from game.screens.stage.vector.mode import GRAPHS, VectorMode
from game.sharing.parcels import attempt_parcel, replay_parcel
from game.ui.nodes import Node
from game.ui.parts import choice, out_of_sight
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, keys, row, text

SPEEDS = {"½×": 0.5, "1×": 1.0, "2×": 2.0, "8×": 8.0}
_KEYS: dict[Unit, tuple[str, str]] = {"turn": ("1", "2"), "phase": ("↑", "↓"), "event": ("←", "→")}
_EXPORTS = {"Report": ".html", "GIF": ".gif", "Picture": ".png", "Table": ".csv"}


def _line(label: str, *controls: Child) -> Node:
    return row(text(label, "dim", width=60), column(controls, grow=1, width=200), gap=4, wrap=True)


class Replay(Screen):
    places_notices = True

    def __init__(self, app: App, record: Record, flying_alone: bool = False) -> None:
        """A flight of the school's opens with its physics and its graphs."""
        super().__init__(app)
        self.record = record
        self.history = revealed(record.history)
        with damage_in(record.path):
            self.mode = open_mode(record.header.rules, Account(self.history, Onlooker.REFEREE))
            self.moments = Moments(self.mode.playback.account)
        self.stage = Stage(app, self.mode)
        self.stage.is_a_battle = not flying_alone
        self.playback = self.mode.playback
        if flying_alone and isinstance(self.mode, VectorMode):
            self.mode.for_flying_alone()
            self.mode.graphs_share = GRAPHS if app.room.wide else 0
            moves = (event for event in self.history.events if isinstance(event, events.Move))
            self.mode.framing.whole_view = [(place, 0) for move in moves for place in (*move.start, *move.end)]
        self.playing = True
        self.speed = 1.0

    def update(self, seconds: float) -> bool:
        with damage_in(self.record.path):
            moving = self.stage.update(seconds, self.speed if self.playing else 0)
        if self.playing and self.playback.caught_up:
            self.playing = False
            return True
        return moving

    def seek(self, count: int) -> None:
        with damage_in(self.record.path):
            self.playback.seek(count)
        self.playing = False
        self.stage.log.show_the_latest()

    def step(self, unit: Unit, way: int) -> None:
        self._leave_the_menu()
        self.seek(self.moments.next_stop(self.playback.account, self.playback.shown, unit, way))

    def export(self, suffix: str) -> None:
        self._leave_the_menu()
        self.app.exports.start_from_record(self.record, suffix)

    def _play(self) -> None:
        if self.playback.caught_up:
            self.seek(0)
        self.playing = not self.playing

    def _set_speed(self, speed: float) -> None:
        self.speed = speed

    def _look_as(self, viewer: Viewer) -> None:
        with damage_in(self.record.path):
            self.playback.show(Account(self.history, viewer))

    def _leave_the_menu(self) -> None:
        if isinstance(self.app.screens[-1], ReplayMenu):
            self.app.close()

    def _open(self, make: Callable[..., Screen], *details: object) -> None:
        self._leave_the_menu()
        with damage_in(self.record.path):
            self.app.open(make(self.app, *details))

    # The view

    def view(self, room: Room) -> Node:
        """A laptop has every control in sight. With less room, those that are seldom wanted are in a menu."""
        close = button("Close", "Close", self.app.close, key="Esc")
        end = keys({"End": partial(self.seek, len(self.history.events))})
        with damage_in(self.record.path):
            playback = self.playback
            line = self.moments.latest_line(playback.account, playback.shown) or self.record.header.title
            latest = text(line, size=15, live=not self.playing)
            slider = timeline(self.moments, playback.shown, playback.board.turn, self.seek)
            figures = self.mode.figures(None)
            if room.wide:
                panel = Panel([figures, self.options()], latest, column(self._play_and_steps(room), end, grow=1))
                return self.stage.view(room, None, panel, [self.ways_to_learn(), close], slider)
            more = button("More", "More", partial(self._open, ReplayMenu, self))
            buttons = column(slider, self._play_and_steps(room), end, gap=2, grow=1)
            corner = [out_of_sight(self.ways_to_learn(), self.options()), more, close]
            return self.stage.view(room, None, Panel(figures, latest, buttons), corner)

    def _steps(self, unit: Unit, bare: bool = False) -> tuple[Node, Node]:
        """Return the button that goes back, and the one that goes on. Bare ones show only their arrows."""

        def step(name: str, arrow: str, spoken: str, way: int, key: str) -> Node:
            press = partial(self.step, unit, way)
            return button(name, arrow if bare else name, press, key=key, spoken=spoken, tip=f"{spoken}.")

        back, on = _KEYS[unit]
        return step(f"‹ {unit}", "‹", f"Previous {unit}", -1, back), step(f"{unit} ›", "›", f"Next {unit}", 1, on)

    def _play_and_steps(self, room: Room) -> Node:
        label = "Pause" if self.playing else "Play"
        play = button("Play", label, self._play, key="Space", kind="primary", grow=1, width=68)
        last_turn, next_turn = self._steps("turn")
        last_event, next_event = self._steps("event", bare=True)
        enter = keys({"Enter": self._play})
        if room.cramped:
            return column(row(last_event, play, next_event, gap=4), grid(last_turn, next_turn, least=60), enter, gap=4)
        return row(last_turn, last_event, play, next_event, next_turn, enter, gap=4, wrap=True)

    def ways_to_learn(self) -> list[Node]:
        review = partial(self._open, ReviewScreen, self.record)
        charts = partial(self._open, ChartsDialog, self.record.header, self.playback.account)
        help = partial(self._open, Help, "Watching a replay", topics_of("replay", self.app.room))
        return [
            button("Review", "Review", review, tip="Who was winning when, and the costliest plots."),
            button("Charts", "Charts", charts, tip="The damage turn by turn, and the dice against their odds."),
            button("Help", "Help", help, key="F1"),
        ]

    def options(self) -> Child:
        viewers: list[tuple[str, str, Viewer]] = [("View: referee", "Referee", Onlooker.REFEREE)]
        viewers += [(f"View {side + 1}", name, side) for side, name in enumerate(self.record.header.sides)]
        now = self.playback.account.viewer
        tip = "Whose secret plots are shown."
        views = [
            button(id, name, partial(self._look_as, viewer), chosen=viewer == now, spoken=f"View: {name}", tip=tip)
            for id, name, viewer in viewers
        ]
        return [
            _line("Step", row(self._steps("phase"), gap=4, wrap=True)),
            _line("Speed", choice("Speed", SPEEDS, self.speed, self._set_speed)),
            _line("View", row(views, gap=4, wrap=True)),
            self._ways_out() if self.app.at_home else None,
        ]

    def _ways_out(self) -> Child:
        """Each of these makes a file."""
        exports = [
            button(label, label, partial(self.export, end), tip=f"Save a {end} file.")
            for label, end in _EXPORTS.items()
        ]
        take_over = partial(self._open, TakeOver, self.record, self.history, self.playback.shown)
        tip = "Play on from this moment as a new battle. This record stays as it is."
        return [
            _line("Export", row(exports, gap=4, wrap=True)),
            row(
                button("Take over from here", "Take over from here", take_over, tip=tip, grow=1),
                button("Share", "Share", self._share, tip="Let someone else watch it, or try it from this turn."),
                wrap=True,
            ),
        ]

    def _share(self) -> None:
        turn = max(1, self.playback.board.turn)
        starts = self.playback.account.turn_starts
        steps = steps_to_the_next_decision(self.history, starts[turn - 1] + 1 if turn <= len(starts) else 0)
        ways = {
            "To watch": partial(replay_parcel, self.record),
            f"To try from turn {turn}": partial(attempt_parcel, self.record, steps),
        }
        self._open(Share, ways)


class ReplayMenu(Dialog):
    """It has the controls for which a small screen has no room."""

    def __init__(self, app: App, replay: Replay) -> None:
        super().__init__(app)
        self.replay = replay

    def view(self, room: Room) -> Node:
        replay = self.replay
        body = grid(replay.ways_to_learn(), least=80), replay.options()
        return self.frame(room, replay.record.header.title, body, width=420, leave="Back")
