"""Pursuit and escape, by velocity points."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from game.engine import events
from game.engine.board import Status
from game.engine.checks import opposed_odds, signed
from game.rules.bands.board import move_to
from game.rules.bands.lite.board import LiteBoard, LiteTable
from game.rules.bands.lite.classes import BANDS
from game.rules.bands.lite.orders import ESCAPE, Verb
from game.rules.bands.lite.sheet import VELOCITY_TO_WIN
from game.rules.offers import Action, Choice, Offer

OUTFLOWN = 6  # the margin that earns two velocity points


class ChaseOdds(NamedTuple):
    """What each pilot adds to 2d6."""

    ours: int
    theirs: int

    def chance(self) -> float:
        win, _tie = opposed_odds(self.ours - self.theirs)
        return win

    def __str__(self) -> str:
        return f"Opposed on 2d6: {signed(self.ours)} against {signed(self.theirs)}"


def chase_odds(board: LiteBoard, index: int, target: int) -> ChaseOdds:
    return ChaseOdds(sum(board.ships[index].piloting.values()), sum(board.ships[target].piloting.values()))


def outfly(table: LiteTable, index: int, target: int, contest: str) -> int:
    """Both pilots roll. Return the first one's lead."""
    totals = []
    for each in (index, target):
        ship = table.board.ships[each]
        roll = table.roll(each, 2, f"the {contest}", ship.piloting)
        table.tell(events.Action(f"{ship.name} rolls {roll.total} in the {contest}.", roll), each)
        totals.append(roll.total)
    return totals[0] - totals[1]


def chase(index: int, target: int, table: LiteTable) -> None:
    lead = outfly(table, index, target, "chase")
    if lead > 0:
        _gain_velocity(table, index, target, lead)
    elif lead < 0:
        _gain_velocity(table, target, index, -lead)
    else:
        table.tell(events.Action("A tie: neither gains velocity."), index)


def _gain_velocity(table: LiteTable, winner: int, loser: int, margin: int) -> None:
    ship = table.board.ships[winner]
    if ship.stranded:
        table.tell(events.Action(f"Neither gains velocity: {ship.name} has no Agility."), winner)
        return
    gain = 2 if margin >= OUTFLOWN else 1
    ship.velocity = min(VELOCITY_TO_WIN, ship.velocity + gain)
    table.tell(events.Action(f"{ship.name} is at velocity {ship.velocity}."), winner)
    if ship.velocity == VELOCITY_TO_WIN:
        ship.velocity = 0
        table.board.ships[loser].velocity = 0
        table.tell(events.Action(f"{ship.name} wins the chase."), winner, loser)
        table.then(ChooseRange(winner, loser))


class ChooseRange(Choice[LiteBoard], tag="choose-range"):
    """The winner of a chase sets the range, or escapes."""

    KIND = "range"

    loser: int

    def prompt(self, board: LiteBoard) -> str:
        return f"choose the range to {board.ships[self.loser].name}, or escape."

    def offers(self, board: LiteBoard) -> Iterator[Offer]:
        now = board.band(self.ship, self.loser)
        others = [band for band in range(len(BANDS)) if band != now]
        about = "Beams reach long range, missiles distant."
        for band in (now, *others):
            yield Offer("Range", Action(Verb.RANGE, BANDS[band]), about, partial(self._set_range, band), again=False)
        yield Offer("Range", ESCAPE, "Leave the battle for good.", self._escape, again=False)

    def _set_range(self, band: int, table: LiteTable) -> None:
        move_to(table, self.ship, self.loser, band, "chooses the range")

    def _escape(self, table: LiteTable) -> None:
        table.put_out(self.ship, Status.ESCAPED, "escapes")
