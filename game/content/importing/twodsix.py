"""Turns a ship exported from the twodsix system for Foundry into a stat block, to be read and corrected as text."""

import re
from collections import Counter
from typing import Any

import msgspec

from game.errors import BadFile

_STATS = {
    "Tons": "mass.max",
    "Hull": "hull.max",
    "Armour": "armor.name",
    "Thrust": "drives.mDrive.rating",
    "Jump": "drives.jDrive.rating",
    "Fuel": "fuel.max",
}
_LABELS = {
    "armament": "Weapons",
    "mount": "Weapons",
    "ammo": "Ammunition",
    "computer": "Computer",
    "sensor": "Sensors",
    "software": "Software",
    "vehicle": "Craft",
    "accomodations": "Accommodation",  # as twodsix spells it
    "power": "Power",
    "bridge": "Bridge",
}


def _at(data: Any, path: str) -> str:
    """The value at a dotted path, as one line. It is empty if it was not filled in."""
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    if isinstance(data, float) and data.is_integer():
        data = int(data)
    return "" if data is None else " ".join(str(data).split())


def stat_block(export: str, source: object) -> str:
    try:
        actor = msgspec.json.decode(export)
    except (ValueError, RecursionError) as error:
        raise BadFile(f"{source}: not valid JSON: {error}.") from error
    if _at(actor, "type") != "ship" or not isinstance(items := actor.get("items", []), list):
        raise BadFile(f"{source}: this JSON is not a twodsix ship, whose 'type' is \"ship\".")
    lines = [f"Name: {_at(actor, 'name')}"]
    for label, path in _STATS.items():
        if (value := _at(actor, f"system.shipStats.{path}")) not in ("", "0"):
            lines.append(f"{label}: {value}")
    components = [item for item in items if _at(item, "type") == "component"]
    lines += _component_lines(components)
    if others := len(items) - len(components):
        lines.append(f"Other items: {others} that are not components")
    return "\n".join(lines)


def _component_lines(components: list[Any]) -> list[str]:
    quantities = Counter[tuple[str, str]]()
    lines = []
    for item in components:
        label = _LABELS.get(_at(item, "system.subtype"), "Systems")
        name = _at(item, "name")
        quantity = _at(item, "system.quantity") or "1"
        if re.fullmatch(r"\d{1,7}", quantity):
            quantities[label, name] += int(quantity)
        else:
            lines.append(f"{label}: {name}, quantity {quantity}")
    for (label, name), count in quantities.items():
        if count == 0:
            lines.append(f"{label}: no {name}")
        else:
            lines.append(f"{label}: {name}" if count == 1 and label != "Weapons" else f"{label}: {count} x {name}")
    return lines
