"""Skills and posts. The rules ask for a speciality, and a broad skill serves for any of its own."""

from typing import Annotated, Literal

from msgspec import Meta

UNSKILLED = -3
Level = Annotated[int, Meta(ge=0, le=8)]

Skill = Literal[
    "operations", "piloting", "navigation", "comms",
    "combat", "gun combat", "melee combat", "turret weapons", "bay weapons", "screens", "athletics",
    "technology", "mechanics", "engineering",
    "command", "leadership", "tactics",
    "medical", "medicine", "jack of all trades",
    "security", "recon", "stealth",
    "admin", "expertise", "planetology", "rapport", "streetwise", "trade",
]  # fmt: skip
SPECIALITIES: dict[Skill, tuple[Skill, ...]] = {
    "operations": ("piloting", "navigation", "comms"),
    "combat": ("gun combat", "melee combat", "turret weapons", "bay weapons", "screens", "athletics"),
    "technology": ("mechanics", "engineering"),
    "command": ("leadership", "tactics"),
    "medical": ("medicine",),
    "security": ("recon", "stealth"),
}
BROAD: dict[Skill, Skill] = {each: broad for broad, specialities in SPECIALITIES.items() for each in specialities}

Post = Literal["captain", "pilot", "navigator", "sensors", "engineer", "gunner", "security", "marine", "passenger"]
SKILL_AT: dict[Post, Skill] = {
    "captain": "leadership", "pilot": "piloting", "navigator": "navigation", "sensors": "comms",
    "engineer": "mechanics", "gunner": "turret weapons", "security": "tactics", "marine": "gun combat",
}  # fmt: skip

Station = Literal["helm", "sensors", "guns", "engineering"]
"""A place on a deck plan, where those of one post or more work."""
POST_AT: dict[Station, Post] = {"helm": "pilot", "sensors": "sensors", "guns": "gunner", "engineering": "engineer"}
STATION_OF: dict[Post, Station] = {
    "captain": "helm", "pilot": "helm", "navigator": "sensors", "sensors": "sensors",
    "gunner": "guns", "engineer": "engineering",
}  # fmt: skip
STATION_SKILLS: dict[Station, Skill] = {station: SKILL_AT[post] for station, post in POST_AT.items()}
