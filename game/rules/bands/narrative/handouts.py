"""The narrative rules' tables, for the print kit."""

from game.engine.supplies import Grid
from game.rules.bands.handouts import SheetHandouts
from game.rules.bands.narrative import classes
from game.rules.bands.narrative.damage import CRITICALS
from game.rules.bands.narrative.dice import FACES
from game.rules.bands.narrative.gunnery import DIFFICULTY


def _tables() -> list[Grid]:
    faces = ([kind, *(face or "blank" for face in each), *[""] * (12 - len(each))] for kind, each in FACES.items())
    criticals = ([f"to {each.up_to}" if each.up_to < 999 else "more", each.name, each.effect] for each in CRITICALS)
    return [
        [["Die", *range(1, 13)], *faces],
        [["Symbols"], ["S success, F failure, B boon, N bane, X breakthrough"]],
        [["Range", *classes.BANDS], ["Trial dice", *DIFFICULTY]],
        [["d100, +10 for each earlier", "Critical Hit", "Effect"], *criticals],
    ]


HANDOUTS = SheetHandouts("narrative", _tables())
