"""Fights aboard, on paper."""

from collections.abc import Mapping

from game.engine.checks import signed
from game.engine.supplies import Grid
from game.folders import asset
from game.people.person import Person
from game.people.skills import Skill
from game.rules.boarding.combat import CLOSE, MOST_AIM, SHORT, SUCCESS, attack_check
from game.rules.boarding.interior import Fighter, Interior, Room


def arms_card(person: Person, weapon: str, armour: str, skills: Mapping[Skill, int]) -> Grid:
    """Against a standing enemy with no cover, in the same compartment and in the next."""
    inside = Interior([Room("here", (0, 0)), Room("next", (0, 1))])
    fighter = Fighter(
        name=person.name, side=0, room=0, scores=person.scores, wounds=person.wounds, skills=dict(skills), weapon=weapon
    )
    arms = asset("arms")
    reach = len(arms["kinds"][arms["weapons"][weapon]["kind"]])
    rolls = [
        f"2D6 {signed(attack_check(inside, fighter, Fighter(name='', side=1, room=room)).bonus)}"
        if band < reach
        else ""
        for room, band in enumerate((CLOSE, SHORT))
    ]
    usual, against_lasers = arms["armour"][armour]
    protection = str(usual) if usual == against_lasers else f"{usual}, or {against_lasers} against lasers"
    return [
        ["In a fight aboard", f"Same compartment, for {SUCCESS}+", "Through a door", "Damage", "Armour"],
        [
            weapon.capitalize(),
            *rolls,
            f"{arms['weapons'][weapon]['dice']}D6 + Effect",
            f"{armour.capitalize()}: {protection}",
        ],
    ]


SUMMARY: Grid = [
    ["A fight aboard", "In rounds of six seconds"],
    [
        "Initiative",
        "2D6 + Dex DM each round, highest first. A round is a minor action and an attack, or three minor actions.",
    ],
    [
        "Minor actions",
        f"Move one compartment, take cover, or aim for +1, up to +{MOST_AIM}. Nobody runs past an enemy.",
    ],
    ["Attack", f"2D6 + skill + Dex DM for {SUCCESS}+. Cover is 0 to −2, and a dodge −1, or −2 in cover."],
    ["Damage", "The dice + Effect − armour, off End first. Two characteristics at 0: unconscious. Three: dead."],
    ["Taking the ship", "Be the only side left aboard, or hold the bridge alone at the end of two rounds running."],
]
