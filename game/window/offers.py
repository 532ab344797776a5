"""Choosing among offers: a row of buttons for each station, with the captain's choice lit."""

from functools import partial
from typing import Any

from game.captains import hire
from game.drawing.rect import Rect
from game.engine.view import ActingView
from game.rules.offers import Offer, offers_of
from game.window.controls import Controls, Row, Style
from game.window.mode import Give, Prompt

PITCH = 30  # from one row to the next, at most
HEADING_WIDTH = 78


def _tooltip(offer: Offer) -> str:
    sentences = [offer.about]
    if offer.barred:
        sentences.insert(0, f"Not now: {offer.barred.words}.")
    if offer.odds:
        sentences.append(f"{offer.odds}.")
    return " ".join(sentences)


class OfferPrompt(Prompt):
    def __init__(self, rules: str, view: ActingView[Any], give: Give) -> None:
        super().__init__(view.decision, give)
        self.offers = offers_of(view.decision)
        self.rows = self.offers.rows()
        captain = hire("captain", rules)
        assert captain
        self.suggested = self.offers.all[self.offers.read(str(captain.decide(view)))]
        self.offer = self.suggested  # the one that is chosen

    def line(self) -> str:
        return f"{self.decision.prompt} {'Chosen' if self.edited else 'Suggested'}: {self.offer.title}."

    def order(self) -> str:
        return str(self.offer.order)

    @property
    def edited(self) -> bool:
        return self.offer is not self.suggested

    def undo(self) -> None:
        self.offer = self.suggested

    def adopt(self, order: str) -> None:
        if order in self.offers:
            self.offer = self.offers.all[self.offers.read(order)]

    def _choose(self, offer: Offer) -> None:
        self.offer = offer

    def _step(self, way: int) -> None:
        legal = self.offers.legal
        self.offer = legal[(legal.index(self.offer) + way) % len(legal)]

    def draw_controls(self, ui: Controls, rect: Rect) -> None:
        ui.keys["←"] = partial(self._step, -1)
        ui.keys["→"] = partial(self._step, 1)
        pitch = min(PITCH, (rect.h + 4) / len(self.rows))
        for number, (heading, offers) in enumerate(self.rows.items()):
            row = Row(Rect(rect.x, rect.y + pitch * number, rect.w, pitch - 3))
            ui.text(heading, row.take(HEADING_WIDTH).midleft, 13, ui.theme.dim, anchor="midleft")
            if number == 0:
                self.end_first_row(ui, row)
            self._draw_buttons(ui, row, offers)

    def end_first_row(self, ui: Controls, row: Row) -> None:
        """Draw any button that is no offer."""

    def _draw_buttons(self, ui: Controls, row: Row, offers: list[Offer]) -> None:
        titles = [offer.title for offer in offers]
        roomy = sum(ui.measure(title, 12)[0] + 12 for title in titles) < row.rest.w
        size = 12 if roomy else 10.5
        places = row.share((ui.measure(title, size)[0] + 16 for title in titles), 3)
        for offer, title, place in zip(offers, titles, places, strict=True):
            style: Style = "chosen" if offer is self.offer else "plain"
            press = None if offer.barred else partial(self._choose, offer)
            ui.button(place, title, press, tip=_tooltip(offer), style=style, size=size, name=str(offer.order))

    def draw_notes(self, ui: Controls, rect: Rect) -> float:
        text = f"{self.offer.row}: {self.offer.title}. {self.offer.about}"
        return ui.text(text, (rect.x, rect.y + 6), 12, width=rect.w, wrap=True).bottom + 6
