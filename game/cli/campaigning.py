"""The command that plays campaigns."""

import os
from pathlib import Path

from game.campaign import steward
from game.campaign.reading import load_campaign
from game.campaign.run import Difficulty
from game.campaign.saves import SavedRun, is_run
from game.cli.batches import batch
from game.cli.options import Flag
from game.cli.output import say, say_json, say_table
from game.errors import Refusal
from game.play.match import checked_seed
from game.play.seats import is_a_person
from game.waiting import report_progress


def campaign(
    name: str,
    /,
    *,
    seed: int | None = None,
    simulate: int | None = None,
    player: str | None = None,
    difficulty: Difficulty | None = None,
    jobs: int | None = None,
    json: Flag = False,
) -> None:
    """Start a campaign or resume a run, or let the computer play a campaign many times.

    Args:
        name: A built-in id, a campaign file or a .run file.
        seed: Makes the map, the crew and the dice repeat.
        simulate: How many runs the computer is to play.
        player: Who plays them. The default is captain.
        difficulty: The default is normal.
        jobs: How many processes to use. The default is one for each core.
        json: Print only the outcome of the simulation, as JSON.
    """
    if simulate is None and (player or jobs is not None or json):
        raise Refusal("--player, --jobs and --json go with --simulate.")
    if is_run(Path(name)):
        if seed is not None or simulate is not None or difficulty:
            raise Refusal("A saved run keeps its own seed and difficulty, and is played in the window.")
        saved = SavedRun.open(Path(name))
        from game.platforms.desktop.launch import open_run

        open_run(saved)
    elif simulate is None:
        loaded = load_campaign(name)
        from game.platforms.desktop.launch import open_campaign

        open_campaign(loaded, checked_seed(seed), difficulty or "normal")
    else:
        _simulate(name, simulate, player or "captain", difficulty or "normal", checked_seed(seed or 0), jobs, json)


def _simulate(
    name: str, runs: int, player: str, difficulty: Difficulty, seed: int, jobs: int | None, json: bool
) -> None:
    if is_a_person(player):
        raise Refusal("A simulation needs a computer player.")
    loaded = load_campaign(name)
    outcomes = []
    jobs = min(os.cpu_count() or 1, max(1, runs)) if jobs is None else jobs
    with batch(jobs, [player], loaded.rules) as pool:
        for outcome in steward.simulate(loaded, runs, player, difficulty, seed, pool):
            outcomes.append(outcome)
            report_progress("Flying", len(outcomes), runs)
    report = steward.report(outcomes)
    if json:
        say_json(report)
        return
    say(f"{loaded.title}, {difficulty}: {player} won {report['won']:,} of {runs:,} runs.")
    say("A run has a median of {median_battles:g} battles, and {median_days_in_port:g} days in port.".format(**report))
    say("{battles_won:,} of the {battles:,} battles were won.\n".format(**report))
    say_table(("Ship", "Runs", "Won"), ((each["name"], each["runs"], each["won"]) for each in report["ships"]))
