"""What skills are called: those that each rule set offers, and any other that a character has."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import get_args

from game.people.skills import Skill
from game.words import plain, sentence_case

_CEPHEUS = (
    "admin", "advocate", "animals", "archery", "athletics", "battle dress", "bay weapons", "bludgeoning weapons",
    "bribery", "broker", "carousing", "comms", "computer", "demolitions", "electronics", "energy pistol",
    "energy rifle", "engineering", "farming", "gambling", "grav vehicle", "gravitics", "gun combat", "gunnery",
    "heavy weapons", "jack of all trades", "leadership", "liaison", "life sciences", "linguistics", "mechanics",
    "medicine", "melee combat", "mole", "motorboats", "natural weapons", "navigation", "ocean ships",
    "physical sciences", "piercing weapons", "piloting", "prospecting", "recon", "riding", "rotor aircraft",
    "sailing ships", "screens", "shotgun", "slashing weapons", "slug pistol", "slug rifle", "social sciences",
    "space sciences", "spinal mounts", "steward", "streetwise", "submarine", "survival", "tactics", "tracked vehicle",
    "turret weapons", "veterinary medicine", "wheeled vehicle", "winged aircraft", "zero-g",
)  # fmt: skip
_LITE = (
    "admin", "combat", "command", "expertise", "medical", "operations", "planetology", "rapport", "security",
    "streetwise", "technology", "trade",
)  # fmt: skip
_AT_STATIONS_AND_ABOARD = (
    "athletics", "comms", "gun combat", "jack of all trades", "leadership", "mechanics", "medicine", "melee combat",
    "piloting", "recon", "stealth", "steward", "tactics", "turret weapons",
)  # fmt: skip
_OTHER_NAMES = {
    "pilot": "piloting", "astrogation": "navigation", "navigator": "navigation", "comm": "comms",
    "communications": "comms", "sensors": "comms", "sensor ops": "comms", "engineer": "engineering",
    "mechanic": "mechanics", "mechanical": "mechanics", "medic": "medicine", "leader": "leadership",
    "gunner": "gunnery", "turret": "turret weapons", "turrets": "turret weapons", "melee": "melee combat",
    "slashing": "slashing weapons", "piercing": "piercing weapons", "bludgeoning": "bludgeoning weapons",
    "unarmed": "natural weapons", "brawling": "natural weapons", "computers": "computer", "vacc suit": "zero-g",
    "jack o trades": "jack of all trades", "jot": "jack of all trades", "jack o t": "jack of all trades",
    "administration": "admin",
}  # fmt: skip
_KNOWN = {plain(skill): skill for skill in (*get_args(Skill), *_CEPHEUS)}
_KNOWN |= {plain(other): skill for other, skill in _OTHER_NAMES.items()}
_ASKED_FOR = [plain(skill) for skill in get_args(Skill)]
_A_SLIP = 0.85  # how like a skill a word must be, to be taken for a slip in typing it


def skills_offered(rules: str) -> tuple[str, ...]:
    """The skills of a rule set, sorted."""
    return {"cepheus": _CEPHEUS, "lite": _LITE}.get(rules, _AT_STATIONS_AND_ABOARD)


def known_skill(name: str) -> str | None:
    """The game's own spelling of a skill, from any name that it goes by."""
    return _KNOWN.get(plain(name))


def misspelt_skill(name: str) -> str | None:
    """The skill that an unknown name nearly spells. A longer word, such as Commando, is no misspelling of Command."""
    word = plain(name)
    close = get_close_matches(word, _ASKED_FOR, 1, _A_SLIP)
    is_a_longer_word = close and word.startswith(close[0]) and word != f"{close[0]}s"
    return _KNOWN[close[0]] if close and not is_a_longer_word else None


def respelled(skills: Mapping[str, int]) -> dict[str, int]:
    """Known skills get the game's spelling, and others keep their own. Raises ValueError for a slip or a repeat."""
    found: dict[str, int] = {}
    seen = set()
    for name, level in skills.items():
        skill = known_skill(name)
        if skill is None and (meant := misspelt_skill(name)):
            raise ValueError(f"'{name}' is not a skill. Did you mean '{meant}'?")
        skill = skill or name
        if plain(skill) in seen:
            raise ValueError(f"the skill '{skill}' is given twice")
        seen.add(plain(skill))
        found[skill] = level
    return found


def skill_title(skill: str) -> str:
    return "Zero-G" if skill == "zero-g" else sentence_case(skill)
