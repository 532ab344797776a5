"""Buttons that move something across the map, a hex at a time."""

from collections.abc import Callable
from functools import partial

from game.space.hexes import DIRECTIONS, FACINGS, Hex, offset_in_words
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


def guess_pad(ship: Hex, guess: Hex | None, move_to: Callable[[Hex], object]) -> Node:
    """It steps a guess at where a ship will be. With no guess so far, it starts from the ship."""
    q, r = ship if guess is None else guess
    pad = direction_pad("the guess", lambda way: move_to((q + way[0], r + way[1])), numbered=True)
    own = button("Own hex", "Own hex", partial(move_to, ship), key="0", spoken="Guess the ship's own hex", grow=1)
    return row(pad, own, gap=4, wrap=True, align="stretch")


def from_the_ship(ship: Hex, place: Hex) -> str:
    """Return words such as "2 hexes NE of the ship"."""
    if place == ship:
        return "the ship's own hex"
    return f"{offset_in_words(place[0] - ship[0], place[1] - ship[1])} of the ship"
