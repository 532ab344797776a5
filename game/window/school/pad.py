"""Buttons that move something across the map, a hex at a time."""

from collections.abc import Callable
from functools import partial

from game.space.hexes import DIRECTIONS, FACINGS, Hex
from game.ui.nodes import Node
from game.ui.widgets import button, column, keys, row

_LINES = ("NW", "N", "NE"), ("SW", "S", "SE")
_ARROWS = {"←": "SW", "→": "NE", "↑": "N", "↓": "S"}


def direction_pad(what: str, step: Callable[[Hex], object], numbered: bool = False) -> Node:
    """The arrow keys press four of the six. If it is `numbered`, the digits press them all, in reading order."""
    steps = {way: partial(step, offset) for way, offset in zip(FACINGS, DIRECTIONS, strict=True)}
    buttons = [
        button(way, way, steps[way], key=str(number) if numbered else "", spoken=f"Move {what} {way}", grow=1, width=44)
        for number, way in enumerate(_LINES[0] + _LINES[1], 1)
    ]
    arrows = keys({key: steps[way] for key, way in _ARROWS.items()})
    return column(row(buttons[:3], gap=4), row(buttons[3:], gap=4), arrows, gap=4, grow=3, width=160)
