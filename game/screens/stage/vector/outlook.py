"""Foresight while plotting: what the reach offers, and what follows from a draft."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise, repeat

import numpy as np

from game.captains.vector.autopilot import approach
from game.drawing.canvas import Canvas, Point
from game.drawing.hexes.camera import Camera
from game.drawing.hexes.grid import hex_tile, perimeters
from game.drawing.labels import Labels
from game.drawing.marks import Figure
from game.drawing.rect import Rect
from game.drawing.theme import Colour, Theme, mix
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import WAYS_OUT, open_goals
from game.rules.vector.foresight import crashes, exchange, firepower, missile_threat, within_reach
from game.rules.vector.missiles import WARHEAD, can_strike
from game.rules.vector.motion import foresee_stop
from game.rules.vector.movement import Plotted
from game.rules.vector.preview import shots_after, with_plot
from game.screens.stage.vector.arcs import best_chance, shots_in_words
from game.space.braking import LONGEST_FORECAST
from game.space.hexes import FROM_NOSE, Hex, Ints
from game.space.reach import Reach
from game.space.terrain import Passage, passage
from game.words import plural

GHOSTS = 3
MOST_ENEMIES = 8
MOST_THREATS = 3
SHADES = 5


def quiet_turn(board: VectorBoard, index: int) -> bool:
    """Whether a ship can keep to its marker with no gun in range, and still stop short of the boundary and enemies."""
    fleet = board.fleet
    q, r = board.fleet.position_of(index)
    if board.missiles or open_goals(board, index) or coasting(board, index, 1 + GHOSTS)[-1].struck:
        return False
    halt = foresee_stop(board, index, after_this_move=True)
    if board.boundary is not None and (halt is None or board.outside((q + halt.run[0], r + halt.run[1]))):
        return False
    return not any(
        within_reach(board, index, each) or approach(fleet, index, each, board.ships[index].fuel).overshoots
        for each in board.enemies(index)
    )


@lru_cache(maxsize=128)
def _outline(reach: Reach) -> list[list[Point]]:
    return perimeters(zip(reach.shifts.q.tolist(), reach.shifts.r.tolist(), strict=True))


class Outlook:
    """The reachable hexes of one ship, each with its best facing and the damage that it could deal and take there."""

    def __init__(self, board: VectorBoard, index: int, target: int | None) -> None:
        self.board = board
        self.index = index
        self.target = target
        self.reach = reach = board.fleet.reach(index)
        near = sorted(board.enemies(index), key=lambda enemy: (enemy != target, board.marker_range(index, enemy)))
        self.enemies = near[:MOST_ENEMIES]
        dealt = np.zeros(len(reach))
        taken = np.zeros(len(reach))
        scale = 1.0
        dangers = {}
        for enemy in (each for each in near if within_reach(board, index, each)):
            trade = exchange(board, index, enemy, reach)
            ship = board.ships[index]
            other = board.ships[enemy]
            dealt = np.maximum(dealt, trade.dealt)
            taken = taken + trade.taken
            if danger := trade.taken.mean():
                dangers[enemy] = danger
            scale = max(scale, firepower(ship, other).best, firepower(other, ship).best)
        self.threats = sorted(dangers, key=dangers.__getitem__, reverse=True)[:MOST_THREATS]
        taken += missile_threat(board, index, reach)
        crashing = crashes(board, index, reach)
        gone = crashing
        if board.boundary is not None:
            gone = crashing | (reach.shifts.survey(*board.fleet.marker_of(index))[0] > board.boundary)
        dealt[gone] = taken[gone] = 0
        self.dealt = dealt
        self.taken = taken
        scale = max(scale, WARHEAD.damage) if board.missiles else scale
        best_last = np.lexsort((-np.arange(len(reach)), -self._off_target(), (dealt - 0.6 * taken).round()))
        shifts = zip(reach.shifts.q[best_last].tolist(), reach.shifts.r[best_last].tolist(), strict=True)
        self.rows: dict[Hex, int] = dict(zip(shifts, best_last.tolist(), strict=True))
        rows = list(self.rows.values())
        self._crashes = [shift for shift, crash in zip(self.rows, crashing[rows], strict=True) if crash]
        levels = (
            np.minimum(np.ceil(each[rows] / scale * SHADES - 0.25), SHADES).astype(int) for each in (dealt, taken)
        )
        self._shades = list(zip(*(each.tolist() for each in levels), strict=True))

    def _off_target(self) -> Ints:
        """How far each plot leaves the nose from the target."""
        if self.target is None:
            return np.zeros(len(self.reach), np.int64)
        q, r = self.board.fleet.marker_of(self.index)
        target_q, target_r = self.board.fleet.marker_of(self.target)
        astern = FROM_NOSE[self.reach.facing, self.reach.shifts.survey(q - target_q, r - target_r)[1]]
        off: Ints = abs(astern - 6)
        return off

    def draw_reach(self, canvas: Canvas, camera: Camera, shaded: bool) -> None:
        theme = canvas.theme
        q, r = self.board.fleet.marker_of(self.index)
        if camera.zoom >= 5:
            points = camera.points([(q + dq, r + dr) for dq, dr in self.rows], 1)
            places = defaultdict[tuple[int, int], list[Point]](list)
            for shade, point in zip(self._shades if shaded else repeat((0, 0)), points, strict=False):
                places[shade].append(point)
            for shade, alike in places.items():
                canvas.stamp_all(shaded_hex(theme, *shade), alike, camera.zoom / 2)
            size = camera.zoom * 0.16
            colour = theme.wash(theme.danger, 0.7)
            for x, y in camera.points([(q + dq, r + dr) for dq, dr in self._crashes], 1):
                canvas.line((x - size, y - size), (x + size, y + size), colour)
                canvas.line((x - size, y + size), (x + size, y - size), colour)
        self._draw_outline(canvas, camera, self.index, theme.wash(theme.accent, 0.5))
        if not shaded:
            return
        for enemy in self.enemies:
            ship = self.board.ships[enemy]
            if ship.piloted and not ship.plotted and (enemy == self.target or enemy in self.threats):
                strength = 0.6 if enemy == self.target else 0.22
                self._draw_outline(canvas, camera, enemy, theme.wash(theme.side(ship.side), strength))

    def extent(self, camera: Camera) -> Rect:
        """Of the lit hexes, on the screen."""
        q, r = self.board.fleet.marker_of(self.index)
        rim = [(q + dq, r + dr) for loop in _outline(self.reach) for dq, dr in loop]
        xs, ys = zip(*camera.points(rim, 1), strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def _draw_outline(self, canvas: Canvas, camera: Camera, index: int, colour: Colour) -> None:
        q, r = self.board.fleet.marker_of(index)
        for loop in _outline(self.board.fleet.reach(index)):
            canvas.lines(
                camera.points([(q + dq, r + dr) for dq, dr in loop], 1),
                colour,
                closed=True,
                smooth=index in (self.index, self.target),
            )


def shaded_hex(theme: Theme, dealt: int, taken: int) -> Figure:
    """A hex's fill says what it could deal, and the size of its dot what it could take."""
    fill = theme.wash(theme.accent, 0.1 + 0.085 * dealt)
    return hex_tile(fill, 0.06 + 0.055 * taken if taken else 0, mix(fill, theme.danger, 0.75))


def coasting(board: VectorBoard, index: int, turns: int) -> list[Passage]:
    """A ship's moves from this one on if it never burns, as far as any crash."""
    moves = [passage(board.terrain, board.fleet.position_of(index), board.fleet.marker_of(index))]
    while len(moves) < turns and not moves[-1].struck:
        moves.append(passage(board.terrain, moves[-1].end, moves[-1].marker, len(moves)))
    return moves


def _flies_straight(board: VectorBoard, index: int, turns: int) -> bool:
    """Whether a coasting ship meets no gravity and nothing solid, as far ahead as anything is forecast."""
    velocity = board.fleet.velocity_of(index)
    return all(
        not moved.struck and (moved.marker[0] - moved.end[0], moved.marker[1] - moved.end[1]) == velocity
        for moved in coasting(board, index, min(turns, LONGEST_FORECAST))
    )


class Forecast:
    """What follows if a ship plots a draft and everyone then coasts."""

    def __init__(self, outlook: Outlook, plotted: Plotted) -> None:
        self.index, self.target = index, target = outlook.index, outlook.target
        self.board = board = with_plot(outlook.board, plotted)
        fleet = board.fleet
        self.halt = foresee_stop(board, index, after_this_move=True)
        q, r = fleet.position_of(index)
        self.rest = (q + self.halt.run[0], r + self.halt.run[1]) if self.halt else None
        guns = list(range(len(board.ships[index].design.guns)))
        shots = shots_after(board, index, outlook.enemies)
        self.chances = {enemy: None if shot.barred else best_chance(shot.aim, guns) for enemy, shot in shots.items()}
        self.warnings: list[str] = []
        self.notes: list[tuple[str, bool]] = []
        self.tracks = {each: coasting(board, each, 1 + GHOSTS) for each in (index, target) if each is not None}
        self._weigh_hazards(board)
        leaving = any(goal.objective.kind in WAYS_OUT for goal in open_goals(board, index))
        if board.outside(self.tracks[index][0].end) and not leaving:
            self.warnings.append("This crosses the boundary: the ship will leave the fight.")
        elif board.boundary is not None and not leaving and (self.rest is None or board.outside(self.rest)):
            self.warnings.append("Too fast: the ship could not stop inside the boundary.")
        if target is not None:
            self._weigh_approach(board, target, shots[target].aim.range)
            self.notes += shots_in_words(board, index, target, shots[target])

    def _weigh_hazards(self, board: VectorBoard) -> None:
        fleet = board.fleet
        *clear, last = self.tracks[self.index]
        if last.struck:
            when = f"in {len(clear) + 1} turns, unless it changes course" if clear else "on this move"
            self.warnings.append(f"Crash: the ship strikes {last.struck.title} {when}.")
        end = np.array(fleet.marker_of(self.index))[:, None]
        if any(
            can_strike(each, fleet.position_of(self.index), (end[0], end[1]))
            for each in board.missiles
            if each.target == self.index
        ):
            self.warnings.append("A missile can strike the ship on this move.")

    def _weigh_approach(self, board: VectorBoard, target: int, distance: int) -> None:
        way = approach(board.fleet, self.index, target, board.ships[self.index].fuel)
        name = board.ships[target].name
        pace = f"{'closing' if way.closing > 0 else 'opening'} {abs(way.closing)} a turn" if way.closing else "holding"
        self.notes.append((f"{name}: range {distance}, {pace}", True))
        if way.turns and all(_flies_straight(board, each, 1 + way.turns) for each in (self.index, target)):
            self.notes.append((f"Closest approach: range {way.closest}, {plural(way.turns, 'turn')} later", True))
        if board.ships[target].piloted and not board.ships[target].plotted:
            self.notes.append(("It has yet to plot, anywhere in its outline", False))
        if way.overshoots and not open_goals(board, self.index):
            self.warnings.append(f"Overshoot: too fast to stop short of {name}.")

    def draw_tracks(self, canvas: Canvas, camera: Camera) -> None:
        theme = canvas.theme
        fleet = self.board.fleet
        for index, moves in self.tracks.items():
            colour = theme.wash(theme.side(self.board.ships[index].side), 0.7)
            points = [camera.point(moved.end, turns) for turns, moved in enumerate(moves, 1)]
            for turns, (start, (x, y)) in enumerate(pairwise(points), 2):
                if start != (x, y):
                    canvas.dashed(start, (x, y), colour, 1, 2.5)
                    canvas.circle((x, y), 4, theme.danger if moves[turns - 1].struck else colour, 1)
                    canvas.text(f"+{turns}", (x + 6, y), 11, colour, anchor="midleft")
        if self.halt and self.rest and self.rest != fleet.marker_of(self.index):
            x, y = camera.point(self.rest, 1 + self.halt.turns)
            colour = theme.danger if self.board.outside(self.rest) else theme.ink
            canvas.lines([(x - 4, y - 4), (x + 4, y - 4), (x + 4, y + 4), (x - 4, y + 4)], colour, closed=True)
            canvas.text("stop", (x, y + 5), 11, colour, anchor="midtop")

    def draw_chances(self, canvas: Canvas, camera: Camera, labels: Labels) -> None:
        for enemy, chance in self.chances.items():
            at = camera.point(self.board.fleet.marker_of(enemy), 1)
            if chance is not None and camera.rect.holds(at):
                labels.tag(canvas, f"{chance:.0%}", at, 13, canvas.theme.accent)
