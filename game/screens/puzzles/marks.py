"""What a puzzle adds to the map: its goal, and where the ships can go. None of it says which plots are good."""

from functools import lru_cache
from typing import NamedTuple

from game.drawing.canvas import Canvas, Point, bearing, short_of, toward
from game.drawing.hexes.chart import Chart
from game.drawing.hexes.grid import perimeters
from game.drawing.labels import square
from game.drawing.marks import Circle, Figure
from game.drawing.theme import Colour
from game.puzzles.fights import Goal
from game.puzzles.puzzle import ENEMY, PLAYER, Puzzle, Theme
from game.rules.vector.board import VectorBoard
from game.rules.vector.classes import Mount
from game.rules.vector.gunnery import ARCS
from game.space.hexes import DIRECTIONS, FROM_NOSE, Hex, gauge
from game.space.reach import Reach
from game.space.terrain import pull

Arcs = tuple[tuple[Mount, int], ...]
"""Each is a mount, with how many hexes it covers."""


class _Zone(NamedTuple):
    hexes: list[Hex]
    rims: list[list[Point]]


def _zone(hexes: list[Hex]) -> _Zone:
    return _Zone(hexes, perimeters(hexes))


_BERTHS = _zone([(0, 0), *DIRECTIONS])


@lru_cache(maxsize=64)
def _zone_of_arcs(arcs: Arcs, facing: int) -> _Zone:
    most = max(hexes for _, hexes in arcs)
    covered = []
    for q in range(-most, most + 1):
        for r in range(-most, most + 1):
            distance, hour = gauge(q, r)
            if any(distance <= hexes and FROM_NOSE.item(facing, hour) in ARCS[mount] for mount, hexes in arcs):
                covered.append((q, r))
    return _zone(covered)


@lru_cache(maxsize=16)
def _zone_of_reach(reach: Reach) -> _Zone:
    return _zone(list(zip(reach.shifts.q.tolist(), reach.shifts.r.tolist(), strict=True)))


@lru_cache(maxsize=8)
def _dot(colour: Colour) -> Figure:
    return Figure((Circle((0, 0), 1, colour),), 1.2)


class PuzzleMarks:
    """Times are in turns from now, as the camera takes them."""

    def __init__(self, puzzle: Puzzle, chart: Chart) -> None:
        self.puzzle = puzzle
        self.chart = chart

    def _outline(self, canvas: Canvas, zone: _Zone, place: Hex, time: int, colour: Colour, width: float = 1.5) -> None:
        for rim in zone.rims:
            points = self.chart.camera.points([(place[0] + q, place[1] + r) for q, r in rim], time)
            canvas.lines(points, colour, closed=True, width=width)

    def _draw_our_nose(self, canvas: Canvas, place: Hex, facing: int, time: int) -> None:
        if self.puzzle.theme is Theme.NOSE:
            zone = _zone_of_arcs((("fixed", Goal.of(self.puzzle).range),), facing)
            self._outline(canvas, zone, place, time, canvas.theme.ink, 2)

    def _draw_his_arcs(self, canvas: Canvas, place: Hex, facing: int, time: int) -> None:
        """Each hex that they cover has a dot. His nose matters only as far as the player's short range."""
        camera = self.chart.camera
        goal = Goal.of(self.puzzle)
        arcs: Arcs = (("fixed", goal.range),)
        if goal.theme is Theme.EVADE:
            arcs = tuple((gun.mount, gun.ranges[-1]) for gun in goal.guns)
        zone = _zone_of_arcs(arcs, facing)
        colour = canvas.theme.wash(canvas.theme.danger, 0.7)
        points = camera.points([(place[0] + q, place[1] + r) for q, r in zone.hexes], time)
        canvas.stamp_all(_dot(colour), list(filter(camera.rect.holds, points)), max(1.5, camera.zoom * 0.07))
        self._outline(canvas, zone, place, time, colour)

    def _draw_next_marker(self, canvas: Canvas, board: VectorBoard, ship: int) -> None:
        start = board.fleet.position_of(ship)
        q, r = board.fleet.marker_of(ship)
        pull_q, pull_r = pull(board.terrain, start, (q, r))
        marker = self.chart.camera.point((q, r), 1)
        onward = self.chart.camera.point((2 * q - start[0] + pull_q, 2 * r - start[1] + pull_r), 2)
        colour = canvas.theme.side(ship)
        if marker != onward:
            canvas.dashed(marker, short_of(marker, onward, 5), colour, 1, 2.5)
            canvas.circle(onward, 5, colour, 1.5)
            beyond = toward(onward, bearing(marker, onward), 24)
            self.chart.labels.taken.take(canvas.text(f"turn {board.turn + 1}", beyond, 12, colour, anchor="center"))

    def _draw_berths(self, canvas: Canvas, board: VectorBoard, turns_left: int) -> None:
        """Outline the hexes beside the station, where it will be when the time is up."""
        if self.puzzle.theme is not Theme.DOCK:
            return
        station = board.terrain[0]
        place = station.at(turns_left)
        self._outline(canvas, _BERTHS, place, turns_left, canvas.theme.accent)
        if place != station.position:
            camera = self.chart.camera
            at = camera.point(place, turns_left)
            canvas.circle(at, camera.zoom * 0.4, canvas.theme.accent, 1)
            words = f"{station.name} after turn {self.puzzle.turns}"
            self.chart.labels.note(canvas, words, at, 1.5 * camera.zoom, canvas.theme.accent, 12)

    def _keep_labels_off_the_terrain(self, board: VectorBoard) -> None:
        camera = self.chart.camera
        for feature in board.terrain:
            self.chart.labels.taken.take(square(camera.point(feature.position), camera.zoom * (feature.radius + 0.4)))

    def draw_for_a_plot(self, canvas: Canvas, drafted: VectorBoard) -> None:
        """`drafted` is the board with the player's draft on it."""
        fleet = drafted.fleet
        self._keep_labels_off_the_terrain(drafted)
        his_plot_is_known = self.puzzle.has_enemy and drafted.ships[ENEMY].plotted
        if self.puzzle.has_enemy and not his_plot_is_known:
            colour = canvas.theme.wash(canvas.theme.side(ENEMY), 0.7)
            self._outline(canvas, _zone_of_reach(fleet.reach(ENEMY)), fleet.marker_of(ENEMY), 1, colour)
        self._draw_berths(canvas, drafted, self.puzzle.turns - drafted.turn + 1)
        if drafted.turn < self.puzzle.turns:
            for ship in range(len(drafted.ships)):
                self._draw_next_marker(canvas, drafted, ship)
            return
        if his_plot_is_known:
            self._draw_his_arcs(canvas, fleet.marker_of(ENEMY), fleet.facing.item(ENEMY), 1)
        self._draw_our_nose(canvas, fleet.marker_of(PLAYER), fleet.facing.item(PLAYER), 1)

    def draw_for_the_end(self, canvas: Canvas, board: VectorBoard) -> None:
        fleet = board.fleet
        self._keep_labels_off_the_terrain(board)
        self._draw_berths(canvas, board, 0)
        if self.puzzle.has_enemy:
            self._draw_his_arcs(canvas, fleet.position_of(ENEMY), fleet.facing.item(ENEMY), 0)
            self._draw_our_nose(canvas, fleet.position_of(PLAYER), fleet.facing.item(PLAYER), 0)
