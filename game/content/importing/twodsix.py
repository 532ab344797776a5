"""A ship that was exported from the twodsix system for Foundry, written out as a stat block."""

from typing import Any

import msgspec

from game.errors import Refusal

_STATS = {
    "Tonnage: {} tons": "mass.max",
    "Hull: {}": "hull.max",
    "Armour: {}": "armor.name",
    "Fuel: {} tons": "fuel.max",
    "M-Drive: {}": "drives.mDrive.rating",
    "J-Drive: {}": "drives.jDrive.rating",
}


def _at(data: Any, path: str) -> str:
    """The value at a dotted path, on one line. Empty if there is none, or it is 0, which means not filled in."""
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    words = " ".join(str(data or "").split())
    return "" if words == "0" else words


def _component(item: Any) -> str | None:
    subtype = _at(item, "system.subtype")
    if _at(item, "type") != "component" or subtype == "cargo":
        return None
    name = _at(item, "name")
    quantity = _at(item, "system.quantity") or "1"
    if subtype == "armament":
        return f"Weapons: {quantity} {name}"
    return f"Systems: {name}" if quantity == "1" else f"Systems: {quantity} {name}"


def stat_block(export: str) -> str:
    try:
        data = msgspec.json.decode(export)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"this is not valid JSON ({error}).") from error
    if _at(data, "type") != "ship":
        raise Refusal('this JSON is not a twodsix ship: its type should be "ship".')
    lines = [f"Name: {name}"] if (name := _at(data, "name")) else []
    lines += [line.format(value) for line, path in _STATS.items() if (value := _at(data, f"system.shipStats.{path}"))]
    items = data.get("items")
    lines += filter(None, map(_component, items if isinstance(items, list) else []))
    return "\n".join(lines)
