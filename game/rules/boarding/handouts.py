"""Fights aboard, on paper."""

from collections.abc import Iterable
from typing import Any

from game.engine.checks import signed
from game.engine.supplies import Grid
from game.people.arms import armours
from game.people.person import DEX, Person
from game.rules.boarding.aiming import MOST_AIM
from game.rules.boarding.cepheus import attack_check
from game.rules.boarding.combat import Shot
from game.rules.boarding.interior import Fighter, Interior, Range
from game.rules.boarding.parties import as_a_fighter, empty_deck
from game.rules.boarding.waking import SUCCESS

TAKING_THE_SHIP = "Be the only side left aboard, or hold the bridge alone at the end of two rounds running."


def at_their_posts(ship: Any, people: Iterable[Person]) -> list[Fighter]:
    """The people of a ship on the band track, armed and placed as boarders would find them."""
    inside = empty_deck(ship)
    return [as_a_fighter(person, ship.side, inside.starting_room(person)) for person in people]


def plain_shot(person: Fighter, band: Range) -> Shot:
    """An attack on a standing enemy who has no cover."""
    enemy = Fighter(name="", side=person.side + 1, room=0)
    return Shot(Interior([]), person, enemy, person.wielded, band, None, person.wielded.thrown)


def cepheus_figures(person: Fighter) -> dict[str, str]:
    """The rolls are for an enemy in the same compartment, and for one in the next."""
    weapon = person.wielded

    def roll_at(band: Range) -> str:
        return f"2D6 {signed(attack_check(plain_shot(person, band)).bonus)}"

    usual, against_lasers = armours()[person.armour].cepheus
    protection = str(usual) if usual == against_lasers else f"{usual}, or {against_lasers} against lasers"
    return {
        "Initiative": f"2D6 {signed(person.dm(DEX))}",
        "Weapon": weapon.name.capitalize(),
        f"Attack, for {SUCCESS}+": roll_at(Range.CLOSE),
        "Through a door": "" if weapon.hand_to_hand else roll_at(Range.SHORT),
        "Damage": "5D6, and 3D6 to those near" if weapon.explodes else f"{weapon.dice}D6 + Effect",
        "Armour": f"{person.armour.capitalize()}: {protection}",
    }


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
        ["Taking the ship", TAKING_THE_SHIP],
    ]
