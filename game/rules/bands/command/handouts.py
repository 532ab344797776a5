"""The command rules' tables, for the print kit."""

from game.engine.supplies import Grid
from game.rules.bands.command import losses
from game.rules.bands.command.orders import TERMS
from game.rules.bands.handouts import SimpleHandouts


def _tables() -> list[Grid]:
    actions: Grid = [["Move", "CP", "Effect"]]
    for verb, terms in TERMS.items():
        actions.append([verb.value, terms.cost if terms.cost >= 0 else f"+{-terms.cost}", terms.effect])
    return [actions, [["Loss", "Effect"], *map(list, losses.EFFECTS.items())]]


HANDOUTS = SimpleHandouts("command", _tables())
