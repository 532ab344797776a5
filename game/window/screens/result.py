"""How a battle ended, what it cost each ship, and where to go from here."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from game.drawing.rect import Rect

from game.drawing.sprites import draw_badge
from game.engine.board import Board
from game.engine.victory import why_it_ended
from game.engine.view import Onlooker
from game.play.battle import Battle
from game.records.figures import shooting_of_sides, shots_and_hits
from game.window.app import App
from game.window.controls import Action, Controls, Row, Style
from game.window.screens.dialogs import Dialog
from game.words import sentence_case

WIDTH = 960
PITCH = 38
MOST_REASONS = 3


def casualties_by_heading(board: Board[Any], index: int) -> dict[str, list[str]]:
    """Each side is named if more than one has people aboard a ship."""
    ship = board.ships[index]
    toll = ship.toll()
    if not toll.others_aboard:
        return {"Casualties": toll.casualties}
    sides = {ship.side: toll.casualties, **toll.others_aboard}
    return {f"Casualties of {board.sides[side]}": casualties for side, casualties in sides.items()}


class Onward(NamedTuple):
    """A way on from the result."""

    label: str
    go: Action
    tip: str = ""


class ResultDialog(Dialog):
    def __init__(self, app: App, battle: Battle, ways: list[Onward], remarks: Sequence[str] = ()) -> None:
        """The first of the ways is the one that leads on."""
        super().__init__(app)
        board = battle.board
        assert board.result
        self.board = board
        self.ways = ways
        account = battle.account(Onlooker.PUBLIC)
        self.shots, self.hits = shots_and_hits(account)
        self.shooting = shooting_of_sides(account, board)
        reasons = why_it_ended(board)[:MOST_REASONS] or [f"{sentence_case(board.result.reason)}."]
        self.remarks = " ".join(remarks)
        self.why = " ".join(reasons)
        self.first = 0  # of the ships, when they do not all fit

    def draw(self, ui: Controls) -> None:
        board = self.board
        theme = ui.theme
        lucks = [(side, each) for side, each in enumerate(self.shooting) if each.shots]
        remarks = ui.measure(self.remarks, 15, width=WIDTH)[1] + 8 if self.remarks else 0
        above = ui.measure(self.why, 15, width=WIDTH)[1] + remarks + 10 + 19 * len(lucks) + 8
        rows = max(1, min(len(board.ships), int((ui.area.h - 170 - above) // PITCH)))
        body, foot = self.frame(
            ui, f"{board.verdict} in turn {board.turn}", WIDTH, above + PITCH * rows, "See the board"
        )
        y = ui.text(self.why, body.topleft, 15, width=body.w, wrap=True).bottom + 8
        ui.text(self.remarks, (body.x, y), 15, theme.thrust, width=body.w, wrap=True)
        y += remarks
        for side, shooting in lucks:
            text = f"{board.sides[side]} {shooting}: {shooting.verdict}."
            y = ui.text(text, (body.x, y), 13, theme.side(side), width=body.w).top + 19
        for number, index in enumerate(range(len(board.ships))[self.first : self.first + rows]):
            self._draw_ship(ui, Row(Rect(body.x, body.y + above + PITCH * number, body.w, PITCH)), index)
        if rows < len(board.ships):
            following = self.first + rows if self.first + rows < len(board.ships) else 0
            ui.button(
                Rect(body.right - 130, body.y - 44, 130, 28),
                "More ships",
                partial(setattr, self, "first", following),
                key="PgDn",
                size=13,
            )
        places = foot.share(ui.measure(way.label, 14, "bold")[0] + 26 for way in self.ways)
        for number, (way, place) in enumerate(zip(self.ways, places, strict=True)):
            style: Style = "plain" if number else "primary"
            ui.button(place, way.label, way.go, tip=way.tip, style=style)

    def _draw_ship(self, ui: Controls, row: Row, index: int) -> None:
        ship = self.board.ships[index]
        theme = ui.theme
        ui.line(row.rest.topleft, row.rest.topright, theme.edge)
        draw_badge(ui, row.take(22).center, index, ship.side, 9, out=not ship.fighting)
        name = row.take(170)
        ui.text(ship.name, (name.x, name.y + 2), width=name.w)
        fate = "still fighting" if ship.fighting else ship.fate
        ui.text(fate, (name.x, name.y + 19), 12, theme.dim if ship.fighting else theme.danger, width=name.w)
        bar = row.take(130, 18)
        ui.bar(Rect(bar.x, bar.y + 9, bar.w, 7), ship.health, theme.side(ship.side))
        shots = f"{self.hits[index]} of {self.shots[index]} attacks hit" if self.shots[index] else "made no attack"
        ui.text(shots, (bar.x, bar.y + 19), 12, theme.dim)
        toll = ship.toll()
        damage = ", ".join(toll.damage) or ("nothing broken" if ship.health < 1 else "undamaged")
        rest = casualties_by_heading(self.board, index) | {"Left": toll.stores}
        notes = [f"{heading}: {', '.join(items)}" for heading, items in rest.items() if items]
        notes.append(sentence_case(self.board.report(index).get("aftermath", "")))
        lines = sentence_case(damage), ". ".join(filter(None, notes))
        ui.text(lines[0], (row.rest.x, row.rest.y + 3), 13, width=row.rest.w)
        ui.text(lines[1], (row.rest.x, row.rest.y + 19), 12, theme.dim, width=row.rest.w)
        ui.tip(row.rest, ". ".join(filter(None, lines)))
