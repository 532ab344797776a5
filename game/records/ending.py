"""What ended a battle, in plain words that say each thing once."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

from game.engine import events
from game.engine.board import PRESENT, Board
from game.engine.events import Event
from game.engine.objectives import Goal
from game.engine.victory import counts_by_its_fate, has_won, hopeful_sides, may_yet_win
from game.records.story import struck_ship
from game.words import listed, sentence

_DEEDS = {"surrendered": "surrendered", "escaped": "escaped", "left": "crossed the boundary", "misjumped": "misjumped"}
MOST_EXPLAINED = 2  # ships whose fates are each told with what caused them


def _departures(told: Iterable[Event]) -> dict[int, str]:
    """Return the ships that went out of the fight, in order, each with what wrecked it if that is known."""
    sources: dict[int, str] = {}  # of each ship's latest damage in the turn
    departures: dict[int, str] = {}
    for event in told:
        if isinstance(event, events.Turn | events.Referee):
            sources.clear()
        elif isinstance(event, events.Out):
            ship = event.ships[0]
            departures.pop(ship, None)
            departures[ship] = sources.get(ship, "") if event.wrecked else ""
        elif event.cause and event.cause.damage:
            sources[struck_ship(event)] = event.cause.source
    return departures


class _Ending:
    def __init__(self, board: Board[Any], told: Iterable[Event]) -> None:
        self.board = board
        self.departures = _departures(told)
        self.mentioned: set[int] = set()  # the ships whose fates have been told

    def _fate(self, index: int, several: bool = False, explained: bool = True) -> str:
        """Such as "was destroyed by a crash into the asteroid"."""
        fate = self.board.ships[index].fate
        source = self.departures.get(index) if explained else None
        words = _DEEDS.get(fate, f"{'were' if several else 'was'} {fate}")
        return f"{words} by {source}" if source else words

    def _fates(self, ships: Iterable[int]) -> str:
        """Such as "Ada was destroyed, and Bo and Cy were disabled". It is empty if there is nothing new to tell."""
        board = self.board
        gone = [ship for ship in ships if board.ships[ship].status not in PRESENT and ship not in self.mentioned]
        self.mentioned.update(gone)
        explained = len(gone) <= MOST_EXPLAINED
        groups: dict[str, list[int]] = {}
        for ship in gone:
            groups.setdefault(self._fate(ship, explained=explained), []).append(ship)
        return ", and ".join(
            f"{listed([board.ships[ship].name for ship in group])} {self._fate(group[0], len(group) > 1, explained)}"
            for group in groups.values()
        )

    def _goals(self, side: int, state: str) -> list[Goal]:
        return [goal for goal in self.board.goals if (goal.side, goal.state) == (side, state)]

    def _settled(self, side: int, goals: Sequence[Goal], verb: str, reason: str) -> str:
        quoted = listed([f"“{goal.text}”" for goal in goals])
        meaning = f"{self.board.sides[side]} {verb} the objective{'s' if len(goals) > 1 else ''} {quoted}"
        return f"{reason}, so {meaning}." if reason else f"{meaning}."

    def _ships_of(self, goals: Sequence[Goal], counting: bool) -> list[int]:
        """Return the ships whose fates count toward some objectives, or else those whose fates do not."""
        pairs = ((goal, ship) for goal in goals for ship in goal.ships)
        return sorted({ship for goal, ship in pairs if counts_by_its_fate(goal, self.board, ship) == counting})

    def victory_of(self, side: int) -> str:
        board = self.board
        met = self._goals(side, "met")
        takings = [goal for goal in met if goal.objective.kind != "survive"]
        ships = self._ships_of(takings, counting=True)
        taken = [f"{board.ships[ship].name} was taken over" for ship in ships if board.ships[ship].fighting]
        return self._settled(side, met, "met", ", and ".join(filter(None, [self._fates(ships), *taken])))

    def defeat_of(self, side: int) -> str:
        board = self.board
        name = board.sides[side]
        if not may_yet_win(board, side) and (failed := self._goals(side, "failed")):
            ships = self._ships_of(failed, counting=False)
            is_late = all(board.ships[ship].status in PRESENT for ship in ships)
            return self._settled(side, failed, "failed", "Time ran out" if is_late else self._fates(ships))
        fleet = [index for index, ship in enumerate(board.ships) if ship.side == side]
        last = next((ship for ship in reversed(self.departures) if ship in fleet), None)
        if len(fleet) > MOST_EXPLAINED and last is not None and last not in self.mentioned:
            return f"{board.ships[last].name}, the last ship of {name}, {self._fate(last)}."
        reason = self._fates(fleet)
        meaning = f"{name} had nothing left to fight with"
        if reason:
            return f"{reason}, so {meaning}."
        has_been_told = any(ship in self.mentioned for ship in fleet)
        return f"{meaning}." if has_been_told else f"{name} had no ship left with any of its people aboard."


def why_it_ended(board: Board[Any], told: Iterable[Event]) -> str:
    """Give what decided a battle, and leave out whatever only follows from that."""
    assert board.result
    told = list(told)
    if any(isinstance(event, events.Result) and event.by_the_referee for event in told):
        return sentence(board.result.reason)
    ending = _Ending(board, takewhile(lambda event: not isinstance(event, events.Result), told))
    sides = range(len(board.sides))
    if winners := [side for side in sides if has_won(board, side)]:
        return " ".join(map(ending.victory_of, winners))
    hopeful = hopeful_sides(board)
    if len(hopeful) <= 1 and (losers := [side for side in sides if side not in hopeful]):
        return " ".join(map(ending.defeat_of, losers))
    return sentence(board.result.reason)
