"""When two puzzles are the same one, moved, turned or mirrored."""

import hashlib
from itertools import product

from game.puzzles.puzzle import ENEMY, PLAYER, Puzzle
from game.space.hexes import DIRECTIONS, Hex, rotate


def _vectors(puzzle: Puzzle) -> list[list[Hex]]:
    """Return each thing's place from the player, and its motion. In a fight, motion is from the player's too."""
    fleet = puzzle.board().fleet
    q, r = fleet.position_of(PLAYER)
    nose = DIRECTIONS[fleet.facing[PLAYER]]
    if puzzle.has_enemy:
        return [[nose, *fleet.relative(ENEMY, PLAYER), DIRECTIONS[fleet.facing[ENEMY]]]]
    things = [[(each.position[0] - q, each.position[1] - r), each.velocity] for each in puzzle.terrain]
    ring = [] if puzzle.ring is None else [(puzzle.ring[0] - q, puzzle.ring[1] - r)]
    return [[nose, fleet.velocity_of(PLAYER), *ring], *things]


def _transformed(vector: Hex, hexsides: int, mirrored: bool) -> Hex:
    q, r = vector
    return rotate(-q, q + r, hexsides) if mirrored else rotate(q, r, hexsides)


def id_of(puzzle: Puzzle) -> str:
    """It is made from the position, so an id never comes to mean another puzzle, and like puzzles have the same one."""
    vectors = _vectors(puzzle)
    shape = min(
        sorted([_transformed(vector, hexsides, mirrored) for vector in thing] for thing in vectors)
        for hexsides, mirrored in product(range(6), (False, True))
    )
    return f"{puzzle.theme}-{hashlib.sha256(str(shape).encode()).hexdigest()[:4]}"
