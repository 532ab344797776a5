"""Fits the point values: `python -m tests.benchmarks.fit_points RULES BATTLES` prints a table for points.toml.

Captains fight random fleets. The model is that the odds of a win are a power of the ratio of points.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import game
from game.content.catalogue import built_in_classes
from game.content.skirmish import CREWS, Force, Skirmish

TYPICAL = {"vector": "patrol-cruiser", "cepheus": "corvette"}  # worth 100


def armed(rules):
    return [
        name for name, each in built_in_classes(rules).items() if getattr(each, "guns", 0) or getattr(each, "mounts", 0)
    ]


def random_force(dice, names):
    return Force(dice.choices(dice.choices(names, k=2), k=dice.randint(1, 4)), dice.choice(CREWS))


def blue_score(rules, forces, seed):
    battle = game.Battle(Skirmish(rules, forces).scenario(), seed, players=["captain"] * 2)
    battle.play()
    return {"Blue": 1.0, "Red": 0.0, None: 0.5}[battle.report()["winner"]]


def descend(names, matches, scores):
    counts = np.array([[[force.ships.count(name) for name in names] for force in pair] for pair in matches])
    crews = np.array([np.eye(4)[CREWS.index(a.crew)] - np.eye(4)[CREWS.index(b.crew)] for a, b in matches])
    values, bonus, power = np.zeros(len(names)), np.zeros(4), 3.0
    for _ in range(3000):
        shares = counts * np.exp(values)
        totals = shares.sum(2)
        ratio = np.log(totals[:, 0] / totals[:, 1]) + crews @ bonus
        error = (np.array(scores) - 1 / (1 + np.exp(-power * ratio))) / len(scores)
        values += 8 * error @ (shares[:, 0] / totals[:, :1] - shares[:, 1] / totals[:, 1:])
        bonus += 2 * error @ crews
        power += 5 * error @ ratio
    return dict(zip(names, np.exp(values), strict=True)), np.exp(bonus - bonus[1])


def fit(rules, battles):
    """Three rounds, each among fleets that the last found fairly even."""
    dice, names, matches, scores = random.Random(1), armed(rules), [], []
    values, bonus = dict.fromkeys(names, 1.0), [1.0] * 4

    def worth(force):
        return sum(values[name] for name in force.ships) * bonus[CREWS.index(force.crew)]

    with ProcessPoolExecutor() as pool:
        for spread in (9, 2, 1.4):
            pairs = []
            while len(pairs) < battles // 3:
                pair = [random_force(dice, names) for _ in "ab"]
                pairs += [pair] * bool(1 / spread < worth(pair[0]) / worth(pair[1]) < spread)
            seeds = range(len(matches), len(matches) + len(pairs))
            scores += pool.map(blue_score, [rules] * len(pairs), pairs, seeds, chunksize=5)
            matches += pairs
            values, bonus = descend(names, matches, scores)
    print(f"[{rules}.crews]", *(f"{crew} = {each:.2f}" for crew, each in zip(CREWS, bonus, strict=True)), sep="\n")
    print(f"\n[{rules}.ships]")
    for name in built_in_classes(rules):
        print(f"{name} = {max(1, round(100 * values[name] / values[TYPICAL[rules]])) if name in values else 0}")


if __name__ == "__main__":
    fit(sys.argv[1], int(sys.argv[2]))
