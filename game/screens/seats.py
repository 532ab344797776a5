"""Choosing who plays a side."""

from collections.abc import Sequence
from functools import partial

from game.captains import PEOPLE, on_offer
from game.content.catalogue import AnyScenario
from game.screens.glossary import about_player
from game.ui.nodes import Node
from game.ui.parts import Folds, labelled
from game.ui.widgets import button, column, row, text


class Seats:
    """A line for each side, which opens to say what each kind of player is like."""

    def __init__(self, players: list[str]) -> None:
        self.players = players
        self.real_dice: set[int] = set()  # the sides that roll them
        self._folds = Folds[int]()

    def keep_to(self, scenario: AnyScenario, newcomer: str) -> None:
        """Keep the choices that suit a scenario. The newcomer takes a new side, or that of a player not on offer."""
        sides = len(scenario.sides)
        offered = *PEOPLE, *on_offer(scenario.rules)
        players = [*self.players, *[newcomer] * sides][:sides]
        self.players = [player if player in offered else newcomer for player in players]
        self.real_dice &= set(range(sides))

    def _seat(self, side: int, player: str) -> None:
        self.players[side] = player
        self._folds.toggle(side)

    def line(self, rules: str, side: int, name: str) -> Node:
        offered = {player: about_player(player) for player in (*PEOPLE, *on_offer(rules))}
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
        return column([self.line(rules, side, name) for side, name in enumerate(names)], gap=6)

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
            text("These sides type in dice from the table. One that has characters rolls only for them.", "dim"),
            gap=4,
        )
