"""Every figure on the overlay and the graphs, against a calculation that shares no code with them."""

import cmath
import math
import re

import pytest

import game
from game.drawing.canvas import Canvas
from game.drawing.graphs import graphs_of, speed_graph
from game.school.lesson import built_in_lessons
from game.screens.school.lesson import LessonScreen
from game.screens.school.predicting import Predicting

FLOWN = [name for name in built_in_lessons() if name != "bands"]
BEARINGS = {"N": 0, "NE": 60, "SE": 120, "S": 180, "SW": 240, "NW": 300}
SLIPS = {"fore": 0, "fore-starboard": 60, "aft-starboard": 120, "aft-port": 240, "fore-port": 300}


def toward(bearing):
    """East, and i times north."""
    return cmath.rect(1, math.radians(90 - bearing))


def plane(q, r):
    return q * toward(120) + r * toward(180)


class Newton:
    """The lesson's first ship, in SI units, from its file and the text of each plot."""

    def __init__(self, lesson):
        scenario = lesson.scenario
        ship, *others = scenario.sides[0].ships
        self.hex = scenario.hex_metres
        self.dt = scenario.turn_seconds
        self.unit = self.hex / self.dt
        self.frame = plane(*others[0].velocity) * self.unit if lesson.notes.ride_with else 0
        self.planets = [plane(*each.position) * self.hex for each in scenario.terrain]
        self.place = plane(*ship.position) * self.hex
        self.bearing = BEARINGS[ship.facing]
        self.positions = [0j]
        self.velocities = [plane(*ship.velocity) * self.unit - self.frame]
        self.pull = 0j

    def change(self, order):
        """The change in velocity, and the bearing of the nose afterwards."""
        bearing = self.bearing
        change = 0j
        for step, count in re.findall(r"(port|starboard|burn|slip [a-z-]+) ?(\d*)", order):
            for _ in range(int(count or 1)):
                if step in ("port", "starboard"):
                    bearing += 60 if step == "starboard" else -60
                else:
                    change += toward(bearing + SLIPS.get(step.removeprefix("slip "), 0)) * self.unit
        return change, bearing

    def fly(self, order):
        change, self.bearing = self.change(order)
        velocity = self.velocities[-1] + self.pull + change
        self.velocities.append(velocity)
        self.positions.append(self.positions[-1] + velocity * self.dt)
        start, self.place = self.place, self.place + (velocity + self.frame) * self.dt
        path = [start + (self.place - start) * step / 50 for step in range(51)]
        ring = [(planet, toward(way) * self.hex) for planet in self.planets for way in BEARINGS.values()]
        self.pull = sum(
            -out / self.dt
            for planet, out in ring
            if not self.is_in(start, planet + out) and any(self.is_in(each, planet + out) for each in path)
        )

    def is_in(self, point, centre):
        """Inside that hex, and not on its edge."""
        return all(((point - centre) / toward(way)).real < 0.499 * self.hex for way in BEARINGS.values())


def numbers(text):
    return [float(each.replace(",", "").replace("−", "-")) for each in re.findall(r"−?\d[\d,]*\.?\d*", text)]


def shown_as(*figures):
    return [pytest.approx(each, abs=0.501 if abs(each) >= 9.9 else 0.051) for each in figures]


def parts(way):
    return shown_as(abs(way), way.real, way.imag)


def words(ui):
    """All the text on the screen and its map, but for the speed graph's."""
    ui.hover((0, 0))
    on_the_map = [mark.text for mark in ui.app.shown.easels["board"].marks if hasattr(mark, "text")]
    return [node.label for node in ui.nodes if node.role == "text"] + on_the_map


def check_readout(texts, newton, order):
    """With no order, the plot is still secret, or the lesson is over."""

    def after(label):
        return numbers(texts[texts.index(label) + 1])

    far = abs(newton.positions[-1])
    assert after("Time") == shown_as((len(newton.positions) - 1) * newton.dt)
    assert after("From start") == shown_as(far / 1000 if far >= 100_000 else far)
    assert after("Velocity") == parts(newton.velocities[-1])
    if order is None:
        assert "Acceleration" not in texts
    else:
        assert after("Acceleration") == parts((newton.change(order)[0] + newton.pull) / newton.dt)


def arrow_labels(texts):
    labels = (re.fullmatch(r"(|old |. \w+ )([\d,.]+) m/s", each) for each in texts)
    return {found[1]: numbers(found[2]) for found in labels if found}


def check_triangle(texts, newton, order):
    old = newton.velocities[-1]
    change = newton.change(order)[0]
    ways = {"old ": old, "+ gravity ": newton.pull, "+ change ": change, "= new ": old + newton.pull + change}
    if abs(change) + abs(newton.pull) < 1e-6:
        ways = {"": old}
    assert arrow_labels(texts) == {label: shown_as(abs(way)) for label, way in ways.items() if abs(way) > 1e-6}


def check_graphs(ui, newton):
    motion = ui.screen.map.physics.motion(0)
    position, velocity, acceleration = graphs_of(motion, ui.app.theme)
    dt = newton.dt
    turns = range(1, len(newton.positions))
    unit = 1000 if position.unit == "km" else 1
    steps = [(0, newton.velocities[0])] + [(dt * t, newton.velocities[n]) for n in turns for t in (n - 1, n)]
    expected = (
        (position, [(dt * n, each / unit) for n, each in enumerate(newton.positions)]),
        (velocity, steps),
        (
            acceleration,
            [(dt * t, (newton.velocities[n] - newton.velocities[n - 1]) / dt) for n in turns for t in (n - 1, n)],
        ),
    )
    for graph, trace in expected:
        east, north = graph.series
        assert east.points == [pytest.approx((time, way.real), abs=1e-6) for time, way in trace]
        assert north.points == [pytest.approx((time, way.imag), abs=1e-6) for time, way in trace]
    speeds = speed_graph(motion, ui.app.theme).series[0].points
    assert speeds == [pytest.approx((time, abs(way)), abs=1e-6) for time, way in steps]


@pytest.mark.parametrize("name", FLOWN)
def test_every_figure_on_every_turn(window, name):
    lesson = game.Lesson(name)
    newton = Newton(lesson)
    ui = window()
    ui.app.open_file(lesson.path)
    ui.settle()
    screen = ui.screen
    assert isinstance(screen, LessonScreen)
    for order in lesson.best_orders:
        prompt = screen.prompt
        prompt.adopt(order)
        check_graphs(ui, newton)
        if isinstance(prompt, Predicting):
            check_readout(words(ui), newton, None)
            assert not arrow_labels(words(ui))
            ui.click("Commit")
            ui.click_at(prompt.camera.point(screen.battle.board.fleet.position_of(0), 1))
        else:
            check_readout(words(ui), newton, order)
        check_triangle(words(ui), newton, order)
        ui.click("Commit")
        newton.fly(order)
    check_graphs(ui, newton)
    check_readout(words(ui), newton, None)
    check_triangle(words(ui), newton, "coast")


def test_a_replay_gives_the_acceleration_of_the_move_that_it_has_shown(window):
    ui = window()
    ui.app.open_file(game.Lesson("burning").path)
    ui.settle()
    ui.click("burn", "Commit")
    ui.click_at(ui.screen.prompt.camera.point((0, 0), 1))
    ui.click("Commit", "Menu", "Replay")
    texts = words(ui)
    assert numbers(texts[texts.index("Acceleration", texts.index("From start")) + 1]) == parts(10 * toward(60))


def test_a_graphs_lines_are_where_its_axes_say(window, monkeypatch):
    ui = window()
    ui.app.open_file(game.Lesson("stopping").path)
    ui.settle()
    ui.click("Show me")
    labels = {}
    lines = []
    monkeypatch.setattr(
        Canvas,
        "text",
        lambda self, words, at, *_, text=Canvas.text, **named: (
            labels.setdefault(named.get("anchor"), {}).update({words: at}),
            text(self, words, at),
        )[1],
    )
    monkeypatch.setattr(Canvas, "lines", lambda self, points, *_, **__: lines.append(points))
    graph = graphs_of(ui.screen.map.physics.motion(0), ui.app.theme)[1]
    canvas = Canvas((600, 400), ui.app.theme)
    graph.draw(canvas, canvas.area)
    times = {numbers(words)[0]: x for words, (x, _) in labels["midtop"].items()}
    levels = {numbers(words)[0]: y for words, (_, y) in labels["midright"].items()}
    top = max(levels)
    for (time, value), (x, y) in zip(graph.series[0].points, lines[0], strict=True):
        assert (x, y) == pytest.approx((times[time], levels[0] + (levels[top] - levels[0]) * value / top), abs=0.01)
