"""The star map, with the contracts that are one jump ahead."""

from collections.abc import Callable
from functools import partial

from game.campaign import days, staging
from game.campaign.run import Run, money
from game.drawing.rect import Rect
from game.drawing.starmap import draw_star_map
from game.drawing.theme import Colour, Theme
from game.play.estimate import Estimate
from game.play.risks import Risk
from game.screens.campaign.page import Do, Page, draw_choice_card
from game.screens.controls import Controls, Row, Spot
from game.words import sentence, sentence_case

CARD = 206  # its height
LOW_RISK = 0.9  # a captain's chance to win, at least
FAIR_RISK = 0.7
_STRENGTHS = {-1: " Weaker enemies, for less pay.", 0: "", 1: " Stronger enemies, for more pay."}
WIDEST_CARD = 520


class Offer:
    """A contract's battle, as it would be after a week in jump if the ship left now."""

    def __init__(self, run: Run, number: int) -> None:
        self.system = run.systems[number]
        self.contract = run.contract_of(self.system)
        self.fight = staging.contract_fight(run, number)
        self.enemies = staging.opposition(run, self.fight)
        self.estimate = Estimate.of_captains(staging.scenario_of(run, self.fight))

    def odds(self) -> str:
        odds = self.estimate.odds
        words = self.estimate.first_sides_chance()
        if self.estimate.first_sides_share is None:
            return words
        deaths = sum(
            count
            for (ship, risk), count in odds.risks.items()
            if ship.has_characters and (ship.side, risk) == (staging.US, Risk.DEATH)
        )
        return f"{words}; crew fall in {deaths / len(odds.outcomes):.0%}" if deaths else words


def _risk(theme: Theme, estimate: Estimate) -> tuple[str, Colour]:
    if (chance := estimate.first_sides_share) is None:
        return "", theme.dim
    if chance >= LOW_RISK:
        return "Low risk", theme.accent
    return ("Fair risk", theme.thrust) if chance >= FAIR_RISK else ("High risk", theme.danger)


class Contracts(Page):
    def __init__(self, run: Run, do: Do, chosen: Callable[[], int | None], choose: Callable[[int], None]) -> None:
        super().__init__(run, do)
        self.chosen = chosen
        self.choose = choose
        arriving = days.on_arrival(run)
        self.offers = {number: Offer(arriving, number) for number in run.here.ahead}

    def update(self, seconds: float) -> bool:
        news = [offer.estimate.update(seconds) for offer in self.offers.values()]
        return any(news)

    def draw(self, ui: Controls, rect: Rect) -> None:
        run = self.run
        chart = Rect.at(rect.topleft, (rect.w, rect.h - CARD - 10))
        for number, point in draw_star_map(ui, chart, run, self.chosen()).items():
            system = run.systems[number]
            tip = f"{system.name}: {run.contract_of(system).title}.{_STRENGTHS[system.risk]}" if number else system.name
            choose = partial(self._pick, number) if number in self.offers else None
            ui.spot(Spot(Rect.at(point, (44, 36), "center"), f"System {system.name}", tip=tip, click=choose))
        row = Row(Rect(rect.x, rect.bottom - CARD, rect.w + 10, CARD))
        places = row.share([WIDEST_CARD] * len(self.offers), 10)
        for key, (place, (number, offer)) in enumerate(zip(places, self.offers.items(), strict=True), 1):
            self._draw_card(ui, place, number, offer, key)

    def _pick(self, number: int, _: object) -> None:
        self.choose(number)

    def _draw_card(self, ui: Controls, rect: Rect, number: int, offer: Offer, key: int) -> None:
        theme = ui.theme
        contract = offer.contract
        choose = partial(self.choose, number)
        tip = "\n".join([contract.text, sentence(offer.enemies), *offer.estimate.risks()[:1]])
        draw_choice_card(ui, Spot(rect, f"Contract {key}", choose, tip), key, number == self.chosen())
        inside = rect.inflate(-24, -18)
        pay = ui.text(
            money(offer.fight.pay) if offer.fight.pay else "", inside.topright, 13, theme.thrust, "bold", "topright"
        )
        kind = f"{contract.kind.capitalize()} at {offer.system.name}"
        ui.text(kind, inside.topleft, 13, theme.dim, width=pay.x - inside.x - 6)
        top = ui.text(contract.title, (inside.x, inside.y + 19), 16, face="bold", width=inside.w).bottom + 2
        ui.paragraph(contract.text, Rect(inside.x, top, inside.w, inside.bottom - top - 56), 12, theme.dim)
        ui.text(sentence_case(offer.enemies), (inside.x, inside.bottom - 55), 12.5, width=inside.w)
        risk, colour = _risk(theme, offer.estimate)
        ui.text(risk, (inside.x, inside.bottom - 18), 12.5, colour, "bold", "bottomleft")
        ui.text(offer.odds(), inside.bottomleft, 12.5, theme.dim, anchor="bottomleft", width=inside.w)
