"""A table's seats and links, for the host and the referee."""

from functools import partial

from game.drawing.rect import Rect

from game.host.places import Place, Role
from game.host.table import Table
from game.window.controls import DrawnScreen
from game.window.app import App, Screen
from game.window.controls import Action, Controls, Row, Spot, Style
from game.window.hosting.codes import draw_qr_code
from game.window.hosting.company import presence_of
from game.window.screens.dialogs import Picker, Question
from game.ui.watch import Watch
from game.words import listed

LIST = 470
CLOCKS = {"None": 0, "30 s": 30, "1 min": 60, "2 min": 120, "5 min": 300}
_ABOUT = {
    Role.GUEST: "Send this link to one person. Whoever has it plays this seat.",
    Role.WATCHER: "Anyone with this link sees what all may see, and can talk. It can be shared.",
    Role.REFEREE: "Whoever has this link can edit the battle, and sees this lobby with every link.",
}


class Lobby(DrawnScreen):
    """One link is shown at a time, so that a screen can be turned to one guest."""

    def __init__(self, app: App, table: Table) -> None:
        super().__init__(app)
        self.table = table
        self.chosen = next(each for each in table.places if each.role is not Role.HOST)
        self._changes = Watch(lambda: table.version)

    def update(self, seconds: float) -> bool:
        return self._changes.changed()

    def _step(self, way: int) -> None:
        places = self.table.places
        self.chosen = places[(places.index(self.chosen) + way) % len(places)]

    def _share(self, place: Place) -> None:
        self.chosen = self.table.share(place)

    def _copy(self, link: str) -> None:
        self.app.ui.clipboard.put_text(link)
        self.app.notify("The link is on your clipboard.")

    def _choose_a_ship(self, place: Place) -> None:
        table = self.table
        ships = table.battle.board.ships
        others = [n for n, ship in enumerate(ships) if ship.side == place.side and n not in table.ships_of(place)]
        options = [(ships[n].name, ships[n].design.title, partial(table.give_ships, place, [n])) for n in others]
        self.app.open(Picker(self.app, f"Give {place.name} a ship", options))

    def draw(self, ui: Controls) -> None:
        table = self.table
        theme = ui.theme
        if self.chosen not in table.places:
            self.chosen = table.places[0]
        page = ui.page(1200, 780)
        ui.box(ui.area, theme.ground)
        ui.text(f"Your table: {table.battle.scenario.title}", page.topleft, 24, face="bold", width=page.w)
        address = table.arrangements.address
        assert address
        ui.text(address.reach_in_words(), (page.x, page.y + 36), 13, theme.dim, width=page.w)
        body = Rect(page.x, page.y + 66, page.w, page.h - 66 - 56)
        self._draw_places(ui, Rect.at(body.topleft, (LIST, body.h)))
        self._draw_chosen(
            ui, Rect(body.x + LIST + 20, body.y, body.w - LIST - 20, body.h), address.link(self.chosen.key)
        )
        ui.notices_at = Rect(page.centerx, page.y - 6, page.w / 2, 36)
        foot = Row(Rect(page.x, page.bottom - 42, page.w, 42))
        self.draw_ways_on(ui, foot)
        label = foot.take(84)
        ui.text("Turn clock", label.midleft, 14, theme.dim, anchor="midleft")
        ui.tip(label, "The time that each seat has for its orders in a turn. A captain then gives the rest.")
        ui.choice(Row(foot.rest.inflate(0, -10)), "Clock", CLOCKS, table.arrangements.clock, table.set_clock)

    def draw_ways_on(self, ui: Controls, foot: Row) -> None:
        ui.button(foot.take_last(180), "To the table", self.app.go_home, key="Enter", style="primary", size=17)
        ui.keys["Esc"] = self.app.go_home

    def _draw_places(self, ui: Controls, rect: Rect) -> None:
        table = self.table
        theme = ui.theme
        places = table.places
        pitch = max(36, min(56, rect.h / len(places)))
        room = int(rect.h / pitch + 0.01)
        first = max(0, min(places.index(self.chosen) - room // 2, len(places) - room))
        ui.spot(Spot(rect, wheel=lambda notches: self._step(-round(notches))))
        ui.keys["↑"] = partial(self._step, -1)
        ui.keys["↓"] = partial(self._step, 1)
        for line, place in enumerate(places[first : first + room]):
            box = Rect(rect.x, rect.y + pitch * line, rect.w, pitch - 6)
            style: Style = "chosen" if place is self.chosen else "plain"
            ui.button(box, "", partial(setattr, self, "chosen", place), style=style, name=f"Seat {place.name}")
            row = Row(box.inflate(-28, 0))
            here = place.role is Role.HOST or table.present[place]
            presence = "a captain has the seat" if place.left_to_the_captain else presence_of(table, place)
            ui.text(presence, row.take_last(170).midright, 13, theme.accent if here else theme.dim, anchor="midright")
            colour = theme.ink if place.side is None else theme.side(place.side)
            name = place.name.capitalize() if place.side is None else place.name
            ui.text(name, row.rest.midleft, 16, colour, "bold", "midleft", row.rest.w)

    def _draw_chosen(self, ui: Controls, rect: Rect, link: str) -> None:
        place = self.chosen
        theme = ui.theme
        ui.box(rect, theme.panel, theme.edge, 8)
        inside = rect.inflate(-32, -28)
        top = inside.y
        if place.side is not None:
            ships = [self.table.battle.board.ships[index].name for index in self.table.ships_of(place)]
            top = ui.text(f"Ships: {listed(ships, 6) if ships else 'none'}.", inside.topleft, 15, width=inside.w).bottom
        buttons = Row(Rect(inside.x, inside.bottom - 34, inside.w, 34))
        if place.role is not Role.HOST:
            top = ui.text(_ABOUT[place.role], (inside.x, top + 2), 13, theme.dim, width=inside.w).bottom + 8
            draw_qr_code(ui, Rect(inside.x, top, inside.w, buttons.rest.y - top - 48), link)
            row = Row(Rect(inside.x, buttons.rest.y - 42, inside.w, 34))
            ui.button(row.take_last(70), "Copy", partial(self._copy, link), name="Copy link")
            ui.tip(ui.text(link, row.rest.midleft, 13, face="mono", anchor="midleft", width=row.rest.w), link)
        actions = self._actions(place)
        for box, (label, (action, tip)) in zip(
            buttons.share(ui.measure(label, 13)[0] + 24 for label in actions), actions.items(), strict=True
        ):
            ui.button(box, label, action, tip=tip, size=13)

    def _actions(self, place: Place) -> dict[str, tuple[Action, str]]:
        """Each with its tooltip."""
        table = self.table
        actions: dict[str, tuple[Action, str]] = {}
        is_the_way_in = place.role is Role.REFEREE and not self.app.at_home
        if place.role is not Role.HOST and not is_the_way_in:
            text = "The old link will stop working, and whoever has it open will be cut off."
            asking = Question(self.app, "Issue a new link?", text, "New link", partial(table.issue_new_link, place))
            actions["New link"] = partial(self.app.open, asking), "For when a link has got into the wrong hands."
        if place.side is None:
            return actions
        toggle = partial(table.leave_to_the_captain, place, not place.left_to_the_captain)
        label = "Give it back" if place.left_to_the_captain else "Hand to a captain"
        actions[label] = toggle, "A captain can give this seat's orders, until its player takes it back."
        if table.can_share(place):
            actions["Add a guest"] = (
                partial(self._share, place),
                "Another guest on this side, with half of these ships.",
            )
        sharers = table.arrangements.places_of(place.side)
        if any(table.ships_of(each) for each in sharers if each is not place):
            actions["Take a ship"] = partial(self._choose_a_ship, place), "From another seat on this side."
        if place is not sharers[0]:
            actions["Remove"] = partial(table.remove, place), f"Its ships go back to {sharers[0].name}."
        return actions
