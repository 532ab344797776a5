"""What a port has on offer, in columns."""

from functools import partial

from game.campaign import port
from game.campaign.port import Deal
from game.campaign.run import Run, money
from game.drawing.rect import Rect
from game.screens.campaign.page import Do, Page, draw_caption
from game.screens.controls import Controls, Row

PITCH = 82
BUTTON = 140


class Deals(Page):
    def __init__(self, run: Run, do: Do, columns: dict[str, tuple[list[Deal], str]]) -> None:
        """Each column has a heading, its deals, and what to say if there are none."""
        super().__init__(run, do)
        self.columns = columns

    def draw(self, ui: Controls, rect: Rect) -> None:
        places = Row(Rect.at(rect.topleft, (rect.w + 20, rect.h))).share([rect.w] * len(self.columns), 20)
        for place, (heading, (deals, blank)) in zip(places, self.columns.items(), strict=True):
            top = draw_caption(ui, heading, place.topleft) + 2
            if not deals:
                ui.text(blank, (place.x, top), 14, ui.theme.dim, width=place.w, wrap=True)
            pitch = min(PITCH, (place.bottom - top) / max(1, len(deals)))
            for line, deal in enumerate(deals):
                self._draw_deal(ui, Rect(place.x, top + pitch * line, place.w, pitch - 6), deal)

    def _draw_deal(self, ui: Controls, rect: Rect, deal: Deal) -> None:
        run = self.run
        theme = ui.theme
        ui.box(rect, theme.panel, theme.edge, 6)
        ui.tip(rect, f"{deal.title}. {deal.about}")
        row = Row(rect.inflate(-20, -12))
        place = row.take_last(BUTTON)
        button = Rect.at(place.topleft, (place.w, min(32, place.h)))
        affordable = deal.is_open_to(run)
        ui.button(
            button,
            f"Get {deal.terms}" if deal.price < 0 else deal.terms,
            self.doing(partial(port.accept, deal=deal)) if affordable else None,
            tip="" if affordable else f"You have {money(run.credits)}.",
            size=13,
            name=deal.title,
        )
        with ui.clipped(rect):
            if deal.days > run.days_to_spare:
                ui.text("Enemies grow stronger", (button.centerx, button.bottom + 4), 12, theme.danger, anchor="midtop")
            top = ui.text(deal.title, row.rest.topleft, 14, face="bold", width=row.rest.w).bottom
            ui.text(deal.about, (row.rest.x, top), 12, theme.dim, width=row.rest.w, wrap=True)


def shipyard(run: Run, do: Do, refits: list[Deal]) -> Deals:
    services = [*port.repairs(run), *filter(None, (port.hospital(run), port.restocking(run)))]
    return Deals(
        run,
        do,
        {
            "Repairs and stores": (services, "The ship and its crew want for nothing."),
            "Refits": (refits, "This yard has nothing that you lack."),
        },
    )


def dockside(run: Run, do: Do, hirings: list[Deal]) -> Deals:
    return Deals(
        run,
        do,
        {
            "Hiring": (hirings, "Nobody here is better than the crew that you have."),
            "Prizes": (port.prize_deals(run), "A ship that surrenders to you can be sold here, or kept as a consort."),
        },
    )
