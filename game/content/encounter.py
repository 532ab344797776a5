"""Rolls a chance meeting: who the strangers are, how they take it, and what they carry."""

import random

from game.content.points import points, ship_points
from game.content.skirmish import CREWS, TERRAINS, Force, Skirmish

REACTIONS = {
    2: "violent", 3: "hostile", 4: "hostile", 5: "hostile", 6: "unreceptive", 7: "non-committal",
    8: "interested", 9: "intrigued", 10: "responsive", 11: "enthusiastic", 12: "friendly",
}  # fmt: skip
ATTACKS_ON = {2: 2, 3: 5, 4: 8}
TRADE_GOODS = {
    "arms and armour": 5000, "consumables": 1000, "industrial materials": 2000,
    "machinery": 3000, "raw materials": 2000, "tech components": 2000,
}  # fmt: skip
"""Credits a ton, for each pip of a die."""


def roll_encounter(rules: str, seed: int) -> Skirmish:
    """The strangers are the nearest in points of thirty rolled fleets."""
    dice, armed = random.Random(seed), [name for name, value in ship_points(rules).items() if value]
    armed = [name for name in armed if name != "outpost"]  # it cannot come to meet anyone

    def force() -> Force:
        return Force(sorted(dice.choices(armed, k=dice.randint(1, 3))), dice.choice(CREWS))

    def throw() -> int:
        return dice.randint(1, 6) + dice.randint(1, 6)

    ours, reaction, goods = force(), throw(), dice.choice(list(TRADE_GOODS))
    rivals = (force() for _ in range(30))
    theirs = min(rivals, key=lambda each: abs((points(rules, each) or 0) - (points(rules, ours) or 0)))
    attacks = reaction in ATTACKS_ON and throw() >= ATTACKS_ON[reaction]
    mood = "they attack" if attacks else "they may attack" if reaction == 5 else "any fight is of Blue's making"
    briefing = (
        f"Red's reaction is {reaction}, {REACTIONS[reaction]}: {mood}. "
        f"They carry {goods}, worth Cr{dice.randint(1, 6) * TRADE_GOODS[goods]:,} a ton."
    )
    terrain = dice.choice(TERRAINS[rules])
    return Skirmish(rules, [ours, theirs], terrain, seed=seed, title=f"Encounter {seed}", briefing=briefing)
