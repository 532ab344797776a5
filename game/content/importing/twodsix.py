"""Turns a ship exported from the twodsix system for Foundry into a stat block, to be read and corrected as text."""

import re
from collections import Counter
from typing import Any

from game.content.importing.exports import at, find
from game.content.importing.patterns import which
from game.errors import BadFile
from game.words import listed, plain

_STATS = {
    "Tons": "mass.max",
    "Hull": "hull.max",
    "Armour": "armor.name",
    "Thrust": "drives.mDrive.rating",
    "Jump": "drives.jDrive.rating",
    "Fuel": "fuel.max",
}
_WHAT_IS_LEFT = {"Hull": "hull.value", "Fuel": "fuel.value"}
_LABELS = {
    "armament": "Weapons",
    "mount": "Weapons",
    "ammo": "Ammunition",
    "armor": "Armour",
    "computer": "Computer",
    "electronics": "Electronics",
    "sensor": "Sensors",
    "software": "Software",
    "vehicle": "Craft",
    "cargo": "Freight aboard",
    "accomodations": "Accommodation",  # as twodsix spells it
    "power": "Power",
    "bridge": "Bridge",
}
_SYSTEMS = {"power": "power plant", "bridge": "bridge", "sensor": "sensors", "fuel": "fuel tank"}
_DRIVES = {"Jump": r"jump|^j[- ]", "Thrust": r"man[oe]+uv|^m[- ]|thrust", "rating": ""}
_NUMBER = r"\d{1,7}(\.\d+)?"
_HOLD = r"cargo( hold| bay| space| capacity)?|hold"
_TANK = r"fuel( tanks?| tankage)?"


def stat_block(actors: list[Any], source: object) -> str:
    actor = _the_ship(actors, source)
    stats = {label: at(actor, f"system.shipStats.{path}") for label, path in _STATS.items()}
    stats = {label: value for label, value in stats.items() if value not in ("", "0")}
    for label, path in _WHAT_IS_LEFT.items():
        left = at(actor, f"system.shipStats.{path}")
        if label in stats and left not in ("", stats[label]):
            # A figure that was never filled in is 0 too, so that one is only reported.
            stats[label] += (
                f" ({left} left)" if left != "0" else f"\nLeft out: that none of the {label.lower()} is left"
            )
    items = actor.get("items", [])
    components = [item for item in items if plain(at(item, "type")) == "component"]
    for label, names in (("Cargo", _HOLD), ("Fuel", _TANK)):
        spaces = [item for item in components if _is_space(item, names)]
        components = [item for item in components if not _is_space(item, names)]
        if spaces and label not in stats:
            stats[label] = f"{sum(float(at(item, 'system.weight')) * int(_quantity(item)) for item in spaces):.2f} tons"
    lines = [f"Name: {at(actor, 'name')}", *(f"{label}: {value}" for label, value in stats.items())]
    return "\n".join(lines + _component_lines(components) + _other_lines(actor))


def _the_ship(actors: list[Any], source: object) -> dict[str, Any]:
    if len(actors) > 1:
        raise BadFile(f"{source}: this JSON lists {len(actors)} things. Import one ship at a time, or only characters.")
    actor = actors[0]
    if plain(at(actor, "type")) != "ship" or not isinstance(actor.get("items", []), list):
        raise BadFile(f"{source}: this JSON is not a twodsix ship or character, whose 'type' is ship or traveller.")
    return dict(actor)


def _quantity(item: Any) -> str:
    return at(item, "system.quantity") or "1"


def _is_space(item: Any, names: str) -> bool:
    """Whether a component is a sound hold or tank, whose weight is its size."""
    is_measured = re.fullmatch(_NUMBER, at(item, "system.weight")) and re.fullmatch(r"\d{1,7}", _quantity(item))
    is_sound = not _state(item) and at(item, "system.weightIsPct") != "True"
    return bool(is_measured and is_sound and re.fullmatch(names, at(item, "name"), re.I))


def _state(item: Any) -> str:
    """A component that is only switched off is as good as one that is on."""
    status = plain(at(item, "system.status"))
    return "" if status in ("operational", "off") else status


def _rated(item: Any, subtype: str) -> str:
    """A component's name, with its rating in the words that a stat block would use."""
    name = re.sub(r"^([A-Za-z ]+), ([A-Za-z]+)$", r"\2 \1", at(item, "name"))  # such as "Laser, Pulse"
    rating = at(item, "system.rating")
    if rating in ("", "0") or rating in name:
        return name
    if not re.fullmatch(_NUMBER, rating):
        return f"{name}, {rating}"
    if subtype == "drive":
        return f"{name}, {which(name.lower(), _DRIVES)} {rating}"
    if re.search(r"\d", name):
        return name
    if subtype == "computer" or re.search("computer", name, re.I):
        return f"{name}, Computer/{rating}"
    wordings = {"armor": "{}, Armour {}", "software": "{}/{}"}
    return wordings.get(subtype, "{}, rating {}").format(name, rating)


def _component_lines(components: list[Any]) -> list[str]:
    quantities = Counter[tuple[str, str, str]]()
    lines = []
    for item in components:
        subtype = plain(at(item, "system.subtype"))
        label = _LABELS.get(subtype, "Systems")
        name = _rated(item, subtype)
        quantity = _quantity(item)
        state = _state(item)
        left = at(item, "system.availableQuantity")
        if state and subtype in _SYSTEMS and not re.search("back-?up|spare|scoop|proc|purif", name, re.I):
            lines.append(f"Damage: {_SYSTEMS[subtype]} {state}")
            state = ""
        if not re.fullmatch(r"\d{1,7}", quantity):
            lines.append(f"Left out: {name}, whose quantity is {quantity}")
        elif subtype == "ammo" and not state and left not in ("", quantity):
            lines.append(f"{label}: {quantity} x {name} ({left} left)")
        else:
            quantities[label, name, f" ({state})" if state else ""] += int(quantity)
    for (label, name, state), count in quantities.items():
        is_counted = count > 1 or label in ("Weapons", "Ammunition")
        if count == 0:
            lines.append(f"Left out: {name}, whose quantity is 0")
        else:
            lines.append(f"{label}: {count} x {name}{state}" if is_counted else f"{label}: {name}{state}")
    return lines


def _other_lines(actor: dict[str, Any]) -> list[str]:
    """The crew, if its posts are counted, and the names of whatever else is filled in and is not read."""
    lines = []
    crew = find(actor, "system.crew")
    posts = {post: at(crew, post) for post in crew if at(crew, post)} if isinstance(crew, dict) else {}
    if posts and all(count.isdigit() for count in posts.values()):
        lines.append(f"Crew: {', '.join(f'{count} x {post}' for post, count in posts.items())}")
    elif posts:
        lines.append(f"Left out: the crew ({', '.join(f'{post} {name}' for post, name in posts.items())})")
    others = [item for item in actor.get("items", []) if plain(at(item, "type")) != "component"]
    if others:
        names = [at(item, "name") or "one with no name" for item in others]
        lines.append(f"Left out: items that are not components ({listed(names, most=12)})")
    lines += [f"Left out: the sheet's {key}" for key in ("notes", "cargo") if at(actor, f"system.{key}")]
    return lines
