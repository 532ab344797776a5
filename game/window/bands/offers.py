"""Choosing among offers: a row of buttons for each station, with the captain's choice lit."""

from functools import partial
from typing import TYPE_CHECKING, Any

from pygame import FRect

from game.captains import hire
from game.drawing.canvas import Point
from game.engine.view import ActingView
from game.rules.bands.offers import Offer, Offers
from game.rules.bands.rounds import FREE
from game.window.controls import Controls, Row, Style
from game.window.mode import Give, Prompt

if TYPE_CHECKING:
    from game.window.bands.sheet_mode import SheetMode

PITCH, ROW_LABEL = 30, 78


class OfferPrompt(Prompt):
    def __init__(self, mode: "SheetMode", view: ActingView[Any], give: Give) -> None:
        decision = view.decision
        super().__init__(decision, give)
        assert isinstance(decision.options, Offers)
        self.mode, self.offers, self.rows = mode, decision.options, decision.options.rows()
        captain = hire("captain", mode.name)
        assert captain
        self._pressed = ""
        self.chosen = self.suggested = str(captain.decide(view))

    @property
    def offer(self) -> Offer:
        return self.offers.all[self.chosen]

    def line(self) -> str:
        return f"{self.decision.prompt} {'Chosen' if self.edited else 'Suggested'}: {self.offer.title}."

    def order(self) -> str:
        return self.chosen

    @property
    def edited(self) -> bool:
        return self.chosen != self.suggested

    def undo(self) -> None:
        self.chosen = self.suggested

    def adopt(self, order: str) -> None:
        self.chosen = order if order in self.offers else self.chosen

    def automatic(self) -> str | None:
        return self.suggested if self.mode.left_to_the_crew.get(self.decision.ship) == self.mode.board.turn else None

    def _leave_to_the_crew(self) -> None:
        self.mode.left_to_the_crew[self.decision.ship] = self.mode.board.turn
        self.commit()

    def _press(self, order: str) -> None:
        if order == self.chosen == self._pressed:
            self.commit()
        self.chosen = self._pressed = order

    def _step(self, way: int) -> None:
        self.chosen = self.offers[(self.offers.index(self.chosen) + way) % len(self.offers)]

    def click(self, point: Point) -> bool:
        board, picked = self.mode.board, self.mode.track.ship_at(point)
        others = set(board.enemies(self.decision.ship)) - {board.target_of(self.decision.ship)}
        if self.decision.kind != "action" or picked is None or picked not in others:
            return False
        self.give(f"target {picked + 1}")
        return True

    def draw_controls(self, ui: Controls, rect: FRect) -> None:
        ui.keys["←"], ui.keys["→"] = partial(self._step, -1), partial(self._step, 1)
        pitch = min(PITCH, (rect.h + 4) / len(self.rows))
        for number, (title, offers) in enumerate(self.rows.items()):
            row = Row(FRect(rect.x, rect.y + pitch * number, rect.w, pitch - 3))
            ui.text(title, row.take(ROW_LABEL).midleft, 13, ui.theme.dim, anchor="midleft")
            if title == FREE:
                tip = "Commit, then take this ship's suggestions for the rest of the round."
                ui.button(
                    row.take_last(130), "Leave it to the crew", self._leave_to_the_crew, key="End", tip=tip, size=12
                )
            size = 12 if sum(ui.measure(each.title, 12)[0] + 12 for each in offers) < row.rest.w else 10.5
            places = row.share((ui.measure(each.title, size)[0] + 16 for each in offers), 3)
            for offer, place in zip(offers, places, strict=True):
                style: Style = "chosen" if offer.order == self.chosen else "plain"
                action = None if offer.barred else partial(self._press, offer.order)
                why = f"Not now: {offer.barred}. " if offer.barred else ""
                tip = why + offer.about + (f" {offer.odds}." if offer.odds else "")
                ui.button(place, offer.title, action, tip=tip, style=style, size=size, name=offer.order)

    def draw_over(self, ui: Controls) -> None:
        target, cards = self.mode.board.target_of(self.decision.ship), self.mode.track.cards
        if self.decision.kind == "action" and target in cards:
            ui.box(cards[target].inflate(6, 6), None, ui.theme.accent, 8)

    def draw_notes(self, ui: Controls, rect: FRect) -> float:
        text = f"{self.offer.row}: {self.offer.title}. {self.offer.about}"
        return ui.text(text, (rect.x, rect.y + 6), 12, width=rect.w, wrap=True).bottom + 6
