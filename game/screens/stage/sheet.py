"""A ship's record sheet, under any rules."""

from functools import lru_cache
from typing import Any

from game.drawing.theme import Theme
from game.engine.board import BEATEN, Board, Ship, Status
from game.engine.sheets import Entry, Sheet, Soundness
from game.screens.pictures import badge, portrait
from game.ui.nodes import Node, Tone
from game.ui.widgets import column, heading, meter, row, text

_TONES: dict[Soundness, Tone | None] = {Soundness.SOUND: None, Soundness.DAMAGED: "thrust", Soundness.OUT: "danger"}


def tone_of_fate(ship: Ship) -> Tone:
    """Only a ship that is beaten, lost or over the boundary has the colour of defeat."""
    if ship.status is Status.ESCAPED:
        return "accent"
    return "danger" if ship.status in BEATEN or ship.status in (Status.LEFT, Status.REMOVED) else "dim"


@lru_cache(maxsize=1024)
def _entry(entry: Entry, bar: Tone) -> Node:
    tone = _TONES[entry.soundness]
    return column(
        row(
            text(entry.name, tone, tip=entry.about),
            text(entry.value, tone or "dim", align="end", tip=entry.about, grow=1),
        ),
        None if entry.left is None else meter(entry.left, bar if tone is None else tone),
        text(entry.detail, "dim") if entry.detail else None,
        gap=2,
    )


def sheet_view(theme: Theme, board: Board[Any], index: int, sheet: Sheet, in_brief: bool = False) -> list[Node]:
    """A beginner is shown it `in_brief`."""
    ship = board.ships[index]
    names = column(heading(sheet.name, 2, tip=sheet.notes), text(sheet.kind, tone_of_fate(ship)), gap=0, grow=1)
    nodes = [row(badge(theme, index, ship.side, out=not ship.fighting, size=32), names, portrait(theme, ship))]
    for number, section in enumerate(sheet.sections):
        if section.essential or not in_brief:
            nodes += [heading(section.title, 3, "accent")] if number else []
            nodes += [_entry(entry, "dim" if number else ship.side) for entry in section.entries]
    return nodes
