"""Fights aboard, on paper."""

from game.engine.checks import signed
from game.engine.supplies import Grid
from game.people.arms import armours
from game.rules.boarding.aiming import MOST_AIM
from game.rules.boarding.cepheus import attack_check
from game.rules.boarding.combat import Shot
from game.rules.boarding.interior import Fighter, Interior, Range
from game.rules.boarding.waking import SUCCESS


def arms_card(person: Fighter) -> Grid:
    """Against a standing enemy with no cover, in the same compartment and in the next."""
    weapon = person.wielded
    enemy = Fighter(name="", side=person.side + 1, room=0)

    def roll_at(band: Range) -> str:
        return f"2D6 {signed(attack_check(Shot(Interior([]), person, enemy, weapon, band, None, weapon.thrown)).bonus)}"

    usual, against_lasers = armours()[person.armour].cepheus
    protection = str(usual) if usual == against_lasers else f"{usual}, or {against_lasers} against lasers"
    return [
        ["In a fight aboard", f"Same compartment, for {SUCCESS}+", "Through a door", "Damage", "Armour"],
        [
            weapon.name.capitalize(),
            roll_at(Range.CLOSE),
            "" if weapon.hand_to_hand else roll_at(Range.SHORT),
            "5D6, and 3D6 to those near" if weapon.explodes else f"{weapon.dice}D6 + Effect",
            f"{person.armour.capitalize()}: {protection}",
        ],
    ]


def summary_aboard(initiative: str) -> Grid:
    """Each rule set says how its people roll initiative."""
    return [
        ["A fight aboard", "In rounds of six seconds"],
        [
            "Initiative",
            f"{initiative} A round is a minor action and an attack, or three minor actions.",
        ],
        [
            "Minor actions",
            f"Move one compartment, take cover, or aim at someone for +1, up to +{MOST_AIM}. Nobody passes an enemy.",
        ],
        ["Attack", f"2D6 + skill + Dex DM for {SUCCESS}+. Cover is 0 to −2, and a dodge −1, or −2 in cover."],
        [
            "Doors",
            "Two can attack through one in a round. Forcing a sealed one is 10+, with +1 for each earlier try. "
            "Cover is no use in a crossfire from two compartments.",
        ],
        ["Damage", "The dice + Effect − armour, off End first. Two characteristics at 0: unconscious. Three: dead."],
        ["Taking the ship", "Be the only side left aboard, or hold the bridge alone at the end of two rounds running."],
    ]
