"""The people aboard a Cepheus ship, and their posts."""

from game.people.character import Character
from game.people.person import Person
from game.people.skills import Post


class CrewMember(Person, kw_only=True, omit_defaults=True):
    other_skills: int = 1
    mount: int | None = None  # that a gunner serves


def stock_crew(posts: dict[Post, int], level: int, mounts: int) -> list[CrewMember]:
    """A class's crew, all of one skill level."""
    return [
        CrewMember(
            name=f"{post.capitalize()} {number + 1}" if count > 1 else post.capitalize(),
            post=post,
            other_skills=level,
            mount=number if post == "gunner" and number < mounts else None,
        )
        for post, count in posts.items()
        for number in range(count)
    ]


def with_characters(crew: list[CrewMember], characters: list[Character], mounts: int) -> list[CrewMember]:
    """Each takes the place of one of the stock crew at the same post, if there is one."""
    crew = list(crew)
    stock = [number for number, each in enumerate(crew) if not each.named]
    for character in characters:
        character.check_loyalty()
        if (character.mount or 0) > mounts:
            raise ValueError(f"{character.name} serves mount {character.mount}, and there are {mounts}")
        for sheet in character.sheets():
            member = CrewMember(**sheet)
            place = next((number for number in stock if crew[number].post == member.post), len(crew))
            if place < len(crew):
                stock.remove(place)
            crew[place : place + 1] = [member]
            member.mount = character.mount - 1 if character.mount and member.post == "gunner" else None
    served = {each.mount for each in crew if each.state != "dead"}
    idle = (each for each in crew if each.post == "gunner" and each.mount is None and each.state != "dead")
    for mount, gunner in zip((each for each in range(mounts) if each not in served), idle, strict=False):
        gunner.mount = mount
    return crew
