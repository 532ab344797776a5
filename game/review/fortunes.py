"""Who was winning: captains play on from the start of each turn, many times over."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any, NamedTuple

from game.captains import strength_under
from game.captains.prospects import prospects
from game.engine.board import Board
from game.engine.dice import Luck, MatchedDice
from game.engine.history import History
from game.play.battle import Battle
from game.records.format import Record

ORDERS = {"vector": 9000, "cepheus": 2400, "lite": 9000, "command": 5500, "narrative": 6000}
"""How many the captains may give in all, under each rule set: about a second and a half's worth."""
OTHER_RULES = 5000
MOST_TRIALS = 60
FEWEST_TRIALS = 3  # with fewer, the ships' strength is a better guide
HORIZON = 3  # turns, unless there are objectives
MOST_POINTS = 40
LARGEST_FLEETS = 40  # with more ships, nothing is played out


class Fortune(NamedTuple):
    """Each side's chance to win, once so many turns are over."""

    turns: int
    chances: list[float]


def _turn_starts(history: History) -> list[int]:
    """How many steps lead to the first decision of each turn. A long battle gives only some of them."""
    starts = [number for number, step in enumerate(history.steps, 1) if step.snapshot and number > 1]
    stride = -(-len(starts) // MOST_POINTS) or 1
    return sorted({*starts[::stride], *starts[-1:]})


def _play_on(start: Battle, luck: Luck, orders: int) -> tuple[Board[Any], int]:
    """The board after the horizon, and how many of the orders that took. It stops early if they run out."""
    fork = start.fork(0, dice=MatchedDice(luck))
    last_turn = fork.board.turn_limit if fork.board.goals else fork.board.turn + HORIZON - 1
    given = 0
    while fork.board.turn <= last_turn and given < orders and (order := fork.computer_order()) is not None:
        fork.give(order)
        given += 1
    return fork.board, given


def _chances(start: Battle, orders: int) -> list[float]:
    """Every turn is tried with the same luck, so that the line moves only when the battle has."""
    strength = strength_under(start.rules.name)
    trials: list[list[float]] = []
    while start.decision and len(start.board.ships) <= LARGEST_FLEETS and len(trials) < MOST_TRIALS:
        board, given = _play_on(start, Luck(len(trials)), orders)
        orders -= given
        if not orders:
            break
        trials.append(prospects(strength, board))
    if len(trials) < FEWEST_TRIALS:
        return prospects(strength, start.board)
    return [fmean(side) for side in zip(*trials, strict=True)]


def fortunes(record: Record, history: History) -> Iterator[Fortune]:
    """One for each turn of as much of a record as the history holds, as they are worked out."""
    starts = _turn_starts(history)
    orders = ORDERS.get(record.header.rules, OTHER_RULES) // max(1, len(starts))
    for steps in starts:
        start = Battle.take_over(record, steps, ["captain"] * len(record.header.sides), seed=0)
        yield Fortune(start.board.turn if start.result else start.board.turn - 1, _chances(start, orders))
