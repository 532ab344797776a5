"""Missiles, torpedoes and slugs on their way across the band track, kept clear of the ships and the words."""

import math
from collections.abc import Mapping
from functools import partial
from itertools import product, takewhile
from typing import Any

from game.drawing.canvas import Canvas, Point, bearing, between, toward
from game.drawing.exhaust import draw_missile
from game.drawing.labels import Obstacles, square
from game.drawing.rect import Rect
from game.rules.bands.track import BandBoard, Flight

MOST_FLIGHTS = 12
MISSILE = 9  # the radius that one takes up
SALVO = 22  # and that three abreast do
_NUDGES = (0, -0.08, 0.08, -0.16, 0.16, -0.28, 0.28)  # along its way, to find a clear place


def _along_the_arc(start: Point, bend: Point, end: Point, share: float) -> Point:
    return between(between(start, bend, share), between(bend, end, share), share)


class _Sky:
    def __init__(self, canvas: Canvas, taken: list[Rect]) -> None:
        self.canvas = canvas
        self.taken = Obstacles(canvas.clip)
        self.taken.take(*taken)

    def is_clear(self, place: Rect) -> bool:
        return self.canvas.clip.contains(place) and self.taken.is_clear(place)

    def trail(self, start: Point, end: Point, flown: float) -> list[Point] | None:
        """It is an arc, so that those going the other way pass clear of it. It ends at the first clear place."""
        swing = 0.22 * math.dist(start, end) + 30
        for nudge, bulge in product(_NUDGES, (swing, -swing, 0)):
            bend = toward(between(start, end, 0.5), bearing(start, end) - 90, bulge)
            point = partial(_along_the_arc, start, bend, end)
            head = flown + nudge
            if 0 < head < 1 and self.is_clear(square(point(head), MISSILE)):
                behind = (point(head - min(head, 0.3) * step / 6) for step in range(1, 7))
                tail = takewhile(lambda at: self.is_clear(square(at, 1)), behind)
                return [*reversed([*tail]), point(head - 0.001), point(head)]
        return None

    def draw(self, flight: Flight, trail: list[Point], side: int) -> None:
        canvas = self.canvas
        colour = canvas.theme.side(side)
        head = trail[-1]
        heading = bearing(trail[-2], head)
        body = square(head, MISSILE)
        if flight.many > 1 and self.is_clear(square(head, SALVO)):
            body = square(head, SALVO)
            for degrees in (220, 140)[: flight.many - 1]:
                draw_missile(canvas, [toward(head, heading + degrees, 15)], heading, colour, 5)
        draw_missile(canvas, trail, heading, colour, 6.5)
        self.taken.take(body, square(toward(head, heading + 180, 14), 6))  # with its flame
        size = canvas.measure(flight.note, 12, "bold")
        around = body.inflate(4, 2)
        places = (
            Rect.at(around.midright, size, "midleft"),
            Rect.at(around.midleft, size, "midright"),
            Rect.at(around.midtop, size, "midbottom"),
            Rect.at(around.midbottom, size, "midtop"),
        )
        if place := next(filter(self.is_clear, places), None):
            self.taken.take(canvas.text(flight.note, place.topleft, 12, colour, "bold"))


def draw_flights(
    canvas: Canvas, board: BandBoard[Any], hulls: Mapping[int, tuple[Point, float]], words: list[Rect], selected: int
) -> None:
    """The selected ship's flights come first. One with no room is left out, since its target's plate tells of it."""
    flights = [flight for flight in board.flights() if flight.owner in hulls and flight.target in hulls]
    if not flights:
        return
    flights.sort(key=lambda flight: (flight.target != selected, flight.owner != selected))
    sky = _Sky(canvas, words + [square(at, 0.8 * radius) for at, radius in hulls.values()])
    for flight in flights[:MOST_FLIGHTS]:
        if trail := sky.trail(hulls[flight.owner][0], hulls[flight.target][0], flight.flown):
            sky.draw(flight, trail, board.ships[flight.owner].side)
