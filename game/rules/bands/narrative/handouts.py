"""The narrative rules' tables, for the print kit."""

from game.engine.supplies import Grid
from game.rules.bands.handouts import SimpleHandouts
from game.rules.bands.narrative import classes
from game.rules.bands.narrative.damage import CRITICALS
from game.rules.bands.narrative.dice import FACES
from game.rules.bands.narrative.gunnery import DIFFICULTY


def _dice() -> Grid:
    most = max(map(len, FACES.values()))
    grid: Grid = [["Die", *range(1, most + 1)]]
    for kind, faces in FACES.items():
        padding = [""] * (most - len(faces))
        grid.append([kind, *(face or "blank" for face in faces), *padding])
    return grid


def _criticals() -> Grid:
    grid: Grid = [["d100, +10 for each earlier", "Critical Hit", "Effect"]]
    for each in CRITICALS:
        rolls = "more" if each is CRITICALS[-1] else f"to {each.up_to}"
        grid.append([rolls, each.name.value, each.effect])
    return grid


def _tables() -> list[Grid]:
    return [
        _dice(),
        [["Symbols"], ["S success, F failure, B boon, N bane, X breakthrough"]],
        [["Range", *classes.BANDS], ["Trial dice", *DIFFICULTY]],
        _criticals(),
    ]


HANDOUTS = SimpleHandouts("narrative", _tables())
