"""A run as one web page that needs no other file."""

from contextlib import suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from game.campaign import crew
from game.campaign.saves import SavedRun
from game.drawing.playback import Playback
from game.drawing.scenes import scene_for
from game.drawing.starmap import draw_star_map, upright_height
from game.engine.events import Event
from game.engine.view import Account, revealed
from game.errors import BadFile
from game.export.illustrations import Illustrations
from game.export.pages import web_page
from game.records.reading import damage_in, read_record
from game.records.story import leads
from game.rules import rules_called
from game.waiting import with_progress


class _Fight(NamedTuple):
    tracks: str
    blows: list[Event]


def _fight(path: Path, pictures: Illustrations) -> _Fight | None:
    """Return None if its record has been lost."""
    with suppress(BadFile), damage_in(path):
        record = read_record(path)
        rules = rules_called(record.header.rules)
        account = Account(revealed(record.history))
        tracks = pictures.whole_battle(scene_for(rules, Playback(account, rules.board)))
        return _Fight(tracks, [event for event in account if event.text and leads(event)])
    return None


def ships_log(saved: SavedRun) -> bytes:
    run = saved.run
    pictures = Illustrations()
    records = with_progress("Drawing the battles", [entry.record for entry in run.log if entry.record])
    route = f"The route: {', '.join(run.systems[system].name for system in run.route)}"
    return web_page(
        "ships-log.html",
        pictures=pictures,
        run=run,
        star_map=pictures.drawn(route, partial(draw_star_map, run=run), (upright_height(run), 260)),
        stops=[(run.systems[system], [*entries]) for system, entries in groupby(run.log, lambda entry: entry.system)],
        fights={name: _fight(saved.record_path(name), pictures) for name in records},
        crew=[crew.as_person(each) for each in run.ship.condition.people],
    )
