"""A teacher's classes. Each is one folder, which holds its pupils' names and all that they have done."""

import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, Self

import msgspec
from msgspec import Struct

from game.errors import BadFile, Refusal
from game.folders import home
from game.saving import Autosaved, SavedFile, dated_name, file_stem, remove, still_unsaved
from game.school.logbook import Logbook
from game.school.names import known_as, tidy_name
from game.words import Name

MOST_PUPILS = 60
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # none that looks like a digit or another, and no vowel to make a word with
CODE_LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_pin() -> str:
    return f"{secrets.randbelow(10_000):04}"


class Pupil(Struct, eq=False):
    name: Name
    pin: str = msgspec.field(default_factory=new_pin)
    ticket: str = ""  # that the tab in which they last joined keeps


class Register(Struct, kw_only=True):
    version: Literal[1] = 1
    title: Name
    code: str = msgspec.field(default_factory=new_code)
    teachers_key: str = msgspec.field(default_factory=lambda: secrets.token_urlsafe(16))
    address: dict[str, str | int] = {}  # that it was last hosted at
    pupils: list[Pupil] = []


def classes_folder() -> Path:
    return home() / "classes"


def class_folders() -> list[Path]:
    """The class that was last taught comes first."""
    return [
        path.parent for path in sorted(classes_folder().glob("*/class.json"), key=lambda path: -path.stat().st_mtime)
    ]


def read_register(folder: Path) -> Register:
    path = folder / "class.json"
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Register)
    except (OSError, ValueError) as error:
        raise BadFile(f"{path}: the class cannot be read ({error}).") from error


class ClassListing(NamedTuple):
    folder: Path
    title: str
    pupils: int = 0
    damage: BadFile | None = None


def _listing_of(folder: Path) -> ClassListing:
    try:
        register = read_register(folder)
    except BadFile as damage:
        return ClassListing(folder, _title_in(folder) or folder.name, damage=damage)
    return ClassListing(folder, register.title, len(register.pupils))


def list_classes() -> list[ClassListing]:
    """Return every class, in the order of their titles."""
    return sorted(map(_listing_of, class_folders()), key=lambda listing: listing.title.casefold())


def _title_in(folder: Path) -> str | None:
    """The title is found even in a register that has been cut or spoiled further on."""
    with suppress(OSError, ValueError):
        if found := re.search(rb'"title"\s*:\s*("(?:[^"\\]|\\.)*")', (folder / "class.json").read_bytes()):
            return msgspec.json.decode(found[1], type=str)
    return None


def _folder_of(title: str) -> Path | None:
    """A class whose title cannot be read is known by the name of its folder."""
    titles = {folder: _title_in(folder) for folder in class_folders()}
    known = known_as(title, filter(None, titles.values()))
    for folder, its_title in titles.items():
        undated = re.sub(r"^\d{4}-\d\d-\d\d-\d{4}-", "", folder.name)
        if (its_title and its_title == known) or (not its_title and undated == file_stem(title)):
            return folder
    return None


def delete_class(folder: Path) -> None:
    file = SavedFile(folder / "class.json")
    file.claim("This class")
    try:
        remove(folder)
    finally:
        file.release()


class SchoolClass(Autosaved):
    what = "The class"

    def __init__(self, folder: Path, register: Register | None = None) -> None:
        """With no register, it has the one that is in the folder."""
        self.folder = folder
        self._file = SavedFile(folder / "class.json", private=True)
        self.register = register or read_register(folder)
        self.logbook = Logbook(folder)
        enrolled = {pupil.name for pupil in self.register.pupils}
        # A register that lost a pupil must not leave their progress to whoever types their name.
        self.register.pupils += [Pupil(name) for name in self.logbook.learners if name not in enrolled]

    @classmethod
    def open(cls, folder: Path) -> Self:
        """A class that this program has yet to save is newer than its folder."""
        waiting = (each for each in still_unsaved(cls) if each.folder == folder)
        return next(waiting, None) or cls(folder)

    @classmethod
    def new(cls, title: str) -> Self:
        """Nothing is written until it is saved."""
        return cls(dated_name(classes_folder(), title, ""), Register(title=tidy_name(title)))

    @classmethod
    def called(cls, title: str | None) -> Self:
        """Return the class of that title or, with no title, the last that was taught. If there is none, begin one."""
        folder = next(iter(class_folders()), None) if title is None else _folder_of(tidy_name(title))
        return cls.open(folder) if folder else cls.new(title or "My class")

    def claim(self) -> None:
        """Keep any other program from hosting the class, until `release`."""
        self._file.claim(self.register.title)

    def release(self) -> None:
        self._file.release()

    def _write(self) -> None:
        self._file.write_keeping_both(msgspec.json.encode(self.register))

    @property
    def spaced_code(self) -> str:
        return f"{self.register.code[:3]} {self.register.code[3:]}"

    def change_the_code(self) -> None:
        self.register.code = new_code()
        self.save()

    def pupil_called(self, name: str) -> Pupil | None:
        known = known_as(name, (each.name for each in self.register.pupils))
        return next((each for each in self.register.pupils if each.name == known), None)

    def enrol(self, name: str) -> Pupil:
        if len(self.register.pupils) >= MOST_PUPILS:
            raise Refusal(f"The class has all the {MOST_PUPILS} pupils that it can take.")
        self.register.pupils.append(pupil := Pupil(name))
        return pupil

    def remove(self, pupil: Pupil) -> None:
        """The log must have forgotten them first, or they are enrolled again when the class is next opened."""
        self.register.pupils.remove(pupil)
        self.save()
