"""The pictures of a review: the chances turn by turn, and a plot beside a better one."""

import math
from collections.abc import Callable
from functools import cache

from game.drawing.axes import LETTERING, SCALE, draw_figures, draw_shares, draw_sides
from game.drawing.canvas import Canvas, Point, short_of, toward
from game.drawing.hexes.armour import draw_armour, draw_ghost, draw_line_of_fire
from game.drawing.hexes.chart import Chart
from game.drawing.hexes.counters import parted
from game.drawing.labels import square
from game.drawing.marks import Circle, Figure
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.drawing.sprites import centred, draw_hull
from game.drawing.theme import Colour, Theme
from game.engine.view import Account
from game.review.plots import Mistake, Punishment
from game.review.verdict import A_STROKE, Review
from game.rules.vector.board import VectorBoard
from game.rules.vector.hits import FACE_NAMES
from game.rules.vector.movement import check_plot
from game.rules.vector.preview import with_plot
from game.space.hexes import FACINGS, corners, length, offset_in_words
from game.words import plural

LETTERS = "ABC"  # of the costliest plots


def _draw_die(canvas: Canvas, at: Point, lucky: bool) -> None:
    """It shows five for luck and one for the lack of it, so colour is not the only sign."""
    canvas.box(square(at, 7.5), canvas.theme.accent if lucky else canvas.theme.danger, radius=3)
    around = [toward(at, angle, 5.4) for angle in range(45, 360, 90)] if lucky else []
    for pip in (at, *around):
        canvas.circle(pip, 1.2, canvas.theme.ground)


def _draw_luck(canvas: Canvas, rect: Rect, review: Review, x_of: Callable[[float], float]) -> None:
    """Put a die under each turn of luck, with a key beneath. Of two that would touch, the greater luck is shown."""
    drawn: list[float] = []
    for turn, dice in sorted(enumerate(review.dice), key=lambda each: -abs(each[1].luck)):
        x = x_of(turn - 0.5)
        if abs(dice.luck) >= A_STROKE and all(abs(x - other) > 16 for other in drawn):
            _draw_die(canvas, (x, rect.y + 8), dice.luck > 0)
            drawn.append(x)
    right = rect.right
    for words, lucky in (("bad dice", False), ("good dice", True)) if drawn else ():
        right = canvas.text(words, (right, rect.bottom - 9), LETTERING, canvas.theme.dim, anchor="midright").x - 28
        _draw_die(canvas, (right + 17, rect.bottom - 9), lucky)


def _places_apart(wanted: list[Point], apart: float, plot: Rect) -> list[Point]:
    """Move each point along the plot, by as few steps as will keep it clear of those before it."""
    places: list[Point] = []
    for x, y in wanted:
        nearby = [(x + step * apart, y) for step in (0, 1, -1, 2, -2, 3, -3)]
        inside = [place for place in nearby if plot.x <= place[0] <= plot.right]
        clear = (at for at in inside if all(math.dist(at, other) > apart - 1 for other in places))
        places.append(next(clear, (x, y)))
    return places


def draw_fortunes(
    canvas: Canvas, rect: Rect, review: Review, chosen: int | None = None, apart: float = 22
) -> list[Point]:
    """Chart the chances, with the costliest plots and the turns of luck. Return where the plots' marks are."""
    theme = canvas.theme
    board = review.board
    plot = Rect(rect.x + SCALE + 6, rect.y + 36, rect.w - SCALE - 18, rect.h - 100)
    turns = max(1, board.turn)
    canvas.text("Chance to win, by turn", rect.topleft, face="bold", width=rect.w)

    def x_of(turn: float) -> float:
        return plot.x + plot.w * turn / turns

    def point(turn: float, chance: float) -> Point:
        return x_of(turn), plot.bottom - plot.h * chance

    draw_shares(canvas, plot, gap=12)
    draw_figures(canvas, plot.move(0, 6), range(1, turns + 1), lambda turn: x_of(turn - 0.5))
    _draw_luck(canvas, Rect(rect.x, rect.bottom - 37, rect.w, 37), review, x_of)
    others = [side for side in range(len(board.sides)) if side != review.side]
    for side in [*others, review.side] if len(others) > 1 else [review.side]:
        points = [point(fortune.turns, fortune.chances[side]) for fortune in review.fortunes]
        canvas.lines(points, theme.side(side), width=2.5 if side == review.side else 1)
    if review.fortunes and len(others) > 1:
        draw_sides(canvas, plot, board.sides, [point(0, chance)[1] for chance in review.fortunes[-1].chances])
    wanted = [point(each.board.turn - 1, review.chance_before(each.board.turn)) for each in review.mistakes]
    marks = _places_apart(wanted, apart, plot)
    for number, at in enumerate(marks):
        canvas.stamp(plot_mark(theme, number, number == chosen), at, 10)
    return marks


@cache
def plot_mark(theme: Theme, number: int, chosen: bool) -> Figure:
    """Return the letter of one of the costliest plots. Numbers are for ships."""
    middle = Circle((0, 0), 0.85, theme.danger if chosen else theme.panel)
    letter = centred(LETTERS[number], 1.3, theme.ground if chosen else theme.ink)
    return Figure((Circle((0, 0), 1, theme.danger), middle, letter), 1.1)


class Comparison:
    """The map as it stood for a plot, with where it led and where the better one would have."""

    def __init__(self, review: Review, mistake: Mistake) -> None:
        self.mistake = mistake
        shown = review.history.ends[mistake.steps - 1]
        self.chart = Chart(Playback(Account(review.history, review.side), VectorBoard, shown))
        board = mistake.board
        self.as_plotted = with_plot(board, check_plot(board, mistake.ship, mistake.plotted))
        nearest = sorted(board.enemies(mistake.ship), key=lambda enemy: board.marker_range(mistake.ship, enemy))
        enemies = [mistake.punishment.enemy] if mistake.punishment else nearest[:1]
        self.chart.focus = self.ships = [mistake.ship, *enemies]

    def in_words(self) -> list[str]:
        """Say where each of the two plots leads, and how far that is from the nearest enemy's marker."""
        board = self.mistake.board
        from_q, from_r = board.fleet.position_of(self.mistake.ship)
        lines = []
        for which, order in (("Your plot", self.mistake.plotted), ("The better plot", self.mistake.better)):
            (q, r), facing = self.mistake.end_of(order)
            name = board.ships[self.mistake.ship].name
            parts = [f"{which} moves {name} {offset_in_words(q - from_q, r - from_r)}", f"facing {FACINGS[facing]}"]
            for enemy in self.ships[1:]:
                their_q, their_r = board.fleet.marker_of(enemy)
                apart = plural(length(their_q - q, their_r - r), "hex", "hexes")
                parts.append(f"{apart} from the marker of {board.ships[enemy].name}")
            lines.append(f"{', '.join(parts)}.")
        return lines

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        chart = self.chart
        mistake = self.mistake
        fleet = mistake.board.fleet
        outcomes = [mistake.end_of(order) for order in (mistake.plotted, mistake.better)]
        markers = [marker for marker, _ in outcomes]
        colours = canvas.theme.dim, canvas.theme.accent
        places = [place for index in self.ships for place in (fleet.position_of(index), fleet.marker_of(index))]
        places += [corner for marker in markers for corner in corners(marker, 2)]
        places += corners(mistake.punishment.place, 2) if mistake.punishment else []
        chart.camera.rect = rect
        chart.camera.frame([(place, 0) for place in places], at_once=True)
        ends = list(parted(dict(enumerate(chart.camera.points(markers))), chart.radius).values())
        with canvas.clipped(rect):
            chart.draw_ground(canvas)
            chart.draw_ships(canvas, self.as_plotted, mistake.ship)
            for at, (_, facing), colour in zip(ends, outcomes, colours, strict=True):
                self._draw_plot(canvas, at, 60 * facing, colour)
            if mistake.punishment:
                self._draw_punishment(canvas, mistake.punishment, ends[0])
            for at, label, colour in zip(ends, ("You plotted", "Better"), colours, strict=True):
                chart.labels.tag(canvas, label, at, chart.radius * 1.1 + 2, colour, 13)
            chart.draw_names(canvas, mistake.board, with_news=False)

    def _draw_punishment(self, canvas: Canvas, blow: Punishment, target: Point) -> None:
        chart = self.chart
        ships = self.mistake.board.ships
        enemy = ships[blow.enemy]
        colour = canvas.theme.side(enemy.side)
        at = chart.camera.point(blow.place)
        heading = 60 * self.mistake.end_of(self.mistake.plotted)[1]
        canvas.dashed(chart.counters[blow.enemy], at, canvas.theme.wash(colour, 0.6), 1, 2.5)
        draw_line_of_fire(canvas, at, target, chart.radius, canvas.theme.danger)
        draw_armour(canvas, ships[self.mistake.ship], target, heading, chart.radius, canvas.theme.dim, blow.face)
        draw_ghost(canvas, chart.labels, enemy, at, blow.facing, chart.radius, colour)
        words = f"{'The answer' if blow.answered else enemy.name}: {blow.damage:,} on your {FACE_NAMES[blow.face]}"
        chart.labels.tag(canvas, words, at, chart.radius * 1.5, canvas.theme.danger, 13)

    def _draw_plot(self, canvas: Canvas, at: Point, heading: int, colour: Colour) -> None:
        chart = self.chart
        start = chart.counters[self.mistake.ship]
        if math.dist(start, at) > 2.5 * chart.radius:
            canvas.arrow(short_of(at, start, chart.radius), short_of(start, at, chart.radius), colour, 1.5)
        for edge in (-30, 30):  # of the nose arc
            canvas.dashed(at, toward(at, heading + edge, 5 * chart.camera.zoom), canvas.theme.wash(colour, 0.6), 1, 4)
        silhouette = self.mistake.board.ships[self.mistake.ship].design.silhouette
        draw_hull(canvas, at, silhouette, heading, chart.radius, colour)
        chart.labels.add_ship(at, chart.radius * 1.1)
