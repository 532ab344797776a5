"""The command that plays one battle with no window."""

from pathlib import Path

from game.cli.options import Flag
from game.cli.output import prints_diverted, say, say_json, warn
from game.cli.progress_bar import progress_bar
from game.cli.seating import computers
from game.cli.telling import tell
from game.content.catalogue import load_scenario
from game.engine.view import Onlooker
from game.errors import BadFile
from game.play.battle import Battle
from game.records.format import SUFFIX
from game.waiting import report_progress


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
        battle = Battle(loaded, seed, players=computers(players, loaded), logged=bool(record) or not json)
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
