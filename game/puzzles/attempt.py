"""One try at a puzzle."""

from typing import NamedTuple

from game.captains import HUMAN
from game.engine.orders import Order
from game.play.battle import Battle
from game.puzzles.fights import FightSearch
from game.puzzles.puzzle import ENEMY, PLAYER, Puzzle
from game.puzzles.search import search
from game.puzzles.turns import PuzzleTurn
from game.rules.vector.movement import check_plot
from game.rules.vector.orders import PlotOrder
from game.space.hexes import Hex


class Played(NamedTuple):
    turn: int
    ship: int
    plot: str
    start: Hex
    faced: int  # before the plot
    coasted: Hex  # where the marker was before the plot
    end: Hex  # where the plot put it
    facing: int


class Attempt(Battle):
    """A battle of a puzzle's turns, in which the enemy resists as well as he can.

    After a plot that does not solve it, `play` flies both ships to the end, to show what goes wrong.
    """

    def __init__(self, puzzle: Puzzle, showing: bool = False) -> None:
        """With `showing`, `play` flies the solution."""
        super().__init__(puzzle.scenario(), 0, players=[HUMAN, "coast"][: len(puzzle.ships)], begin=False)
        self.puzzle = puzzle
        self.showing = showing
        self.played: tuple[Played, ...] = ()
        self.mistake: Played | None = None
        self.hex_was_right = False  # so that only the facing was the mistake
        self.notices = []
        self._table.stack[:] = [PuzzleTurn(puzzle)]
        self.begin()
        if puzzle.enemy_plot:
            self.act(puzzle.enemy_plot)

    @property
    def is_solved(self) -> bool:
        """Whether the goal is reached by plots that no defence could have stopped."""
        return self.result is not None and self.result.winner == PLAYER and self.mistake is None

    @property
    def flies_itself(self) -> bool:
        return self.showing or self.mistake is not None

    @property
    def sound_plots(self) -> list[str]:
        """The player's plots before any mistake."""
        turn = self.mistake.turn if self.mistake else self.puzzle.turns + 1
        return [each.plot for each in self.played if each.ship == PLAYER and each.turn < turn]

    @property
    def after_the_mistake(self) -> tuple[Played, ...]:
        return self.played[self.played.index(self.mistake) + 1 :] if self.mistake else ()

    @property
    def telling(self) -> list[Played]:
        """The plots that tell how it went: a mistake and the enemy's answers to it, or else the player's own."""
        if self.mistake:
            return [self.mistake, *(each for each in self.after_the_mistake if each.ship == ENEMY)]
        return [each for each in self.played if each.ship == PLAYER]

    def best_plot(self) -> str:
        """Return the best plot for the player, who is to plot now."""
        plot: str = self.board.fleet.reach(PLAYER)[search(self.puzzle, self.board).best_plot()]
        return plot

    def computer_order(self) -> str | None:
        if self.decision is None:
            return None
        if self.decision.ship == ENEMY:
            return self.decision.options[FightSearch(self.puzzle, self.board).best_defence()]
        return self.best_plot() if self.flies_itself else None

    def _carry_out(self, order: Order | str, delegated: bool) -> None:
        """Only plots are taken."""
        if self.decision is not None:
            self._note(self.decision.ship, PlotOrder.parse(self.board, str(order).lower()))
        super()._carry_out(order, delegated)

    def _note(self, ship: int, order: PlotOrder) -> None:
        """Keep a plot that is about to be made, and judge it if it is the player's own."""
        board = self.board
        fleet = board.fleet
        plot = check_plot(board, ship, order).plot
        q, r = fleet.marker_of(ship)
        played = Played(
            turn=board.turn,
            ship=ship,
            plot=str(order),
            start=fleet.position_of(ship),
            faced=fleet.facing.item(ship),
            coasted=(q, r),
            end=(q + plot.shift[0], r + plot.shift[1]),
            facing=plot.facing,
        )
        self.played += (played,)
        if ship == PLAYER and not self.flies_itself:
            reach = fleet.reach(ship)
            judge = search(self.puzzle, board)
            if not judge.solves(reach.row_of(plot)):
                self.mistake = played
                self.hex_was_right = any(map(judge.solves, reach.rows_at(plot.shift)))

    def undo_barred(self) -> str | None:
        return "In a puzzle, a plot stands once it is committed."
