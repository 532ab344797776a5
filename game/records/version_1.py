"""Reads format version 1, by turning each of its lines into one of version 2."""

import hashlib
import re
from typing import Any

import msgspec
from msgspec import Raw

from game.engine.history import Step

_RENAMED_KINDS = {"token": "change", "standing": "change", "orders": "change", "order": "action"}


def header(old: dict[str, Any]) -> dict[str, Any]:
    identity = hashlib.sha256(msgspec.json.encode([old["date"], old["seed"]])).hexdigest()[:16]
    return old | {"version": 2, "id": identity}


def step(line: bytes, number: int) -> Step:
    old = msgspec.json.decode(line, type=dict[str, Any])
    snapshot = old.pop("snapshot", None)
    events = [_event(each) for each in old.get("events", [])]
    hidden = any("secret_of" in each for each in events)
    new = msgspec.convert(old | {"number": number, "hidden": hidden, "events": events}, Step, str_keys=True)
    if snapshot:
        new.snapshot = Raw(msgspec.json.encode(_snapshot(snapshot)))
    return new


def _event(old: dict[str, Any]) -> dict[str, Any]:
    """The facts become the event's own fields, but for symbol dice, which go with the roll."""
    facts: dict[str, Any] = old.pop("facts", {})
    if "pool" in facts:
        old["roll"]["faces"] = facts.pop("pool")
    ships = {index: _ship(changes) for index, changes in old.pop("ship_changes", {}).items()}
    changes = {"table": old.pop("table_changes", None), "ships": ships or None}
    return old | facts | {"kind": _RENAMED_KINDS.get(old["kind"], old["kind"]), "changes": changes}


def _deed(order: str) -> tuple[str, str | None, int | None]:
    """The order of someone aboard was text, such as "assault bridge" or "attack 3"."""
    verb, _, rest = order.partition(" ")
    return (verb, None, int(rest) - 1) if verb == "attack" else (verb, rest or None, None)


def _ship(old: dict[str, Any]) -> dict[str, Any]:
    for person in (old.get("aboard") or {}).get("people", ()):
        if "order" in person:
            person["order"] = _deed(person["order"])
    if old.get("status") == "misjumped":
        return old | {"status": "removed", "departure": "misjumped"}
    return old


def _snapshot(old: dict[str, Any]) -> dict[str, Any]:
    """A procedure was stored under its class's name, such as PlotCourse. Its tag is plot-course."""
    old["board"]["ships"] = [_ship(each) for each in old["board"]["ships"]]
    for procedure in old["stack"]:
        procedure["type"] = "-".join(re.findall("[A-Z][a-z]*", procedure["type"])).lower()
    return old
