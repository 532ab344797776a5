"""The pirates that the skirmish builder offers, as `assets/pirates.toml` gives them."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from game.engine.scenario import ShipClass
from game.folders import asset
from game.rules import RULE_SETS


class Pirates(Struct, frozen=True):
    setting: dict[str, Any] = {}  # keys for their scenario
    patrol_comes: int = 0
    bands: list[tuple[str, str, int]] = []  # a class, a crew and a number of boarders, the weakest first
    classes: dict[str, dict[str, Any]] = {}  # as a scenario holds them


@cache
def pirates(rules: str) -> Pirates:
    """Rules that have no pirates get empty lists."""
    return msgspec.convert(asset("pirates").get(rules, {}), Pirates)


@cache
def pirate_classes(rules: str) -> dict[str, ShipClass]:
    kind = RULE_SETS[rules].ship_class
    return {name: msgspec.convert(keys, kind) for name, keys in pirates(rules).classes.items()}
