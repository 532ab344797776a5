"""Choosing who plays a side."""

from functools import partial

from game.captains import PEOPLE, built_in
from game.folders import asset
from game.window.controls import Controls, Row, Style


def draw_seat(
    ui: Controls,
    row: Row,
    rules: str,
    side: int,
    name: str,
    players: list[str],
    real_dice: set[int],
    name_width: float = 84,
) -> None:
    """The buttons change the list of players, and the set of the sides that roll real dice."""
    ui.text(name, row.take(name_width).midleft, 15, ui.theme.side(side), "bold", "midleft", name_width)
    ui.button(
        row.take_last(74),
        "Real dice",
        partial(real_dice.symmetric_difference_update, {side}),
        tip="Roll this side's dice on the table, and type them in.",
        style="chosen" if side in real_dice else "plain",
        size=13,
        name=f"{name}: Real dice",
    )
    players_offered = {player: asset("glossary")["players"][player] for player in (*PEOPLE, *built_in(rules))}
    widths = {player: ui.measure(label, 13)[0] + 14 for player, (label, _) in players_offered.items()}
    room_for_a_heading = row.rest.w >= sum(widths.values()) + 2 * len(widths) + 71
    for player, (label, tip) in players_offered.items():
        if player == "coast" and room_for_a_heading:
            ui.text("Computer:", row.take(68, 3).midright, 12, ui.theme.dim, anchor="midright")
        style: Style = "chosen" if players[side] == player else "plain"
        place = row.take(widths[player], 2)
        choose = partial(players.__setitem__, side, player)
        ui.button(place, label, choose, tip=tip, style=style, size=13, name=f"{name}: {label}")
