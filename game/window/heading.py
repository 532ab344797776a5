"""The head of a record sheet, in any rule set."""

from typing import Any

from game.drawing.rect import Rect

from game.drawing.sprites import draw_badge, draw_hull
from game.engine.board import Board
from game.engine.scenario import ShipClass
from game.window.controls import Controls


def draw_heading(ui: Controls, rect: Rect, board: Board[Any], index: int, design: ShipClass) -> float:
    """Return where the rest of the sheet begins."""
    ship = board.ships[index]
    theme = ui.theme
    colour = theme.side(ship.side) if ship.fighting else theme.faint
    draw_badge(ui, (rect.x + 13, rect.y + 18), index, ship.side, 12, out=not ship.fighting)
    ui.text(ship.name, (rect.x + 36, rect.y - 3), 17, face="bold", width=rect.w - 80)
    kind = f"{design.title}, {board.sides[ship.side]}" + ("" if ship.fighting else f": {ship.fate}")
    ui.text(kind, (rect.x + 36, rect.y + 19), 12, theme.dim if ship.fighting else theme.danger, width=rect.w - 80)
    draw_hull(ui, (rect.right - 20, rect.y + 18), design.silhouette, 60, 19, colour)
    ui.tip(
        Rect.at(rect.topleft, (rect.w, 38)),
        f"{design.notes} Pick a ship on the board, or press F2, for its sheet.".strip(),
    )
    return rect.y + 44
