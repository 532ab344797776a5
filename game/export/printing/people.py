"""The figures and the wounds of a ship's nameless people, for a fight aboard."""

from collections.abc import Sequence
from typing import Any

from game.engine.supplies import Grid, Handouts
from game.export.printing.boxes import Boxes
from game.rules.boarding.interior import Fighter, Interior
from game.words import sentence_case

MOST_WITH_BOXES = 24  # of one side aboard one ship


def figures_of(people: Sequence[Fighter], inside: Interior, handouts: Handouts[Any]) -> Grid:
    """Those whose figures are alike share a row."""
    alike: dict[tuple[tuple[str, str], ...], list[Fighter]] = {}
    for person in people:
        figures = handouts.fighting_figures(person) | {"Starts in": sentence_case(inside.rooms[person.room].name)}
        alike.setdefault(tuple(figures.items()), []).append(person)
    headings = [heading for heading, _ in next(iter(alike))]
    rows = [[_names_of(group), *(figure for _, figure in figures)] for figures, group in alike.items()]
    return [["Who", *headings], *rows]


def _names_of(group: Sequence[Fighter]) -> str:
    if len(group) <= 2:
        return ", ".join(person.name for person in group)
    posts = ", ".join(dict.fromkeys(person.post for person in group))
    return f"{len(group)} × {posts}"


def wounds_of(people: Sequence[Fighter], handouts: Handouts[Any]) -> Grid:
    """There is a row of boxes for each of the first few."""
    tallies = [handouts.wound_tallies(person) for person in people[:MOST_WITH_BOXES]]
    heading = "Cross off wounds" if len(people) <= MOST_WITH_BOXES else f"Wounds of the first {MOST_WITH_BOXES}"
    rows = [
        [person.name, *(Boxes(round(each.full), round(each.gone)) for each in theirs)]
        for person, theirs in zip(people, tallies, strict=False)
    ]
    return [[heading, *(each.name for each in tallies[0])], *rows]
