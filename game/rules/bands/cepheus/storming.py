"""A boarding fought out person by person. A turn of 1,000 seconds has room for the whole fight."""

from game.engine import events
from game.people.person import Person
from game.people.skills import STATION_OF, UNSKILLED, Skill
from game.rules.bands.cepheus.board import CepheusBoard, CepheusProcedure, CepheusTable
from game.rules.bands.cepheus.crew import CrewMember
from game.rules.bands.cepheus.damage import Blow, check_ship, land
from game.rules.boarding.interior import Fighter, Interior, deck_plan
from game.rules.boarding.rounds import new_master, one_round

MOST_ROUNDS = 30


def issued_arms(person: Person) -> tuple[str, str]:
    """Their own weapon and armour, or else the armoury's: rifles and cloth for marines, and pistols for the crew."""
    marine = person.post in ("marine", "security")
    sidearm = "unarmed" if person.post == "passenger" else "snub pistol"
    return person.weapon or ("accelerator rifle" if marine else sidearm), person.armour or (
        "cloth" if marine else "none"
    )


def fighting_skills(person: Person) -> dict[Skill, int]:
    """Everyone can use a weapon at 0. Of the stock crew, only marines do better, and only leaders have Tactics."""
    trained = person.named or person.post in ("marine", "security")
    leads = person.named or person.post in ("captain", "security")
    return {
        "gun combat": max(0, person.level("gun combat")) if trained else 0,
        "melee combat": max(0, person.level("melee combat")) if trained else 0,
        "tactics": max(0, person.level("tactics")) if leads else 0,
    }


def _armed(inside: Interior, person: CrewMember, origin: int, side: int, room: str) -> Fighter:
    weapon, armour = issued_arms(person)
    sheet = {field: getattr(person, field) for field in Person.__struct_fields__}
    sheet |= {"skills": fighting_skills(person), "other_skills": UNSKILLED, "weapon": weapon, "armour": armour}
    return Fighter(
        side=side, room=inside.room_with(room) or 0, station=STATION_OF.get(person.post), origin=origin, **sheet
    )


def fighters_from(board: CepheusBoard, index: int) -> dict[int, Fighter]:
    """Those of a ship's crew who are in a fight aboard it or another, by their places in the crew."""
    side = board.ships[index].side
    decks = ((n, ship.aboard) for n, ship in enumerate(board.ships) if ship.aboard)
    fights = (inside for host, inside in decks if index in (host, inside.boarded_from))
    return {each.origin or 0: each for inside in fights for each in inside.people if each.side == side}


def take_wounds_back(board: CepheusBoard, index: int) -> None:
    for origin, fighter in fighters_from(board, index).items():
        person = board.ships[index].crew[origin]
        person.wounds = fighter.wounds
        person.state = fighter.state
        person.rads = fighter.rads


def storm(table: CepheusTable, index: int, target: int, party: list[int]) -> None:
    ship = table.board.ships[index]
    enemy = table.board.ships[target]
    inside = enemy.aboard = deck_plan(enemy.design.deck or enemy.design.silhouette)
    inside.boarded_from = index
    for origin, person in enumerate(enemy.crew):
        if person.able:
            inside.people.append(_armed(inside, person, origin, enemy.side, STATION_OF.get(person.post, "crew")))
    inside.people += [_armed(inside, ship.crew[origin], origin, ship.side, "airlock") for origin in party]
    table.tell(
        events.Action(f"{len(party)} from {ship.name} board {enemy.name}.", callout="Boarders away"), index, target
    )
    table.then(*one_round(target, inside), Storming(index, target))


class Storming(CepheusProcedure, tag="storming"):
    """After each round. When it is over, everyone takes their wounds back to their own ship."""

    ship: int
    target: int

    def run(self, table: CepheusTable) -> None:
        ship = table.board.ships[self.ship]
        enemy = table.board.ships[self.target]
        assert enemy.aboard
        taken = new_master(enemy.aboard, enemy.side) == ship.side
        if not taken and enemy.aboard.contested(enemy.side) and enemy.aboard.rounds < MOST_ROUNDS:
            table.show(self.target)  # who holds the bridge may have changed
            table.then(*one_round(self.target, enemy.aboard), self)
            return
        enemy.aboard.boarded_from = self.ship  # which older records do not hold
        take_wounds_back(table.board, self.ship)
        take_wounds_back(table.board, self.target)
        enemy.aboard = None
        text = f"The boarders overrun {enemy.name}." if taken else "The boarders are driven off."
        table.tell(events.Action(text, callout="Overrun" if taken else "Boarders driven off"), self.target, self.ship)
        land(table, Blow(self.ship, self.target, 0, captures=taken))
        check_ship(table, self.ship)
