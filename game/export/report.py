"""A battle as one web page that needs no other file."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from game.drawing.charts import DAMAGE_TITLE, Charts
from game.drawing.playback import Playback
from game.drawing.review import LETTERS, Comparison, draw_fortunes
from game.drawing.scene import Scene
from game.drawing.scenes import scene_for
from game.engine import events
from game.engine.ruleset import RuleSet
from game.engine.view import Account
from game.export.illustrations import Illustrations
from game.export.pages import web_page
from game.records.ending import why_it_ended
from game.records.figures import shots_and_hits, turn_ends
from game.records.format import Record
from game.review.plots import Mistake
from game.review.verdict import Review, reviews_for_people
from game.waiting import report_progress

MOST_MAPS = 24


class _Turn(NamedTuple):
    number: int
    map: str
    events: list[events.Event]


class _Plot(NamedTuple):
    letter: str
    mistake: Mistake
    map: str


class _Findings(NamedTuple):
    """The review of one side, with its pictures."""

    side: str
    review: Review
    chart: str
    plots: list[_Plot]


class _Chart(NamedTuple):
    title: str
    picture: str
    captions: list[str]  # one for each side


def _turns(scene: Scene[Any], pictures: Illustrations) -> Iterator[_Turn]:
    account = scene.playback.account
    ends = turn_ends(account)
    turns_to_a_map = math.ceil(len(ends) / MOST_MAPS)
    for number, (start, end) in enumerate(pairwise([0, *ends])):
        report_progress("Drawing the turns", number, len(ends))
        picture = ""
        if number % turns_to_a_map == 0:
            scene.playback.seek(end)
            picture = pictures.map(f"The board after turn {number}" if number else "The board at the start", scene)
        told = [each for each in account.between(start, end) if each.text and not isinstance(each, events.Turn)]
        yield _Turn(number, picture, told)


def _findings(review: Review, pictures: Illustrations) -> _Findings:
    chart = pictures.chart(" ".join(review.chances_in_words()), partial(draw_fortunes, review=review), 240)
    plots = []
    for letter, mistake in zip(LETTERS, review.mistakes, strict=False):
        comparison = Comparison(review, mistake)
        picture = pictures.drawn(" ".join(comparison.in_words()), comparison.draw, (320, 340))
        plots.append(_Plot(letter, mistake, picture))
    return _Findings(review.record.header.sides[review.side], review, chart, plots)


def _charts(charts: Charts, pictures: Illustrations) -> Iterator[_Chart]:
    sides = range(len(charts.sides))
    for title, draw, in_words, caption in (
        (DAMAGE_TITLE, charts.draw_damage, charts.damage_in_words, charts.loss_of),
        (charts.dice_title, charts.draw_dice, charts.dice_in_words, charts.luck_of),
    ):
        yield _Chart(title, pictures.chart(" ".join(map(in_words, sides)), draw, 200), [*map(caption, sides)])


def report(record: Record, rules: RuleSet[Any], account: Account) -> bytes:
    pictures = Illustrations()
    scene = scene_for(rules, Playback(account, rules.board))
    turns = list(_turns(scene, pictures))
    tracks = pictures.whole_battle(scene)
    board = scene.playback.board
    shots, hits = shots_and_hits(account)
    return web_page(
        "report.html",
        pictures=pictures,
        header=record.header,
        board=board,
        why=why_it_ended(board, account) if board.result else "",
        tracks=tracks,
        shots=shots,
        hits=hits,
        reviews=[_findings(review, pictures) for review in reviews_for_people(record)],
        charts=list(_charts(Charts(account, record.header.sides), pictures)),
        turns=turns,
    )
