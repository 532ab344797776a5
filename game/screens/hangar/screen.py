"""The hangar: the player's ships and crews, and the days between their battles."""

from functools import partial
from pathlib import Path

from game.content.catalogue import own_ships
from game.content.reading import read_text
from game.fleet.hangar import OwnShips, ShipDraft, name_of
from game.fleet.retiring import bring_back, needing, retire, retired_files
from game.saving import Batch
from game.screens import forms
from game.screens.app import App, Screen
from game.screens.choosing.skirmish import SkirmishBuilder
from game.screens.dialogs import Option, Picker, Question
from game.screens.hangar.days import DaysCard
from game.screens.hangar.editor import ConditionEditor
from game.screens.hangar.new_ship import NewShip
from game.screens.hangar.party import party_button
from game.screens.hangar.ship_panel import ShipPanel, likeness
from game.screens.pictures import class_picture
from game.screens.sharing import hand_out_file, share_button
from game.screens.workshop.importer import Importer
from game.screens.workshop.ship import ShipEditor
from game.sharing.parcels import ship_parcel
from game.ui.lists import Pages, Search
from game.ui.nodes import Node
from game.ui.parts import page, panes
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, heading, keys, row, text
from game.words import listed

MOST_SHIPS = 30  # at a time
_EMPTY = (
    "Your ships are kept here from one battle to the next, with their damage, stores and crews. "
    "Start a new one, import one, or choose Keep these ships when a battle ends."
)


class Hangar(Screen):
    def __init__(self, app: App, path: Path | None = None) -> None:
        super().__init__(app)
        self.ships = OwnShips(path)
        self._retired = retired_files()
        self.panel = ShipPanel()
        self.days = DaysCard(app, self.ships)
        self._search = Search("your ships")
        self._pages = Pages("ships", MOST_SHIPS)

    def refresh(self) -> None:
        self.ships.look_again()
        self._retired = retired_files()

    def _undo_keep(self, kept: Batch) -> None:
        kept.undo()
        self.refresh()
        self.app.notify("The hangar is as it was before those ships were kept.")

    def _ask_to_retire(self, path: Path) -> None:
        words = f"{self._caption(path)[0]} leaves the hangar. You can bring it back from Retired ships."
        if titles := [f"'{title}'" for title in needing(path)]:
            words += f" It is needed by {listed(titles, 6)}, which will not work until you do."
        self.app.open(Question(self.app, "Retire this ship?", words, "Retire", partial(self._retire, path)))

    def _retire(self, path: Path) -> None:
        moved = retire(path)
        self.refresh()
        if not self.app.site:
            self.app.notify(f"Its file is now {moved}.")

    def _offer_the_retired(self) -> None:
        designs = own_ships(self._retired[0].parent)
        options = [
            Option(name_of(designs[path]) if path in designs else path.name, path.name, partial(self._bring_back, path))
            for path in self._retired
        ]
        self.app.open(Picker(self.app, "Bring a ship back", sorted(options, key=lambda each: each.name.casefold())))

    def _bring_back(self, path: Path) -> None:
        moved = bring_back(path)
        self.refresh()
        self.app.notify(f"{self._caption(moved)[0]} is back in the hangar.")

    def _fight(self, draft: ShipDraft) -> None:
        self.app.notify("")
        self.app.open(builder := SkirmishBuilder(self.app))
        builder.meet_strangers_with(draft.value.rules, draft.path)

    def view(self, room: Room) -> Node:
        app = self.app
        ships = self.ships
        back = button("Back", "Back", app.close, key="Esc")
        tip = "Paste in a Cepheus ship, or characters."
        imported = (
            button("Import", "Import", lambda: app.open(Importer(app, ship=ships.path, show_ship=ships.open)), tip=tip),
            party_button(app, ships.path),
        )
        new = partial(button, "New ship", "New ship", lambda: app.open(NewShip(app)))
        retired = row(button("Retired ships", "Retired ships", self._offer_the_retired)) if self._retired else None
        if ships.path is None:
            empty = text(_EMPTY), retired
            return page("Hangar", empty, foot=[imported, back, new(key="Enter", kind="primary")], widest=700)
        if ships.draft:
            self.panel.show(ships.draft.vessel)
            main = self._ship(ships.draft)
            foot = [self._undo(ships.draft), back, self._next_battle(ships.draft)]
        else:
            main = self._broken(ships.path)
            foot = [back, button("Look again", "Look again", self.refresh, key="Enter", kind="primary")]
        main = main, keys({"←": partial(ships.step, -1), "→": partial(ships.step, 1)})
        if room.narrow:
            chooser = forms.one_of(app, "Ship", ships.path, ships.paths, ships.open, self._caption)
            beside = row(new(), imported, wrap=True)
            return page("Hangar", chooser if len(ships.paths) > 1 else None, main, retired, foot=foot, beside=beside)
        return panes(
            room, "Hangar", main, [grid(new(), imported, least=100), self._list(), retired], foot=foot, width=280
        )

    def _caption(self, path: Path) -> tuple[str, str]:
        design = self.ships.designs.get(path)
        return (name_of(design), f"{design.title}, {design.rules}") if design else (path.name, "It cannot be read")

    def _line(self, path: Path) -> Node:
        ships = self.ships
        name, about = self._caption(path)
        design = ships.designs.get(path)
        art = class_picture(self.app.theme, design, 36) if design else None
        words = column(text(name, face="bold"), text(about, "dim" if design else "danger"), gap=0, grow=1)
        return button(f"Ship {path.stem}", name, partial(ships.open, path), art, words, chosen=path == ships.path)

    def _list(self) -> Child:
        found = [path for path in self.ships.paths if self._search.finds(*self._caption(path))]
        shown = self._pages.shown(found)
        lines = [self._line(path) for path in shown]
        turner = self._pages.turner(len(found), by_keys=False)  # they turn the crew's pages
        return self._search.view(shown, self.ships.open), lines or text("No ship has such a name.", "dim"), turner

    def _broken(self, path: Path) -> Child:
        app = self.app
        advice = "Mend the file in a text editor, and then look again."
        saving = None
        if app.site:
            advice = "Save the file, mend it in a text editor, and then drop it on this page."
            saving = button("Save the file", "Save the file", partial(hand_out_file, app, path))
        trouble = text(f"{app.without_folders(self.ships.broken[path])} {advice}")
        retiring = button("Retire", "Retire", partial(self._ask_to_retire, path))
        return heading(f"{path.name} cannot be read", 2), trouble, row(saving, retiring, wrap=True)

    def _ship(self, draft: ShipDraft) -> Child:
        app = self.app
        panel = self.panel
        path = draft.path

        def edit(person: int | None = None) -> None:
            app.open(ConditionEditor(app, path, person))

        tools = (
            button("Edit ship and crew", "Edit ship and crew", edit),
            button("Edit class", "Edit class", lambda: app.open(ShipEditor(app, read_text(path), path))),
            share_button(app, partial(ship_parcel, name_of(draft.value), draft.text, path)),
            button("Retire", "Retire", partial(self._ask_to_retire, path)),
        )
        ship = likeness(app.theme, panel.ship, f". {draft.value.rules.capitalize()} rules")
        days = self.days.view(draft.vessel)
        return ship, row(tools, wrap=True), panel.condition(), days, panel.crew(edit), panel.figures()

    def _undo(self, draft: ShipDraft) -> Node:
        kept = self.app.last_kept
        if kept and draft.path in kept.paths and not draft.edited:
            tip = "Put the hangar back as it was before the last ships were kept."
            return button("Undo", "Undo Keep", partial(self._undo_keep, kept), tip=tip)
        return button("Undo", "Undo", self.ships.undo if draft.edited else None, key="Backspace")

    def _next_battle(self, draft: ShipDraft) -> Node:
        ship = self.panel.ship
        barred = "" if ship.fighting else f"It is {ship.fate}, and must be made fit first."
        return button(
            "Next battle", "Next battle", partial(self._fight, draft), key="Enter", kind="primary", barred=barred
        )
