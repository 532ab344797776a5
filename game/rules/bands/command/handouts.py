"""The command rules' tables, for the print kit."""

from game.engine.supplies import Grid
from game.rules.bands.command import losses
from game.rules.bands.command.moves import MOVES
from game.rules.bands.handouts import SheetHandouts


def _tables() -> list[Grid]:
    return [
        [
            ["Move", "CP", "Effect"],
            *([name, cost if cost >= 0 else f"+{-cost}", effect] for name, (cost, effect) in MOVES.items()),
        ],
        [["Loss", "Effect"], *map(list, losses.EFFECTS.items())],
    ]


HANDOUTS = SheetHandouts("command", _tables())
