"""Pursuit and escape, by velocity points."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from game.engine import events
from game.engine.board import Status
from game.engine.checks import chance_of, signed
from game.rules.bands.lite.sheet import BANDS, LiteBoard, LiteTable
from game.rules.bands.offers import Choice, Offer
from game.rules.bands.sheets import move_to, put_out

VELOCITY_TO_WIN, OUTFLOWN = 3, 6


class Chase(NamedTuple):
    ours: int
    theirs: int

    def chance(self) -> float:
        return chance_of(4, 15 + self.theirs - self.ours)  # 2d6 − 2d6 falls as 4d6 − 14

    def __str__(self) -> str:
        return f"Opposed on 2d6: {signed(self.ours)} against {signed(self.theirs)}"


def chase_odds(board: LiteBoard, index: int, target: int) -> Chase:
    return Chase(*(sum(board.ships[each].piloting.values()) for each in (index, target)))


def chase(index: int, target: int, table: LiteTable) -> None:
    ships, scores = table.board.ships, {}
    for each in (index, target):
        roll = table.roll(each, 2, "the chase", ships[each].piloting)
        scores[each] = roll.total
        table.tell(events.Action(f"{ships[each].name} rolls {roll.total} in the chase.", roll), each)
    loser, winner = sorted(scores, key=scores.__getitem__)
    margin = scores[winner] - scores[loser]
    if margin and ships[winner].stranded:
        table.tell(events.Action(f"Neither gains velocity: {ships[winner].name} has no Agility."), winner)
    elif margin:
        ships[winner].velocity = min(VELOCITY_TO_WIN, ships[winner].velocity + 1 + (margin >= OUTFLOWN))
        table.tell(events.Action(f"{ships[winner].name} is at velocity {ships[winner].velocity}."), winner)
        if ships[winner].velocity == VELOCITY_TO_WIN:
            ships[winner].velocity = ships[loser].velocity = 0
            table.tell(events.Action(f"{ships[winner].name} wins the chase."), winner, loser)
            table.then(ChooseRange(winner, loser))
    else:
        table.tell(events.Action("A tie: neither gains velocity."), index)


class ChooseRange(Choice[LiteBoard], tag="choose-range"):
    KIND = "range"

    loser: int

    def prompt(self, board: LiteBoard) -> str:
        return f"choose the range to {board.ships[self.loser].name}, or escape."

    def offers(self, board: LiteBoard) -> Iterator[Offer]:
        now = board.band(self.ship, self.loser)
        for band in sorted(range(len(BANDS)), key=lambda band: band != now):
            move = partial(move_to, index=self.ship, other=self.loser, gap=band, verb="chooses the range")
            yield Offer("Range", f"range {BANDS[band]}", "Beams reach long range, missiles distant.", move, again=False)
        leave = partial(put_out, index=self.ship, status=Status.ESCAPED, words="escapes")
        yield Offer("Range", "escape", "Leave the battle for good.", leave, again=False)
