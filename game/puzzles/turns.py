"""A puzzle's turn. It is the rules' own movement phase, in an order that is set and not rolled, and nobody fires."""

from game.puzzles.fights import Goal
from game.puzzles.puzzle import ENEMY, PLAYER, Puzzle
from game.rules.vector.board import VectorBoard, VectorProcedure, VectorTable
from game.rules.vector.movement import MoveTogether, PlotCourse


def has_crashed(board: VectorBoard) -> bool:
    """Nothing else in a puzzle does any damage."""
    return any(board.ships[PLAYER].damage)


class PuzzleTurn(VectorProcedure, tag="puzzle-turn"):
    puzzle: Puzzle

    def run(self, table: VectorTable) -> None:
        board = table.board
        order = [PLAYER]
        if self.puzzle.has_enemy:
            order = [PLAYER, ENEMY] if self.puzzle.first[board.turn] == PLAYER else [ENEMY, PLAYER]
        table.begin_turn("movement")
        table.then(*map(PlotCourse, order), MoveTogether(), JudgePuzzle(self.puzzle))


class JudgePuzzle(VectorProcedure, tag="judge-puzzle"):
    puzzle: Puzzle

    def run(self, table: VectorTable) -> None:
        board = table.board
        puzzle = self.puzzle
        is_met = Goal.of(puzzle).is_met_on(board) if puzzle.has_enemy else bool(board.goals[0].achieved)
        if has_crashed(board):
            table.finish(None, "the ship has crashed")
        elif is_met:
            table.finish(PLAYER, "the goal is reached")
        elif board.turn == puzzle.turns:
            table.finish(ENEMY if puzzle.has_enemy else None, "the goal is not reached")
        else:
            table.then(PuzzleTurn(puzzle))
