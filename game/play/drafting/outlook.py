"""What a ship's reach offers: a plot to each hex, the danger there, and whether its guns bear."""

from math import ceil
from typing import NamedTuple

import numpy as np

from game.rules.vector.answers import Opponent, doomed, opponents
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import wants_to_leave
from game.rules.vector.ends import Ends, ends_of_reach
from game.rules.vector.foresight import crashes, missile_threat
from game.rules.vector.sheet import HULL, VectorShip
from game.space.hexes import FROM_NOSE, Floats, Hex, Ints

STEPS = (0.125, 0.25, 0.4)
"""The shares of a whole hull from which each shade begins. With finer ones, the shading alone would beat a captain."""
PAIRS_FOR_FACINGS = 100_000  # of a plot and an answer, that are tried to choose each hex's facing
PAIRS_FOR_SHADES = 1_000_000  # and to shade the hexes. Beyond these, a player would notice the wait
MOST_THREATS = 3


class Shade(NamedTuple):
    danger: int = 0  # how many of the STEPS the damage taken comes to
    guns_bear: bool = False


def steps_of_danger(ship: VectorShip) -> list[int]:
    """Return the damage at which each shade begins."""
    return [max(1, round(share * ship.components[HULL].inoperative)) for share in STEPS]


def _stride(enemies: list[Opponent], ends: Ends, most_pairs: int) -> int:
    """Return 1 if every answer can be tried within a limit, 2 if every other one can, and so on."""
    return ceil(sum(each.work_for(ends) for each in enemies) / most_pairs) or 1


def _fire(enemies: list[Opponent], ends: Ends, stride: int) -> tuple[Floats, dict[int, Floats]]:
    """Return the most that each end deals to one enemy, and what it takes from each."""
    dealt = np.zeros(len(ends.q))
    taken = {}
    for each in enemies:
        to_him, taken[each.enemy], _ = each.answer(ends, stride)
        dealt = np.maximum(dealt, to_him)
    return dealt, taken


class Outlook:
    def __init__(self, board: VectorBoard, index: int, target: int | None, foresees: bool = True) -> None:
        """If it `foresees`, a hex's plot has the facing that trades fire best. Otherwise it has the fewest steps."""
        self.board = board
        self.index = index
        self.target = target
        self.reach = reach = board.fleet.reach(index)
        enemies = opponents(board, index) if foresees else []
        self.enemies = [each.enemy for each in enemies]
        ends = ends_of_reach(board, index, reach)
        merits: list[Floats | Ints] = [-np.arange(len(reach))]  # the last counts most
        if foresees:
            dealt, taken = _fire(enemies, ends, _stride(enemies, ends, PAIRS_FOR_FACINGS))
            merits += [-self._off_target(), (dealt - sum(taken.values())).round()]
        best_last = np.lexsort(merits)
        shifts = zip(reach.shifts.q[best_last].tolist(), reach.shifts.r[best_last].tolist(), strict=True)
        self.rows: dict[Hex, int] = dict(zip(shifts, best_last.tolist(), strict=True))
        rows = np.array(list(self.rows.values()))
        ends = ends.at(rows)
        stays = ~doomed(board, index, reach)[rows]
        fatal = crashes(board, index, reach)[rows] if wants_to_leave(board, index) else ~stays
        self.crossed_out = [shift for shift, is_fatal in zip(self.rows, fatal, strict=True) if is_fatal]
        stride = _stride(enemies, ends, PAIRS_FOR_SHADES)
        self.is_sampled = stride > 1
        dealt, taken = _fire(enemies, ends, stride)
        worst_first = sorted(taken, key=lambda enemy: -taken[enemy].mean())
        self.threats = [enemy for enemy in worst_first[:MOST_THREATS] if taken[enemy].any()]
        harm = sum(taken.values(), missile_threat(board, index, reach)[rows])
        danger = np.digitize(harm, steps_of_danger(board.ships[index])) * stays
        self.shades = list(map(Shade, danger.tolist(), ((dealt > 0) & stays).tolist()))

    def _off_target(self) -> Ints:
        """Return how far each plot leaves the nose from the target."""
        if self.target is None:
            return np.zeros(len(self.reach), np.int64)
        q, r = self.board.fleet.marker_of(self.index)
        target_q, target_r = self.board.fleet.marker_of(self.target)
        astern = FROM_NOSE[self.reach.facing, self.reach.shifts.survey(q - target_q, r - target_r)[1]]
        off: Ints = abs(astern - 6)
        return off
