"""The map: trails, vectors, markers and counters. Live play, replays and pictures all draw through it."""

import math
from collections import defaultdict
from collections.abc import Iterable

from game.drawing.canvas import Canvas, Point, bearing, between, toward
from game.drawing.hexes.camera import Camera
from game.drawing.hexes.grid import draw_grid, ring
from game.drawing.hexes.scenery import draw_landmarks, draw_missiles, draw_terrain, landmarks, next_place
from game.drawing.playback import Playback
from game.drawing.sprites import draw_badge, draw_hull
from game.drawing.theme import Colour
from game.engine import events
from game.engine.board import Status
from game.rules.vector.board import VectorBoard
from game.space.hexes import DIRECTIONS, Hex, centre

TRAIL = 6
TRAVEL = 0.72  # the share of a move's animation in which counters travel; the markers then go on ahead
CROWD = 40


def _eased(share: float) -> float:
    share = min(1, max(0, share))
    return share * share * (3 - 2 * share)


def _extents(marks: Iterable[tuple[Hex, int]]) -> list[Hex]:
    """The corners of places that have a radius."""
    return [(q + dq * radius, r + dr * radius) for (q, r), radius in marks for dq, dr in DIRECTIONS]


class Chart:
    def __init__(self, playback: Playback[VectorBoard]) -> None:
        self.playback = playback
        self.camera = Camera()
        self.riding: int | None = None  # the ship whose frame of motion the view is locked to
        self.trail = TRAIL
        self._everywhere: list[tuple[Hex, int]] = []
        self.markers_hidden = False  # while a learner predicts
        self.still = False  # reduced motion
        self.counters: dict[int, Point] = {}  # where each was last drawn
        self.markers: dict[int, Point] = {}

    @property
    def radius(self) -> float:
        """The radius of a ship's counter on the screen."""
        return min(30, max(self.camera.zoom * 0.62, 14 if len(self.playback.board.ships) <= CROWD else 9))

    @property
    def _progress(self) -> float:
        playing = self.playback.playing
        return self.playback.progress if isinstance(playing, events.Move) and not self.still else 1

    @property
    def now(self) -> float:
        """The time that the counters are drawn at: -1 as a move begins, and 0 at rest."""
        return _eased(self._progress / TRAVEL) - 1

    def follow(self) -> None:
        """Set the camera's frame of motion from the ship that it rides."""
        camera = self.camera
        board = self.playback.board
        ship = self.riding
        camera.origins = {}
        camera.drift = (0, 0)
        if ship is not None and ship < len(board.ships):
            camera.origins[0] = centre(*board.fleet.position_of(ship))
            camera.drift = centre(*board.fleet.velocity_of(ship))
            for age, move in enumerate(reversed(self.playback.recent(events.Move, self.trail)), 1):
                if ship < len(move.start):
                    camera.origins[-age] = centre(*move.start[ship])

    def show_all(self, whole_tracks: bool) -> None:
        """Keep every place in view that a ship reached while it was in the fight."""
        self._everywhere = self.places()
        out = set[int]()
        self._everywhere += [(place, 0) for place in _extents(landmarks(self.playback.board))]
        self._everywhere += [(each.position, 0) for each in self.playback.board.terrain]
        for event in self.playback.account:
            if isinstance(event, events.Out):
                out.add(event.ships[0])
            elif isinstance(event, events.Move):
                for places in (event.start, event.end):
                    self._everywhere += [(place, 0) for n, place in enumerate(places) if n not in out]
        self.trail = self.playback.board.turn + 1 if whole_tracks else TRAIL

    def places(self) -> list[tuple[Hex, int]]:
        """What automatic framing keeps in view."""
        if self._everywhere:
            return list(self._everywhere)
        board = self.playback.board
        ships = board.in_the_fight() if board.result is None else []
        ships = ships or [n for n, ship in enumerate(board.ships) if ship.on_the_board] or [0]
        places = [(board.fleet.position_of(n), 0) for n in ships] + [(board.fleet.marker_of(n), 1) for n in ships]
        places += [(each.position, 0) for each in board.terrain if each.kind == "planet"]
        places += [
            (place, 0) for goal in board.goals if goal.objective.kind == "visit" for place in goal.objective.places
        ]
        ahead = {next_place(board, n) for n in ships}
        return places + [(place, 0) for place in _extents(mark for mark in landmarks(board) if mark[0] in ahead)]

    def ships_at(self, point: Point) -> list[int]:
        """The ships whose counter or marker is under a point, nearest first."""
        near = [(math.dist(at, point) / self.radius, index) for index, at in self.counters.items()]
        near += [(math.dist(at, point) / 9, index) for index, at in self.markers.items()]
        return list(dict.fromkeys(index for distance, index in sorted(near) if distance < 1.2))

    def draw_ground(self, canvas: Canvas) -> None:
        board = self.playback.board
        camera = self.camera
        draw_grid(canvas, camera, self.now)
        if board.boundary is not None:
            corners = camera.points(ring(board.boundary), self.now)
            for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
                canvas.dashed(start, end, canvas.theme.wash(canvas.theme.danger, 0.55), 1, 14)

    def draw_ships(self, canvas: Canvas, board: VectorBoard, selected: int | None = None) -> None:
        """Draw the counters and markers of `board`, which may hold a plot that is not yet committed."""
        draw_terrain(canvas, self.camera, board, self.now)
        draw_landmarks(canvas, self.camera, board, self.now, selected)
        camera = self.camera
        fleet = board.fleet
        theme = canvas.theme
        radius = self.radius
        now = self.now
        moves = self.playback.recent(events.Move, self.trail)
        shown = [index for index, ship in enumerate(board.ships) if ship.on_the_board or ship.status is Status.ESCAPED]
        here = camera.points(fleet.position.tolist())
        ahead = camera.points(fleet.marker.tolist(), 1)
        past = [camera.points(move.start, n - len(moves)) for n, move in enumerate(moves)]
        counters = here
        markers = ahead
        if self._progress < 1:
            counters = [between(start, end, now + 1) for start, end in zip(past[-1], here, strict=False)]
            markers = [
                between(a, b, _eased((self._progress - TRAVEL) / (1 - TRAVEL)))
                for a, b in zip(here, ahead, strict=True)
            ]
        facings = fleet.facing.tolist()
        thrusts = fleet.thrust.tolist()
        crowded = len(shown) > CROWD
        for index in shown:
            ship = board.ships[index]
            colour = theme.side(ship.side) if ship.fighting else theme.faint
            faded = theme.side(ship.side) if self.trail != TRAIL else colour
            trail = [points[index] for points in past if index < len(points)]
            canvas.lines(
                [*trail, counters[index]], theme.wash(faded, 0.3 if self.trail == TRAIL else 0.8), smooth=not crowded
            )
            for point in () if crowded else trail:
                canvas.circle(point, 2, theme.wash(faded, 0.5 if self.trail == TRAIL else 1))
            if ship.fighting and not (self.markers_hidden and index == 0):
                canvas.dashed(
                    counters[index],
                    markers[index],
                    theme.wash(colour, 0.85),
                    1 if crowded else 1.7,
                    9 if crowded else 6,
                )
                if any(thrusts[index]):
                    self._draw_thrust(canvas, markers[index], thrusts[index])
                if now < 0:
                    self._draw_plume(canvas, counters[index], moves[-1].thrust[index])
        self.markers = _fanned(
            {n: markers[n] for n in shown if board.ships[n].fighting and markers[n] != counters[n]}, 8
        )
        if self.markers_hidden:
            self.markers.pop(0, None)
        self.counters = _fanned({index: counters[index] for index in shown}, radius * 0.8)
        seen = camera.rect.inflate(4 * radius, 4 * radius)
        small = max(6.5, radius * 0.45)
        for index, at in self.markers.items():
            if seen.collidepoint(at):
                side = board.ships[index].side
                canvas.pointer(toward(at, 60 * facings[index], small + 10), 60 * facings[index], 11, theme.side(side))
                draw_badge(canvas, at, index, side, small, hollow=True)
        draw_missiles(canvas, camera, board, now)
        for index, at in sorted(self.counters.items(), key=lambda item: board.ships[item[0]].fighting):
            if seen.collidepoint(at):
                self._draw_counter(canvas, board, index, at, index == selected, crowded)

    def _draw_counter(
        self, canvas: Canvas, board: VectorBoard, index: int, at: Point, selected: bool, crowded: bool
    ) -> None:
        ship = board.ships[index]
        theme = canvas.theme
        radius = self.radius
        colour = theme.side(ship.side) if ship.fighting else theme.faint
        if selected:
            canvas.circle(at, radius + 5, theme.wash(theme.ink, 0.45), 1)
        size = radius * (1.08 + 0.09 * ship.design.size)
        facing = board.fleet.facing.item(index)
        draw_hull(canvas, at, ship.design.silhouette, 60 * facing, size, colour)
        clear_of_nose = toward(at, 285 if facing in (1, 2) else 75, radius + 8)
        draw_badge(canvas, clear_of_nose, index, ship.side, max(7, radius * 0.5), out=not ship.fighting)
        if ship.fighting and ship.health < 1 and not crowded:
            left = at[0] - radius
            y = at[1] + radius + 7
            canvas.line((left, y), (left + 2 * radius, y), theme.edge, 3)
            canvas.line((left, y), (left + 2 * radius * ship.health, y), colour, 3)

    def _draw_thrust(self, canvas: Canvas, marker: Point, thrust: list[int]) -> None:
        """Draw an arrow from where the marker would have been to where it is."""
        x, y = centre(*thrust)
        start = marker[0] - x * self.camera.zoom, marker[1] - y * self.camera.zoom
        canvas.circle(start, 3, canvas.theme.thrust, 1)
        canvas.arrow(
            start, toward(marker, bearing(marker, start), min(8, math.dist(start, marker) / 3)), canvas.theme.thrust
        )

    def _draw_plume(self, canvas: Canvas, at: Point, thrust: Hex) -> None:
        if any(thrust):
            x, y = centre(*thrust)
            astern = bearing((x, y), (0, 0))
            radius = self.radius
            reach = radius * (1 + min(3, 0.4 * math.hypot(x, y)) * math.sin(-math.pi * self.now) ** 0.5)
            for share, colour in ((1.0, canvas.theme.wash(canvas.theme.thrust, 0.4)), (0.65, canvas.theme.thrust)):
                flanks = [toward(at, astern + turn * share, radius * 0.8) for turn in (-24, 24)]
                canvas.polygon([*flanks, toward(at, astern, max(radius, reach * share))], colour)

    def draw_pointers(self, canvas: Canvas, selected: int) -> None:
        """Mark each ship that is off the map's edge, where it can be picked like a counter, and the objective."""
        board = self.playback.board
        for index, at in self.counters.items():
            ship = board.ships[index]
            if ship.fighting and (edge := self._point_to(canvas, at, canvas.theme.side(ship.side))):
                draw_badge(canvas, edge, index, ship.side, 9)
                self.markers[index] = edge
        if (place := next_place(board, selected)) and (
            edge := self._point_to(canvas, self.camera.point(place), canvas.theme.accent)
        ):
            canvas.text("goal", edge, 11, canvas.theme.accent, "bold", "center")

    def _point_to(self, canvas: Canvas, at: Point, colour: Colour) -> Point | None:
        """Draw an arrow toward a place that is out of view, and return where its label goes."""
        if self.camera.rect.collidepoint(at):
            return None
        inside = self.camera.rect.inflate(-56, -88).move(0, -16)  # clear of the buttons
        dx = at[0] - inside.centerx
        dy = at[1] - inside.centery
        degrees = bearing(inside.center, at)
        edge = between(inside.center, at, 1 / max(abs(dx) / (inside.w / 2), abs(dy) / (inside.h / 2)))
        canvas.pointer(toward(edge, degrees, 25), degrees, 11, colour)
        return edge


def _fanned(points: dict[int, Point], spread: float) -> dict[int, Point]:
    """Spread out those that share a place, so that each can be seen and picked."""
    stacks: dict[Point, list[int]] = defaultdict(list)
    for index, point in points.items():
        stacks[point].append(index)
    for point, stack in stacks.items():
        for number, index in enumerate(stack if len(stack) > 1 else ()):
            points[index] = toward(point, 360 * number / len(stack) - 25, spread * (0.7 + 0.15 * min(len(stack), 8)))
    return points
