"""The actors in what the twodsix system for Foundry exports, and the values in them."""

import json
import re
from typing import Any

from game.errors import BadFile

_BETWEEN = re.compile(r"[\s,]*")


def is_an_export(text: str) -> bool:
    return bool(re.match(r'\s*(//.*\n\s*)?(\[\s*)?\{\s*["}/]', text))


def actors_in(export: str, source: object) -> list[Any]:
    """An export is one actor, a list of them, or several exports one after another."""
    actors = []
    decoder = json.JSONDecoder()
    end = 0
    try:
        while (gap := _BETWEEN.match(export, end)) and gap.end() < len(export):
            value, end = decoder.raw_decode(export, gap.end())
            actors += value if isinstance(value, list) else [value]
    except (ValueError, RecursionError) as error:
        raise BadFile(f"{source}: not valid JSON: {error}.") from error
    return actors


def find(data: Any, path: str) -> Any:
    """The value at a dotted path. Exports from before Foundry 10 say `data` for `system`."""
    for key in path.split("."):
        if not isinstance(data, dict):
            return None
        data = data.get(key, data.get("data") if key == "system" else None)
    return data


def at(data: Any, path: str) -> str:
    """The value at a dotted path, as one line. It is empty if it was not filled in."""
    value = find(data, path)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    words = "" if value is None else " ".join(str(value).split())
    return words.encode(errors="replace").decode()  # JSON can spell half of a character
