"""What a refit does to a ship."""

from typing import Any

from msgspec.structs import replace

from game.campaign.campaign import Refit
from game.fleet.vessel import Vessel


def added(old: Any, new: Any) -> Any:
    """Numbers add up, and lists of words or tables are joined. A table that meets a list goes to each of its items."""
    match old, new:
        case dict(), dict():
            return old | {key: added(old.get(key), value) for key, value in new.items()}
        case list() | tuple(), dict():
            return [added(item, new) for item in old]
        case [int(), *_], list():
            return [added(*pair) for pair in zip(old, new, strict=True)]
        case list() | tuple(), list():
            return [*old, *new]
        case int() | float(), int() | float() if not isinstance(new, bool):
            return old + new
    return new


def refitted(vessel: Vessel, refit: Refit) -> Vessel:
    """A store whose full load grows is topped up by as much. Raises ValueError if the refit does not suit."""
    upkeep = vessel.upkeep
    before = upkeep.stores(vessel.ship())
    vessel = replace(vessel, design=added(vessel.design, refit.adds))
    with vessel.changing() as board:
        ship = board.ships[0]
        for store, gauge in upkeep.stores(ship).items():
            if store in before and gauge.full > before[store].full:
                upkeep.put_store(ship, store, min(gauge.full, before[store].now + gauge.full - before[store].full))
        for word, more in refit.stores.items():
            upkeep.enlarge_store(ship, word, more)
    return vessel
