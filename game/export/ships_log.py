"""A run as one web page that needs no other file."""

from contextlib import suppress
from itertools import groupby
from pathlib import Path

from game.campaign import crew
from game.campaign.saves import SavedRun
from game.drawing.starmap import draw_star_map
from game.engine.view import Account, revealed
from game.errors import BadFile
from game.export.bitmaps.pictures import Studio
from game.export.pages import drawn, embedded, web_page
from game.records.reading import damage_in, read_record
from game.records.story import leads
from game.rules import rules_called
from game.waiting import with_progress


def _battle(path: Path) -> dict[str, object] | None:
    """Its tracks and its blows, unless its record has been lost."""
    with suppress(BadFile), damage_in(path):
        record = read_record(path)
        account = Account(revealed(record.history))
        studio = Studio(rules_called(record.header.rules), account, record)
        blows = [event for event in account if event.text and leads(event)]
        return {"tracks": embedded(studio.whole_tracks("light", 1)), "blows": blows}
    return None


def ships_log(saved: SavedRun) -> bytes:
    run = saved.run
    stops = [
        (run.systems[system], [(entry, entry.record and _battle(saved.record_path(entry.record))) for entry in entries])
        for system, entries in groupby(with_progress("Drawing the battles", run.log), lambda entry: entry.system)
    ]
    return web_page(
        "ships-log.html",
        run=run,
        star_map=drawn((900, 320), lambda canvas, area: draw_star_map(canvas, area, run)),
        stops=stops,
        crew=[crew.as_person(each) for each in run.ship.condition.people],
    )
