"""Where the compartments of a deck plan go, and the people in them."""

import math
from collections import Counter
from itertools import accumulate, count
from typing import NamedTuple

from game.drawing.measuring import measured
from game.drawing.rect import Point, Rect
from game.rules.boarding.interior import Interior

LETTERING = 12  # the size of its words
HEADING = 24  # the height kept for the ship's name
WALL = 6  # between two compartments
INSET = 3  # of what is in a compartment
LABEL = 15  # the height of the name under a token
TOKENS = (68, 45), (60, 39), (54, 35), (44, 33)  # the sizes of a token with its name, the best first
PITCHES = range(28, 19, -1)  # of tokens that have only their numbers
MOST_CROWD = 12  # people, beyond which a compartment is given no more room
FINGER = 40  # the least size of a compartment
LARGEST_ROOM = 230, 170


class Hull(NamedTuple):
    """How far it reaches beyond the compartments: all round, ahead and astern."""

    skin: float
    nose: float
    tail: float


FULL_HULL = Hull(8, 46, 26)
SLIM_HULL = Hull(4, 16, 8)


class Berth(NamedTuple):
    """Where a person is drawn."""

    rect: Rect
    named: bool

    @property
    def size(self) -> float:
        """The height of the token itself."""
        return self.rect.h - LABEL if self.named else self.rect.h

    @property
    def badge(self) -> Point:
        return self.rect.centerx, self.rect.y + self.size / 2


class Layout(NamedTuple):
    rooms: list[Rect]
    people: dict[int, Berth]
    more: list[tuple[Rect, int]]  # in each crowded compartment, a count of those who are not drawn
    bow: int  # the way that it points, in degrees clockwise from up
    hull: Hull

    def point_of(self, inside: Interior, number: int) -> Point:
        """Someone who is not drawn is in the middle of their compartment."""
        berth = self.people.get(number)
        return berth.badge if berth else self.rooms[inside.people[number].room].center


def title_of(name: str, place: Rect) -> Rect:
    """Return where a compartment's name goes. One of several words may take two lines."""
    width = place.w - 2 * INSET
    height = measured(name.capitalize(), LETTERING, "regular", width, " " in name).height
    return Rect(place.x + INSET, place.y + 1, width, height)


def _named(here: list[int], floor: Rect, size: Point) -> dict[int, Berth]:
    """Lay tokens in rows, each as wide as its share of the floor allows."""
    across = max(1, min(len(here), int(floor.w // size[0])))
    width = min(floor.w / across, 1.4 * size[0])
    left = floor.centerx - across * width / 2
    cells = (Rect(left + width * (n % across), floor.y + size[1] * (n // across), width, size[1]) for n in count())
    return {number: Berth(cell, True) for number, cell in zip(here, cells, strict=False)}


def _rows(people: int, width: float, pitch: float) -> int:
    return math.ceil(people / max(1, width // pitch))


def _who_is_named(inside: Interior, here: list[int], floor: Rect) -> tuple[list[int], Point]:
    """Return those whose names there is room for, and the size of their tokens. Characters keep theirs longest."""
    people = inside.people
    characters = [n for n in here if people[n].named]
    standing = [n for n in characters if people[n].able]
    choices = [here, [n for n in here if people[n].named or people[n].able], characters]
    choices += [standing[:kept] for kept in range(min(len(standing), MOST_CROWD), 0, -1)]
    for named in choices:
        rest = _rows(len(here) - len(named), floor.w, PITCHES[-1])
        if all(people[n].named for n in named):  # the rest may be only counted
            rest = min(1, rest)
        for size in TOKENS:
            if size[0] <= floor.w and _rows(len(named), floor.w, size[0]) * size[1] + rest * PITCHES[-1] <= floor.h:
                return named, size
    return [], TOKENS[-1]


def _places(floor: Rect, wanted: int) -> list[Rect]:
    """Return squares for badges, as large as gives enough of them. There may still be too few."""
    pitch = next((each for each in PITCHES if (floor.w // each) * (floor.h // each) >= wanted), PITCHES[-1])
    across = max(1, int(floor.w // pitch))
    most = min(wanted, across * max(1, int(floor.h // pitch)))
    return [Rect(floor.x + pitch * (n % across), floor.y + pitch * (n // across), pitch, pitch) for n in range(most)]


def _some_of_each_side(inside: Interior, here: list[int], most: int) -> list[int]:
    seen = Counter[int]()
    turns = {}
    for number in here:
        person = inside.people[number]
        seen[person.party] += 1
        turns[number] = not person.able, seen[person.party]
    return sorted(sorted(here, key=turns.__getitem__)[:most], key=here.index)


def _fill(layout: Layout, inside: Interior, room: int) -> None:
    """The tokens that have names come first, and the fallen last."""
    place = layout.rooms[room]
    here = [n for n, each in enumerate(inside.people) if each.room == room]
    here.sort(key=lambda n: (not inside.people[n].able, inside.people[n].side))
    title = title_of(inside.rooms[room].name, place)
    floor = Rect(title.x, title.bottom, title.w, place.bottom - title.bottom - 1)
    named, size = _who_is_named(inside, here, floor)
    if named:
        layout.people.update(_named(named, floor, size))
        taken = _rows(len(named), floor.w, size[0]) * size[1]
        floor = Rect(floor.x, floor.y + taken, floor.w, floor.h - taken)
    elif floor.h >= size[1]:  # a low compartment has its characters beside the rest
        characters = [n for n in here if inside.people[n].named and inside.people[n].able]
        beside = characters[: max(0, int((floor.w - PITCHES[-1]) // size[0]))]
        taken = len(beside) * size[0]
        layout.people.update(_named(beside, floor.resized(w=taken), size))
        floor = Rect(floor.x + taken, floor.y, floor.w - taken, floor.h)
    here = [n for n in here if n not in layout.people]
    places = _places(floor, len(here))
    if len(places) < len(here):
        counted_at = places.pop()
        if places and len(here) - len(places) > 9 and places[-1].y == counted_at.y:
            counted_at = places.pop()  # a longer figure takes two places
        layout.more.append((counted_at, len(here) - len(places)))
        here = _some_of_each_side(inside, here, len(places))
    layout.people.update({number: Berth(square, False) for number, square in zip(here, places, strict=True)})


def _share_out(length: float, least: list[float], crowds: list[int], most: float) -> list[float]:
    """Each row or column has the least that it needs. Of what is spare, the crowded ones have more."""
    spare = length - sum(least)
    if spare < 0:
        return [length * each / sum(least) for each in least]
    weights = [0.5 + min(crowd, MOST_CROWD) for crowd in crowds]
    return [min(need + spare * weight / sum(weights), most) for need, weight in zip(least, weights, strict=True)]


def _least_width(name: str) -> float:
    longest = max(measured(word, LETTERING).width for word in name.capitalize().split())
    return max(FINGER, longest + 2 * INSET + 1) + WALL


def _least_heights(inside: Interior, rows: list[list[int]], titles: list[float], height: float) -> list[float]:
    """Keep the height for a name in every compartment, or failing that where people are, or where characters are."""
    occupied = {person.room for person in inside.people}
    with_characters = {person.room for person in inside.people if person.named and person.able}
    for named in (set(range(len(titles))), occupied, with_characters, set()):
        needs = [title + 2 + (TOKENS[-1][1] if n in named else PITCHES[-1]) for n, title in enumerate(titles)]
        least = [max([FINGER, *(needs[n] for n in row)]) + WALL for row in rows]
        if sum(least) <= height:
            break
    return least


def _compartments(inside: Interior, cells: list[tuple[int, int]], area: Rect) -> list[Rect]:
    crowds = Counter(person.room for person in inside.people)
    columns, rows = (
        [[n for n, cell in enumerate(cells) if cell[axis] == line] for line in range(1 + max(c[axis] for c in cells))]
        for axis in (0, 1)
    )

    def largest_crowds(lines: list[list[int]]) -> list[int]:
        return [max((crowds[n] for n in line), default=0) for line in lines]

    least = [max((_least_width(inside.rooms[n].name) for n in column), default=0) for column in columns]
    widths = _share_out(area.w, least, largest_crowds(columns), LARGEST_ROOM[0])
    titles = [title_of(room.name, Rect(w=widths[x] - WALL)).h for room, (x, _) in zip(inside.rooms, cells, strict=True)]
    heights = _share_out(area.h, _least_heights(inside, rows, titles, area.h), largest_crowds(rows), LARGEST_ROOM[1])
    lefts = list(accumulate(widths, initial=area.centerx - sum(widths) / 2))
    tops = list(accumulate(heights, initial=area.centery - sum(heights) / 2))
    return [Rect(lefts[x], tops[y], widths[x], heights[y]).inflate(-WALL, -WALL) for x, y in cells]


def _empty_plan(inside: Interior, rect: Rect) -> Layout:
    """The bow points up or to the right, whichever gives the compartments more width."""
    length, beam = (1 + max(room.place[axis] for room in inside.rooms) for axis in (0, 1))
    hull = FULL_HULL if min(rect.size) >= 400 else SLIM_HULL
    area = Rect(rect.x + hull.skin, rect.y + HEADING, rect.w - 2 * hull.skin, rect.h - HEADING - hull.skin)
    ends = hull.nose + hull.tail
    if min(area.w / beam, 1.3 * (area.h - ends) / length) > min((area.w - ends) / length, 1.3 * area.h / beam):
        cells = [(each.place[1], length - 1 - each.place[0]) for each in inside.rooms]
        area = Rect(area.x, area.y + hull.nose, area.w, area.h - ends)
        return Layout(_compartments(inside, cells, area), {}, [], 0, hull)
    area = Rect(area.x + hull.tail, area.y, area.w - ends, area.h)
    return Layout(_compartments(inside, [each.place for each in inside.rooms], area), {}, [], 90, hull)


def lay_out(inside: Interior, rect: Rect, corner: Point = (0, 0)) -> Layout:
    """If there is room, no compartment goes under what covers the bottom right corner, whose size is given."""
    layout = _empty_plan(inside, rect)
    if Rect.at(rect.bottomright, corner, "bottomright").overlapped(layout.rooms):
        narrower = rect.resized(w=rect.w - corner[0])
        clear = _empty_plan(inside, narrower if rect.w > 1.3 * rect.h else rect.resized(h=rect.h - corner[1]))
        if all(round(min(place.size)) >= FINGER for place in clear.rooms):
            layout = clear
    for room in range(len(inside.rooms)):
        _fill(layout, inside, room)
    return layout
