"""The layout of what a whole class looks at, with words that grow with the screen."""

from game.screens.stage.layout import CRAMPED_BOARD
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import Child, column, heading, restyled, row, scroller

LAPTOP = 1280, 720


def from_afar(room: Room, size: float) -> int:
    """Return a size that is given for a laptop, grown to fill a larger screen or shrunk to fit a smaller."""
    scale = max(0.48, min(room.width / LAPTOP[0], room.height / LAPTOP[1]))
    return max(14, round(size * scale))


def map_and_words(room: Room, title: Node, board: Node, words: Child, buttons: Child) -> Node:
    """The words go beside the map, or beneath it on an upright screen. The buttons stay in sight."""
    top = column(title, pad=10 if room.wide else 6, fill="panel")
    foot = column(buttons, gap=4, pad=10 if room.wide else 6, fill="raised") if buttons else None
    if room.cramped:
        parts = top, column(board, height=CRAMPED_BOARD), column(words, pad=8, fill="panel"), foot
        return column(scroller("Whole screen", title.label, parts, gap=1, grow=1), fill="raised")
    panel = scroller("Words", "What is happening", words, pad=16 if room.wide else 8, grow=1, fill="panel")
    if room.narrow:
        below = column(panel, foot, gap=0, grow=2)
        return column(top, restyled(board, grow=3), below, gap=1, fill="raised")
    side = column(panel, foot, gap=0, width=round((0.33 if room.wide else 0.45) * room.width))
    return row(column(top, board, gap=1, grow=1), side, gap=1, align="stretch", fill="raised")


def title_of(room: Room, words: str, live: bool = False) -> Node:
    return heading(words, size=from_afar(room, 34), live=live)
