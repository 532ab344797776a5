"""Psionics in the vector game, where a telepath can also read a pilot's secret plot."""

from collections.abc import Iterator, Sequence
from functools import partial
from graphlib import TopologicalSorter

from game.people.person import Person
from game.people.psi import Power
from game.rules.boarding.deeds import RESOLVE
from game.rules.boarding.interior import Fighter, Interior
from game.rules.boarding.moving import enter
from game.rules.offers import Action, Barred, Offer, bar_if
from game.rules.psionics import Psionics, Verb, pilot_among
from game.rules.vector.aboard import count_casualties, stock_crew
from game.rules.vector.board import VectorBoard, VectorTable
from game.space.hexes import straight_line

IN_ONE_HEX = 0.5  # of a hex, between two ships


def _heard_by(board: VectorBoard) -> dict[int, set[int]]:
    """For each side, those whose pilots it is reading."""
    heard: dict[int, set[int]] = {side: set() for side in range(len(board.sides))}
    for ship in board.ships:
        for side in ship.read_by:
            heard[side].add(ship.side)
    return heard


def plotting_order(board: VectorBoard) -> list[int]:
    """Of the sides, when plots are secret. One that reads another's pilot plots after it."""
    heard = _heard_by(board)
    return list(TopologicalSorter(heard).static_order()) if any(heard.values()) else list(heard)


def _waits_for(board: VectorBoard, side: int, other: int) -> bool:
    heard = _heard_by(board)[side]
    return other in heard or any(_waits_for(board, each, other) for each in heard)


class VectorPsionics(Psionics, tag="psionics"):
    def seconds_a_turn(self, board: VectorBoard) -> float:
        return board.turn_seconds

    def metres_to(self, board: VectorBoard, other: int) -> float:
        return board.hex_metres * max(IN_ONE_HEX, straight_line(*board.offset(self.ship, other)))

    def deck_of(self, board: VectorBoard, index: int) -> Interior:
        return board.ships[index].aboard or stock_crew(board.ships[index])

    def people_of(self, board: VectorBoard, index: int) -> Sequence[Person]:
        return self.deck_of(board, index).people

    def pilot_of(self, board: VectorBoard, index: int) -> Person | None:
        deck = self.deck_of(board, index)
        side = board.ships[index].side
        return deck.operator(side, "helm") or pilot_among([deck.people[each] for each in deck.able_of(side)])

    def muster(self, board: VectorBoard, index: int) -> None:
        board.ships[index].aboard = self.deck_of(board, index)

    def is_free(self, board: VectorBoard) -> bool:
        return not self.deck_of(board, self.ship).contested(board.ships[self.ship].side)

    def land(self, table: VectorTable, target: int, room: str) -> Fighter:
        home = self.deck_of(table.board, self.ship)
        there = self.deck_of(table.board, target)
        psion = home.people[self.person]
        home.disembark([psion])
        psion.station = None
        psion.order = RESOLVE
        enter(psion, there.room_with(room) or 0)
        there.receive([psion])
        count_casualties(table, self.ship)
        return psion

    def count_casualties(self, table: VectorTable, target: int) -> None:
        count_casualties(table, target)

    def more_offers(self, board: VectorBoard, target: int) -> Iterator[Offer]:
        side = board.ships[self.ship].side
        enemy = board.ships[target]
        pilot = self.pilot_of(board, target)
        if not (board.secret_plotting and pilot and self.psion(board).knows(Power.READ_THOUGHTS)):
            return
        bar = (
            bar_if(pilot.knows(Power.SHIELD), Barred.POINTLESS, f"{pilot.name}'s mind is shielded")
            or bar_if(side in enemy.read_by, Barred.DONE, "that pilot is being read already")
            or bar_if(_waits_for(board, enemy.side, side), Barred.TOO_LATE, "that side is to plot after yours")
        )
        about = f"{enemy.name} plots before your ships this turn, and your side alone sees its plot."
        order = Action(Verb.READ, target + 1)
        yield self.offer_power(board, Power.READ_THOUGHTS, target, order, about, partial(self._read, target), bar)

    def _read(self, target: int, table: VectorTable) -> None:
        enemy = table.board.ships[target]
        enemy.read_by = (*enemy.read_by, table.board.ships[self.ship].side)
        self.say(table, f"reads the thoughts of {enemy.name}'s pilot", target)
