"""Orders for the people aboard: their text form, and what 'resolve' stands for."""

import re

from game.errors import IllegalOrder, suggest
from game.rules.boarding.interior import Fighter, Interior

MOVES = ("assault", "withdraw")
HELP = """\
Aboard     hold | resolve | resolve all | assault ROOM | withdraw ROOM | aim | prone | attack PERSON | abandon | yield
           Put people's numbers first to order only them: 1 2 assault bridge, hold"""


def options(inside: Interior) -> list[str]:
    moves = [f"{move} {room.name}" for move in MOVES for room in inside.rooms]
    return [
        "hold",
        "resolve",
        "resolve all",
        "aim",
        "prone",
        *moves,
        *["abandon"] * (inside.room_with("boat") is not None),
    ]


def read_orders(inside: Interior, side: int, text: str) -> dict[int, str]:
    """The order for each person that it names. A part with no numbers is for all the rest."""
    ours = {str(n + 1): n for n, person in enumerate(inside.people) if person.side == side and person.able}
    theirs = [f"attack {n + 1}" for n, person in enumerate(inside.people) if person.side != side and person.able]
    known, named, rest = [*options(inside), "yield"], dict[int, str](), dict[int, str]()
    for part in re.split("[,;]", text):
        words = part.split()
        numbers = [word for n, word in enumerate(words) if all(each.isdigit() for each in words[: n + 1])]
        order = " ".join(words[len(numbers) :])
        if order not in (*known, *theirs):
            raise IllegalOrder(f"'{order}' is not an order for the people aboard. {suggest(order, known)}")
        if strangers := [number for number in numbers if number not in ours]:
            raise IllegalOrder(f"Number {strangers[0]} is not one of your able people.")
        named |= {ours[number]: order for number in numbers}
        rest |= {} if numbers else dict.fromkeys(ours.values(), order)
    return {person: order.removesuffix(" all") for person, order in (rest | named).items()}


def resolved(inside: Interior, person: Fighter, owner: int) -> str:
    """The bridge decides the ship, so all make for it, except owners who are needed at their stations."""
    bridge = inside.room_with("bridge") or 0
    lost = inside.sides(bridge) != [person.side]
    enemies = [each.room for each in inside.people if each.able and each.side != person.side]
    if person.room == bridge or (person.side == owner and person.station and not lost):
        outnumbers = sum(each.able and each.side == person.side for each in inside.people) >= 2 * len(enemies)
        guard = next(
            each for each in inside.people if each.able and (each.side, each.room) == (person.side, person.room)
        )
        if person.side != owner or lost or not (enemies and outnumbers) or person is guard or person.station:
            return "hold"
    elif person.side != owner or lost or not enemies:
        return "assault bridge"
    return f"assault {inside.rooms[min(enemies, key=lambda room: len(inside.way(person.room, room)))].name}"
