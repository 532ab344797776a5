"""Which post suits each of the characters who join a ship."""

from collections import Counter
from collections.abc import Sequence

from game.fleet.vessel import Vessel
from game.people.character import Character
from game.people.person import Person
from game.people.skills import POST_AT, WEAPON_SKILLS, Post, Skill

# Where someone is as good at two posts, they take the earlier.
_SKILLS_FOR: dict[Post, tuple[Skill, ...]] = {
    "pilot": ("piloting",),
    "engineer": ("mechanics", "engineering"),
    "gunner": ("turret weapons", "bay weapons"),
    "navigator": ("navigation",),
    "captain": ("leadership", "tactics"),
    "sensors": ("comms",),
    "medic": ("medicine",),
    "steward": ("steward",),
    "marine": (*WEAPON_SKILLS["gun combat"], *WEAPON_SKILLS["melee combat"]),
}
_ON_ANY_SHIP: tuple[Post, ...] = ("captain", "pilot", "navigator", "sensors", "engineer", "medic", "steward")
_WITHOUT_LIMIT: tuple[Post, ...] = ("engineer", "medic", "steward", "marine", "passenger")


def _claims(person: Person, usual: Counter[Post]) -> dict[Post, int]:
    """Their level at each post that they are trained for, and 1 more where the ship's class has that post."""
    levels = {post: max(map(person.level, skills)) for post, skills in _SKILLS_FOR.items()}
    return {post: level + min(1, usual[post]) for post, level in levels.items() if level >= 0}


def suited_posts(vessel: Vessel, characters: Sequence[Character]) -> list[Post]:
    """A post for each, which none of the ship's own characters holds.

    Anyone who has a post keeps it if there is room. Then the best claims are met first, and of two that are equal,
    that of the person with the worse second choice. Those who are left are marines if armed, and otherwise passengers.
    """
    usual = Counter[Post](getattr(vessel.ship_class(), "posts", POST_AT.values()))
    room = usual | Counter(_ON_ANY_SHIP)
    room.subtract(each.post for each in vessel.people() if each.named and each.state != "dead")
    wishes = [(number, each.duty) for number, each in enumerate(characters) if each.post or each.station]
    ranked = []
    for number, character in enumerate(characters):
        claims = _claims(character.as_a_person(), usual)
        for post, claim in claims.items():
            second = max((other for each, other in claims.items() if each != post), default=-1)
            ranked.append((-claim, list(_SKILLS_FOR).index(post), second, number, post))
    wishes += [(number, post) for *_, number, post in sorted(ranked)]
    posts: dict[int, Post] = {}
    for number, post in wishes:
        if number not in posts and (room[post] > 0 or post in _WITHOUT_LIMIT):
            posts[number] = post
            room[post] -= 1
    return [posts.get(number, "marine" if each.carried else "passenger") for number, each in enumerate(characters)]
