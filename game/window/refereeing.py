"""The referee's tools. They act on the ship whose sheet is open, and each edit is an order."""

import shlex
from functools import partial
from typing import Any

from game.drawing.canvas import Point
from game.drawing.rect import Rect
from game.engine.board import Decision
from game.play.battle import Battle
from game.window.controls import Action, Controls, Row
from game.window.mode import Give, Mode, Prompt
from game.window.prompts import two_rows


class Tools:
    """What the referee has picked, which lasts from one edit to the next."""

    def __init__(self, done: Action, open_sheet: Action, take_back: Action) -> None:
        self.done = done
        self.open_sheet = open_sheet
        self.take_back = take_back  # the last dice that were typed in
        self.placing: str | None = None  # the key of an entry that the next click on the board sets, or "add"
        self.picks = dict.fromkeys(("part", "amount", "class", "side"), 0)


class Refereeing(Prompt):
    def __init__(self, mode: Mode[Any], battle: Battle, tools: Tools, decision: Decision, give: Give) -> None:
        super().__init__(decision, give)
        self.mode = mode
        self.battle = battle
        self.tools = tools

    @property
    def commit_label(self) -> str:
        return "Done"

    def line(self) -> str:
        name = self.mode.board.ships[self.mode.selected].name
        lines = {
            "add": "click where the new ship goes",
            "position": f"click where {name} goes",
            "velocity": f"click where {name}'s marker goes",
        }
        return f"Referee: {lines.get(self.tools.placing or '', f'editing {name}. Pick a ship to edit another')}."

    def order(self) -> str:
        return ""

    def commit(self) -> None:
        self.tools.done()

    def _edit(self, verb: str, *words: object) -> None:
        self.give(shlex.join(["referee", verb, str(self.mode.selected + 1), *map(str, words)]))

    def _picked(self, what: str, choices: list[str]) -> str:
        return choices[self.tools.picks[what] % len(choices)]

    def click(self, point: Point) -> bool:
        placing = self.tools.placing
        self.tools.placing = None
        if placing == "add":
            kind = self._picked("class", list(self.battle.scenario.classes))
            side = self._picked("side", self.mode.board.sides)
            self.give(shlex.join(["referee", "add", kind, side, self.mode.place_at(point, "position")]))
        elif placing:
            self._edit("move", self.mode.place_at(point, placing))
        return placing is not None

    def _cycler(self, ui: Controls, row: Row, what: str, choices: list[str], width: float) -> str:
        picks = self.tools.picks
        picked = self._picked(what, choices)
        ui.button(row.take(20, 1), "‹", partial(picks.__setitem__, what, picks[what] - 1), name=f"Previous {what}")
        place = row.take(width, 1)
        ui.tip(place, f"The {what} for the buttons that follow.")
        ui.text(picked, place.center, 12, anchor="center", width=width)
        ui.button(row.take(20), "›", partial(picks.__setitem__, what, picks[what] + 1), name=f"Next {what}")
        return picked

    def draw_controls(self, ui: Controls, rect: Rect) -> None:
        first, second = two_rows(rect)
        mode = self.mode
        tools = self.tools

        def button(row: Row, label: str, action: Action | None, tip: str = "", chosen: bool = False) -> None:
            place = row.take(ui.measure(label, 12)[0] + 16, 4)
            ui.button(place, label, action, tip=tip, size=12, style="chosen" if chosen else "plain")

        def placer(row: Row, label: str, key: str) -> None:
            button(
                row,
                label,
                partial(setattr, tools, "placing", None if tools.placing == key else key),
                "Then click the board.",
                tools.placing == key,
            )

        tip = "Wound or heal one person, change any store, or set any damage."
        button(first, "Sheet and crew", tools.open_sheet, tip)
        part = self._cycler(ui, first, "part", self.battle.rules.referee.parts(mode.board, mode.selected), 84)
        amount = self._cycler(ui, first, "amount", [str(each) for each in mode.amounts], 36)
        button(first, "Damage", partial(self._edit, "damage", part, amount))
        button(first, "Repair", partial(self._edit, "repair", part))
        button(first, "Repair all", partial(self._edit, "repair"))
        barred = self.battle.take_back_barred()
        button(first, "Take back dice", None if barred else tools.take_back, barred or "The last that were typed in.")
        if not self.battle.dice_wanted:  # in the middle of a roll, no ship can come, go or move
            for label, key in mode.placings.items():
                placer(second, label, key)
            for label, detail in mode.nudges().items():
                button(second, label, partial(self._edit, "move", detail))
            button(second, "Remove", partial(self._edit, "remove"))
            self._cycler(ui, second, "class", list(self.battle.scenario.classes), 84)
            placer(second, "Add a ship", "add")
        side = self._cycler(ui, second, "side", mode.board.sides, 52)
        number = mode.board.sides.index(side)
        toggle = partial(setattr, self.battle, "real_dice", {*self.battle.real_dice} ^ {number})
        button(
            second,
            "Real dice",
            toggle,
            f"Roll {side}'s dice on the table, and type them in.",
            number in self.battle.real_dice,
        )
