"""The sandbox: place ships, set their vectors, light their engines, and step time either way."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from game.drawing.canvas import Point
from game.drawing.graphs import STEPS, distance
from game.drawing.sprites import draw_hull
from game.engine.board import Decision
from game.engine.view import ActingView
from game.records.motion import in_hexes
from game.rules.vector.board import VectorBoard
from game.rules.vector.motion import coasting, motion_in_words
from game.school.desks import Desk
from game.school.lesson import scale_of
from game.school.sandbox import Sandbox
from game.screens.app import App
from game.screens.school.flight import FlightScreen
from game.screens.school.pad import direction_pad
from game.screens.stage.layout import Panel
from game.screens.stage.mode import Prompt
from game.screens.stage.vector.mode import VectorMode
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.parts import Folds, choice
from game.ui.room import Room
from game.ui.watch import Watch
from game.ui.widgets import Child, button, column, heading, row, text, unseen
from game.words import sentence_case

_ABOUT = (
    "In the game a burn is a kick as the turn begins. A real engine pushes steadily, and from rest covers ½at². "
    "Both end each turn at the same velocity, but the kick has gone further. Switch between them to compare."
)


class SandboxScreen(FlightScreen):
    hinted = False
    card_title = "About"

    def __init__(self, app: App, desk: Desk) -> None:
        self.sandbox = Sandbox()
        super().__init__(app, self.sandbox.battle, desk)
        assert self.map
        self.map.physics.compared = True
        self.folds = Folds[str]()
        self.moving = "velocity"  # what the direction buttons change: that, or the position
        self.map.overlays.append(self._draw_ghost)
        self._graphs_share = Watch(lambda: self.map and self.map.graphs_share)

    def update(self, seconds: float) -> bool:
        """An edit holds the view still, but only until the graphs change the size of the map."""
        assert self.map
        resized = self._graphs_share.changed()
        if resized:
            self.map.chart.camera.automatic = True
        return super().update(seconds) or resized

    def make_prompt(self, view: ActingView[Any]) -> Prompt:
        assert self.map
        return Arranging(self, self.map, view.decision)

    def _step_back(self) -> None:
        self.sandbox.step_back()
        self.go_back()

    def undo_order(self) -> None:
        self.sandbox.undo()
        self.go_back()

    def card(self) -> Child:
        return heading("Sandbox", 2, "accent"), text(_ABOUT), text(scale_of(self.battle.board), "dim")

    def panel(self, room: Room) -> Panel:
        panel = super().panel(room)
        if self.prompt is None:
            return panel
        back = button("Step back", "Step back", self._step_back if self.battle.board.turn > 1 else None, key="End")
        return panel._replace(buttons=[back, panel.buttons])

    def result(self) -> Panel:
        assert self.battle.result
        why = text(f"{sentence_case(self.battle.result.reason)}.", live=True)
        return self.ending("The flight is over", why, {"Step back": self._step_back})

    def _draw_ghost(self, easel: Easel) -> None:
        """Draw the open ship's ghost where the other kind of burn would have brought it."""
        assert self.map
        chart = self.map.chart
        board = self.map.board
        index = self.map.selected
        motion = self.map.physics.over_the_grid(index)
        if chart.now or not any(motion.burns):
            return
        q, r = board.fleet.position_of(index)
        end = motion.positions()[-1]
        path = motion.positions(not chart.steady, STEPS)
        places = [in_hexes((place - end) / board.hex_metres) for place in path[-STEPS * chart.trail - 1 :]]
        times = ((n + 1 - len(places)) / STEPS for n in range(len(places)))
        points = [chart.camera.point((q + dq, r + dr), time) for (dq, dr), time in zip(places, times, strict=True)]
        silhouette = board.ships[index].design.silhouette
        ghost = easel.theme.wash(easel.theme.ink, 0.5)
        seen = self.map.physics.motion(index).positions(not chart.steady)[-1]
        with easel.clipped(chart.camera.rect):
            easel.lines(points, ghost)
            draw_hull(easel, points[-1], silhouette, 60 * board.fleet.facing.item(index), 11, ghost)
            words = f"{'kicked' if chart.steady else 'steady'}: {distance(abs(seen))}"
            chart.labels.tag(easel, words, points[-1], 12, easel.theme.dim)


def _named(name: str, control: Node) -> Node:
    return row(text(name, "dim", width=66), column(control, grow=1, width=150), gap=4, wrap=True)


class Arranging(Prompt):
    follows_ship = False
    is_badged = False

    def __init__(self, screen: SandboxScreen, mode: VectorMode, decision: Decision) -> None:
        super().__init__(decision, screen.give)
        self.screen = screen
        self.sandbox = screen.sandbox
        self.mode = mode
        self.camera = mode.chart.camera
        self._drafted: VectorBoard | None = None

    def commit_label(self) -> str:
        return "Step on"

    def line(self) -> str:
        return "Drag a ship or its marker, or choose an empty hex to add one."

    def _do(self, change: Callable[..., None], *details: object) -> None:
        change(*details)
        self.screen.drop_prompt()

    def commit(self) -> None:
        self._do(self.sandbox.step_on)

    def drafted_board(self) -> VectorBoard:
        self._drafted = self._drafted or self.sandbox.drafted_board()
        return self._drafted

    def _add_in_the_middle(self) -> None:
        middle = self.camera.hex_under(self.camera.rect.center) if self.camera.zoom else (0, 0)
        self._do(self.sandbox.add, self.sandbox.free_hex_from(middle))

    def click(self, point: Point) -> bool:
        if self.mode.ships_at(point):
            return False
        self._do(self.sandbox.add, self.camera.hex_under(point))
        self.camera.automatic = False
        return True

    def _drop(self, index: int, key: str, point: Point) -> None:
        self.mode.select(index)
        self._do(self.sandbox.place, index, key, self.mode.figures_at(point, key))
        self.camera.automatic = False

    def _choose_what_moves(self, key: str) -> None:
        self.screen.moving = key

    def _choose_the_kind_of_burn(self, steady: bool) -> None:
        self.mode.chart.steady = steady

    def _set(self, settings: Counter[int], value: int) -> None:
        settings[self.mode.selected] = value
        self._drafted = None

    def controls(self, room: Room) -> Child:
        sandbox = self.sandbox
        index = self.mode.selected
        ship = self.mode.board.ships[index]
        drafted = self.drafted_board()
        following = button("Next ship", "Next ship", self.mode.select_the_next)
        turns = [
            button(label, label, partial(self._set, sandbox.turns, sandbox.turns[index] + way), key=key, grow=1)
            for label, way, key in (("Port", -1, "1"), ("Starboard", 1, "2"))
        ]
        burns = {str(burn) if burn else "Off": burn for burn in range(ship.design.acceleration + 1)}
        kinds = {"a kick": False, "steady (½at²)": True}
        return [
            row(text(ship.name, 0, face="bold", live=True, grow=1, width=80), following, wrap=True),
            unseen(f"{sentence_case(drafted.place_in_words(index))}, {motion_in_words(drafted, index)}.", live=True),
            _named("Burn", choice("Burn", burns, sandbox.burns[index], partial(self._set, sandbox.burns))),
            _named("Turn", row(turns, gap=4, wrap=True)),
            _named("A burn is", choice("A burn is", kinds, self.mode.chart.steady, self._choose_the_kind_of_burn)),
            self.screen.folds.fold("Arrange", "Arrange", "Move, add or remove a ship", self._arranging()),
        ]

    def _arranging(self) -> Child:
        index = self.mode.selected
        moving = self.screen.moving
        remove = partial(self._do, self.sandbox.remove, index) if self.mode.board.ships[index].fighting else None
        barred = "The sandbox keeps its first ship." if index == self.index else ""
        add_or_remove = [
            button("Add a ship", "Add a ship", self._add_in_the_middle, key="3", grow=1),
            button("Remove", "Remove", remove, key="Del", barred=barred, grow=1),
        ]
        nudge = partial(self._do, self.sandbox.nudge, index, moving)
        moves = {"its marker": "velocity", "the ship": "position"}
        return [
            _named("Move", choice("Move", moves, moving, self._choose_what_moves)),
            row(direction_pad("the ship" if moving == "position" else "its marker", nudge)),
            row(add_or_remove, gap=4, wrap=True),
        ]

    def draw_under(self, easel: Easel) -> None:
        """Mark where each ship whose engine is off will go."""
        board = self.mode.board
        for index in board.in_the_fight():
            if not (self.sandbox.burns[index] or self.mode.chart.steady):
                for turns, moved in enumerate(coasting(board, index, 8), 1):
                    easel.circle(self.camera.point(moved.end, turns), 2.5, easel.theme.wash(easel.theme.side(0), 0.6))

    def draw_over(self, easel: Easel) -> None:
        self.mode.lay_handles(easel, self._drop)
