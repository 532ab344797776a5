"""A ship's deck plan, with the people on it."""

from collections import Counter
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from game.drawing.beams import IMPACT, STILL, draw_beam, draw_blast
from game.drawing.canvas import Canvas, Point, bearing, toward
from game.drawing.light import draw_glow
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.drawing.sprites import draw_badge
from game.drawing.starfield import draw_starfield
from game.drawing.theme import Colour, mix
from game.engine import events
from game.engine.board import Board, Status
from game.rules.boarding.fight import Fight
from game.rules.boarding.interior import DESERTERS, Interior, Range
from game.rules.boarding.turns import Forecast

WIDTH = 0.56  # of the board
BOW = 46
STERN = 26
ODDS_WIDTH = 26  # kept clear beside a name
LEAST_LINE = 12.5  # that a name needs


def deck_in_view(board: Board[Any], selected: int) -> int | None:
    """The open ship's deck if there is a fight on it, or else any on which there is."""
    fights = [
        n
        for n, ship in enumerate(board.ships)
        if ship.aboard and ship.on_the_board and ship.aboard.contested(ship.side)
    ]
    return (
        selected
        if selected in fights
        else next((n for n in fights if board.ships[n].status is not Status.DESTROYED), None)
    )


class Berth(NamedTuple):
    """Where a person is drawn."""

    rect: Rect
    named: bool

    @property
    def badge(self) -> Point:
        return self.rect.x + self.rect.h / 2, self.rect.centery


class Layout(NamedTuple):
    rooms: list[Rect]
    people: dict[int, Berth]
    bow: int  # the way that it points, in degrees clockwise from up


def _berths(inside: Interior, room: int, place: Rect) -> dict[int, Berth]:
    """A line for each, with a name, if there is room for that. The fallen come last."""
    here = [n for n, each in enumerate(inside.people) if each.room == room]
    here.sort(key=lambda n: (not inside.people[n].able, inside.people[n].side))
    floor = Rect(place.x + 3, place.y + 19, place.w - 6, max(10, place.h - 21))
    standing = sum(inside.people[n].able for n in here)
    named = len(here) if len(here) * LEAST_LINE <= floor.h else standing
    lines = named + (1 if named < len(here) else 0)
    if lines * LEAST_LINE > floor.h:
        named = 0
    line = min(21, floor.h / max(1, lines))
    berths = {n: Berth(Rect(floor.x, floor.y + row * line, floor.w, line), True) for row, n in enumerate(here[:named])}
    rest = here[named:]
    top = floor.y + named * line
    pitch = max(6.0, min(24, floor.bottom - top, (floor.w * (floor.bottom - top) / max(1, len(rest))) ** 0.5 * 0.85))
    for spot, number in enumerate(rest):
        row, column = divmod(spot, max(1, int(floor.w // pitch)))
        berths[number] = Berth(Rect(floor.x + pitch * column, top + pitch * row, pitch, pitch), False)
    return berths


def lay_out(inside: Interior, rect: Rect) -> Layout:
    """The bow points up or to the right, whichever gives the compartments more width."""
    length, beam = (1 + max(room.place[axis] for room in inside.rooms) for axis in (0, 1))
    room = Rect(rect.x + 16, rect.y + 36, rect.w - 32, rect.h - 44)
    ends = BOW + STERN
    upright = min(room.w / beam, 1.3 * (room.h - ends) / length) > min((room.w - ends) / length, 1.3 * room.h / beam)
    if upright:
        room = Rect(room.x, room.y + BOW, room.w, room.h - ends)
        cells = [(each.place[1], length - 1 - each.place[0]) for each in inside.rooms]
        across, down = beam, length
    else:
        room = Rect(room.x + STERN, room.y, room.w - ends, room.h)
        cells = [each.place for each in inside.rooms]
        across, down = length, beam
    crowds = Counter(person.room for person in inside.people)
    shares = [
        1 + 0.14 * max([0, *(min(crowds[number], 9) - 3 for number, (_, y) in enumerate(cells) if y == row)])
        for row in range(down)
    ]
    width = min(180, room.w / across)
    height = min(150, room.h / sum(shares))
    left = room.centerx - width * across / 2
    tops = list(accumulate((height * share for share in shares), initial=room.centery - height * sum(shares) / 2))
    rooms = [Rect(left + x * width, tops[y], width, height * shares[y]).inflate(-7, -7) for x, y in cells]
    people: dict[int, Berth] = {}
    for number, place in enumerate(rooms):
        people |= _berths(inside, number, place)
    return Layout(rooms, people, 0 if upright else 90)


def _draw_hull(canvas: Canvas, layout: Layout, colour: Colour) -> None:
    """A fuselage round the compartments that are in line with the foremost, and swept wings round the rest."""
    theme = canvas.theme
    ahead = toward((0, 0), layout.bow, 1)
    abeam = toward((0, 0), layout.bow + 90, 1)

    def along(axis: Point, point: Point) -> float:
        return axis[0] * point[0] + axis[1] * point[1]

    origin = max((place.center for place in layout.rooms), key=partial(along, ahead))

    def extent(rooms: list[Rect], axis: Point) -> tuple[float, float]:
        reaches = [along(axis, corner) for place in rooms for corner in (place.topleft, place.bottomright)]
        return min(reaches) - along(axis, origin) - 8, max(reaches) - along(axis, origin) + 8

    def plate(corners: list[Point], shade: Colour) -> None:
        outline = [toward(toward(origin, layout.bow, forward), layout.bow + 90, across) for forward, across in corners]
        canvas.polygon(outline, shade)
        for start, end in pairwise([*outline, outline[0]]):
            canvas.line(start, end, theme.wash(colour, 0.7), 1.5)

    spine = [place for place in layout.rooms if abs(along(abeam, place.center) - along(abeam, origin)) < 1]
    stern, bow = extent(layout.rooms, ahead)
    _, half = extent(spine, abeam)
    if wings := [place for place in layout.rooms if place not in spine]:
        back, front = extent(wings, ahead)
        for side, tip in zip((-1, 1), extent(layout.rooms, abeam), strict=True):
            root = side * half
            tip = side * max(abs(tip), half + 8)
            sweep = [
                (min(bow, front + 0.6 * abs(tip - root)), root),
                (front, tip),
                (max(stern, back - 36), tip),
                (back, root),
            ]
            plate(sweep, mix(theme.panel, colour, 0.14))
    for across in (-0.45 * half, 0.45 * half):
        x, y = toward(toward(origin, layout.bow, stern - 16), layout.bow + 90, across)
        draw_glow(canvas, (x, y), 24, theme.flame, 0.6)
        plate(
            [
                (stern, across - 0.2 * half),
                (stern, across + 0.2 * half),
                (stern - 14, across + 0.3 * half),
                (stern - 14, across - 0.3 * half),
            ],
            theme.faint,
        )
    nose = [
        (bow - 8, half),
        (bow + 0.45 * BOW, 0.5 * half),
        (bow + BOW - 8, 0),
        (bow + 0.45 * BOW, -0.5 * half),
        (bow - 8, -half),
    ]
    plate([(stern, half), *nose, (stern, -half)], mix(theme.raised, colour, 0.16))


def _draw_furniture(canvas: Canvas, fight: Fight, number: int, place: Rect) -> None:
    """A crate for each step of cover, and the range if it is a long one."""
    room = fight.inside.rooms[number]
    for crate in range(room.cover):
        canvas.box(
            Rect(place.right - 14 - 11 * crate, place.bottom - 13, 9, 9), canvas.theme.edge, canvas.theme.faint, 1
        )
    if room.range > Range.CLOSE and sum(each.room == number for each in fight.inside.people) * 21 < place.h - 34:
        at = place.right - 8 - 11 * room.cover, place.bottom - 2
        canvas.text(f"{fight.combat.RANGES[room.range]} range", at, 10, canvas.theme.faint, anchor="bottomright")


def _doorway(room: Rect, other: Rect) -> Rect:
    return room.inflate(8, 8).clip(other.inflate(8, 8))


def _draw_seals(canvas: Canvas, inside: Interior, rooms: list[Rect]) -> None:
    """A bar across each sealed door, in the colour of the side that can pass."""
    for seal in inside.seals:
        gap = _doorway(*(rooms[each] for each in seal.door))
        bar = Rect.at(gap.center, (34, 7) if gap.w > gap.h else (7, 34), "center")
        canvas.box(bar, canvas.theme.side(seal.side), canvas.theme.ink, 2)


def _draw_rooms(canvas: Canvas, fight: Fight, rooms: list[Rect]) -> None:
    theme = canvas.theme
    inside = fight.inside
    for number, place in enumerate(rooms):
        for door in inside.doors(number):
            canvas.line(place.center, rooms[door].center, theme.faint, 14)
    for number, (room, place) in enumerate(zip(inside.rooms, rooms, strict=True)):
        sides = inside.sides(number)
        holder = theme.wash(theme.side(sides[0]), 0.7) if sides else theme.edge
        contested = len(inside.parties(number)) > 1
        canvas.box(
            place,
            theme.wash(theme.danger, 0.1) if contested else theme.ground,
            theme.danger if contested else holder,
            5,
        )
        _draw_furniture(canvas, fight, number, place)
        title = canvas.text(
            room.name.capitalize(), (place.x + 5, place.y + 2), 11, theme.dim, "bold", width=place.w - 8
        )
        idle = any(station in inside.idle for station in room.stations)
        stations = "idle" if idle else ", ".join(each for each in room.stations if each != room.name)
        if (width := place.right - title.right - 10) > 20:
            colour = theme.danger if idle else theme.faint
            canvas.text(stations, (place.right - 5, place.y + 3), 10, colour, anchor="topright", width=width)


def _draw_person(canvas: Canvas, fight: Fight, number: int, berth: Berth) -> None:
    """The wounded have hollow badges and a bar, and those who are down grey badges. A bracket means cover."""
    theme = canvas.theme
    person = fight.inside.people[number]
    radius = berth.rect.h * 0.37
    draw_badge(canvas, berth.badge, number, person.side, radius, hollow=bool(person.hurt), out=not person.able)
    if not berth.named:
        return
    left = berth.rect.x + berth.rect.h + 2
    width = max(1, berth.rect.right - ODDS_WIDTH - left)
    ink = theme.ink if person.able else theme.faint
    if person.party == DESERTERS:
        ink = theme.danger
    canvas.text(person.name, (left, berth.rect.centery - 1), 11, ink, anchor="midleft", width=width)
    if person.able and person.hurt:
        canvas.bar(Rect(left, berth.rect.bottom - 3, width, 2), fight.combat.health(person), theme.side(person.side))
    if person.able and person.covered and fight.inside.rooms[person.room].cover:
        x, y = berth.badge
        edge = radius + 2
        canvas.lines([(x - edge, y), (x - edge, y + edge), (x + edge, y + edge), (x + edge, y)], theme.dim)


def draw_forecast(canvas: Canvas, layout: Layout, inside: Interior, forecast: Forecast) -> None:
    """An arrow through each door that is passed, a line to each target beyond one, and each person's chance."""
    theme = canvas.theme
    moves: set[tuple[int, int]] = set()
    for number, (person, turn, _) in forecast.prospects.items():
        berth = layout.people[number]
        start = berth.badge
        if (room := inside.people[number].room) != person.room:
            start = layout.rooms[person.room].center
            moves.update(pairwise([room, *inside.way(room, person.room, person.party)]))
        act = turn.act if turn else None
        if act and act.shot and act.shot.target.room != room:
            target = layout.people[forecast.fight.inside.number_of(act.shot.target)]
            canvas.dashed(start, target.badge, theme.wash(theme.accent, 0.55), 1, 4)
        if act and act.odds and berth.named:
            at = berth.rect.right - 1, berth.rect.centery
            canvas.text(f"{act.odds.chance():.0%}", at, 11, theme.accent, "bold", "midright")
    for room, goal in sorted(moves):
        door = _doorway(layout.rooms[room], layout.rooms[goal]).center
        heading = bearing(layout.rooms[room].center, layout.rooms[goal].center)
        canvas.arrow(toward(door, heading, -11), toward(door, heading, 13), theme.accent, 3)


def _draw_shots(canvas: Canvas, playback: Playback[Any], index: int, people: dict[int, Berth], still: bool) -> None:
    """The attack that is playing."""
    event = playback.playing
    if not (isinstance(event, events.Melee) and event.roll and event.side is not None and event.ships[0] == index):
        return
    if len(event.people) == 2 and all(each in people for each in event.people):
        start, end = (people[each].badge for each in event.people)
        progress = STILL if still else playback.progress
        hits = event.roll.success
        end = end if hits else toward(end, bearing(start, end) + 50, 16)
        draw_beam(canvas, start, end, canvas.theme.side(event.side), 2.5 if hits else 1.5, progress)
        if hits and progress > IMPACT:
            draw_blast(canvas, end, 11, (progress - IMPACT) / (1 - IMPACT), playback.shown)


def draw_deck(canvas: Canvas, rect: Rect, playback: Playback[Any], index: int, still: bool = False) -> None:
    board = playback.board
    ship = board.ships[index]
    theme = canvas.theme
    fight = Fight.aboard(ship)
    inside = fight.inside
    layout = lay_out(inside, rect)
    draw_starfield(canvas, rect)
    with canvas.clipped(rect):
        _draw_hull(canvas, layout, theme.side(ship.side))
        _draw_rooms(canvas, fight, layout.rooms)
        _draw_seals(canvas, inside, layout.rooms)
        for number, berth in layout.people.items():
            _draw_person(canvas, fight, number, berth)
        _draw_shots(canvas, playback, index, layout.people, still)
    canvas.line(rect.topright, rect.bottomright, theme.edge)
    title = f"Aboard {ship.name} ({board.sides[ship.side]})"
    if inside.weightless:
        title += ", with no gravity"
    canvas.text(title, (rect.x + 12, rect.y + 8), 14, theme.side(ship.side), "bold", width=rect.w - 24)
