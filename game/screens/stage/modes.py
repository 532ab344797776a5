"""The screens' mode for each rule set."""

from collections.abc import Callable
from typing import Any

from game.drawing.playback import Playback
from game.engine.view import Account
from game.rules import rules_called
from game.screens.stage.bands.mode import CepheusMode, NarrativeMode, TrackMode
from game.screens.stage.mode import Mode
from game.screens.stage.vector.mode import VectorMode

MODES: dict[str, Callable[[str, Playback[Any]], Mode[Any]]] = {
    "vector": VectorMode,
    "cepheus": CepheusMode,
    "narrative": NarrativeMode,
}


def open_mode(rules: str, account: Account, shown: int = 0) -> Mode[Any]:
    """A rule set with no mode of its own is played on the track, an offer at a time."""
    return MODES.get(rules, TrackMode)(rules, Playback(account, rules_called(rules).board, shown))
