"""The Cepheus rules in the window."""

from functools import partial
from typing import Any

from pygame import FRect

from game.drawing.playback import Playback
from game.engine.view import ActingView
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.reactions import reaction_check
from game.rules.bands.cepheus.sheet import CepheusShip
from game.window.bands.cepheus_crew import CrewList
from game.window.bands.cepheus_orders import Stations
from game.window.bands.cepheus_sheet import draw_sheet
from game.window.bands.track_mode import TrackMode
from game.window.controls import Controls
from game.window.mode import Give, Prompt
from game.window.prompts import Choose


class CepheusMode(TrackMode[CepheusBoard]):
    name = "cepheus"
    foot = 232
    options = {
        "strict": (
            "Strict rules",
            "As printed: each weapon rolls its own damage, and Thrust does not help to change range.",
        )
    }

    def __init__(self, playback: Playback[CepheusBoard]) -> None:
        super().__init__(playback)
        self._crew: CrewList | None = None

    def show_crew(self, prompt: Stations | None) -> None:
        self._crew = CrewList(prompt) if prompt else None

    def prompt(self, view: ActingView[Any], give: Give) -> Prompt:
        decision = view.decision
        if decision.kind == "orders":
            return Stations(self, decision, give)
        return Choose(
            decision, give, partial(_reaction, self.board.ships[decision.ship]), first=len(decision.options) - 1
        )

    def draw_sheet(self, ui: Controls, rect: FRect, index: int) -> float:
        return draw_sheet(ui, rect, self.board, index)

    def draw_board(self, ui: Controls, rect: FRect, prompt: Prompt | None) -> None:
        if self._crew and self._crew.prompt is prompt:
            self._crew.draw(ui, rect)
        else:
            super().draw_board(ui, rect, prompt)


def _reaction(ship: CepheusShip, option: str) -> tuple[str, str]:
    checks = {name: reaction_check(ship, name) for name in option.split(", ") if name != "pass"}
    label = " and ".join(f"{name} {check.chance():.0%}" if check else name for name, check in checks.items())
    return label.capitalize() or "No reaction", " ".join(
        f"{name.capitalize()}: {check}." for name, check in checks.items() if check
    )
