"""A person's figures under the narrative rules: characteristics, Wounds, Strain and Critical Injuries."""

from game.engine import events
from game.people.arms import armours
from game.people.injuries import Injury
from game.people.person import Person
from game.people.skills import Skill
from game.rules.bands.narrative.dice import roll_critical
from game.rules.boarding.combat import Site
from game.rules.boarding.interior import Fighter
from game.rules.boarding.moving import leave_cover

MIGHT, AGILITY, WILLPOWER, SAVVY, INTELLECT = range(5)  # from Str, Dex, End, Int and Edu
MINION_WOUNDS = 2
NEMESIS_WOUNDS = 4  # more than anyone else
SECOND_MANOEUVRE = 2  # in Strain
BLEEDING = 2  # Wounds a turn

INJURIES = (
    (20, Injury.WINDED, "2 Strain"),
    (40, Injury.KNOCKED_FROM_COVER, "out of cover"),
    (60, Injury.SHAKEN, "a Bane die on every attack"),
    (75, Injury.HOBBLED, "one Manoeuvre a turn"),
    (95, Injury.DEEP_WOUND, "2 Wounds at the start of each turn, until treated"),
    (115, Injury.KNOCKED_OUT, "out of the fight"),
    (135, Injury.FLATLINING, "dies at the start of their next turn, unless treated"),
    (10**6, Injury.KILLED, "dead"),
)
URGENT = (Injury.DEEP_WOUND, Injury.FLATLINING)


def rating(person: Person, characteristic: int) -> int:
    """A score of 5 to 7 is 2, and each three more add 1. Wounds do not lower it."""
    score = person.scores[characteristic] + (person.boost("strength") if characteristic == MIGHT else 0)
    return max(1, min(6, (score + 1) // 3))


def ranks(person: Person, skill: Skill) -> int:
    return max(0, min(5, person.level(skill)))


def resistance(person: Fighter) -> int:
    return (rating(person, MIGHT) + 1) // 2 + armours()[person.armour].narrative


def wound_points(person: Person) -> int:
    if person.tier == "minion":
        return MINION_WOUNDS
    return 8 + 2 * rating(person, MIGHT) + (NEMESIS_WOUNDS if person.tier == "nemesis" else 0)


def wounds_left(person: Person) -> int:
    return max(0, wound_points(person) - person.points_lost) + person.boost("endurance")


def strain_threshold(person: Person) -> int:
    """Minions and elites have no Strain to spend."""
    return 0 if person.tier in ("minion", "elite") else 8 + rating(person, WILLPOWER)


def suffer_strain(person: Fighter, strain: int) -> None:
    person.strain = max(0, min(strain_threshold(person), person.strain + strain))


def mark_wounds(person: Person, wounds: int) -> int:
    """Wounds alone kill nobody. Return how many are taken."""
    taken = min(wounds, wounds_left(person))
    person.wound_without_felling(taken)
    if person.able and not wounds_left(person):
        person.state = "unconscious"
    return taken


def suffer_wounds(site: Site, person: Fighter, wounds: int) -> int:
    """Return those that are left over."""
    taken = mark_wounds(person, wounds)
    site.tell_wound(person, taken)
    return wounds - taken


def critical_injury(site: Site, attacker: Fighter, person: Fighter) -> None:
    """On a minion, it puts them down."""
    if person.tier == "minion":
        if person.able:
            suffer_wounds(site, person, wounds_left(person))
        return
    roll = roll_critical(site.table, site.ship, len(person.injuries), attacker.side)
    injury, effect = next((injury, effect) for up_to, injury, effect in INJURIES if roll.total <= up_to)
    person.injuries = (*person.injuries, injury)
    if injury is Injury.WINDED:
        suffer_strain(person, 2)
    elif injury is Injury.KNOCKED_FROM_COVER:
        leave_cover(person)
    elif injury is Injury.KILLED:
        person.state = "dead"
    elif injury in (Injury.KNOCKED_OUT, Injury.FLATLINING):
        person.state = "unconscious"
    text = f"Critical Injury to {person.name}, {injury}: {effect}."
    site.tell(events.Wound(text, roll, callout=f"{person.name} {injury}"), person)


def treat_an_injury(person: Person) -> None:
    """A day in port treats the latest Critical Injury of someone who is alive."""
    if person.state != "dead":
        person.injuries = person.injuries[:-1]


def bleed(site: Site, person: Fighter) -> None:
    """At the start of someone's turn."""
    if Injury.FLATLINING in person.injuries and person.state != "dead":
        person.state = "dead"
        site.tell(events.Wound(f"{person.name} dies.", callout=f"{person.name} dead"), person)
    elif Injury.DEEP_WOUND in person.injuries and person.able:
        site.tell(events.Action(f"{person.name} is bleeding."), person)
        suffer_wounds(site, person, BLEEDING)


def succumb(site: Site, person: Fighter) -> None:
    """Once a fight is over, someone who is still Flatlining dies, and a Deep Wound bleeds until they are down."""
    if Injury.FLATLINING in person.injuries:
        bleed(site, person)
    elif Injury.DEEP_WOUND in person.injuries and person.able:
        site.tell(events.Action(f"{person.name} goes on bleeding."), person)
        suffer_wounds(site, person, wounds_left(person))
