"""The sandbox: place ships, drag their vectors, light their engines, and step time either way."""

from functools import partial
from typing import Any

from game.drawing.canvas import Point
from game.drawing.graphs import STEPS, distance
from game.drawing.rect import Rect
from game.drawing.sprites import draw_hull
from game.engine import events
from game.engine.board import Decision
from game.engine.orders import RefereeEdit, read_common
from game.engine.view import ActingView
from game.errors import Refusal
from game.folders import ASSETS
from game.play.battle import Battle
from game.records.motion import in_hexes
from game.rules.vector.board import VectorBoard
from game.rules.vector.movement import check_plot, lay_plot
from game.rules.vector.orders import PlotOrder
from game.school.desks import Desk
from game.school.lesson import scale_of
from game.ui.watch import Watch
from game.window.app import App
from game.window.controls import Controls
from game.window.mode import Mode, Prompt
from game.window.prompts import two_rows
from game.window.school.flight import Flight
from game.window.vector.map_mode import MapPrompt
from game.window.vector.mode import VectorMode
from game.window.vector.outlook import coasting

MOST_SHIPS = 12
_ABOUT = (
    "In the game a burn is a kick as the turn begins. A real engine pushes steadily, and from rest covers ½at². "
    "Both end each turn at the same velocity, but the kick has gone further. Switch between them to compare."
)


class Sandbox(Flight):
    hinted = False

    def __init__(self, app: App, desk: Desk) -> None:
        super().__init__(app, Battle(ASSETS / "sandbox.toml"), desk)
        assert self.map
        self.map.physics.compared = True
        self.map.foot = Mode.foot
        self.burns: dict[int, int] = {}  # each ship's, in every turn until it is changed
        self.turns: dict[int, int] = {}  # the hexsides to starboard that each is to turn next
        self.stage.card = self._draw_card
        self._graphs_share = Watch(lambda: self.map and self.map.graphs_share)

    def update(self, seconds: float) -> bool:
        """An edit holds the view still, but only until the graphs change the size of the map."""
        assert self.map
        resized = self._graphs_share.changed()
        if resized:
            self.map.chart.camera.automatic = True
        return super().update(seconds) or resized

    def give(self, order: str) -> None:
        """Whoever is at the sandbox is its referee."""
        self.edit(order)

    def make_prompt(self, view: ActingView[Any]) -> Prompt:
        assert self.map
        return Arranging(self, self.map, view.decision)

    def plot_of(self, index: int) -> PlotOrder:
        """The turns and the burn that are set for a ship, cut down to what it can do if it is damaged."""
        budgets = self.battle.board.fleet.budgets(index)
        hexsides = self.turns.get(index, 0) % 6
        turns = ("starboard",) * hexsides if hexsides <= 3 else ("port",) * (6 - hexsides)
        return PlotOrder(turns[: budgets.manoeuvre] + ("burn",) * min(self.burns.get(index, 0), budgets.acceleration))

    def step_on(self) -> None:
        battle = self.battle
        turn = battle.board.turn
        while battle.decision and battle.board.turn == turn:
            decision = battle.decision
            self.give(str(self.plot_of(decision.ship)) if decision.kind == "plot" else decision.options[0])
        self.turns = {}

    def step_back(self) -> None:
        """Rewind to just before the last move, keeping every edit up to then."""
        steps = self.battle.history.steps
        first = max(n for n, step in enumerate(steps) if any(isinstance(event, events.Move) for event in step.events))
        while not (steps[first - 1].snapshot or isinstance(read_common(steps[first - 1].order), RefereeEdit)):
            first -= 1
        self.battle.rewind(first)
        self.playback.seek(len(self.battle.history.events))
        self.prompt = None

    def undo_order(self) -> None:
        """Undo the last edit, or else a whole turn, since every ship's plot is given at once."""
        if isinstance(read_common(self.battle.history.steps[-1].order), RefereeEdit):
            super().undo_order()
        else:
            self.step_back()

    def _draw_card(self, ui: Controls, rect: Rect) -> float:
        y = ui.text("Sandbox", rect.topleft, 17, ui.theme.accent, "bold").bottom + 4
        y = ui.text(_ABOUT, (rect.x, y), 13, width=rect.w, wrap=True).bottom + 4
        return ui.text(scale_of(self.battle.board), (rect.x, y), 12, ui.theme.dim, width=rect.w, wrap=True).bottom

    def draw_on_board(self, ui: Controls) -> None:
        """The open ship's ghost, where the other kind of burn would have brought it."""
        assert self.map
        chart = self.map.chart
        board = self.map.board
        index = self.map.selected
        motion = self.map.physics.over_the_grid(index)
        if chart.now or not any(motion.burns) or not self.map.shows_the_map:
            return
        q, r = board.fleet.position_of(index)
        end = motion.positions()[-1]
        path = motion.positions(not chart.steady, STEPS)
        places = [in_hexes((each - end) / board.hex_metres) for each in path[-STEPS * chart.trail - 1 :]]
        points = [
            chart.camera.point((q + dq, r + dr), (n + 1 - len(places)) / STEPS) for n, (dq, dr) in enumerate(places)
        ]
        ghost = ui.theme.wash(ui.theme.ink, 0.5)
        seen = self.map.physics.motion(index).positions(not chart.steady)[-1]
        with ui.clipped(chart.camera.rect):
            ui.lines(points, ghost)
            draw_hull(
                ui, points[-1], board.ships[index].design.silhouette, 60 * board.fleet.facing.item(index), 11, ghost
            )
            words = f"{'kicked' if chart.steady else 'steady'}: {distance(abs(seen))}"
            chart.labels.tag(ui, words, points[-1], 12, ui.theme.dim)


class Arranging(MapPrompt):
    """The sandbox's prompt for setting ships out. Each change to the board is given as a referee's edit."""

    follows_ship = False

    def __init__(self, screen: Sandbox, mode: VectorMode, decision: Decision) -> None:
        super().__init__(decision, screen.give)
        self.screen = screen
        self.mode = mode
        self.camera = mode.chart.camera
        self._drafted: VectorBoard | None = None

    @property
    def commit_label(self) -> str:
        return "Step on"

    def line(self) -> str:
        return "Drag a ship or its marker, or click an empty hex to add one."

    def order(self) -> str:
        return "coast"

    def commit(self) -> None:
        self.screen.step_on()

    def drafted_board(self) -> VectorBoard:
        if self._drafted is None:
            board: VectorBoard = self.screen.battle.fork(0).board
            for index in board.in_the_fight():
                lay_plot(board, check_plot(board, index, self.screen.plot_of(index)))
            self._drafted = board
        return self._drafted

    def _edit(self, index: int, verb: str, details: str = "") -> None:
        self.camera.automatic = False
        self.give(f"referee {verb} {index + 1} {details}")

    def _check_room(self, point: Point) -> None:
        if any(each.solid and each.position == self.camera.hex_under(point) for each in self.mode.board.terrain):
            raise Refusal("That is inside the planet.")

    def click(self, point: Point) -> bool:
        if self.mode.chart.ships_at(point):
            return False
        if len(self.mode.board.ships) >= MOST_SHIPS:
            raise Refusal(f"The sandbox takes {MOST_SHIPS} ships. Leave it and come back for an empty one.")
        self._check_room(point)
        self.camera.automatic = False
        self.give(f"referee add trainer Blue {self.mode.place_at(point, 'position')}")
        return True

    def _drop(self, index: int, key: str, point: Point) -> None:
        if key == "position":
            self._check_room(point)
        self.mode.select(index)
        self._edit(index, "move", self.mode.place_at(point, key))

    def _nudge(self, dq: int, dr: int) -> None:
        q, r = self.mode.board.fleet.velocity_of(self.mode.selected)
        self._edit(self.mode.selected, "move", f"velocity={q + dq},{r + dr}")

    def _set(self, settings: dict[int, int], value: int) -> None:
        settings[self.mode.selected] = value
        self._drafted = None

    def draw_controls(self, ui: Controls, rect: Rect) -> None:
        first, second = two_rows(rect)
        screen = self.screen
        board = self.mode.board
        index = self.mode.selected
        ui.button(first.take_last(130), "Step back", screen.step_back if board.turn > 1 else None, key="End", size=13)
        ui.text(board.ships[index].name, first.take(76).midleft, 13, ui.theme.side(0), "bold", "midleft", 76)
        for label, way, key in (("Port", -1, "1"), ("Starboard", 1, "2")):
            turn = partial(self._set, screen.turns, screen.turns.get(index, 0) + way)
            ui.button(first.take(ui.measure(label, 13)[0] + 20, 4), label, turn, key=key, tip="Turn the nose.", size=13)
        ui.text("Burn each turn", first.take(104).midright, 13, ui.theme.dim, anchor="midright")
        burns = {str(burn) if burn else "Off": burn for burn in range(board.ships[index].design.acceleration + 1)}
        ui.choice(first, "Burn", burns, screen.burns.get(index, 0), partial(self._set, screen.burns))
        chart = self.mode.chart
        ui.text("A burn is", second.take(76).midleft, 13, ui.theme.dim, anchor="midleft")
        ui.choice(
            second,
            "A burn is",
            {"a kick": False, "steady (½at²)": True},
            chart.steady,
            partial(setattr, chart, "steady"),
        )
        removable = board.ships[index].fighting and index != self.decision.ship
        ui.button(
            second.take_last(76),
            "Remove",
            partial(self._edit, index, "remove") if removable else None,
            key="Del",
            size=13,
        )
        ui.button(second.take_last(90), "Add a ship", partial(self.click, self.camera.rect.center), key="3", size=13)
        advice = "The arrow keys move the marker."
        ui.text(advice, second.rest.center, 12, ui.theme.dim, anchor="center", width=second.rest.w)
        for key, step in {"←": (-1, 1), "→": (1, -1), "↑": (0, -1), "↓": (0, 1)}.items():
            ui.keys[key] = partial(self._nudge, *step)

    def draw_under(self, ui: Controls) -> None:
        """Where each ship whose engine is off will go."""
        board = self.mode.board
        for index in board.in_the_fight():
            if not (self.screen.burns.get(index) or self.mode.chart.steady):
                for turns, moved in enumerate(coasting(board, index, 8), 1):
                    ui.circle(self.camera.point(moved.end, turns), 2.5, ui.theme.wash(ui.theme.side(0), 0.6))

    def draw_over(self, ui: Controls) -> None:
        self.mode.lay_handles(ui, self._drop)
