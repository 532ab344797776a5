"""Choosing who plays a side."""

from collections.abc import Sequence
from functools import partial

from game.captains import PEOPLE, built_in
from game.folders import asset
from game.screens.controls import Controls, Row, Style
from game.screens.glossary import about_player
from game.ui.nodes import Action, Node
from game.ui.parts import Folds, labelled
from game.ui.widgets import button, column, heading, row, text

ABOUT_REAL_DICE = "Roll this side's dice on the table, and type them in."


def _players_offered(rules: str) -> dict[str, tuple[str, str]]:
    """Return each player's label, with a sentence about it."""
    return {player: asset("glossary")["players"][player] for player in (*PEOPLE, *built_in(rules))}


def seat(rules: str, side: int, name: str, players: list[str], real_dice: set[int]) -> Node:
    """The buttons change the list of players, and the set of the sides that roll real dice."""

    def option(label: str, tip: str, choose: Action, chosen: bool) -> Node:
        return button(f"{name}: {label}", label, choose, tip=tip, chosen=chosen, spoken=f"{name}: {label}")

    offered = _players_offered(rules)
    choices = [
        option(label, tip, partial(players.__setitem__, side, player), players[side] == player)
        for player, (label, tip) in offered.items()
    ]
    toggle = partial(real_dice.symmetric_difference_update, {side})
    return column(
        row(heading(name, 3, side, grow=1), option("Real dice", ABOUT_REAL_DICE, toggle, side in real_dice)),
        row(choices, gap=4, wrap=True),
        text(offered[players[side]][1], "dim"),
        gap=6,
        pad=8,
        edge="edge",
    )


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
        tip=ABOUT_REAL_DICE,
        style="chosen" if side in real_dice else "plain",
        size=13,
        name=f"{name}: Real dice",
    )
    players_offered = _players_offered(rules)
    widths = {player: ui.measure(label, 13)[0] + 14 for player, (label, _) in players_offered.items()}
    room_for_a_heading = row.rest.w >= sum(widths.values()) + 2 * len(widths) + 71
    for player, (label, tip) in players_offered.items():
        if player == "coast" and room_for_a_heading:
            ui.text("Computer:", row.take(68, 3).midright, 12, ui.theme.dim, anchor="midright")
        style: Style = "chosen" if players[side] == player else "plain"
        place = row.take(widths[player], 2)
        choose = partial(players.__setitem__, side, player)
        ui.button(place, label, choose, tip=tip, style=style, size=13, name=f"{name}: {label}")


class Seats:
    """A line for each side, which opens to say what each kind of player is like."""

    def __init__(self, players: list[str]) -> None:
        self.players = players
        self.real_dice: set[int] = set()  # the sides that roll them
        self._folds = Folds[int]()

    def keep_to(self, sides: int, newcomer: str) -> None:
        """Keep the choices for so many sides. Any new side is played by the newcomer."""
        self.players = [*self.players, *[newcomer] * sides][:sides]
        self.real_dice &= set(range(sides))

    def _seat(self, side: int, player: str) -> None:
        self.players[side] = player
        self._folds.toggle(side)

    def _line(self, rules: str, side: int, name: str) -> Node:
        offered = {player: about_player(player) for player in (*PEOPLE, *built_in(rules))}
        options = [
            button(
                f"{name}: {label}",
                f"{label}. {about}",
                partial(self._seat, side, player),
                text(label, face="bold", width=64),
                text(about, "dim", grow=1),
                chosen=player == self.players[side],
            )
            for player, (label, about) in offered.items()
        ]
        label, about = about_player(self.players[side])
        now = column(text(f"{name}: {label}", side, face="bold"), text(about, "dim"), gap=0, grow=1)
        return self._folds.fold(side, f"Seat {side + 1}", f"{name}: {label}", column(options, gap=4), content=now)

    def view(self, rules: str, names: Sequence[str]) -> Node:
        return column([self._line(rules, side, name) for side, name in enumerate(names)], gap=6)

    def _switch_dice(self, side: int) -> None:
        self.real_dice ^= {side}

    def dice(self, names: Sequence[str]) -> Node:
        switches = [
            button(
                f"{name}: Real dice",
                name,
                partial(self._switch_dice, side),
                chosen=side in self.real_dice,
                spoken=f"Real dice for {name}",
            )
            for side, name in enumerate(names)
        ]
        return column(
            labelled("Real dice", row(switches, gap=4, wrap=True)),
            text("These sides roll on the table, and type in what they get.", "dim"),
            gap=4,
        )
