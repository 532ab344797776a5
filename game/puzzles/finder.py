"""The program that finds the puzzles: `python -m game.puzzles.finder FILE`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cyclopts
import msgspec
from msgspec.structs import replace

from game.puzzles.attempt import Attempt
from game.puzzles.catalogue import read_puzzles
from game.puzzles.likeness import id_of
from game.puzzles.positions import Kind, Positions
from game.puzzles.proving import proved
from game.puzzles.puzzle import ENEMY, PLAYER, Grade, Puzzle, Theme
from game.puzzles.search import search
from game.saving import create
from game.space.hexes import length

WANTED = {
    Kind(Theme.NOSE, 1, (ENEMY,)): 6,
    Kind(Theme.NOSE, 1, (PLAYER,)): 5,
    Kind(Theme.NOSE, 2, (ENEMY, ENEMY)): 7,
    Kind(Theme.NOSE, 2, (ENEMY, PLAYER)): 4,
    Kind(Theme.NOSE, 2, (PLAYER, ENEMY)): 10,
    Kind(Theme.EVADE, 1, (ENEMY,)): 4,
    Kind(Theme.EVADE, 1, (PLAYER,)): 6,
    Kind(Theme.EVADE, 2, (ENEMY, ENEMY)): 7,
    Kind(Theme.EVADE, 2, (PLAYER, ENEMY)): 7,
    Kind(Theme.ROCKS, 2): 14,
    Kind(Theme.ROCKS, 3): 10,
    Kind(Theme.ORBIT, 2): 11,
    Kind(Theme.ORBIT, 3): 9,
    Kind(Theme.DOCK, 2): 12,
    Kind(Theme.DOCK, 3): 8,
}
NOSE_GUNNERS = ("frigate", "interceptor", "privateer", "monitor", "ships-boat", "corsair", "destroyer")
SLOW_TURNERS = ("frigate", "interceptor", "privateer", "monitor", "picket", "free-trader", "heavy-cruiser", "carrier")
NIMBLE = ("frigate", "interceptor", "privateer", "picket", "ships-boat", "racer", "scout", "corsair")
PLAIN_FLIERS = ("tug", "free-trader", "monitor", "carrier", "picket", "interceptor", "frigate", "heavy-cruiser")
TRIES = 300  # with the same ships, before others have their turn. Ships that have been used get fewer
TOO_RARE = 150  # a puzzle with fewer answers than one in so many plots is a needle in a haystack
WIDEST = 17  # hexes across a solution, so that it can be seen on a phone


def _ships(kind: Kind, positions: Positions) -> Iterator[tuple[str, str]]:
    """Yield the classes of the two ships, for ever. The player's take turns."""
    ours: tuple[str, ...] = PLAIN_FLIERS if kind.turns > 2 else (*PLAIN_FLIERS, "privateer", "racer", "ships-boat")
    if kind.first:
        ours = NOSE_GUNNERS if kind.theme is Theme.NOSE else NIMBLE
    while True:
        waiting = list(ours)
        while waiting:
            waiting.remove(ship_class := positions.pick(waiting))
            yield ship_class, positions.pick(SLOW_TURNERS)


def _fits_a_phone(puzzle: Puzzle) -> bool:
    solution = Attempt(puzzle, showing=True)
    places = [each.at(time) for each in puzzle.terrain for time in (0, 1)]
    while order := solution.computer_order():
        fleet = solution.board.fleet
        places += [*fleet.position.tolist(), *fleet.marker.tolist()]
        solution.act(order)
    places += solution.board.fleet.position.tolist()
    return all(length(q - other_q, r - other_r) <= WIDEST for q, r in places for other_q, other_r in places)


def _rocks_matter(puzzle: Puzzle) -> bool:
    """Whether they bar most of the ways to the ring."""
    cleared = replace(puzzle, terrain=())
    return len(search(cleared, cleared.board()).answers()) >= 3 * puzzle.answers


def _without_idle_rocks(puzzle: Puzzle) -> Puzzle:
    """Beside a planet or a station, a rock that bars no answer is only clutter."""
    for rock in puzzle.terrain[1:] if puzzle.ring is None else ():
        cleared = proved(replace(puzzle, terrain=tuple(each for each in puzzle.terrain if each != rock)))
        if cleared and cleared.answers == puzzle.answers:
            puzzle = cleared
    return puzzle


def _is_worth_setting(puzzle: Puzzle) -> bool:
    if puzzle.answers * TOO_RARE < puzzle.plots:
        return False
    return (puzzle.theme is not Theme.ROCKS or _rocks_matter(puzzle)) and _fits_a_phone(puzzle)


def puzzles_of(kind: Kind, seed: int) -> Iterator[Puzzle]:
    """Yield puzzles of a kind, for ever."""
    positions = Positions(f"{seed} {kind.theme} {kind.turns} {kind.first}")
    flown = Counter[str]()
    fought = Counter[str]()
    for ours, his in _ships(kind, positions):
        used = max(flown[ours], fought[his] if kind.first else 0)
        for _ in range(TRIES // (1 + used) ** 2):
            position = positions.fight(kind, ours, his) if kind.first else positions.flight(kind, ours)
            if position and (puzzle := proved(position)) and _is_worth_setting(puzzle):
                flown[ours] += 1
                fought[his] += 1
                puzzle = _without_idle_rocks(puzzle)
                yield replace(puzzle, id=id_of(puzzle))
                break


def _place_in_the_list(puzzle: Puzzle) -> tuple[int, int, int, int]:
    assert puzzle.grade
    return list(Theme).index(puzzle.theme), list(Grade).index(puzzle.grade), puzzle.turns, puzzle.plots


def find_puzzles(file: Path, /, *, seed: int = 1) -> None:
    """Fill a file with puzzles. Those that it holds already are proved again, and stay if they are still sound.

    Args:
        file: Such as assets/puzzles.jsonl.
        seed: The same seed finds the same puzzles.
    """
    kept = filter(None, map(proved, read_puzzles(file) if file.exists() else []))
    puzzles = {puzzle.id: puzzle for puzzle in kept}
    for kind, wanted in WANTED.items():
        found = puzzles_of(kind, seed)
        while sum(Kind(each.theme, each.turns, each.first) == kind for each in puzzles.values()) < wanted:
            puzzle = next(found)
            if puzzles.setdefault(puzzle.id, puzzle) is puzzle:
                print(f"{puzzle.id}: {puzzle.grade}, solved by {puzzle.answers} of {puzzle.plots} plots", flush=True)
    in_order = sorted(puzzles.values(), key=_place_in_the_list)
    create(file, msgspec.json.Encoder().encode_lines(in_order), overwrite=True)


if __name__ == "__main__":
    cyclopts.run(find_puzzles)
