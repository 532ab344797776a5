"""The dialog of a battle's charts."""

from collections.abc import Callable

from game.drawing.canvas import Canvas
from game.drawing.charts import DAMAGE_TITLE, Charts
from game.drawing.rect import Rect
from game.engine.view import Account
from game.records.format import Header
from game.screens.app import App
from game.screens.dialogs import Dialog
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import board, column, grid, heading, text

_Telling = Callable[[int], str]  # of a side


class ChartsDialog(Dialog):
    def __init__(self, app: App, header: Header, account: Account) -> None:
        super().__init__(app)
        self.title = header.title
        self.charts = Charts(account, header.sides)

    def view(self, room: Room) -> Node:
        charts = self.charts
        sides = range(len(charts.sides))

        def chart(
            name: str, title: str, draw: Callable[[Canvas, Rect], None], words: _Telling, caption: _Telling
        ) -> Node:
            height = 300 if room.wide else 180
            label = f"A chart of the {name}"
            drawn = board(name, label, lambda easel: draw(easel, easel.area), map(words, sides), height=height)
            return column(heading(title, 3), drawn, [text(caption(side), side) for side in sides], gap=4)

        damage = chart("damage", DAMAGE_TITLE, charts.draw_damage, charts.damage_in_words, charts.loss_of)
        dice = chart("dice", charts.dice_title, charts.draw_dice, charts.dice_in_words, charts.luck_of)
        return self.frame(room, self.title, grid(damage, dice, least=280, gap=20), width=1000)
