"""Files that come from elsewhere are checked, and then put in the player's folder beside what is there."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from game.campaign import saves
from game.campaign.reading import load_campaign, read_campaign
from game.content.catalogue import (
    built_in_classes,
    classes_in_use,
    file_called,
    find,
    is_campaign,
    is_lesson,
    is_party,
    is_ship,
    load_scenario,
    load_ship,
    name_of_built_in,
    own_folder,
    rules_of,
    toml_files,
)
from game.content.copying import with_classes, with_craft_renamed
from game.content.importing.pasting import can_be_joined, text_to_import
from game.content.reading import LARGEST_FILE, read_text, read_toml
from game.engine.scenario import ShipClass
from game.errors import BadFile, Refusal, using_file
from game.fleet.keeping import unused_stem
from game.play.arrival import check_arrival
from game.play.battle import Battle
from game.records.format import SUFFIX as RECORD
from game.records.format import Record
from game.records.library import look_at
from game.records.reading import damage_in, is_record, read_record
from game.records.writing import battles_folder
from game.rules import RULE_SETS
from game.saving import Batch, SavedFile, dated_name, safe_stem, scratch_folder, unused_name
from game.school.lesson import Lesson
from game.sharing.records import goes_on_from, own_copies
from game.words import plain

MOST_FILES = 200
MOST_BYTES = 200_000_000
LONGEST_SUFFIX = 12


class Taken(NamedTuple):
    paths: list[Path]  # where the files now are, with the one to open first
    text: str  # for the importer, which is not kept
    batch: Batch  # of what was written


def _safely_named(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Only the last part of a name is kept, and no two names differ by case alone."""
    named: dict[str, bytes] = {}
    for given, content in files.items():
        path = PureWindowsPath(given.encode(errors="replace").decode())
        suffix = path.suffix.lower() if path.suffix[1:].isalnum() and len(path.suffix) <= LONGEST_SUFFIX else ""
        name = safe_stem(path.stem if suffix else path.name) + suffix
        if name.casefold() in map(str.casefold, named):
            raise Refusal(f"Two of the files are called {name}. Open them one at a time.")
        named[name] = content
    return named


def _own_files() -> dict[str, bytes]:
    """Return the player's scenarios, ships, lessons and campaigns, by the names of their files."""
    files = {}
    for path in toml_files(own_folder()).values():
        with suppress(OSError), path.open("rb") as file:
            files[path.name] = file.read(LARGEST_FILE + 1)
    return files


def _classes_of(path: Path) -> dict[str, ShipClass]:
    """Return the classes that a scenario, a lesson or a campaign needs, as they are found from its folder."""
    if not is_campaign(path):
        return classes_in_use(load_scenario(path))
    campaign = read_campaign(path)
    return {name: campaign.designs[name] for name in campaign.classes}


def _check_record(record: Record) -> None:
    """No player is seated, so a name in the file loads no code."""
    with damage_in(record.path):
        if check_arrival(record).by_file:
            Battle.check(record)
        elif not look_at(record.path).finished:
            Battle.take_over(record, len(record.history.steps))


class _Intake:
    """Works out where each file goes. Nothing is written in the player's folder."""

    def __init__(self, arrived: list[Path], own: dict[str, bytes]) -> None:
        """`arrived` are in a scratch folder, and `own` has the player's own .toml files."""
        self.writes: dict[SavedFile, bytes] = {}
        self._own = dict(own)  # as the folder will be
        self._ships = {path.stem: path for path in arrived if _is_a_ship_file(path)}
        self._placed_ships: dict[Path, Path] = {}

    def place(self, path: Path) -> Path | None:
        """Check a file, and return where it goes. Text to import goes nowhere."""
        if is_record(path):
            return self._record(path)
        if saves.is_run(path):
            return self._run(path)
        if path.suffix != ".toml" or is_party(path):
            return None
        return self._ship(path) if is_ship(path) else self._with_its_classes(path)

    def _write(self, place: Path, content: bytes) -> Path:
        self.writes[SavedFile(place)] = content
        return place

    def _unused(self, folder: Path, stem: str, suffix: str) -> Path:
        return unused_name(folder, stem, suffix, [file.path for file in self.writes])

    def _record(self, path: Path) -> Path:
        record = read_record(path)
        _check_record(record)
        content = path.read_bytes()
        written = {file.path for file in self.writes}
        earlier = [each for each in own_copies(record.header.id) if goes_on_from(record, each)]
        ours = max(earlier, key=lambda each: len(each.history.steps), default=None)
        if ours and len(ours.history.steps) == len(record.history.steps):
            return ours.path
        if ours and ours.path not in written:
            return self._write(ours.path, content)
        return self._write(self._unused(battles_folder(), path.stem.removesuffix(RECORD), RECORD), content)

    def _run(self, path: Path) -> Path:
        run = saves.read_run(path)
        content = path.read_bytes()
        for ours in saves.run_files():
            with using_file(ours):
                if ours.read_bytes() == content:
                    return ours
        folder = dated_name(saves.runs_folder(), f"{run.campaign.title} {run.ship.name}", "")
        return self._write(self._unused(folder, path.stem, path.suffix), content)

    def _among_our_own(self, path: Path, content: bytes) -> Path:
        """A new file's name is never that of a class, so that no other file comes to mean something else."""
        same = [name for name, ours in self._own.items() if ours == content]
        if same:
            return own_folder() / (path.name if path.name in same else same[0])
        rules = rules_of(read_toml(path), path)[0].name
        name = f"{unused_stem(path.stem, rules, (Path(name).stem for name in self._own))}.toml"
        self._own[name] = content
        return self._write(own_folder() / name, content)

    def _ship(self, path: Path) -> Path:
        """Its craft are placed first, and it calls them by the names that they get."""
        if path not in self._placed_ships:
            self._placed_ships[path] = path  # in case it carries itself
            design = load_ship(path)
            renamed = {old: new for old in design.craft if (new := self._name_of_craft(old, design.rules)) != old}
            is_ours = self._own.get(path.name) == path.read_bytes() and len(self._ships) == 1
            changed = with_craft_renamed(read_text(path), renamed).encode() if renamed and not is_ours else None
            self._placed_ships[path] = self._among_our_own(path, changed or path.read_bytes())
        return self._placed_ships[path]

    def _name_of_craft(self, name: str, rules: str) -> str:
        if file := file_called(name, self._ships):
            stem = self._ship(file).stem
            return name if stem == file.stem else stem
        return name_of_built_in(name, rules, own_folder()) if find(name, built_in_classes(rules)) else name

    def _with_its_classes(self, path: Path) -> Path:
        """If its ships' names would mean other classes in the player's folder, it is given the classes themselves."""
        for ship in self._ships.values():
            self._ship(ship)
        content = path.read_bytes()
        if self._own.get(path.name) == content and not self._ships:
            return own_folder() / path.name
        _check_setting(path)
        meant = _classes_of(path)
        if self._misreads(content, meant):
            content = with_classes(read_text(path), meant).encode()
        return self._among_our_own(path, content)

    def _misreads(self, content: bytes, meant: dict[str, ShipClass]) -> bool:
        name = f"{unused_stem('arrival', 'vector', (Path(name).stem for name in self._own))}.toml"
        try:
            with scratch_folder(self._own | {name: content}) as folder:
                return _classes_of(folder / name) != meant
        except BadFile:
            return True


def _check_setting(path: Path) -> None:
    if is_campaign(path):
        load_campaign(path)
    elif is_lesson(path):
        Lesson(path).solve()


def _is_a_ship_file(path: Path) -> bool:
    return path.suffix == ".toml" and is_ship(path)


def _lent(own: dict[str, bytes], names: list[str]) -> dict[str, bytes]:
    """Return the player's files that an arrival may name, as neither it nor the game has a class so called."""
    taken = {plain(Path(name).stem) for name in names}
    taken.update(plain(name) for rules in RULE_SETS for name in built_in_classes(rules))
    return {name: content for name, content in own.items() if plain(Path(name).stem) not in taken}


def take_in(files: Mapping[str, bytes]) -> Taken:
    """Keep all of the files or, if any is refused, none. Their names are not trusted."""
    if not 0 < len(files) <= MOST_FILES or sum(map(len, files.values())) > MOST_BYTES:
        raise Refusal(f"Open from 1 to {MOST_FILES} files at a time, of at most {MOST_BYTES:,} bytes in all.")
    named = _safely_named(files)
    own = _own_files() if any(name.endswith(".toml") for name in named) else {}
    with scratch_folder(_lent(own, list(named)) | named) as folder:
        arrived = sorted((folder / name for name in named), key=_is_a_ship_file)  # a ship may be there for another
        intake = _Intake(arrived, own)
        places = {path: intake.place(path) for path in arrived}
        texts = [text_to_import(path) for path, place in places.items() if place is None]
    if texts and len(files) > 1 and not (len(texts) == len(files) and can_be_joined(*texts)):
        raise Refusal("A ship's text, or a party's own file, is imported by itself. Open it without any other file.")
    return Taken([place for place in places.values() if place], "\n".join(texts), Batch(intake.writes))
