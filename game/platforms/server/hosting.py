"""A table or a class that is being hosted: its server, and a set of screens for each guest that it lets in."""

from collections.abc import Callable

from game.errors import Refusal
from game.hosting.address import Address
from game.hosting.venue import Guest, Venue
from game.platforms.server.browser import Browser
from game.platforms.server.listening import Server
from game.screens.app import App, Screen
from game.screens.venues import guests_screen


class Hosting:
    def __init__(
        self, venue: Venue, address: Address, first_screen: Callable[[App, Guest], Screen] = guests_screen
    ) -> None:
        """It listens at once."""
        self.venue = venue
        self._first_screen = first_screen
        self._browsers: dict[Guest, Browser] = {}
        venue.claim()
        try:
            self.server = Server(venue, address, self._browser_of, self.update)
        except Refusal:
            venue.close()
            raise
        venue.open_at(self.server.address, self.server.stir)

    def _browser_of(self, guest: Guest) -> Browser:
        if guest not in self._browsers:
            self._browsers[guest] = Browser(lambda app: self._first_screen(app, guest), guest)
        return self._browsers[guest]

    def update(self, seconds: float) -> bool:
        """Let time pass, and return whether there is work in hand."""
        self.venue.dismiss_the_unwelcome()
        self._browsers = {guest: browser for guest, browser in self._browsers.items() if not guest.has_gone}
        gave_orders = [browser.keep_up() for browser in self._browsers.values()]
        return self.venue.update(seconds) or any(gave_orders)

    def close(self) -> None:
        self.server.close()
        self.venue.close()
