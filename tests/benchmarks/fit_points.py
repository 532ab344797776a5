"""Fits the point values: `python -m tests.benchmarks.fit_points RULES BATTLES` rewrites assets/points/RULES.toml.

Captains fight random fleets, in rounds, each among fleets that the last fit found fairly even.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import msgspec
import numpy as np
import tomlkit

import game
from game.content.catalogue import built_in_classes
from game.fleet.points import POWER, TYPICAL, Ratings, circumstances
from game.fleet.skirmish import CREWS, Force, Skirmish
from game.folders import ASSETS

LEADS = (99, 5, 3, 3, 2, 2)  # the most uneven match of each round, in log-odds


def armed(rules):
    return [name for name, design in built_in_classes(rules).items() if design.armed]


def random_force(dice, names):
    size = dice.randint(1, dice.choice((4, 4, 4, 8)))
    return Force(sorted(dice.choices(dice.choices(names, k=2), k=size)), dice.choice(CREWS))


def blue_score(rules, forces, seed):
    result = game.Battle(Skirmish(rules, forces).scenario(), seed, players=["captain"] * 2, logged=False).play()
    return {0: 1.0, 1: 0.0, None: 0.5}[result.winner]


def descend(given, counts, scores, stiffness, scale):
    """Logistic regression by Adam. Each class's weights are held near those that all classes share."""
    weights, mean, square = np.zeros((3, given.shape[2], counts.shape[2] + 1))
    hold, signs = np.full(weights.shape, stiffness, float), np.array([1, -1])[:, None]
    hold[0], hold[:, -1] = 0.001, 0.01
    for step in range(1, 1201):
        worth = counts * np.exp(given @ (weights[:, :-1] + weights[:, -1:]))
        totals = worth.sum(2)
        error = scores - 1 / (1 + (totals[:, 1] / totals[:, 0]) ** scale)
        pull = error[:, None, None] * signs * worth / totals[..., None]
        own = given.reshape(-1, given.shape[2]).T @ pull.reshape(-1, counts.shape[2])
        slope = np.c_[own, own.sum(1)] - scale * hold * weights
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights += 0.03 * (1 - step / 1250) * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-9)
    return weights[:, :-1] + weights[:, -1:]


def fit(rules, matches, scores):
    names, scores = armed(rules), np.array(scores)
    blues, reds = zip(*matches, strict=True)
    given = np.stack([circumstances(names, blues, reds), circumstances(names, reds, blues)], axis=1)
    counts = np.array([[[force.ships.count(name) for name in names] for force in pair] for pair in matches])
    plain = descend(given[..., : 1 + len(CREWS)], counts, scores, stiffness=1000, scale=4)
    weights = descend(given, counts, scores, stiffness=0.3, scale=POWER)
    prices, crews = np.exp(plain[0]), np.exp(plain[1:].mean(1))
    prices = dict(zip(names, np.ceil(TYPICAL * prices / np.median(prices)).astype(int).tolist(), strict=True))
    return Ratings(
        dict(zip(CREWS, (crews / crews[1]).round(2).tolist(), strict=True)),
        {name: prices.get(name, 0) for name in built_in_classes(rules)},
        dict(zip(names, weights.T.round(3).tolist(), strict=True)),
    )


def main(rules, battles):
    dice, names, matches, scores, rated = random.Random(1), armed(rules), [], [], None
    with ProcessPoolExecutor() as pool:
        for most in LEADS:
            pairs = []
            while len(pairs) < battles // len(LEADS):
                pair = [random_force(dice, names) for _ in "ab"]
                pairs += [pair] * (rated is None or abs(rated.lead(*pair)) < most)
            scores += pool.map(partial(blue_score, rules), pairs, range(len(matches), battles), chunksize=10)
            matches += pairs
            rated = fit(rules, matches, scores)
    heading = f"# Fitted by tests/benchmarks/fit_points.py, from {battles:,} battles.\n"
    (ASSETS / "points" / f"{rules}.toml").write_text(heading + tomlkit.dumps(msgspec.to_builtins(rated)))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
