"""The narrative rules in the window, with their dice shown as symbols."""

from typing import Any

from game.drawing.symbol_dice import die
from game.engine.view import ActingView
from game.rules.bands.narrative.dice import FACES, Pool
from game.rules.offers import Offer
from game.screens.pictures import badge
from game.screens.stage.bands.simple_mode import SimpleMode
from game.screens.stage.bands.turns import TrackOffers
from game.screens.stage.mode import Give, Prompt
from game.ui.nodes import Node
from game.ui.widgets import Child, column, picture, row, text

DIE = 28
RECENT = 40  # events, in which to look for the last roll
_WORDS = {"S": "success", "F": "failure", "B": "boon", "N": "bane", "X": "breakthrough"}
_KEY = "A star is a success and a cross a failure. Up is a boon and down a bane. A ringed star is a breakthrough."


def _face(kind: str, symbols: str) -> Node:
    words = " and ".join(_WORDS[symbol] for symbol in symbols) or "blank"
    return picture(die(kind, symbols), DIE, f"{kind.capitalize()} die: {words}")


class PoolOffers(TrackOffers):
    def explanation(self, offer: Offer) -> Child:
        """The words name the dice that the picture shows."""
        if not isinstance(offer.odds, Pool):
            return super().explanation(offer)
        dice = [picture(die(kind), DIE) for kind, count in offer.odds.counts.items() for _ in range(count)]
        return row(dice, gap=2, wrap=True), super().explanation(offer)


class NarrativeMode(SimpleMode):
    name = "narrative"

    def prompt(self, view: ActingView[Any], give: Give) -> Prompt:
        return PoolOffers(self, self.left_to_the_crew, view, give)

    def die_faces(self, kind: str) -> list[Node]:
        return [_face(kind, symbols) for symbols in FACES.get(kind, ())]

    def figures(self, prompt: Prompt | None) -> Child:
        return super().figures(prompt), self._last_roll()

    def _last_roll(self) -> Node | None:
        events = self.playback.account.between(max(0, self.playback.shown - RECENT), self.playback.shown)
        last = next((event for event in reversed(events) if event.roll and event.roll.faces), None)
        if last is None or last.roll is None:
            return None
        roller = last.ships[0]
        return column(
            row(badge(self.theme, roller, self.board.ships[roller].side, size=20), text(last.text, grow=1)),
            row([_face(kind, symbols) for kind, symbols in last.roll.faces], gap=2, wrap=True),
            text(_KEY, "dim"),
            gap=4,
        )
