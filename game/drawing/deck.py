"""A ship's deck plan, with the people on it."""

from collections.abc import Container
from functools import partial
from itertools import pairwise
from typing import Any

from game.drawing.beams import IMPACT, STILL, draw_beam, draw_blast
from game.drawing.canvas import Canvas, Point, bearing, toward
from game.drawing.deck_layout import LETTERS, Berth, Layout, lay_out, title_of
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
ODDS_WIDTH = 30  # kept clear beside a name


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


def _draw_hull(canvas: Canvas, layout: Layout, colour: Colour) -> None:
    """A fuselage round the compartments that are in line with the foremost, and swept wings round the rest."""
    theme = canvas.theme
    skin, length, tail = layout.hull
    ahead = toward((0, 0), layout.bow, 1)
    abeam = toward((0, 0), layout.bow + 90, 1)

    def along(axis: Point, point: Point) -> float:
        return axis[0] * point[0] + axis[1] * point[1]

    origin = max((place.center for place in layout.rooms), key=partial(along, ahead))

    def extent(rooms: list[Rect], axis: Point) -> tuple[float, float]:
        reaches = [along(axis, corner) for place in rooms for corner in (place.topleft, place.bottomright)]
        return min(reaches) - along(axis, origin) - skin, max(reaches) - along(axis, origin) + skin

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
            tip = side * max(abs(tip), half + skin)
            sweep = [
                (min(bow, front + 0.6 * abs(tip - root)), root),
                (front, tip),
                (max(stern, back - 36), tip),
                (back, root),
            ]
            plate(sweep, mix(theme.panel, colour, 0.14))
    for across in (-0.45 * half, 0.45 * half):
        x, y = toward(toward(origin, layout.bow, stern - 0.6 * tail), layout.bow + 90, across)
        draw_glow(canvas, (x, y), tail, theme.flame, 0.6)
        plate(
            [
                (stern, across - 0.2 * half),
                (stern, across + 0.2 * half),
                (stern - 0.55 * tail, across + 0.3 * half),
                (stern - 0.55 * tail, across - 0.3 * half),
            ],
            theme.faint,
        )
    nose = [
        (bow - skin, half),
        (bow + 0.45 * length, 0.5 * half),
        (bow + length - skin, 0),
        (bow + 0.45 * length, -0.5 * half),
        (bow - skin, -half),
    ]
    plate([(stern, half), *nose, (stern, -half)], mix(theme.raised, colour, 0.16))


def _draw_furniture(canvas: Canvas, fight: Fight, number: int, layout: Layout) -> None:
    """A crate for each step of cover, and the range if it is a long one and there is room to say so."""
    theme = canvas.theme
    room = fight.inside.rooms[number]
    place = layout.rooms[number]
    for crate in range(room.cover):
        canvas.box(Rect(place.right - 14 - 11 * crate, place.bottom - 13, 9, 9), theme.edge, theme.faint, 1)
    if room.range > Range.CLOSE:
        words = f"{fight.combat.RANGES[room.range]} range"
        corner = place.right - 8 - 11 * room.cover, place.bottom - 2
        label = Rect.at(corner, canvas.measure(words, LETTERS), "bottomright")
        taken = [title_of(room.name, place), *(berth.rect for berth in layout.people.values())]
        if place.contains(label) and not label.overlapped(taken):
            canvas.text(words, label.topleft, LETTERS, theme.dim)


def _draw_title(canvas: Canvas, inside: Interior, number: int, place: Rect) -> None:
    """A compartment's name, with its stations if there is room. The name is red if one of them is idle."""
    theme = canvas.theme
    room = inside.rooms[number]
    idle = any(station in inside.idle for station in room.stations)
    box = title_of(room.name, place)
    colour = theme.danger if idle else theme.ink
    name = canvas.text(room.name.capitalize(), box.topleft, LETTERS, colour, width=box.w, wrap=" " in room.name)
    stations = "idle" if idle else ", ".join(each for each in room.stations if each != room.name)
    if name.right + 8 + canvas.measure(stations, LETTERS)[0] <= box.right:
        canvas.text(stations, box.topright, LETTERS, theme.danger if idle else theme.dim, anchor="topright")


def _doorway(room: Rect, other: Rect) -> Rect:
    return room.inflate(8, 8).clip(other.inflate(8, 8))


def _draw_seals(canvas: Canvas, inside: Interior, rooms: list[Rect]) -> None:
    """A bar across each sealed door, in the colour of the side that can pass."""
    for seal in inside.seals:
        gap = _doorway(*(rooms[each] for each in seal.door))
        bar = Rect.at(gap.center, (34, 7) if gap.w > gap.h else (7, 34), "center")
        canvas.box(bar, canvas.theme.side(seal.side), canvas.theme.ink, 2)


def _draw_rooms(canvas: Canvas, fight: Fight, layout: Layout) -> None:
    theme = canvas.theme
    rooms = layout.rooms
    inside = fight.inside
    for number, place in enumerate(rooms):
        for door in inside.doors(number):
            canvas.line(place.center, rooms[door].center, theme.faint, 14)
    for number, place in enumerate(rooms):
        sides = inside.sides(number)
        holder = theme.wash(theme.side(sides[0]), 0.7) if sides else theme.edge
        contested = len(inside.parties(number)) > 1
        canvas.box(
            place,
            theme.wash(theme.danger, 0.1) if contested else theme.ground,
            theme.danger if contested else holder,
            5,
        )
        _draw_furniture(canvas, fight, number, layout)
        _draw_title(canvas, inside, number, place)
    for place, count in layout.more:
        canvas.text(f"+{count}", place.midleft, LETTERS, theme.ink, "bold", "midleft")


def _draw_person(canvas: Canvas, fight: Fight, number: int, berth: Berth, has_odds: bool) -> None:
    """The wounded have hollow badges and a bar, and those who are down grey badges. A bracket means cover."""
    theme = canvas.theme
    person = fight.inside.people[number]
    radius = berth.rect.h * 0.44
    draw_badge(canvas, berth.badge, number, person.side, radius, hollow=bool(person.hurt), out=not person.able)
    if person.able and person.covered and fight.inside.rooms[person.room].cover:
        x, y = berth.badge
        edge = radius + 1
        canvas.lines([(x - edge, y), (x - edge, y + edge), (x + edge, y + edge), (x + edge, y)], theme.dim)
    if not berth.named:
        return
    left = berth.rect.x + berth.rect.h + 2
    width = max(1, berth.rect.right - left - (ODDS_WIDTH if has_odds else 0))
    ink = theme.ink if person.able else theme.faint
    if person.party == DESERTERS:
        ink = theme.danger
    canvas.text(person.name, (left, berth.rect.centery - 1), LETTERS, ink, anchor="midleft", width=width)
    if person.able and person.hurt:
        canvas.bar(Rect(left, berth.rect.bottom - 3, width, 2), fight.combat.health(person), theme.side(person.side))


def draw_forecast(canvas: Canvas, layout: Layout, inside: Interior, forecast: Forecast) -> None:
    """An arrow through each door that is passed, a line to each target beyond one, and each person's chance."""
    theme = canvas.theme
    moves: set[tuple[int, int]] = set()
    for number, (person, turn, _) in forecast.prospects.items():
        berth = layout.people.get(number)
        start = layout.point_of(inside, number)
        if (room := inside.people[number].room) != person.room:
            start = layout.rooms[person.room].center
            moves.update(pairwise([room, *inside.way(room, person.room, person.party)]))
        act = turn.act if turn else None
        if act and act.shot and act.shot.target.room != room:
            target = layout.point_of(inside, forecast.fight.inside.number_of(act.shot.target))
            if not (berth and berth.named):  # a line from among badges would cross their numbers
                start = layout.rooms[person.room].nearest_to(target)
            canvas.dashed(start, target, theme.wash(theme.accent, 0.55), 1, 4)
        if act and act.odds and berth and berth.named:
            at = berth.rect.right - 1, berth.rect.centery
            canvas.text(f"{act.odds.chance():.0%}", at, LETTERS, theme.accent, "bold", "midright")
    for room, goal in sorted(moves):
        door = _doorway(layout.rooms[room], layout.rooms[goal]).center
        heading = bearing(layout.rooms[room].center, layout.rooms[goal].center)
        canvas.arrow(toward(door, heading, -11), toward(door, heading, 13), theme.accent, 3)


def _draw_shots(canvas: Canvas, playback: Playback[Any], index: int, layout: Layout, still: bool) -> None:
    """The attack that is playing."""
    event = playback.playing
    if not (isinstance(event, events.Melee) and event.roll and event.side is not None and event.ships[0] == index):
        return
    inside = playback.board.ships[index].aboard
    if len(event.people) == 2 and max(event.people) < len(inside.people):
        start, end = (layout.point_of(inside, each) for each in event.people)
        progress = STILL if still else playback.progress
        hits = event.roll.success
        end = end if hits else toward(end, bearing(start, end) + 50, 16)
        draw_beam(canvas, start, end, canvas.theme.side(event.side), 2.5 if hits else 1.5, progress)
        if hits and progress > IMPACT:
            draw_blast(canvas, end, 11, (progress - IMPACT) / (1 - IMPACT), playback.shown)


def draw_deck(
    canvas: Canvas,
    rect: Rect,
    playback: Playback[Any],
    index: int,
    still: bool = False,
    corner: Point = (0, 0),
    foreseen: Container[int] = (),
) -> Layout:
    """Return where it has put everything.

    `corner` is the size of what covers its bottom right corner. Those who are `foreseen` have room for their odds.
    """
    board = playback.board
    ship = board.ships[index]
    theme = canvas.theme
    fight = Fight.aboard(ship)
    inside = fight.inside
    layout = lay_out(inside, rect, corner)
    draw_starfield(canvas, rect)
    with canvas.clipped(rect):
        _draw_hull(canvas, layout, theme.side(ship.side))
        _draw_rooms(canvas, fight, layout)
        _draw_seals(canvas, inside, layout.rooms)
        for number, berth in layout.people.items():
            _draw_person(canvas, fight, number, berth, number in foreseen)
        _draw_shots(canvas, playback, index, layout, still)
    canvas.line(rect.topright, rect.bottomright, theme.edge)
    title = f"Aboard {ship.name} ({board.sides[ship.side]})"
    if inside.weightless:
        title = f"No gravity aboard {ship.name} ({board.sides[ship.side]})"
    canvas.text(title, (rect.x + 8, rect.y + 3), 14, theme.side(ship.side), "bold", width=rect.w - 16)
    return layout
