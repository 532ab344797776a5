"""The sandbox: place ships, drag their vectors, and step time either way."""

from functools import partial
from typing import Any

from pygame import FRect

from game.drawing.canvas import Point
from game.engine import events
from game.engine.board import Decision
from game.engine.view import ActingView
from game.folders import ASSETS
from game.play.battle import Battle
from game.window.app import App
from game.window.controls import Controls, Row
from game.window.mode import Prompt
from game.window.prompts import two_rows
from game.window.screens.battle import BattleScreen
from game.window.vector.mode import VectorMode
from game.window.vector.outlook import coasting


class Sandbox(BattleScreen):
    recorded = hinted = False
    delegated = False

    def __init__(self, app: App) -> None:
        super().__init__(app, Battle(ASSETS / "sandbox.toml"))
        assert isinstance(self.mode, VectorMode)
        self.mode.physics = True

    def give(self, order: str) -> None:
        """Whoever is at the sandbox is its referee."""
        self.edit(order)

    def make_prompt(self, view: ActingView[Any]) -> Prompt:
        decision = view.decision
        assert isinstance(self.mode, VectorMode)
        return Arranging(self, self.mode, decision)

    def step_back(self) -> None:
        """Rewind to just before the last move, keeping every edit up to then."""
        steps = self.battle.history.steps
        first = max(n for n, step in enumerate(steps) if any(isinstance(event, events.Move) for event in step.events))
        while steps[first - 1].order == "coast" and not steps[first - 1].snapshot:
            first -= 1
        self.battle.rewind(first)
        self.playback.seek(len(self.battle.history.events))
        self.prompt = None

    def draw_corner(self, ui: Controls, corner: Row) -> None:
        ui.button(corner.take_last(76), "Leave", self.app.close, key="Esc", size=13)


class Arranging(Prompt):
    """The sandbox's prompt for setting ships out. Each change is given as a referee's edit."""

    follows_ship = False

    def __init__(self, screen: Sandbox, mode: VectorMode, decision: Decision) -> None:
        super().__init__(decision, screen.give)
        self.screen = screen
        self.mode = mode
        self.camera = mode.chart.camera

    @property
    def commit_label(self) -> str:
        return "Step on"

    def line(self) -> str:
        return "Drag a ship or its marker. Click an empty hex to add a ship."

    def order(self) -> str:
        return "coast"

    def commit(self) -> None:
        battle = self.screen.battle
        turn = battle.board.turn
        while battle.decision and battle.board.turn == turn:
            self.give("coast")

    def _edit(self, index: int, verb: str, details: str = "") -> None:
        self.camera.automatic = False
        self.give(f"referee {verb} {index + 1} {details}")

    def click(self, point: Point) -> bool:
        if not self.mode.chart.ships_at(point):
            self.camera.automatic = False
            self.give(f"referee add tug Blue {self.mode.place_at(point, 'position')}")
            return True
        return False

    def _drop(self, index: int, key: str, point: Point) -> None:
        self.mode.select(index)
        self._edit(index, "move", self.mode.place_at(point, key))

    def _nudge(self, key: str, dq: int, dr: int) -> None:
        q, r = self.mode.board.report(self.mode.selected)[key]
        self._edit(self.mode.selected, "move", f"{key}={q + dq},{r + dr}")

    def draw_controls(self, ui: Controls, rect: FRect) -> None:
        row, keys = two_rows(rect)
        board = self.mode.board
        index = self.mode.selected
        ui.button(
            row.take_last(130), "Step back", self.screen.step_back if board.turn > 1 else None, key="End", size=13
        )
        ui.button(
            row.take(60), "Turn", partial(self._edit, index, "move", self.mode.nudges()["Turn"]), key="1", size=13
        )
        ui.button(row.take(90), "Add a ship", partial(self.click, self.camera.rect.center), key="2", size=13)
        removable = board.ships[index].fighting and index != self.decision.ship
        ui.button(
            row.take(76), "Remove", partial(self._edit, index, "remove") if removable else None, key="Del", size=13
        )
        ui.text(
            "The arrow keys move the open ship's marker. Ride with it to change the frame of reference.",
            keys.rest.midleft,
            12,
            ui.theme.dim,
            anchor="midleft",
        )
        for key, step in {"←": (-1, 1), "→": (1, -1), "↑": (0, -1), "↓": (0, 1)}.items():
            ui.keys[key] = partial(self._nudge, "velocity", *step)

    def draw_under(self, ui: Controls) -> None:
        board = self.mode.board
        for index in board.in_the_fight():
            for turns, moved in enumerate(coasting(board, index, 8), 1):
                ui.circle(self.camera.point(moved.end, turns), 2.5, ui.theme.wash(ui.theme.side(0), 0.6))

    def draw_over(self, ui: Controls) -> None:
        self.mode.lay_handles(ui, self._drop)
