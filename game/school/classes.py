"""A teacher's classes. Each is one folder, which holds its pupils' names and all that they have done."""

import re
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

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


class Patience:
    """It allows a few wrong tries, and after them one every so often."""

    def __init__(self, tries: int, seconds: float) -> None:
        self.tries = tries
        self.seconds = seconds
        self._forgiven_at: dict[object, float] = {}  # for each guesser, when their last wrong try stops counting

    def check(self, who: object) -> None:
        wait = self._forgiven_at.get(who, 0) - time.monotonic() - (self.tries - 1) * self.seconds
        if wait > 0:
            raise Refusal(f"Too many wrong tries. Wait {int(wait) + 1} s, and try again.")

    def note_wrong_try(self, who: object) -> None:
        now = time.monotonic()
        self._forgiven_at = {each: then for each, then in self._forgiven_at.items() if then > now}
        self._forgiven_at[who] = self._forgiven_at.get(who, now) + self.seconds


def classes_folder() -> Path:
    return home() / "classes"


def class_folders() -> list[Path]:
    """The last taught first."""
    return [
        path.parent for path in sorted(classes_folder().glob("*/class.json"), key=lambda path: -path.stat().st_mtime)
    ]


def read_register(folder: Path) -> Register:
    path = folder / "class.json"
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Register)
    except (OSError, ValueError) as error:
        raise BadFile(f"{path}: the class cannot be read ({error}).") from error


def _title_in(folder: Path) -> str | None:
    """It is found even in a register that has been cut or spoiled further on."""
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
        self._codes = Patience(10, 5)  # for each network address
        self._pins = Patience(5, 60)  # for each pupil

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
        """With no title, the last that was taught. It is a new one if there is none such."""
        folder = next(iter(class_folders()), None) if title is None else _folder_of(tidy_name(title))
        return cls.open(folder) if folder else cls.new(title or "My class")

    def claim(self) -> None:
        """Keep any other program from hosting the class, until `release`."""
        self._file.claim(self.register.title)

    def release(self) -> None:
        self._file.release()

    def _write(self) -> None:
        self._file.write_keeping_both(msgspec.json.encode(self.register))

    def check_code(self, typed: str, peer: str) -> None:
        self._codes.check(peer)
        if "".join(filter(str.isalnum, typed)).upper() != self.register.code:
            self._codes.note_wrong_try(peer)
            raise Refusal("That is not the class code.")

    def pupil_called(self, name: str) -> Pupil | None:
        known = known_as(name, (each.name for each in self.register.pupils))
        return next((each for each in self.register.pupils if each.name == known), None)

    def enrol(self, name: str) -> Pupil:
        if len(self.register.pupils) >= MOST_PUPILS:
            raise Refusal(f"The class has all the {MOST_PUPILS} pupils that it can take.")
        self.register.pupils.append(pupil := Pupil(name))
        return pupil

    def check_pin(self, pupil: Pupil, typed: str) -> None:
        self._pins.check(pupil.pin)
        if typed.strip() != pupil.pin:
            self._pins.note_wrong_try(pupil.pin)
            raise Refusal("That is not the PIN. Your teacher can look it up.")

    def give_ticket(self, pupil: Pupil) -> str:
        """Any that they had before stops working."""
        pupil.ticket = secrets.token_urlsafe(16)
        self.save()
        return pupil.ticket

    def holder_of(self, ticket: str) -> Pupil | None:
        known = (each for each in self.register.pupils if each.ticket and ticket.isascii())
        return next((each for each in known if secrets.compare_digest(each.ticket, ticket)), None)

    def remove(self, pupil: Pupil) -> None:
        """The log must have forgotten them first, or they are enrolled again when the class is next opened."""
        self.register.pupils.remove(pupil)
        self.save()
