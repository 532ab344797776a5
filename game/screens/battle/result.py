"""How a battle ended, what it cost each ship, and where to go from here."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from game.drawing.theme import Theme
from game.engine.board import Board
from game.engine.view import Onlooker
from game.play.battle import Battle
from game.play.risks import dead_characters
from game.records.ending import why_it_ended
from game.records.figures import ordinary_hit, shooting_of_sides, shots_and_hits
from game.screens.battle.foot import main_button
from game.screens.missed_puzzles import MissedPuzzles
from game.screens.pictures import badge
from game.screens.stage.layout import Panel
from game.screens.stage.roster import HEALTH
from game.screens.stage.sheet import tone_of_fate
from game.ui.lists import Pages
from game.ui.nodes import Action, Node
from game.ui.widgets import Child, button, column, heading, meter, row, text
from game.words import listed, sentence_case

PAGE = 16  # ships
MOST_NAMED = 40  # of a side's dead


def _casualties_by_heading(board: Board[Any], index: int) -> dict[str, list[str]]:
    """Each side is named if more than one has people aboard a ship."""
    ship = board.ships[index]
    toll = ship.toll()
    if not toll.others_aboard:
        return {"Casualties": toll.casualties}
    sides = {ship.side: toll.casualties, **toll.others_aboard}
    return {f"Casualties of {board.sides[side]}": casualties for side, casualties in sides.items()}


class Onward(NamedTuple):
    """It is a way on from the result."""

    label: str
    go: Action
    tip: str = ""


class ResultPanel:
    """It takes the place of the decision, so the board stays in sight."""

    def __init__(
        self, battle: Battle, ways: list[Onward], remarks: Sequence[str] = (), missed: MissedPuzzles | None = None
    ) -> None:
        """The first of the ways is the one that leads on."""
        board = battle.board
        assert board.result
        self.board = board
        self.ways = ways
        self.missed = missed
        account = battle.account(Onlooker.PUBLIC)
        self.shots, self.hits = shots_and_hits(account)
        self.shooting = shooting_of_sides(account, board, ordinary_hit(account))
        self.remarks = " ".join(remarks)
        self.why = why_it_ended(board, account)
        self.dead = dead_characters(battle.rules.upkeep, board)
        self._pages = Pages("ships", PAGE)

    def update(self) -> bool:
        """Return whether it wants another frame, to go on looking for puzzles."""
        return self.missed is not None and self.missed.update()

    def panel(self, theme: Theme, undo: Node | None) -> Panel:
        board = self.board
        luck = [
            text(f"{board.sides[side]} {shooting}: {shooting.verdict}.", side)
            for side, shooting in enumerate(self.shooting)
            if shooting.has_rolled
        ]
        body: Child = [
            text(self.why, live=True),
            [
                text(f"Dead, of {board.sides[side]}: {listed(names, MOST_NAMED)}.", "danger")
                for side, names in self.dead.items()
            ],
            text(self.remarks, "thrust", live=True) if self.remarks else None,
            row([button(way.label, way.label, way.go, tip=way.tip, grow=1) for way in self.ways[1:]], wrap=True),
            self.missed.view() if self.missed else None,
            luck,
            self._pages.turner(len(board.ships), by_keys=False),
            [self._ship(theme, index) for index in self._pages.shown(range(len(board.ships)))],
        ]
        verdict = heading(f"{board.verdict} in turn {board.turn}", 2, live=True)
        main = [main_button(way.label, way.label, way.go) for way in self.ways[:1]]
        return Panel(body, verdict, [undo, main], topic="Result")

    def _ship(self, theme: Theme, index: int) -> Node:
        ship = self.board.ships[index]
        toll = ship.toll()
        shots = f"{self.hits[index]} of {self.shots[index]} attacks hit" if self.shots[index] else "made no attack"
        damage = ", ".join(toll.damage) or ("nothing broken" if ship.health < 1 else "undamaged")
        rest = _casualties_by_heading(self.board, index) | {"Left": toll.stores}
        notes = [damage, shots, *(f"{title}: {', '.join(items)}" for title, items in rest.items() if items)]
        notes.append(self.board.report(index).get("aftermath", ""))
        going_on = "still fighting" if ship.design.armed else "still flying"
        fate = text(going_on if ship.fighting else ship.fate, tone_of_fate(ship))
        return column(
            row(badge(theme, index, ship.side, out=not ship.fighting), text(ship.name, face="bold", grow=1), fate),
            row(meter(ship.health, ship.side, grow=1), text(ship.health_in_words, "dim", align="end", width=HEALTH)),
            text(" ".join(f"{sentence_case(note).rstrip('.')}." for note in notes if note), "dim"),
            gap=4,
        )
