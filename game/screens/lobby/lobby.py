"""A table's seats and links, for the host and the referee."""

from collections.abc import Iterator
from functools import partial

from game.hosting.places import Place, Role
from game.hosting.table import HostedTable
from game.screens.app import App, Screen
from game.screens.dialogs import Option, Picker, Question
from game.screens.lobby.links import link_to_share
from game.ui.nodes import Node
from game.ui.parts import choice, labelled, page
from game.ui.room import Room
from game.ui.watch import Watch
from game.ui.widgets import Child, button, column, keys, row, text
from game.words import listed

CLOCKS = {"None": 0, "30 s": 30, "1 min": 60, "2 min": 120, "5 min": 300}
_ABOUT = {
    Role.GUEST: "Send this link to one person. Whoever has it plays this seat.",
    Role.WATCHER: "Anyone with this link sees what all may see, and can talk. It can be shared.",
    Role.REFEREE: "Whoever has this link can edit the battle, and sees this lobby with every link.",
}


class Lobby(Screen):
    """One link is shown at a time, so that a screen can be turned to one guest."""

    def __init__(self, app: App, table: HostedTable) -> None:
        super().__init__(app)
        self.table = table
        self._chosen = next(each for each in table.places if each.role is not Role.HOST)
        self._changes = Watch(lambda: table.version)

    @property
    def chosen(self) -> Place:
        """A seat can be removed from another screen."""
        return self._chosen if self._chosen in self.table.places else self.table.places[0]

    def update(self, seconds: float) -> bool:
        return self._changes.changed()

    def _step(self, way: int) -> None:
        places = self.table.places
        self._chosen = places[(places.index(self.chosen) + way) % len(places)]

    def _share(self, place: Place) -> None:
        self._chosen = self.table.share(place)

    def _choose(self, place: Place) -> None:
        self._chosen = place

    def _choose_a_ship(self, place: Place) -> None:
        table = self.table
        ships = table.battle.board.ships
        others = [n for n, ship in enumerate(ships) if ship.side == place.side and n not in table.ships_of(place)]
        options = [Option(ships[n].name, ships[n].design.title, partial(table.give_ships, place, [n])) for n in others]
        self.app.open(Picker(self.app, f"Give {place.name} a ship", options))

    def _give_character(self, side: int, name: str) -> None:
        self._chosen = self.table.give_character(side, name)

    def _choose_a_character(self, side: int) -> None:
        options = [
            Option(name, "", partial(self._give_character, side, name)) for name in self.table.free_characters(side)
        ]
        self.app.open(Picker(self.app, "Give a guest a character", options))

    def view(self, room: Room) -> Node:
        table = self.table
        address = table.arrangements.address
        assert address
        seats = column([self._seat(place) for place in table.places], gap=4, grow=1, width=280)
        card = self._card(room, address.link(self.chosen.key))
        return page(
            f"Your table: {table.battle.scenario.title}",
            text(address.reach_in_words(), "dim"),
            row(seats, card, gap=16, wrap=True, align="start"),
            labelled("Turn clock", choice("Clock", CLOCKS, table.arrangements.clock, table.set_clock)),
            text("Each seat has so long for its orders in a turn. A captain then gives the rest.", "dim"),
            keys({"↑": partial(self._step, -1), "↓": partial(self._step, 1), "Esc": self.app.close}),
            foot=[self._stop(), button("To the table", "To the table", self.app.close, key="Enter", kind="primary")],
        )

    def _stop(self) -> Node | None:
        app = self.app
        tip = "The battle is saved. Host it again, and the same links work."
        stop = partial(app.unless_unsaved, app.go_home)
        return button("Stop hosting", "Stop hosting", stop, tip=tip) if app.at_home else None

    def _seat(self, place: Place) -> Node:
        here = place.role is Role.HOST or self.table.attendance.present[place]
        presence = "a captain has the seat" if place.left_to_the_captain else self.table.attendance.presence_of(place)
        name = place.name.capitalize() if place.side is None else place.name
        content = text(name, place.side, size=16, face="bold", grow=1), text(presence, "accent" if here else "dim")
        choose = partial(self._choose, place)
        return button(f"Seat {place.name}", name, choose, content, chosen=place is self.chosen, height=44)

    def _card(self, room: Room, link: str) -> Node:
        place = self.chosen
        lines: list[Child] = []
        if place.character:
            lines.append(text(f"This guest rolls {place.character}'s dice, and gives their orders.", size=15))
        elif place.side is not None:
            ships = [self.table.battle.board.ships[index].name for index in self.table.ships_of(place)]
            lines.append(text(f"Ships: {listed(ships, 6) if ships else 'none'}.", size=15))
        if place.role is not Role.HOST:
            lines += [text(_ABOUT[place.role], "dim"), link_to_share(self.app, room, link)]
        actions = row(self._new_link(place), self._seat_buttons(place), wrap=True)
        return column(lines, actions, pad=12, fill="panel", edge="edge", grow=2, width=300)

    def _new_link(self, place: Place) -> Node | None:
        """A referee cannot replace the link that they came by."""
        if place.role is Role.HOST or (place.role is Role.REFEREE and not self.app.at_home):
            return None
        loss = "The old link will stop working, and whoever has it open will be cut off."
        asking = Question(self.app, "Issue a new link?", loss, "New link", partial(self.table.issue_new_link, place))
        tip = "For when a link has got into the wrong hands."
        return button("New link", "New link", partial(self.app.open, asking), tip=tip)

    def _seat_buttons(self, place: Place) -> Iterator[Node]:
        table = self.table
        if place.side is None:
            return
        toggle = partial(table.leave_to_the_captain, place, not place.left_to_the_captain)
        label = "Give it back" if place.left_to_the_captain else "Hand to a captain"
        yield button(label, label, toggle, tip="A captain can give this seat's orders, until its player takes it back.")
        if table.can_share(place):
            tip = "Another guest on this side, with half of these ships."
            yield button("Add a guest", "Add a guest", partial(self._share, place), tip=tip)
        if not place.character and table.free_characters(place.side):
            tip = "Another guest on this side, who plays one of its characters."
            yield button("Give a character", "Give a character", partial(self._choose_a_character, place.side), tip=tip)
        sharers = table.arrangements.places_of(place.side)
        if not place.character and any(table.ships_of(each) for each in sharers if each is not place):
            tip = "From another seat on this side."
            yield button("Take a ship", "Take a ship", partial(self._choose_a_ship, place), tip=tip)
        if place is not sharers[0]:
            tip = f"What it plays goes back to {sharers[0].name}."
            yield button("Remove", "Remove", partial(table.remove, place), tip=tip)
