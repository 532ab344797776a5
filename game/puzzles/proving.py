"""Whether a position is a puzzle, and how hard it is."""

from msgspec.structs import replace

from game.puzzles.attempt import Attempt
from game.puzzles.fights import Goal
from game.puzzles.puzzle import ENEMY, PLAYER, Grade, Puzzle, Theme
from game.puzzles.search import search

RARE = 20  # at most one first plot in so many solves a puzzle
VERY_RARE = 60
MANY_STEPS = 5
MOST_POINTS = {Grade.EASY: 2, Grade.MEDIUM: 4}


def _grade(puzzle: Puzzle, fewest_steps: int) -> Grade:
    points = 2 * (puzzle.turns - 1)
    if puzzle.has_enemy:  # for the enemy, and for each plot of his that has to be foreseen
        points += 1 + puzzle.turns - (1 if puzzle.enemy_plot else 0)
    if puzzle.answers * VERY_RARE <= puzzle.plots:
        points += 1
    if fewest_steps >= MANY_STEPS:
        points += 1
    return next((grade for grade, most in MOST_POINTS.items() if points <= most), Grade.HARD)


def _can_be_done_sooner(position: Puzzle) -> bool:
    if position.turns == 1:
        return False
    sooner = replace(position, turns=position.turns - 1)
    board = sooner.board()
    if position.has_enemy:  # not even against an enemy who coasts
        board.ships[ENEMY].plotted = True
    return bool(search(sooner, board).answers())


def _is_only_running_away(position: Puzzle) -> bool:
    if position.theme is not Theme.EVADE:
        return False
    solution = Attempt(position, showing=True)
    solution.play()
    return bool(solution.board.range(PLAYER, ENEMY) > Goal.of(position).range)


def proved(position: Puzzle) -> Puzzle | None:
    """Return a position with its counts and its grade, or None if it makes no puzzle."""
    board = position.board()
    reach = board.fleet.reach(PLAYER)
    if len(reach) < RARE or _can_be_done_sooner(position):
        return None
    answers = search(position, board).answers()
    if not 0 < len(answers) * RARE <= len(reach):
        return None
    fewest_steps = min(len(reach.steps(row)) for row in answers)
    if fewest_steps == 0 or _is_only_running_away(position):
        return None
    counted = replace(position, plots=len(reach), answers=len(answers))
    return replace(counted, grade=_grade(counted, fewest_steps))
