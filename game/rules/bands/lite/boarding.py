"""Boarding. A round of 20 minutes has room for the whole fight."""

from collections.abc import Iterator
from functools import partial

from game.engine import events
from game.engine.board import Status
from game.rules.bands.lite.board import LiteBoard, LiteTable
from game.rules.bands.lite.chase import chase_odds, outfly
from game.rules.bands.lite.orders import BOARD
from game.rules.bands.psionics import BandPsionics
from game.rules.boarding.parties import Storming, land_party, tell_of_boarders
from game.rules.offers import Barred, Offer, bar_if


def offer_boarding(board: LiteBoard, index: int, target: int) -> Iterator[Offer]:
    ship = board.ships[index]
    enemy = board.ships[target]
    if not (party := board.boarding_party(index)):
        return
    about = f"Send {len(party)} troops through its airlock."
    if not enemy.stranded:
        about += " Your pilot must first outfly theirs."
    yield Offer(
        "Attack",
        BOARD,
        about,
        partial(_board, index, target),
        odds=None if enemy.stranded else chase_odds(board, index, target),
        barred=bar_if(ship.has_done(BOARD), Barred.DONE, "that is done once a turn")
        or ship.stranded
        or bar_if(board.band(index, target), Barred.POSITION, "it needs short range"),
    )


def _board(index: int, target: int, table: LiteTable) -> None:
    board = table.board
    ship = board.ships[index]
    enemy = board.ships[target]
    board.break_the_peace(index, target)
    if not enemy.stranded and outfly(table, index, target, "boarding") <= 0:
        table.tell(events.Action(f"{enemy.name} keeps clear of {ship.name}.", callout="Cannot dock"), index, target)
        return
    ship.muster()
    enemy.muster()
    party = land_party(board, index, target, board.boarding_party(index))
    tell_of_boarders(table, index, target, len(party))
    LiteStorming(index, target).begin(table)


class LiteStorming(Storming, tag="storming"):
    def conclude(self, table: LiteTable, taken: bool) -> None:
        if taken:
            table.put_out(self.target, Status.CAPTURED, "is captured", self.ship)


class LitePsionics(BandPsionics, tag="psionics"):
    """Even Short range is thousands of kilometres, so nobody can teleport."""

    def sensing_helps(self, board: LiteBoard) -> bool:
        return False
