"""Reads what is damaged and what is left, which makes the ship's `condition`."""

import re
from typing import Any

from game.content.importing.facts import Claim, Figure, LooseWeapons, Mounts, Stock, System
from game.content.importing.findings import Findings
from game.content.importing.passages import Passage
from game.content.importing.patterns import TONS, amount_of, any_of, which
from game.rules.bands.cepheus.sheet import DESTROYED, DISABLED

_STATES = {"destroyed": "destroyed|wrecked", "disabled": "disabled|inoperable|inoperative", "damaged": "damaged"}
_HITS = {"destroyed": DESTROYED, "disabled": DISABLED, "damaged": 1}
STATE = any_of(_STATES)
_IS_IN_A_STATE = rf"\)?(?:,| -|:| is| are| has been| have been)? ?\(?({STATE})\b(?! \w)\)?"
_IS_LEFT = rf",? \(?(\d{{1,7}}(?:\.\d+)?)(?:{TONS})? (?:left|remaining)\)?"
_SYSTEMS = {
    "m-drive": r"\bm[- ]?drive|man[oe]+uv(?:re|er) drive",
    "j-drive": r"\bj[- ]?drive|jump drive",
    "power plant": r"power ?plant",
    "sensors": r"sensors",
    "bridge": r"bridge",
    "fuel": r"fuel tanks?",
    "hold": r"cargo hold",
}
_SYSTEM_OF = {"thrust": "m-drive", "jump": "j-drive", "electronics": "sensors", "fuel": "fuel", "cargo": "hold"}


def read_condition(passage: Passage, found: Findings) -> None:
    for claim in list(passage.claims):
        if left := re.compile(_IS_LEFT).match(passage.words, claim.end):
            if _gauge(claim):
                claim.left = amount_of(left[1])
                passage.take_span(*left.span())
        elif state := re.compile(_IS_IN_A_STATE).match(passage.words, claim.end):
            _hit(passage, claim, state)
    for match in re.finditer(rf"({any_of(_SYSTEMS)})(?:[ -]s?[a-z]\b)?{_IS_IN_A_STATE}", passage.words):
        passage.claim(match.span(), System(which(match[1], _SYSTEMS)))
        passage.claims[-1].hits = _HITS[which(match[2], _STATES)]


def _hit(passage: Passage, claim: Claim, state: re.Match[str]) -> None:
    hits = _HITS[which(state[1], _STATES)]
    if isinstance(claim.fact, Mounts | LooseWeapons) or _system(claim):
        claim.hits = hits
        passage.take_span(*state.span())
    elif hits < DISABLED:
        passage.cannot_read(claim.start, state.end(), "the damage in", "The game keeps none for it, so it is whole.")
    else:
        passage.claims.remove(claim)
        passage.cannot_read(claim.start, state.end(), why="It does not work, so it is left out.")


def _system(claim: Claim) -> str:
    """The part of the damage sheet that a claim is about. It is empty if there is none."""
    if isinstance(claim.fact, Figure):
        return _SYSTEM_OF.get(claim.fact.key, "")
    return claim.fact.name if isinstance(claim.fact, System) else ""


def _gauge(claim: Claim) -> tuple[str, float] | None:
    """The store or layer that a claim gives the full amount of, with that amount."""
    match claim.fact:
        case Figure("hull" | "structure" | "armour" | "fuel" as key, value):
            return key, value
        case Stock("missiles", kind, count):
            return f"{kind} missiles", count
        case Stock("sand", _, count):
            return "sand", count
    return None


def settle_condition(found: Findings, mount_hits: dict[str, int]) -> dict[str, Any]:
    """The `condition` of a ship file. It is empty if the ship is whole and full."""
    damage: dict[str, float] = dict(mount_hits)
    full: dict[str, float] = {}
    used: dict[str, float] = {}
    for claim in found.claims:
        if claim.hits and (system := _system(claim)):
            damage[system] = max(claim.hits, damage.get(system, 0))
        if gauge := _gauge(claim):
            name, amount = gauge
            if isinstance(claim.fact, Stock):
                full[name] = full.get(name, 0) + amount
            elif name in found.figures:
                full[name] = amount
            if claim.left is not None and name in full:
                used[name] = used.get(name, 0) + amount - claim.left
    layers = ("hull", "structure", "armour")
    damage |= {name: amount for name, amount in used.items() if amount and name in layers}
    stores = {name: round(full[name] - amount, 2) for name, amount in used.items() if amount and name not in layers}
    return {key: value for key, value in (("damage", damage), ("stores", stores)) if value}
