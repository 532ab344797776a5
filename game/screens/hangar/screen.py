"""The hangar: the player's ships and crews, and the days between their battles."""

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.catalogue import built_in_classes, own_folder, ships_in
from game.content.reading import read_text
from game.drawing.rect import Rect
from game.engine.glossary import meaning
from game.errors import BadFile
from game.fleet.hangar import OwnShip, new_ship, retire
from game.rules import RULE_SETS
from game.saving import Batch
from game.screens.app import App
from game.screens.choosing.skirmish import SkirmishBuilder
from game.screens.controls import Action, Controls, DrawnScreen, Row, Spot, Style
from game.screens.dialogs import Option, Picker, Question, TextQuestion
from game.screens.glossary import about_rules
from game.screens.hangar.editor import ConditionEditor
from game.screens.hangar.portrait import Portrait
from game.screens.workshop.importer import Importer
from game.screens.workshop.ship import ShipEditor
from game.words import plural

LIST = 220
PITCH = 46
MOST_DAYS = 60  # at a time
_EMPTY = (
    "Your ships are kept here from one battle to the next, with their damage, stores and crews. "
    "Start a new one, import one, or choose Keep these ships when a battle ends."
)


class Hangar(DrawnScreen):
    """Each change is saved at once, and Undo takes it back."""

    def __init__(self, app: App, path: Path | None = None) -> None:
        super().__init__(app)
        self.path: Path | None = None
        self.own: OwnShip | None = None
        self.days = 1
        self.in_port = False
        self.news = ""  # of the last change
        self.portrait = Portrait(self._edit)
        self._read_the_folder()
        self._show_or_the_first(path)

    def _read_the_folder(self) -> None:
        self.designs, self.broken = ships_in(own_folder())
        self.paths = sorted([*self.designs, *self.broken])

    def refresh(self) -> None:
        """A ship that has come meanwhile is the one shown."""
        before = self.designs
        self._read_the_folder()
        arrivals = [path for path in self.designs if path not in before]
        if arrivals:
            self._show(arrivals[0])
        else:
            self._show_or_the_first(self.path)

    def _show_or_the_first(self, path: Path | None) -> None:
        self._show(path if path in self.paths else next(iter(self.designs or self.broken), None))

    def _show(self, path: Path | None) -> None:
        self.own = OwnShip.from_file(path) if path and path in self.designs else None
        self.path = path
        self.news = ""

    def _step(self, way: int) -> None:
        paths = self.paths
        if self.path in paths:
            self._show(paths[(paths.index(self.path) + way) % len(paths)])

    def _saved(self, own: OwnShip, change: Callable[[], str | None]) -> None:
        """A change that cannot be saved is dropped."""
        self.news = change() or ""
        try:
            own.draft.save()
        except BadFile:
            self.refresh()
            raise
        self.designs[own.draft.path] = own.draft.value

    def _pass_days(self, own: OwnShip) -> str:
        where = "in port" if self.in_port else "in space"
        return f"{plural(self.days, 'day')} {where}. {own.pass_days(self.days, self.in_port, random.Random())}"

    def _edit(self, person: int | None = None) -> None:
        assert self.path
        self.app.open(ConditionEditor(self.app, self.path, person))

    def _choose_rules(self) -> None:
        options = [Option(*about_rules(name), partial(self._choose_class, name)) for name in RULE_SETS]
        self.app.open(Picker(self.app, "Its rules", options))

    def _choose_class(self, rules: str) -> None:
        def ask_for_a_name(kind: str) -> Action:
            asking = TextQuestion(self.app, "The ship's name", "", partial(self._launch, rules, kind), 60)
            return partial(self.app.open, asking)

        classes = built_in_classes(rules).items()
        self.app.open(
            Picker(
                self.app, "Its class", [Option(each.title, each.notes, ask_for_a_name(kind)) for kind, each in classes]
            )
        )

    def _launch(self, rules: str, kind: str, name: str) -> None:
        new_ship(rules, kind, name)
        self.refresh()

    def _undo_keep(self, kept: Batch) -> None:
        kept.undo()
        self.refresh()
        self.app.notify("The hangar is as it was before those ships were kept.")

    def _ask_to_retire(self, path: Path, name: str) -> None:
        text = f"{name} leaves the hangar. Its file is kept, in the folder 'retired'."
        self.app.open(Question(self.app, "Retire this ship?", text, "Retire", partial(self._retire, path)))

    def _retire(self, path: Path) -> None:
        moved = retire(path)
        self.refresh()
        self.app.notify(f"Its file is now {moved}.")

    def _fight(self, own: OwnShip) -> None:
        self.app.notify("")
        self.app.open(builder := SkirmishBuilder(self.app))
        builder.meet_strangers_with(own.draft.value.rules, own.draft.path)

    def draw(self, ui: Controls) -> None:
        page = ui.page(1360, 860)
        ui.box(ui.area, ui.theme.ground)
        ui.text("Hangar", page.topleft, 24, face="bold")
        self._draw_list(ui, Rect(page.x, page.y + 48, LIST, page.h - 48 - 48))
        new, imported = Row(Rect(page.x, page.bottom - 38, LIST + 6, 38)).share((999, 999))
        ui.button(
            new,
            "New ship",
            self._choose_rules,
            key="" if self.own else "Enter",
            style="plain" if self.own else "primary",
        )
        ui.button(imported, "Import", lambda: self.app.open(Importer(self.app)), tip="Paste in a Cepheus ship.")
        body = Rect(page.x + LIST + 32, page.y, page.w - LIST - 32, page.h)
        ui.notices_at = Rect(body.x, body.bottom - 134, body.w, 44)
        foot = Row(Rect(body.x, body.bottom - 38, body.w, 38))
        if own := self.own:
            self.portrait.draw(ui, Rect.at(body.topleft, (body.w, body.h - 130)), own)
            ui.text(self.news, (body.x, body.bottom - 90), 13, ui.theme.thrust, "regular", "bottomleft", body.w, True)
            self._draw_days(ui, Row(Rect(body.x, body.bottom - 82, body.w, 34)), own)
            self._draw_ways_on(ui, foot, own)
        elif self.path:
            self._draw_broken(ui, body, foot, self.path)
        else:
            ui.text(_EMPTY, (body.x, body.y + 48), 16, ui.theme.dim, width=min(620, body.w), wrap=True)
        ui.button(foot.take_last(110), "Back", self.app.close, key="Esc")

    def _draw_broken(self, ui: Controls, body: Rect, foot: Row, path: Path) -> None:
        ui.text(f"{path.name} cannot be read", body.topleft, 22, face="bold", width=body.w)
        advice = "Mend the file in a text editor, and then look again."
        ui.text(f"{self.broken[path]} {advice}", (body.x, body.y + 48), 16, width=min(720, body.w), wrap=True)
        ui.button(foot.take_last(150), "Look again", self.refresh)
        ui.button(foot.take(90), "Retire", partial(self._ask_to_retire, path, path.name), style="quiet")

    def _caption(self, path: Path) -> tuple[str, str]:
        if path in self.broken:
            return path.name, "It cannot be read"
        design = self.designs[path]
        name = design.condition.name if design.condition and design.condition.name else design.title
        return name, f"{design.title}, {design.rules}"

    def _draw_list(self, ui: Controls, rect: Rect) -> None:
        paths = self.paths
        room = max(1, int(rect.h // PITCH))
        first = max(0, min((paths.index(self.path) if self.path in paths else 0) - room // 2, len(paths) - room))
        ui.spot(Spot(rect, wheel=lambda notches: self._step(-round(notches))))
        for line, path in enumerate(paths[first : first + room]):
            name, about = self._caption(path)
            place = Rect(rect.x, rect.y + PITCH * line, rect.w, PITCH - 4)
            style: Style = "chosen" if path == self.path else "plain"
            ui.button(place, "", partial(self._show, path), style=style, name=f"Ship {path.stem}")
            ui.text(name, (place.x + 10, place.y + 3), 14, face="bold", width=place.w - 20)
            colour = ui.theme.danger if path in self.broken else ui.theme.dim
            ui.text(about, (place.x + 10, place.y + 22), 12, colour, width=place.w - 20)
        ui.keys["←"] = partial(self._step, -1)
        ui.keys["→"] = partial(self._step, 1)

    def _draw_days(self, ui: Controls, row: Row, own: OwnShip) -> None:
        about = meaning("repairs", own.draft.value.rules)
        days = plural(self.days, "day")
        ui.stepper(Row(row.take(130)), days, range(1, MOST_DAYS + 1), self.days, partial(setattr, self, "days"), about)
        places = {"In space": False, "In port": True}
        ui.choice(Row(row.take(150)), "Where", places, self.in_port, partial(setattr, self, "in_port"))
        ui.button(row.take(150), "Repair and heal", partial(self._saved, own, partial(self._pass_days, own)))
        restock = partial(self._saved, own, own.restock)
        ui.button(
            row.take(100),
            "Restock",
            restock,
            tip="Fill every store, and replace craft that have gone and dead crew who had no names.",
        )
        kept = self.app.last_kept
        if kept and own.draft.path in kept.paths and not own.draft.edited:
            tip = "Put the hangar back as it was before the last ships were kept."
            ui.button(row.take_last(110), "Undo Keep", partial(self._undo_keep, kept), tip=tip, name="Undo")
        else:
            undo = partial(self._saved, own, own.draft.undo) if own.draft.edited else None
            ui.button(row.take_last(90), "Undo", undo, key="Backspace")

    def _draw_ways_on(self, ui: Controls, row: Row, own: OwnShip) -> None:
        path = own.draft.path
        fight = partial(self._fight, own) if own.ship.fighting else None
        ui.button(
            row.take_last(150),
            "Next battle",
            fight,
            key="Enter",
            tip="Meet strangers in a skirmish." if fight else f"It is {own.ship.fate}, and must be made fit first.",
            style="primary",
            size=16,
        )
        ui.button(
            row.take(170),
            "Edit ship and crew",
            self._edit,
            tip="Make, roll and edit characters, or set any damage or store.",
        )
        ui.button(row.take(110), "Edit class", lambda: self.app.open(ShipEditor(self.app, read_text(path), path)))
        ui.button(row.take(90), "Retire", partial(self._ask_to_retire, path, own.ship.name), style="quiet")
