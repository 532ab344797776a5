"""The referee's hand on one ship's record sheet: any damage, any store, and each person's wounds."""

from collections.abc import Sequence
from functools import partial

from game.engine.upkeep import Gauge
from game.people.person import Person
from game.play.battle import Battle
from game.screens.app import App
from game.screens.battle.placing import Send
from game.screens.dialogs import Dialog
from game.screens.forms import part_left, store_left
from game.ui.lists import Pages, Search
from game.ui.nodes import Node
from game.ui.parts import Folds, choice
from game.ui.room import Room
from game.ui.widgets import Child, button, column, field, grid, row, scroller, text, unseen
from game.words import sentence_case

PAGE = 30  # lines
FEW = 10  # people, among whom nobody needs finding


class SheetEditor(Dialog):
    """Each change is an order, which is given at once."""

    def __init__(self, app: App, battle: Battle, index: int, send: Send) -> None:
        super().__init__(app)
        self.battle = battle
        self.upkeep = battle.rules.upkeep
        self.index = index
        self.send = send
        self.tab = "People" if self.upkeep.people(battle.board, index) else "Damage"
        self.points = ""  # of a wound, or of healing
        self._news = ""
        self._search = Search("the people")
        self._pages = Pages("lines", PAGE)
        self._folds = Folds[int]()

    def _turn_to(self, tab: str) -> None:
        self.tab = tab
        self._pages.turn_to(0)

    def _edit(self, verb: str, *words: object) -> None:
        self.send([verb, self.index + 1, *words])

    def view(self, room: Room) -> Node:
        board = self.battle.board
        if self.index >= len(board.ships):  # someone else has taken back the edit that added it
            return self.frame(room, "Sheet and crew", text("This ship is no longer in the battle."))
        ship = board.ships[self.index]
        people = self.upkeep.people(board, self.index)
        damage = self.upkeep.damage(ship)
        stores = self.upkeep.stores(ship)
        tabs = {
            "People": (people, partial(self._people, people)),
            "Damage": (damage, partial(self._gauges, "set", damage)),
            "Stores": (stores, partial(self._gauges, "store", stores)),
        }
        strip = choice("Tab", {tab: tab for tab, (listed, _) in tabs.items() if listed}, self.tab, self._turn_to)
        body = scroller("Lines", self.tab, strip, tabs[self.tab][1](), pad=3, grow=1)
        title = ship.name if ship.fighting else f"{ship.name}: {ship.fate}"
        return self.frame(room, title, body, unseen(self._news, live=True), width=760, filled=True)

    def _set(self, verb: str, name: str, amount: float) -> None:
        self._edit(verb, name, amount)
        self._news = f"{sentence_case(name)} is set."

    def _gauges(self, verb: str, gauges: dict[str, Gauge]) -> Child:
        line = part_left if verb == "set" else store_left
        shown = self._pages.shown(list(gauges.items()))
        lines = [line(name, gauge, partial(self._set, verb, name)) for name, gauge in shown]
        return self._pages.turner(len(gauges)), grid(lines, least=330, gap=12)

    def _type_points(self, points: str) -> None:
        self.points = points

    def _people(self, people: Sequence[Person]) -> Child:
        """The named come first."""
        found = [(n, person) for n, person in enumerate(people, 1) if self._search.finds(person.name, person.condition)]
        found.sort(key=lambda numbered: not numbered[1].named)
        shown = self._pages.shown(found)
        lines = [self._person(number, person) for number, person in shown]
        nobody = None if found else text("Nobody aboard has that name.", "dim", live=True)
        can_search = len(people) > FEW or self._search.typed
        search = self._search.view([number for number, _ in shown], self._folds.open) if can_search else None
        return search, self._pages.turner(len(found)), column(lines, nobody, gap=4)

    def _person(self, number: int, person: Person) -> Node:
        hurt = bool(person.hurt or person.rads or not person.able)
        condition = text(person.condition, "danger" if hurt else "dim")
        content = row(text(person.name, grow=1, width=100), condition, wrap=True, grow=1)
        inside = self._treatment(number, person, hurt) if self._folds.opened == number else None
        return self._folds.fold(number, f"Person {number}", person.name, inside, content=content)

    def _treatment(self, number: int, person: Person, hurt: bool) -> Child:
        points = self.points.strip()
        no_points = "" if points.isdecimal() else "Type the points first, as a whole number."
        unhurt = "" if hurt else f"{person.name} is unhurt."
        wound = partial(self._edit, "wound", number, points)
        heal = partial(self._edit, "heal", number, points)
        typing = field("Points", f"Points for {person.name}", self.points, self._type_points, longest=12, width=68)
        return [
            text(f"{person.characteristics_in_words()}; {person.condition}", "dim", live=True),
            row(
                row(text("Points"), typing),
                button("Wound", "Wound", wound, key="Enter", kind="primary", barred=no_points),
                button("Heal", "Heal", heal, barred=unhurt or no_points),
                button("Heal fully", "Heal fully", partial(self._edit, "heal", number), barred=unhurt),
                wrap=True,
            ),
        ]
