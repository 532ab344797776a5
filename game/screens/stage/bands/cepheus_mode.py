"""The Cepheus rules in the window."""

from typing import Any

from game.engine.view import ActingView
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.reactions import Threat
from game.rules.offers import offers_of
from game.screens.stage.bands.cepheus_orders import Stations
from game.screens.stage.bands.track_mode import TrackMode
from game.screens.stage.mode import Give, Prompt
from game.screens.stage.prompts import Choose
from game.ui.nodes import Node
from game.ui.room import Room


class CepheusMode(TrackMode[CepheusBoard]):
    name = "cepheus"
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
            return Stations(self, decision, give)
        described = {str(offer.order): (offer.title, offer.about) for offer in offers_of(decision).legal}
        return Choose(decision, give, described.__getitem__, first=len(described) - 1)

    def view(self, room: Room, prompt: Prompt | None) -> Node:
        self.track.drafted_targets = {prompt.index: prompt.draft.target} if isinstance(prompt, Stations) else {}
        return super().view(room, prompt)
