"""A printable page for each pupil of a class."""

from collections import Counter
from typing import NamedTuple

from game.export.pages import web_page
from game.folders import asset
from game.school.classes import SchoolClass
from game.school.entries import RIGHT, Entry
from game.school.logbook import Logbook


class _Work(NamedTuple):
    """What a pupil has done in one lesson."""

    title: str
    best: Entry | None
    attempts: int
    unfinished: int
    watched: int
    hints: int
    guesses: int
    right: int


class _Pupil(NamedTuple):
    name: str
    lessons: list[_Work]
    errors: list[tuple[str, int]]  # each misconception, and how often it showed
    races: list[Entry]


def _work(title: str, entries: list[Entry], best: Entry | None) -> _Work:
    attempts = [each for each in entries if each.kind == "attempt"]
    guesses = [each for each in entries if each.is_a_guess]
    return _Work(
        title,
        best,
        attempts=len(attempts),
        unfinished=sum(each.is_unfinished for each in attempts),
        watched=sum(each.kind == "watched" for each in entries),
        hints=sum(each.hints or 0 for each in attempts),
        guesses=len(guesses),
        right=sum(each.outcome == RIGHT for each in guesses),
    )


def _pupil(logbook: Logbook, name: str) -> _Pupil:
    entries = logbook.of(name)
    best = logbook.best_passes(name)
    titles = dict.fromkeys(each.lesson for each in entries if each.kind != "race")
    return _Pupil(
        name,
        [_work(title, [each for each in entries if each.lesson == title], best.get(title)) for title in titles],
        errors=Counter(each.outcome for each in entries if each.shows_a_misconception).most_common(),
        races=[each for each in entries if each.kind == "race"],
    )


def summaries(school_class: SchoolClass) -> bytes:
    register = school_class.register
    names = sorted((each.name for each in register.pupils), key=str.casefold)
    pupils = [_pupil(school_class.logbook, name) for name in names]
    return web_page("summaries.html", title=register.title, pupils=pupils, explanations=asset("predictions"))
