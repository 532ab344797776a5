"""Every change that the game makes on the disk. Each is made whole or not at all, by one program at a time."""

import errno
import os
import shutil
import stat
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from game.errors import BadFile
from game.saving.locks import turn_to_write
from game.saving.names import unused_name

T = TypeVar("T")

_PLAIN_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EFBIG: "the file is larger than this computer allows",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "it is read-only, or another program has it open",
}


watchers: list[Callable[[Path, int], None]] = []
"""Each is told of a file or folder that may have changed, and from which byte. The site keeps its folder by this."""


def _tell_of(path: Path, start: int = 0) -> None:
    for watcher in watchers:
        watcher(path, start)


class CannotSave(BadFile):
    """A write that failed and left the file as it was. Its cause names no path, so that a guest can be told it."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(path, cause)
        self.path = path
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}."


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Keep other programs from writing during the block, and turn an OSError in it into a CannotSave."""
    try:
        with turn_to_write():
            yield
    except TimeoutError as error:
        raise CannotSave(path, "another Sideslip is in the middle of saving") from error
    except OSError as error:
        raise CannotSave(path, _PLAIN_CAUSES.get(error.errno or 0) or error.strerror or "the system refuses") from error


def _patiently(action: Callable[[], T]) -> T:
    """Try a few times, because Windows refuses for a moment while a virus scanner has a file open."""
    import tenacity  # slow to load

    trying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(PermissionError),
        wait=tenacity.wait_exponential(multiplier=0.01),
        stop=tenacity.stop_after_attempt(6),
        reraise=True,
    )
    return trying(action)


class Stamp(NamedTuple):
    """It changes whenever its file does."""

    size: int
    modified: int


def stamp_of(path: Path) -> Stamp | None:
    """Return None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_size, status.st_mtime_ns)


def is_read_only(path: Path) -> bool:
    return os.access(path, os.F_OK) and not os.access(path, os.W_OK)


def _check_writable(path: Path) -> None:
    if is_read_only(path):
        raise CannotSave(path, "it is read-only")


def _put(path: Path, content: bytes, private: bool) -> None:
    """Write a draft, and move it into place. A link stays a link, and the file keeps its permissions."""
    _check_writable(path)
    path = Path(os.path.realpath(path))
    _tell_of(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{zlib.crc32(os.fsencode(path.name)):08x}.draft")  # the next save clears a killed one's
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            file.write(content)
            if path.exists():
                draft.chmod(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave neither the old content nor the new
        _patiently(partial(draft.replace, path))
    finally:
        with suppress(OSError):
            draft.unlink()


def refuse_to_overwrite(path: Path) -> None:
    if os.path.lexists(path):
        raise BadFile(f"{path}: the file exists already. Choose another name.")


def create(path: Path, content: bytes, *, overwrite: bool = False, private: bool = False) -> None:
    """Write a new file. One that is `private` can be read by its owner alone."""
    with writing(path):
        if not overwrite:
            refuse_to_overwrite(path)
        _put(path, content, private)


def create_unused(folder: Path, stem: str, suffix: str, content: bytes, *, private: bool = False) -> Path:
    """Write a new file under the first name that is free, and return its path."""
    with writing(folder):
        path = unused_name(folder, stem, suffix)
        create(path, content, private=private)
    return path


def amend(path: Path, change: Callable[[bytes], bytes], *, keep_date: bool = False) -> None:
    """Rewrite a file from what it holds at this moment, which is nothing if it is missing."""
    with writing(path):
        before = path.stat() if keep_date else None
        _put(path, change(path.read_bytes() if path.exists() else b""), private=False)
        if before:
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def replace_from(path: Path, start: int, content: bytes) -> None:
    """Keep a file's first so many bytes, and write the content after them. If that fails, none of it is there."""
    with writing(path):
        _check_writable(path)
        _tell_of(path, start)
        with _patiently(lambda: path.open("r+b", buffering=0)) as file:
            file.truncate(start)
            file.seek(start)
            try:
                left = memoryview(content)
                while left:
                    left = left[file.write(left) :]
            except OSError:
                file.truncate(start)
                raise


def append(path: Path, content: bytes) -> None:
    with writing(path):
        if stamp := stamp_of(path):
            replace_from(path, stamp.size, content)
        else:
            create(path, content, overwrite=True)


def move(path: Path, folder: Path, stem: str) -> Path:
    """Move a file to the first name that is free, and return its new path."""
    with writing(path):
        folder.mkdir(parents=True, exist_ok=True)
        moved = unused_name(folder, stem, path.suffix)
        _tell_of(path)
        _tell_of(moved)
        return _patiently(partial(path.rename, moved))


def remove(path: Path) -> None:
    """Remove a file, or a folder with all that is in it. It need not exist."""
    with writing(path):
        _tell_of(path)
        _patiently(partial(shutil.rmtree, path) if path.is_dir() else partial(path.unlink, missing_ok=True))
