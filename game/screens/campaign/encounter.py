"""Strangers who are met on a jump."""

from game.campaign import encounters, staging
from game.campaign.prospects import Answers
from game.campaign.saves import SavedRun
from game.screens.app import App
from game.screens.campaign.market import Stalls
from game.screens.campaign.situation import Situation
from game.screens.pictures import class_picture
from game.ui.nodes import Node
from game.ui.parts import card
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, heading, text


class Meeting(Situation):
    def __init__(self, app: App, saved: SavedRun) -> None:
        super().__init__(app, saved)
        self.answers = Answers(self.run)
        self.encounter = encounter = self.answers.encounter
        self.stalls = Stalls(self.run, self.doing, encounter.market) if encounter.trades else None

    def update(self, seconds: float) -> bool:
        return self.answers.update(seconds)

    def _stranger(self, name: str, kind: str, size: float) -> Node:
        design = self.run.campaign.designs[kind]
        art = class_picture(self.app.theme, design, size, side=1)
        return column(art, text(name, 1, face="bold"), text(design.title, "dim"), gap=0, align="center")

    def view(self, room: Room) -> Child:
        encounter = self.encounter
        enemies = encounter.enemies
        size = 160 if room.wide and not self.stalls else 64
        ships = [self._stranger(name, kind, size) for name, kind in zip(enemies.names, enemies.classes, strict=True)]
        answers = [
            column(button(name, name, step and self.doing(step), key=str(key), kind="large"), text(terms, "dim"), gap=2)
            for key, (name, terms, step) in enumerate(self.answers, 1)
        ]
        return (
            heading(encounter.title, 2, "accent", size=20),
            card(grid(ships, least=size + 30)),
            text(f"{encounter.text} You meet {staging.enemies_in_words(self.run.campaign, enemies)}.".strip()),
            text(encounters.mood(encounter), "danger" if encounter.attacks else "accent", face="bold", live=True),
            grid(answers, least=150, gap=10),
            self.stalls.view() if self.stalls else None,
        )

    def onward(self) -> Node | None:
        if self.encounter.attacks:
            return None
        return button("Go on", "Go on", self.doing(encounters.go_on), key="Enter", kind="primary", width=120)
