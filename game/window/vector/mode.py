"""The vector game in the window."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

from game.drawing.rect import Rect

from game.drawing.canvas import Point
from game.drawing.hexes.camera import Camera
from game.drawing.hexes.physics import Physics
from game.drawing.playback import Playback
from game.engine import events
from game.engine.view import ActingView
from game.rules.vector.attack import Volleys
from game.rules.vector.board import VectorBoard
from game.rules.vector.orders import Options
from game.space.hexes import DIRECTIONS, FACINGS, Hex
from game.window.controls import Controls, Row, Spot
from game.window.mode import Give, Prompt
from game.window.vector.firing import Attempting, Firing
from game.window.vector.map_mode import MapMode, MapPrompt
from game.window.vector.plotting import Plotting
from game.window.vector.sheet import draw_sheet

_PAN = {"←": (80, 0), "→": (-80, 0), "↑": (0, 80), "↓": (0, -80)}
CLICKABLE = 12  # while a ship plots, the view lets distant ships go rather than make hexes smaller
LEGIBLE = 7  # and at other times, rather than make them smaller than this
GRAPHS = 0.45  # the share of the board that they take, beneath the map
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
        self.shows_physics = False
        self.graphs_share = 0.0  # of the board's height
        self.whole_view: list[tuple[Hex, int]] = []  # places that stay in view, each with the moves made by its time
        self._framed: object = None
        self._afresh = True  # whether the next framing is the best one, and not the least that will do
        self._held_in: Point | None = None  # the size of the map when the whole view was last framed
        self._followed: list[int] = []  # the ship that last had a decision, and its target

    def for_flying_alone(self) -> None:
        self.shows_physics = True
        self.has_autopilot = False
        self.foot = 92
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

    def draw_sheet(self, ui: Controls, rect: Rect, index: int) -> float:
        return draw_sheet(ui, rect, self.board, index, in_brief=self.show_all is not None)

    def draw_board(self, ui: Controls, rect: Rect, prompt: Prompt | None) -> None:
        """The graphs take the lower part of it, or all of it."""
        graphs = Rect(rect.x, rect.bottom - rect.h * self.graphs_share, rect.w, rect.h * self.graphs_share)
        if self.shows_the_map:
            self._draw_map(ui, Rect.at(rect.topleft, (rect.w, rect.h - graphs.h)), prompt)
        if self.graphs_share:
            self.physics.draw_graphs(ui, graphs, self.selected)
            ui.spot(Spot(graphs))
            resize = partial(setattr, self, "graphs_share", 1 if self.shows_the_map else GRAPHS)
            place = Rect(graphs.right - 98, graphs.y + 3, 90, 20)
            ui.button(
                place, "Larger" if self.shows_the_map else "With the map", resize, size=11.5, name="Size of the graphs"
            )

    def _draw_map(self, ui: Controls, rect: Rect, prompt: Prompt | None) -> None:
        chart = self.chart
        camera = self.chart.camera
        camera.rect = rect
        chart.still = self.settings.reduced_motion
        self._acting = prompt.decision.ship if isinstance(prompt, Plotting | Firing) else None
        chart.focus = [self.selected, *prompt.focus] if isinstance(prompt, Plotting | Firing) else None
        chart.follow()
        self._frame(prompt)
        click = partial(self._click, prompt)
        ui.spot(
            Spot(rect, "board", click=click, right_click=self._pick, drag=camera.pan, wheel=camera.zoom_at, smooth=True)
        )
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
        self._draw_view_buttons(ui, Row(Rect(rect.x, rect.bottom - 36, rect.w - 8, 28)))

    def lay_handles(self, ui: Controls, drop: Callable[[int, str, Point], None]) -> None:
        """Let counters and markers be dragged. A ship at rest gets a handle from which its vector is pulled."""
        chart = self.chart
        for index in self.board.in_the_fight():
            x, y = chart.counters[index]
            marker = chart.markers.get(index) or (x, y + chart.radius + 10)
            if index not in chart.markers:
                ui.circle(marker, 5, ui.theme.side(self.board.ships[index].side), 1)
            for key, at in (("position", (x, y)), ("velocity", marker)):
                spot = Spot(
                    Rect(at[0] - 13, at[1] - 13, 26, 26),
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

    def draw_figures(self, ui: Controls, rect: Rect, prompt: Prompt | None) -> float:
        if self.shows_physics:
            return self.physics.draw_figures(ui, rect, self._drafted(prompt), self.selected, prompt is not None)
        return super().draw_figures(ui, rect, prompt)

    def _frame(self, prompt: Prompt | None) -> None:
        """Look to the view at each decision and each move, but never while a player is making up their mind."""
        chart = self.chart
        camera = chart.camera
        occasion = (prompt, camera.rect.size, chart.riding, self.playback.recent(events.Move, 1))
        waiting = prompt is None and isinstance(self._framed, tuple) and self._framed[1:] == occasion[1:]
        if not camera.automatic or occasion == self._framed or waiting:
            return
        self._framed = occasion
        if self.whole_view:
            self._hold_still(prompt)
            return
        if isinstance(prompt, Plotting | Firing):
            self._followed = prompt.focus[:2]
        least_zoom = CLICKABLE if isinstance(prompt, Plotting) else LEGIBLE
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

    def _hold_still(self, prompt: Prompt | None) -> None:
        """The view changes only if a ship strays out of it, so that motion looks like motion."""
        camera = self.chart.camera
        moved = len(self.playback.recent(events.Move, self.board.turn))
        whole = [
            (place, moves - moved)
            for place, moves in self.whole_view
            if moves - moved >= -self.chart.trail or self.chart.riding is None
        ]
        needed = [(self.board.fleet.position_of(0), 0)]
        if isinstance(prompt, Plotting):
            needed += self._places_for_a_plot(prompt.index)
        if self._afresh or self._held_in != camera.rect.size:
            camera.frame(whole + needed, at_once=True)
        elif not all(camera.rect.inflate(-24, -24).holds(camera.point(*each)) for each in needed):
            camera.frame(whole + needed, at_once=self.chart.still)
        self._afresh = False
        self._held_in = camera.rect.size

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

    def _draw_view_buttons(self, ui: Controls, row: Row) -> None:
        camera = self.chart.camera
        for label, key, notches in (("+", "PgUp", 2), ("−", "PgDn", -2)):
            zoom = partial(camera.zoom_at, camera.rect.center, notches)
            ui.button(
                row.take_last(28, 4), label, zoom, key=key, tip="Zoom. Drag the map to pan.", name=f"Zoom {label}"
            )
        tip = "Keep the ships in view."
        ui.button(
            row.take_last(58, 4),
            "Frame",
            self._reframe,
            key="Home",
            tip=tip,
            size=12,
            style="chosen" if camera.automatic else "plain",
        )
        for key, step in _PAN.items():
            ui.keys[f"Shift+{key}"] = partial(camera.pan, (0, 0), step)
        with self.for_the_seasoned(ui):
            self._draw_physics_buttons(ui, row)

    def _draw_physics_buttons(self, ui: Controls, row: Row) -> None:
        riding = self.chart.riding
        ships = self.board.ships
        label = f"Ride with {ships[self.selected if riding is None or riding >= len(ships) else riding].name}"
        tip = "Show all motion as it looks from the ship whose sheet is open."
        place = row.take_last(min(170, ui.measure(label, 12)[0] + 18))
        ui.button(
            place,
            label,
            None if self.chart.markers_hidden else self._ride,  # the frame would give a prediction away
            key="F5",
            tip=tip,
            size=12,
            style="plain" if riding is None else "chosen",
            name="Ride",
        )
        tip = "Vectors head to tail, and the figures in SI units."
        toggle = partial(setattr, self, "shows_physics", not self.shows_physics)
        ui.button(
            row.take_last(64, 4),
            "Physics",
            toggle,
            key="F7",
            tip=tip,
            size=12,
            style="chosen" if self.shows_physics else "plain",
        )
        if self.shows_physics or self.graphs_share:
            tip = "Position, velocity and acceleration against time."
            toggle = partial(setattr, self, "graphs_share", 0 if self.graphs_share else GRAPHS)
            ui.button(
                row.take_last(60), "Graphs", toggle, tip=tip, size=12, style="chosen" if self.graphs_share else "plain"
            )
