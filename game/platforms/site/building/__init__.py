"""Builds the static site. What it fetches and compiles is kept in the computer's cache, for the next time."""

import hashlib
import zipfile
from importlib import metadata
from pathlib import Path

import msgspec

from game.drawing.fonts import licence_files, other_files
from game.export.bitmaps.icon import icon
from game.platforms.page.file import page_file
from game.platforms.site.building.packing import Files, files_in, packed, zipped
from game.platforms.site.building.runtime import SOURCES, compiled_game, prepared

RELEASE = "release-"  # begins the name of the folder that has all of one release
ICONS = (192, 512)
_ALLOWED = "worker-src 'self'; manifest-src 'self'; img-src 'self'"


def _source(name: str) -> bytes:
    return (SOURCES / name).read_bytes()


def _declared(**constants: object) -> str:
    return "".join(f"const {name} = {msgspec.json.encode(value).decode()};\n" for name, value in constants.items())


def _script(name: str, **constants: object) -> bytes:
    return _declared(**constants).encode() + _source(name)


def _front(release: str) -> Files:
    """Return the page, and what a browser needs to put it on a home screen."""
    return {
        **{f"icon-{size}.png": icon(size) for size in ICONS},
        "manifest.json": _source("manifest.json"),
        "index.html": page_file("site", _ALLOWED, _declared(RELEASE=release)).content,
    }


def _licences(kept: Path) -> Files:
    ours = [file for file in metadata.files("sideslip") or () if file.name in ("LICENSE", "NOTICE")]
    return {
        **{f"sideslip-{file.name}.txt": file.read_binary() for file in ours},
        **{file.name: file.read_bytes() for file in licence_files()},
        **files_in(kept / "licences"),
        "pyodide.txt": _source("pyodide.txt"),
    }


def is_a_release(path: Path) -> bool:
    return path.name.startswith(RELEASE) and (path / "game.pack").is_file()


def site_files() -> Files:
    """Return every file of the site. The page and the service worker, which lead to the rest, come last."""
    kept = prepared()
    at_first = files_in(kept / "pyodide") | {
        "python.pack": packed({"python.zip": zipped(files_in(kept / "python"), zipfile.ZIP_STORED)}),
        "game.pack": packed(files_in(kept / "game") | compiled_game(kept)),
    }
    for_offline = at_first | {
        "worker.js": _script("worker.js", BYTES=sum(map(len, at_first.values()))),
        "paper.zip": zipped(files_in(kept / "paper")),
    }
    when_wanted = {f"fonts/{file.name}": file.read_bytes() for file in other_files()}
    licences = {f"licences/{name}": content for name, content in _licences(kept).items()}

    everything = [*for_offline.values(), *_front("").values(), _source("offline.js")]
    release = RELEASE + hashlib.sha256(b"".join(everything)).hexdigest()[:12]
    front = _front(release)
    needed = [f"{release}/{name}" for name in for_offline] + list(front)
    files = {f"{release}/{name}": content for name, content in (for_offline | when_wanted | licences).items()}
    return files | front | {"offline.js": _script("offline.js", RELEASE=release, NEEDED=needed)}
