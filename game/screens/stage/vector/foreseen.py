"""A forecast on the map: the ships' ghosts, the shots between them, and where they then coast."""

from itertools import pairwise

from game.drawing.canvas import Canvas, Point, toward
from game.drawing.hexes.armour import RING, draw_ghost, draw_line_of_fire
from game.drawing.hexes.chart import FLEET, Chart
from game.drawing.hexes.counters import parted
from game.drawing.hexes.edges import brought_in, point_to
from game.drawing.hexes.terrain import outline_at
from game.drawing.sprites import draw_badge
from game.drawing.theme import Colour
from game.play.drafting.forecast import Forecast
from game.rules.vector.hits import FACE_NAMES
from game.words import plural, round_figure

GHOST = 0.8  # its size, against a counter's
MOST_THREATS = 2
ROOMY = 480  # the width of a map that has room for whole tags


def draw_tracks(canvas: Canvas, chart: Chart, forecast: Forecast) -> None:
    theme = canvas.theme
    camera = chart.camera
    fleet = forecast.board.fleet
    for index, moves in forecast.tracks.items():
        colour = theme.wash(theme.side(forecast.board.ships[index].side), 0.7)
        points = [camera.point(moved.end, turns) for turns, moved in enumerate(moves, 1)]
        for turns, (start, (x, y)) in enumerate(pairwise(points), 2):
            if start != (x, y):
                canvas.dashed(start, (x, y), colour, 1, 2.5)
                canvas.circle((x, y), 4, theme.danger if moves[turns - 1].struck else colour, 1)
                canvas.text(f"+{turns}", (x + 6, y), 11, colour, anchor="midleft")
    if forecast.halt and forecast.rest and forecast.rest != fleet.marker_of(forecast.index):
        x, y = camera.point(forecast.rest, 1 + forecast.halt.turns)
        colour = theme.danger if forecast.board.outside(forecast.rest) else theme.ink
        canvas.lines([(x - 4, y - 4), (x + 4, y - 4), (x + 4, y + 4), (x - 4, y + 4)], colour, closed=True)
        canvas.text("stop", (x, y + 5), 11, colour, anchor="midtop")


def draw_crash(canvas: Canvas, chart: Chart, forecast: Forecast) -> None:
    """Outline what the ship would strike, where it will then be. If that is out of view, point to it."""
    if forecast.crash is None:
        return
    feature, turns = forecast.crash
    camera = chart.camera
    danger = canvas.theme.danger
    at = camera.point(feature.at(turns), turns)
    canvas.lines(outline_at(camera, at, feature.radius), danger, closed=True, width=2)
    words = "Crash" if turns == 1 else f"Crash in {plural(turns, 'turn')}"
    if edge := point_to(canvas, chart.labels, camera.rect, at, danger):
        canvas.circle(edge, 8, canvas.theme.rock)
        canvas.circle(edge, 9, danger, 2)
        chart.labels.tag(canvas, words, edge, 13, danger)
    elif camera.rect.holds(at):
        chart.labels.tag(canvas, words, at, camera.zoom * (feature.radius + 0.6), danger)


class Ghosts:
    """The ship as a plot would leave it, with its target and its worst threats as their best answers would."""

    def __init__(self, chart: Chart, forecast: Forecast, target: int | None) -> None:
        self.chart = chart
        self.index = forecast.index
        self.gunfire = gunfire = forecast.gunfire
        self.board = gunfire.answered
        self.radius = chart.radius * GHOST
        self.chances = gunfire.chances
        trades = gunfire.fire.trades
        self.threats = list(gunfire.theirs)[:MOST_THREATS]
        self.aimed_at = gunfire.aimed_at
        enemies = dict.fromkeys(each for each in (target, self.aimed_at, *self.threats) if each in trades)
        ships = [self.index, *(enemy for enemy in enemies if enemy is not None)]
        ends = {ship: chart.camera.point(self.board.fleet.marker_of(ship), 1) for ship in ships}
        self.places = parted(ends, self.radius * RING)

    def _struck(self, ship: int) -> int | None:
        """Return the face that the worst shot at a ship would hit."""
        if ship == self.index:
            return self.gunfire.theirs[self.threats[0]].face if self.threats else None
        return self.gunfire.ours[ship].aim.face if ship == self.aimed_at else None

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        ours = self.places[self.index]
        for index, at in self.places.items():
            if index in self.gunfire.fire.answers:
                start = self.chart.counters[index]
                canvas.dashed(start, at, theme.wash(theme.side(self.board.ships[index].side), 0.6), 1, 2.5)
            if index in self.threats:
                draw_line_of_fire(canvas, at, ours, self.radius, theme.danger)
            if index == self.aimed_at:
                draw_line_of_fire(canvas, ours, at, self.radius, theme.accent)
        for index, at in self.places.items():
            ship = self.board.ships[index]
            facing = self.board.fleet.facing.item(index)
            colour = theme.side(ship.side)
            draw_ghost(canvas, self.chart.labels, ship, at, facing, self.radius, colour, self._struck(index))
            edge = point_to(canvas, self.chart.labels, self.chart.camera.rect, at, colour)
            draw_badge(
                canvas, edge or toward(at, 60 * facing + 120, self.radius * 1.6), index, ship.side, 7, hollow=True
            )

    def name(self, canvas: Canvas) -> None:
        """Tag each ghost with the damage that it takes. A small map leaves the ring to show where."""
        theme = canvas.theme
        fire = self.gunfire.fire
        rect = self.chart.camera.rect
        has_room = rect.w >= ROOMY
        if (face := self._struck(self.index)) is not None:
            where = f" on your {FACE_NAMES[face]}" if has_room and len(self.gunfire.theirs) == 1 else ""
            self._tag(canvas, f"take {round_figure(fire.taken)}{where}", self.places[self.index], theme.danger)
        for index, at in self.places.items():
            if index == self.aimed_at:
                where = f" on its {FACE_NAMES[self.gunfire.ours[index].aim.face]}" if has_room else ""
                dealt = round_figure(fire.trades[index].dealt)
                self._tag(canvas, f"deal {dealt}{where} ({self.chances[index]:.0%} to hit)", at, theme.accent)
            if index in fire.answers and has_room and len(self.board.ships) < FLEET and rect.holds(at):
                title = "If it guesses your plot" if self.board.secret_plotting else "Best answer"
                self._tag(canvas, title, at, theme.side(self.board.ships[index].side))

    def _tag(self, canvas: Canvas, words: str, at: Point, colour: Colour) -> None:
        near = brought_in(self.chart.camera.rect, at)
        self.chart.labels.tag(canvas, words, near, self.radius * RING * 1.2, colour)
