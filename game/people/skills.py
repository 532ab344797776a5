"""Skills and posts. The rules ask for a speciality, and a broad skill serves for any of its own."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

UNSKILLED = -3
MOST_LEVEL = 8
Level = Annotated[int, Meta(ge=0, le=MOST_LEVEL)]

Skill = Literal[
    "operations", "piloting", "navigation", "comms",
    "combat", "gun combat", "melee combat", "turret weapons", "bay weapons", "screens", "athletics",
    "technology", "mechanics", "engineering",
    "command", "leadership", "tactics",
    "medical", "medicine", "jack of all trades",
    "security", "recon", "stealth",
    "admin", "expertise", "planetology", "rapport", "streetwise", "trade", "steward", "gunnery",
    "archery", "energy pistol", "energy rifle", "shotgun", "slug pistol", "slug rifle", "heavy weapons",
    "bludgeoning weapons", "natural weapons", "piercing weapons", "slashing weapons",
]  # fmt: skip
"""Those that a rule asks for. A character may have any other, which is kept by its name."""
SPECIALITIES: dict[Skill, tuple[Skill, ...]] = {
    "operations": ("piloting", "navigation", "comms"),
    "combat": ("gun combat", "melee combat", "turret weapons", "bay weapons", "screens", "athletics"),
    "technology": ("mechanics", "engineering"),
    "command": ("leadership", "tactics"),
    "medical": ("medicine",),
    "security": ("recon", "stealth"),
    "rapport": ("steward",),
}
BROAD: dict[Skill, Skill] = {each: broad for broad, specialities in SPECIALITIES.items() for each in specialities}
WEAPON_SKILLS: dict[Skill, tuple[Skill, ...]] = {
    "gun combat": (
        "archery", "energy pistol", "energy rifle", "shotgun", "slug pistol", "slug rifle", "heavy weapons",
    ),
    "melee combat": ("bludgeoning weapons", "natural weapons", "piercing weapons", "slashing weapons"),
}  # fmt: skip
"""Each is for one kind of weapon, and gives level 0 with the others of its group."""
SERVES_FOR: dict[Skill, tuple[Skill, ...]] = {
    **SPECIALITIES,
    **WEAPON_SKILLS,
    "gunnery": ("turret weapons", "bay weapons", "screens"),
}


def _serving(skill: Skill) -> tuple[Skill, ...]:
    broader = (broad for broad, narrower in SERVES_FOR.items() if skill in narrower)
    return skill, *(each for broad in broader for each in _serving(broad))


SERVED_BY = {skill: _serving(skill) for skill in get_args(Skill)}
"""Each skill itself, and all that are broader."""

Post = Literal[
    "captain", "pilot", "navigator", "sensors", "engineer", "gunner", "security", "marine", "steward", "medic",
    "passenger",
]  # fmt: skip
SKILL_AT: dict[Post, Skill] = {
    "captain": "leadership", "pilot": "piloting", "navigator": "navigation", "sensors": "comms",
    "engineer": "mechanics", "gunner": "turret weapons", "security": "tactics", "marine": "gun combat",
    "steward": "steward", "medic": "medicine",
}  # fmt: skip

Station = Literal["helm", "sensors", "guns", "engineering"]
"""A place on a deck plan, where those of one post or more work."""
POST_AT: dict[Station, Post] = {"helm": "pilot", "sensors": "sensors", "guns": "gunner", "engineering": "engineer"}
STATION_OF: dict[Post, Station] = {
    "captain": "helm", "pilot": "helm", "navigator": "sensors", "sensors": "sensors",
    "gunner": "guns", "engineer": "engineering",
}  # fmt: skip
STATION_SKILLS: dict[Station, Skill] = {station: SKILL_AT[post] for station, post in POST_AT.items()}
