"""The window's mode for each rule set."""

from collections.abc import Callable
from typing import Any

from game.drawing.playback import Playback
from game.engine.view import Account
from game.rules import rules_called
from game.screens.stage.bands.cepheus_mode import CepheusMode
from game.screens.stage.bands.narrative_mode import NarrativeMode
from game.screens.stage.bands.simple_mode import CommandMode, LiteMode
from game.screens.stage.mode import Mode
from game.screens.stage.vector.mode import VectorMode

MODES: dict[str, Callable[[Playback[Any]], Mode[Any]]] = {
    mode.name: mode for mode in (VectorMode, CepheusMode, LiteMode, CommandMode, NarrativeMode)
}


def open_mode(rules: str, account: Account, shown: int = 0) -> Mode[Any]:
    board = rules_called(rules).board
    return MODES[rules](Playback(account, board, shown))
