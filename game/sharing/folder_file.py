"""The player's whole folder as one zip file. A list in the file gives its format's version, and each file's date."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import IO, Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from game.errors import BadFile, Refusal, using_file
from game.folders import home
from game.saving import CannotSave, catch_up, create
from game.sharing.lineage import LINEAGES, Lineage, lineages_path, read_lineages

SUFFIX = ".zip"
CONTENTS = "sideslip-folder.json"
VERSION = 1
MOST_FILES = 50_000
MOST_BYTES = 1_000_000_000  # unpacked
LONGEST_CONTENTS = 50_000_000
LONGEST_PATH = 400
MOST_LEVELS = 8
_NOT_THE_PLAYERS = ("locks", "exports", "errors.log", LINEAGES, CONTENTS)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError, OverflowError)


class _Label(Struct):
    """The part of the list that no version changes."""

    version: int


class _Listed(Struct):
    date: Annotated[int, Meta(ge=0, le=2**63 - 1)]  # in nanoseconds since 1970
    lineage: Lineage


class _Contents(_Label):
    files: dict[str, _Listed]


class Packed(NamedTuple):
    """A file of a folder that was saved."""

    content: bytes
    date: int
    lineage: Lineage


Folder = dict[str, Packed]  # by their paths in the folder, which have forward slashes


def _is_the_players(parts: tuple[str, ...]) -> bool:
    """Drafts, and what other programs leave about, have hidden names."""
    return parts[0].casefold() not in _NOT_THE_PLAYERS and not any(part.startswith(".") for part in parts)


def _players_files() -> Iterator[Path]:
    for folder, inner, names in os.walk(home(), followlinks=True):
        parts = Path(folder).relative_to(home()).parts
        inner[:] = sorted(name for name in inner if _is_the_players((*parts, name)))
        paths = (Path(folder, name) for name in sorted(names) if _is_the_players((*parts, name)))
        yield from filter(Path.is_file, paths)


def _name_in_the_zip(path: Path) -> str:
    name = path.relative_to(home()).as_posix()
    if not _is_sound(name):
        raise Refusal(f"{name!r} has a name that could not be opened again. Rename it, or move it out of the folder.")
    return name


def pack() -> bytes:
    """Return the folder's file. Each file's lineage is noted here too, so that it is known when it comes back."""
    catch_up()
    lineages = read_lineages()
    listed: dict[str, _Listed] = {}
    size = 0
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path in _players_files():
            name = _name_in_the_zip(path)
            with using_file(path):
                status = path.stat()
                size += status.st_size
                _check_limits(len(listed) + 1, size, "Your folder")
                content = path.read_bytes()
            lineages[name] = lineages.get(name, Lineage()).leading_to(content)
            listed[name] = _Listed(max(0, status.st_mtime_ns), lineages[name])
            archive.writestr(name, content)
        archive.writestr(CONTENTS, msgspec.json.encode(_Contents(VERSION, listed)))
    with suppress(CannotSave):  # a full disk is just when the folder must be got out
        create(lineages_path(), msgspec.json.encode(lineages), overwrite=True)
    return packed.getvalue()


def _check_limits(files: int, size: int, what: str) -> None:
    if files > MOST_FILES or size > MOST_BYTES:
        raise BadFile(f"{what} is over the limit of {MOST_FILES:,} files and {MOST_BYTES:,} bytes.")


def _is_sound(name: str) -> bool:
    """Whether a path stays inside the folder on every system, and is one of the player's."""
    parts = tuple(name.split("/"))
    is_plain = "\\" not in name and not PureWindowsPath(name).drive and name == name.encode(errors="ignore").decode()
    is_short = len(name) <= LONGEST_PATH and len(parts) <= MOST_LEVELS
    return is_plain and is_short and all(part.strip(". ") for part in parts) and _is_the_players(parts)


def _as_this_system_allows(name: str) -> str:
    from pathvalidate import sanitize_filename  # slow to load

    platform = "Windows" if os.name == "nt" else "POSIX"
    return "/".join(sanitize_filename(part, "_", platform) or "_" for part in name.split("/"))


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more is unpacked than the zip file says there is."""
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed in an unusual way")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _listed_in(archive: zipfile.ZipFile, source: object) -> dict[str, _Listed]:
    members = archive.infolist()
    if CONTENTS not in archive.namelist():
        raise BadFile(f"{source}: this zip file was not made by Save my folder.")
    files = [each for each in members if each.filename != CONTENTS]
    _check_limits(len(files), sum(each.file_size for each in files), f"{source}: the folder")
    if archive.getinfo(CONTENTS).file_size > LONGEST_CONTENTS:
        raise BadFile(f"{source}: its list of files is over the limit of {LONGEST_CONTENTS:,} bytes.")
    contents = _read(archive, CONTENTS)
    if (version := msgspec.json.decode(contents, type=_Label).version) > VERSION:
        raise BadFile(f"{source}: the folder is in format version {version}, and needs a newer Sideslip.")
    listed = msgspec.json.decode(contents, type=_Contents).files
    for name in listed:
        if not _is_sound(name):
            raise BadFile(f"{source}: {name[:80]!r} is not a place in a player's folder, so nothing was opened.")
    return listed


def is_folder_file(name: str) -> bool:
    return name.lower().endswith(SUFFIX)


def unpack(file: IO[bytes], source: object) -> Folder:
    """Read and check a folder's file. Nothing is written."""
    try:
        with zipfile.ZipFile(file) as archive:
            listed = _listed_in(archive, source)
            contents = {name: _read(archive, name) for name in listed}
    except Refusal:
        raise
    except _DAMAGE as error:
        raise BadFile(f"{source}: the folder's file is damaged or cut short ({error!s:.200}).") from error
    folder = {
        _as_this_system_allows(name): Packed(contents[name], each.date, each.lineage.leading_to(contents[name]))
        for name, each in listed.items()
    }
    if len(folder) < len(listed):
        raise BadFile(f"{source}: two of its files would have the same name on this computer.")
    return folder
