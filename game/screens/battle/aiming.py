"""The button by which a player who is plotting asks to take this turn's shot by hand."""

from functools import partial
from typing import Any

from game.screens.stage.mode import Mode, Prompt
from game.screens.stage.vector.mode import VectorMode
from game.ui.widgets import Child, button

LABEL = "Let me aim this turn"


def aiming_button(mode: Mode[Any], prompt: Prompt) -> Child:
    """There is none if the ship would be asked anyway, or if its standing orders say not to ask."""
    if not isinstance(mode, VectorMode) or prompt.decision.kind != "plot" or mode.settings.every_shot:
        return None
    board = mode.board
    ship = board.ships[prompt.index]
    if ship.standing.fire != "ask" or not (ship.working_guns() and board.enemies(prompt.index)):
        return None
    targets = mode.cockpit.targets
    is_asked = targets.is_by_hand(board, prompt.index)
    toggle = partial(targets.fire_by_hand, board, prompt.index, not is_asked)
    tip = "The guns fire by themselves unless there is a choice. This stops them, so that you can aim for a part."
    return mode.for_the_seasoned(button(LABEL, LABEL, toggle, tip=tip, chosen=is_asked))
