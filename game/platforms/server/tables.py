"""A table that is being hosted: its server, and the screens behind each of its links."""

from functools import partial

from game.errors import Refusal
from game.hosting.address import Address
from game.hosting.places import Closure, Place, Role
from game.hosting.table import Table
from game.platforms.server.browser import Browser
from game.platforms.server.listening import Server
from game.platforms.server.messages import Size
from game.screens.lobby.lobby import Lobby
from game.screens.lobby.screen import TableScreen

MOST_WATCHERS = 30


def _screen_of(browser: Browser) -> TableScreen:
    screen = browser.screens[0]
    assert isinstance(screen, TableScreen)
    return screen


class Hosting:
    def __init__(self, table: Table, address: Address) -> None:
        """It listens at once."""
        self.table = table
        self._battle = table.battle
        self._browsers: dict[Browser, tuple[Place, str]] = {}  # with the key that each came by
        table.claim()
        try:
            self.server = Server(self, address)
        except Refusal:
            table.release()
            raise
        table.arrangements.address = self.server.address
        table.on_change = self.server.stir
        table.save()

    def links(self) -> dict[str, str]:
        return {
            each.name: self.server.address.link(each.key) for each in self.table.places if each.role is not Role.HOST
        }

    def close(self) -> None:
        self.server.close()
        self.table.release()

    def knows(self, key: str) -> bool:
        """The page of a link that has been closed is still served, so that it can say what became of the link."""
        return self.opens_to(key) or self.table.arrangements.closure_of(key) is not None

    def opens_to(self, key: str) -> bool:
        return self.table.arrangements.place_with(key) is not None

    def _why_closed(self, key: str) -> str:
        if self.table.arrangements.closure_of(key) is Closure.REPLACED:
            return "This link was replaced. Ask the host for the new one."
        return "This link's seat is no longer open. Ask the host for another."

    def admit(self, key: str, hello: Size, peer: str) -> Browser:
        """Each watcher has screens of their own. Any other link has one set, whichever page has it open."""
        place = self.table.arrangements.place_with(key)
        if place is None:
            raise Refusal(self._why_closed(key))
        there = [browser for browser, came_by in self._browsers.items() if came_by == (place, key)]
        if there and place.role is not Role.WATCHER:
            return there[0]
        if len(there) >= MOST_WATCHERS:
            raise Refusal(f"The table has all the {MOST_WATCHERS} watchers that it can take.")
        browser = Browser(partial(self._screen_for, place))
        browser.on_arrival = partial(self._come, browser, place)
        browser.on_departure = partial(self._go, browser, place)
        self._browsers[browser] = place, key
        return browser

    def _screen_for(self, place: Place, browser: Browser) -> TableScreen:
        lobby = (lambda: browser.open(Lobby(browser, self.table))) if place.role is Role.REFEREE else None
        return TableScreen(browser, self.table, place, lobby)

    def _come(self, browser: Browser, place: Place) -> None:
        is_back = place in self.table.has_come and place.role is not Role.WATCHER
        self.table.come(place)
        _screen_of(browser).catch_up(is_back)

    def _go(self, browser: Browser, place: Place) -> None:
        self.table.go(place)
        if place.role is Role.WATCHER:
            self._browsers.pop(browser, None)

    def update(self, seconds: float) -> bool:
        table = self.table
        gave_orders = False
        for browser, (place, key) in list(self._browsers.items()):
            if place.key != key or place not in table.places:
                browser.dismissal = self._why_closed(key)
                del self._browsers[browser]
            elif self._battle is not table.battle:
                browser.start_again()
            elif browser.screens:
                gave_orders |= _screen_of(browser).mind_the_seat(browser.is_connected)
        self._battle = table.battle
        return table.update(seconds) or gave_orders
