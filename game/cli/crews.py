"""The command that rolls a crew."""

import tomlkit

from game.cli.output import say
from game.engine.dice import fresh_seed
from game.people.careers import roll_crew


def crew(service: str, /, *, size: int = 4, terms: int = 3, seed: int | None = None, psions: int = 0) -> None:
    """Roll a crew, to paste into a ship of a scenario.

    Args:
        service: navy, marine, army, scout, merchant or other; or acquired, for no service.
        size: How many. The first four take the stations.
        terms: Of four years each.
        seed: Makes the rolls repeat.
        psions: How many of the last are psions.
    """
    people = roll_crew(service, size, terms, fresh_seed() if seed is None else seed, psions)
    say("people = [")
    for person, life in people:
        table = tomlkit.inline_table()
        table.update(person)
        say(f"    {table.as_string()},  # {life.fortune}")
    say("]")
