"""A boarding fought out person by person. A turn of 1,000 seconds has room for the whole fight."""

from game.engine import events
from game.rules.bands.cepheus.board import CepheusProcedure, CepheusTable
from game.rules.bands.cepheus.crew import Person
from game.rules.bands.cepheus.damage import Blow, check_ship, land
from game.rules.boarding.interior import Fighter, Interior, Station, deck_plan
from game.rules.boarding.rounds import new_master, one_round

MOST_ROUNDS = 30
_STATIONS: dict[str, Station] = {
    "captain": "helm",
    "pilot": "helm",
    "navigator": "sensors",
    "sensors": "sensors",
    "gunner": "guns",
    "engineer": "engineering",
}


def _armed(inside: Interior, person: Person, origin: int, side: int, room: str) -> Fighter:
    """Marines carry accelerator rifles and wear cloth. The rest have snub pistols, and passengers nothing."""
    marine = person.post in ("marine", "security")
    leads = person.post in ("captain", "security")
    sidearm = "unarmed" if person.post == "passenger" else "snub pistol"
    return Fighter(
        name=person.name,
        side=side,
        room=inside.room_with(room) or 0,
        station=_STATIONS.get(person.post),
        scores=person.scores,
        wounds=person.wounds,
        skills={
            "combat": max(0, person.other_skills) if marine else 0,
            "command": person.skills.get("tactics", person.other_skills) if leads else 0,
        },
        weapon="accelerator rifle" if marine else sidearm,
        armour="cloth" if marine else "none",
        origin=origin,
    )


def storm(table: CepheusTable, index: int, target: int, party: list[int]) -> None:
    ship = table.board.ships[index]
    enemy = table.board.ships[target]
    inside = enemy.aboard = deck_plan(enemy.design.deck or enemy.design.silhouette)
    for origin, person in enumerate(enemy.crew):
        if person.able:
            inside.people.append(_armed(inside, person, origin, enemy.side, _STATIONS.get(person.post, "crew")))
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
        for fighter in enemy.aboard.people:
            person = (ship if fighter.side == ship.side else enemy).crew[fighter.origin or 0]
            person.wounds = fighter.wounds
            person.state = fighter.state
        enemy.aboard = None
        text = f"The boarders overrun {enemy.name}." if taken else "The boarders are driven off."
        table.tell(events.Action(text, callout="Overrun" if taken else "Boarders driven off"), self.target, self.ship)
        land(table, Blow(self.ship, self.target, 0, captures=taken))
        check_ship(table, self.ship)
