"""The course of a fight aboard: its opening, each round's orders and turns, and who has the ship."""

from typing import Any, ClassVar

from msgspec.structs import replace

from game.engine import events
from game.engine.board import Decision, Status
from game.engine.orders import Order
from game.engine.table import Procedure, Table
from game.rules.boarding.combat import Site
from game.rules.boarding.deeds import ABANDON, HOLD, PSIONIC, RESOLVE, Verb
from game.rules.boarding.fight import Fight
from game.rules.boarding.interior import Fighter, Interior
from game.rules.boarding.squads import Repertoire, SquadOrder
from game.rules.boarding.tactics import resolved
from game.rules.boarding.turns import assign, take_turn
from game.words import listed


class Opening(Procedure[Any], tag="fight-opens"):
    """Surprise, and the range in each large compartment. The ship's own people are in cover, unless surprised."""

    ship: int

    def run(self, table: Table[Any]) -> None:
        inside, combat, owner = Fight.aboard(table.board.ships[self.ship])
        site = Site(table, self.ship)
        inside.ambusher = combat.surprise(site)
        if inside.ambusher is not None:
            text = f"{table.board.sides[inside.ambusher]}: surprise aboard {table.board.ships[self.ship].name}."
            table.tell(events.Surprise(text, side=inside.ambusher), self.ship)
        for number, room in enumerate(inside.rooms):
            if room.large:
                inside.rooms[number] = replace(room, range=combat.range_in_a_large_room(site, room.name))
        for person in inside.people:
            person.initiative = None
            person.covered = person.party == owner and inside.ambusher in (None, owner)
        combat.form_up(inside)
        table.show(self.ship)


class SquadOrders(Procedure[Any], tag="squad-orders"):
    """One decision for a whole side, however many people it has."""

    ANSWERS: ClassVar[tuple[type[Order], ...]] = (SquadOrder,)
    KIND: ClassVar[str] = "aboard"

    ship: int
    side: int

    def run(self, table: Table[Any]) -> Decision | None:
        ship = table.board.ships[self.ship]
        if self.side in ship.aboard.resolving or self.side not in ship.aboard.sides():
            return None
        prompt = f"{table.board.sides[self.side]}: give orders to your people aboard {ship.name}."
        options = Repertoire(Fight.aboard(ship), self.side).options()
        decision: Decision = table.board.ask(self.KIND, self.ship, prompt, options, self.side)
        return decision

    def read(self, table: Table[Any], text: str) -> SquadOrder:
        return SquadOrder.parse(Repertoire(Fight.aboard(table.board.ships[self.ship]), self.side), text)

    def obey(self, table: Table[Any], order: SquadOrder) -> None:
        fight = Fight.aboard(table.board.ships[self.ship])
        for person, deed in order.deeds(fight, self.side).items():
            fight.inside.people[person].order = deed
        if order.for_good:
            fight.inside.resolving = [*fight.inside.resolving, self.side]
        table.show(self.ship)


class PersonsTurn(Procedure[Any], tag="persons-turn"):
    ship: int
    person: int

    def run(self, table: Table[Any]) -> None:
        ship = table.board.ships[self.ship]
        if not ship.aboard or ship.status not in (Status.FIGHTING, Status.DISABLED):
            return
        fight = Fight.aboard(ship)
        site = Site(table, self.ship)
        person = fight.inside.people[self.person]
        fight.combat.begin_turn(site, person)
        if person.able and person.doing:
            self._play(fight, site, person)
        table.show(self.ship)

    def _play(self, fight: Fight, site: Site, person: Fighter) -> None:
        moves, act = take_turn(fight, person)
        if moves:
            site.tell(events.Melee(f"{person.name} {listed(moves)}."), person)
        if act:
            act.perform(site)
        person.reactions = 0
        person.busy = bool(act or moves or person.order.verb is Verb.AIM)
        if person.order.verb in PSIONIC:  # other orders stand until they are changed
            person.order = HOLD


def _give_out_deeds(fight: Fight) -> None:
    people = fight.inside.people
    deeds = {number: ABANDON if each.deserting else each.order for number, each in enumerate(people) if each.able}
    for side in sorted({people[number].side for number, deed in deeds.items() if deed == RESOLVE}):
        deeds |= {number: deed for number, deed in resolved(fight, side).items() if deeds[number] == RESOLVE}
    assign(fight, deeds)


def begin_round(table: Table[Any], index: int) -> list[PersonsTurn]:
    """Return the turns in their order. Crew who work on at their stations have none, and roll nothing."""
    ship = table.board.ships[index]
    fight = Fight.aboard(ship)
    inside, combat, _ = fight
    inside.rounds += 1
    table.tell(events.Round(f"Round {inside.rounds} aboard {ship.name}."), index)
    _give_out_deeds(fight)
    inside.lull += 1
    turns = []
    for number, person in enumerate(inside.people):
        person.grip_rounds = max(0, person.grip_rounds - 1)
        if not person.grip_rounds:
            person.gripping = None
        if person.able and person.doing:
            if person.initiative is None or not combat.KEEPS_INITIATIVE:
                person.initiative = combat.initiative(Site(table, index), person)
        else:
            person.doing = None
            person.moved = 0
            person.reactions = 0
            person.busy = False
        if person.doing or combat.needs_aid(person):  # the fallen may be bleeding
            turns.append(PersonsTurn(index, number))
    table.show(index)
    return sorted(turns, key=lambda turn: combat.rank(inside.people[turn.person]), reverse=True)


class Round(Procedure[Any], tag="round"):
    ship: int

    def run(self, table: Table[Any]) -> None:
        table.then(*begin_round(table, self.ship))


def orders_for_a_round(index: int, inside: Interior) -> list[Procedure[Any]]:
    opening = [Opening(index)] if not inside.rounds and len(inside.parties()) > 1 else []
    return [*opening, *(SquadOrders(index, side) for side in inside.sides())]


def one_round(index: int, inside: Interior) -> list[Procedure[Any]]:
    return [*orders_for_a_round(index, inside), Round(index)]


def those_who_leave(inside: Interior, party: int) -> list[Fighter]:
    """Those of a party who are abandoning the ship, once all of them have reached the way out."""
    leaving = [each for each in inside.people if each.able and each.party == party and each.doing == ABANDON]
    way_out = inside.room_with(inside.way_out)
    return leaving if all(each.room == way_out for each in leaving) else []


def new_master(inside: Interior, owner: int) -> int:
    """A ship goes to the only side left aboard, or to one that has held the bridge alone for two rounds running."""
    holders = inside.sides(inside.bridge)
    before = inside.holder
    inside.holder = holders[0] if len(holders) == 1 else None
    if len(inside.sides()) == 1:
        return inside.sides()[0]
    return before if before is not None and before == inside.holder else owner


PROCEDURES = (Opening, SquadOrders, Round, PersonsTurn)
