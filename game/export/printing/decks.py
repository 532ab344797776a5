"""Deck plans, with the bow at the top and compartments large enough for people's counters."""

from collections.abc import Sequence
from functools import partial

from reportlab.lib.units import mm

from game.drawing.canvas import Canvas
from game.drawing.rect import Point, Rect
from game.engine.board import Ship
from game.export.printing.painter import Picture
from game.rules.boarding.interior import Interior, Room
from game.rules.boarding.parties import empty_deck
from game.words import listed, sentence_case

ROOM = 60 * mm, 48 * mm  # at its largest
CAPTION = 13 * mm
DOOR = 12 * mm
WALL = 1.6
COVER = ("No cover", "Light cover", "Heavy cover")


def _about(room: Room) -> str:
    facts = [COVER[room.cover]]
    if room.large:
        facts.append("Large")
    if stations := [each for each in room.stations if each != room.name]:
        facts.append(sentence_case(", ".join(stations)))
    return ". ".join(facts)


def _draw_door(canvas: Canvas, one: Rect, other: Rect) -> None:
    middle = (one.centerx + other.centerx) / 2, (one.centery + other.centery) / 2
    size = (2.4 * mm, DOOR) if one.y == other.y else (DOOR, 2.4 * mm)
    canvas.box(Rect.at(middle, size, "center"), canvas.theme.ground, canvas.theme.ink)


def _draw_deck(inside: Interior, title: str, size: Point, canvas: Canvas) -> None:
    canvas.text(title, (0, 0), 13, face="bold", width=canvas.area.w)
    canvas.text("The bow is at the top. A white bar is a door, which can be sealed.", (0, 6.5 * mm), 7.5)
    bow = max(room.place[0] for room in inside.rooms)
    across = [room.place[1] for room in inside.rooms]
    left = canvas.area.centerx - size[0] * (min(across) + max(across) + 1) / 2
    rects = [
        Rect(left + size[0] * room.place[1], CAPTION + size[1] * (bow - room.place[0]), *size) for room in inside.rooms
    ]
    for room, rect in zip(inside.rooms, rects, strict=True):
        canvas.box(rect, canvas.theme.wash(canvas.theme.faint, 0.12))
        corners = rect.topleft, rect.topright, rect.bottomright, rect.bottomleft
        canvas.lines(corners, canvas.theme.ink, closed=True, width=WALL)
        canvas.text(sentence_case(room.name), (rect.x + 2.5 * mm, rect.y + 2 * mm), 11, face="bold")
        canvas.text(_about(room), (rect.x + 2.5 * mm, rect.y + 7.5 * mm), 7.5, width=rect.w - 5 * mm, wrap=True)
    for number, rect in enumerate(rects):
        for other in inside.doors(number):
            if other > number:
                _draw_door(canvas, rect, rects[other])


def _plan(inside: Interior, names: list[str], page: Point) -> Picture:
    rows, columns = (max(each) - min(each) + 1 for each in zip(*(room.place for room in inside.rooms), strict=True))
    size = min(ROOM[0], page[0] / columns), min(ROOM[1], (page[1] - CAPTION - WALL) / rows)
    draw = partial(_draw_deck, inside, f"Deck plan: {listed(names, 3)}", size)
    return Picture((page[0], CAPTION + rows * size[1] + WALL), draw)


def deck_plans(ships: Sequence[Ship], page: Point) -> list[Picture]:
    """Ships that are alike inside share one plan. The smallest come first, since they can share a page."""
    alike: dict[tuple[Room, ...], list[str]] = {}
    for ship in ships:
        alike.setdefault(tuple(empty_deck(ship).rooms), []).append(ship.name)
    plans = (_plan(Interior(list(rooms)), names, page) for rooms, names in alike.items())
    return sorted(plans, key=lambda plan: plan.height)
