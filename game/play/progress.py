"""The player's best result in each scenario."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from game.captains import HUMAN, built_in
from game.engine import events
from game.folders import home
from game.play.battle import Battle
from game.saving import Autosaved, amend, catch_up
from game.words import plural


class Best(Struct, frozen=True):
    opponent: str  # the weakest of them, or "" in a scenario with one side
    turns: int

    def rank(self, levels: list[str]) -> tuple[int, int]:
        """A better result has a higher one. `levels` are the opponents that count, the weakest first."""
        return levels.index(self.opponent) if self.opponent in levels else 0, -self.turns

    def __str__(self) -> str:
        won = f"Best: won in {plural(self.turns, 'turn')}"
        return f"{won} against the {self.opponent}" if self.opponent else won


class Progress(Struct):
    version: Literal[1] = 1
    best: dict[str, dict[str, Best]] = {}  # by the scenario's title, then the side


def _path() -> Path:
    return home() / "progress.json"


def _decoded(content: bytes) -> Progress:
    return msgspec.json.decode(content.decode("utf-8-sig"), type=Progress) if content else Progress()


def load_progress() -> Progress | None:
    """None if the file cannot be read, in which case it is left alone."""
    catch_up()
    try:
        return _decoded(_path().read_bytes())
    except FileNotFoundError:
        return Progress()
    except (OSError, ValueError):
        return None


class _Win(Autosaved):
    """It is added to the file as that stands when it is written, so another window's wins stay."""

    what = "Your best result"

    def __init__(self, battle: Battle, side: int, result: Best) -> None:
        self._title = battle.scenario.title
        self._side = battle.board.sides[side]
        self._levels = _levels(battle)
        self._result = result

    def is_best_in(self, progress: Progress) -> bool:
        old = progress.best.get(self._title, {}).get(self._side)
        return old is None or self._result.rank(self._levels) > old.rank(self._levels)

    def _write(self) -> None:
        amend(_path(), self._added)

    def _added(self, content: bytes) -> bytes:
        try:
            progress = _decoded(content)
        except ValueError:
            return content
        if self.is_best_in(progress):
            progress.best.setdefault(self._title, {})[self._side] = self._result
        return msgspec.json.format(msgspec.json.encode(progress))


def _levels(battle: Battle) -> list[str]:
    """The opponents that count, the weakest first."""
    return ["", *built_in(battle.rules.name)]


def _lone_winner(battle: Battle) -> int | None:
    """Return the winning side, if it is the only one that a person played."""
    side = battle.result.winner if battle.result else None
    return side if side is not None and battle.people == [side] and battle.player_names[side].lower() == HUMAN else None


def _opponents(battle: Battle, side: int) -> list[str]:
    return [name.lower() for number, name in enumerate(battle.player_names) if number != side]


def _until_the_result(battle: Battle) -> list[events.Event]:
    history = battle.history
    return history.events[: history.places_of(events.Result)[0]]


def why_uncounted(battle: Battle) -> str:
    """Say why a lone person's win cannot be their best result, if it cannot."""
    if (side := _lone_winner(battle)) is None:
        return ""
    if not battle.whole:
        reason = "it was played on from part of the way through another battle"
    elif any(isinstance(event, events.Referee) for event in _until_the_result(battle)):
        reason = "the referee stepped in"
    elif others := [name for name in _opponents(battle, side) if name not in _levels(battle)]:
        reason = f"it was against the player “{others[0]}”"
    else:
        return ""
    return f"This win does not count towards your best results, because {reason}."


def note_result(battle: Battle) -> Best | None:
    """Remember a lone person's win, if it beats a stronger opponent than before, or the same one sooner."""
    side = _lone_winner(battle)
    progress = load_progress()
    if side is None or progress is None or why_uncounted(battle):
        return None
    result = Best(min(_opponents(battle, side), key=_levels(battle).index, default=""), battle.board.turn)
    win = _Win(battle, side, result)
    if not win.is_best_in(progress):
        return None
    win.save()
    return result
