"""Fetches Pyodide and the libraries, and compiles them and the game under Pyodide's own Python."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

import msgspec
import platformdirs
from msgspec import Struct

import game
from game.drawing.fonts import FONTS_PACKAGE, main_files
from game.errors import Refusal
from game.folders import ASSETS, SCENARIOS
from game.platforms.site.building.packing import Files, files_in
from game.waiting import report_progress

SOURCES = ASSETS / "pages" / "site"
_RECIPE = SOURCES / "runtime.toml"
_PACKAGE = "node_modules/pyodide"  # which does the compiling
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_NOT_FOR_THE_SITE = ("__pycache__", "cli", "desktop", "server", "building", "bitmaps", "assets", "scenarios")
_STEPS = 4


class Part(Struct):
    """One folder of modules."""

    wheels: dict[str, list[str]] = {}  # by the platform that they are built for
    leave_out: list[str] = []
    empty: list[str] = []  # modules that are imported, and never used


class Recipe(Struct):
    pyodide: str
    python: str
    parts: dict[str, Part]


def _run(doing: str, program: str, *words: object) -> None:
    if (found := shutil.which(program)) is None:
        raise Refusal(f"Building the site needs {program}, which comes with Node.js. Install that, and try again.")
    done = subprocess.run([found, *map(str, words)], capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last_words = " ".join(done.stderr.strip().splitlines()[-2:])
        raise Refusal(f"The site was not built, since {doing} failed: {last_words}")


def _fetch_pyodide(version: str, folder: Path) -> None:
    options = "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", "--no-save"
    _run("fetching Pyodide with npm", "npm", "install", f"pyodide@{version}", *options)
    (folder / "pyodide").mkdir()
    for name in _PYODIDE:
        shutil.copy(folder / _PACKAGE / name, folder / "pyodide")
    with zipfile.ZipFile(folder / _PACKAGE / "python_stdlib.zip") as library:
        library.extractall(folder / "python")


def _fill(folder: Path, part: Part, python: str, licences: Path) -> None:
    for platform, wheels in part.wheels.items():
        kind = "--only-binary", ":all:", "--platform", platform, "--python-version", python
        pip = "-I", "-m", "pip", "install", "--no-deps", "--no-compile", "--ignore-requires-python", "--target", folder
        _run("fetching the libraries with pip", sys.executable, *pip, *kind, *wheels)
    for about in list(folder.glob("*.dist-info")):
        for licence in about.rglob("LICEN[CS]E*"):
            if licence.is_file():
                with (licences / f"{about.stem}.txt").open("ab") as all_of_them:
                    all_of_them.write(licence.read_bytes())
        shutil.rmtree(about)
    for path in [path for pattern in part.leave_out for path in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)
    for module in part.empty:
        (folder / module).parent.mkdir(exist_ok=True)
        (folder / module).write_bytes(b"")


def _compile(kept: Path, folders: list[Path], keeps_asserts: bool) -> None:
    level = 0 if keeps_asserts else 2  # without docstrings too, which saves megabytes
    _run("compiling under Pyodide", "node", SOURCES / "compile.mjs", kept / _PACKAGE, level, *folders)


def prepared() -> Path:
    """Return the folder that has the runtime, with a folder in it for each part of the recipe."""
    if getattr(sys, "frozen", False):
        raise Refusal("This copy of Sideslip has no source to build a site from. Use one that pip has installed.")
    written = _RECIPE.read_bytes()
    makers = (SOURCES / "compile.mjs").read_bytes() + Path(__file__).read_bytes()
    name = hashlib.sha256(written + makers).hexdigest()[:12]
    kept = platformdirs.user_cache_path("sideslip", appauthor=False, ensure_exists=True) / f"site-{name}"
    if kept.exists():
        return kept
    recipe = msgspec.convert(tomllib.loads(written.decode()), Recipe)
    with tempfile.TemporaryDirectory(dir=kept.parent) as outer:
        draft = Path(outer, "draft")
        (draft / "licences").mkdir(parents=True)
        report_progress("Fetching Pyodide", 0, _STEPS)
        _fetch_pyodide(recipe.pyodide, draft)
        report_progress("Fetching the libraries", 1, _STEPS)
        for name, part in recipe.parts.items():
            _fill(draft / name, part, recipe.python, draft / "licences")
        report_progress("Compiling the libraries", 2, _STEPS)
        _compile(draft, [draft / name for name in recipe.parts], keeps_asserts=False)
        if not kept.exists():
            draft.rename(kept)
    return kept


def compiled_game(kept: Path) -> Files:
    """Return the game with its data and its main fonts, as they lie among the libraries."""
    report_progress("Compiling the game", 3, _STEPS)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(Path(game.__file__).parent, folder / "game", ignore=shutil.ignore_patterns(*_NOT_FOR_THE_SITE))
        shutil.copytree(ASSETS, folder / "game" / "assets", ignore=shutil.ignore_patterns("guest", "screen", "site"))
        shutil.copytree(SCENARIOS, folder / "game" / "scenarios")
        _compile(kept, [folder], keeps_asserts=True)
        return files_in(folder) | {f"{FONTS_PACKAGE}/data/{file.name}": file.read_bytes() for file in main_files()}
