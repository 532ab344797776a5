"""Opening a table from the window, and keeping it open."""

import time
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.captains import GUEST, HUMAN
from game.errors import Refusal
from game.hosting.address import EVERYWHERE, LOOPBACK, Address, news_of_a_move, usual_address
from game.hosting.networks import networks
from game.hosting.table import Table
from game.platforms.server.tables import Hosting
from game.play.battle import Battle
from game.screens.app import App, Screen
from game.screens.dialogs import Dialog, Option, Picker, TextQuestion
from game.screens.lobby.lobby import Lobby
from game.screens.lobby.screen import TableScreen
from game.ui.nodes import Action, Node
from game.ui.parts import choice, labelled
from game.ui.room import Room
from game.ui.widgets import Child, button, column, row, text


class Doorway(Dialog):
    """Asks who may reach this computer. Nothing listens until it is answered."""

    def __init__(
        self, app: App, title: str, earlier: Address | None, host: Callable[[Address], None], others: dict[str, Action]
    ) -> None:
        """`others` are the ways on that need no host."""
        super().__init__(app)
        self.title = title
        self.host = host
        self.others = others
        self.earlier = earlier
        self.networks = networks()
        self.address = usual_address(earlier)

    def _change(self, key: str, value: object) -> None:
        self.address = replace(self.address, **{key: value})

    def _set_port(self, text: str) -> None:
        if not (text.isdecimal() and len(text) <= 5):
            raise Refusal("A port is a number, such as 7470.")
        self._change("port", int(text))

    def _ask(self, question: str, text: str, answer: Callable[[str], None]) -> Action:
        return lambda: self.app.open(TextQuestion(self.app, question, text, answer))

    def _pick_a_network(self) -> None:
        self.networks = networks()
        options = [Option(str(each), "", partial(self._change, "bind", each.address)) for each in self.networks]
        options.append(Option("All of them", "The links lead to the first.", partial(self._change, "bind", EVERYWHERE)))
        self.app.open(Picker(self.app, "Your guests' network", options))

    def _reach(self) -> Node:
        """It offers the network that is chosen, or else the likeliest."""
        bind = self.address.bind
        offered = [each for each in self.networks if each.address == bind] or self.networks
        reach = {f"My network ({each.address})": each.address for each in offered[:1]}
        if self.address.is_everywhere:
            reach = {"All my networks": bind}
        usual = choice("Reach", reach | {"This computer only": LOOPBACK}, bind, partial(self._change, "bind"))
        tip = "Choose among all the networks that this computer is on."
        others = button("Other networks", "Other networks", self._pick_a_network, tip=tip)
        return row(usual.children, others, gap=4, wrap=True)

    def _port(self) -> Node:
        port = str(self.address.port)
        return row(button("Port", port, self._ask("Port", port, self._set_port), spoken=f"Port: {port}", width=90))

    def _proxy(self) -> Node:
        url = self.address.url
        asking = self._ask("Its public address", url or "https://", partial(self._change, "url"))
        if url:
            change = button("Proxy", url, asking, spoken=f"Proxy or tunnel: {url}", grow=1)
            return row(change, button("None", "None", partial(self._change, "url", ""), spoken="Use none"))
        add = button("Proxy", "None", asking, spoken="Proxy or tunnel: None", width=90)
        return row(add, text("To play over the internet. The manual says how.", "dim", grow=1, width=200), wrap=True)

    def view(self, room: Room) -> Node:
        address = self.address
        lines = column(
            labelled("Who can reach it", self._reach()),
            labelled("Port", self._port()),
            labelled("Proxy or tunnel", self._proxy()),
        )
        words = text(" ".join([address.reach_in_words(), *news_of_a_move(self.earlier, address)]), live=True)
        others = [button(label, label, action) for label, action in self.others.items()]
        start = button("Start hosting", "Start hosting", partial(self.host, address), key="Enter", kind="primary")
        return self.frame(room, self.title, lines, words, foot=[others, start], width=760, leave="Cancel")


class HostsLobby(Lobby):
    """The table is hosted for as long as this screen is on the stack."""

    def __init__(self, app: App, hosting: Hosting) -> None:
        super().__init__(app, hosting.table)
        self.hosting = hosting
        self._screen = self._new_screen()
        app.wait = self._serve

    def _new_screen(self) -> TableScreen:
        return TableScreen(self.app, self.table, None, lambda: self.app.close_from(self._screen))

    def _serve(self, seconds: float) -> None:
        """A rematch may be begun by the referee as well as here."""
        self.hosting.server.serve_for(seconds)
        if self._screen.battle is not self.table.battle:
            at_the_table = self._screen in self.app.screens
            if at_the_table:
                self.app.close_from(self._screen)
            self._screen = self._new_screen()
            if at_the_table:
                self.app.open(self._screen)
        self._screen.mind_the_seat()

    @property
    def unsaved(self) -> str:
        playing = self.table.battle.result is None and self.table.present.total()
        return "your guests, until you host this battle again" if playing else ""

    def on_closing(self) -> None:
        self.app.wait = time.sleep
        self.hosting.close()

    def ways_on(self) -> Child:
        app = self.app
        tip = "The battle is saved. Host it again, and the same links work."
        return (
            button("Stop hosting", "Stop hosting", partial(app.unless_unsaved, app.go_home), tip=tip),
            button("To the table", "To the table", partial(app.open, self._screen), key="Enter", kind="primary"),
        )


def _play_here(app: App, battle: Battle) -> None:
    battle.seat([HUMAN if seat.name == GUEST else seat for seat in battle.seats])
    app.start(battle)


def ask_to_host(app: App, battle: Battle) -> Screen:
    table = Table(battle)

    def host(address: Address) -> None:
        app.switch_to(HostsLobby(app, Hosting(table, address)))

    others: dict[str, Action] = {"Play it at this screen": partial(_play_here, app, battle)}
    return Doorway(app, f"Host {battle.scenario.title}", table.arrangements.address, host, others)
