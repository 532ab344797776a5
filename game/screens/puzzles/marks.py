"""What a puzzle adds to the map. None of it says which plots are good."""

from collections.abc import Iterable
from functools import lru_cache

from game.drawing.canvas import Canvas, Point, between, short_of
from game.drawing.hexes.chart import Chart
from game.drawing.hexes.grid import perimeters
from game.drawing.sprites import draw_hull
from game.drawing.theme import Colour
from game.puzzles.attempt import Attempt, Played
from game.puzzles.fights import Goal
from game.puzzles.puzzle import ENEMY, PLAYER, Puzzle, Theme
from game.rules.vector.board import VectorBoard
from game.rules.vector.classes import Mount
from game.rules.vector.gunnery import ARCS
from game.space.hexes import DIRECTIONS, FROM_NOSE, Hex, gauge
from game.space.reach import Reach
from game.space.terrain import pull

NOSE_SHOWN = 2  # hexes of the enemy's nose arc, beyond the range of the goal


@lru_cache(maxsize=64)
def _rim_of_arcs(arcs: tuple[tuple[Mount, int], ...], facing: int) -> list[list[Point]]:
    """Return the outline of the hexes that any of some arcs cover, each to its own range."""
    most = max(hexes for _, hexes in arcs)
    covered = []
    for q in range(-most, most + 1):
        for r in range(-most, most + 1):
            distance, hour = gauge(q, r)
            if any(distance <= hexes and FROM_NOSE.item(facing, hour) in ARCS[mount] for mount, hexes in arcs):
                covered.append((q, r))
    return perimeters(covered)


@lru_cache(maxsize=16)
def _rim_of_reach(reach: Reach) -> list[list[Point]]:
    return perimeters(zip(reach.shifts.q.tolist(), reach.shifts.r.tolist(), strict=True))


class PuzzleMarks:
    def __init__(self, puzzle: Puzzle, chart: Chart) -> None:
        self.puzzle = puzzle
        self.chart = chart

    def _outline(self, canvas: Canvas, rims: Iterable[list[Point]], place: Hex, colour: Colour, width: float) -> None:
        for rim in rims:
            points = self.chart.camera.points([(place[0] + q, place[1] + r) for q, r in rim])
            canvas.lines(points, colour, closed=True, width=width)

    def _draw_our_nose(self, canvas: Canvas, place: Hex, facing: int) -> None:
        if self.puzzle.theme is Theme.NOSE:
            rims = _rim_of_arcs((("fixed", Goal.of(self.puzzle).range),), facing)
            self._outline(canvas, rims, place, canvas.theme.accent, 2)

    def _draw_his_arcs(self, canvas: Canvas, place: Hex, facing: int) -> None:
        goal = Goal.of(self.puzzle)
        arcs: tuple[tuple[Mount, int], ...] = (("fixed", goal.range + NOSE_SHOWN),)
        if goal.theme is Theme.EVADE:
            arcs = tuple((gun.mount, gun.ranges[-1]) for gun in goal.guns)
        self._outline(canvas, _rim_of_arcs(arcs, facing), place, canvas.theme.danger, 2)

    def _draw_next_marker(self, canvas: Canvas, board: VectorBoard, ship: int) -> None:
        start = board.fleet.position_of(ship)
        q, r = board.fleet.marker_of(ship)
        pull_q, pull_r = pull(board.terrain, start, (q, r))
        marker, onward = self.chart.camera.points([(q, r), (2 * q - start[0] + pull_q, 2 * r - start[1] + pull_r)])
        colour = canvas.theme.side(ship)
        if marker != onward:
            canvas.dashed(marker, short_of(marker, onward, 5), colour, 1, 2.5)
            canvas.circle(onward, 5, colour, 1.5)
            self.chart.labels.note(canvas, f"turn {board.turn + 1}", onward, 7, colour)

    def _draw_berths(self, canvas: Canvas, board: VectorBoard) -> None:
        """Outline the hexes beside the station, where it will be when the time is up."""
        turns_left = 0 if board.result else self.puzzle.turns - board.turn + 1
        station = board.terrain[0]
        place = station.at(turns_left)
        self._outline(canvas, perimeters([(0, 0), *DIRECTIONS]), place, canvas.theme.accent, 2)
        if place != station.position:
            at = self.chart.camera.point(place)
            words = f"{station.name} in turn {self.puzzle.turns}"
            self.chart.labels.note(canvas, words, at, 1.6 * self.chart.camera.zoom, canvas.theme.accent)

    def draw_for_a_plot(self, canvas: Canvas, drafted: VectorBoard) -> None:
        """`drafted` is the board with the player's draft on it."""
        fleet = drafted.fleet
        his_plot_is_known = self.puzzle.has_enemy and drafted.ships[ENEMY].plotted
        if self.puzzle.has_enemy and not his_plot_is_known:
            colour = canvas.theme.wash(canvas.theme.side(ENEMY), 0.7)
            self._outline(canvas, _rim_of_reach(fleet.reach(ENEMY)), fleet.marker_of(ENEMY), colour, 1)
        if self.puzzle.theme is Theme.DOCK:
            self._draw_berths(canvas, drafted)
        if drafted.turn == self.puzzle.turns:
            if his_plot_is_known:
                self._draw_his_arcs(canvas, fleet.marker_of(ENEMY), fleet.facing.item(ENEMY))
            self._draw_our_nose(canvas, fleet.marker_of(PLAYER), fleet.facing.item(PLAYER))
            return
        for ship in range(len(drafted.ships)):
            self._draw_next_marker(canvas, drafted, ship)

    def draw_outcome(self, canvas: Canvas, attempt: Attempt) -> None:
        """Draw every move that was made, with its plot, and the arcs as they lie at the end."""
        board = attempt.board
        fleet = board.fleet
        if self.puzzle.has_enemy:
            self._draw_his_arcs(canvas, fleet.position_of(ENEMY), fleet.facing.item(ENEMY))
            self._draw_our_nose(canvas, fleet.position_of(PLAYER), fleet.facing.item(PLAYER))
        if self.puzzle.theme is Theme.DOCK:
            self._draw_berths(canvas, board)
        for played in attempt.played:
            self._draw_move(canvas, attempt, played)

    def _draw_move(self, canvas: Canvas, attempt: Attempt, played: Played) -> None:
        """The move is a line, and its thrust an arrow from where the ship would have coasted to."""
        theme = canvas.theme
        colour = theme.side(played.ship)
        start, coasted, end = self.chart.camera.points([played.start, played.coasted, played.end])
        canvas.line(start, end, theme.wash(colour, 0.8), 2)
        if coasted != end:
            canvas.circle(coasted, 3, theme.thrust)
            canvas.arrow(coasted, short_of(coasted, end, self.chart.radius * 0.6), theme.thrust)
        silhouette = attempt.board.ships[played.ship].design.silhouette
        draw_hull(canvas, start, silhouette, 60 * played.faced, self.chart.radius * 0.8, theme.wash(colour, 0.55))
        is_the_mistake = played == attempt.mistake
        words = f"Turn {played.turn}: {'your mistake' if is_the_mistake else played.plot}"
        self.chart.labels.tag(canvas, words, between(start, end, 0.5), 6, theme.danger if is_the_mistake else colour)
