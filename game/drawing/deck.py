"""A ship's deck plan, with the people on it."""

from typing import Any

from pygame import FRect

from game.drawing.canvas import Canvas, Point
from game.drawing.sprites import draw_badge
from game.engine.board import Board, Status
from game.rules.boarding.interior import Interior

WIDTH = 0.46  # of the board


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


def lay_out(inside: Interior, rect: FRect) -> tuple[list[FRect], dict[int, tuple[Point, float]]]:
    """Each compartment's place, and each person's centre and radius."""
    across, down = (1 + max(room.place[axis] for room in inside.rooms) for axis in (0, 1))
    width, height = min(170, (rect.w - 16) / across), min(150, (rect.h - 44) / down)
    left, top = rect.centerx - width * across / 2, rect.centery + 14 - height * down / 2
    rooms = [
        FRect(left + room.place[0] * width, top + room.place[1] * height, width, height).inflate(-8, -8)
        for room in inside.rooms
    ]
    people = {}
    for room, place in enumerate(rooms):
        here = sorted(
            (n for n, each in enumerate(inside.people) if each.room == room),
            key=lambda n: (not inside.people[n].able, inside.people[n].side),
        )
        pitch = max(6.0, min(27, (place.w * max(10, place.h - 40) / max(1, len(here))) ** 0.5 * 0.85))
        for spot, number in enumerate(here):
            row, column = divmod(spot, max(1, int((place.w - 4) // pitch)))
            people[number] = (place.x + 3 + pitch * (column + 0.5), place.y + 34 + pitch * (row + 0.5)), pitch * 0.36
    return rooms, people


def draw_deck(canvas: Canvas, rect: FRect, board: Board[Any], index: int) -> None:
    """Draw a ship's deck plan. The wounded have hollow badges, and those who are down grey ones."""
    ship = board.ships[index]
    theme = canvas.theme
    inside: Interior = ship.aboard
    rooms, people = lay_out(inside, rect)
    canvas.box(rect, theme.panel)
    canvas.line(rect.topright, rect.bottomright, theme.edge)
    canvas.text(
        f"Aboard {ship.name} ({board.sides[ship.side]})",
        (rect.x + 12, rect.y + 8),
        14,
        theme.side(ship.side),
        "bold",
        width=rect.w - 24,
    )
    for number, place in enumerate(rooms):
        for door in inside.doors(number):
            canvas.line(place.center, rooms[door].center, theme.faint, 10)
    for number, (room, place) in enumerate(zip(inside.rooms, rooms, strict=True)):
        sides = inside.sides(number)
        holder = theme.side(sides[0]) if sides else theme.faint
        canvas.box(place, theme.ground, theme.danger if len(sides) > 1 else holder, 6)
        canvas.text(room.name.capitalize(), (place.x + 6, place.y + 3), 12, face="bold", width=place.w - 10)
        idle = any(station in inside.idle for station in room.stations)
        stations = ", ".join(each for each in room.stations if each != room.name)
        if idle and not stations:
            stations = "idle"
        canvas.text(stations, (place.x + 6, place.y + 18), 11, theme.danger if idle else theme.dim, width=place.w - 10)
    for number, (at, radius) in people.items():
        person = inside.people[number]
        draw_badge(canvas, at, number, person.side, radius, hollow=bool(person.hurt), out=not person.able)
