"""The physics overlay: vectors head to tail, and their figures. All are in the frame of motion that the map is in."""

import math
from itertools import accumulate, pairwise
from typing import NamedTuple

from game.drawing.canvas import Canvas, Point, bearing, between, toward
from game.drawing.graphs import distance, figure
from game.drawing.hexes.chart import Chart
from game.drawing.labels import square
from game.drawing.theme import Colour
from game.engine import events
from game.records.motion import Motion, motion_of, moves_since_placed, vector
from game.rules.vector.board import VectorBoard
from game.space.hexes import Hex


class Arrow(NamedTuple):
    words: str
    colour: Colour
    way: complex  # in hex widths a turn


class Placed(NamedTuple):
    arrow: Arrow
    tail: Point
    head: Point
    side: int  # that its label is on: 1 for the right, -1 for the left


def _coasting(board: VectorBoard, index: int) -> Hex:
    """Return a ship's velocity without this turn's thrust."""
    q, r = (board.fleet.marker[index] - board.fleet.thrust[index] - board.fleet.position[index]).tolist()
    return q, r


class Physics:
    """For one chart. It keeps each motion until the battle moves on."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.compared = False  # whether a steady burn is shown beside the kick
        self._motions: dict[int, Motion] = {}
        self._board: VectorBoard | None = None

    def over_the_grid(self, index: int) -> Motion:
        playback = self.chart.playback
        board = playback.board
        if self._board is not board:
            self._board = board
            self._motions = {}
        if index not in self._motions:
            moves = moves_since_placed(playback.account, playback.shown, index)
            coasting = _coasting(board, index)
            self._motions[index] = motion_of(moves, index, coasting, board.hex_metres, board.turn_seconds)
        return self._motions[index]

    def last_move(self) -> Hex:
        """Return the first ship's last move, or before it has made one, its velocity."""
        playback = self.chart.playback
        for move in playback.recent(events.Move, 1):
            return move.end[0][0] - move.start[0][0], move.end[0][1] - move.start[0][1]
        return _coasting(playback.board, 0)

    def motion(self, index: int) -> Motion:
        own = self.over_the_grid(index)
        return own if self.chart.ridden is None else own.seen_from(self.over_the_grid(self.chart.ridden))

    def frame_in_words(self, index: int) -> str:
        ships = self.chart.playback.board.ships
        viewpoint = "the grid" if self.chart.ridden is None else ships[self.chart.ridden].name
        return f"{ships[index].name}, seen from {viewpoint}"

    # On the map

    def _arrows(self, canvas: Canvas, board: VectorBoard, index: int) -> list[Arrow]:
        """Return the old velocity, and then each change to it."""
        theme = canvas.theme
        unit = board.hex_metres / board.turn_seconds
        burn = vector(board.fleet.thrust[index].tolist())
        old = self.over_the_grid(index).velocities[-1] / unit
        pull = vector(board.fleet.velocity_of(index)) - burn - old
        cause = "gravity" if any(each.kind == "planet" for each in board.terrain) else "impact"
        east, south = self.chart.camera.drift
        changes = (Arrow(f"+ {cause}", theme.side(4), pull), Arrow("+ change", theme.thrust, burn))
        felt = [each for each in changes if abs(each.way) > 1e-6]
        return [Arrow("old", theme.dim, old - complex(east, -south)), *felt]

    def _draw_arrow(self, canvas: Canvas, placed: Placed, drawn: float) -> None:
        """`drawn` is the share of its length to draw. It gets its label once it is whole."""
        arrow, tail, head, side = placed
        board = self.chart.playback.board
        if drawn > 0 and math.dist(tail, head) > 1:
            canvas.arrow(tail, between(tail, head, min(1, drawn)), arrow.colour, 2.5)
            if drawn >= 1:
                words = f"{arrow.words} {figure(abs(arrow.way) * board.hex_metres / board.turn_seconds)} m/s"
                near = toward(between(tail, head, 0.55), bearing(tail, head) + 90 * side, 8)
                self.chart.labels.tag(canvas, words.strip(), near, 4, arrow.colour, 12)

    def _head_to_tail(self, arrows: list[Arrow], start: Point, ink: Colour) -> list[Placed]:
        """Return the arrows in a chain from the start, and then their sum. A lone arrow is its own sum."""
        zoom = self.chart.camera.zoom
        ways = accumulate((each.way for each in arrows), initial=0j)
        ends = [(start[0] + way.real * zoom, start[1] - way.imag * zoom) for way in ways]
        total = sum(each.way for each in arrows)
        if len(arrows) == 1:
            return [Placed(Arrow("", ink, total), start, ends[-1], 1)]
        bend = (total * arrows[0].way.conjugate()).imag
        side = 1 if bend > 0 else -1
        all_in_line = abs(bend) < 1e-6 < abs(arrows[0].way)
        aside = 10 if all_in_line else 0
        tail, head = (toward(end, bearing(start, ends[1]) - 90 * side, aside) for end in (start, ends[-1]))
        chain = [Placed(arrow, *pair, side) for arrow, pair in zip(arrows, pairwise(ends), strict=True)]
        return [*chain, Placed(Arrow("= new", ink, total), tail, head, -side)]

    def draw_triangle(self, canvas: Canvas, board: VectorBoard, index: int, progress: float = 1) -> None:
        """Draw the plot that `board` holds. As `progress` goes to 1, the arrows are drawn one after another."""
        chart = self.chart
        arrows = self._head_to_tail(self._arrows(canvas, board, index), chart.point_of(board, index), canvas.theme.ink)
        chart.labels.taken.take(square(arrows[-1].head, chart.camera.zoom * 0.55))
        for each in arrows:
            chart.labels.taken.take(*(square(between(each.tail, each.head, step / 12), 2) for step in range(13)))
        for number, arrow in enumerate(arrows):
            self._draw_arrow(canvas, arrow, progress * len(arrows) - number)

    def draw_vectors(self, canvas: Canvas, board: VectorBoard, index: int) -> None:
        """Each earlier change ends where it took the ship. There is no triangle while a learner predicts."""
        chart = self.chart
        camera = chart.camera
        theme = canvas.theme
        moves = [move for move in chart.playback.recent(events.Move, chart.trail) if index < len(move.start)]
        for age, move in enumerate(() if chart.steady else reversed(moves)):
            burn = vector(move.thrust[index]) * camera.zoom
            x, y = camera.point(move.end[index], -age)
            if burn and not (age == 0 and chart.now):
                canvas.arrow((x - burn.real, y + burn.imag), (x, y), theme.wash(theme.thrust, 0.5), 1)
        if not (chart.now or chart.markers_hidden):
            self.draw_triangle(canvas, board, index)

    # Beside it

    def readout(self, board: VectorBoard, index: int, plotting: bool = True) -> list[tuple[str, str]]:
        """Return the ship's figures. The acceleration is of the plot that `board` holds, or else of the last move."""
        motion = self.motion(index)
        position = motion.positions(self.chart.steady)[-1]
        velocity = motion.velocities[-1]

        def in_parts(way: complex, unit: str) -> str:
            return f"{figure(abs(way))} {unit}: east {figure(way.real)}, north {figure(way.imag)}"

        lines = [
            ("Time", f"{figure(motion.seconds)} s"),
            ("From start", distance(abs(position))),
            ("Velocity", in_parts(velocity, "m/s")),
        ]
        if self.chart.markers_hidden or board.result:
            return lines
        if not (plotting or board.fleet.thrust[index].any()):
            return [*lines, *(("Acceleration", in_parts(last, "m/s²")) for last in motion.accelerations()[-1:])]
        following = vector(board.fleet.velocity_of(index))
        if self.chart.ridden is not None:
            following -= vector(board.fleet.velocity_of(self.chart.ridden))
        change = following * board.hex_metres / board.turn_seconds - velocity
        return [*lines, ("Acceleration", in_parts(change / board.turn_seconds, "m/s²"))]
