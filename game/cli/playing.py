"""The commands that play battles."""

import os
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from game.captains import HUMAN
from game.cli.batches import batch
from game.cli.output import prints_diverted, say, say_json, say_table, tell, warn
from game.cli.progress_bar import progress_bar
from game.cli.terminal import play_in_terminal
from game.content.catalogue import AnyScenario, load_scenario
from game.engine.view import Onlooker
from game.errors import BadFile, Refusal
from game.play import simulation
from game.play.battle import Battle
from game.play.seats import is_a_person
from game.play.simulation import Odds
from game.puzzles.catalogue import puzzle_called, puzzle_of, today
from game.records.format import SUFFIX
from game.records.reading import is_record
from game.school.lesson import Lesson
from game.waiting import report_progress

Flag = Annotated[bool, Parameter(negative="", show_default=False)]
BATTLES_WORTH_A_PROCESS = 40


def player_names(players: str | None) -> list[str]:
    return [name.strip() for name in players.split(",")] if players else []


def resumes_a_record(name: str, seed: int | None) -> bool:
    """Whether a name is a record's, and not a scenario's. A record is refused if a seed is given."""
    resumes = is_record(Path(name))
    if resumes and seed is not None:
        raise Refusal("A record keeps its own seed: leave out --seed.")
    return resumes


def _computers(players: str | None, scenario: AnyScenario) -> list[str]:
    names = player_names(players) or ["captain"] * len(scenario.sides)
    if any(is_a_person(name) for name in names):
        raise Refusal("This command needs a computer player on every side. To play yourself, use 'sideslip play'.")
    return names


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


def run(
    scenario: str,
    /,
    *,
    players: str | None = None,
    seed: int | None = None,
    record: Path | None = None,
    json: Flag = False,
) -> None:
    """Play one battle with no window, and tell it.

    Args:
        scenario: A built-in id or a scenario file.
        players: One for each side. The default is captain on every side.
        seed: Makes the battle repeat.
        record: A new .battle file to write the battle to.
        json: Print only the result, as JSON.
    """
    loaded = load_scenario(scenario)
    if record and record.suffix.lower() != SUFFIX:
        raise BadFile(f"{record}: a record's name ends in {SUFFIX}.")
    with prints_diverted(), progress_bar():  # for whatever a user's own player prints
        battle = Battle(loaded, seed, players=_computers(players, loaded), logged=bool(record) or not json)
        recorder = battle.record(record) if record else None
        battle.watchers.append(lambda: report_progress("Fighting", battle.board.turn - 1, loaded.turn_limit))
        battle.play()
    warn(battle.notices)
    if json:
        say_json(battle.report())
    else:
        say(f"{loaded.title} (seed {battle.seed})")
        tell(battle.account(Onlooker.PUBLIC))
        for index, ship in enumerate(battle.board.ships):
            state = "; ".join(filter(None, (ship.fate, battle.board.report(index).get("aftermath"))))
            say(f"  {index + 1} {ship.name} ({loaded.sides[ship.side].name}): {state}")
    if recorder and recorder.trouble:
        raise BadFile(recorder.trouble)


def simulate(
    scenario: str,
    /,
    *,
    battles: int = 200,
    players: str | None = None,
    seed: int = 0,
    jobs: int | None = None,
    json: Flag = False,
) -> None:
    """Play many battles and report the odds.

    Args:
        scenario: A built-in id or a scenario file.
        battles: How many.
        players: One for each side. The default is captain on every side.
        seed: The first battle's seed; each of the rest has one more.
        jobs: How many processes to use. The default is one for each core.
        json: Print only the odds, as JSON.
    """
    loaded = load_scenario(scenario)
    names = _computers(players, loaded)
    warn(loaded.warnings())
    if jobs is None:
        jobs = min(os.cpu_count() or 1, 1 + max(0, battles) * len(loaded.entries()) // (2 * BATTLES_WORTH_A_PROCESS))
    with batch(jobs, names, loaded.rules) as pool:
        odds = simulation.simulate(
            loaded, battles, names, seed, pool, lambda done: report_progress("Fighting", done, battles)
        )
    if json:
        say_json(odds.report())
    else:
        say(f"{loaded.title}: {battles:,} battles")
        _tell_odds(odds, names)


def _tell_odds(odds: Odds, players: list[str]) -> None:
    report = odds.report()
    battles = report["battles"]
    seats = [*zip(range(len(players)), odds.sides, players, strict=True), (None, "No winner", "")]
    say_table(
        ("Side", "Player", "Battles", "Share", "95% interval"),
        (
            (side, name, odds.wins(n), f"{odds.wins(n) / battles:.1%}", "{:.1%} to {:.1%}".format(*odds.interval(n)))
            for n, side, name in seats
        ),
    )
    say("Turns: median {median_turns:g}, from {fewest_turns} to {most_turns}\n".format(**report))
    say_table(
        ("Winner", "How it ended", "Share"),
        (
            (each["winner"] or "nobody", each["reason"], f"{each['battles'] / battles:.1%}")
            for each in report["endings"]
        ),
    )
    say()
    say_table(
        ("Ship", "Side", "How it ended"),
        (
            (ship["name"], ship["side"], ", ".join(f"{fate} {n / battles:.1%}" for fate, n in ship["fates"].items()))
            for ship in report["ships"]
        ),
    )
    for starter in odds.fates:
        if starter.has_characters:
            say(odds.risks_in_words(starter))
