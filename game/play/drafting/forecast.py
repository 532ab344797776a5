"""What follows from a draft: the enemy's best answer, the fire after it, and where the ship then coasts."""

from typing import NamedTuple

import numpy as np

from game.captains.vector.autopilot import approach
from game.captains.vector.routes import can_survive, state_of
from game.engine.victory import last_turn
from game.play.drafting.gunfire import Gunfire
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import wants_to_leave
from game.rules.vector.missiles import can_strike
from game.rules.vector.motion import coasting, foresee_stop
from game.rules.vector.movement import Plotted
from game.rules.vector.preview import with_plot
from game.space.braking import LONGEST_FORECAST
from game.space.terrain import Feature
from game.words import plural

TURNS_AHEAD = 4  # that are foreseen, with this one
SWERVES = 2  # turns in which a way round a rock is looked for


class Crash(NamedTuple):
    feature: Feature
    turns: int  # counting this one


def _flies_straight(board: VectorBoard, index: int, turns: int) -> bool:
    """Return whether a coasting ship meets no gravity and nothing solid, as far ahead as anything is forecast."""
    velocity = board.fleet.velocity_of(index)
    return all(
        not moved.struck and (moved.marker[0] - moved.end[0], moved.marker[1] - moved.end[1]) == velocity
        for moved in coasting(board, index, min(turns, LONGEST_FORECAST))
    )


class Forecast:
    """A warning is of harm that this plot brings on. Whatever a later plot can still mend is only a note."""

    def __init__(self, board: VectorBoard, plotted: Plotted, target: int | None, is_named: bool = False) -> None:
        self.index = index = plotted.ship
        self.board = board = with_plot(board, plotted)
        self.gunfire = Gunfire(board, index, target, is_named)
        self.halt = foresee_stop(board, index, after_this_move=True)
        q, r = board.fleet.position_of(index)
        self.rest = (q + self.halt.run[0], r + self.halt.run[1]) if self.halt else None
        tracked = [index] if target is None else [index, target]
        self.tracks = {ship: coasting(self.gunfire.answered, ship, TURNS_AHEAD) for ship in tracked}
        track = self.tracks[index]
        self.crash = Crash(track[-1].struck, len(track)) if track[-1].struck else None
        self.warnings: list[str] = []
        self.notes: list[str] = []
        self._weigh_the_crash()
        self._weigh_missiles()
        if not wants_to_leave(board, index):
            self._weigh_the_boundary()
        if target is not None:
            self._weigh_approach(self.gunfire.answered, target)

    def _weigh_the_crash(self) -> None:
        if self.crash is None:
            return
        title = self.crash.feature.title
        turns = self.crash.turns
        moved = self.tracks[self.index][0]
        afterwards = state_of(self.board, self.index)._replace(position=moved.end, marker=moved.marker, time=1)
        if turns == 1:
            self.warnings.append(f"Crash: the ship strikes {title} on this move.")
        elif can_survive(self.board, afterwards, SWERVES) and afterwards.reach.shifts.radius:
            self.notes.append(f"On this course it strikes {title} in {turns} turns, but it has time to turn aside.")
        else:
            self.warnings.append(f"Crash: the ship strikes {title} in {turns} turns, and may not get clear.")

    def _weigh_missiles(self) -> None:
        fleet = self.board.fleet
        end = np.array(fleet.marker_of(self.index))[:, None]
        hunting = (missile for missile in self.board.missiles if missile.target == self.index)
        if any(can_strike(missile, fleet.position_of(self.index), (end[0], end[1])) for missile in hunting):
            self.warnings.append("A missile can strike the ship on this move.")

    def _weigh_the_boundary(self) -> None:
        board = self.board
        track = self.tracks[self.index]
        turns = next((turns for turns, moved in enumerate(track, 1) if board.outside(moved.end)), None)
        turns_left = last_turn(board) - board.turn + 1
        if turns_left <= len(track) and (turns is None or turns > turns_left):  # the battle ends first
            return
        if turns == 1:
            self.warnings.append("This crosses the boundary: the ship will leave the fight.")
        elif self.rest is None and turns:
            self.warnings.append(f"The ship cannot stop, and on this course it crosses the boundary in {turns} turns.")
        elif self.rest and board.outside(self.rest):
            self.warnings.append("Too fast: the ship could not stop inside the boundary.")

    def _weigh_approach(self, board: VectorBoard, target: int) -> None:
        way = approach(board.fleet, self.index, target, board.ships[self.index].fuel)
        pace = f"{'closing' if way.closing > 0 else 'opening'} {abs(way.closing)} a turn" if way.closing else "holding"
        words = f"{board.ships[target].name}: range {self.gunfire.ours[target].aim.range}, {pace}."
        if way.turns and all(_flies_straight(board, ship, 1 + way.turns) for ship in (self.index, target)):
            words += f" Closest approach: range {way.closest}, {plural(way.turns, 'turn')} later."
        self.notes.append(words)
