"""Sideslip, a tactical vector-movement starship board game."""

import os
import sys

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

# `python -m game` puts the current folder first on the path, where a stranger's file could pass for a library.
if sys.argv[:1] == ["-m"] and sys.orig_argv[-len(sys.argv)] in ("game", "-mgame") and not sys.flags.safe_path:
    sys.path[0] = os.path.dirname(__path__[0])  # noqa: PTH120 - pathlib is one of those libraries

from typing import TYPE_CHECKING

from game.on_demand import OnDemand

if TYPE_CHECKING:
    from game.engine.dice import ScriptedDice
    from game.engine.view import View
    from game.errors import BadFile, IllegalOrder, Refusal
    from game.play.battle import Battle
    from game.play.simulation import simulate
    from game.school.lesson import Lesson
    from game.space.reach import reach

__all__ = ["BadFile", "Battle", "IllegalOrder", "Lesson", "Refusal", "ScriptedDice", "View", "reach", "simulate"]

_API = OnDemand[object](
    BadFile="game.errors:BadFile",
    Battle="game.play.battle:Battle",
    IllegalOrder="game.errors:IllegalOrder",
    Lesson="game.school.lesson:Lesson",
    Refusal="game.errors:Refusal",
    ScriptedDice="game.engine.dice:ScriptedDice",
    View="game.engine.view:View",
    reach="game.space.reach:reach",
    simulate="game.play.simulation:simulate",
)


def __getattr__(name: str) -> object:
    if name not in _API:
        raise AttributeError(f"module 'game' has no attribute '{name}'")
    return _API[name]


def __dir__() -> list[str]:
    return [*globals(), *_API]
