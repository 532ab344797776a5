"""The people of a run's ship: rolling them, their experience, and the filling of their posts."""

import random
from collections.abc import Collection, Iterator
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from game.campaign.campaign import Campaign
from game.campaign.run import Run
from game.people.careers import roll_character
from game.people.character import Character
from game.people.person import Person
from game.people.skills import BROAD, SKILL_AT, Post, Skill
from game.words import plural

MOST_AT_THE_START = 2  # levels in their post's skill
MOST_HIRED = 3
MOST_LEARNED = 4
EXPERIENCE_A_LEVEL = 3  # times the level to be reached. A battle gives 1, and a victory 2
MOST_OF_A_SHIP = 3  # the skill of those who have no sheets

_SERVICES: dict[Post, tuple[str, ...]] = {
    "captain": ("navy", "marine", "merchant"),
    "pilot": ("navy", "scout"),
    "navigator": ("navy", "scout", "merchant"),
    "sensors": ("navy", "scout"),
    "engineer": ("scout", "merchant", "other"),
    "gunner": ("marine", "army"),
}
_FIGHTING_SERVICES = ("marine", "army", "other")


class Recruit(NamedTuple):
    character: Character
    career: str  # in words


def skill_of(post: Post) -> Skill:
    """The broad skill that a post uses."""
    return BROAD[SKILL_AT.get(post, "gun combat")]


def level_of(character: Character) -> int:
    """In their post's skill."""
    return character.skills.get(skill_of(character.duty), character.other_skills or 0)


def as_person(character: Character) -> Person:
    return Person(**next(character.sheets()))


def best_level(run: Run, *skills: Skill) -> int:
    people = [as_person(each) for each in run.ship.condition.people]
    return max((each.level(skill) for each in people if each.able for skill in skills), default=0)


def unused_names(names: Collection[str], otherwise: str, taken: Collection[str], dice: random.Random) -> Iterator[str]:
    """In a random order, and then numbered ones without end."""
    free = [name for name in dict.fromkeys(names) if name not in taken]
    yield from dice.sample(free, len(free))
    yield from (name for number in count(1) if (name := f"{otherwise} {number}") not in (*taken, *names))


def roll_recruit(name: str, post: Post, terms: int, most: int, dice: random.Random) -> Recruit:
    service = dice.choice(_SERVICES.get(post, _FIGHTING_SERVICES))
    sheet, life = roll_character(service, terms, post, dice)
    sheet["skills"][skill_of(post)] = min(most, sheet["skills"][skill_of(post)])
    if post in ("marine", "security"):
        sheet |= {"weapon": "submachinegun", "armour": "cloth"}
    return Recruit(Character(name=name, post=post, **sheet), f"{life.title}, {plural(terms, f'{service} term')}")


def roll_crew(campaign: Campaign, ship: int, dice: random.Random) -> list[Recruit]:
    names = unused_names(campaign.people, "Spacer", (), dice)
    return [
        roll_recruit(next(names), post, dice.randint(2, 4), MOST_AT_THE_START, dice)
        for post in campaign.ships[ship].posts
    ]


def set_people(run: Run, people: list[Character]) -> None:
    """Where the rules give a whole crew one skill, that is the average of the characters'."""
    vessel = run.ship
    levels = [level_of(each) for each in people if each.name in run.signed] or [0]
    skill = min(MOST_OF_A_SHIP, sum(levels) // len(levels))
    vessel.condition = replace(vessel.condition, people=people, crew=dict.fromkeys(vessel.condition.crew, skill))


def deckhand_for(fallen: Character, people: Collection[Character]) -> Character:
    """Someone with no name and no training, who keeps a post from standing empty."""
    names = unused_names((), "Deckhand", [each.name for each in people], random.Random(0))
    return Character(name=next(names), post=fallen.duty, mount=fallen.mount, named=False, other_skills=0)


def experience_needed(character: Character) -> int | None:
    """For the next level, if there is one to reach."""
    level = level_of(character)
    return EXPERIENCE_A_LEVEL * (level + 1) if character.named and level < MOST_LEARNED else None


def season(run: Run, character: Character, experience: int) -> Character:
    """Give experience, and return the character as it leaves them."""
    needed = experience_needed(character)
    if needed is None:
        return character
    so_far = run.experience[character.name] = run.experience.get(character.name, 0) + experience
    if so_far < needed:
        return character
    run.experience[character.name] -= needed
    return replace(character, skills=character.skills | {skill_of(character.duty): level_of(character) + 1})
