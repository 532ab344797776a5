"""Rolling a crew from the service, rank and mustering-out tables, or by acquired abilities."""

import random
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from game.errors import Refusal, suggest
from game.folders import asset
from game.people.character import MOST_ALIKE, profile_of
from game.people.institute import roll_psion, two_dice
from game.people.skills import BROAD, MOST_LEVEL, POST_AT, SKILL_AT, Post

_SCORES = ("str", "dex", "end", "int", "edu", "soc")
MOST_TERMS = 10


class Life(NamedTuple):
    gains: Counter[str]  # characteristics and skills
    title: str
    credits: int
    benefit: str  # of mustering out, besides any gain

    @property
    def fortune(self) -> str:
        """Such as "Cr12,000 and a Low Passage each year"."""
        return f"Cr{self.credits:,} and {self.benefit}" if self.benefit else f"Cr{self.credits:,}"


def _muster_out(gains: Counter[str], title: str, rank: int, dice: random.Random) -> Life:
    rows = asset("careers")["mustering_out"]
    while (total := two_dice(dice) + (1 if rank >= 5 else 0)) >= 12:
        gains["soc"] += 1
    row = rows[total - 2]
    gains.update(row.get("gains", "").split())
    gains[max(_SCORES[:4], key=gains.__getitem__)] -= gains.pop("frail", 0)
    wealth = 1 + int(dice.random() * 6) if total == 2 else two_dice(dice)
    return Life(gains, title, row["wealth"] * wealth, row.get("benefit", ""))


def _gains(words: Iterable[str], choice: str) -> list[str]:
    """What one roll raises. Free choices go to the post's skill, then to fighting, and never twice to one thing."""
    preferences = {
        "skill": (choice, "combat", "medical"),
        "characteristic": ("dex",),
        "any": (choice, "combat", "dex", "end"),
    }
    raised: list[str] = []
    for word in words:
        if word in preferences:
            raised.append(next(each for each in preferences[word] if each not in raised))
        else:
            raised.append(raised[-1] if word == "same" else word.split("|")[-1])
    return raised


def career(service: str, terms: int, choice: str, dice: random.Random) -> Life | None:
    """None if it ends in service."""
    services = asset("careers")["services"]
    first = table = services[service]
    gains = Counter({score: two_dice(dice) for score in _SCORES})
    rank = 0
    gains.update(_gains(["skill", *table["start"].split()], choice))
    for term in range(1, terms + 1):
        words = table["terms"][two_dice(dice) - 2].split()
        if "out" in words:
            table = services["other"]
            words += table["terms"][two_dice(dice) - 2].split()
        if "dead" in words:
            return None
        if "age" in words and 18 + 4 * term > 50:
            gains.subtract(["str", "end"])
        if "rank" in words and rank + 1 < len(first["ranks"]):
            rank += 1
            gains.update(first.get("rank_gains", {}).get(str(rank), "").split())
        gains.update(_gains((word for word in words if word not in ("out", "age", "rank")), choice))
    return _muster_out(gains, first["ranks"][rank], rank, dice)


def roll_character(service: str, terms: int, post: Post, dice: random.Random) -> tuple[dict[str, Any], Life]:
    """A survivor's `upp` and `skills`, and the life that gave them."""
    choice = BROAD[SKILL_AT.get(post, "gun combat")]
    while (life := career(service, terms, choice, dice)) is None:
        continue
    skills = {name: min(MOST_LEVEL, level) for name, level in life.gains.items() if name not in _SCORES}
    return {"upp": profile_of(tuple(life.gains[score] for score in _SCORES)), "skills": skills}, life


def roll_crew(
    service: str, size: int = 4, terms: int = 3, seed: int = 0, psions: int = 0
) -> list[tuple[dict[str, Any], Life]]:
    """People for a scenario. The first four take the stations, the rest are marines, and the last are the psions."""
    if (service := service.lower()) not in asset("careers")["services"]:
        raise Refusal(f"There is no service '{service}'. {suggest(service, asset('careers')['services'])}")
    if not (1 <= size <= MOST_ALIKE and 0 <= terms <= MOST_TERMS and 0 <= psions <= size):
        raise Refusal(f"A crew is 1 to {MOST_ALIKE} people, of 0 to {MOST_TERMS} terms, and no more are psions.")
    dice = random.Random(f"crew {seed}")
    crew = []
    for number in range(size):
        station = list(POST_AT)[number] if number < len(POST_AT) else None
        sheet, life = roll_character(service, terms, POST_AT[station] if station else "marine", dice)
        place = {"station": station} if station else {}
        if number >= size - psions:
            psi = roll_psion(dice)
            sheet["psi"] = {"level": psi.level, "talents": list(psi.talents)}
        crew.append(({"name": f"{life.title} ({station or number + 1})"} | place | sheet, life))
    return crew
