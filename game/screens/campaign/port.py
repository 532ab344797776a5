"""A port. An ordinary visit is three clicks: make ready, choose a contract, and jump."""

from dataclasses import dataclass
from functools import partial

from game.campaign import port, voyage
from game.campaign.port import Deal
from game.campaign.prospects import Departure, about_system
from game.campaign.saves import SavedRun
from game.engine.money import money
from game.screens.app import App
from game.screens.campaign.market import Stalls
from game.screens.campaign.situation import Situation
from game.screens.campaign.star_map import contract_card, star_map
from game.ui.nodes import Node
from game.ui.parts import card
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, heading, row, text
from game.words import listed, plural

STAR_MAP, SHIPYARD, DOCKSIDE, MARKET = TABS = "Star map", "Shipyard", "Dockside", "Market"


@dataclass
class Visit:
    """What the player has picked in this port, which lasts from one deal to the next."""

    system: int
    tab: str = STAR_MAP
    contract: int | None = None  # by its system


class Port(Situation):
    def __init__(self, app: App, saved: SavedRun, visit: Visit) -> None:
        super().__init__(app, saved)
        run = self.run
        self.visit = visit
        if len(run.here.ahead) == 1:
            visit.contract = run.here.ahead[0]
        self.departure = Departure(run)
        self.stalls = Stalls(run, self.doing, run.here.market)
        self.services = port.services(run)
        self.refits = port.refits(run)
        self.hirings = port.hirings(run)
        self.prizes = port.prize_deals(run)

    def _show(self, tab: str) -> None:
        self.visit.tab = tab

    def _pick(self, system: int) -> None:
        if system in self.departure.offers:
            self.visit.contract = system
        else:
            self.app.notify(about_system(self.run, system))

    def update(self, seconds: float) -> bool:
        return self.visit.tab == STAR_MAP and self.departure.update(seconds)

    def view(self, room: Room) -> Child:
        return self._readiness(), self._tabs(), self._open_tab(room)

    def _tabs(self) -> Node:
        """Each says what is worth a look under it, so that none need be opened to find out."""
        run = self.run
        hints = {MARKET: self.stalls.hint()}
        if refits := sum(deal.is_open_to(run) for deal in self.refits):
            hints[SHIPYARD] = plural(refits, "refit")
        if run.prizes:
            hints[DOCKSIDE] = plural(len(run.prizes), "prize")
        elif recruits := sum(deal.is_open_to(run) for deal in self.hirings):
            hints[DOCKSIDE] = plural(recruits, "recruit")

        def tab(number: int, name: str) -> Node:
            label = f"{name}: {hints[name]}" if hints.get(name) else name
            return button(
                name, label, partial(self._show, name), key=f"F{number}", chosen=name == self.visit.tab, grow=1
            )

        return grid([tab(number, name) for number, name in enumerate(TABS, 1)], least=120, gap=4)

    def _counter(self, title: str, deals: list[Deal], blank: str) -> Node:
        """Return some deals under a heading. `blank` is said if there are none."""
        cards = [self._deal(deal, f"{title} {number}") for number, deal in enumerate(deals, 1)]
        return column(heading(title, 2, "accent"), cards or text(blank, "dim"), gap=6)

    def _deal(self, deal: Deal, id: str) -> Node:
        label = f"{deal.verb}: get {deal.terms}" if deal.price < 0 else f"{deal.verb}: {deal.terms}"
        barred = "" if deal.is_open_to(self.run) else f"You have {money(self.run.credits)}."
        accept = self.doing(partial(port.accept, deal=deal))
        price = button(id, label, accept, barred=barred, spoken=f"{deal.title}: {label}")
        return card(
            row(text(deal.title, face="bold", grow=1, width=140), price, wrap=True),
            text(deal.about, "dim"),
            text("Your enemies grow stronger meanwhile.", "danger") if deal.days > self.run.days_to_spare else None,
        )

    def _open_tab(self, room: Room) -> Child:
        if self.visit.tab == SHIPYARD:
            services = self._counter("Repairs and stores", self.services, "The ship and its crew want for nothing.")
            refits = self._counter("Refits", self.refits, "This yard has nothing that you lack.")
            return grid(services, refits, least=320, gap=12)
        if self.visit.tab == DOCKSIDE:
            hiring = self._counter("Hiring", self.hirings, "Nobody here is better than the crew that you have.")
            blank = "A ship that surrenders to you can be sold here, or kept as a consort."
            return grid(hiring, self._counter("Prizes", self.prizes, blank), least=320, gap=12)
        if self.visit.tab == MARKET:
            return self.stalls.view()
        chosen = self.visit.contract
        cards = [
            contract_card(offer, key, partial(self._pick, system), system == chosen)
            for key, (system, offer) in enumerate(self.departure.offers.items(), 1)
        ]
        chart = star_map(self.run, room, self._pick, chosen)
        return (chart, grid(cards, least=240)) if room.wide else (grid(cards, least=240), chart)

    def _readiness(self) -> Child:
        """Return the bill for making ready, with anything that the player should know before leaving."""
        run = self.run
        departure = self.departure
        notes = []
        if posts := port.empty_posts(run):
            notes.append(text(f"Deckhands stand in as {listed(posts)}. You can hire at the Dockside.", "thrust"))
        if run.prizes:
            notes.append(text(f"{listed([each.name for each in run.prizes])} will be sold if you jump.", "thrust"))
        if not departure.needs:
            return notes or text("The ship is ready.", "dim")
        bill = text(" ".join(f"{deal.title}: {deal.terms}." for deal in departure.needs), "dim")
        words = column(bill, text(departure.warning, "danger"), notes, gap=0, grow=1, width=260)
        label = f"Make ready: {departure.terms}"
        make_ready = button("Make ready", label, self.doing(port.make_ready), key="Space", barred=departure.lack)
        return row(make_ready, words, wrap=True, gap=10)

    def onward(self) -> Node:
        chosen = self.visit.contract
        if fitting := self.departure.fitting:
            accept = self.doing(partial(port.accept, deal=fitting))
            return button("Fit to jump", fitting.title, accept, key="Enter", kind="primary")
        if chosen is None:
            show = None if self.visit.tab == STAR_MAP else partial(self._show, STAR_MAP)
            return button("Choose a contract", "Choose a contract", show, key="Enter", kind="large")
        jump = self.doing(partial(voyage.jump, number=chosen))
        return button("Jump", f"Jump to {self.run.systems[chosen].name}", jump, key="Enter", kind="primary")
