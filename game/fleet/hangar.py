"""The files of the player's own ships."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from game.content.catalogue import own_folder, own_ships, ship_from, ships_in
from game.content.draft import Draft
from game.content.reading import read_text
from game.engine.condition import Condition
from game.engine.scenario import ShipClass
from game.errors import BadFile, Refusal
from game.fleet.downtime import Report, Work
from game.fleet.keeping import stems_in_use, unused_stem, with_condition
from game.fleet.vessel import Vessel
from game.folders import ASSETS
from game.people.character import Character
from game.saving import create
from game.words import sentence

T = TypeVar("T")


def unused_ship_file(name: str, rules: str, folder: Path) -> Path:
    return folder / f"{unused_stem(name, rules, stems_in_use(folder))}.toml"


def new_ship(rules: str, kind: str, name: str) -> Path:
    """Write the file of a new ship of a built-in class."""
    path = unused_ship_file(name, rules, own_folder())
    text = with_condition(read_text(ASSETS / "ships" / rules / f"{kind}.toml"), Condition(id=path.stem, name=name))
    Draft(text, path, ship_from)  # which refuses a bad name
    create(path, text.encode())
    return path


def name_of(design: ShipClass) -> str:
    """A file that names no ship goes by the title of its class."""
    return design.condition.name if design.condition and design.condition.name else design.title


def characters_elsewhere(path: Path) -> list[tuple[str, Character]]:
    """Return the characters of the Hangar's other ships, each after the name of their ship and free of its mounts."""
    return [
        (name_of(design), replace(character, mount=None))
        for other, design in own_ships(own_folder()).items()
        if other != path and design.condition
        for character in design.condition.people
        if character.named
    ]


class ShipDraft(Draft[ShipClass]):
    """A ship's file, which is edited by way of the vessel in it."""

    def __init__(self, path: Path) -> None:
        super().__init__(read_text(path), path, ship_from)
        self._made: tuple[ShipClass, Vessel] | None = None

    @property
    def vessel(self) -> Vessel:
        """It is only to be looked at. A ship that has no id takes the name of its file."""
        design = self.value
        if self._made is None or self._made[0] is not design:
            condition = design.condition or Condition()
            condition = replace(condition, id=condition.id or self.path.stem[:60])
            self._made = design, Vessel.of(name_of(design), self.path.stem, design, condition)
        return self._made[1]

    def edit(self, change: Callable[..., T], *details: object, **named: object) -> T:
        """Call `change` with the vessel and the details, as one edit. A change that is refused leaves no trace."""
        vessel = replace(self.vessel)
        try:
            result = change(vessel, *details, **named)
        except ValueError as error:
            raise Refusal(sentence(str(error))) from error
        self.rewrite(with_condition(self.text, vessel.condition))
        return result


class OwnShips:
    """The ships in the player's folder, by name, of which one is open. Each change to that one is saved at once."""

    def __init__(self, path: Path | None) -> None:
        self._read_the_folder()
        self.open(path)

    def _read_the_folder(self) -> None:
        self.designs, self.broken = ships_in(own_folder())
        self.paths = sorted(self.designs, key=lambda path: name_of(self.designs[path]).casefold()) + sorted(self.broken)

    def look_again(self) -> None:
        """A ship that has come meanwhile is opened. One that is as it was left keeps its report, and its Undo."""
        before = self.designs
        self._read_the_folder()
        path = next((path for path in self.designs if path not in before), self.path)
        if path != self.path or not self._is_as_left():
            self.open(path)

    def _is_as_left(self) -> bool:
        draft = self.draft
        if draft is None or draft.text != draft.saved or self.designs.get(draft.path) != draft.value:
            return False
        return not draft.follow_the_file()

    def open(self, path: Path | None) -> None:
        """The first ship stands in for one that is not there. A file that cannot be read has no draft."""
        path = path if path in self.paths else next(iter(self.paths), None)
        self.draft = ShipDraft(path) if path and path in self.designs else None
        self.path: Path | None = path
        self.report = Report()  # of the last change

    def step(self, way: int) -> None:
        if self.path:
            self.open(self.paths[(self.paths.index(self.path) + way) % len(self.paths)])

    def keep(self, work: Work) -> None:
        """Save the open ship as some finished work has left it."""
        assert self.draft
        self.draft.rewrite(with_condition(self.draft.text, work.vessel.condition))
        self._save(self.draft, work.report)

    def undo(self) -> None:
        assert self.draft
        self.draft.undo()
        self._save(self.draft, Report())

    def _save(self, draft: ShipDraft, report: Report) -> None:
        """A change that cannot be saved is dropped."""
        try:
            draft.save()
        except BadFile:
            self.look_again()
            raise
        self.report = report
