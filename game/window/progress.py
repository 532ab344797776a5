"""The player's best result in each scenario."""

from typing import Literal

import msgspec
from msgspec import Struct

from game.captains import HUMAN, built_in
from game.engine import events
from game.folders import home
from game.play.battle import Battle
from game.saving import write_whole
from game.words import plural


class Best(Struct, frozen=True):
    opponent: str  # the weakest of them, or "" in a scenario with one side
    turns: int

    def __str__(self) -> str:
        won = f"Best: won in {plural(self.turns, 'turn')}"
        return f"{won} against the {self.opponent}" if self.opponent else won


class Progress(Struct):
    version: Literal[1] = 1
    best: dict[str, dict[str, Best]] = {}  # by the scenario's title, then the side


def load_progress() -> Progress | None:
    """None if the file cannot be read, in which case it is left alone."""
    try:
        return msgspec.json.decode((home() / "progress.json").read_text(encoding="utf-8-sig"), type=Progress)
    except FileNotFoundError:
        return Progress()
    except (OSError, ValueError):
        return None


def note_result(battle: Battle) -> Best | None:
    """Remember a lone person's win, if it beats a stronger opponent than before, or the same one sooner."""
    names = [name.lower() for name in battle.player_names]
    levels = ["", *built_in(battle.rules.name)]
    side = battle.result.winner if battle.result else None
    progress = load_progress()
    others = [name for number, name in enumerate(names) if number != side]
    refereed = any(isinstance(event, events.Referee) for event in battle.history.events)
    if side is None or progress is None or names[side] != HUMAN or refereed or not set(others) <= set(levels):
        return None
    result = Best(min(others, key=levels.index, default=""), battle.board.turn)
    sides = progress.best.setdefault(battle.scenario.title, {})

    def rank(best: Best) -> tuple[int, int]:
        return levels.index(best.opponent) if best.opponent in levels else 0, -best.turns

    if (old := sides.get(battle.board.sides[side])) and rank(old) >= rank(result):
        return None
    sides[battle.board.sides[side]] = result
    try:
        write_whole(home() / "progress.json", msgspec.json.format(msgspec.json.encode(progress)))
    except OSError:
        return None  # the battle's own record has already reported the trouble
    return result
