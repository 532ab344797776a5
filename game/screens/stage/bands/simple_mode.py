"""The window for the rule sets that are played an action at a time."""

from typing import Any

from game.drawing.playback import Playback
from game.engine.view import ActingView
from game.rules.bands.board import SimpleBoard
from game.screens.stage.bands.track_mode import TrackMode
from game.screens.stage.bands.turns import TrackOffers
from game.screens.stage.mode import Give, Prompt


class SimpleMode(TrackMode[SimpleBoard[Any]]):
    def __init__(self, playback: Playback[SimpleBoard[Any]]) -> None:
        super().__init__(playback)
        self.left_to_the_crew: dict[int, int] = {}  # for each ship, the last turn in which it took its suggestions

    def take_back(self) -> None:
        self.left_to_the_crew.clear()

    def prompt(self, view: ActingView[Any], give: Give) -> Prompt:
        return TrackOffers(self, self.left_to_the_crew, view, give)


class LiteMode(SimpleMode):
    name = "lite"


class CommandMode(SimpleMode):
    name = "command"
