"""A ship's motion in SI units, from its recorded moves. A vector is a complex number: east, and i times north."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Self

from game.engine import events
from game.engine.view import Account
from game.space.hexes import Hex, centre

RECENT_EDITS = 100


def vector(hexes: Sequence[float]) -> complex:
    """In hex widths."""
    east, south = centre(*hexes)
    return complex(east, -south)


def in_hexes(way: complex) -> tuple[float, float]:
    q = way.real / vector((1, 0)).real
    return q, -way.imag - q / 2


@dataclass(frozen=True)
class Motion:
    """In the game a burn is a kick as its turn begins. A `steady` burn makes the same change evenly over the turn."""

    turn_seconds: float
    velocities: list[complex]  # at the start, and then in each turn
    burns: list[complex]  # the part of each turn's change in velocity that the ship made itself

    @property
    def turns(self) -> int:
        return len(self.burns)

    @property
    def seconds(self) -> float:
        return self.turns * self.turn_seconds

    def seen_from(self, other: Self) -> "Motion":
        """For as long as both are known."""
        turns = min(self.turns, other.turns)

        def less(ours: list[complex], theirs: list[complex], count: int) -> list[complex]:
            return [a - b for a, b in zip(ours[len(ours) - count :], theirs[len(theirs) - count :], strict=True)]

        velocities = less(self.velocities, other.velocities, turns + 1)
        return Motion(self.turn_seconds, velocities, less(self.burns, other.burns, turns))

    def accelerations(self) -> list[complex]:
        """The mean in each turn, whatever its cause."""
        return [(after - before) / self.turn_seconds for before, after in pairwise(self.velocities)]

    def velocities_after_the_kick(self, steady: bool) -> list[complex]:
        """As each turn begins. Gravity is a kick in any case."""
        return [after - burn if steady else after for after, burn in zip(self.velocities[1:], self.burns, strict=True)]

    def positions(self, steady: bool = False, steps: int = 1) -> list[complex]:
        """From the start: there, and then at so many even steps through each turn."""
        dt = self.turn_seconds / steps
        moves = [
            (first + (last - first) * (step + 0.5) / steps) * dt
            for first, last in zip(self.velocities_after_the_kick(steady), self.velocities[1:], strict=True)
            for step in range(steps)
        ]
        return list(accumulate(moves, initial=0j))


def moves_since_placed(account: Account, shown: int, index: int) -> list[events.Move]:
    """Since a ship came onto the board, or the referee last touched it."""
    edits = [each for each in account.latest(events.Referee, RECENT_EDITS, shown) if index in each.ships]
    first_turn = 0
    if edits:
        first_turn = edits[-1].turn + 1 if edits[-1].phase in ("attack", "end") else edits[-1].turn
    moves = account.latest(events.Move, len(account.turn_starts), shown)
    return [move for move in moves if index < len(move.start) and move.turn >= first_turn]


def motion_of(
    moves: Sequence[events.Move], index: int, coasting: Hex, hex_metres: float, turn_seconds: float
) -> Motion:
    """`coasting` is the ship's velocity now, for when it has yet to move."""
    unit = hex_metres / turn_seconds
    velocities = [(vector(move.end[index]) - vector(move.start[index])) * unit for move in moves]
    burns = [vector(move.thrust[index]) * unit for move in moves]
    start = velocities[0] - burns[0] if moves else vector(coasting) * unit
    return Motion(turn_seconds, [start, *velocities], burns)


def rows_of(motion: Motion, compared: bool) -> list[dict[str, float]]:
    """For a spreadsheet: the start, and the end of each turn. If `compared`, it has a steady burn's positions too."""
    rows = []
    moments = zip(
        motion.positions(), motion.positions(True), motion.velocities, [0j, *motion.accelerations()], strict=True
    )
    for turn, (position, steady, velocity, acceleration) in enumerate(moments):
        row = {
            "turn": turn,
            "time_s": turn * motion.turn_seconds,
            "east_m": position.real,
            "north_m": position.imag,
            "from_start_m": abs(position),
            "velocity_east_m_s": velocity.real,
            "velocity_north_m_s": velocity.imag,
            "speed_m_s": abs(velocity),
            "acceleration_east_m_s2": acceleration.real,
            "acceleration_north_m_s2": acceleration.imag,
        }
        if compared:
            row |= {"steady_east_m": steady.real, "steady_north_m": steady.imag, "steady_from_start_m": abs(steady)}
        rows.append({name: round(figure, 3) + 0 for name, figure in row.items()})  # adding 0 turns −0.0 into 0.0
    return rows
