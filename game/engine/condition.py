"""What lasts of a ship from one battle to the next, as a ship file or a scenario states it."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any

from msgspec import NODEFAULT, Meta, Struct
from msgspec.structs import fields

from game.people.character import Character
from game.people.names import refuse_namesakes
from game.people.skills import Level
from game.words import Name

MOST_AMOUNT = 100_000_000
MOST_LISTED = 1000  # of people
Amount = Annotated[int, Meta(ge=0, le=MOST_AMOUNT)] | Annotated[float, Meta(ge=0, le=MOST_AMOUNT)]


class Condition(Struct, frozen=True, kw_only=True):
    """Whatever it does not mention stays as it is. Each rule set's `Upkeep` names the parts and the stores."""

    id: Name | None = None  # stays with the ship, whatever it is called and whoever has it
    name: Name | None = None
    damage: dict[str, Amount] = {}
    stores: dict[str, Amount] = {}  # what is left
    full: dict[str, Amount] = {}  # the full load of each store that the class does not give
    crew: dict[str, Level] = {}  # the skills of a crew that has no names
    past_first_aid: bool = False  # it has been given since the last fight, or it is too late
    everyone: bool = False  # the people are all who are aboard, and no stock crew is added
    people: Annotated[list[Character], Meta(max_length=MOST_LISTED)] = []


def check_names(conditions: Iterable[Condition | None]) -> None:
    """Raise ValueError if the conditions that a file gives one ship have two people of one name between them.

    One with an `id` and `everyone` is as the game keeps a ship, and its namesakes are numbered instead.
    """
    aboard: list[str] = []
    for condition in conditions:
        if condition is None or not condition.people:
            continue
        if condition.everyone:
            aboard = []
        if not (condition.id and condition.everyone):
            refuse_namesakes(condition.people, aboard)
        aboard += [each.name for each in condition.people if each.named and each.count == 1]


@cache
def _keys_of(kind: type[Struct]) -> list[tuple[str, str, object]]:
    """Each field's name, its key in a file and its default."""
    return [
        (each.name, each.encode_name, each.default if each.default_factory is NODEFAULT else each.default_factory())
        for each in fields(kind)
    ]


def as_in_a_file(value: object) -> Any:
    """As plain data, without the keys that are at their defaults."""
    if isinstance(value, Struct):
        items = ((key, getattr(value, name), default) for name, key, default in _keys_of(type(value)))
        return {key: as_in_a_file(item) for key, item, default in items if item != default}
    if isinstance(value, dict):
        return {key: as_in_a_file(item) for key, item in value.items()}
    return [as_in_a_file(item) for item in value] if isinstance(value, list | tuple) else value
