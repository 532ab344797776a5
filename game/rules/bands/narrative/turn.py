"""The round. On a ship's slot each of its crew acts, and at the end fires burn and Heat is shed."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import ClassVar

from msgspec.structs import replace

from game.engine.board import Status
from game.engine.checks import Roll
from game.engine.orders import Order
from game.engine.table import Procedure
from game.rules.bands.narrative.board import NarrativeBoard, NarrativeTable
from game.rules.bands.narrative.boarding import NarrativePsionics, call_the_roll, settle_fight, share_the_slots
from game.rules.bands.narrative.damage import ONGOING, harm
from game.rules.bands.narrative.dice import SIMPLE, Pool, roll_pool
from game.rules.bands.narrative.gunnery import Gunnery
from game.rules.bands.narrative.helm import Helm
from game.rules.bands.narrative.orders import Verb
from game.rules.bands.narrative.pods import break_up
from game.rules.bands.narrative.power import Overload, load, shed_heat
from game.rules.bands.narrative.stations import Post
from game.rules.bands.narrative.support import Command, Engineering, Sensors
from game.rules.bands.psionics import psions_on_the_track
from game.rules.bands.rounds import Round, Turn
from game.rules.boarding.rounds import orders_for_a_round
from game.rules.offers import Action, Menu, Offer, verb_of

WITS = 2  # the helm's Savvy or Willpower
POSTS = (Helm, Engineering, Sensors, Command, Gunnery)
_POST_FOR: dict[StrEnum | None, type[Post]] = {
    Verb.RESET: Engineering,
    Verb.FIRE: Gunnery,
    Verb.AIM: Gunnery,
    **{verb_of(order): post for post in POSTS for order in post.MAKERS},
}


class NarrativeRound(Round[NarrativeBoard], tag="narrative-round"):
    def initiative(self, table: NarrativeTable, index: int) -> Roll:
        """A surprised helm rolls without its skill."""
        ship = table.board.ships[index]
        surprised = table.board.aggressor not in (None, ship.side)
        skill = 0 if surprised else ship.skill + 1
        roll = roll_pool(table, index, Pool("initiative", WITS, skill, SIMPLE)).roll
        return replace(roll, target=None, chance=None)

    def play(self, table: NarrativeTable) -> list[Procedure[NarrativeBoard]]:
        for index in table.board.order:
            ship = table.board.ships[index]
            ship.channels = 0
            ship.intercepts = None
        table.show(*table.board.order)
        return [*psions_on_the_track(table, NarrativePsionics), Slots()]

    def close(self, table: NarrativeTable) -> None:
        for index in table.board.in_the_fight():
            ship = table.board.ships[index]
            for trouble in ship.ongoing:
                harm(table, index, f"the {trouble}", *ONGOING[trouble])
            shed_heat(table, index)
            lost = ship.adrift and ship.out_of_control and not ship.aboard
            ship.adrift = ship.out_of_control
            table.show(index)
            if lost and ship.fighting:
                table.put_out(index, Status.DISABLED, "cannot regain control, and drifts out of the fight")
        for index, ship in enumerate(table.board.ships):
            if ship.aboard and not ship.wrecked:
                settle_fight(table, index)
        for index, ship in enumerate(table.board.ships):
            if ship.wrecked and not ship.broken_up:
                break_up(table, index)


class Slots(Procedure[NarrativeBoard], tag="slots"):
    """Orders are given for each fight aboard, and then ships and people act in one order."""

    ordered: bool = False

    def run(self, table: NarrativeTable) -> None:
        ships = table.board.ships
        fights = {index: deck for index in table.board.order if (deck := ships[index].aboard) and ships[index].fighting}
        if fights and not self.ordered:
            orders = (each for index, deck in fights.items() for each in orders_for_a_round(index, deck))
            table.then(*orders, Slots(ordered=True))
        else:
            share_the_slots(table, list(fights), [Begin(index) for index in table.board.order])


class Begin(Procedure[NarrativeBoard], tag="begin"):
    """A ship's turn starts, and what lasted until then ends."""

    ship: int

    def run(self, table: NarrativeTable) -> None:
        table.board.token = self.ship
        ship = table.board.ships[self.ship]
        ship.begin_turn()
        call_the_roll(table.board, self.ship)
        if ship.chase and not table.board.ships[ship.chase.pursuer].fighting:
            ship.chase = None
        table.show(self.ship)
        table.then(CrewTurn(self.ship))


class Crew(Menu):
    """The Actions of all a ship's stations, against one target."""

    def __init__(self, board: NarrativeBoard, index: int, target: int) -> None:
        self.board = board
        self.index = index
        self.target = target
        self._posts: dict[type[Post], Post] = {}

    def _post(self, kind: type[Post]) -> Post:
        if kind not in self._posts:
            self._posts[kind] = kind(self.board, self.index, self.target)
        return self._posts[kind]

    def _at_work(self, kinds: Iterable[type[Post]]) -> Iterator[Post]:
        """With no enemy to steer by, the helm has nothing to offer."""
        return (self._post(kind) for kind in kinds if kind is not Helm or self.target != self.index)

    def orders(self) -> Iterator[Order]:
        for post in self._at_work(POSTS):
            yield from post.orders()

    def hopeful(self) -> Iterator[Order]:
        for post in self._at_work(reversed(POSTS)):  # the guns are the last to be used up
            yield from post.hopeful()

    def make(self, order: Order) -> Offer | None:
        kind = _POST_FOR.get(verb_of(order))
        return self._post(kind).make(order) if kind else None

    def rules_out(self, order: Order) -> bool:
        kind = _POST_FOR.get(verb_of(order))
        return kind is not None and self._post(kind).rules_out(order)


class CrewTurn(Turn[NarrativeBoard], tag="crew-turn"):
    NEED_NO_ENEMY: ClassVar[tuple[StrEnum, ...]] = (Verb.REPAIR, Verb.VENT, Verb.DAMAGE_CONTROL, Verb.RESET)

    def has_more_to_give(self, board: NarrativeBoard) -> bool:
        ship = board.ships[self.ship]
        return len({*ship.acted, *ship.absent}) < len(ship.design.crew)

    def at_risk(self, board: NarrativeBoard) -> bool:
        return board.ships[self.ship].out_of_control

    def prompt(self, board: NarrativeBoard) -> str:
        ship = board.ships[self.ship]
        target = board.target_of(self.ship)
        if ship.out_of_control:
            return "out of control. Repair it, or it drifts out of the fight."
        where = "no enemy is here" if target is None else f"the target is {board.facing(self.ship, target)}"
        used = load(ship)
        capacity = ship.capacity
        warning = ", an overload" if used > capacity else ""
        return f"{where}. {used} of {capacity} Power used{warning}."

    def actions(self, board: NarrativeBoard, target: int) -> Iterable[Offer]:
        crew = Crew(board, self.ship, target)
        return filter(None, [crew.make(Action(Verb.REPAIR))]) if board.ships[self.ship].out_of_control else crew

    def end(self, table: NarrativeTable) -> None:
        ship = table.board.ships[self.ship]
        if load(ship) > ship.capacity:
            table.then(Overload(self.ship, load(ship)))
        ship.end_turn()
        table.show(self.ship)
