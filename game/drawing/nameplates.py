"""A ship's number, name and hull bar, with its news beneath."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.drawing.canvas import Canvas, Point
from game.drawing.labels import Labels, draw_leader
from game.drawing.measuring import measured
from game.drawing.rect import Rect
from game.drawing.sprites import draw_badge
from game.drawing.theme import Colour, Theme, mix
from game.engine.board import Ship
from game.records.story import News

LONGEST = 250
BAR = 56  # the length of every hull bar
HEAD_OF_PLATE = 22
LINE = 15
BESIDE = 60  # a plate that is farther than this from its ship stands apart
SHORT = 24  # letters


class Line(NamedTuple):
    words: str
    colour: Colour


def news_lines(news: News | None, theme: Theme, most: int, width: float = LONGEST) -> list[Line]:
    """The damage comes first, and then why the heaviest hit hurt. A short callout shares the damage's line."""
    if news is None or most < 1:
        return []
    lines = [Line(words, theme.danger if harmful else theme.ink) for words, harmful in news.callouts]
    first, is_harmful = next(iter(news.callouts), ("", False))
    amount = 0 if news.is_one_blow else news.amount
    if amount and is_harmful and len(first) <= SHORT:
        lines[0] = Line(f"−{amount:,}  {first}", theme.danger)
    elif amount:
        lines.insert(0, Line(f"−{amount:,} in all" if news.why else f"−{amount:,}", theme.danger))
    if news.why:
        place = 1 if amount else 0
        wrapped = measured(news.why, 12, "bold", width - 11).lines
        lines[place:place] = [Line(line.text, theme.danger) for line in wrapped]
    if len(lines) > most:
        words, colour = lines[most - 1]
        lines[most - 1 :] = [Line(f"{words}, and more", colour)]
    return lines


@dataclass(eq=False)
class Nameplate:
    canvas: Canvas
    ship: Ship
    index: int
    lines: list[Line]
    bright: bool

    @cached_property
    def size(self) -> Point:
        widths = [25 + max(BAR, self.canvas.measure(self.ship.name, 12)[0])]
        widths += [5 + self.canvas.measure(line.words, 12, "bold")[0] for line in self.lines]
        return min(LONGEST, max(widths) + 6), HEAD_OF_PLATE + LINE * len(self.lines) + (2 if self.lines else 0)

    def draw(self, rect: Rect) -> None:
        canvas = self.canvas
        theme = canvas.theme
        ship = self.ship
        colour = theme.side(ship.side)
        has_news = bool(self.lines) and self.lines[0].colour != theme.dim
        edge = theme.wash(self.lines[0].colour, 0.55) if has_news else None
        canvas.box(rect, mix(theme.ground, theme.panel, 0.7), edge, 5)
        draw_badge(canvas, (rect.x + 11, rect.y + 11), self.index, ship.side, 7, out=not ship.fighting)
        ink = theme.ink if self.bright and ship.fighting else theme.dim
        canvas.text(ship.name, (rect.x + 23, rect.y), 12, ink, width=rect.w - 25)
        if ship.fighting:
            bar = Rect(rect.x + 23, rect.y + 17, min(BAR, rect.w - 28), 3)
            canvas.bar(bar, ship.health, colour if self.bright else theme.wash(colour, 0.7))
        for number, (words, ink) in enumerate(self.lines):
            at = rect.x + 5, rect.y + HEAD_OF_PLATE - 1 + LINE * number
            canvas.text(words, at, 12, ink, "regular" if ink == theme.dim else "bold", width=rect.w - 7)


def draw_plates(
    canvas: Canvas,
    labels: Labels,
    plates: list[Nameplate],
    ships: dict[int, Point],
    clearance: float,
    numbered: Collection[int],
) -> None:
    """A `numbered` ship keeps its number beside it if its plate has to stand apart."""
    lit = labels.lit
    places = {each: labels.place_beside(each.index, each.size, ships[each.index], clearance, lit) for each in plates}
    for plate, place in places.items():
        at = ships[plate.index]
        is_apart = place is None or math.dist(at, place.nearest_to(at)) > clearance + BESIDE
        if (
            is_apart
            and plate.index in numbered
            and (beside := labels.place_beside(("number", plate.index), (15, 15), at, clearance - 2, gaps=1))
        ):
            draw_badge(canvas, beside.center, plate.index, plate.ship.side, 7, out=not plate.ship.fighting)
    for plate in plates:
        if places[plate] is None:
            places[plate] = labels.place_apart(plate.index, plate.size, ships[plate.index], clearance, lit)
    placed = [(plate, place) for plate, place in places.items() if place]
    for plate, place in placed:
        draw_leader(canvas, place, ships[plate.index], clearance, canvas.theme.side(plate.ship.side))
    for plate, place in placed:
        plate.draw(place)
