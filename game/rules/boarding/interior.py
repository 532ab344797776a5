"""The inside of a ship: its compartments, and the people in them."""

from typing import Literal

import msgspec
from msgspec import Struct

from game.folders import asset
from game.people.character import Character
from game.people.person import Person
from game.people.skills import STATION_OF, STATION_SKILLS, UNSKILLED, Station
from game.rules.boarding.deeds import HOLD, RESOLVE, Deed, Verb

Stance = Literal["standing", "crouched", "prone"]


class Room(Struct, frozen=True, omit_defaults=True):
    name: str
    place: tuple[int, int]
    stations: tuple[str, ...] = ()
    locations: tuple[str, ...] = ()
    cover: int = 1


class Fighter(Person, kw_only=True, omit_defaults=True):
    side: int
    room: int
    station: Station | None = None
    weapon: str = "snub pistol"
    armour: str = "none"
    order: Deed = RESOLVE
    stance: Stance = "standing"
    covered: bool = False
    aim: int = 0
    moved: int = 0  # compartments, in the last action
    busy: bool = False  # has fought or moved this round, and so cannot work a station
    reactions: int = 0  # since the last action
    origin: int | None = None  # the place in a rule set's own crew list

    def level_at(self, station: Station) -> int:
        """Their skill at a station, less 1 or 2 for wounds."""
        return max(UNSKILLED, self.level(STATION_SKILLS[station]) - self.hurt)


class Interior(Struct, omit_defaults=True):
    rooms: list[Room]
    people: list[Fighter] = []
    rounds: int = 0  # of the present fight
    resolving: list[int] = []  # the sides that have asked not to be asked
    holder: int | None = None  # the side that alone held the bridge at the end of the last round
    idle: list[Station] = []  # the stations that nobody has worked this turn
    boarded_from: int | None = None  # the ship, where people go back to their own after the fight

    def room_with(self, word: str) -> int | None:
        """By its name, a station in it or a hit that reaches it."""
        rooms = list(enumerate(self.rooms))
        named = (n for n, room in rooms if word == room.name)
        return next(named, next((n for n, room in rooms if word in room.stations + room.locations), None))

    def number_of(self, person: Fighter) -> int:
        return next(number for number, each in enumerate(self.people) if each is person)

    def doors(self, room: int) -> list[int]:
        x, y = self.rooms[room].place
        return [n for n, other in enumerate(self.rooms) if abs(other.place[0] - x) + abs(other.place[1] - y) == 1]

    def way(self, start: int, goal: int) -> list[int]:
        """The compartments to go through, the goal last."""
        ways = {start: list[int]()}
        todo = [start]
        for room in todo:
            for door in (door for door in self.doors(room) if door not in ways):
                ways[door] = [*ways[room], door]
                todo.append(door)
        return ways[goal]

    def sides(self, room: int | None = None) -> list[int]:
        """Those with able people aboard, or in one compartment."""
        return sorted({each.side for each in self.people if each.able and room in (None, each.room)})

    def able_of(self, side: int) -> list[int]:
        return [number for number, each in enumerate(self.people) if each.able and each.side == side]

    def contested(self, owner: int) -> bool:
        return any(side != owner for side in self.sides())

    def operator(self, side: int, station: Station) -> Fighter | None:
        """Whoever holds a station works it: the best of the owner's people there who has not fought this round."""
        room = self.room_with(station)
        if self.sides(room) != [side]:
            return None
        free = [each for each in self.people if each.able and each.room == room and not each.busy]
        return max(free, key=lambda each: (each.station == station, each.level(STATION_SKILLS[station])), default=None)

    def roll_call(self) -> list[str]:
        """A line for each compartment, for the terminal."""
        who = [f"{n} {each.name} (side {each.side + 1}, {each.condition})" for n, each in enumerate(self.people, 1)]
        return [
            f"{room.name}: {'; '.join(w for w, each in zip(who, self.people, strict=True) if each.room == n)}"
            for n, room in enumerate(self.rooms)
        ]

    def disembark(self, leaving: list[Fighter]) -> None:
        """Those who stay are numbered anew, and so are the orders that name them."""
        staying = [n for n, each in enumerate(self.people) if not any(each is gone for gone in leaving)]
        self.people = [self.people[n] for n in staying]
        for each in self.people:
            if (target := each.order.person) is not None:
                each.order = Deed(Verb.ATTACK, person=staying.index(target)) if target in staying else HOLD

    def embark(self, character: Character, side: int) -> None:
        station = STATION_OF.get(character.duty)
        room = self.room_with((character.room or station or "crew").lower())
        if room is None and character.room:
            raise ValueError(f"it has no '{character.room}'; it has {', '.join(each.name for each in self.rooms)}")
        for sheet in character.sheets():
            own = {key: value for key, value in sheet.items() if value != ""}  # or else what is issued
            self.people.append(Fighter(side=side, room=room or 0, station=station, **own))


def deck_plan(name: str) -> Interior:
    plans = asset("decks")
    return Interior(msgspec.convert(plans.get(name.lower(), plans["cruiser"]), list[Room]))
