"""Computer players, by the names that `--players` takes."""

from collections.abc import Callable, Sequence
from typing import Any

from game.captains.own import is_own, load_own
from game.captains.players import Coast, Player, Random
from game.captains.prospects import Strength
from game.errors import Refusal, suggest
from game.on_demand import OnDemand

HUMAN, GUEST, FRIEND = PEOPLE = "human", "guest", "friend"  # a guest plays in a browser, and a friend by file
_NO_STRONGER = {"lite": ("admiral",)}  # than the level below, since those rules leave too little room for skill
_ANY_RULES: dict[str, Callable[[], Player]] = {"coast": Coast, "random": Random}
_BY_RULES = OnDemand[dict[str, Callable[[], Player]]](
    vector="game.captains.vector.admiral:LEVELS",
    cepheus="game.captains.bands.cepheus_staff:LEVELS",
    lite="game.captains.bands.lite:LEVELS",
    command="game.captains.bands.command:LEVELS",
    narrative="game.captains.bands.narrative:LEVELS",
)


def built_in(rules: str) -> dict[str, Callable[[], Player]]:
    """The computer players of a rule set, weakest first."""
    return _ANY_RULES | _BY_RULES[rules]


def strength_under(rules: str) -> Strength:
    """How a rule set's admiral sizes up a ship."""
    admiral: Any = _BY_RULES[rules]["admiral"]()
    strength: Strength = admiral.strength
    return strength


def on_offer(rules: str) -> list[str]:
    """The computer players that a screen offers as opponents, weakest first."""
    return [name for name in built_in(rules) if name not in _NO_STRONGER.get(rules, ())]


def next_level(name: str, rules: str) -> str:
    """The computer player that is one better, if one is on offer. Any other player stays as it is."""
    better = {"coast": "cadet", "random": "cadet", "cadet": "captain", "captain": "admiral"}.get(name, name)
    return better if better in on_offer(rules) else name


def hire(name: str, rules: str) -> Player | None:
    """The player with this name, or None for a person. Never pass a name that came from a file."""
    known = built_in(rules)
    if is_own(name):
        return load_own(name)
    if name.lower() not in (*PEOPLE, *known):
        raise Refusal(f"There is no player '{name}'. {suggest(name, [*PEOPLE, *known])}")
    return None if name.lower() in PEOPLE else known[name.lower()]()


def check_seats(players: Sequence[object], sides: Sequence[str]) -> None:
    if len(players) != len(sides):
        raise Refusal(f"Name one player for each of the {len(sides)} sides ({', '.join(sides)}), not {len(players)}.")
