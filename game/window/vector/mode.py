"""The vector game in the window."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

from game.drawing.canvas import Point
from game.drawing.hexes.camera import Camera
from game.drawing.hexes.physics import Physics
from game.drawing.labels import square
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.engine import events
from game.engine.view import ActingView
from game.rules.vector.attack import Volleys
from game.rules.vector.board import VectorBoard
from game.rules.vector.orders import Options
from game.space.hexes import DIRECTIONS, FACINGS, Hex
from game.ui.easel import Easel, Spot
from game.ui.nodes import Node
from game.ui.parts import out_of_sight
from game.ui.room import Room
from game.ui.widgets import (
    Child,
    board,
    button,
    column,
    keys,
    restyled,
)
from game.window.mode import Give, Prompt
from game.window.vector.firing import Attempting, Firing
from game.window.vector.instruments import Instruments
from game.window.vector.map_mode import MapMode, MapPrompt
from game.window.vector.plotting import Plotting

_PAN = {"←": (80, 0), "→": (-80, 0), "↑": (0, 80), "↓": (0, -80)}
CLICKABLE = 12  # while a ship plots, the view lets distant ships go rather than make hexes smaller
TAPPABLE = 22  # and this, for a finger
FINGER = 40  # the size of hex that a learner's finger can hit
LEGIBLE = 7  # and at other times, rather than make them smaller than this
GRAPHS = 0.45  # the share of the board that they take, beneath the map
SHARED_FROM = 600  # with less width or height than this, they take its place
ZOOM = 1.32  # for one press of a button
NEIGHBOURS = 12  # that are kept in view if they can be, when not every ship can


class VectorMode(MapMode):
    name = "vector"
    placings = {"Move": "position", "Set vector": "velocity"}
    amounts = (100, 200, 400, 800, 25, 50)
    phases = ("movement", "attack", "end")
    options = {"secret_plotting": ("Secret plotting", "All sides plot unseen, and the markers are revealed together.")}

    def __init__(self, playback: Playback[VectorBoard]) -> None:
        super().__init__(playback)
        self.physics = Physics(self.chart)
        self.instruments = Instruments(self.physics)
        self.shows_physics = False
        self.graphs_share = 0.0  # of the board's height
        self.whole_view: list[tuple[Hex, int]] = []  # places that stay in view, each with the moves made by its time
        self.also_in_view: list[tuple[Hex, int]] = []  # places that matter more than any of those, for now
        self.suits_fingers = False  # whether large hexes matter more than the whole view, on a touch screen
        self._tools_open = False
        self._framed: object = None
        self._afresh = True  # whether the next framing is the best one, and not the least that will do
        self._framed_in: Point | None = None  # the size that the map then had
        self._followed: list[int] = []  # the ship that last had a decision, and its target

    def for_flying_alone(self) -> None:
        self.shows_physics = True
        self.has_autopilot = False
        self.chart.camera.closest_framing = 54

    @property
    def shows_the_map(self) -> bool:
        return self.graphs_share < 1

    def forget(self) -> None:
        super().forget()
        self.chart.camera = Camera()
        self.chart.riding = None
        self._followed = []
        self._reframe()
        self.targets.clear()

    def prompt(self, view: ActingView[Any], give: Give) -> Prompt:
        decision = view.decision
        if isinstance(decision.options, Volleys):
            return Firing(self, decision, give, decision.options)
        if isinstance(decision.options, Options):
            return Attempting(self, decision, give, decision.options)
        return Plotting(self, decision, give)

    def figures_at(self, point: Point, key: str) -> tuple[int, int]:
        q, r = self.chart.camera.hex_under(point, key == "velocity")
        from_q, from_r = self.board.fleet.position_of(self.selected) if key == "velocity" else (0, 0)
        return q - from_q, r - from_r

    def point_of(self, position: int | tuple[int, int]) -> Point | None:
        assert not isinstance(position, int)
        point = self.chart.camera.point(position)
        return point if self.chart.camera.rect.holds(point) else None

    def draft_ahead(self, index: int) -> Prompt | None:
        ship = self.board.ships[index]
        if ship.plotted or not (ship.fighting and ship.piloted):
            return None
        return Plotting(self, self.board.ask("plot", index, "", ()), lambda order: None)

    def keep_view_of(self, earlier: Self) -> None:
        if earlier.chart.camera.zoom:
            self.chart.camera = earlier.chart.camera
            self.chart.camera.automatic = False

    def nudges(self) -> dict[str, str]:
        return {"Turn": f"facing={FACINGS[(self.board.fleet.facing[self.selected] + 1) % 6]}"}

    def view(self, room: Room, prompt: Prompt | None) -> Node:
        """The graphs take the lower part of it, or all of it."""
        self._acting = prompt.decision.ship if isinstance(prompt, Plotting | Firing) else None
        drafted = self._drafted(prompt)
        words = drafted.in_words(
            self.selected if self._acting is None else self._acting,
            markers_hidden=self.chart.markers_hidden,
            last_move=self.physics.last_move() if self.chart.markers_hidden else None,
        )
        chart = board(
            "board",
            "The map",
            lambda ui: self.draw(ui, ui.area, prompt),
            words,
            self.tools(room),
            grow=1 - self.graphs_share,
        )
        if not self.graphs_share:
            return column(chart, gap=1, grow=1)
        can_share = room.wide or min(room.width, room.height) >= SHARED_FROM
        graphs = self._graphs(room, can_share)
        shows_both = can_share and self.shows_the_map
        return column(chart if shows_both else out_of_sight(chart), graphs, gap=1, grow=1)

    def _graphs(self, room: Room, can_share: bool) -> Node:
        resize = partial(self._show_graphs, 1 if self.shows_the_map else GRAPHS)
        larger = button("Size of the graphs", "Larger" if self.shows_the_map else "With the map", resize)
        back = button("Map", "Map", partial(self._show_graphs, 0), spoken="Back to the map")
        graphs = self.instruments.graphs(room, self.theme, self.selected, [larger if can_share else back])
        return restyled(graphs, grow=self.graphs_share if can_share else 1)

    def draw(self, ui: Easel, rect: Rect, prompt: Prompt | None) -> None:
        chart = self.chart
        chart.camera.rect = rect
        chart.still = self.settings.reduced_motion
        chart.focus = [self.selected, *prompt.focus] if isinstance(prompt, Plotting | Firing) else None
        chart.follow()
        self._frame(prompt, ui.touch)
        ui.let_the_view_move(rect, chart.camera.move)
        hover = prompt.hover if prompt else None
        ui.spot(Spot(rect, "board", click=partial(self._click, prompt), right_click=self._pick, hover=hover))
        with ui.clipped(rect):
            chart.draw_ground(ui)
            if prompt:
                prompt.draw_under(ui)
            chart.draw_ships(ui, self._drafted(prompt), self.selected)
            self.effects.draw(ui)
            chart.draw_pointers(ui, self.selected)
            if self.shows_physics:
                self.physics.draw_vectors(ui, self._drafted(prompt), self.selected)
            chart.draw_names(ui, self.board)
            if prompt:
                prompt.draw_over(ui)
            for overlay in self.overlays:
                overlay(ui)

    def lay_handles(self, ui: Easel, drop: Callable[[int, str, Point], None]) -> None:
        """Let counters and markers be dragged. A ship at rest gets a handle from which its vector is pulled."""
        chart = self.chart
        for index in self.board.in_the_fight():
            x, y = chart.counters[index]
            marker = chart.markers.get(index) or (x, y + chart.radius + 10)
            if index not in chart.markers:
                ui.circle(marker, 5, ui.theme.side(self.board.ships[index].side), 1)
            for key, at in (("position", (x, y)), ("velocity", marker)):
                spot = Spot(
                    square(at, 20 if ui.touch else 13),
                    f"{key} {index + 1}",
                    click=self._pick,
                    drop=partial(drop, index, key),
                )
                if chart.camera.rect.contains(spot.rect):
                    ui.spot(spot)
                if ui.dragged == spot.name:
                    ui.arrow((x, y), ui.mouse, ui.theme.accent)

    def _drafted(self, prompt: Prompt | None) -> VectorBoard:
        return prompt.drafted_board() if isinstance(prompt, MapPrompt) else self.board

    def figures(self, prompt: Prompt | None) -> Child:
        if not self.shows_physics:
            return super().figures(prompt)
        graphs = self.graphs_button()
        return self.instruments.figures(self.theme, self._drafted(prompt), self.selected, prompt is not None, graphs)

    def graphs_button(self) -> Node:
        toggle = partial(self._show_graphs, 0 if self.graphs_share else GRAPHS)
        tip = "Position, velocity and acceleration against time."
        return button("Graphs", "Graphs", toggle, tip=tip, chosen=bool(self.graphs_share))

    def _frame(self, prompt: Prompt | None, touch: bool) -> None:
        """Look to the view at each decision and each move, but never while a player is making up their mind."""
        chart = self.chart
        camera = chart.camera
        occasion = (prompt, camera.rect.size, chart.riding, self.playback.recent(events.Move, 1), self.also_in_view)
        waiting = prompt is None and isinstance(self._framed, tuple) and self._framed[1:] == occasion[1:]
        if not camera.automatic or occasion == self._framed or waiting:
            return
        self._framed = occasion
        self._afresh |= self._framed_in != camera.rect.size
        self._framed_in = camera.rect.size
        if self.whole_view:
            self._hold_still(prompt, touch)
            return
        if isinstance(prompt, Plotting | Firing):
            self._followed = prompt.focus[:2]
        least_zoom = (TAPPABLE if touch else CLICKABLE) if isinstance(prompt, Plotting) else LEGIBLE
        needed = self._places_for_a_plot(prompt.index) if isinstance(prompt, Plotting) else []
        followed = [
            index for index in self._followed if index < len(self.board.ships) and self.board.ships[index].fighting
        ]
        places = needed + chart.places()
        if followed and camera.fit(places)[1] < least_zoom:
            places = self._as_many_as_fit(needed, followed, least_zoom)
        if self._afresh:
            camera.frame(places, at_once=chart.still)
        else:
            camera.keep_in_view(places, least_zoom, at_once=chart.still)
        self._afresh = False

    def _hold_still(self, prompt: Prompt | None, touch: bool) -> None:
        """The view changes only if a ship strays out of it, so that motion looks like motion."""
        camera = self.chart.camera
        moved = len(self.playback.recent(events.Move, self.board.turn))
        whole = [
            (place, moves - moved)
            for place, moves in self.whole_view
            if moves - moved >= -self.chart.trail or self.chart.riding is None
        ]
        needed = [(self.board.fleet.position_of(0), 0), *self.also_in_view]
        if isinstance(prompt, Plotting):
            needed += self._places_for_a_plot(prompt.index)
        if touch and self.suits_fingers and not self.board.result and camera.fit(whole + needed)[1] < FINGER:
            self._frame_for_fingers(whole + needed, self._afresh)
        elif self._afresh:
            camera.frame(whole + needed, at_once=True)
        elif not all(camera.rect.inflate(-24, -24).holds(camera.point(*each)) for each in needed):
            camera.frame(whole + needed, at_once=self.chart.still)
        self._afresh = False

    def _frame_for_fingers(self, whole: list[tuple[Hex, int]], afresh: bool) -> None:
        """A small map gives up some of the whole view for larger hexes, but keeps the ships and their goals."""
        chart = self.chart
        camera = chart.camera
        fleet = self.board.fleet
        q, r = fleet.marker_of(0)
        radius = fleet.reach(0).shifts.radius
        reach = [((q + dq * radius, r + dr * radius), 1) for dq, dr in DIRECTIONS]
        own = self._places_of([0]) + self.also_in_view
        zoom = min(FINGER, *(camera.fit(places, tightly=True)[1] for places in (reach + own, chart.places())))
        places = [(fleet.behind(0), -1), *reach, *chart.places(), *own]
        if afresh:
            camera.pan_to(places, camera.fit(whole)[0], zoom, at_once=True)
        else:
            camera.pan_to(places, camera.middle, zoom, at_once=chart.still)

    def _as_many_as_fit(
        self, needed: list[tuple[Hex, int]], followed: list[int], least_zoom: float
    ) -> list[tuple[Hex, int]]:
        """The first of the followed ships, then the others, then its neighbours from the nearest."""
        places = needed + self._places_of(followed[:1])
        neighbours = sorted(self.board.in_the_fight(), key=partial(self.board.range, followed[0]))[:NEIGHBOURS]
        for index in (*followed[1:], *neighbours):
            if self.chart.camera.fit(wider := places + self._places_of([index]))[1] >= least_zoom:
                places = wider
        return places

    def _places_of(self, ships: list[int]) -> list[tuple[Hex, int]]:
        fleet = self.board.fleet
        return [place for index in ships for place in ((fleet.position_of(index), 0), (fleet.marker_of(index), 1))]

    def _places_for_a_plot(self, index: int) -> list[tuple[Hex, int]]:
        """While a learner predicts, the view must not give the marker away."""
        fleet = self.board.fleet
        q, r = fleet.marker_of(index)
        from_q, from_r = fleet.position_of(index)
        hidden = self.chart.markers_hidden
        radius = fleet.reach(index).shifts.radius + (1 if hidden else 0)
        places = [((q + dq * radius, r + dr * radius), 1) for dq, dr in DIRECTIONS] + [((from_q, from_r), 0)]
        return [*places, ((2 * from_q - q, 2 * from_r - r), -1)] if hidden else places

    def _click(self, prompt: Prompt | None, point: Point) -> None:
        if not (prompt and prompt.click(point)):
            self._pick(point)

    def _pick(self, point: Point) -> None:
        """Select the ship under a point. Where ships are stacked, each click selects the next."""
        if ships := self.chart.ships_at(point):
            self.select(ships[(ships.index(self.selected) + 1) % len(ships)] if self.selected in ships else ships[0])

    def _reframe(self) -> None:
        self.chart.camera.automatic = True
        self._framed = None
        self._afresh = True

    def _ride(self) -> None:
        chart = self.chart
        camera = self.chart.camera
        before = camera.origin(0)
        chart.riding = self.selected if chart.riding is None else None
        chart.follow()
        after = camera.origin(0)
        camera.middle = camera.middle[0] + before[0] - after[0], camera.middle[1] + before[1] - after[1]
        self._reframe()

    def _show_graphs(self, share: float) -> None:
        self.graphs_share = share

    def _toggle_physics(self) -> None:
        self.shows_physics = not self.shows_physics

    def _toggle_tools(self) -> None:
        self._tools_open = not self._tools_open

    def tools(self, room: Room) -> list[Child]:
        """On a small map they wait behind one button."""
        camera = self.chart.camera
        tip = "Keep the ships in view."
        frame = button("Frame", "Frame", self._reframe, key="Home", tip=tip, chosen=camera.automatic)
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
        tools = [
            button(
                "Physics",
                "Physics",
                self._toggle_physics,
                key="F7",
                tip="Vectors head to tail, and the figures in SI units.",
                chosen=self.shows_physics,
            ),
            button(
                "Ride",
                "Ride",
                self._ride,
                key="F5",
                tip=f"Show all motion as it looks from {ridden}.",
                chosen=riding is not None,
                barred="It would give your prediction away." if self.chart.markers_hidden else "",
            ),
        ]
        if self.graphs_share and not self.shows_physics:  # otherwise it is beside the figures
            tools.insert(0, self.graphs_button())
        return tools
