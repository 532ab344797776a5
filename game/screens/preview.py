"""A match before it starts: a picture of the board, with the objectives and the simulated odds."""

from game.content.catalogue import AnyScenario
from game.engine.view import Onlooker
from game.play.battle import Battle
from game.play.estimate import Estimate
from game.screens.stage.modes import open_mode
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.widgets import board, column, text

MOST_NAMED = 24  # ships, for a screen reader
_ABOUT_ODDS = "Computer players fight this match in the background. A person counts as a captain."


class Preview:
    def __init__(self, scenario: AnyScenario, players: list[str]) -> None:
        """The odds follow any change to the list of players."""
        self.scenario = scenario
        self.players = players
        self.estimate = Estimate(scenario, players)
        self.mode = open_mode(scenario.rules, Battle(scenario, begin=False).account(Onlooker.PUBLIC))
        self.mode.scene.overview(whole_tracks=False)

    def update(self, seconds: float) -> bool:
        if self.estimate.chosen != self.players:
            self.estimate = Estimate(self.scenario, self.players)
            return True
        return self.estimate.update(seconds)

    def _draw(self, easel: Easel) -> None:
        self.mode.scene.draw(easel, easel.area)

    def briefing(self, blank: str = "") -> Node:
        return text(" ".join([self.scenario.briefing or blank, *self.scenario.warnings()[:2]]))

    def picture(self) -> Node:
        """The board as the battle begins, which takes whatever room is spare."""
        ships = [
            f"{ship.name}, a {ship.design.title}, of {self.mode.board.sides[ship.side]}."
            for ship in self.mode.board.ships
        ]
        return board("board", "The battle as it begins", self._draw, ships[:MOST_NAMED], grow=1, height=240)

    def goals(self) -> Node:
        sides = self.scenario.sides
        return column(
            [text(f"{sides[goal.side].name}: {goal.text}", goal.side) for goal in self.mode.board.goals], gap=2
        )

    def odds(self) -> Node:
        risks = [text(risk, "dim") for risk in self.estimate.risks()]
        return column(text(str(self.estimate), tip=_ABOUT_ODDS), risks, gap=2)
