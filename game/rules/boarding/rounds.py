"""A round of six seconds inside one ship: orders, surprise, initiative, then each person's actions."""

from typing import Any, ClassVar

from msgspec.structs import replace

from game.engine import events
from game.engine.board import Decision
from game.engine.events import Event
from game.engine.orders import Order
from game.engine.table import Procedure, Table
from game.people.person import DEX, characteristic_dm
from game.rules.boarding.combat import MOST_AIM, attack, attack_check, hand_to_hand, targets
from game.rules.boarding.deeds import HOLD, RESOLVE, Deed, Verb
from game.rules.boarding.interior import Fighter, Interior, Stance
from game.rules.boarding.squads import SquadOrder, options, resolved
from game.rules.surprise import AMBUSH, Lookout, roll_for_surprise

REACTION_COST = 2
_STANCES: dict[Verb, Stance] = {Verb.PRONE: "prone", Verb.HOLD: "crouched", Verb.AIM: "crouched"}


class SquadOrders(Procedure[Any], tag="squad-orders"):
    """One decision for a whole side, however many people it has."""

    ANSWERS: ClassVar[tuple[type[Order], ...]] = (SquadOrder,)

    ship: int
    side: int

    def run(self, table: Table[Any]) -> Decision | None:
        ship = table.board.ships[self.ship]
        if self.side in ship.aboard.resolving or self.side not in ship.aboard.sides():
            return None
        prompt = f"{table.board.sides[self.side]}: give orders to your people aboard {ship.name}."
        decision: Decision = table.board.ask("aboard", self.ship, prompt, options(ship.aboard), self.side)
        return decision

    def read(self, table: Table[Any], text: str) -> SquadOrder:
        return SquadOrder.parse(table.board.ships[self.ship].aboard, self.side, text)

    def obey(self, table: Table[Any], order: SquadOrder) -> None:
        inside: Interior = table.board.ships[self.ship].aboard
        for person, deed in order.deeds(inside, self.side).items():
            inside.people[person].order = deed
        if order.for_good:
            inside.resolving = [*inside.resolving, self.side]
        table.show(self.ship)


class Round(Procedure[Any], tag="round"):
    """Crew who hold their stations roll nothing and work on, until an enemy is in the compartment."""

    ship: int

    def run(self, table: Table[Any]) -> None:
        ship = table.board.ships[self.ship]
        inside: Interior = ship.aboard
        ambusher = None if inside.rounds else self._surprise(table, inside)
        inside.rounds += 1
        pools = {side: _tactics(inside, side) for side in inside.sides()}
        table.tell(events.Round(f"Round {inside.rounds} aboard {ship.name}."), self.ship)
        orders = [
            resolved(inside, each, ship.side) if each.order == RESOLVE and each.able else each.order
            for each in inside.people
        ]
        counts = {}
        for number, person in enumerate(inside.people):
            stays = (
                orders[number] == HOLD
                and person.station
                and person.side == ship.side
                and len(inside.sides(person.room)) == 1
            )
            if person.able and not stays:
                counts[number] = self._initiative(table, person, person.side == ambusher), person.score(DEX)
            else:
                person.moved = 0
                person.reactions = 0
                person.busy = False
        for number in sorted(counts, key=counts.__getitem__, reverse=True):
            if inside.people[number].able:
                self._act(table, inside, inside.people[number], orders[number], pools)
        table.show(self.ship)

    def _tell(self, table: Table[Any], person: Fighter, event: Event) -> None:
        """Log what one person does."""
        number = table.board.ships[self.ship].aboard.number_of(person)
        table.tell(replace(event, side=person.side, people=(number,)), self.ship)

    def _surprise(self, table: Table[Any], inside: Interior) -> int | None:
        lookouts = [Lookout(side, self.ship, {"tactics": _tactics(inside, side)}) for side in inside.sides()]
        return roll_for_surprise(table, lookouts)

    def _initiative(self, table: Table[Any], person: Fighter, ambushing: bool) -> int:
        dms = {"Dex": characteristic_dm(person.score(DEX)), "reactions": -REACTION_COST * person.reactions}
        if ambushing:
            return AMBUSH + dms["Dex"]
        roll = table.roll(self.ship, 2, "initiative", dms, side=person.side, who=person)
        self._tell(table, person, events.Initiative(f"{person.name} rolls initiative {roll.total}.", roll))
        return roll.total

    def _act(self, table: Table[Any], inside: Interior, person: Fighter, deed: Deed, pools: dict[int, int]) -> None:
        """A minor action and an attack, or three minor actions. The seriously wounded lose a minor action."""
        verb = deed.verb
        person.moved = 0
        minors = 0 if person.hurt > 1 else 1
        if verb is Verb.YIELD:
            person.state = "surrendered"
            self._tell(table, person, events.Melee(f"{person.name} yields.", callout=f"{person.name} yields"))
            return
        room = "boat" if verb is Verb.ABANDON else deed.room
        goal = inside.room_with(room) if room else None
        way = inside.way(person.room, person.room if goal is None else goal)
        fights = verb not in (Verb.WITHDRAW, Verb.ABANDON, Verb.AIM)
        if way and not (fights and len(inside.sides(person.room)) > 1):
            self._move(table, inside, person, way, minors, fights)
        elif minors:
            _settle(person, verb)
        found = targets(inside, person) if fights and person.moved <= minors else []
        if found:
            named = [each for each in found if deed.person is not None and each is inside.people[deed.person]]
            target = max(named or found, key=lambda each: (attack_check(inside, person, each).bonus, each.hurt))
            attack(table, self.ship, person, target, tactics := min(1, pools[person.side]))
            pools[person.side] -= tactics
        elif not person.moved:
            person.aim = min(MOST_AIM, person.aim + 2)
        person.reactions = 0
        person.busy = bool(found or person.moved or verb is Verb.AIM)

    def _move(
        self, table: Table[Any], inside: Interior, person: Fighter, way: list[int], minors: int, fights: bool
    ) -> None:
        """One compartment for each minor action. An assault stops at the first enemy, and nobody runs past one."""
        steps = minors + (2 if person.stance == "standing" else 1)
        for room in way[: 1 if person.hurt > 1 else steps]:
            person.room = room
            person.moved = person.moved + 1
            if len(inside.sides(room)) > 1 or (fights and not hand_to_hand(person) and targets(inside, person)):
                break
        person.stance = "standing"
        person.covered = False
        person.aim = 0
        self._tell(table, person, events.Melee(f"{person.name} moves to the {inside.rooms[person.room].name}."))


def _settle(person: Fighter, verb: Verb) -> None:
    """The minor action of someone who stays put: first into cover, then aiming."""
    stance = _STANCES.get(verb, person.stance)
    if person.covered and stance == person.stance:
        person.aim = min(MOST_AIM, person.aim + 1)
    person.stance = stance
    person.covered = True


def _tactics(inside: Interior, side: int) -> int:
    return max((max(0, each.level("tactics")) for each in inside.people if each.able and each.side == side), default=0)


def one_round(ship: int, inside: Interior) -> list[Procedure[Any]]:
    return [*(SquadOrders(ship, side) for side in inside.sides()), Round(ship)]


def new_master(inside: Interior, owner: int) -> int:
    """A ship goes to the only side left aboard, or to one that has held the bridge alone for two rounds running."""
    holders = inside.sides(inside.room_with("bridge"))
    before = inside.holder
    inside.holder = holders[0] if len(holders) == 1 else None
    if len(inside.sides()) == 1:
        return inside.sides()[0]
    return before if before is not None and before == inside.holder else owner
