"""Who was winning: captains play on from the start of each turn, many times over."""

import math
from collections.abc import Iterator
from statistics import fmean, stdev
from typing import Any, NamedTuple

from game.captains import strength_under
from game.captains.prospects import prospects
from game.engine.board import Board
from game.engine.dice import Luck, MatchedDice
from game.engine.history import History
from game.engine.view import Account
from game.play.battle import Battle
from game.records.format import Record
from game.rules import rules_called
from game.waiting import with_progress

SHIP_TURNS = 5000  # that are played in all. Half as many if there are objectives, which take captains longer
MOST_TRIALS = 40
FEWEST_TRIALS = 3  # if the fleets are too large even for these, their strength alone is the guide
SETTLED = 0.02  # a standard error of the chance, below which more short trials would not show on the chart
HORIZON = 3  # turns
MOST_TURNS = 40  # that a trial goes on for, if there are objectives or the fleets are unlike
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


def _play_on(start: Battle, luck: Luck, turns: int) -> Board[Any]:
    fork = start.fork(0, dice=MatchedDice(luck))
    board: Board[Any] = fork.board
    last_turn = board.turn + turns - 1
    while board.turn <= last_turn and (order := fork.computer_order()) is not None:
        fork.give(order)
    return board


def _is_settled(by_strength: list[float], trials: list[list[float]]) -> bool:
    """Return whether the trials agree with each other and with the ships' strength."""
    return all(stdev(side) / math.sqrt(len(trials)) <= SETTLED for side in zip(by_strength, *trials, strict=True))


def _tried(start: Battle, by_strength: list[float], ship_turns: int) -> Iterator[list[float]]:
    """Yield ever better estimates. Every turn is tried with the same luck, which keeps the line smooth.

    A trial that is fought to its end is all or nothing, so a few of those may agree by chance, and they never settle.
    """
    strength = strength_under(start.rules.name)
    to_the_end = bool(start.board.goals) or _are_few_and_unlike(start)
    if to_the_end and not start.board.goals:
        ship_turns *= UNLIKE_FLEETS
    trials: list[list[float]] = []
    while len(trials) < MOST_TRIALS:
        board = _play_on(start, Luck(len(trials)), MOST_TURNS if to_the_end else HORIZON)
        ship_turns -= board.ship_turns - start.board.ship_turns + len(start.board.in_the_fight())
        trials.append(prospects(strength, board))
        yield [fmean(side) for side in zip(*trials, strict=True)]
        if len(trials) >= FEWEST_TRIALS and (ship_turns <= 0 or (not to_the_end and _is_settled(by_strength, trials))):
            return


def _chances(record: Record, steps: int, board: Board[Any], ship_turns: int) -> Iterator[list[float]]:
    """Yield the chances by strength, and then by trials, if there is time for them."""
    by_strength = prospects(strength_under(record.header.rules), board)
    yield by_strength
    if not board.result and FEWEST_TRIALS * HORIZON * len(board.in_the_fight()) <= ship_turns:
        start = Battle.take_over(record, steps, ["captain"] * len(board.sides), seed=0)
        yield from _tried(start, by_strength, ship_turns)


def fortunes(record: Record, history: History) -> Iterator[list[Fortune]]:
    """Find each turn's chances, as far as the history goes. Yield the list so far after each trial."""
    kind = rules_called(record.header.rules).board
    starts = _turn_starts(history)
    found: list[Fortune] = []
    for steps in with_progress("Playing on from each turn", starts):
        board = kind.from_picture(Account(history).picture_at(history.ends[steps - 1]))
        turns = board.turn if board.result else board.turn - 1
        for chances in _chances(record, steps, board, SHIP_TURNS // len(starts) // (2 if board.goals else 1)):
            fortune = Fortune(turns, chances)
            yield [*found, fortune]
        found.append(fortune)
