"""The exhaustive search of any puzzle."""

from game.puzzles.fights import FightSearch
from game.puzzles.flights import FlightSearch
from game.puzzles.puzzle import Puzzle
from game.rules.vector.board import VectorBoard


def search(puzzle: Puzzle, board: VectorBoard) -> FightSearch | FlightSearch:
    """The board is at one of the player's decisions in the puzzle."""
    return FightSearch(puzzle, board) if puzzle.has_enemy else FlightSearch(puzzle, board)
