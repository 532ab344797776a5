"""The lite rules' part of the print kit."""

from game.engine.checks import signed
from game.engine.supplies import Grid
from game.people.arms import armours
from game.rules.bands.handouts import BoardersHandouts
from game.rules.bands.lite.classes import CHARACTERISTICS
from game.rules.bands.lite.fighting import AT_AN_EVADER, COVER, SPLASH, LiteCombat
from game.rules.bands.lite.tasks import HARD, STANDARD
from game.rules.boarding.handouts import TAKING_THE_SHIP, plain_shot
from game.rules.boarding.interior import Fighter, Range


def _aboard() -> Grid:
    return [
        ["A fight aboard", "A round is a move and an action, or two moves"],
        ["Initiative", "2d6 + the Dex modifier, highest first."],
        [
            "Attack",
            f"2d6 + skill + the Dex modifier for {STANDARD}+. "
            f"Against an evader it needs {AT_AN_EVADER}+, and must beat their own roll.",
        ],
        [
            "Damage",
            f"The weapon's, less armour, and less {COVER[1]} in light cover or {COVER[2]} in heavy. "
            f"A grenade is at {signed(SPLASH)} on all but its target. "
            "It comes off End first. Two characteristics at 0: unconscious. Three: dead.",
        ],
        ["Doors", f"Forcing a sealed one is {HARD}+, by Security or Technology, with +1 for each earlier try."],
        ["Taking the ship", TAKING_THE_SHIP],
    ]


class LiteHandouts(BoardersHandouts):
    def fighting_figures(self, person: Fighter) -> dict[str, str]:
        bonus = LiteCombat().odds(plain_shot(person, Range.CLOSE)).check().bonus
        dice, added = person.wielded.lite
        return {
            "Weapon": person.wielded.name.capitalize(),
            f"Attack, for {STANDARD}+": f"2d6 {signed(bonus)}",
            "Damage": f"{dice}d6 {signed(added)}",
            "Armour": f"{person.armour.capitalize()}: {armours()[person.armour].lite}",
        }


HANDOUTS = LiteHandouts("lite", [_aboard()], CHARACTERISTICS)
