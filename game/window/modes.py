"""The window's mode for each rule set."""

from typing import Any

from game.engine.view import Account
from game.errors import Refusal
from game.rules import RULE_SETS
from game.window.bands.cepheus_mode import CepheusMode
from game.window.bands.narrative_mode import NarrativeMode
from game.window.bands.sheet_mode import CommandMode, LiteMode
from game.window.mode import Mode
from game.window.playback import Playback
from game.window.vector.mode import VectorMode

MODES: dict[str, type[Mode[Any]]] = {
    mode.name: mode for mode in (VectorMode, CepheusMode, LiteMode, CommandMode, NarrativeMode)
}


def open_mode(rules: str, account: Account, shown: int = 0) -> Mode[Any]:
    if rules not in MODES:
        raise Refusal(f"The '{rules}' rules need a newer Sideslip.")
    return MODES[rules](Playback(account, RULE_SETS[rules].board, shown))
