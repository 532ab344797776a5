"""The question that comes before hosting a table or a class."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.captains import GUEST, HUMAN
from game.errors import Refusal
from game.hosting.address import EVERYWHERE, LOOPBACK, Address, news_of_a_move, usual_address
from game.hosting.networks import networks
from game.hosting.table import HostedTable
from game.hosting.table_venue import TableVenue
from game.hosting.venue import Venue
from game.play.battle import Battle
from game.screens import forms
from game.screens.app import App, Screen
from game.screens.dialogs import Dialog, Option, Picker
from game.ui.nodes import Node
from game.ui.parts import choice, labelled
from game.ui.room import Room
from game.ui.widgets import LINE, Child, button, row, text


class HostingQuestion(Dialog):
    """It asks who may reach this computer. Nothing listens until it is answered."""

    def __init__(
        self, app: App, title: str, earlier: Address | None, make_venue: Callable[[], Venue], instead: Child = None
    ) -> None:
        """`instead` has the buttons of any ways on that need no host."""
        super().__init__(app)
        self.title = title
        self.earlier = earlier
        self.make_venue = make_venue
        self.instead = instead
        self.networks = networks() if app.host else []
        self.address = usual_address(earlier) if app.host else Address(LOOPBACK)

    def _set_bind(self, bind: str) -> None:
        self.address = replace(self.address, bind=bind)

    def _set_port(self, typed: str) -> None:
        if not typed.isdecimal():
            raise Refusal("A port is a number, such as 7470.")
        self.address = replace(self.address, port=int(typed))

    def _set_url(self, url: str) -> None:
        self.address = replace(self.address, url=url)

    def _pick_a_network(self) -> None:
        self.networks = networks()
        options = [Option(str(each), "", partial(self._set_bind, each.address)) for each in self.networks]
        options.append(Option("All of them", "The links lead to the first.", partial(self._set_bind, EVERYWHERE)))
        self.app.open(Picker(self.app, "Your guests' network", options))

    def _reach(self) -> Node:
        """It offers the network that is chosen, or else the likeliest."""
        bind = self.address.bind
        offered = [each for each in self.networks if each.address == bind] or self.networks
        reach = {f"My network ({each.address})": each.address for each in offered[:1]}
        if self.address.is_everywhere:
            reach = {"All my networks": bind}
        usual = choice("Reach", reach | {"This computer only": LOOPBACK}, bind, self._set_bind)
        return row(usual.children, button("Other networks", "Other networks", self._pick_a_network), gap=4, wrap=True)

    def view(self, room: Room) -> Node:
        host = self.app.host
        if host is None:
            return self.frame(room, self.title, text("Hosting needs the desktop game."), foot=self.instead)
        address = self.address
        lines = (
            labelled("Who can reach it", self._reach()),
            forms.words("Port", str(address.port), self._set_port, longest=5),
            forms.words("Proxy or tunnel", address.url, self._set_url, longest=LINE),
            text(
                "To play over the internet, give the public address of a proxy or a tunnel, as the manual says.", "dim"
            ),
            text(" ".join([address.reach_in_words(), *news_of_a_move(self.earlier, address)]), live=True),
        )
        start = button(
            "Start hosting", "Start hosting", lambda: host(self.make_venue(), self.address), key="Enter", kind="primary"
        )
        return self.frame(room, self.title, lines, foot=[self.instead, start], width=760, leave="Cancel")


def _play_here(app: App, battle: Battle) -> None:
    battle.seat([HUMAN if seat.name == GUEST else seat for seat in battle.seats])
    app.start(battle)


def ask_to_host(app: App, battle: Battle) -> Screen:
    venue = TableVenue(HostedTable(battle))
    here = button("Play it at this screen", "Play it at this screen", partial(_play_here, app, battle))
    return HostingQuestion(app, f"Host {battle.scenario.title}", venue.address, lambda: venue, here)
