"""The menus of a live battle."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from game.engine.orders import Surrender
from game.engine.standing import standing_orders
from game.folders import asset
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
        self.note = trouble or note
        self.troubled = bool(trouble)
        self.extras: Sequence[Node] = ()  # buttons of the screen beneath, each of which closes the menu

    def view(self, room: Room) -> Node:
        entries = [button(label, label, action, height=40) for label, action in self.entries.items()]
        extras = [preceded(each, self.app.close) for each in self.extras if each.id and each.id not in self.entries]
        note = text(self.note, "danger" if self.troubled else "dim") if self.note else None
        return self.frame(room, self.title, extras, entries, note, width=400, leave="Resume")


def _ask_to_surrender(app: App, prompt: Prompt, order: Surrender, who: str, cost: str) -> None:
    """In place of the menu."""
    app.close()
    text = f"{who} will be out of the fight for good. {cost}".strip()
    app.open(Question(app, "Surrender?", text, "Surrender", partial(prompt.give, str(order))))


def ways_to_surrender(app: App, sitting: Sitting, prompt: Prompt, cost: str) -> dict[str, Action]:
    """The ship that is being asked, and its whole side if that is this screen's to give up."""
    board = sitting.battle.board
    ship = board.ships[prompt.decision.ship].name
    side = board.sides[prompt.decision.side]
    fleet = [each for each in board.in_the_fight() if board.ships[each].side == prompt.decision.side]
    ways: dict[str, Action] = {f"Surrender {ship}": partial(_ask_to_surrender, app, prompt, Surrender(), ship, cost)}
    if len(fleet) > 1 and (sitting.battle.by_file or all(map(sitting.commands, fleet))):
        ways[f"Surrender all of {side}"] = partial(
            _ask_to_surrender, app, prompt, Surrender(whole_side=True), side, cost
        )
    return ways


class StandingOrders(Dialog):
    """The dialog of a ship's standing orders. Changing one keeps the order that is being drafted."""

    def __init__(self, app: App, ship: Callable[[], Any], give_aside: Callable[[str], bool]) -> None:
        """`ship` gives it as it now is. `give_aside` gives an order, and returns whether the decision is still open."""
        super().__init__(app)
        self.ship = ship
        self.give_aside = give_aside

    def _give(self, order: str) -> None:
        if not self.give_aside(order):
            self.app.close()

    def view(self, room: Room) -> Node:
        ship = self.ship()
        topics = defaultdict[str, dict[str, str]](dict)
        for order in standing_orders(ship):
            topics[order.topic][order.choice] = str(order)
        lines = []
        for topic, orders in topics.items():
            label, tip, words = asset("glossary")["standing"][topic]
            options = {words.get(each, each.capitalize()): order for each, order in orders.items()}
            lines.append(
                labelled(label, choice(label, options, orders[getattr(ship.standing, topic)], self._give), tip)
            )
        return self.frame(room, f"Standing orders: {ship.name}", lines, width=580)
