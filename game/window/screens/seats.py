"""Choosing who plays a side."""

from functools import partial

from game.captains import PEOPLE, built_in
from game.folders import asset
from game.window.controls import Controls, Row, Style


def draw_seat(ui: Controls, row: Row, rules: str, side: int, name: str, players: list[str]) -> None:
    ui.text(name, row.take(84).midleft, 15, ui.theme.side(side), "bold", "midleft", 84)
    for player in (*PEOPLE, *built_in(rules)):
        if player == "coast":
            ui.text("Computer:", row.take(70, 4).midright, 12, ui.theme.dim, anchor="midright")
        label, tip = asset("glossary")["players"][player]
        style: Style = "chosen" if players[side] == player else "plain"
        place = row.take(ui.measure(label, 13)[0] + 16, 3)
        choose = partial(players.__setitem__, side, player)
        ui.button(place, label, choose, tip=tip, style=style, size=13, name=f"{name}: {label}")
