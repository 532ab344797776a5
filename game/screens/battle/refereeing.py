"""The referee's tools. They act on the ship whose sheet is open, and each edit is an order."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from game.drawing.canvas import Point
from game.drawing.deck import deck_in_view
from game.engine.board import Decision
from game.engine.overruling import Hit, recent_hits
from game.engine.view import Onlooker
from game.errors import Refusal
from game.play.battle import Battle
from game.play.drafting.edits import detail, edit_of
from game.screens.app import App
from game.screens.battle.people_aboard import PeopleAboard
from game.screens.battle.placing import AddShip, MoveShip, ship_option
from game.screens.battle.rulings import CallForACheck, EndTheBattle, GiveModifier
from game.screens.battle.sheet_editor import SheetEditor
from game.screens.dialogs import Option, Picker
from game.screens.forms import one_of
from game.screens.stage.mode import Give, Mode, Prompt
from game.ui.nodes import Action, Node
from game.ui.parts import choice
from game.ui.room import Room
from game.ui.widgets import Child, button, grid, heading, row, text

ADD = "add"
_AMID_ROLLS = "Nobody can come, go or move until these dice are given."
_NOTHING_TO_DECIDE = Decision("referee", 0, 0, "", ())


@dataclass
class RefereeTools:
    """It keeps what the referee has picked from one edit to the next."""

    done: Action
    take_back: Action  # the last dice that were typed in
    open_characters: Action | None  # if there are any
    placing: str | None = None  # the key of an entry that the next click on the board sets, or ADD
    newcomer: Sequence[object] = ()  # the words of the order that adds a ship, but for its position
    part: str = ""
    amount: int = 0

    def place(self, key: str) -> None:
        """Choosing the same again calls it off."""
        self.placing = None if self.placing == key else key

    def place_newcomer(self, words: Sequence[object]) -> None:
        self.placing = ADD
        self.newcomer = words

    def choose_part(self, part: str) -> None:
        self.part = part

    def choose_amount(self, amount: int) -> None:
        self.amount = amount


class Refereeing(Prompt):
    is_badged = False

    def __init__(self, app: App, mode: Mode[Any], battle: Battle, tools: RefereeTools, give: Give) -> None:
        super().__init__(battle.decision or _NOTHING_TO_DECIDE, give)
        self.mode = mode
        self.battle = battle
        self.tools = tools
        self.app = app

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

    def commit(self) -> None:
        self.tools.done()

    def _order(self, words: Sequence[object]) -> None:
        """An edit is not played out, so that the tools stay in place for the next one."""
        self.give(edit_of(*words))
        self.mode.playback.seek(len(self.mode.playback.account))

    def _edit(self, verb: str, *words: object) -> None:
        self._order([verb, self.mode.selected + 1, *words])

    def click(self, point: Point) -> bool:
        placing = self.tools.placing
        self.tools.placing = None
        if placing == ADD:
            self._order([*self.tools.newcomer, detail("position", self.mode.figures_at(point, "position"))])
        elif placing:
            self._edit("move", detail(placing, self.mode.figures_at(point, placing)))
        return placing is not None

    def controls(self, room: Room) -> Child:
        mode = self.mode
        tip = "Wound or heal one person, change any store, or set any damage."
        ships = range(len(mode.board.ships))
        return [
            one_of(self.app, "Ship to edit", mode.selected, ships, mode.select, partial(ship_option, mode.board)),
            grid(
                self._rulings(),
                button("Sheet and crew", "Sheet and crew", self._open_the_sheet, tip=tip),
                self._people_aboard(),
                least=150,
                gap=4,
            ),
            heading("Ships", 3, "accent"),
            self._moving(),
            heading("Damage", 3, "accent"),
            self._damaging(),
            heading("Dice", 3, "accent"),
            self._dice(),
        ]

    def _rulings(self) -> list[Node]:
        app = self.app
        battle = self.battle
        index = self.mode.selected
        people = battle.rules.upkeep.people(battle.board, index)
        modifier = partial(GiveModifier, app, battle, index, self._order)
        check = partial(CallForACheck, app, people, index, self._order_that_may_go_on)
        ending = partial(EndTheBattle, app, battle.board.sides, self._order_that_may_go_on)
        nobody = "" if people else f"Nobody aboard {battle.board.ships[index].name} has a sheet of their own."
        end = "Change the ending…" if battle.result else "End the battle…"
        return [
            button("Modifier", "Modifier…", lambda: app.open(modifier()), tip="For the next roll, with a reason."),
            button("Check", "Call for a check…", lambda: app.open(check()), tip="Of any skill.", barred=nobody),
            button("Overrule", "Overrule a hit…", self._open_the_hits, tip="Of this turn or the last."),
            button("End the battle", end, lambda: app.open(ending()), tip="In your own words."),
        ]

    def _order_that_may_go_on(self, words: Sequence[object]) -> None:
        """The tools are put away, so that any dice can be typed in and the outcome seen."""
        self.give(edit_of(*words))
        self.tools.done()

    def _overrule(self, ship: int, hit: Hit) -> None:
        self.give(self.battle.overruling(ship, hit))
        self.mode.playback.seek(len(self.mode.playback.account))

    def _hit_in_words(self, hit: Hit) -> str:
        ships = self.battle.board.ships
        by = "" if hit.attacker is None else f", from {ships[hit.attacker].name}"
        more = f" And {len(hit.harm) - 1} more." if len(hit.harm) > 1 else ""
        return f"Turn {hit.turn}{by}: {hit.harm[0]}{more}"

    def _open_the_hits(self) -> None:
        """The latest come first."""
        account = self.battle.account(Onlooker.PUBLIC)
        hits = [(hit, ship) for ship in range(len(self.battle.board.ships)) for hit in recent_hits(account, ship)]
        if not hits:
            raise Refusal("No ship has taken a hit in this turn or the last.")
        options = [
            Option(self._hit_in_words(hit), " ".join(hit.harm), partial(self._overrule, ship, hit))
            for hit, ship in sorted(hits, key=lambda each: -each[0].start)
        ]
        self.app.open(Picker(self.app, "Overrule a hit", options))

    def _people_aboard(self) -> Node | None:
        board = self.battle.board
        selected = self.mode.selected
        index = selected if board.ships[selected].aboard else deck_in_view(board, selected)
        if index is None:
            return None
        dialog = partial(PeopleAboard, self.app, self.battle, index, self._order)
        barred = _AMID_ROLLS if self.battle.dice_wanted else ""
        tip = "Move, add or remove someone on the deck plan."
        return button("People aboard", "People aboard…", lambda: self.app.open(dialog()), tip=tip, barred=barred)

    def _open_the_sheet(self) -> None:
        self.app.open(SheetEditor(self.app, self.battle, self.mode.selected, self._order))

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
        return [
            one_of(self.app, "Part", part, parts, tools.choose_part),
            choice(
                "Amount", {str(points): points for points in sorted(self.mode.amounts)}, amount, tools.choose_amount
            ),
            row(
                button("Damage", f"Deal {amount} damage", partial(self._edit, "damage", part, amount), grow=1),
                button("Repair", "Repair it", partial(self._edit, "repair", part), spoken=f"Repair it: {part}", grow=1),
                button("Repair all", "Repair all", partial(self._edit, "repair"), grow=1),
                gap=4,
                wrap=True,
            ),
        ]

    def _dice(self) -> Node:
        switches = []
        for side, name in enumerate(self.mode.board.sides):
            label = f"Real dice for {name}"
            switch = partial(
                button, f"Real dice: {name}", label, partial(self._switch_real_dice, side), text(label, grow=1)
            )
            tip = f"Roll {name}'s dice on the table, and type them in."
            switches.append(switch(tip=tip, chosen=side in self.battle.real_dice))
        barred = self.battle.take_back_barred() or ""
        tip = "The last that were typed in."
        take_back = button("Take back dice", "Take back dice", self.tools.take_back, tip=tip, barred=barred)
        about = "Which of them roll real dice, and which take their own turns."
        choose = self.tools.open_characters
        characters = button("Characters", "Characters…", choose, tip=about) if choose else None
        return grid(switches, characters, take_back, least=150, gap=4)

    def _switch_real_dice(self, side: int) -> None:
        self.battle.real_dice = {*self.battle.real_dice} ^ {side}
