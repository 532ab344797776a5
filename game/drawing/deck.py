"""A ship's deck plan, with the people on it."""

from itertools import pairwise
from typing import Any

from game.drawing.beams import IMPACT, STILL, draw_beam, draw_blast, since_impact
from game.drawing.canvas import Canvas, Point, bearing, toward
from game.drawing.deck_layout import LETTERING, Berth, Layout, lay_out, title_of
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
from game.words import short_name

WIDTH = 0.56  # of the board
OVERHANG = 7  # of a chance, beyond the place of the token that it is beside


def deck_in_view(board: Board[Any], selected: int) -> int | None:
    """Return the open ship's deck if there is a fight on it, or else any on which there is."""
    ships = {index: ship for index, ship in enumerate(board.ships) if ship.on_the_board}
    fights = [index for index, ship in ships.items() if ship.aboard and ship.aboard.contested(ship.side)]
    if selected in fights:
        return selected
    return next((index for index in fights if ships[index].status is not Status.DESTROYED), None)


def _draw_hull(canvas: Canvas, layout: Layout, colour: Colour) -> None:
    """Draw a fuselage round the compartments that are in line with the foremost, and swept wings round the rest."""
    theme = canvas.theme
    skin, nose, tail = layout.hull
    # The hull is worked out with its bow to the right.
    rooms = [Rect(-each.bottom, each.x, each.h, each.w) for each in layout.rooms] if layout.bow == 0 else layout.rooms
    keel = max(rooms, key=lambda room: room.centerx).centery

    def point(forward: float, abeam: float) -> Point:
        return (keel + abeam, -forward) if layout.bow == 0 else (forward, keel + abeam)

    def plate(corners: list[Point], shade: Colour) -> None:
        outline = [point(*corner) for corner in corners]
        canvas.polygon(outline, shade)
        canvas.lines(outline, theme.wash(colour, 0.7), closed=True, width=1.5)

    def ends_of(some: list[Rect]) -> tuple[float, float]:
        return min(room.x for room in some) - skin, max(room.right for room in some) + skin

    stern, bow = ends_of(rooms)
    wings = [room for room in rooms if abs(room.centery - keel) >= 1]
    half = max(room.h / 2 for room in rooms if room not in wings) + skin
    spans = keel - min(room.y for room in rooms), max(room.bottom for room in rooms) - keel
    for side, span in zip((-1, 1), spans, strict=True) if wings else ():
        back, front = ends_of(wings)
        tip = max(span, half) + skin
        sweep = (min(bow, front + 0.6 * (tip - half)), half), (front, tip), (max(stern, back - 36), tip), (back, half)
        plate([(forward, side * abeam) for forward, abeam in sweep], mix(theme.panel, colour, 0.14))
    for engine in (-0.45, 0.45):
        draw_glow(canvas, point(stern - 0.6 * tail, engine * half), tail, theme.flame, 0.6)
        nozzle = (0, -0.2), (0, 0.2), (0.55, 0.3), (0.55, -0.3)
        plate([(stern - aft * tail, (engine + abeam) * half) for aft, abeam in nozzle], theme.faint)
    starboard = [(stern, half), (bow - skin, half), (bow + 0.45 * nose, 0.5 * half)]
    port = [(forward, -abeam) for forward, abeam in reversed(starboard)]
    plate([*starboard, (bow + nose - skin, 0), *port], mix(theme.raised, colour, 0.16))


def _draw_furniture(canvas: Canvas, fight: Fight, number: int, layout: Layout) -> None:
    """Draw a crate for each step of cover, and the range if it is a long one, wherever no name is in the way."""
    theme = canvas.theme
    room = fight.inside.rooms[number]
    place = layout.rooms[number]
    names = [berth.rect for berth in layout.people.values() if berth.named]
    crates = [Rect(place.right - 14 - 11 * crate, place.bottom - 13, 9, 9) for crate in range(room.cover)]
    if not any(crate.overlapped(names) for crate in crates):
        for crate in crates:
            canvas.box(crate, theme.edge, theme.faint, 1)
    if room.range > Range.CLOSE:
        words = f"{fight.combat.RANGES[room.range]} range"
        corner = place.right - 8 - 11 * room.cover, place.bottom - 2
        label = Rect.at(corner, canvas.measure(words, LETTERING), "bottomright")
        taken = [title_of(room.name, place), *(berth.rect for berth in layout.people.values())]
        if place.contains(label) and not label.overlapped(taken):
            canvas.text(words, label.topleft, LETTERING, theme.dim)


def _draw_title(canvas: Canvas, inside: Interior, number: int, place: Rect) -> None:
    """Draw a compartment's name, with its stations if there is room. The name is red if one of them is idle."""
    theme = canvas.theme
    room = inside.rooms[number]
    idle = any(station in inside.idle for station in room.stations)
    box = title_of(room.name, place)
    colour = theme.danger if idle else theme.ink
    name = canvas.text(room.name.capitalize(), box.topleft, LETTERING, colour, width=box.w, wrap=" " in room.name)
    stations = "idle" if idle else ", ".join(each for each in room.stations if each != room.name)
    if name.right + 8 + canvas.measure(stations, LETTERING)[0] <= box.right:
        canvas.text(stations, box.topright, LETTERING, theme.danger if idle else theme.dim, anchor="topright")


def _doorway(room: Rect, other: Rect) -> Rect:
    return room.inflate(8, 8).clip(other.inflate(8, 8))


def _draw_seals(canvas: Canvas, inside: Interior, rooms: list[Rect]) -> None:
    """Draw a bar across each sealed door, in the colour of the side that can pass."""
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
        if len(inside.parties(number)) > 1:
            canvas.box(place, theme.wash(theme.danger, 0.1), theme.danger, 5)
        else:
            canvas.box(place, theme.ground, holder, 5)
        _draw_furniture(canvas, fight, number, layout)
        _draw_title(canvas, inside, number, place)
    for place, count in layout.more:
        canvas.text(f"+{count}", place.midleft, LETTERING, theme.ink, "bold", "midleft")


def _draw_person(canvas: Canvas, fight: Fight, number: int, berth: Berth) -> None:
    """The wounded have hollow tokens and a bar, and those who are down grey tokens. A bracket means cover."""
    theme = canvas.theme
    person = fight.inside.people[number]
    radius = berth.size * 0.44
    draw_badge(canvas, berth.badge, number, person.side, radius, hollow=bool(person.hurt), out=not person.able)
    if person.able and person.covered and fight.inside.rooms[person.room].cover:
        x, y = berth.badge
        edge = radius + 1
        canvas.lines([(x - edge, y), (x - edge, y + edge), (x + edge, y + edge), (x + edge, y)], theme.dim)
    if not berth.named:
        return
    ink = theme.ink if person.named else theme.dim
    if not person.able or person.party == DESERTERS:
        ink = theme.danger if person.able else theme.faint
    width = berth.rect.w - 2
    at = berth.rect.centerx, berth.rect.y + berth.size - 2
    canvas.text(_name_within(canvas, person.name, width), at, LETTERING, ink, anchor="midtop", width=width)
    if person.able and person.hurt:
        bar = Rect.at((berth.rect.centerx, berth.rect.bottom), (min(width, 32), 2), "midbottom")
        canvas.bar(bar, fight.combat.health(person), theme.side(person.side))


def _name_within(canvas: Canvas, name: str, width: float) -> str:
    names = (short_name(name, letters) for letters in range(min(len(name), 20), 3, -1))
    return next((each for each in names if canvas.measure(each, LETTERING)[0] <= width), short_name(name, 4))


def _draw_chance(canvas: Canvas, berth: Berth, chance: float) -> None:
    """It is left to the list of people, if there is no room beside the token."""
    words = f"{chance:.0%}"
    x, y = berth.badge
    left = x + 0.44 * berth.size + 1
    if left + canvas.measure(words, LETTERING, "bold")[0] <= berth.rect.right + OVERHANG:
        canvas.text(words, (left, y), LETTERING, canvas.theme.accent, "bold", "midleft")


def draw_forecast(canvas: Canvas, layout: Layout, inside: Interior, forecast: Forecast) -> None:
    """Draw an arrow through each door that is passed, a line to each target beyond one, and each person's chance."""
    theme = canvas.theme
    moves: set[tuple[int, int]] = set()
    for number, (person, turn, _) in forecast.prospects.items():
        berth = layout.people.get(number)
        if (room := inside.people[number].room) != person.room:
            moves.update(pairwise([room, *inside.way(room, person.room, person.party)]))
        act = turn.act if turn else None
        if act and act.shot and act.shot.target.room != room:
            target = layout.point_of(inside, forecast.fight.inside.number_of(act.shot.target))
            start = layout.rooms[person.room].nearest_to(target)  # a line from among tokens would cross them
            canvas.dashed(start, target, theme.wash(theme.accent, 0.55), 1, 4)
        if act and act.odds and berth and berth.named:
            _draw_chance(canvas, berth, act.odds.chance())
    for room, goal in sorted(moves):
        door = _doorway(layout.rooms[room], layout.rooms[goal]).center
        heading = bearing(layout.rooms[room].center, layout.rooms[goal].center)
        canvas.arrow(toward(door, heading, -11), toward(door, heading, 13), theme.accent, 3)


def _draw_shots(canvas: Canvas, playback: Playback[Any], index: int, layout: Layout, still: bool) -> None:
    """Draw the attack that is playing."""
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
            draw_blast(canvas, end, 11, since_impact(progress), playback.shown)


def draw_deck(
    canvas: Canvas,
    rect: Rect,
    playback: Playback[Any],
    index: int,
    still: bool = False,
    corner: Point = (0, 0),
) -> Layout:
    """Return where it has put everything.

    `corner` is the size of what covers its bottom right corner.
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
            _draw_person(canvas, fight, number, berth)
        _draw_shots(canvas, playback, index, layout, still)
    canvas.line(rect.topright, rect.bottomright, theme.edge)
    title = f"{'No gravity aboard' if inside.weightless else 'Aboard'} {ship.name} ({board.sides[ship.side]})"
    canvas.text(title, (rect.x + 8, rect.y + 3), 14, theme.side(ship.side), "bold", width=rect.w - 16)
    return layout
