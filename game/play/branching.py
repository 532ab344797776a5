"""Playing on from a moment of a record, as a new battle."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection

from game.captains import HUMAN
from game.engine import events
from game.engine.history import History
from game.play.battle import Battle
from game.play.seats import STAND_IN, is_a_person, with_stand_ins
from game.records.format import Record


def steps_to_the_next_decision(history: History, shown: int) -> int:
    """Return how many steps to keep, so that all the events that have been shown stand and the battle goes on."""
    results = history.places_of(events.Result)
    last = bisect_right(history.ends, results[0]) if results else len(history.steps)
    return min(max(2, bisect_left(history.ends, shown) + 1), last)


def players_against(record: Record, side: int) -> list[str]:
    """A person plays one side against the same computer players. A captain takes the place of any other person."""
    names = with_stand_ins(record.seating.players, record.header.rules)
    players = [STAND_IN if is_a_person(name) else name for name in names]
    players[side] = HUMAN
    return players


def branch(record: Record, steps: int, players: list[str], real_dice: Collection[int] = ()) -> Battle:
    """Begin a battle with a record of its own, after so many steps of another."""
    battle = Battle.take_over(record, steps, players)
    battle.real_dice = real_dice
    battle.record(title=f"{record.header.title}, from turn {battle.board.turn}")
    return battle
