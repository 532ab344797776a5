"""The sandbox: place ships, set their vectors, light their engines, and step time either way."""

from functools import partial
from typing import Any

from game.drawing.canvas import Point
from game.drawing.graphs import STEPS, distance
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
from game.rules.vector.motion import motion_in_words
from game.rules.vector.movement import check_plot, lay_plot
from game.rules.vector.orders import PlotOrder
from game.school.desks import Desk
from game.school.lesson import scale_of
from game.screens.app import App
from game.screens.school.flight import Flight
from game.screens.school.pad import direction_pad
from game.screens.stage.layout import Panel
from game.screens.stage.mode import Prompt
from game.screens.stage.vector.map_mode import MapPrompt
from game.screens.stage.vector.mode import VectorMode
from game.screens.stage.vector.outlook import coasting
from game.space.hexes import Hex
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.parts import Folds, choice
from game.ui.room import Room
from game.ui.watch import Watch
from game.ui.widgets import Child, button, column, heading, row, text, unseen
from game.words import sentence_case

MOST_SHIPS = 12
_ABOUT = (
    "In the game a burn is a kick as the turn begins. A real engine pushes steadily, and from rest covers ½at². "
    "Both end each turn at the same velocity, but the kick has gone further. Switch between them to compare."
)


class Sandbox(Flight):
    hinted = False
    card_title = "About"

    def __init__(self, app: App, desk: Desk) -> None:
        super().__init__(app, Battle(ASSETS / "sandbox.toml"), desk)
        assert self.map
        self.map.physics.compared = True
        self.burns: dict[int, int] = {}  # each ship's, in every turn until it is changed
        self.turns: dict[int, int] = {}  # the hexsides to starboard that each is to turn next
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
        self.over = False

    def undo_order(self) -> None:
        """Undo the last edit, or else a whole turn, since every ship's plot is given at once."""
        if isinstance(read_common(self.battle.history.steps[-1].order), RefereeEdit):
            super().undo_order()
        else:
            self.step_back()

    def card(self) -> Child:
        return heading("Sandbox", 2, "accent"), text(_ABOUT), text(scale_of(self.battle.board), "dim")

    def panel(self, room: Room) -> Panel:
        panel = super().panel(room)
        if self.prompt is None:
            return panel
        back = button("Step back", "Step back", self.step_back if self.battle.board.turn > 1 else None, key="End")
        return panel._replace(buttons=[back, panel.buttons])

    def result(self) -> Panel:
        assert self.battle.result
        why = text(f"{sentence_case(self.battle.result.reason)}.", live=True)
        return self.ending("The flight is over", why, {"Step back": self.step_back})

    def _draw_ghost(self, ui: Easel) -> None:
        """The open ship's ghost, where the other kind of burn would have brought it."""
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


def _named(name: str, control: Node) -> Node:
    return row(text(name, "dim", width=66), column(control, grow=1, width=150), gap=4, wrap=True)


class Arranging(MapPrompt):
    """The sandbox's prompt for setting ships out. Each change to the board is given as a referee's edit."""

    follows_ship = False
    is_badged = False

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
        return "Drag a ship or its marker, or choose an empty hex to add one."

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
        self.give(f"referee {verb} {index + 1} {details}")

    def _is_solid(self, place: Hex) -> bool:
        return any(each.solid and each.position == place for each in self.mode.board.terrain)

    def _check_room(self, place: Hex) -> None:
        if self._is_solid(place):
            raise Refusal("That is inside the planet.")

    def _add(self, place: Hex) -> None:
        if len(self.mode.board.ships) >= MOST_SHIPS:
            raise Refusal(f"The sandbox takes {MOST_SHIPS} ships. Leave it and come back for an empty one.")
        self._check_room(place)
        self.give(f"referee add trainer Blue position={place[0]},{place[1]}")

    def _add_in_the_middle(self) -> None:
        """The new ship goes in the first empty hex from the middle of the map southward."""
        board = self.mode.board
        taken = {board.fleet.position_of(index) for index in board.in_the_fight()}
        q, r = self.camera.hex_under(self.camera.rect.center) if self.camera.zoom else (0, 0)
        while (q, r) in taken or self._is_solid((q, r)):
            r += 1
        self._add((q, r))

    def click(self, point: Point) -> bool:
        if self.mode.chart.ships_at(point):
            return False
        self._add(self.camera.hex_under(point))
        self.camera.automatic = False
        return True

    def _drop(self, index: int, key: str, point: Point) -> None:
        if key == "position":
            self._check_room(self.camera.hex_under(point))
        self.mode.select(index)
        self.camera.automatic = False
        self._edit(index, "move", self.mode.place_at(point, key))

    def _nudge(self, way: Hex) -> None:
        fleet = self.mode.board.fleet
        index = self.mode.selected
        key = self.screen.moving
        q, r = fleet.position_of(index) if key == "position" else fleet.velocity_of(index)
        q, r = q + way[0], r + way[1]
        if key == "position":
            self._check_room((q, r))
        self._edit(index, "move", f"{key}={q},{r}")

    def _choose_what_moves(self, key: str) -> None:
        self.screen.moving = key

    def _choose_the_kind_of_burn(self, steady: bool) -> None:
        self.mode.chart.steady = steady

    def _set(self, settings: dict[int, int], value: int) -> None:
        settings[self.mode.selected] = value
        self._drafted = None

    def controls(self, room: Room) -> Child:
        screen = self.screen
        board = self.mode.board
        index = self.mode.selected
        ship = board.ships[index]
        drafted = self.drafted_board()
        following = partial(self.mode.select, (index + 1) % len(board.ships))
        turns = [
            button(label, label, partial(self._set, screen.turns, screen.turns.get(index, 0) + way), key=key, grow=1)
            for label, way, key in (("Port", -1, "1"), ("Starboard", 1, "2"))
        ]
        burns = {str(burn) if burn else "Off": burn for burn in range(ship.design.acceleration + 1)}
        kinds = {"a kick": False, "steady (½at²)": True}
        return [
            row(
                text(ship.name, 0, face="bold", live=True, grow=1, width=80),
                button("Next ship", "Next ship", following),
                wrap=True,
            ),
            unseen(f"{sentence_case(drafted.place_in_words(index))}, {motion_in_words(drafted, index)}.", live=True),
            _named("Burn", choice("Burn", burns, screen.burns.get(index, 0), partial(self._set, screen.burns))),
            _named("Turn", row(turns, gap=4, wrap=True)),
            _named("A burn is", choice("A burn is", kinds, self.mode.chart.steady, self._choose_the_kind_of_burn)),
            screen.folds.fold("Arrange", "Arrange", "Move, add or remove a ship", self._arranging()),
        ]

    def _arranging(self) -> Child:
        index = self.mode.selected
        moving = self.screen.moving
        remove = partial(self._edit, index, "remove") if self.mode.board.ships[index].fighting else None
        barred = "The sandbox keeps its first ship." if index == self.decision.ship else ""
        add_or_remove = [
            button("Add a ship", "Add a ship", self._add_in_the_middle, key="3", grow=1),
            button("Remove", "Remove", remove, key="Del", barred=barred, grow=1),
        ]
        moves = {"its marker": "velocity", "the ship": "position"}
        return [
            _named("Move", choice("Move", moves, moving, self._choose_what_moves)),
            row(direction_pad("the ship" if moving == "position" else "its marker", self._nudge)),
            row(add_or_remove, gap=4, wrap=True),
        ]

    def draw_under(self, ui: Easel) -> None:
        """Where each ship whose engine is off will go."""
        board = self.mode.board
        for index in board.in_the_fight():
            if not (self.screen.burns.get(index) or self.mode.chart.steady):
                for turns, moved in enumerate(coasting(board, index, 8), 1):
                    ui.circle(self.camera.point(moved.end, turns), 2.5, ui.theme.wash(ui.theme.side(0), 0.6))

    def draw_over(self, ui: Easel) -> None:
        self.mode.lay_handles(ui, self._drop)
