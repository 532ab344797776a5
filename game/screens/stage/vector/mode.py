"""The vector game in the window."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

from game.drawing.canvas import Point
from game.drawing.hexes.camera import Camera
from game.drawing.hexes.physics import Physics
from game.drawing.hexes.scene import HexScene
from game.drawing.labels import square
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.engine.view import ActingView
from game.play.drafting.targets import FireDraft
from game.rules.vector.attack import Volleys
from game.rules.vector.board import VectorBoard
from game.rules.vector.orders import Options
from game.screens.stage.mode import Give, Mode, Prompt
from game.screens.stage.vector.firing import Attempting, Firing
from game.screens.stage.vector.framing import Framing
from game.screens.stage.vector.instruments import Instruments
from game.screens.stage.vector.plotting import Cockpit, Plotting
from game.space.hexes import FACINGS
from game.ui.easel import Easel, Spot
from game.ui.nodes import Node
from game.ui.parts import out_of_sight
from game.ui.room import Room
from game.ui.widgets import Child, board, button, column, keys, restyled

_PAN = {"←": (80, 0), "→": (-80, 0), "↑": (0, 80), "↓": (0, -80)}
GRAPHS = 0.45  # the share of the board that they take, beneath the map
SHARED_FROM = 600  # with less width or height than this, they take its place
ZOOM = 1.32  # for one press of a button


class VectorMode(Mode[VectorBoard]):
    placings = {"Move": "position", "Set vector": "velocity"}
    amounts = (100, 200, 400, 800, 25, 50)
    phases = ("movement", "attack", "end")
    options = {"secret_plotting": ("Secret plotting", "All sides plot unseen, and the markers are revealed together.")}

    def __init__(self, name: str, playback: Playback[VectorBoard]) -> None:
        scene = HexScene(playback)
        super().__init__(name, scene)
        self.chart = scene.chart
        self.effects = scene.effects
        self.cockpit = Cockpit(self.chart)
        self.physics = Physics(self.chart)
        self.instruments = Instruments(self.physics)
        self.shows_physics = False
        self.graphs_share = 0.0  # of the board's height
        self.framing = Framing(self.chart)
        self._tools_open = False
        self._last_scene: object = None  # while it is the same, only the pointer or the draft has changed
        self._acting: int | None = None  # the ship whose target a selected enemy becomes

    def for_flying_alone(self) -> None:
        self.shows_physics = True
        self.cockpit.flies_alone = True
        self.chart.camera.closest_framing = 54

    @property
    def shows_the_map(self) -> bool:
        return self.graphs_share < 1

    def forget(self) -> None:
        super().forget()
        self.chart.camera = Camera()
        self.chart.riding = None
        self.framing.forget()
        self.cockpit.folds.opened = None
        self._tools_open = False
        self.cockpit.targets.chosen.clear()

    def select(self, index: int) -> None:
        super().select(index)
        if self._acting is not None:
            self.cockpit.targets.pick(self.board, self._acting, index)

    def ships_at(self, point: Point) -> list[int]:
        return self.chart.ships_at(point)

    def prompt(self, view: ActingView[Any], give: Give) -> Prompt:
        decision = view.decision
        if isinstance(decision.options, Volleys):
            draft = FireDraft(self.board, decision.ship, decision.options, self.cockpit.targets)
            return Firing(self, self.chart, decision, give, draft)
        if isinstance(decision.options, Options):
            return Attempting(self.board, decision, give, decision.options.orders)
        return Plotting(self, self.cockpit, decision, give)

    def figures_at(self, point: Point, key: str) -> tuple[int, int]:
        q, r = self.chart.camera.hex_under(point, key == "velocity")
        from_q, from_r = self.board.fleet.position_of(self.selected) if key == "velocity" else (0, 0)
        return q - from_q, r - from_r

    def point_of(self, position: int | tuple[int, int]) -> Point | None:
        assert not isinstance(position, int)
        return self.chart.camera.point(position)

    def draft_ahead(self, index: int) -> Prompt | None:
        ship = self.board.ships[index]
        if ship.plotted or not (ship.fighting and ship.piloted):
            return None
        return Plotting(self, self.cockpit, self.board.ask("plot", index, "", ()), lambda order: None)

    def keep_view_of(self, earlier: Self) -> None:
        if earlier.chart.camera.zoom:
            self.chart.camera = earlier.chart.camera
            self.chart.camera.automatic = False

    def nudges(self) -> dict[str, str]:
        return {"Turn": f"facing={FACINGS[(self.board.fleet.facing[self.selected] + 1) % 6]}"}

    def view(self, room: Room, prompt: Prompt | None) -> Node:
        """The graphs take the lower part of the board's place, or all of it."""
        self._acting = prompt.index if isinstance(prompt, Plotting | Firing) else None
        words = self._drafted(prompt).in_words(
            self.selected if self._acting is None else self._acting,
            markers_hidden=self.chart.markers_hidden,
            last_move=self.physics.last_move() if self.chart.markers_hidden else None,
        )
        tools = self.tools(room)
        chart = board("board", "The map", lambda easel: self.draw(easel, easel.area, prompt), words, tools, grow=1)
        if not self.graphs_share:
            return column(chart, gap=1, grow=1)
        can_share = room.wide or min(room.width, room.height) >= SHARED_FROM
        graphs = self._graphs(room, can_share)
        shows_both = can_share and self.shows_the_map
        return column(
            restyled(chart, grow=1 - self.graphs_share) if shows_both else out_of_sight(chart), graphs, gap=1, grow=1
        )

    def _graphs(self, room: Room, can_share: bool) -> Node:
        resize = partial(self._show_graphs, 1 if self.shows_the_map else GRAPHS)
        larger = button("Size of the graphs", "Larger" if self.shows_the_map else "With the map", resize)
        back = button("Map", "Map", partial(self._show_graphs, 0), spoken="Back to the map")
        graphs = self.instruments.graphs(room, self.theme, self.selected, [larger if can_share else back])
        return restyled(graphs, grow=self.graphs_share if can_share else 1)

    def draw(self, easel: Easel, rect: Rect, prompt: Prompt | None) -> None:
        chart = self.chart
        chart.camera.rect = rect
        chart.still = self.settings.reduced_motion
        chart.focus = [*dict.fromkeys([*focus, self.selected])] if prompt and (focus := prompt.focus()) else None
        chart.follow()
        self.framing.frame(prompt, easel.touch)
        easel.let_the_view_move(rect, chart.camera.move)
        self.lay_board(easel, rect, prompt)
        scene = prompt, chart.camera.zoom, chart.camera.middle, rect, self.playback.shown
        with easel.clipped(rect):
            chart.draw_ground(easel, steady=scene == self._last_scene)
            if prompt:
                prompt.draw_under(easel)
            chart.draw_ships(easel, self._drafted(prompt), self.selected)
            self.effects.draw(easel)
            if prompt:
                prompt.draw_among(easel)
            chart.draw_pointers(easel, self.selected)
            if self.shows_physics:
                self.physics.draw_vectors(easel, self._drafted(prompt), self.selected)
            chart.name_armour(easel, self._drafted(prompt))
            chart.draw_names(easel, self.board)
            if prompt:
                prompt.draw_over(easel)
            for overlay in self.overlays:
                overlay(easel)
        self._last_scene = scene

    def lay_handles(self, easel: Easel, drop: Callable[[int, str, Point], None]) -> None:
        """Let counters and markers be dragged. A ship at rest gets a handle from which its vector is pulled."""
        chart = self.chart
        for index in self.board.in_the_fight():
            x, y = chart.counters[index]
            marker = chart.markers.get(index) or (x, y + chart.radius + 10)
            if index not in chart.markers:
                easel.circle(marker, 5, easel.theme.side(self.board.ships[index].side), 1)
            for key, at in (("position", (x, y)), ("velocity", marker)):
                place = square(at, 20 if easel.touch else 13)
                spot = Spot(place, f"{key} {index + 1}", click=self.pick, drop=partial(drop, index, key))
                if chart.camera.rect.contains(spot.rect):
                    easel.spot(spot)
                if easel.dragged == spot.name:
                    easel.arrow((x, y), easel.mouse, easel.theme.accent)

    def _drafted(self, prompt: Prompt | None) -> VectorBoard:
        return (prompt and prompt.drafted_board()) or self.board

    def figures(self, prompt: Prompt | None) -> Child:
        if not self.shows_physics:
            return super().figures(prompt)
        graphs = self.graphs_button()
        figures = self.instruments.figures(self.theme, self._drafted(prompt), self.selected, prompt is not None, graphs)
        return prompt.notes() if prompt and self.cockpit.flies_alone else None, figures

    def graphs_button(self) -> Node:
        toggle = partial(self._show_graphs, 0 if self.graphs_share else GRAPHS)
        tip = "Position, velocity and acceleration against time."
        return button("Graphs", "Graphs", toggle, tip=tip, chosen=bool(self.graphs_share))

    def _ride(self) -> None:
        chart = self.chart
        camera = self.chart.camera
        before = camera.origin(0)
        chart.riding = self.selected if chart.riding is None else None
        chart.follow()
        after = camera.origin(0)
        camera.middle = camera.middle[0] + before[0] - after[0], camera.middle[1] + before[1] - after[1]
        self.framing.take_over()

    def _show_graphs(self, share: float) -> None:
        self.graphs_share = share

    def _toggle_physics(self) -> None:
        self.shows_physics = not self.shows_physics

    def _toggle_tools(self) -> None:
        self._tools_open = not self._tools_open

    def tools(self, room: Room) -> list[Child]:
        """On a small map the tools wait behind one button."""
        camera = self.chart.camera
        tip = "Keep the ships in view."
        frame = button("Frame", "Frame", self.framing.take_over, key="Home", tip=tip, chosen=camera.automatic)
        others = [
            self.for_the_seasoned(self._physics_tools()),
            button("Zoom −", "–", partial(camera.zoom_by, 1 / ZOOM), key="PgDn", spoken="Zoom out"),
            button("Zoom +", "+", partial(camera.zoom_by, ZOOM), key="PgUp", spoken="Zoom in"),
            keys({f"Shift+{key}": partial(camera.move, step, 1) for key, step in _PAN.items()}),
        ]
        if room.wide:
            return [others, frame]
        toggle = button("View", "View", self._toggle_tools, chosen=self._tools_open, tip="Zoom, physics and graphs.")
        if self._tools_open:
            return [others, frame, toggle]
        return [out_of_sight(others), out_of_sight(frame) if camera.automatic else frame, toggle]

    def _physics_tools(self) -> list[Node]:
        riding = self.chart.riding
        ships = self.board.ships
        ridden = ships[self.selected if riding is None or riding >= len(ships) else riding].name
        about_physics = "Vectors head to tail, and the figures in SI units."
        about_riding = f"Show all motion as it looks from {ridden}."
        barred = "It would give your prediction away." if self.chart.markers_hidden else ""
        tools = [
            button("Physics", "Physics", self._toggle_physics, key="F7", tip=about_physics, chosen=self.shows_physics),
            button("Ride", "Ride", self._ride, key="F5", tip=about_riding, chosen=riding is not None, barred=barred),
        ]
        if self.graphs_share and not self.shows_physics:  # otherwise it is beside the figures
            tools.insert(0, self.graphs_button())
        return tools
