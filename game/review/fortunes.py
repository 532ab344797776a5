"""Who was winning: captains play on from the start of each turn, many times over."""

import math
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
from game.waiting import with_progress

SHIP_TURNS = 5000  # that are played in all. Half as many if there are objectives, which take captains longer
MOST_TRIALS = 40
FEWEST_TRIALS = 3  # if the fleets are too large even for these, their strength alone is the guide
HORIZON = 3  # turns
MOST_TURNS = 20  # that a trial goes on for, if there are objectives or the fleets are unlike
MOST_UNLIKE = 8  # ships. Larger fleets would take too long to fight to the end
UNLIKE_FLEETS = 3  # get so many times the ship-turns, since their trials are longer
MOST_POINTS = 40


class Fortune(NamedTuple):
    """Each side's chance to win, once so many turns are over."""

    turns: int
    chances: list[float]


def _turn_starts(history: History) -> list[int]:
    """Return how many steps lead to the first decision of each turn. A long battle gives only some of them."""
    starts = [number for number, step in enumerate(history.steps, 1) if step.snapshot and number > 1]
    stride = math.ceil(len(starts) / MOST_POINTS) or 1
    return sorted({*starts[::stride], *starts[-1:]})


def _are_few_and_unlike(battle: Battle) -> bool:
    """Strength compares like with like, but misjudges a trader against fighters. Only the end of a trial tells."""
    fleets = [sorted(entry.ship_class for entry in side.ships) for side in battle.scenario.sides]
    return sum(map(len, fleets)) <= MOST_UNLIKE and any(fleet != fleets[0] for fleet in fleets)


def _play_on(start: Battle, luck: Luck) -> Board[Any]:
    fork = start.fork(0, dice=MatchedDice(luck))
    board: Board[Any] = fork.board
    last_turn = board.turn + (MOST_TURNS if board.goals or _are_few_and_unlike(start) else HORIZON) - 1
    while board.turn <= last_turn and (order := fork.computer_order()) is not None:
        fork.give(order)
    return board


def _chances(start: Battle, ship_turns: int) -> Iterator[list[float]]:
    """Yield ever better estimates. Every turn is tried with the same luck, which keeps the line smooth."""
    strength = strength_under(start.rules.name)
    yield prospects(strength, start.board)
    if start.result or FEWEST_TRIALS * HORIZON * len(start.board.in_the_fight()) > ship_turns:
        return
    if _are_few_and_unlike(start) and not start.board.goals:
        ship_turns *= UNLIKE_FLEETS
    trials: list[list[float]] = []
    while len(trials) < FEWEST_TRIALS or (ship_turns > 0 and len(trials) < MOST_TRIALS):
        board = _play_on(start, Luck(len(trials)))
        ship_turns -= board.ship_turns - start.board.ship_turns + len(start.board.in_the_fight())
        trials.append(prospects(strength, board))
        yield [fmean(side) for side in zip(*trials, strict=True)]


def fortunes(record: Record, history: History) -> Iterator[list[Fortune]]:
    """Find each turn's chances, as far as the history goes. Yield the list so far after each trial."""
    starts = _turn_starts(history)
    found: list[Fortune] = []
    for steps in with_progress("Playing on from each turn", starts):
        start = Battle.take_over(record, steps, ["captain"] * len(record.header.sides), seed=0)
        turns = start.board.turn if start.result else start.board.turn - 1
        for chances in _chances(start, SHIP_TURNS // len(starts) // (2 if start.board.goals else 1)):
            fortune = Fortune(turns, chances)
            yield [*found, fortune]
        found.append(fortune)
