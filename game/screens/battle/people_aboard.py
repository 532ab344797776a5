"""The dialogs in which the referee moves, adds and removes people on a deck plan."""

from functools import partial

from game.people.arms import armours, weapons
from game.play.battle import Battle
from game.rules.boarding.fight import Fight
from game.rules.boarding.interior import Interior
from game.rules.boarding.report import state_of
from game.screens.app import App
from game.screens.battle.placing import Send
from game.screens.dialogs import Dialog
from game.screens.forms import figure, one_of, words
from game.screens.pictures import badge
from game.ui.lists import Pages, Search
from game.ui.nodes import Node
from game.ui.parts import Folds, choice, labelled
from game.ui.room import Room
from game.ui.widgets import Child, button, column, row, scroller, text

PAGE = 20  # people
MOST_SKILL = 4


class PeopleAboard(Dialog):
    """Each change is an order, which is given at once."""

    def __init__(self, app: App, battle: Battle, index: int, send: Send) -> None:
        super().__init__(app)
        self.battle = battle
        self.index = index
        self.send = send
        self._search = Search("the people")
        self._pages = Pages("people", PAGE)
        self._folds = Folds[int]()

    def _dismiss(self, number: int) -> None:
        self.send(["dismiss", self.index + 1, number + 1])
        self._folds.toggle(number)

    def _move(self, number: int, room: str) -> None:
        self.send(["send", self.index + 1, number + 1, room])

    def _tools(self, inside: Interior, number: int) -> Child:
        rooms = {room.name.capitalize(): room.name for room in inside.rooms}
        now = inside.rooms[inside.people[number].room].name
        remove = button("Take out", "Take out of the fight", partial(self._dismiss, number))
        return labelled("Move to", choice("Move to", rooms, now, partial(self._move, number))), row(remove)

    def _line(self, fight: Fight, number: int) -> Node:
        person = fight.inside.people[number]
        about = f"In the {fight.inside.rooms[person.room].name}, {state_of(fight, person)}"
        mark = badge(self.app.theme, number, person.side, hollow=bool(person.hurt), out=not person.able)
        content = row(mark, column(text(person.name), text(about, "dim"), gap=0, grow=1), grow=1)
        tools = self._tools(fight.inside, number) if self._folds.opened == number else None
        return self._folds.fold(number, f"Person {number + 1}", person.name, tools, content=content)

    def view(self, room: Room) -> Node:
        board = self.battle.board
        if self.index >= len(board.ships) or not board.ships[self.index].aboard:
            return self.frame(room, "People aboard", text("Nobody is on this deck plan any longer."))
        ship = board.ships[self.index]
        fight = Fight.aboard(ship)
        people = fight.inside.people
        found = [number for number, each in enumerate(people) if self._search.finds(each.name)]
        shown = self._pages.shown(sorted(found, key=lambda number: not people[number].named))
        search = self._search.view(shown, self._folds.open) if len(people) > PAGE else None
        lines = [self._line(fight, number) for number in shown]
        body = scroller("People", "People", search, self._pages.turner(len(found)), lines, gap=4, pad=3, grow=1)
        newcomer = partial(AddPerson, self.app, fight.inside, board.sides, self.index, self.send)
        add = button("Add a person", "Add a person…", lambda: self.app.open(newcomer()))
        return self.frame(room, f"People aboard {ship.name}", body, foot=add, width=620, filled=True)


class AddPerson(Dialog):
    def __init__(self, app: App, inside: Interior, sides: list[str], index: int, send: Send) -> None:
        super().__init__(app)
        self.send = send
        self.index = index
        self.sides = sides
        self.rooms = [room.name for room in inside.rooms]
        self.name = "Guard"
        self.side = sides[-1]
        self.keys = {"room": self.rooms[0], "upp": "777777", "skill": "1", "weapon": "snub pistol", "armour": "none"}

    def _type_name(self, name: str) -> None:
        self.name = name

    def _choose_side(self, side: str) -> None:
        self.side = side

    def _set(self, key: str, value: object) -> None:
        self.keys[key] = str(value)

    def _add(self) -> None:
        details = [f"{key}={value}" for key, value in self.keys.items()]
        self.close_for(partial(self.send, ["bring", self.index + 1, self.side, self.name, *details]))

    def view(self, room: Room) -> Node:
        app = self.app
        keys = self.keys
        body = [
            words("Name", self.name, self._type_name),
            one_of(app, "Side", self.side, self.sides, self._choose_side, lambda side: (side, "")),
            one_of(app, "Compartment", keys["room"], self.rooms, partial(self._set, "room")),
            words("UPP", keys["upp"], partial(self._set, "upp"), longest=6),
            figure("Every skill", float(keys["skill"]), partial(self._set, "skill"), (0, MOST_SKILL)),
            one_of(app, "Weapon", keys["weapon"], list(weapons()), partial(self._set, "weapon")),
            one_of(app, "Armour", keys["armour"], list(armours()), partial(self._set, "armour")),
        ]
        add = button("Add", "Add", self._add, key="Enter", kind="primary")
        return self.frame(room, "Add a person", body, foot=add, leave="Cancel")
