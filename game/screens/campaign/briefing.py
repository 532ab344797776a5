"""The battle that is next, before it is fought."""

from functools import partial

from game.campaign import staging
from game.campaign.saves import SavedRun
from game.captains import HUMAN
from game.engine.money import money
from game.screens.app import App
from game.screens.campaign.battle import RunBattle
from game.screens.campaign.situation import Situation
from game.screens.preview import Preview
from game.ui.nodes import Node
from game.ui.parts import card
from game.ui.room import Room
from game.ui.widgets import Child, button, column, heading, row, text


class Briefing(Situation):
    def __init__(self, app: App, saved: SavedRun) -> None:
        super().__init__(app, saved)
        run = self.run
        assert run.fight
        self.has_begun = saved.battle_has_begun
        self.pay = run.fight.pay
        self.idea = run.campaign.idea_at(run.here.jump) if run.fight.for_contract else None
        self.preview = Preview(staging.scenario_of(run, run.fight), staging.players_of(run, run.fight, HUMAN))
        self.stakes = staging.stakes(run, run.fight)

    def _fight(self, left_to_the_captain: bool) -> None:
        self.app.open(RunBattle(self.app, self.saved, left_to_the_captain))

    def update(self, seconds: float) -> bool:
        return self.preview.update(seconds)

    def view(self, room: Room) -> Child:
        idea = self.idea
        preview = self.preview
        title = heading(preview.scenario.title, 2, "accent", size=20, grow=1, width=160)
        tip = "The computer flies your ship, at speed. The roster gives it back to you at any time."
        leave = button("Leave it to the captain", "Leave it to the captain", partial(self._fight, True), tip=tip)
        return (
            row(title, text(f"Pays {money(self.pay)}", "thrust", face="bold") if self.pay else None, wrap=True),
            preview.briefing(),
            card(heading(f"New idea: {idea.title}", 3, "accent"), text(idea.text)) if idea else None,
            preview.picture(),
            column(preview.goals(), preview.odds()),
            row(text(self.stakes, grow=1, width=300), leave, wrap=True),
        )

    def onward(self) -> Node:
        label = "Back to the battle" if self.has_begun else "To battle"
        return button("To battle", label, partial(self._fight, False), key="Enter", kind="primary")
