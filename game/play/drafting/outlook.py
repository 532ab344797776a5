"""Foresight while plotting: what the reach offers, and what follows from a draft."""

import numpy as np

from game.captains.vector.autopilot import approach
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import WAYS_OUT, open_goals
from game.rules.vector.foresight import crashes, exchange, firepower, missile_threat, within_reach
from game.rules.vector.missiles import WARHEAD, can_strike
from game.rules.vector.motion import foresee_stop
from game.rules.vector.movement import Plotted
from game.rules.vector.preview import Shot, shots_after, with_plot
from game.space.braking import LONGEST_FORECAST
from game.space.hexes import FROM_NOSE, Hex, Ints
from game.space.terrain import Passage, passage
from game.words import plural

GHOSTS = 3  # turns that are foreseen after this one
MOST_ENEMIES = 8
MOST_THREATS = 3
SHADES = 5  # levels of damage above none


def quiet_turn(board: VectorBoard, index: int) -> bool:
    """A turn is quiet if a ship can coast with no gun in range, and still stop short of the boundary and enemies."""
    fleet = board.fleet
    q, r = board.fleet.position_of(index)
    if board.missiles or open_goals(board, index) or coasting(board, index, 1 + GHOSTS)[-1].struck:
        return False
    halt = foresee_stop(board, index, after_this_move=True)
    if board.boundary is not None and (halt is None or board.outside((q + halt.run[0], r + halt.run[1]))):
        return False
    return not any(
        within_reach(board, index, enemy) or approach(fleet, index, enemy, board.ships[index].fuel).overshoots
        for enemy in board.enemies(index)
    )


class Outlook:
    """It has the best plot to each hex that a ship can reach, and the damage that it could deal and take there."""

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
        for enemy in (enemy for enemy in near if within_reach(board, index, enemy)):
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
        self.crashes = [shift for shift, crash in zip(self.rows, crashing[rows], strict=True) if crash]
        levels = (
            np.minimum(np.ceil(harm[rows] / scale * SHADES - 0.25), SHADES).astype(int) for harm in (dealt, taken)
        )
        self.shades = list(zip(*(level.tolist() for level in levels), strict=True))

    def _off_target(self) -> Ints:
        """Return how far each plot leaves the nose from the target."""
        if self.target is None:
            return np.zeros(len(self.reach), np.int64)
        q, r = self.board.fleet.marker_of(self.index)
        target_q, target_r = self.board.fleet.marker_of(self.target)
        astern = FROM_NOSE[self.reach.facing, self.reach.shifts.survey(q - target_q, r - target_r)[1]]
        off: Ints = abs(astern - 6)
        return off


def coasting(board: VectorBoard, index: int, turns: int) -> list[Passage]:
    """Return a ship's moves from this one on if it never burns, as far as any crash."""
    moves = [passage(board.terrain, board.fleet.position_of(index), board.fleet.marker_of(index))]
    while len(moves) < turns and not moves[-1].struck:
        moves.append(passage(board.terrain, moves[-1].end, moves[-1].marker, len(moves)))
    return moves


def _flies_straight(board: VectorBoard, index: int, turns: int) -> bool:
    """Return whether a coasting ship meets no gravity and nothing solid, as far ahead as anything is forecast."""
    velocity = board.fleet.velocity_of(index)
    return all(
        not moved.struck and (moved.marker[0] - moved.end[0], moved.marker[1] - moved.end[1]) == velocity
        for moved in coasting(board, index, min(turns, LONGEST_FORECAST))
    )


def _shots_in_words(board: VectorBoard, index: int, target: int, shot: Shot) -> list[tuple[str, bool]]:
    """Return a line for each gun, and whether it could fire."""
    lines = []
    for number, gun in enumerate(board.ships[index].design.guns):
        barred = shot.aim.barred(number) or shot.barred
        lock = "" if target in board.ships[index].locks else ", once locked on"
        odds = barred or f"{shot.aim.check(gun).chance():.0%} to hit{lock}"
        lines.append((f"{gun.name}: {odds}", not barred))
    return lines


class Forecast:
    """It says what follows if a ship plots a draft and everyone then coasts."""

    def __init__(self, outlook: Outlook, plotted: Plotted) -> None:
        self.index = index = outlook.index
        target = outlook.target
        self.board = board = with_plot(outlook.board, plotted)
        fleet = board.fleet
        self.halt = foresee_stop(board, index, after_this_move=True)
        q, r = fleet.position_of(index)
        self.rest = (q + self.halt.run[0], r + self.halt.run[1]) if self.halt else None
        guns = list(range(len(board.ships[index].design.guns)))
        shots = shots_after(board, index, outlook.enemies)
        self.chances = {enemy: None if shot.barred else shot.aim.best_chance(guns) for enemy, shot in shots.items()}
        self.warnings: list[str] = []
        self.notes: list[tuple[str, bool]] = []
        self.tracks = {ship: coasting(board, ship, 1 + GHOSTS) for ship in (index, target) if ship is not None}
        self._weigh_hazards(board)
        leaving = any(goal.objective.kind in WAYS_OUT for goal in open_goals(board, index))
        if board.outside(self.tracks[index][0].end) and not leaving:
            self.warnings.append("This crosses the boundary: the ship will leave the fight.")
        elif board.boundary is not None and not leaving and (self.rest is None or board.outside(self.rest)):
            self.warnings.append("Too fast: the ship could not stop inside the boundary.")
        if target is not None:
            self._weigh_approach(board, target, shots[target].aim.range)
            self.notes += _shots_in_words(board, index, target, shots[target])

    def _weigh_hazards(self, board: VectorBoard) -> None:
        fleet = board.fleet
        *clear, last = self.tracks[self.index]
        if last.struck:
            when = f"in {len(clear) + 1} turns, unless it changes course" if clear else "on this move"
            self.warnings.append(f"Crash: the ship strikes {last.struck.title} {when}.")
        end = np.array(fleet.marker_of(self.index))[:, None]
        hunting = (missile for missile in board.missiles if missile.target == self.index)
        if any(can_strike(missile, fleet.position_of(self.index), (end[0], end[1])) for missile in hunting):
            self.warnings.append("A missile can strike the ship on this move.")

    def _weigh_approach(self, board: VectorBoard, target: int, distance: int) -> None:
        way = approach(board.fleet, self.index, target, board.ships[self.index].fuel)
        name = board.ships[target].name
        pace = f"{'closing' if way.closing > 0 else 'opening'} {abs(way.closing)} a turn" if way.closing else "holding"
        self.notes.append((f"{name}: range {distance}, {pace}", True))
        if way.turns and all(_flies_straight(board, ship, 1 + way.turns) for ship in (self.index, target)):
            self.notes.append((f"Closest approach: range {way.closest}, {plural(way.turns, 'turn')} later", True))
        if board.ships[target].piloted and not board.ships[target].plotted:
            self.notes.append(("It has yet to plot, anywhere in its outline", False))
        if way.overshoots and not open_goals(board, self.index):
            self.warnings.append(f"Overshoot: too fast to stop short of {name}.")
