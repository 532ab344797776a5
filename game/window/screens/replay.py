"""The replay viewer. It runs no rules: all that it shows is in the record."""

from bisect import bisect_left, bisect_right
from functools import partial

from game.captains import HUMAN
from game.drawing.canvas import Point
from game.drawing.charts import Charts
from game.drawing.rect import Rect
from game.engine import events
from game.engine.view import Account, Onlooker, Viewer, revealed
from game.export import exported
from game.folders import asset
from game.play.battle import Battle
from game.play.seats import is_a_person
from game.records.format import Record
from game.records.reading import damage_in
from game.window.app import App
from game.window.controls import Controls, DrawnDialog, DrawnScreen, Row, Spot
from game.window.modes import open_mode
from game.window.screens.dialogs import Help
from game.window.screens.review import ReviewScreen
from game.window.screens.seats import draw_seat
from game.window.stage import Stage
from game.window.vector.mode import GRAPHS, VectorMode

FOOT = 126
SPEEDS = {"½×": 0.5, "1×": 1.0, "2×": 2.0, "8×": 8.0}
_STEPS = (("turn", "1", "2"), ("phase", "↑", "↓"), ("event", "←", "→"))


class Replay(DrawnScreen):
    def __init__(self, app: App, record: Record, flying_alone: bool = False) -> None:
        """A flight of the school's opens with its physics and its graphs."""
        super().__init__(app)
        self.record = record
        self.history = revealed(record.history)
        with damage_in(record.path):
            self.mode = open_mode(record.header.rules, Account(self.history, Onlooker.REFEREE))
            self._find_stops()
        self.stage = Stage(app, self.mode)
        self.playback = self.mode.playback
        if flying_alone and isinstance(self.mode, VectorMode):
            self.mode.for_flying_alone()
            self.mode.graphs_share = GRAPHS
            self.mode.whole_view = [
                (place, 0)
                for move in self.history.events
                if isinstance(move, events.Move)
                for place in (*move.start, *move.end)
            ]
        self.playing = True
        self.speed = 1.0

    def _find_stops(self) -> None:
        """Where each kind of step lands, and where the timeline is marked, as counts of events."""
        self.stops: dict[str, list[int]] = {"event": [0], "phase": [0], "turn": [0]}
        self.hits: list[int] = []
        self.kills: list[int] = []
        phase = None
        for count, event in enumerate(self.history.events, 1):
            if event.text:
                self.stops["event"].append(count)
                if phase != (event.turn, event.phase):
                    phase = (event.turn, event.phase)
                    self.stops["phase"].append(count)
                if isinstance(event, events.Turn):
                    self.stops["turn"].append(count)
                elif isinstance(event, events.Out):
                    self.kills.append(count)
                elif isinstance(event, events.Attack) and event.roll and event.roll.success:
                    self.hits.append(count)

    def update(self, seconds: float) -> bool:
        with damage_in(self.record.path):
            moving = self.stage.update(seconds, self.speed if self.playing else 0)
        if self.playback.caught_up:
            self.playing = False
        return moving

    def seek(self, count: int) -> None:
        with damage_in(self.record.path):
            self.playback.seek(count)
        self.playing = False
        self.stage.log.bottom = None

    def step(self, unit: str, way: int) -> None:
        stops = self.stops[unit]
        shown = self.playback.shown
        place = bisect_right(stops, shown) if way > 0 else max(0, bisect_left(stops, shown) - 1)
        self.seek(stops[place] if place < len(stops) else len(self.history.events))
        if (
            unit == "event"
            and self.playback.shown
            and self.playback.shown < len(self.history.events)
            and not self.playback.account[self.playback.shown - 1].text
        ):
            self.step(unit, way)

    def _review(self) -> None:
        with damage_in(self.record.path):
            self.app.open(ReviewScreen(self.app, self.record))

    def _play(self) -> None:
        if self.playback.caught_up:
            self.seek(0)
        self.playing = not self.playing

    def _open_help(self) -> None:
        self.app.open(Help(self.app, "Watching a replay", list(asset("help")["replay"].items())))

    def export(self, suffix: str) -> None:
        self.app.exports.start(self.record.header.title, suffix, partial(exported, self.record.path.absolute(), suffix))

    def draw(self, ui: Controls) -> None:
        app = self.app
        with damage_in(self.record.path):
            corner, foot = self.stage.draw(ui, None, 288, FOOT)
        ui.button(corner.take_last(64), "Close", app.close, key="Esc", size=13)
        ui.button(corner.take_last(56), "Help", self._open_help, key="F1", size=13)
        ui.button(corner.take_last(70), "Charts", lambda: app.open(ChartsDialog(app, self)), size=13)
        tip = "Who was winning when, and the costliest plots."
        ui.button(corner.take_last(70), "Review", self._review, tip=tip, size=13)
        first = Row(Rect.at(foot.topleft, (foot.w, 30)))
        last = Row(Rect(foot.x, foot.bottom - 30, foot.w, 30))
        ui.keys["End"] = partial(self.seek, len(self.history.events))
        for unit, key, _ in _STEPS:
            ui.button(first.take(66, 3), f"‹ {unit}", partial(self.step, unit, -1), key=key, size=13)
        ui.button(
            first.take(76, 3),
            "Pause" if self.playing else "Play",
            self._play,
            key="Space",
            style="primary",
            name="Play",
        )
        for unit, _, key in reversed(_STEPS):
            ui.button(first.take(66, 3), f"{unit} ›", partial(self.step, unit, 1), key=key, size=13)
        ui.choice(Row(first.take_last(168)), "Speed", SPEEDS, self.speed, partial(setattr, self, "speed"))
        self._draw_timeline(ui, Rect(foot.x + 6, foot.y + 36, foot.w - 12, 34))
        views: list[Viewer] = [Onlooker.REFEREE, *range(len(self.record.header.sides))]
        viewer = self.playback.account.viewer
        label = f"View: {'referee' if isinstance(viewer, Onlooker) else self.record.header.sides[viewer]}"
        following = partial(self.playback.show, Account(self.history, views[(views.index(viewer) + 1) % len(views)]))
        ui.button(last.take(150, 16), label, following, tip="Whose secret plots are shown.", size=13, name="View")
        if app.at_home:
            self._draw_ways_out(ui, last)

    def _draw_ways_out(self, ui: Controls, last: Row) -> None:
        """Each makes a file."""
        app = self.app
        tip = "Play on from this moment as a new battle. This record stays as it is."
        ui.button(last.take_last(160), "Take over from here", lambda: app.open(TakeOver(app, self)), tip=tip, size=13)
        ui.text("Export", last.take(44).midleft, 13, ui.theme.dim, anchor="midleft")
        for label, suffix in {"Report": ".html", "GIF": ".gif", "Picture": ".png", "Table": ".csv"}.items():
            ui.button(last.take(66, 3), label, partial(self.export, suffix), tip=f"Save a {suffix} file.", size=13)

    def _draw_timeline(self, ui: Controls, rect: Rect) -> None:
        theme = ui.theme
        total = max(1, len(self.history.events))
        y = rect.y + 12

        def scrub(point: Point) -> None:
            self.seek(round(total * (point[0] - rect.x) / rect.w))

        def across(counts: list[int]) -> set[int]:
            return {round(rect.x + rect.w * count / total) for count in counts[:: 1 + len(counts) // 1000]}

        tip = "Drag to any moment. Small marks are hits, and large ones ships going out of the fight."
        ui.spot(Spot(rect.inflate(12, 0), "timeline", tip=tip, click=scrub, drag=lambda _, point: scrub(point)))
        ui.bar(Rect(rect.x, y - 2, rect.w, 4), self.playback.shown / total, theme.accent)
        turns = self.stops["turn"][1:]
        for count in turns[:: 1 + len(turns) // 24]:
            ui.text(
                str(self.history.events[count - 1].turn),
                (rect.x + rect.w * count / total, y + 6),
                11,
                theme.dim,
                anchor="midtop",
            )
        for x in across(self.hits):
            ui.box(Rect(x, y - 9, 1.5, 6), theme.thrust)
        for x in across(self.kills):
            ui.pointer((x, y - 2), 180, 12, theme.danger)
        ui.circle((rect.x + rect.w * self.playback.shown / total, y), 6, theme.ink)


class ChartsDialog(DrawnDialog):
    def __init__(self, app: App, replay: Replay) -> None:
        super().__init__(app)
        with damage_in(replay.record.path):
            self.title = replay.record.header.title
            self.charts = Charts(replay.playback.account, replay.record.header.sides)

    def draw(self, ui: Controls) -> None:
        self.charts.draw(ui, self.frame(ui, self.title, 960, 400)[0])


class TakeOver(DrawnDialog):
    """Starts a new battle at the replay's next decision, so that all that has been shown stands."""

    def __init__(self, app: App, replay: Replay) -> None:
        super().__init__(app)
        self.record = replay.record
        history = replay.history
        finished = bool(history.events) and isinstance(history.events[-1], events.Result)
        last = len(history.steps) - 1 if finished else len(history.steps)
        self.steps = min(max(2, bisect_left(history.ends, replay.playback.shown) + 1), last)
        self.turn = Account(history).picture_at(history.ends[self.steps - 1])["turn"]
        players = [HUMAN if is_a_person(name) else "captain" for name in self.record.seating.players]
        self.real_dice: set[int] = set()
        self.players = players if HUMAN in players else [HUMAN, *players[1:]]

    def _start(self) -> None:
        battle = Battle.take_over(self.record, self.steps, self.players)
        battle.real_dice = self.real_dice
        battle.record(title=f"{self.record.header.title}, from turn {battle.board.turn}")
        self.app.start(battle)

    def draw(self, ui: Controls) -> None:
        header = self.record.header
        body, row = self.frame(ui, "Take over from here", 720, 34 + 38 * len(self.players), "Cancel")
        ui.text(
            f"A new battle begins at the nearest decision, in turn {self.turn}, with fresh dice.",
            body.topleft,
            14,
            ui.theme.dim,
        )
        for side, name in enumerate(header.sides):
            draw_seat(
                ui,
                Row(Rect(body.x, body.y + 34 + 38 * side, body.w, 32)),
                header.rules,
                side,
                name,
                self.players,
                self.real_dice,
            )
        ui.button(row.take_last(120), "Start", self._start, key="Enter", style="primary")
