"""Isolated combat: the people aboard decide whether a ship can plot, lock on and fire, and whose it is."""

from msgspec.structs import replace

from game.engine import events
from game.engine.board import Status
from game.engine.checks import Check
from game.people.character import Character
from game.people.person import DEX, EDU
from game.people.skills import STATION_SKILLS, Station
from game.rules.boarding.combat import Site
from game.rules.boarding.deeds import ABANDON, HOLD, RESOLVE
from game.rules.boarding.interior import Fighter, Interior, deck_plan
from game.rules.boarding.moving import enter
from game.rules.boarding.parties import tell_of_boarders
from game.rules.boarding.rounds import new_master, one_round, those_who_leave
from game.rules.boarding.waking import SUCCESS, let_sleepers_wake
from game.rules.vector.board import VectorProcedure, VectorTable
from game.rules.vector.sheet import POWER, VectorShip
from game.rules.vector.wrecks import count_wreckage
from game.words import listed

EASY = 4
_OPERATIONS: dict[Station, tuple[str, int]] = {"helm": ("Operate Vehicle", DEX), "sensors": ("Operate Sensors", EDU)}


def marines(ship: VectorShip) -> list[Fighter]:
    people = ship.aboard.people if ship.aboard else []
    return [each for each in people if each.able and each.party == ship.side and not each.station]


def stock_crew(ship: VectorShip) -> Interior:
    """For a ship whose scenario names nobody: one at each station, with the class's skills."""
    inside = deck_plan(ship.design.deck or ship.design.silhouette)
    crew = ship.crew
    levels = {"helm": 1, "sensors": crew.sensor_ops, "guns": crew.gunnery, "engineering": crew.engineering}
    shared = {"gun combat": 0, "melee combat": 0, "tactics": crew.tactics, "leadership": crew.leader}
    for station, skill in list(STATION_SKILLS.items())[: len(inside.rooms)]:
        skills = shared | {skill: levels[station]}
        inside.embark(Character(name=station.capitalize(), station=station, skills=skills, named=False), ship.side)
    return inside


def board_ship(table: VectorTable, index: int, target: int) -> None:
    """After the move. The marines cross if the two ships are docked."""
    board = table.board
    ship = board.ships[index]
    other = board.ships[target]
    if not (ship.aboard and ship.fighting and other.fighting and (party := marines(ship))):
        return
    if board.fleet.relative(index, target) != ((0, 0), (0, 0)):
        table.tell(events.Action(f"{ship.name} is not docked with {other.name}, and cannot board."), index)
        return
    board.break_the_peace(index, target)
    inside = other.aboard = other.aboard or stock_crew(other)
    ship.aboard.disembark(party)
    ship.muster()
    for person in party:
        enter(person, inside.room_with("airlock") or 0)
        person.order = RESOLVE
    inside.receive(party)
    tell_of_boarders(table, index, target, len(party))


def sound_abandon_ship(table: VectorTable, index: int) -> None:
    ship = table.board.ships[index]
    if ship.aboard and ship.fighting:
        for person in (each for each in ship.aboard.people if each.side == ship.side):
            person.order = ABANDON
        table.tell(events.Action(f"{ship.name}'s crew makes for the boat.", callout="Abandoning ship"), index)


class Aboard(VectorProcedure, tag="aboard"):
    """When the token reaches a ship in the movement phase."""

    ship: int
    fought: bool = False

    def run(self, table: VectorTable) -> None:
        ship = table.board.ships[self.ship]
        if not (ship.aboard and ship.fighting):
            return
        inside = ship.aboard
        if self.fought:
            count_wreckage(table, self.ship)
            _take_to_the_boat(table, self.ship, inside)
            _change_hands(table, self.ship, inside)
        else:
            site = Site(table, self.ship)
            inside.weightless = not ship.works(POWER)
            let_sleepers_wake(site, inside.people, table.board.turn, table.board.turn_seconds)
            _let_deserters_go(site)
            if inside.contested(ship.side) or any(each.order == ABANDON for each in inside.people if each.able):
                table.show(self.ship)
                table.then(*one_round(self.ship, inside), Aboard(self.ship, fought=True))
                return
            _fill_posts(inside)
        _work_stations(table, self.ship, inside, self.fought)


def _let_deserters_go(site: Site) -> None:
    for person in site.inside.people:
        if person.able and person.deserts and person.deserts <= site.table.board.turn and not person.deserting:
            person.deserting = True
            site.tell(events.Action(f"{person.name} deserts, and makes for the boat.", callout="A deserter"), person)


def _take_to_the_boat(table: VectorTable, index: int, inside: Interior) -> None:
    board = table.board
    for leaving in [those_who_leave(inside, party) for party in inside.parties()]:
        if leaving and board.has_room:
            inside.disembark(leaving)
            board.launch(index, leaving[0].side, f"Lifeboat {len(board.ships) + 1}", table.classes["lifeboat"])
            board.fleet.facing[-1] = 0
            boat = board.ships[-1]
            boat.status = Status.ADRIFT
            boat.aboard = deck_plan("boat")
            boat.aboard.people = [replace(each, room=0, order=HOLD, doing=None, deserting=False) for each in leaving]
            table.tell(
                events.Arrival(
                    f"A boat leaves {board.ships[index].name} with {listed([each.name for each in leaving])}."
                ),
                len(board.ships) - 1,
                index,
            )


def _change_hands(table: VectorTable, index: int, inside: Interior) -> None:
    board = table.board
    ship = board.ships[index]
    if (master := new_master(inside, ship.side)) != ship.side:
        ship.side = master
        ship.locks = []
        table.tell(events.Capture(f"{ship.name} is taken by {board.sides[master]}.", callout="Taken"), index)
    if not inside.contested(ship.side):
        inside.end_the_fight()


def _fill_posts(inside: Interior) -> None:
    """In quiet times, those with no station take over from the fallen, and each walks one compartment toward theirs."""
    able = [each for each in inside.people if each.able]
    for station in STATION_SKILLS:
        spare = [each for each in able if not each.station] or [each for each in able if station == "helm"]
        needed = station == "helm" or any(each.station == station for each in inside.people)
        if spare and needed and all(each.station != station for each in able):
            max(spare, key=lambda each: each.level(STATION_SKILLS[station])).station = station
    for person in able:
        person.busy = False
        if person.station:
            for room in inside.way(person.room, inside.room_with(person.station) or 0)[:1]:
                enter(person, room)


def _passes_check(table: VectorTable, index: int, inside: Interior, person: Fighter, station: Station) -> bool:
    name, characteristic = _OPERATIONS[station]
    skill = STATION_SKILLS[station]
    dms: dict[str, int] = {
        skill: person.level(skill),
        "wounds": person.level_at(station) - person.level(skill),
        "characteristic": person.dm(characteristic),
        "easy": EASY,
    }
    roll = table.attempt(index, Check(name, SUCCESS, dms, who=person))
    text = f"{person.name} {'succeeds' if roll.success else 'fails'} at {name}."
    table.tell(events.Action(text, roll, side=person.side, people=(inside.number_of(person),)), index)
    return roll.success


def _work_stations(table: VectorTable, index: int, inside: Interior, under_fire: bool) -> None:
    ship = table.board.ships[index]
    idle = list[Station]()
    for station in STATION_SKILLS:
        person = inside.operator(ship.side, station)
        needs_check = under_fire and station in _OPERATIONS
        if person is None or (needs_check and not _passes_check(table, index, inside, person, station)):
            idle.append(station)
    first_turn = table.board.turn == max(1, ship.arrives)
    already_told = [] if first_turn else inside.idle
    inside.idle = idle
    ship.muster()
    _tell_idle(table, index, [each for each in idle if each not in already_told])


def _tell_idle(table: VectorTable, index: int, stations: list[Station]) -> None:
    name = table.board.ships[index].name
    table.tell(events.Action(f"Nobody works {name}'s {' or '.join(stations)}." if stations else ""), index)


def count_casualties(table: VectorTable, index: int) -> None:
    """After a hit from outside. Wounds cost skill, and the fallen leave their posts, at once."""
    ship = table.board.ships[index]
    if ship.aboard and ship.fighting:
        before = list(ship.aboard.idle)
        ship.muster()
        _tell_idle(table, index, [each for each in ship.aboard.idle if each not in before])
