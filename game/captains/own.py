"""Loads a user's own player, named as module:Class."""

import importlib
import sys
import traceback
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

from game.captains.players import Player
from game.errors import Refusal


def is_own(name: str) -> bool:
    return ":" in name


def _importer() -> str:
    """The top-level module whose import is being looked up."""
    modules = (str(frame.f_globals.get("__name__")) for frame, _ in traceback.walk_stack(sys._getframe()))
    packages = (module.partition(".")[0] for module in modules if module != __name__)
    return next((package for package in packages if package != "importlib"), "")


class _CurrentFolder:
    """Finds a named module in the current folder, and the neighbours that it imports. No other import looks there."""

    def __init__(self) -> None:
        self.named: set[str] = set()
        self._folders: dict[str, str] = {}  # where each module was found

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if path is not None:  # a part of a package, which knows where its parts are
            return None
        folder = str(Path.cwd()) if name in self.named else self._folders.get(_importer())
        if folder is None:
            return None
        spec = PathFinder.find_spec(name, [folder])
        if spec:
            self._folders[name] = folder
        return spec


_current_folder = _CurrentFolder()


def load_own(name: str) -> Player:
    """Load a player's own captain from the Python path, or else from the current folder."""
    module, _, title = name.partition(":")
    _current_folder.named.add(module.partition(".")[0])
    if _current_folder not in sys.meta_path:
        sys.meta_path.append(_current_folder)
    try:
        player: Player = getattr(importlib.import_module(module), title)()
    except (Exception, SystemExit) as error:
        raise Refusal(f"Cannot load the player '{name}': {type(error).__name__}: {error}") from error
    if not callable(getattr(player, "decide", None)):
        raise Refusal(f"The player '{name}' has no decide method.")
    return player
