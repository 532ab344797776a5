"""The part of a run's screen that changes with what is being done."""

from collections.abc import Callable
from functools import partial

from game.campaign.prospects import Step
from game.campaign.saves import SavedRun
from game.screens.app import App
from game.ui.nodes import Action, Node
from game.ui.room import Room
from game.ui.widgets import Child

Doing = Callable[[Step], Action]
"""It makes a button's action of a step of the run."""


class Situation:
    """A port, a meeting, a briefing or the ending. It is made anew whenever the run changes."""

    def __init__(self, app: App, saved: SavedRun) -> None:
        self.app = app
        self.saved = saved
        self.run = saved.run

    def doing(self, step: Step) -> Action:
        """Return an action that takes a step of the run, saves it and shows what came of it."""
        return partial(self._do, step)

    def _do(self, step: Step) -> None:
        try:
            self.saved.do(step)
        finally:
            self.app.screens[-1].refresh()

    def update(self, seconds: float) -> bool:
        return False

    def view(self, room: Room) -> Child:
        raise NotImplementedError

    def onward(self) -> Node | None:
        """Return the main button."""
        raise NotImplementedError
