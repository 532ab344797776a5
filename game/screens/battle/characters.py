"""The dialog that says which characters roll real dice, and which take their orders as their turns come."""

from collections.abc import Sequence
from functools import partial

from game.engine.rollers import THE_REST, Someone
from game.play.sitting import Sitting
from game.screens.app import App
from game.screens.dialogs import Dialog
from game.ui.lists import Pages
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import Child, button, heading, row, text

PAGE = 20  # characters
ABOUT = (
    "Real dice are rolled on the table and typed in. In a fight aboard, someone who has their own turn is given an "
    "order when it comes, and not with the rest at the start of the round."
)


class CharacterChoices(Dialog):
    def __init__(self, app: App, sitting: Sitting) -> None:
        super().__init__(app)
        self.sitting = sitting
        self.battle = sitting.battle
        self._pages = Pages("characters", PAGE)

    def _dice(self, someone: Someone, name: str) -> Node:
        is_on = self.battle.rollers.roll_for(someone)
        switch = partial(self.battle.switch_dice, someone, not is_on)
        spoken = f"Real dice for {name}"
        return button(f"Real dice: {someone[0] + 1} {name}", "Real dice", switch, chosen=is_on, spoken=spoken)

    def _character(self, someone: Someone) -> Node:
        side, name = someone
        is_on = someone in self.battle.board.asked_in_turn
        switch = partial(self.sitting.ask_in_turn, someone, not is_on)
        turn = button(f"Own turn: {side + 1} {name}", "Own turn", switch, chosen=is_on, spoken=f"Own turn for {name}")
        has_a_player = side in self.battle.people
        return row(text(name, grow=1, width=110), self._dice(someone, name), turn if has_a_player else None, wrap=True)

    def _side(self, side: int, characters: Sequence[Someone]) -> Child:
        name = self.battle.board.sides[side]
        rest = row(
            text("The ship and the rest of its crew", grow=1), self._dice((side, THE_REST), f"the rest of {name}")
        )
        speaks_for_all = self.sitting.may_switch((side, THE_REST))
        return heading(name, 3, side), map(self._character, characters), rest if speaks_for_all else None

    def view(self, room: Room) -> Node:
        characters = self.sitting.characters()
        shown = self._pages.shown(characters)
        sides = dict.fromkeys(side for side, _ in shown)
        lines = [self._side(side, [each for each in shown if each[0] == side]) for side in sides]
        body = text(ABOUT, "dim"), self._pages.turner(len(characters)), lines
        return self.frame(room, "Characters", body, width=520)
