"""The menus of a live battle."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from game.engine.orders import Order, SetStanding, Surrender
from game.engine.standing import standing_orders
from game.folders import asset
from game.play.battle import Battle
from game.play.sitting import Sitting
from game.screens.app import App
from game.screens.dialogs import Dialog, Question
from game.screens.stage.mode import Prompt
from game.ui.nodes import Action, Node
from game.ui.parts import choice, labelled
from game.ui.room import Room
from game.ui.widgets import button, preceded, text


class PauseMenu(Dialog):
    def __init__(self, app: App, title: str, entries: dict[str, Action], note: str, trouble: str | None = None) -> None:
        """The trouble, if there is any, is told in place of the note."""
        super().__init__(app)
        self.title = title
        self.entries = entries
        self.note = app.without_folders(trouble or note)
        self.troubled = bool(trouble)
        self.extras: Sequence[Node] = ()  # buttons of the screen beneath, each of which closes the menu

    def view(self, room: Room) -> Node:
        entries = [button(label, label, action, height=40) for label, action in self.entries.items()]
        extras = [preceded(node, self.app.close) for node in self.extras if node.id and node.id not in self.entries]
        note = text(self.note, "danger" if self.troubled else "dim") if self.note else None
        return self.frame(room, self.title, extras, entries, note, width=400, leave="Resume")


def battle_menu(app: App, battle: Battle, entries: dict[str, Action]) -> PauseMenu:
    """It has the entries, and then the way to the main menu."""
    entries = entries | {"Main menu": partial(app.unless_unsaved, app.go_home)}
    note = "Every order is saved as you give it. Continue, in the main menu, brings you back."
    recorder = battle.recorder
    return PauseMenu(app, battle.scenario.title, entries, note, recorder.trouble if recorder else None)


def ways_to_surrender(app: App, sitting: Sitting, prompt: Prompt, cost: str) -> dict[str, Action]:
    """A player may give up the ship that is being asked, and its whole side if that is all this screen's."""

    def ask(order: Surrender, who: str) -> None:
        app.close()  # the menu
        words = f"{who} will be out of the fight for good. {cost}".strip()
        app.open(Question(app, "Surrender?", words, "Surrender", partial(prompt.give, order)))

    board = sitting.battle.board
    ship = board.ships[prompt.index].name
    side = board.sides[prompt.decision.side]
    fleet = [index for index in board.in_the_fight() if board.ships[index].side == prompt.decision.side]
    ways: dict[str, Action] = {f"Surrender {ship}": partial(ask, Surrender(), ship)}
    if len(fleet) > 1 and (sitting.battle.by_file or all(map(sitting.commands, fleet))):
        ways[f"Surrender all of {side}"] = partial(ask, Surrender(whole_side=True), side)
    return ways


class StandingOrders(Dialog):
    """Changing one keeps the order that is being drafted."""

    def __init__(self, app: App, ship: Callable[[], Any], give_aside: Callable[[Order], bool]) -> None:
        """`ship` gives it as it now is. `give_aside` gives an order, and returns whether the decision is still open."""
        super().__init__(app)
        self.ship = ship
        self.give_aside = give_aside

    def _give(self, order: SetStanding) -> None:
        if not self.give_aside(order):
            self.app.close()

    def view(self, room: Room) -> Node:
        ship = self.ship()
        lines = []
        for topic, orders in groupby(standing_orders(ship), lambda order: order.topic):
            label, tip, words = asset("glossary")["standing"][topic]
            options = {words.get(order.choice, order.choice.capitalize()): order for order in orders}
            now = SetStanding(topic, getattr(ship.standing, topic))
            lines.append(labelled(label, choice(label, options, now, self._give), tip))
        return self.frame(room, f"Standing orders: {ship.name}", lines, width=580)
