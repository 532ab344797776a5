"""The Cepheus rules in the window."""

from typing import Any

from game.drawing.rect import Rect

from game.engine.view import ActingView
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.reactions import Threat
from game.rules.offers import offers_of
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
            "As printed: each weapon rolls its own damage, Thrust does not help to change range, "
            "and people are wounded and armed as in the SRD.",
        )
    }

    def prompt(self, view: ActingView[Any], give: Give) -> Prompt:
        decision = view.decision
        if decision.kind != Threat.KIND:
            return Stations(self.board, self.track, decision, give)
        described = {str(offer.order): (offer.title, offer.about) for offer in offers_of(decision).legal}
        return Choose(decision, give, described.__getitem__, first=len(described) - 1)

    def draw_sheet(self, ui: Controls, rect: Rect, index: int) -> float:
        return draw_sheet(ui, rect, self.board, index)

    def draw_board(self, ui: Controls, rect: Rect, prompt: Prompt | None) -> None:
        self.track.drafted_targets = {prompt.index: prompt.draft.target} if isinstance(prompt, Stations) else {}
        if isinstance(prompt, Stations) and prompt.crew_list.is_open:
            prompt.crew_list.draw(ui, rect)
        else:
            super().draw_board(ui, rect, prompt)
