"""The commands that open a battle, a lesson or a puzzle to play."""

from pathlib import Path

from game.captains import HUMAN
from game.cli.options import Flag
from game.cli.seating import player_names
from game.cli.terminal import play_in_terminal
from game.content.catalogue import load_scenario
from game.errors import Refusal
from game.play.battle import Battle
from game.puzzles.catalogue import puzzle_called, puzzle_of, today
from game.records.reading import is_record
from game.school.lesson import Lesson


def resumes_a_record(name: str, seed: int | None) -> bool:
    """Whether a name is a record's, and not a scenario's. A record is refused if a seed is given."""
    resumes = is_record(Path(name))
    if resumes and seed is not None:
        raise Refusal("A record keeps its own seed: leave out --seed.")
    return resumes


def play(scenario: str, /, *, players: str | None = None, seed: int | None = None, text: Flag = False) -> None:
    """Start a battle, or resume a record.

    Args:
        scenario: A built-in id, a scenario file or a .battle record.
        players: One for each side, such as human,captain.
        seed: Makes the dice repeat.
        text: Play in the terminal.
    """
    if resumes_a_record(scenario, seed):
        battle = Battle.resume(scenario, player_names(players))
    else:
        loaded = load_scenario(scenario)
        battle = Battle(loaded, seed, players=player_names(players) or [HUMAN, *["captain"] * (len(loaded.sides) - 1)])
    if text:
        play_in_terminal(battle)
    else:
        from game.platforms.desktop.launch import open_battle

        open_battle(battle)


def learn(lesson: str, /) -> None:
    """Open a lesson in the window.

    Args:
        lesson: A built-in id or a lesson file.
    """
    loaded = Lesson(lesson)
    from game.platforms.desktop.launch import open_lesson

    open_lesson(loaded)


def puzzle(id: str | None = None, /) -> None:
    """Open a puzzle in the window.

    Args:
        id: One that 'sideslip list' gives. The default is the day's puzzle.
    """
    chosen = puzzle_of(today()) if id is None else puzzle_called(id)
    from game.platforms.desktop.launch import open_puzzle

    open_puzzle(chosen)
