"""What a table and a class have in common when they are hosted: links, and the guests that those let in."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from game.errors import BadFile, Refusal
from game.hosting.address import Address
from game.saving import CannotSave


def for_a_guest(refusal: Refusal) -> str:
    """Return a refusal as any guest may read it. One that is about a file names the host's folders."""
    if isinstance(refusal, CannotSave):
        return f"That cannot be saved on the host's computer: {refusal.cause}."
    if isinstance(refusal, BadFile):
        return "A file on the host's computer cannot be used."
    return str(refusal)


class Guest:
    """Someone who has been let in, and who may outlast any one connection."""

    def __init__(self, can_come_back: bool = True) -> None:
        self.can_come_back = can_come_back
        self.is_connected = False
        self.visits = 0
        self.ticket = ""  # for their tab to keep, and show when it comes back
        self.dismissal = ""  # why they are no longer welcome, once they are not
        self.on_dismissal: Callable[[], None] = lambda: None

    @property
    def has_gone(self) -> bool:
        """Whether they have left for good, so that nothing need be kept for them."""
        has_left = self.visits > 0 and not self.is_connected
        return bool(self.dismissal) or (has_left and not self.can_come_back)

    def come(self) -> None:
        if not self.is_connected:
            self.is_connected = True
            self.visits += 1
            self._note_presence()

    def go(self) -> None:
        if self.is_connected:
            self.is_connected = False
            self._note_presence()

    def dismiss(self, why: str) -> None:
        self.go()
        self.dismissal = why
        self.on_dismissal()

    def _note_presence(self) -> None:
        """The guest has just come or gone."""


class Venue(ABC):
    """A table or a class, as its host and its server see it."""

    @property
    @abstractmethod
    def address(self) -> Address | None:
        """Where it is hosted, or last was."""

    @abstractmethod
    def claim(self) -> None:
        """Keep any other program from hosting it, until `close`."""

    @abstractmethod
    def open_at(self, address: Address, on_change: Callable[[], None]) -> None:
        """Note that a server is listening. `on_change` tells it that there is something new for guests to see."""

    @abstractmethod
    def close(self) -> None: ...

    # Admission

    @abstractmethod
    def keys(self) -> dict[str, str]:
        """Return the key that ends each link, by whom the link is for."""

    @abstractmethod
    def opens_to(self, key: str) -> bool: ...

    def knows(self, key: str) -> bool:
        """Return whether the key opens anything, or once did. Any other is not even sent the page."""
        return self.opens_to(key)

    @abstractmethod
    def admit(self, key: str, ticket: str = "", peer: str = "") -> Guest:
        """Return a new guest, or one who is coming back, or else refuse. `peer` is their network address."""

    @abstractmethod
    def dismiss_the_unwelcome(self) -> None:
        """Dismiss every guest whose right to be here has been taken away."""

    @abstractmethod
    def update(self, seconds: float) -> bool:
        """Let time pass, and return whether there is work in hand."""

    # For the host

    @abstractmethod
    def facts(self) -> dict[str, str]:
        """Return what the host needs to know besides the links, by name."""

    @abstractmethod
    def notices(self) -> list[str]:
        """Return what the host has yet to be told."""

    @abstractmethod
    def loss(self) -> str:
        """Return what would be lost if hosting stopped now, or nothing."""

    def links(self) -> dict[str, str]:
        assert self.address
        return {name: self.address.link(key) for name, key in self.keys().items()}
