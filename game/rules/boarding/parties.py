"""Boarding parties on the band track. A deck plan lasts only as long as its fight, and then everyone goes home."""

from collections.abc import Sequence
from typing import Any

from game.engine import events
from game.engine.board import Board, Status
from game.engine.table import Procedure, Table
from game.people.person import Person
from game.people.skills import STATION_OF, UNSKILLED, Skill
from game.rules.boarding.interior import Fighter, Interior, deck_plan
from game.rules.boarding.rounds import new_master, one_round, those_who_leave

MOST_ROUNDS = 30  # of a fight that is over within one turn
TROOPS = ("marine", "security")
_GONE = (Status.DESTROYED, Status.REMOVED)
_LASTING = ("wounds", "further_wounds", "injuries", "state", "tries_to_wake", "rads", "grenades", "psi", "trance")


def issued_arms(person: Person) -> tuple[str, str]:
    """Their own weapon and armour, or else the armoury's: rifles and cloth for marines, and pistols for the crew."""
    if person.post in TROOPS:
        return person.weapon or "accelerator rifle", person.armour or "cloth"
    return person.weapon or ("unarmed" if person.post == "passenger" else "snub pistol"), person.armour or "none"


def fighting_skills(person: Person) -> dict[str, int]:
    """Everyone can use a weapon at 0. Of the stock crew, only marines do better, and only leaders have Tactics."""
    trained = person.named or person.post in TROOPS
    arms: tuple[Skill, ...] = ("gun combat", "melee combat", "athletics")
    skills = dict(person.skills) | {skill: max(0, person.level(skill)) if trained else 0 for skill in arms}
    if person.post in ("captain", "security"):
        skills["tactics"] = max(0, person.level("tactics"))
    return skills


def as_a_fighter(person: Person, side: int, room: int = 0) -> Fighter:
    weapon, armour = issued_arms(person)
    sheet = {field: getattr(person, field) for field in Person.__struct_fields__}
    others = person.other_skills if person.named else UNSKILLED
    sheet |= {"skills": fighting_skills(person), "other_skills": others, "weapon": weapon, "armour": armour}
    return Fighter(side=side, room=room, **sheet)


def _join(board: Board[Any], inside: Interior, home: int, origin: int, room: int) -> Fighter:
    ship = board.ships[home]
    fighter = as_a_fighter(ship.people[origin], ship.side, room)
    fighter.home = home
    fighter.origin = origin
    inside.people.append(fighter)
    return fighter


def fighters_from(board: Board[Any], index: int) -> dict[int, Fighter]:
    """Those of a ship's people who are in a fight aboard it or another, by their places among its people."""
    decks = (ship.aboard for ship in board.ships if ship.aboard)
    return {each.origin: each for inside in decks for each in inside.people if each.home == index}


def people_as_they_stand(board: Board[Any], index: int) -> list[Person]:
    fighters = fighters_from(board, index)
    return [fighters.get(number, person) for number, person in enumerate(board.ships[index].people)]


def at_home(board: Board[Any], index: int) -> list[int]:
    """Those of a ship's people who are able, and in no fight."""
    fighters = fighters_from(board, index)
    return [number for number, each in enumerate(board.ships[index].people) if each.able and number not in fighters]


def take_wounds_back(board: Board[Any], index: int) -> None:
    for origin, fighter in fighters_from(board, index).items():
        kitted = fighter.with_their_kit()
        for field in _LASTING:
            setattr(board.ships[index].people[origin], field, getattr(kitted, field))


def empty_deck(ship: Any) -> Interior:
    inside = deck_plan(ship.design.deck or ship.design.silhouette)
    inside.way_out = "airlock"
    return inside


def check_rooms(ship: Any) -> None:
    """Raises ValueError if one of a ship's people is to start in a compartment that it lacks."""
    for person in (each for each in ship.people if each.starts_in):
        empty_deck(ship).starting_room(person)


def land_party(
    board: Board[Any], index: int, target: int, party: Sequence[int], room: str = "airlock", at_stations: bool = False
) -> list[Fighter]:
    """Put some of a ship's people aboard another. Its crew stay `at_stations` if the ships fight on meanwhile."""
    enemy = board.ships[target]
    if enemy.aboard is None:
        inside = empty_deck(enemy)
        for origin in at_home(board, target):
            defender = _join(board, inside, target, origin, inside.starting_room(enemy.people[origin]))
            defender.station = STATION_OF.get(defender.post) if at_stations else None
        enemy.aboard = inside
    enemy.aboard.weightless = enemy.weightless
    return [_join(board, enemy.aboard, index, origin, enemy.aboard.room_with(room) or 0) for origin in party]


def tell_of_boarders(table: Table[Any], index: int, target: int, count: int) -> None:
    ships = table.board.ships
    text = f"{count} from {ships[index].name} board {ships[target].name}."
    table.tell(events.Action(text, callout="Boarders away"), index, target)


def victor_aboard(ship: Any) -> int | None:
    """After a round: the side that has won the fight, if it is over. One that has fled to the airlock has lost."""
    inside: Interior = ship.aboard
    master = new_master(inside, ship.side)
    staying = [side for side in inside.sides() if len(those_who_leave(inside, side)) < len(inside.able_of(side))]
    if master != ship.side or len(staying) > 1:
        return None if master == ship.side else master
    victor: int = staying[0] if staying else ship.side
    return victor


def castaways(board: Board[Any], target: int) -> list[Fighter]:
    """The living boarders of a ship who have none of their own to go back to."""
    inside = board.ships[target].aboard
    boarders = (each for each in inside.people if each.home not in (target, None)) if inside else ()
    return [each for each in boarders if each.state != "dead" and board.ships[each.home].status in _GONE]


def take_all_wounds_back(board: Board[Any], target: int) -> list[int]:
    """Return the ships that had people in the fight, the boarded one first."""
    people = board.ships[target].aboard.people
    homes = list(dict.fromkeys([target, *(each.home for each in people if each.home is not None)]))
    for home in homes:
        take_wounds_back(board, home)
    return homes


def send_everyone_home(board: Board[Any], target: int) -> list[int]:
    homes = take_all_wounds_back(board, target)
    board.ships[target].aboard = None
    return homes


def end_boarding(table: Table[Any], target: int, taken: bool) -> None:
    name = table.board.ships[target].name
    text = f"The boarders overrun {name}." if taken else f"The boarders are driven off {name}."
    homes = send_everyone_home(table.board, target)
    table.tell(events.Action(text, callout="Overrun" if taken else "Boarders driven off"), *homes)


class Storming(Procedure[Any]):
    """Follows each round of a fight that is over within one turn of the ships."""

    ship: int
    target: int

    def end_the_round(self, table: Table[Any]) -> None:
        """A rule set does here whatever follows each round, such as counting the harm to the ship."""

    def conclude(self, table: Table[Any], taken: bool) -> None:
        raise NotImplementedError

    def begin(self, table: Table[Any]) -> None:
        table.then(*one_round(self.target, table.board.ships[self.target].aboard), self)

    def run(self, table: Table[Any]) -> None:
        enemy = table.board.ships[self.target]
        self.end_the_round(table)
        enemy.aboard.weightless = enemy.weightless
        victor = victor_aboard(enemy)
        table.show(*take_all_wounds_back(table.board, self.target))
        if victor is None and enemy.on_the_board and enemy.health and enemy.aboard.rounds < MOST_ROUNDS:
            self.begin(table)
            return
        taken = victor not in (None, enemy.side)
        end_boarding(table, self.target, taken)
        self.conclude(table, taken)
