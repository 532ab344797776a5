"""The dialog of a battle's charts."""

from game.drawing.charts import DAMAGE_TITLE, Charts
from game.engine.view import Account
from game.records.format import Header
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import board, column, grid, heading, text
from game.window.app import App
from game.window.screens.dialogs import Dialog


class ChartsDialog(Dialog):
    def __init__(self, app: App, header: Header, account: Account) -> None:
        super().__init__(app)
        self.title = header.title
        self.charts = Charts(account, header.sides)

    def view(self, room: Room) -> Node:
        charts = self.charts
        sides = range(len(charts.sides))
        height = 300 if room.wide else 180
        damage = column(
            heading(DAMAGE_TITLE, 3),
            board(
                "damage",
                "A chart of the damage",
                lambda ui: charts.draw_damage(ui, ui.area),
                map(charts.damage_in_words, sides),
                height=height,
            ),
            [text(charts.loss_of(side), side) for side in sides],
            gap=4,
        )
        dice = column(
            heading(charts.dice_title, 3),
            board(
                "dice",
                "A chart of the dice",
                lambda ui: charts.draw_dice(ui, ui.area),
                map(charts.dice_in_words, sides),
                height=height,
            ),
            [text(charts.luck_of(side), side) for side in sides],
            gap=4,
        )
        return self.frame(room, self.title, grid(damage, dice, least=280, gap=20), width=1000)
