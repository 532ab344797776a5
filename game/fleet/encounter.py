"""Rolls a chance meeting: who the strangers are, how they take it, and what they carry."""

import random

from game.engine.upkeep import roll
from game.engine.victory import PEACE
from game.fleet.points import ratings
from game.fleet.skirmish import CREWS, Force, Skirmish, terrains

REACTIONS = {
    2: "violent", 3: "hostile", 4: "hostile", 5: "hostile", 6: "unreceptive", 7: "non-committal",
    8: "interested", 9: "intrigued", 10: "responsive", 11: "enthusiastic", 12: "friendly",
}  # fmt: skip
ATTACKS_ON = {2: 2, 3: 5, 4: 8, 5: 10}
TRADE_GOODS = {
    "arms and armour": 5000, "consumables": 1000, "industrial materials": 2000,
    "machinery": 3000, "raw materials": 2000, "tech components": 2000,
}  # fmt: skip
"""Credits a ton, for each pip of a die."""


def rolls_to_attack(reaction: int, dice: random.Random) -> bool:
    return reaction in ATTACKS_ON and roll(dice, 2) >= ATTACKS_ON[reaction]


def roll_encounter(rules: str, seed: int, ours: Force | None = None, like: Force | None = None) -> Skirmish:
    """The strangers are the best match of a hundred rolled fleets, for our own or for one that is `like` it.

    If they attack, they are the aggressor. If not, they are peaceful.
    """
    dice = random.Random(seed)
    rated = ratings(rules)

    def force() -> Force:
        return Force(sorted(dice.choices(rated.flying, k=dice.randint(1, 3))), dice.choice(CREWS))

    rolled = force()
    ours = ours or rolled
    reaction = roll(dice, 2)
    goods = dice.choice(list(TRADE_GOODS))
    rivals = [each for each in (force() for _ in range(100)) if each.ships != ours.ships]
    theirs = rivals[abs(rated.leads(like or ours, rivals)).round(9).argmin()]
    attacks = rolls_to_attack(reaction, dice)
    mood = "they attack" if attacks else f"they hold their fire unless attacked, and leave after {PEACE} turns"
    briefing = (
        f"Red's reaction is {reaction}, {REACTIONS[reaction]}: {mood}. "
        f"They carry {goods}, worth Cr{dice.randint(1, 6) * TRADE_GOODS[goods]:,} a ton."
    )
    return Skirmish(
        rules,
        [ours, theirs],
        dice.choice(terrains(rules)),
        seed=seed,
        title=f"Encounter {seed}",
        briefing=briefing,
        aggressor=1 if attacks else None,
        peaceful=None if attacks else 1,
    )
