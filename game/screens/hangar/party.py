"""The referee's characters, wherever they are, and moving them from ship to ship."""

from functools import partial
from pathlib import Path

from game.content.catalogue import own_folder, own_ships
from game.errors import BadFile
from game.fleet import party
from game.fleet.hangar import name_of
from game.people.character import Character
from game.saving import Batch
from game.screens.app import App, Screen
from game.screens.dialogs import Option, Picker
from game.screens.hangar.ship_panel import name_and_post, sheet_of
from game.screens.workshop.importer import Importer
from game.ui.lists import Pages
from game.ui.nodes import Node
from game.ui.parts import page
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, heading, row, text
from game.words import listed, sentence_case

MOST_GROUPS = 6  # at a time
_EMPTY = "You have no characters yet. Import some, or add one to a ship under Edit ship and crew."
_HOW = "Choose a character to move them, or move all who are in one place. They keep their wounds and their arms."


def party_button(app: App, ship: Path | None) -> Node:
    """`ship` is the one that the hangar has open."""
    return button("Party", "Party", lambda: app.open(PartyScreen(app, ship)), tip="Import or move your characters.")


class PartyScreen(Screen):
    def __init__(self, app: App, ship: Path | None = None) -> None:
        super().__init__(app)
        self.ship = ship
        self._last_move: Batch | None = None
        self._pages = Pages("places", MOST_GROUPS)
        self.refresh()

    def refresh(self) -> None:
        ashore = []
        self._troubles = []
        for path in party.files_ashore():
            try:
                ashore.append(party.group_ashore(path))
            except BadFile as trouble:
                self._troubles.append(self.app.words_for(trouble))
        aboard = sorted(party.groups_aboard(), key=lambda group: group.path != self.ship)
        self.groups = [group for group in ashore + aboard if group.characters]

    def _keep(self, done: Batch, news: str) -> None:
        self._last_move = done
        self.refresh()
        self.app.notify(news)

    def _move(self, names: list[str], source: Path, place: Path, whither: str) -> None:
        self._keep(party.move(names, source, place), f"{listed(names, 6)} went {whither}.")

    def _dismiss(self, names: list[str], source: Path) -> None:
        self._keep(party.dismiss(names, source), f"{listed(names, 6)} left the party.")

    def _undo(self, move: Batch) -> None:
        move.undo()
        self._last_move = None
        self.refresh()
        self.app.notify("They are back where they were.")

    def _ask_where(self, group: party.Group, characters: list[Character]) -> None:
        names = [each.name for each in characters]
        move = partial(self._move, names, group.path)
        options = [
            Option(name_of(design), f"{design.title}, {design.rules}", partial(move, path, f"to {name_of(design)}"))
            for path, design in own_ships(own_folder()).items()
            if path != group.path
        ]
        options.sort(key=lambda option: option.name.casefold())
        if group.is_ashore:
            options.append(Option("Out of the party", "Their sheets go.", partial(self._dismiss, names, group.path)))
        else:
            options.append(Option("Ashore", "They wait, with no ship.", partial(move, party.ashore(), "ashore")))
        self.app.open(Picker(self.app, f"Move {listed(names, 2)}", options))

    def _line(self, group: party.Group, id: str, character: Character) -> Node:
        person = character.as_a_person()
        name = text(person.name if group.is_ashore else name_and_post(person), face="bold")
        wounds = None if person.condition == "unhurt" else text(sentence_case(person.wounds_in_words()), "danger")
        lines = column(name, wounds, sheet_of(person), gap=0, grow=1)
        return button(id, "", partial(self._ask_where, group, [character]), lines, align="start")

    def _group(self, number: int, group: party.Group) -> Child:
        """The dead stay where they are, unless they are moved one by one."""
        living = [each for each in group.characters if each.state != "dead"]
        move_all = partial(self._ask_where, group, living) if living else None
        lines = [self._line(group, f"Place {number}: {each.name}", each) for each in group.characters]
        return (
            row(heading(group.place, 2, grow=1), button(f"Move all {number}", "Move them all…", move_all), wrap=True),
            grid(lines, least=300, gap=4),
        )

    def view(self, room: Room) -> Node:
        app = self.app
        foot = (
            button("Undo", "Undo", partial(self._undo, self._last_move) if self._last_move else None, key="Backspace"),
            button("Back", "Back", app.close, key="Esc"),
            button("Import", "Import", lambda: app.open(Importer(app, ship=self.ship)), key="Enter", kind="primary"),
        )
        return page(
            "The party",
            [text(trouble, "danger") for trouble in self._troubles],
            text(_HOW if self.groups else _EMPTY, "dim"),
            self._pages.turner(len(self.groups)),
            [self._group(*each) for each in self._pages.shown(list(enumerate(self.groups, 1)))],
            foot=foot,
        )
