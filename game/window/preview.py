"""A match before it starts: a picture of the board, with the objectives and the simulated odds."""

from game.content.catalogue import AnyScenario
from game.drawing.rect import Rect
from game.engine.view import Onlooker
from game.play.battle import Battle
from game.window.controls import Controls
from game.window.estimate import Estimate
from game.window.modes import open_mode

ODDS = 40  # the height of their two lines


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

    def draw(self, ui: Controls, rect: Rect, blank: str = "") -> Rect:
        """Draw the title, the briefing (or `blank`) and the board. Return where the board is."""
        scenario = self.scenario
        theme = ui.theme
        ui.text(scenario.title, rect.topleft, 24, theme.accent, "bold", width=rect.w - 170)
        text = " ".join([scenario.briefing or blank, *scenario.warnings()[:2]])
        top = ui.text(text, (rect.x, rect.y + 40), 14, width=rect.w, wrap=True).bottom + 10
        picture = Rect(rect.x, top, rect.w, max(40, rect.bottom - top - ODDS))
        self.mode.scene.draw(ui, picture)
        ui.box(picture, None, theme.edge)
        ui.notices_at = Rect(picture.x, picture.bottom - 48, picture.w, 44)
        odds = Rect(rect.x, picture.bottom + 4, rect.w, ODDS - 4)
        risks = self.estimate.risks()
        ui.text(str(self.estimate), odds.topleft, 13, theme.dim, width=odds.w)
        ui.text(next(iter(risks), ""), (odds.x, odds.y + 18), 13, theme.dim, width=odds.w)
        ui.tip(
            odds,
            "\n".join(
                ["Computer players fight this match in the background. A person counts as a captain.", *risks[1:]]
            ),
        )
        for number, goal in enumerate(self.mode.board.goals[:4]):
            corner = picture.right - 6, picture.y + self.mode.goals_at + 24 * number
            ui.tag(f"{scenario.sides[goal.side].name}: {goal.text}", corner, theme.side(goal.side), anchor="topright")
        return picture
