"""How a battle stands, judged by what is left of its ships."""

from collections.abc import Callable
from math import fsum, sqrt
from typing import Any

from game.engine.board import Board
from game.space.numbers import power

DECISIVE = 2.3  # the odds of winning go as this power of the ratio of two sides' strengths

Strength = Callable[[Any, int], float]
"""Of a ship on a board: its firepower times its staying power, in any unit."""


def prospects(strength: Strength, board: Board[Any]) -> list[float]:
    """Each side's chance to win. Ships add up by the square law: two are four times as strong as one."""
    sides = len(board.sides)
    if board.result and board.result.winner is not None:
        return [1.0 if side == board.result.winner else 0.0 for side in range(sides)]
    if board.result:  # a draw is shared, but a side that is alone has simply failed
        return [1 / sides if sides > 1 else 0.0] * sides
    forces = [0.0] * sides
    for index in board.in_the_fight():
        forces[board.ships[index].side] += sqrt(strength(board, index))
    odds = [power(force, 2 * DECISIVE) for force in forces]
    return [each / (fsum(odds) or 1) for each in odds]
