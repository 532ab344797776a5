"""Plays a duel out over the coming turns, against an enemy that answers each plot with its best shot."""

import numpy as np

from game.captains.vector.duel import EVEN, Answers, Duel, Encounter
from game.space.hexes import Floats
from game.space.reach import Plots

SPREAD = 37  # of marker shifts, for each ship
FOLLOWED = 3  # of our plots, into each further turn
FORESIGHT = 0.8  # a turn's worth, against the one before it
TURN_ABOUT = 0.62  # the chance that the ship which plots first in one turn plots last in the next


def worth_from(duel: Duel, at: Encounter, plotted_last: bool, turns: int) -> float:
    """The damage that we should gain over some turns, by who plotted last in the turn before them."""
    plots_last = 1 - TURN_ABOUT if plotted_last else TURN_ABOUT
    last = _plotting_last(duel, at, turns)
    first = _plotting_first(duel, at, turns)
    return FORESIGHT * (plots_last * last + (1 - plots_last) * first)


def gain_by_plotting_last(duel: Duel, at: Encounter) -> float:
    """In damage, this turn."""
    return _plotting_last(duel, at, 1) - _plotting_first(duel, at, 1)


def _table(duel: Duel, at: Encounter) -> tuple[Plots, Answers]:
    plots = duel.likely_plots(at, SPREAD)
    return plots, duel.answers(at, plots, SPREAD, EVEN)


def _best_few(worth: Floats) -> list[int]:
    places: list[int] = np.argsort(-worth, kind="stable")[:FOLLOWED].tolist()
    return places


def _plotting_first(duel: Duel, at: Encounter, turns: int) -> float:
    plots, answers = _table(duel, at)
    fire = answers.dealt - answers.taken
    answered = np.arange(len(fire)), fire.argmin(axis=1)
    rough = answers.worth(EVEN)[answered]
    if turns == 1:
        return float(rough.max())
    gains = fire[answered]
    their_rows = answers.their_rows[answered]
    return max(
        float(gains[n]) + worth_from(duel, at.after(plots.rows[n], their_rows[n]), plotted_last=False, turns=turns - 1)
        for n in _best_few(rough)
    )


def _plotting_last(duel: Duel, at: Encounter, turns: int) -> float:
    """The enemy makes the plot that leaves us least, so the table is drawn up from its side."""
    plots, answers = _table(duel.reversed(), at.reversed())
    to_us = -answers.worth(EVEN)
    theirs = to_us.max(axis=1).argmin()
    rough = to_us[theirs]
    if turns == 1:
        return float(rough.max())
    gains = answers.taken[theirs] - answers.dealt[theirs]
    our_rows = answers.their_rows[theirs]
    return max(
        float(gains[n])
        + worth_from(duel, at.after(our_rows[n], plots.rows[theirs]), plotted_last=True, turns=turns - 1)
        for n in _best_few(rough)
    )
