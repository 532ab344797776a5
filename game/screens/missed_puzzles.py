"""The offer, after a duel, of the puzzles that the player missed in it."""

import time
from collections.abc import Iterator
from functools import partial

from game.captains import HUMAN
from game.play.battle import Battle
from game.puzzles.missed import Missed, is_a_duel, missed_puzzles
from game.screens.app import App
from game.ui.nodes import Node
from game.ui.widgets import button, column, row, text
from game.words import plural

SEARCH_PER_FRAME = 0.004  # seconds


class MissedPuzzles:
    """It is a part of a result's panel, which searches a little at each `update`. It is for a lone player's duel."""

    def __init__(self, app: App, battle: Battle) -> None:
        self._open = app.open_puzzle
        self._found: list[Missed] = []
        self._search: Iterator[Missed | None] | None = None
        self._has_waited = False
        players = [side for side, name in enumerate(battle.player_names) if name == HUMAN]
        if self._open and len(players) == 1 and is_a_duel(battle.board):
            self._search = missed_puzzles(battle.history, players[0])

    def update(self) -> bool:
        """Return whether another frame is wanted. The first does nothing, so that the result shows at once."""
        if self._search is None:
            return False
        if not self._has_waited:
            self._has_waited = True
            return True
        deadline = time.perf_counter() + SEARCH_PER_FRAME
        for missed in self._search:
            if missed:
                self._found.append(missed)
            if time.perf_counter() > deadline:
                return True
        self._search = None
        return True

    def view(self) -> Node | None:
        """It shows only when the search is over, so that its buttons do not shift."""
        if self._search or not (self._found and self._open):
            return None
        buttons = [
            button(
                f"Missed in turn {missed.turn}",
                f"Turn {missed.turn}: {missed.puzzle.theme.label}",
                partial(self._open, missed.puzzle),
                tip=f"You plotted “{missed.plot}”. Another plot could not have failed: find it.",
                grow=1,
            )
            for missed in self._found
        ]
        words = f"You missed {plural(len(buttons), 'puzzle')} in this duel."
        return column(text(words, "thrust", live=True), row(buttons, gap=4, wrap=True), gap=4)
