"""The referee's tools. They act on the ship whose sheet is open, and each edit is an order."""

import shlex
from collections.abc import Sequence
from functools import partial
from typing import Any

from game.drawing.canvas import Point
from game.engine.board import Decision
from game.play.battle import Battle
from game.screens.app import App
from game.screens.battle.placing import AddShip, MoveShip
from game.screens.dialogs import Option, Picker
from game.screens.pictures import badge
from game.screens.stage.mode import Give, Mode, Prompt
from game.ui.nodes import Action, Node
from game.ui.parts import choice
from game.ui.room import Room
from game.ui.widgets import Child, button, grid, heading, row, text
from game.words import sentence_case

ADD = "add"
_AMID_ROLLS = "No ship can come, go or move until these dice are given."


class Tools:
    """What the referee has picked, which lasts from one edit to the next."""

    def __init__(self, app: App, done: Action, open_sheet: Action, take_back: Action) -> None:
        self.app = app
        self.done = done
        self.open_sheet = open_sheet
        self.take_back = take_back  # the last dice that were typed in
        self.placing: str | None = None  # the key of an entry that the next click on the board sets, or ADD
        self.newcomer: Sequence[str] = ()  # the words of the order that adds a ship, but for its position
        self.part = ""
        self.amount = 0

    def place(self, key: str) -> None:
        """Choosing the same again calls it off."""
        self.placing = None if self.placing == key else key

    def place_newcomer(self, words: Sequence[str]) -> None:
        self.placing = ADD
        self.newcomer = words

    def choose_part(self, part: str) -> None:
        self.part = part

    def choose_amount(self, amount: int) -> None:
        self.amount = amount


class Refereeing(Prompt):
    is_badged = False

    def __init__(self, mode: Mode[Any], battle: Battle, tools: Tools, decision: Decision, give: Give) -> None:
        super().__init__(decision, give)
        self.mode = mode
        self.battle = battle
        self.tools = tools
        self.app = tools.app

    @property
    def commit_label(self) -> str:
        return "Done"

    def line(self) -> str:
        name = self.mode.board.ships[self.mode.selected].name
        lines = {
            ADD: "choose where the new ship goes",
            "position": f"choose where {name} goes",
            "velocity": f"choose where {name}'s marker goes",
        }
        return f"Referee: {lines.get(self.tools.placing or '', f'editing {name}')}."

    def order(self) -> str:
        return ""

    def commit(self) -> None:
        self.tools.done()

    def _order(self, words: Sequence[object]) -> None:
        """An edit is not played out, so that the tools stay in place for the next one."""
        self.give(shlex.join(["referee", *map(str, words)]))
        self.mode.playback.seek(len(self.mode.playback.account))

    def _edit(self, verb: str, *words: object) -> None:
        self._order([verb, self.mode.selected + 1, *words])

    def click(self, point: Point) -> bool:
        placing = self.tools.placing
        self.tools.placing = None
        if placing == ADD:
            self._order([*self.tools.newcomer, self.mode.place_at(point, "position")])
        elif placing:
            self._edit("move", self.mode.place_at(point, placing))
        return placing is not None

    def controls(self, room: Room) -> Child:
        board = self.mode.board
        index = self.mode.selected
        ship = board.ships[index]
        named = badge(self.mode.theme, index, ship.side, out=not ship.fighting), text(f"{ship.name}…", grow=1)
        tip = "Wound or heal one person, change any store, or set any damage."
        return [
            grid(
                button("Ship to edit", ship.name, self._choose_ship, named, spoken=f"Ship to edit: {ship.name}"),
                button("Sheet and crew", "Sheet and crew", self.tools.open_sheet, tip=tip),
                least=150,
                gap=4,
            ),
            self._moving(),
            heading("Damage", 3, "accent"),
            self._damaging(),
            heading("Dice", 3, "accent"),
            self._dice(),
        ]

    def _choose_ship(self) -> None:
        board = self.mode.board
        ships = [
            Option(
                f"{n + 1}. {ship.name} ({board.sides[ship.side]})",
                "",
                partial(self.mode.select, n),
                n == self.mode.selected,
            )
            for n, ship in enumerate(board.ships)
        ]
        self.app.open(Picker(self.app, "Ship to edit", ships))

    def _moving(self) -> Node:
        tools = self.tools
        tool = partial(button, barred=_AMID_ROLLS if self.battle.dice_wanted else "", grow=1)
        tip = "Then choose a place on the board."
        adding = tools.placing == ADD
        add = partial(tools.place, ADD) if adding else self._open_adding
        return row(
            [
                tool(label, label, partial(tools.place, key), tip=tip, chosen=tools.placing == key)
                for label, key in self.mode.placings.items()
            ],
            [tool(label, label, partial(self._edit, "move", step)) for label, step in self.mode.nudges().items()],
            tool("Move by figures", "Move by figures…", self._open_moving, tip="By steps or by typing."),
            tool("Add a ship", "Add a ship…", add, chosen=adding or None),
            tool("Remove", "Remove", partial(self._edit, "remove")),
            gap=4,
            wrap=True,
        )

    def _open_moving(self) -> None:
        self.tools.placing = None
        self.app.open(MoveShip(self.app, self.battle, self.mode, self._order))

    def _open_adding(self) -> None:
        self.tools.placing = None
        self.app.open(AddShip(self.app, self.battle, self.mode, self._order, self.tools.place_newcomer))

    def _damaging(self) -> Child:
        tools = self.tools
        parts = self.battle.rules.referee.parts(self.mode.board, self.mode.selected)
        part = tools.part if tools.part in parts else parts[0]
        amount = tools.amount or self.mode.amounts[0]
        label = f"Part: {part}"
        return [
            button("Part", label, partial(self._choose_part, parts, part), text(f"{label}…", grow=1), spoken=label),
            choice("Amount", {str(each): each for each in sorted(self.mode.amounts)}, amount, tools.choose_amount),
            row(
                button("Damage", f"Deal {amount} damage", partial(self._edit, "damage", part, amount), grow=1),
                button("Repair", "Repair it", partial(self._edit, "repair", part), spoken=f"Repair it: {part}", grow=1),
                button("Repair all", "Repair all", partial(self._edit, "repair"), grow=1),
                gap=4,
                wrap=True,
            ),
        ]

    def _choose_part(self, parts: list[str], now: str) -> None:
        options = [
            Option(sentence_case(part), "", partial(self.tools.choose_part, part), part == now) for part in parts
        ]
        self.app.open(Picker(self.app, "Part to damage or repair", options))

    def _dice(self) -> Node:
        switches = [
            button(
                f"Real dice: {name}",
                f"Real dice for {name}",
                partial(self._switch_real_dice, side),
                text(f"Real dice for {name}", grow=1),
                tip=f"Roll {name}'s dice on the table, and type them in.",
                chosen=side in self.battle.real_dice,
            )
            for side, name in enumerate(self.mode.board.sides)
        ]
        take_back = button(
            "Take back dice",
            "Take back dice",
            self.tools.take_back,
            tip="The last that were typed in.",
            barred=self.battle.take_back_barred() or "",
        )
        return grid(switches, take_back, least=150, gap=4)

    def _switch_real_dice(self, side: int) -> None:
        self.battle.real_dice = {*self.battle.real_dice} ^ {side}
