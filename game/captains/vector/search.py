"""Looks into a duel's next turn, against an enemy that answers each plot with its best shot."""

import numpy as np

from game.captains.vector.duel import EVEN, Duel, Encounter

SPREAD = 37  # of marker shifts, for the ship that plots first
ANSWERS = 150  # and for the one that answers
FORESIGHT = 0.7  # the next turn's worth, against this one's
TURN_ABOUT = 0.62  # the chance that the ship which plots first in one turn plots last in the next


def worth_of_a_turn(duel: Duel, at: Encounter, plotted_last: bool, caution: float) -> float:
    """The damage that we should gain, by who plotted last in the turn before. What we take counts `caution` times."""
    plots_last = 1 - TURN_ABOUT if plotted_last else TURN_ABOUT
    last = _plotting_last(duel, at, caution)
    first = _plotting_first(duel, at, caution)
    return FORESIGHT * (plots_last * last + (1 - plots_last) * first)


def gain_by_plotting_last(duel: Duel, at: Encounter) -> float:
    """In damage, this turn."""
    return _plotting_last(duel, at, caution=1) - _plotting_first(duel, at, caution=1)


def _plotting_first(duel: Duel, at: Encounter, caution: float) -> float:
    outlook = EVEN.with_caution(caution)
    answers = duel.answers(at, duel.likely_plots(at, SPREAD), ANSWERS, outlook)
    best_answers = (answers.dealt - answers.taken).argmin(axis=1)
    return float(answers.worth(outlook)[np.arange(len(best_answers)), best_answers].max())


def _plotting_last(duel: Duel, at: Encounter, caution: float) -> float:
    """The enemy makes the plot that leaves us least, so the table is drawn up from its side."""
    theirs = duel.reversed()
    from_there = at.reversed()
    table = theirs.answers(from_there, theirs.likely_plots(from_there, SPREAD), ANSWERS, EVEN)
    plot = table.worth(EVEN).min(axis=1).argmax()
    return float((table.taken[plot] - caution * table.dealt[plot] - table.later[plot]).max())
