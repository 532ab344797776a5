"""A port. An ordinary visit is three clicks: make ready, choose a contract, and jump."""

from dataclasses import dataclass
from functools import partial

from game.campaign import days, market, port, voyage
from game.campaign.run import Run, money
from game.drawing.rect import Rect
from game.screens.campaign.contracts import Contracts
from game.screens.campaign.deals import dockside, shipyard
from game.screens.campaign.market import Stalls
from game.screens.campaign.page import Do, Page, split_foot
from game.screens.controls import Controls, Row, Style
from game.words import listed, plural

STAR_MAP = "Star map"


@dataclass
class Visit:
    """What the player has picked in this port, which lasts from one deal to the next."""

    system: int
    tab: str = STAR_MAP
    contract: int | None = None  # by its system


class Port(Page):
    def __init__(self, run: Run, do: Do, visit: Visit) -> None:
        super().__init__(run, do)
        self.visit = visit
        if len(run.here.ahead) == 1:
            visit.contract = run.here.ahead[0]
        stalls = Stalls(run, do, run.here.market)
        self.refits = port.refits(run)
        self.hirings = port.hirings(run)
        self.tabs: dict[str, Page] = {
            STAR_MAP: Contracts(run, do, lambda: visit.contract, partial(setattr, visit, "contract")),
            "Shipyard": shipyard(run, do, self.refits),
            "Dockside": dockside(run, do, self.hirings),
            "Market": stalls,
        }
        self.needs = port.making_ready(run)
        self.grounded = run.cannot_jump()
        self.fitting = port.fitting_to_jump(run)
        self.jump_is_enough = not port.making_ready(days.on_arrival(run))
        self.hints = self._hints(stalls)

    def _hints(self, stalls: Stalls) -> dict[str, str]:
        """What is worth a look under each tab, so that none need be opened to find out."""
        run = self.run
        hints = {}
        if refits := sum(deal.price <= run.credits for deal in self.refits):
            hints["Shipyard"] = plural(refits, "refit")
        if run.prizes:
            hints["Dockside"] = plural(len(run.prizes), "prize")
        elif recruits := sum(deal.price <= run.credits for deal in self.hirings):
            hints["Dockside"] = plural(recruits, "recruit")
        if any(profit > 0 for profit in stalls.profits.values()):
            hints["Market"] = "a profit"
        elif any(most and run.here.market.pips[goods] <= market.CHEAP for goods, most in stalls.most.items()):
            hints["Market"] = "a bargain"
        return hints

    def update(self, seconds: float) -> bool:
        return self.tabs[self.visit.tab].update(seconds)

    def draw(self, ui: Controls, rect: Rect) -> None:
        body, foot = split_foot(rect)
        row = Row(Rect.at(body.topleft, (body.w, 30)))
        for number, name in enumerate(self.tabs, 1):
            label = f"{name}: {self.hints[name]}" if name in self.hints else name
            style: Style = "chosen" if name == self.visit.tab else "plain"
            show = partial(setattr, self.visit, "tab", name)
            ui.button(row.take(ui.measure(label)[0] + 28), label, show, key=f"F{number}", style=style, name=name)
        self.tabs[self.visit.tab].draw(ui, Rect(body.x, body.y + 40, body.w, body.h - 40))
        self._draw_jump(ui, foot)
        self._draw_making_ready(ui, foot)

    def _draw_jump(self, ui: Controls, foot: Row) -> None:
        run = self.run
        chosen = self.visit.contract
        place = foot.take_last(220, 12)
        if fitting := self.fitting:
            accept = self.doing(partial(port.accept, deal=fitting))
            tip = f"{fitting.terms}. {fitting.about}"
            ui.button(place, fitting.title, accept, tip=tip, style="primary", size=16, name="Fit to jump")
            return
        if chosen is None:
            show = None if self.visit.tab == STAR_MAP else partial(setattr, self.visit, "tab", STAR_MAP)
            ui.button(place, "Choose a contract", show, key="Enter", size=16)
            return
        tip = f"{listed([each.name for each in run.prizes])} will be sold first." if run.prizes else ""
        jump = self.doing(partial(voyage.jump, number=chosen))
        label = f"Jump to {run.systems[chosen].name}"
        ui.button(place, label, jump, key="Enter", tip=tip, style="primary", size=16, name="Jump")

    def _draw_making_ready(self, ui: Controls, foot: Row) -> None:
        run = self.run
        theme = ui.theme
        if not self.needs:
            if posts := port.empty_posts(run):
                words = f"Deckhands stand in as {listed(posts)}. You can hire at the Dockside."
                ui.text(words, foot.rest.midleft, 14, theme.thrust, anchor="midleft", width=foot.rest.w)
            else:
                ui.text("The ship is ready.", foot.rest.midleft, 14, theme.dim, anchor="midleft")
            return
        price = sum(deal.price for deal in self.needs)
        stay = sum(deal.days for deal in self.needs)
        tip = "\n".join(f"{deal.title}: {deal.terms}" for deal in self.needs)
        make_ready = self.doing(port.make_ready) if price <= run.credits else None
        ui.button(
            foot.take(280, 12),
            f"Make ready: {port.terms(price, stay)}",
            make_ready,
            key="Space",
            tip=tip,
            name="Make ready",
        )
        if self.fitting:
            warning = f"{self.grounded} The least that it takes: {self.fitting.terms}."
        elif self.jump_is_enough:
            warning = "The week in jump will do all of that for nothing."
        elif make_ready is None:
            warning = f"You have {money(run.credits)}. The Shipyard can do part of it."
        elif stay > run.days_to_spare:
            warning = "That long a stay makes your enemies stronger. The Shipyard can do less."
        else:
            return
        ui.text(warning, foot.rest.midleft, 13, theme.danger, anchor="midleft", width=foot.rest.w, wrap=True)
