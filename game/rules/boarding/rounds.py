"""The course of a fight aboard: its opening, each round's orders and turns, and who has the ship."""

from typing import Any, ClassVar

from msgspec.structs import replace

from game.engine import events
from game.engine.board import Board, Decision, Status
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


def takes_orders_in_turn(board: Board[Any], inside: Interior, person: Fighter) -> bool:
    is_listed = bool(board.asked_in_turn) and (person.side, person.name) in board.asked_in_turn
    return is_listed and person.able and not person.deserting and person.side not in inside.resolving


def _obey(table: Table[Any], index: int, side: int, order: SquadOrder, only: int | None = None) -> None:
    fight = Fight.aboard(table.board.ships[index])
    for person, deed in order.deeds(fight, side, only).items():
        fight.inside.people[person].order = deed
    if order.for_good:
        fight.inside.resolving = [*fight.inside.resolving, side]
    table.show(index)


class SquadOrders(Procedure[Any], tag="squad-orders"):
    """One decision for a whole side, however many people it has. There is none if each takes orders in turn."""

    ANSWERS: ClassVar[tuple[type[Order], ...]] = (SquadOrder,)
    KIND: ClassVar[str] = "aboard"

    ship: int
    side: int

    def run(self, table: Table[Any]) -> Decision | None:
        board = table.board
        ship = board.ships[self.ship]
        ours = (ship.aboard.people[number] for number in ship.aboard.able_of(self.side))
        if self.side in ship.aboard.resolving or all(takes_orders_in_turn(board, ship.aboard, each) for each in ours):
            return None
        prompt = f"{board.sides[self.side]}: give orders to your people aboard {ship.name}."
        options = Repertoire(Fight.aboard(ship), self.side).options()
        decision: Decision = board.ask(self.KIND, self.ship, prompt, options, self.side)
        return decision

    def read(self, table: Table[Any], text: str) -> SquadOrder:
        return SquadOrder.parse(Repertoire(Fight.aboard(table.board.ships[self.ship]), self.side), text)

    def obey(self, table: Table[Any], order: SquadOrder) -> None:
        _obey(table, self.ship, self.side, order)


def whose_turn(inside: Interior, decision: Decision) -> int | None:
    """Return the one person whom a decision aboard is about, or None if it is about a whole side."""
    ours = inside.able_of(decision.side) if decision.character else []
    return next((number for number in ours if inside.people[number].name == decision.character), None)


class PersonsTurn(Procedure[Any], tag="persons-turn"):
    ANSWERS: ClassVar[tuple[type[Order], ...]] = (SquadOrder,)

    ship: int
    person: int

    def run(self, table: Table[Any]) -> Decision | None:
        board = table.board
        ship = board.ships[self.ship]
        if not ship.aboard or ship.status not in (Status.FIGHTING, Status.DISABLED):
            return None
        person = ship.aboard.people[self.person]
        has_a_choice = person.doing and ship.aboard.enemies_of(person.party)
        if not (has_a_choice and takes_orders_in_turn(board, ship.aboard, person)):
            self._take(table)
            return None
        options = Repertoire(Fight.aboard(ship), person.side, self.person).options()
        prompt = f"It is {person.name}'s turn aboard {ship.name}."
        decision: Decision = board.ask(SquadOrders.KIND, self.ship, prompt, options, person.side)
        return replace(decision, character=person.name)

    def read(self, table: Table[Any], text: str) -> SquadOrder:
        fight = Fight.aboard(table.board.ships[self.ship])
        return SquadOrder.parse(Repertoire(fight, fight.inside.people[self.person].side, self.person), text)

    def obey(self, table: Table[Any], order: SquadOrder) -> None:
        fight = Fight.aboard(table.board.ships[self.ship])
        person = fight.inside.people[self.person]
        _obey(table, self.ship, person.side, order, self.person)
        person.doing = resolved(fight, person.side)[self.person] if person.order == RESOLVE else person.order
        if person.doing == HOLD and fight.is_at_work(person):
            person.doing = None
            person.busy = False
        self._take(table)

    def _take(self, table: Table[Any]) -> None:
        fight = Fight.aboard(table.board.ships[self.ship])
        site = Site(table, self.ship)
        person = fight.inside.people[self.person]
        with table.rolling_for(fight.inside.resolving):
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
    for person in inside.people:
        if takes_orders_in_turn(table.board, inside, person) and not person.doing:
            person.doing = HOLD  # even at a station, they are asked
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
        with table.rolling_for(table.board.ships[self.ship].aboard.resolving):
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
