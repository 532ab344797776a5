"""The pictures of a review: the chances turn by turn, and a plot beside a better one."""

import math
from itertools import pairwise

from game.drawing.canvas import Canvas, Point, bearing, toward
from game.drawing.hexes.chart import Chart
from game.drawing.hexes.counters import parted
from game.drawing.labels import square
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.drawing.sprites import draw_hull
from game.drawing.theme import Colour
from game.engine.view import Account
from game.review.plots import Mistake
from game.review.verdict import A_STROKE, Review
from game.rules.vector.board import VectorBoard
from game.rules.vector.movement import check_plot
from game.rules.vector.orders import PlotOrder
from game.rules.vector.preview import with_plot
from game.space.hexes import DIRECTIONS, Hex


def _draw_die(canvas: Canvas, at: Point, lucky: bool) -> None:
    """It shows five for luck and one for the lack of it, so colour is not the only sign."""
    canvas.box(square(at, 7.5), canvas.theme.accent if lucky else canvas.theme.danger, radius=3)
    corners = [toward(at, angle, 5.4) for angle in range(45, 360, 90)] if lucky else []
    for pip in (at, *corners):
        canvas.circle(pip, 1.2, canvas.theme.ground)


def draw_fortunes(canvas: Canvas, rect: Rect, review: Review, chosen: int | None = None) -> list[Point]:
    """Each side's chance, with the costliest plots and the turns of luck marked. Return where the plots' marks are."""
    theme = canvas.theme
    board = review.board
    plot = Rect(rect.x + 44, rect.y + 30, rect.w - 58, rect.h - 74)
    turns = max(1, board.turn)
    canvas.text("Chance to win, by turn", rect.topleft, 14, face="bold")

    def point(turn: float, chance: float) -> Point:
        return plot.x + plot.w * turn / turns, plot.bottom - plot.h * chance

    for share in (0, 0.5, 1):
        canvas.line(point(0, share), point(turns, share), theme.edge)
        canvas.text(f"{share:.0%}", (plot.x - 13, point(0, share)[1]), 11, theme.dim, anchor="midright")
    for turn in range(1, turns + 1, math.ceil(turns / 16)):
        canvas.text(str(turn), (point(turn - 0.5, 0)[0], plot.bottom + 3), 11, theme.dim, anchor="midtop")
    for turn, dice in enumerate(review.dice):
        if abs(dice.luck) >= A_STROKE and plot.w / turns > 8:
            _draw_die(canvas, (point(turn - 0.5, 0)[0], plot.bottom + 30), dice.luck > 0)
    right = rect.right
    for words, lucky in (("bad dice", False), ("good dice", True)):
        right = canvas.text(words, (right, rect.y + 10), 11, theme.dim, anchor="midright").x - 28
        _draw_die(canvas, (right + 17, rect.y + 10), lucky)
    others = [side for side in range(len(board.sides)) if side != review.side]
    for side in [*others, review.side] if len(others) > 1 else [review.side]:
        points = [point(fortune.turns, fortune.chances[side]) for fortune in review.fortunes]
        for start, end in pairwise(points):
            canvas.line(start, end, theme.side(side), 2.5 if side == review.side else 1)
        if points and len(others) > 1:
            x, y = points[len(points) * (side + 1) // (len(board.sides) + 1)]
            canvas.text(board.sides[side], (x, y - 3), 12, theme.side(side), "bold", "midbottom", 90)
    marks = []
    for number, mistake in enumerate(review.mistakes):
        turn = mistake.board.turn
        x, y = point(turn - 1, review.chance_before(turn))
        at = x + 19 * sum(each.board.turn == turn for each in review.mistakes[:number]), y
        draw_mark(canvas, at, number, number == chosen)
        marks.append(at)
    return marks


def draw_mark(canvas: Canvas, at: Point, number: int, chosen: bool) -> None:
    """The letter of one of the costliest plots. Numbers are for ships."""
    theme = canvas.theme
    canvas.circle(at, 10, theme.danger if chosen else theme.panel)
    canvas.circle(at, 10, theme.danger, 1.5)
    canvas.text("ABC"[number], at, 12, theme.ground if chosen else theme.ink, "bold", "center")


class Comparison:
    """The map as it stood for a plot, with where it led and where the better one would have."""

    def __init__(self, review: Review, mistake: Mistake) -> None:
        self.mistake = mistake
        shown = review.history.ends[mistake.steps - 1]
        self.chart = Chart(Playback(Account(review.history, review.side), VectorBoard, shown))
        board = mistake.board
        self.as_plotted = with_plot(board, check_plot(board, mistake.ship, mistake.plotted))
        nearest = sorted(board.enemies(mistake.ship), key=lambda enemy: board.marker_range(mistake.ship, enemy))
        self.chart.focus = [mistake.ship, *nearest[:2]]
        self.ships = [mistake.ship, *nearest[:1]]

    def _end_of(self, order: PlotOrder) -> tuple[Hex, int]:
        """The marker, and the facing."""
        board = self.mistake.board
        plot = check_plot(board, self.mistake.ship, order).plot
        q, r = board.fleet.marker_of(self.mistake.ship)
        return (q + plot.shift[0], r + plot.shift[1]), plot.facing

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        chart = self.chart
        board = self.mistake.board
        theme = canvas.theme
        fleet = board.fleet
        plots = (
            ("You plotted", *self._end_of(self.mistake.plotted), theme.dim),
            ("Better", *self._end_of(self.mistake.better), theme.accent),
        )
        places = [place for index in self.ships for place in (fleet.position_of(index), fleet.marker_of(index))]
        places += [(q + 2 * dq, r + 2 * dr) for _, (q, r), _, _ in plots for dq, dr in DIRECTIONS]
        chart.camera.rect = rect
        chart.camera.frame([(place, 0) for place in places], at_once=True)
        ends = parted({number: chart.camera.point(end) for number, (_, end, _, _) in enumerate(plots)}, chart.radius)
        with canvas.clipped(rect):
            chart.draw_ground(canvas)
            chart.draw_ships(canvas, self.as_plotted, self.mistake.ship)
            for at, (_, _, facing, colour) in zip(ends.values(), plots, strict=True):
                self._draw_plot(canvas, at, facing, colour)
            for at, (label, _, _, colour) in zip(ends.values(), plots, strict=True):
                chart.labels.tag(canvas, label, at, chart.radius * 1.1 + 2, colour, 13)
            chart.draw_names(canvas, board, with_news=False)

    def _draw_plot(self, canvas: Canvas, at: Point, facing: int, colour: Colour) -> None:
        chart = self.chart
        start = chart.counters[self.mistake.ship]
        degrees = bearing(start, at)
        if math.dist(start, at) > 2.5 * chart.radius:
            canvas.arrow(toward(start, degrees, chart.radius), toward(at, degrees + 180, chart.radius), colour, 1.5)
        for edge in (-30, 30):  # of the nose arc
            canvas.dashed(
                at, toward(at, 60 * facing + edge, 5 * chart.camera.zoom), canvas.theme.wash(colour, 0.6), 1, 4
            )
        silhouette = self.mistake.board.ships[self.mistake.ship].design.silhouette
        draw_hull(canvas, at, silhouette, 60 * facing, chart.radius, colour)
        chart.labels.add_ship(at, chart.radius * 1.1)
