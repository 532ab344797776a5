"""Who may come to a hosted table."""

from collections.abc import Callable

from game.errors import Refusal
from game.hosting.address import Address
from game.hosting.places import Closure, Place, Role
from game.hosting.table import HostedTable
from game.hosting.venue import Guest, Venue

MOST_WATCHERS = 30


class TableGuest(Guest):
    def __init__(self, table: HostedTable, place: Place) -> None:
        super().__init__(can_come_back=place.role is not Role.WATCHER)
        self.table = table
        self.place = place
        self.key = place.key  # that they came by
        self.is_back = False  # their place had been taken before this visit

    def _note_presence(self) -> None:
        if self.is_connected:
            self.is_back = self.can_come_back and self.place in self.table.attendance.has_come
            self.table.attendance.come(self.place)
        else:
            self.table.attendance.go(self.place)


class TableVenue(Venue):
    def __init__(self, table: HostedTable) -> None:
        self.table = table
        self._guests: list[TableGuest] = []
        self._battle_told_of = table.battle

    @property
    def address(self) -> Address | None:
        return self.table.arrangements.address

    def claim(self) -> None:
        self.table.claim()

    def open_at(self, address: Address, on_change: Callable[[], None]) -> None:
        self.table.arrangements.address = address
        self.table.on_change = on_change
        self.table.save()

    def close(self) -> None:
        self.table.release()

    # Admission

    def keys(self) -> dict[str, str]:
        return {place.name: place.key for place in self.table.places if place.role is not Role.HOST}

    def opens_to(self, key: str) -> bool:
        return self.table.arrangements.place_with(key) is not None

    def knows(self, key: str) -> bool:
        """The page of a link that has been closed is still served, so that it can say what became of the link."""
        return self.opens_to(key) or self.table.arrangements.closure_of(key) is not None

    def _why_closed(self, key: str) -> str:
        if self.table.arrangements.closure_of(key) is Closure.REPLACED:
            return "This link was replaced. Ask the host for the new one."
        return "This link's seat is no longer open. Ask the host for another."

    def admit(self, key: str, ticket: str = "", peer: str = "") -> TableGuest:
        """Each watcher is a guest apart. Any other link has one guest, whichever page has it open."""
        place = self.table.arrangements.place_with(key)
        if place is None:
            raise Refusal(self._why_closed(key))
        there = [guest for guest in self._guests if guest.key == key and not guest.has_gone]
        if there and place.role is not Role.WATCHER:
            return there[0]
        if len(there) >= MOST_WATCHERS:
            raise Refusal(f"The table has all the {MOST_WATCHERS} watchers that it can take.")
        self._guests.append(guest := TableGuest(self.table, place))
        return guest

    def dismiss_the_unwelcome(self) -> None:
        self._guests = [guest for guest in self._guests if not guest.has_gone]
        for guest in self._guests:
            if guest.place.key != guest.key or guest.place not in self.table.places:
                guest.dismiss(self._why_closed(guest.key))

    def update(self, seconds: float) -> bool:
        return self.table.update(seconds)

    # For the host

    def facts(self) -> dict[str, str]:
        assert self.table.battle.recorder
        return {"record": str(self.table.battle.recorder.path)}

    def notices(self) -> list[str]:
        battle = self.table.battle
        notices = battle.notices
        battle.notices = []
        if battle is not self._battle_told_of:
            self._battle_told_of = battle
            notices.insert(0, f"A rematch has begun. Its record is {self.facts()['record']}")
        return notices

    def loss(self) -> str:
        is_playing = self.table.battle.result is None and self.table.attendance.present.total()
        return "your guests, until you host this battle again" if is_playing else ""
