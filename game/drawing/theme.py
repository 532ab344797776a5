"""Colours."""

from functools import cache, lru_cache

import msgspec
from msgspec import Struct

from game.folders import asset

Colour = tuple[int, int, int]


class Theme(Struct, frozen=True, cache_hash=True):
    ground: Colour
    grid: Colour
    panel: Colour
    raised: Colour
    edge: Colour
    ink: Colour
    dim: Colour
    faint: Colour
    accent: Colour
    thrust: Colour
    danger: Colour
    flame: Colour
    flash: Colour  # the hottest part of a flame or a beam
    rock: Colour
    star: Colour
    nebula: tuple[Colour, ...]
    sides: tuple[Colour, ...]

    @property
    def chosen(self) -> Colour:
        """The fill of a button that is on."""
        return self.wash(self.accent, 0.15)

    def side(self, side: int) -> Colour:
        return self.sides[side % len(self.sides)]

    def wash(self, colour: Colour, strength: float) -> Colour:
        """Return a colour thinned toward the ground."""
        return mix(self.ground, colour, strength)


@lru_cache(maxsize=4096)
def mix(first: Colour, second: Colour, share: float) -> Colour:
    share = min(1, max(0, share))
    red, green, blue = (round(start + (end - start) * share) for start, end in zip(first, second, strict=True))
    return red, green, blue


@cache
def theme(name: str) -> Theme:
    def colour(code: str) -> Colour:
        red, green, blue = bytes.fromhex(code[1:])
        return red, green, blue

    codes = asset("themes")[name]
    roles = {role: colour(code) if isinstance(code, str) else [*map(colour, code)] for role, code in codes.items()}
    return msgspec.convert(roles, Theme)
