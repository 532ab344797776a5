"""Colours."""

from functools import cache, lru_cache

import pygame
from msgspec import Struct

from game.folders import asset

Colour = tuple[int, int, int]


class Theme(Struct, frozen=True):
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
    sides: tuple[Colour, ...]

    def side(self, side: int) -> Colour:
        return self.sides[side % len(self.sides)]

    def wash(self, colour: Colour, strength: float) -> Colour:
        """A colour thinned toward the ground."""
        return mix(self.ground, colour, strength)


@lru_cache(maxsize=4096)
def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue, _ = pygame.Color(first).lerp(second, min(1, max(0, share)))
    return red, green, blue


@cache
def theme(name: str) -> Theme:
    def colour(code: str) -> Colour:
        red, green, blue = bytes.fromhex(code[1:])
        return red, green, blue

    codes = asset("themes")[name]
    colours = {role: colour(code) for role, code in codes.items() if role != "sides"}
    return Theme(**colours, sides=tuple(map(colour, codes["sides"])))
