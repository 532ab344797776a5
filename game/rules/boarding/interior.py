"""The inside of a ship: its compartments and doors, and the people in them."""

from enum import IntEnum
from functools import lru_cache
from typing import Literal, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.folders import asset
from game.people.arms import Weapon, weapons
from game.people.character import Character
from game.people.names import tell_apart
from game.people.person import Person
from game.people.skills import STATION_OF, STATION_SKILLS, UNSKILLED, Station
from game.rules.boarding.deeds import HOLD, RESOLVE, Deed

Stance = Literal["standing", "crouched", "prone"]
Door = tuple[int, int]
"""The two compartments that it joins, the lower number first."""

DESERTERS = -1  # the party of those who act against orders, and have no side of their own


class Range(IntEnum):
    PERSONAL = 0
    CLOSE = 1
    SHORT = 2
    MEDIUM = 3


class Room(Struct, frozen=True, omit_defaults=True):
    name: str
    place: tuple[int, int]
    stations: tuple[str, ...] = ()
    locations: tuple[str, ...] = ()
    cover: int = 1
    large: bool = False
    range: Range = Range.CLOSE  # between two people in it who have not closed in


class Seal(Struct, frozen=True):
    door: Door
    side: int  # that sealed it, and can pass
    tries: int = 0  # at forcing it


class Fighter(Person, kw_only=True, omit_defaults=True):
    side: int
    room: int
    station: Station | None = None
    weapon: str = "snub pistol"
    armour: str = "none"
    home: int | None = None  # the ship that they go back to after the fight
    origin: int | None = None  # and their place among its people
    deserts: int | None = None  # on this turn
    deserting: bool = False

    order: Deed = RESOLVE
    doing: Deed | None = None  # this round. None for someone who works on at a station
    initiative: int | None = None
    stance: Stance = "standing"
    covered: bool = False
    moved: int = 0  # compartments, in the last action
    closed: int = 0  # range bands, since entering the compartment
    busy: bool = False  # has fought or moved this round, and so cannot work a station
    treated: bool = False  # with first aid
    dazed: bool = False  # by a long teleport
    left_behind: tuple[str, str, int] | None = None  # by a teleport: a weapon, armour and grenades
    gripping: Station | None = None  # by telekinesis
    grip_rounds: int = 0

    # Under the Cepheus rules
    aims_at: int | None = None  # the number of the one person against whom the next two count
    aim: int = 0
    kill: int = 0  # damage, from aiming to kill
    reactions: int = 0  # since the last action
    fired: int = 0  # rounds, since reloading

    # Under the lite rules
    evading: bool = False

    # Under the narrative rules
    strain: int = 0
    chipped: int = 0  # steps of cover, until they move
    exposed: bool = False  # for this round
    helped_by: int | None = None  # the ranks of whoever assists their next attack
    follows: bool = False  # a minion whose group makes one attack

    @property
    def party(self) -> int:
        """Anyone of another party is an enemy."""
        return DESERTERS if self.deserting else self.side

    @property
    def wielded(self) -> Weapon:
        return weapons(self.strict)[self.weapon]

    def lose_aim(self) -> None:
        self.aims_at = None
        self.aim = 0
        self.kill = 0

    def with_their_kit(self) -> Self:
        """As they are once the battle is over, and they have fetched what a teleport left behind."""
        if self.left_behind is None:
            return self
        weapon, armour, grenades = self.left_behind
        return replace(self, weapon=weapon, armour=armour, grenades=grenades, left_behind=None)

    def level_at(self, station: Station) -> int:
        """Their skill at a station, less 1 or 2 for wounds."""
        return max(UNSKILLED, self.level(STATION_SKILLS[station]) - self.hurt)


def door_between(room: int, other: int) -> Door:
    return (room, other) if room < other else (other, room)


@lru_cache(maxsize=256)
def _neighbours(places: tuple[tuple[int, int], ...]) -> list[list[int]]:
    return [[n for n, (a, b) in enumerate(places) if abs(a - x) + abs(b - y) == 1] for x, y in places]


class Interior(Struct, omit_defaults=True):
    rooms: list[Room]
    people: list[Fighter] = []
    seals: list[Seal] = []
    forced: list[Door] = []  # and so cannot be sealed again
    weightless: bool = False
    way_out: str = "boat"  # where those who abandon the fight go
    idle: list[Station] = []  # the stations that nobody has worked this turn
    wreckage: dict[str, int] = {}  # damage to the ship's parts, which its rule set has yet to count

    # The present fight
    rounds: int = 0
    lull: int = 0  # rounds since anyone was hurt
    ambusher: int | None = None  # the side that has surprise
    resolving: list[int] = []  # the sides that have asked not to be asked
    holder: int | None = None  # the side that alone held the bridge at the end of the last round
    tactics_effects: list[tuple[int, int]] = []  # each side that has rolled, and what it adds to initiative

    # This round
    tactics: list[int] = []  # in the vector game, the side that has each +1 still to spend
    doorways: list[tuple[int, int]] = []  # from where and into where each attack through a door was made

    # Compartments

    def room_with(self, word: str) -> int | None:
        """By its name, a station in it or a hit that reaches it."""
        rooms = list(enumerate(self.rooms))
        named = (n for n, room in rooms if word == room.name)
        return next(named, next((n for n, room in rooms if word in room.stations + room.locations), None))

    @property
    def bridge(self) -> int:
        return self.room_with("bridge") or 0

    def doors(self, room: int) -> list[int]:
        """The compartments beside one."""
        return _neighbours(tuple(each.place for each in self.rooms))[room]

    def seal_on(self, room: int, other: int) -> Seal | None:
        door = door_between(room, other)
        return next((each for each in self.seals if each.door == door), None)

    def seal_against(self, party: int, room: int, other: int) -> Seal | None:
        seal = self.seal_on(room, other)
        return seal if seal and seal.side != party else None

    def open_doors(self, room: int) -> list[int]:
        return [other for other in self.doors(room) if not self.seal_on(room, other)]

    def way(self, start: int, goal: int, party: int | None = None) -> list[int]:
        """The compartments to go through, the goal last. A party goes round doors that are sealed to it, if it can."""
        ways = {start: list[int]()}
        todo = [start]
        for room in todo:
            for door in self.doors(room):
                if door not in ways and (party is None or not self.seal_against(party, room, door)):
                    ways[door] = [*ways[room], door]
                    todo.append(door)
        return ways[goal] if goal in ways else self.way(start, goal)

    # People

    def number_of(self, person: Fighter) -> int:
        return next(number for number, each in enumerate(self.people) if each is person)

    def parties(self, room: int | None = None) -> list[int]:
        """Those with able people aboard, or in one compartment."""
        return sorted({each.party for each in self.people if room in (None, each.room) and each.able})

    def sides(self, room: int | None = None) -> list[int]:
        return [party for party in self.parties(room) if party != DESERTERS]

    def able_of(self, side: int) -> list[int]:
        return [number for number, each in enumerate(self.people) if each.able and each.party == side]

    def enemies_of(self, party: int | None) -> list[Fighter]:
        return [each for each in self.people if each.able and each.party != party]

    def enemies_in(self, room: int, party: int) -> list[Fighter]:
        return [each for each in self.people if each.room == room and each.able and each.party != party]

    def contested(self, owner: int) -> bool:
        return any(party != owner for party in self.parties())

    def grips_on(self, station: Station) -> list[Fighter]:
        return [each for each in self.people if each.gripping == station and each.able]

    def is_barred(self, side: int, station: Station) -> bool:
        """Whether an enemy keeps a side from a station. Of two that reach for it, telekinesis wins."""
        if grips := self.grips_on(station):
            return any(each.party != side for each in grips)
        return bool(self.enemies_in(self.room_with(station) or 0, side))

    def operator(self, side: int, station: Station) -> Fighter | None:
        """Whoever holds a station works it: the best of the owner's people there who has not fought this round."""
        if self.is_barred(side, station):
            return None
        room = self.room_with(station)
        free = [each for each in self.people if each.room == room and each.able and not each.busy]
        hands = self.grips_on(station) or free
        return max(hands, key=lambda each: (each.station == station, each.level_at(station)), default=None)

    def receive(self, boarders: list[Fighter]) -> None:
        """Take in some people of one side, who may find others of it aboard that have the same names."""
        self.people += boarders
        tell_apart([each for each in self.people if each.side == boarders[0].side])

    def disembark(self, leaving: list[Fighter]) -> None:
        """Those who stay are numbered anew, and so are the orders that name them."""
        staying = [n for n, each in enumerate(self.people) if not any(each is gone for gone in leaving)]
        self.people = [self.people[n] for n in staying]
        for each in self.people:
            each.doing = None
            each.lose_aim()
            if (named := each.order.person) is not None:
                each.order = each.order._replace(person=staying.index(named)) if named in staying else HOLD

    def dismiss(self, number: int) -> None:
        """Take one person away, even in the middle of a round. Those after them move up a place."""

        def renumbered(deed: Deed) -> Deed:
            if deed.person is None or deed.person < number:
                return deed
            return HOLD if deed.person == number else deed._replace(person=deed.person - 1)

        del self.people[number]
        for each in self.people:
            each.order = renumbered(each.order)
            each.doing = each.doing and renumbered(each.doing)
            if each.aims_at == number:
                each.lose_aim()
            elif each.aims_at is not None and each.aims_at > number:
                each.aims_at -= 1

    def starting_room(self, person: Person) -> int:
        """Raises ValueError if they name a compartment that the ship lacks."""
        room = self.room_with(person.starts_in or STATION_OF.get(person.post, "crew"))
        if room is None and person.starts_in:
            raise ValueError(f"it has no '{person.starts_in}'; it has {', '.join(each.name for each in self.rooms)}")
        return room or 0

    def embark(self, character: Character, side: int) -> None:
        if character.deserts and self.room_with("boat") is None:
            raise ValueError(f"{character.name} is to desert, and it has no boat")
        for sheet in character.sheets():
            own = {key: value for key, value in sheet.items() if value != ""}  # or else what is issued
            person = Fighter(
                side=side, room=0, station=STATION_OF.get(character.duty), deserts=character.deserts, **own
            )
            person.room = self.starting_room(person)
            self.people.append(person)

    def end_the_fight(self) -> None:
        self.rounds = 0
        self.lull = 0
        self.ambusher = None
        self.resolving = []
        self.tactics_effects = []
        self.seals = []
        for each in self.people:
            each.doing = None
            each.closed = 0
            each.gripping = None
            each.lose_aim()


def deck_plan(name: str) -> Interior:
    plans = asset("decks")
    return Interior(msgspec.convert(plans.get(name.lower(), plans["cruiser"]), list[Room]))
