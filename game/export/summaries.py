"""A printable page for each pupil of a class."""

from collections import Counter

from game.export.pages import web_page
from game.folders import asset
from game.school.classes import SchoolClass
from game.school.entries import RIGHT, Entry


def _lesson(title: str, entries: list[Entry], best: Entry | None) -> dict[str, object]:
    attempts = [each for each in entries if each.kind == "attempt"]
    guesses = [each for each in entries if each.is_a_guess]
    return {
        "title": title,
        "best": best,
        "attempts": len(attempts),
        "unfinished": sum(each.is_unfinished for each in attempts),
        "watched": sum(each.kind == "watched" for each in entries),
        "hints": sum(each.hints or 0 for each in attempts),
        "guesses": len(guesses),
        "right": sum(each.outcome == RIGHT for each in guesses),
    }


def summaries(school_class: SchoolClass) -> bytes:
    logbook = school_class.logbook
    pupils = []
    for name in sorted((each.name for each in school_class.register.pupils), key=str.casefold):
        entries = logbook.of(name)
        best = logbook.best_passes(name)
        titles = dict.fromkeys(each.lesson for each in entries if each.kind != "race")
        errors = Counter(each.outcome for each in entries if each.shows_a_misconception)
        pupils.append(
            {
                "name": name,
                "lessons": [
                    _lesson(title, [each for each in entries if each.lesson == title], best.get(title))
                    for title in titles
                ],
                "errors": [
                    (verdict, count, asset("predictions").get(verdict, "")) for verdict, count in errors.most_common()
                ],
                "races": [each for each in entries if each.kind == "race"],
            }
        )
    return web_page("summaries.html", title=school_class.register.title, pupils=pupils)
