"""Rolling a crew from the service, rank and mustering-out tables."""

import random
from collections import Counter
from typing import Any

from game.errors import Refusal, suggest
from game.folders import asset
from game.people.character import MOST_ALIKE, profile_of
from game.people.skills import BROAD, POST_AT, SKILL_AT, Post

_SCORES = ("str", "dex", "end", "int", "edu", "soc")
MOST_TERMS = 10


def _roll(dice: random.Random, count: int = 2) -> int:
    return sum(1 + int(dice.random() * 6) for _ in range(count))


def career(service: str, terms: int, choice: str, dice: random.Random) -> tuple[Counter[str], str, int] | None:
    """One life: its characteristics and skills, its title and its credits. None if it ends in service."""
    tables = asset("careers")
    first = asset("careers")["services"][service]
    gains = Counter({score: _roll(dice) for score in _SCORES})
    table = first
    rank = 0
    gains.update([choice, *table["start"].split()])
    for term in range(1, terms + 1):
        words = table["terms"][_roll(dice) - 2].split()
        if "out" in words:
            table = tables["services"]["other"]
            instead = table["terms"][_roll(dice) - 2].split()
            words = [word for word in words if word != "out" and word not in instead] + instead  # a term ages once
        for word in words:
            if word == "dead":
                return None
            if word == "age":
                gains.subtract(["str", "end"] if 18 + 4 * term > 50 else [])
            elif word == "rank" and rank + 1 < len(first["ranks"]):
                rank += 1
                gains.update(first.get("rank_gains", {}).get(str(rank), "").split())
            elif word != "rank":
                gains[choice if word == "any" else word.split("|")[-1]] += 1
    while True:
        total = min(12, _roll(dice) + (1 if rank >= 5 else 0))
        benefit = tables["mustering_out"][total - 2].split()
        if "again" not in benefit:
            break
        gains["soc"] += 1
    gains.update(benefit)
    gains[max(_SCORES[:4], key=gains.__getitem__)] -= gains.pop("frail", 0)
    return gains, first["ranks"][rank], tables["wealth"][total - 2] * _roll(dice, 1 if total == 2 else 2)


def roll_character(service: str, terms: int, post: Post, dice: random.Random) -> tuple[dict[str, Any], str, int]:
    """A survivor's `upp` and `skills`, with their title and credits. Free choices go to the post's broad skill."""
    choice = BROAD[SKILL_AT.get(post, "gun combat")]
    while (life := career(service, terms, choice, dice)) is None:
        continue
    gains, title, credits = life
    skills = {name: min(8, level) for name, level in gains.items() if name not in _SCORES}
    return {"upp": profile_of(tuple(gains[score] for score in _SCORES)), "skills": skills}, title, credits


def roll_crew(service: str, size: int = 4, terms: int = 3, seed: int = 0) -> list[tuple[dict[str, Any], int]]:
    """People for a scenario, each with their credits. The first four take the stations, and the rest are marines."""
    if (service := service.lower()) not in asset("careers")["services"]:
        raise Refusal(f"There is no service '{service}'. {suggest(service, asset('careers')['services'])}")
    if not (1 <= size <= MOST_ALIKE and 0 <= terms <= MOST_TERMS):
        raise Refusal(f"A crew is 1 to {MOST_ALIKE} people, of 0 to {MOST_TERMS} terms.")
    dice = random.Random(f"crew {seed}")
    crew = []
    for number in range(size):
        station = list(POST_AT)[number] if number < len(POST_AT) else None
        sheet, title, credits = roll_character(service, terms, POST_AT[station] if station else "marine", dice)
        place = {"station": station} if station else {}
        crew.append(({"name": f"{title} ({station or number + 1})"} | place | sheet, credits))
    return crew
