"""Plotting in secret: each ship has to guess at the other's plot."""

from collections.abc import Callable

import numpy as np

from game.captains.vector.duel import EVEN, Duel, Encounter, Outlook
from game.space.hexes import Floats, Ints
from game.space.numbers import row_means

LIKELY_GUESSES = 8
CHARGES = 2
DOUBT = 0.1  # in the enemy's volleys


def against_likely_plots(
    duel: Duel, at: Encounter, spread: int, outlook: Outlook, chance: Callable[[], float] | None = None
) -> tuple[Ints, Floats]:
    """The rows of a spread of our plots, and each one's average worth against the enemy's best if we coast.

    Given a `chance` from 0 to 1, the guesses vary, so that the ship cannot be read.
    """
    plots = duel.likely_plots(at, spread)
    answers = duel.answers(at, plots, spread, outlook)
    if_we_coast = answers.worth(EVEN)[0]
    if chance:
        if_we_coast += [chance() * DOUBT * duel.theirs.best for _ in if_we_coast]
    guesses = np.argsort(if_we_coast, kind="stable")[:LIKELY_GUESSES]
    return plots.rows, row_means(answers.worth(outlook)[:, guesses])


def charges(duel: Duel, at: Encounter, spread: int) -> Ints:
    """The rows of the few plots that give the best shot if the enemy coasts, and of those the nearest to it."""
    plots = duel.likely_plots(at, spread)
    dealt = duel.answers(at, plots, 1, EVEN).dealt[:, 0]
    return plots.rows[np.lexsort((plots.shifts.lengths(*at.marker), -dealt))[:CHARGES]]
