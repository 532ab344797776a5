"""How a run ended."""

from game.campaign.prospects import about_system
from game.campaign.run import Stage
from game.campaign.saves import SavedRun
from game.screens.app import App
from game.screens.campaign.situation import Situation
from game.screens.campaign.star_map import star_map
from game.ui.nodes import Action, Node
from game.ui.room import Room
from game.ui.widgets import Child, button, heading, text


class Ending(Situation):
    def __init__(self, app: App, saved: SavedRun, start_again: Action) -> None:
        super().__init__(app, saved)
        self.start_again = start_again

    def view(self, room: Room) -> Child:
        run = self.run
        is_won = run.stage is Stage.WON
        return (
            heading("The run is won" if is_won else "The run is over", 2, "accent" if is_won else "danger", size=30),
            [text(entry.text, size=16) for entry in run.log[-1:]],
            text(run.tally(), "dim"),
            star_map(run, room, lambda system: self.app.notify(about_system(run, system))),
        )

    def onward(self) -> Node:
        return button("Another run", "Another run", self.start_again, key="Enter", kind="primary")
