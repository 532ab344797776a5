"""The menus of a live battle."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.engine.orders import Surrender
from game.engine.standing import standing_orders
from game.folders import asset
from game.play.battle import Battle
from game.window.app import App
from game.window.controls import Action, Controls
from game.window.mode import Prompt
from game.window.screens.dialogs import Dialog, Question, SettingsDialog, labelled


class PauseMenu(Dialog):
    def __init__(self, app: App, battle: Battle, prompt: Prompt | None) -> None:
        super().__init__(app)
        self.battle = battle
        self.prompt = None if battle.dice_wanted else prompt

    def _surrender(self, prompt: Prompt, order: Surrender, who: str) -> None:
        self.app.close()
        text = f"{who} will be out of the fight for good."
        self.app.open(Question(self.app, "Surrender?", text, "Surrender", partial(prompt.give, str(order))))

    def draw(self, ui: Controls) -> None:
        app = self.app
        board = self.battle.board
        prompt = self.prompt
        entries: dict[str, Action] = {"Settings": lambda: app.open(SettingsDialog(app))}
        if prompt:
            ship = board.ships[prompt.decision.ship].name
            side = board.sides[prompt.decision.side]
            entries[f"Surrender {ship}"] = partial(self._surrender, prompt, Surrender(), ship)
            if sum(board.ships[each].side == prompt.decision.side for each in board.in_the_fight()) > 1:
                entries[f"Surrender all of {side}"] = partial(self._surrender, prompt, Surrender(whole_side=True), side)
        entries["Main menu"] = partial(app.unless_unsaved, app.go_home)
        trouble = self.battle.recorder and self.battle.recorder.trouble
        note = trouble or "Every order is saved as you give it. Continue, in the main menu, brings you back."
        body, _ = self.frame(
            ui, self.battle.scenario.title, 340, 46 * len(entries) + ui.measure(note, 13, width=340)[1], "Resume"
        )
        for number, (label, action) in enumerate(entries.items()):
            ui.button(FRect(body.x, body.y + 46 * number, body.w, 38), label, action)
        ui.text(
            note,
            body.bottomleft,
            13,
            ui.theme.danger if trouble else ui.theme.dim,
            "regular",
            "bottomleft",
            body.w,
            True,
        )


class StandingOrders(Dialog):
    """The dialog of a ship's standing orders. Changing one keeps the order that is being drafted."""

    def __init__(self, app: App, battle: Battle, give_aside: Callable[[str], bool]) -> None:
        """`give_aside` gives an order, and returns whether the same decision is still open."""
        super().__init__(app)
        self.battle = battle
        self.give_aside = give_aside

    def _give(self, order: str) -> None:
        if not self.give_aside(order):
            self.app.close()

    def draw(self, ui: Controls) -> None:
        decision = self.battle.decision
        assert decision
        ship = self.battle.board.ships[decision.ship]
        topics = defaultdict[str, dict[str, str]](dict)
        for order in standing_orders(ship):
            topics[order.topic][order.choice] = str(order)
        body, _ = self.frame(ui, f"Standing orders: {ship.name}", 520, 40 * len(topics))
        for number, (topic, orders) in enumerate(topics.items()):
            label, tip, words = asset("glossary")["standing"][topic]
            options = {words.get(choice, choice.capitalize()): order for choice, order in orders.items()}
            ui.choice(
                labelled(ui, body, number, label, tip),
                label,
                options,
                orders[getattr(ship.standing, topic)],
                self._give,
            )
