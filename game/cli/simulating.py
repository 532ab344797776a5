"""The command that plays many battles."""

import os

from game.cli.batches import batch
from game.cli.options import Flag
from game.cli.output import say, say_json, say_table, warn
from game.cli.seating import computers
from game.content.catalogue import load_scenario
from game.play import simulation
from game.play.simulation import Odds
from game.waiting import report_progress

BATTLES_WORTH_A_PROCESS = 40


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
    names = computers(players, loaded)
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
