"""A wrecked ship's outline, broken into shards that keep its momentum between them.

Points and velocities are complex numbers, in hexes and turns. The shards knock into each other wherever pymunk loads.
In a browser it cannot, and they only drift apart.
"""

import cmath
import math
import random
from dataclasses import dataclass

from game.drawing.sprites import outline
from game.rules.vector.board import VectorBoard
from game.space.hexes import centre

try:
    import pymunk
except ImportError:
    _HAS_PYMUNK = False
else:
    _HAS_PYMUNK = True


@dataclass
class Shard:
    shape: list[complex]  # a triangle around its middle
    mass: float
    position: complex
    velocity: complex
    spin: float  # in radians a turn
    angle: float = 0

    def corners(self) -> list[complex]:
        return [self.position + corner * cmath.rect(1, self.angle) for corner in self.shape]


class Debris:
    """Shards that drift and spin."""

    def __init__(self, shards: list[Shard]) -> None:
        self.shards = shards

    def move(self, turns: float) -> None:
        for shard in self.shards:
            shard.position += shard.velocity * turns
            shard.angle += shard.spin * turns


class CollidingDebris(Debris):
    """Shards that also knock into each other."""

    def __init__(self, shards: list[Shard]) -> None:
        super().__init__(shards)
        self._space = pymunk.Space()
        self._bodies = [pymunk.Body() for _ in shards]
        for shard, body in zip(shards, self._bodies, strict=True):
            body.position = shard.position.real, shard.position.imag
            piece = pymunk.Poly(body, [(corner.real, corner.imag) for corner in shard.shape], radius=0.01)
            piece.mass = shard.mass
            piece.elasticity = 0.5
            self._space.add(body, piece)
            body.velocity = shard.velocity.real, shard.velocity.imag
            body.angular_velocity = shard.spin

    def move(self, turns: float) -> None:
        self._space.step(turns)
        for shard, body in zip(self.shards, self._bodies, strict=True):
            shard.position = complex(*body.position)
            shard.velocity = complex(*body.velocity)
            shard.angle = body.angle
            shard.spin = body.angular_velocity


def break_up(board: VectorBoard, index: int, size: float) -> Debris:
    """Break a ship that is drawn with this radius into a shard for each side of its outline."""
    dice = random.Random(index)
    place = complex(*centre(*board.fleet.position_of(index)))
    nose = cmath.rect(size, math.radians(60 * board.fleet.facing.item(index)))
    hull = [complex(*point) * nose for point in outline(board.ships[index].design.silhouette)]
    shards = []
    for first, second in zip(hull, hull[1:] + hull[:1], strict=True):
        middle = (first + second) / 3
        shape = [(corner - middle) * 0.9 for corner in (first, second, 0)]
        area = abs((first.conjugate() * second).imag) / 2
        burst = cmath.rect(size * dice.uniform(1, 4), cmath.phase(middle))
        mass = max(area, size * size / 100)  # pymunk cannot move a sliver that has none
        shards.append(Shard(shape, mass, place + middle, burst, spin=dice.uniform(-7, 7)))
    drift = sum(shard.velocity * shard.mass for shard in shards) / sum(shard.mass for shard in shards)
    for shard in shards:
        shard.velocity += complex(*centre(*board.fleet.velocity_of(index))) - drift
    return CollidingDebris(shards) if _HAS_PYMUNK else Debris(shards)
