"""Ordinary duels that begin where a puzzle does."""

from game.puzzles.attempt import Attempt
from tests.puzzles.brute_force import PUZZLES, real_battle

FIGHTS = [each for each in PUZZLES if (each.theme, each.first) == ("nose", (0, 1))]
PUZZLE = min(FIGHTS, key=lambda puzzle: puzzle.plots)
ANSWER = Attempt(PUZZLE).best_plot()


def duel(first_plot, order=(0, 1, 1, 0), edit=None, **options):
    """Return a finished one, in which the dice had the ships plot in this order. All else is coasting."""
    for seed in range(100):
        battle = real_battle(PUZZLE, seed, **options)
        if edit:
            battle.act(edit)
        plotters = []
        while decision := battle.decision:
            is_a_plot = decision.kind == "plot"
            is_the_first = is_a_plot and (battle.board.turn, decision.ship) == (1, 0)
            if is_a_plot:
                plotters.append(decision.ship)
            battle.act(first_plot if is_the_first else decision.options[0])
        if tuple(plotters) == order:
            battle.seat(["human", "captain"])
            return battle
    raise AssertionError(f"no seed gives the order {order}")
