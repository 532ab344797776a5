"""Graphs of a motion against time, with axes and units."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from game.drawing.canvas import Canvas, Point
from game.drawing.rect import Rect
from game.drawing.theme import Colour, Theme
from game.records.motion import Motion

FEWEST_TURNS = 4  # that the time axis has room for
MOST_TURNS = 60  # the latest are shown
MOST_TOLD = 10  # of the latest moments, in words
STEPS = 6  # in each turn of a curve
KILOMETRES_FROM = 100_000  # metres

Trace = list[tuple[float, complex]]
"""A vector at each of some times."""


def figure(value: float) -> str:
    """Write a number whole from 10 up, and to two figures below that."""
    value = round(value, 6) + 0  # adding 0 turns −0.0 into 0.0
    return (f"{value:,.0f}" if abs(value) >= 9.95 else f"{value:.2g}").replace("-", "−")


def distance(metres: float) -> str:
    return f"{figure(metres / 1000)} km" if metres >= KILOMETRES_FROM else f"{figure(metres)} m"


class Series(NamedTuple):
    name: str
    colour: Colour
    points: list[Point]  # each a time and a value
    faint: bool = False


def ticks(least: float, most: float, count: int) -> list[float]:
    """Return round figures that span a range, about so many of them."""
    rough = (most - least or 1) / count
    power = 10 ** math.floor(math.log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough * 0.999)
    first = math.floor(least / step + 1e-9)
    return [step * n for n in range(first, max(first + 1, math.ceil(most / step - 1e-9)) + 1)]


class Graph(NamedTuple):
    title: str
    unit: str
    series: list[Series]
    turn_seconds: float

    def in_words(self) -> list[str]:
        """Return a sentence for each line, with its value as each turn ends."""
        sentences = []
        for each in self.series:
            at_turns: dict[float, float] = {}
            for time, value in each.points:
                if math.isclose(turns := time / self.turn_seconds, round(turns)):
                    at_turns.setdefault(round(turns) * self.turn_seconds, value)
            values = [f"{figure(value)} at {figure(time)} s" for time, value in list(at_turns.items())[-MOST_TOLD:]]
            name = f"{self.title} {each.name}".strip() + (", dashed" if each.faint else "")
            sentences.append(f"{name}, in {self.unit}: {'; '.join(values) or 'none yet'}.")
        return sentences

    def draw(self, canvas: Canvas, rect: Rect, size: float = 12, blank: bool = False) -> None:
        """A `blank` one has its axes alone, to be filled in."""
        theme = canvas.theme
        heading = canvas.text(f"{self.title} ({self.unit})", rect.topleft, size + 1, face="bold", width=rect.w)
        keyed = [each for each in self.series if each.name and not each.faint]
        key_fits = heading.right + sum(canvas.measure(each.name, size, "bold")[0] + 8 for each in keyed) <= rect.right
        _draw_key(canvas, keyed, (rect.right, rect.y + 1 if key_fits else rect.bottom - 1.35 * size), size)
        times = [time for each in self.series for time, _ in each.points] or [0]
        values = [0, *(round(value, 6) for each in self.series for _, value in each.points)]
        levels = ticks(min(values), max(values), max(2, int(rect.h / (4.2 * size))))
        left = max(canvas.measure(figure(each), size)[0] for each in levels) + 6
        plot = Rect(rect.x + left, heading.bottom + size * 0.8, max(1, rect.w - left - size), 0)
        plot = plot.resized(h=max(1, rect.bottom - plot.y - 2.7 * size))
        first = round(min(times) / self.turn_seconds)
        turns = max(FEWEST_TURNS, round(max(times) / self.turn_seconds) - first)

        def place(time: float, value: float) -> Point:
            across = (time / self.turn_seconds - first) / turns
            return plot.x + plot.w * across, plot.bottom - plot.h * (value - levels[0]) / (levels[-1] - levels[0])

        for level in levels:
            _, y = place(0, level)
            canvas.line((plot.x, y), (plot.right, y), theme.edge if level else theme.dim)
            canvas.text(figure(level), (plot.x - 5, y), size, theme.dim, anchor="midright")
        room = canvas.measure(figure((first + turns) * self.turn_seconds), size)[0] + 12
        for turn in range(first, first + turns + 1, math.ceil(turns * room / plot.w)):
            x, _ = place(turn * self.turn_seconds, 0)
            canvas.line((x, plot.y), (x, plot.bottom), theme.dim if turn == first else theme.wash(theme.edge, 0.7))
            canvas.text(figure(turn * self.turn_seconds), (x, plot.bottom + 2), size, theme.dim, anchor="midtop")
        under = plot.centerx if key_fits else plot.x + size
        canvas.text("Time (s)", (under, rect.bottom), size, theme.dim, anchor="midbottom")
        for number, each in enumerate(() if blank else self.series):
            points = [place(*point) for point in each.points]
            if each.faint:
                for start, end in pairwise(points):
                    canvas.dashed(start, end, each.colour, 1, 4)
            elif points:
                width = 3.5 if number == 0 and len(self.series) > 1 else 1.8  # so that it shows from under the second
                canvas.lines(points, each.colour, width=width)
                for point in (points[0], points[-1]):
                    canvas.circle(point, width + 1, each.colour)


def _draw_key(canvas: Canvas, series: Sequence[Series], corner: Point, size: float) -> None:
    right, top = corner
    for each in reversed(series):
        right = canvas.text(each.name, (right, top), size, each.colour, "bold", "topright").x - 8


def draw_graphs(canvas: Canvas, graphs: Sequence[Graph], caption: str = "") -> None:
    """Fill a canvas with graphs, side by side."""
    canvas.box(canvas.area, canvas.theme.panel)
    area = canvas.area.inflate(-16, -8)
    top = area.y
    if caption:
        top = canvas.text(caption, area.topleft, 12, canvas.theme.dim, width=area.w, wrap=True).bottom + 2
    gap = 16
    width = (area.w + gap) / len(graphs) - gap
    size = min(16, max(12, min(width / 26, area.h / 20)))
    for number, graph in enumerate(graphs):
        graph.draw(canvas, Rect(area.x + (width + gap) * number, top, width, area.bottom - top), size)


def _position(motion: Motion, steady: bool) -> Trace:
    steps = STEPS if steady else 1
    return [(n * motion.turn_seconds / steps, each) for n, each in enumerate(motion.positions(steady, steps))]


def _through_each_turn(motion: Motion, firsts: Sequence[complex], lasts: Sequence[complex]) -> Trace:
    seconds = motion.turn_seconds
    pairs = enumerate(zip(firsts, lasts, strict=True))
    return [end for turn, (first, last) in pairs for end in ((turn * seconds, first), ((turn + 1) * seconds, last))]


def _velocity(motion: Motion, steady: bool) -> Trace:
    turns = _through_each_turn(motion, motion.velocities_after_the_kick(steady), motion.velocities[1:])
    return [(0, motion.velocities[0]), *turns]


def _latest(motion: Motion, trace: Trace) -> Trace:
    return [(time, value) for time, value in trace if time >= (motion.turns - MOST_TURNS) * motion.turn_seconds]


def _components(motion: Motion, trace: Trace, theme: Theme, unit: float = 1, faint: bool = False) -> list[Series]:
    trace = _latest(motion, trace)
    return [
        Series("east", theme.side(0), [(time, value.real / unit) for time, value in trace], faint),
        Series("north", theme.side(1), [(time, value.imag / unit) for time, value in trace], faint),
    ]


def _unit_of_length(motion: Motion) -> tuple[str, float]:
    return ("km", 1000) if max(map(abs, motion.positions())) >= KILOMETRES_FROM else ("m", 1)


def graphs_of(motion: Motion, theme: Theme, steady: bool = False, compared: bool = False) -> list[Graph]:
    """Graph position, velocity and acceleration. If `compared`, the other kind of burn is there too, dashed."""
    name, unit = _unit_of_length(motion)
    positions = _components(motion, _position(motion, steady), theme, unit)
    velocities = _components(motion, _velocity(motion, steady), theme)
    if compared:
        positions += _components(motion, _position(motion, not steady), theme, unit, faint=True)
        velocities += _components(motion, _velocity(motion, not steady), theme, faint=True)
    means = motion.accelerations()
    accelerations = _components(motion, _through_each_turn(motion, means, means), theme)
    return [
        Graph("Position", name, positions, motion.turn_seconds),
        Graph("Velocity", "m/s", velocities, motion.turn_seconds),
        Graph("Mean acceleration", "m/s²", accelerations, motion.turn_seconds),
    ]


def speed_graph(motion: Motion, theme: Theme, steady: bool = False) -> Graph:
    trace = _velocity(motion, steady)
    steps = STEPS if steady else 1  # the speed does not change evenly, though the velocity does
    between = [
        (start + (end - start) * step / steps, first + (last - first) * step / steps)
        for (start, first), (end, last) in pairwise(trace)
        for step in range(1, steps + 1)
    ]
    speeds = [(time, abs(velocity)) for time, velocity in _latest(motion, [trace[0], *between])]
    return Graph("Speed", "m/s", [Series("", theme.accent, speeds)], motion.turn_seconds)
