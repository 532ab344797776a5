"""A player's own class has no rating, and starts from that of the built-in class most like it."""

import math
from collections.abc import Mapping

from msgspec.structs import replace

from game.content.catalogue import built_in_classes
from game.engine.scenario import ShipClass
from game.fleet.points import Ratings, ratings


def ratings_with(rules: str, classes: Mapping[str, ShipClass]) -> Ratings:
    """With a price for each of the classes that has none."""
    rated = ratings(rules)
    prices = {
        name: rated.prices[nearest_built_in(design)] if design.armed else 0
        for name, design in classes.items()
        if name not in rated.prices
    }
    return replace(rated, prices=rated.prices | prices)


def nearest_built_in(design: ShipClass) -> str:
    """The built-in class whose headline figures are most like a player's own, whatever either is called."""
    ours = design.summary()

    def unlikeness(name: str) -> float:
        theirs = built_in_classes(design.rules)[name].summary()
        pairs = ((_size(ours[key]), _size(theirs.get(key, 0))) for key in ours)
        return sum(abs(math.log((1 + a) / (1 + b))) for a, b in pairs)

    return min(ratings(design.rules).weights, key=unlikeness)


def _size(figure: object) -> float:
    if isinstance(figure, list):
        return sum(abs(each) if isinstance(each, int) else 1 for each in figure)
    return abs(figure) if isinstance(figure, int | float) else 0
