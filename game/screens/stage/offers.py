"""Choosing among offers: the captain's suggestion, and a line for each station that opens to the rest."""

from functools import partial
from typing import Any

from game.captains import hire
from game.engine.checks import signed
from game.engine.orders import Order
from game.engine.view import ActingView
from game.rules.offers import Offer, offers_of
from game.screens.stage.mode import Give, Mode, Prompt
from game.screens.stage.stations import id_of, station_line, station_words
from game.ui.nodes import Node
from game.ui.parts import Folds
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, keys, text
from game.words import listed


def _figures(offer: Offer) -> list[str]:
    """Return an offer's cost and its odds."""
    figures = []
    if offer.cost:
        figures.append(f"costs {offer.cost}" if offer.cost > 0 else f"earns {-offer.cost}")
    if offer.odds and not offer.barred:
        figures.append(f"{offer.odds.chance():.0%}")
    return figures


def _about(offer: Offer) -> str:
    return f"{offer.about} {offer.odds}." if offer.odds else offer.about


class OfferPrompt(Prompt):
    most_in_one_list = 8  # more offers are folded away in their stations

    def __init__(
        self, mode: Mode[Any], view: ActingView[Any], give: Give, left_to_the_crew: dict[int, int] | None = None
    ) -> None:
        """`left_to_the_crew` outlasts the prompt. It has the last turn in which each ship took its suggestions."""
        super().__init__(view.decision, give)
        self.mode = mode
        self.left_to_the_crew = {} if left_to_the_crew is None else left_to_the_crew
        self.offers = offers_of(view.decision)
        self.rows = self.offers.rows()
        captain = hire("captain", mode.name)
        assert captain
        order = captain.decide(view)
        self.suggested = self.offers.all[self.offers.read(order) if isinstance(order, str) else order]
        self.offer = self.suggested  # the one that is chosen
        self.folds = Folds[str]()

    def line(self) -> str:
        return f"{self.decision.prompt} {'Chosen' if self.edited else 'Suggested'}: {self.label(self.offer)}."

    def order(self) -> str:
        return str(self.offer.order)

    def automatic(self) -> Order | None:
        return self.suggested.order if self.left_to_the_crew.get(self.index) == self.mode.board.turn else None

    @property
    def edited(self) -> bool:
        return self.offer is not self.suggested

    def undo(self) -> None:
        self.offer = self.suggested

    def adopt(self, order: str) -> None:
        if order in self.offers:
            self._show(self.offers.all[self.offers.read(order)])

    def _choose(self, offer: Offer) -> None:
        self.offer = offer

    def _show(self, offer: Offer) -> None:
        """Choose an offer, and open its station."""
        self.offer = offer
        self.folds.opened = offer.row if self.edited else None

    def _step(self, way: int) -> None:
        legal = self.offers.legal
        self._show(legal[(legal.index(self.offer) + way) % len(legal)])

    def name(self, offer: Offer) -> str:
        name = offer.label or str(offer.order).capitalize()
        return f"{name} {signed(offer.amount)}" if offer.amount else name

    def label(self, offer: Offer) -> str:
        return ", ".join([self.name(offer), *_figures(offer)])

    def explanation(self, offer: Offer) -> Child:
        return self.mode.dice_of(offer.odds), text(_about(offer), "dim")

    def controls(self, room: Room) -> Child:
        steps = keys({"←": partial(self._step, -1), "→": partial(self._step, 1)})
        if len(self.offers.all) <= self.most_in_one_list or len(self.rows) == 1:
            lists = [(text(title, "dim"), self._buttons(offers)) for title, offers in self.rows.items()]
            return column(lists, self.explanation(self.offer), steps, gap=4)
        return column(self._suggestion(), self.stations(), steps, gap=4)

    def _suggestion(self) -> Child:
        offer = self.suggested
        content = column(
            text(f"Suggested: {offer.row}", "dim"), text(self.label(offer), size=16, face="bold"), gap=0, grow=1
        )
        label = f"Suggested: {offer.row}, {self.label(offer)}"
        return button("Suggested", label, self.undo, content, chosen=not self.edited), self.explanation(offer)

    def stations(self) -> Child:
        return [self._station(title, offers) for title, offers in self.rows.items()]

    def _station(self, title: str, offers: list[Offer]) -> Child:
        """A station with a single offer has nothing to open."""
        is_chosen = self.offer.row == title
        explanation = self.explanation(self.offer) if is_chosen and self.edited else None
        if len(offers) == 1:
            words = station_words(title, self.name(offers[0]), ", ".join(_figures(offers[0])))
            return self._button(offers[0], words), explanation
        inside = (self._buttons(offers), explanation) if self.folds.opened == title else None
        if is_chosen:
            return station_line(self.folds, title, self.label(self.offer), inside, tone="accent")
        names = [self.name(offer) for offer in offers if not offer.barred]
        return station_line(self.folds, title, listed(names, 3) if names else "Nothing just now", inside, tone="dim")

    def _buttons(self, offers: list[Offer]) -> Node:
        return grid(map(self._button, offers), least=150, gap=4)

    def _button(self, offer: Offer, content: Child = None) -> Node:
        return button(
            id_of(offer.order),
            self.label(offer),
            partial(self._choose, offer),
            content,
            tip=_about(offer),
            chosen=offer is self.offer,
            barred=f"Not now: {offer.barred.words}." if offer.barred else "",
        )
