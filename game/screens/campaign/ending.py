"""How a run ended."""

from game.campaign.run import Run, Stage
from game.drawing.rect import Rect
from game.drawing.starmap import draw_star_map
from game.screens.campaign.page import Do, Page, split_foot
from game.screens.controls import Action, Controls


class Ending(Page):
    def __init__(self, run: Run, do: Do, start_again: Action) -> None:
        super().__init__(run, do)
        self.start_again = start_again

    def draw(self, ui: Controls, rect: Rect) -> None:
        run = self.run
        theme = ui.theme
        body, foot = split_foot(rect)
        won = run.stage is Stage.WON
        heading = "The run is won" if won else "The run is over"
        top = ui.text(heading, body.topleft, 30, theme.accent if won else theme.danger, "bold").bottom + 4
        top = ui.text(run.log[-1].text if run.log else "", (body.x, top), 16, width=body.w, wrap=True).bottom + 8
        top = ui.text(run.tally(), (body.x, top), 14, theme.dim, width=body.w).bottom + 12
        draw_star_map(ui, Rect(body.x, top, body.w, max(120, body.bottom - top)), run)
        ui.button(foot.take_last(180), "Another run", self.start_again, key="Enter", style="primary", size=16)
