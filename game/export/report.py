"""A battle as one web page that needs no other file."""

import math
from collections.abc import Iterator
from itertools import pairwise

from game.drawing.charts import Charts
from game.drawing.review import Comparison, draw_fortunes
from game.engine import events
from game.engine.victory import why_it_ended
from game.export.bitmaps.pictures import Studio
from game.export.pages import drawn, embedded, web_page
from game.records.figures import shots_and_hits, turn_ends
from game.records.format import Record
from game.review.verdict import Review, first_person
from game.waiting import report_progress

MOST_MAPS = 24


def _turns(studio: Studio) -> Iterator[dict[str, object]]:
    ends = turn_ends(studio.account)
    turns_to_a_map = math.ceil(len(ends) / MOST_MAPS)
    for number, (start, end) in enumerate(pairwise([0, *ends])):
        report_progress("Drawing the turns", number, len(ends))
        picture = None
        if number % turns_to_a_map == 0:
            studio.playback.seek(end)
            picture = embedded(studio.picture((760, 440), "", look="light"))
        lines = [each for each in studio.account.between(start, end) if each.text and not isinstance(each, events.Turn)]
        yield {"number": number, "map": picture, "events": lines}


def _review(record: Record) -> dict[str, object]:
    review = Review(record, first_person(record)).finished()
    plots = [
        {
            "mistake": mistake,
            "map": drawn((760, 400), Comparison(review, mistake).draw),
            "dice": review.about_the_dice(mistake.board.turn),
        }
        for mistake in review.mistakes
    ]
    return {
        "side": record.header.sides[review.side],
        "chart": drawn((760, 280), lambda canvas, area: draw_fortunes(canvas, area.inflate(-24, -20), review)),
        "summary": review.summary(),
        "plots": plots,
    }


def report(studio: Studio) -> bytes:
    turns = list(_turns(studio))
    tracks = embedded(studio.whole_tracks("light"))
    shots, hits = shots_and_hits(studio.account)
    charts = Charts(studio.account, studio.header.sides)
    return web_page(
        "report.html",
        header=studio.header,
        tracks=tracks,
        board=studio.playback.board,
        charts=drawn((1000, 400), lambda canvas, area: charts.draw(canvas, area.inflate(-30, -30))),
        why=why_it_ended(studio.playback.board),
        review=_review(studio.record),
        shots=shots,
        hits=hits,
        turns=turns,
    )
