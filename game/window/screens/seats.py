"""Choosing who plays a side."""

from functools import partial

from game.captains import FRIEND, HUMAN, built_in
from game.window.controls import Controls, Row


def draw_seat(ui: Controls, row: Row, rules: str, side: int, name: str, players: list[str]) -> None:
    ui.text(name, row.take(120).midleft, 15, ui.theme.side(side), "bold", "midleft", 120)
    choices = {"Person": HUMAN, "By file": FRIEND} | {each.capitalize(): each for each in built_in(rules)}
    ui.choice(row, name, choices, players[side], partial(players.__setitem__, side))
