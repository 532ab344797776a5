"""Opening a table from the window, and keeping it open."""

import time
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.captains import GUEST, HUMAN
from game.errors import Refusal
from game.host.address import EVERYWHERE, LOOPBACK, Address, news_of_a_move, usual_address
from game.host.networks import networks
from game.host.table import Table
from game.play.battle import Battle
from game.ui.widgets import Child, button
from game.window.app import App, Screen
from game.window.controls import Action, Controls, DrawnDialog, Row, labelled
from game.window.hosting.lobby import Lobby
from game.window.hosting.screen import TableScreen
from game.window.hosting.tables import Hosting
from game.window.screens.dialogs import Picker, TextQuestion


class Doorway(DrawnDialog):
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
        options: list[tuple[str, str, Action]] = [
            (str(each), str(each), partial(self._change, "bind", each.address)) for each in self.networks
        ]
        options.append(("All of them", "The links lead to the first.", partial(self._change, "bind", EVERYWHERE)))
        self.app.open(Picker(self.app, "Your guests' network", options))

    def _draw_reach(self, ui: Controls, row: Row) -> None:
        """It offers the network that is chosen, or else the likeliest."""
        bind = self.address.bind
        offered = [each for each in self.networks if each.address == bind] or self.networks
        reach = {f"My network ({each.address})": each.address for each in offered[:1]}
        if self.address.is_everywhere:
            reach = {"All my networks": bind}
        tip = "Choose among all the networks that this computer is on."
        ui.button(row.take_last(120), "Other networks", self._pick_a_network, tip=tip, size=13)
        ui.choice(row, "Reach", reach | {"This computer only": LOOPBACK}, bind, partial(self._change, "bind"))

    def draw(self, ui: Controls) -> None:
        address = self.address
        body, foot = self.frame(ui, self.title, 760, 190, "Cancel")
        self._draw_reach(ui, labelled(ui, body, 0, "Who can reach it"))
        row = labelled(ui, body, 1, "Port")
        ui.button(row.take(90), str(address.port), self._ask("Port", str(address.port), self._set_port), name="Port")
        row = labelled(ui, body, 2, "Proxy or tunnel", "To play over the internet. The manual says how to set one up.")
        if address.url:
            ui.button(row.take_last(70), "None", partial(self._change, "url", ""), size=13)
        asking = self._ask("Its public address", address.url or "https://", partial(self._change, "url"))
        ui.button(row.rest if address.url else row.take(90), address.url or "None", asking, name="Proxy")
        words = " ".join([address.reach_in_words(), *news_of_a_move(self.earlier, address)])
        ui.text(words, (body.x, body.y + 126), 13, ui.theme.dim, width=body.w, wrap=True)
        ui.button(foot.take_last(150), "Start hosting", partial(self.host, address), key="Enter", style="primary")
        for label, action in self.others.items():
            ui.button(foot.take(ui.measure(label)[0] + 28), label, action)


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
