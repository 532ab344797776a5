"""Reads the --players option."""

from game.content.catalogue import AnyScenario
from game.errors import Refusal
from game.play.seats import is_a_person


def player_names(players: str | None) -> list[str]:
    return [name.strip() for name in players.split(",")] if players else []


def computers(players: str | None, scenario: AnyScenario) -> list[str]:
    names = player_names(players) or ["captain"] * len(scenario.sides)
    if any(is_a_person(name) for name in names):
        raise Refusal("This command needs a computer player on every side. To play yourself, use 'sideslip play'.")
    return names
