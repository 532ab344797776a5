"""Objectives as a scenario gives them, and their progress in a battle."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Kind = Literal[
    "destroy", "disable", "capture", "escape", "escort", "survive", "dock", "gates", "orbit", "visit", "meet", "bear"
]
AGAINST_ENEMIES = ("destroy", "disable", "capture")

_Coordinate = Annotated[int, Meta(ge=-100_000, le=100_000)]
_Count = Annotated[int, Meta(ge=1, le=10_000)]


class Objective(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    ships: list[str] = []  # by default all of the side's own, or all of its enemies
    count: _Count | None = None  # how many of them; by default all
    by_turn: _Count | None = None
    points: _Count = 1
    target: str | None = None  # what to dock with, meet or bear on
    facing: Literal["N", "NE", "SE", "S", "SW", "NW"] | None = None  # at the end of a visit
    places: Annotated[list[tuple[_Coordinate, _Coordinate]], Meta(max_length=50)] = []  # on a map: a way out, or gates
    radius: Annotated[int, Meta(ge=0, le=1000)] = 2
    hexes: _Count = 1  # of an orbit, to be flown one after another


class Goal(Struct):
    side: int
    objective: Objective
    text: str
    ships: list[int]
    needed: int
    achieved: list[int] = []  # the ships that a rule set has seen dock, pass the gates or reach orbit
    done: int = 0
    state: Literal["open", "met", "failed"] = "open"

    def __str__(self) -> str:
        count = f" ({self.done} of {self.needed})" if self.needed > 1 and self.objective.kind != "survive" else ""
        return self.text + (count if self.state == "open" else f": {self.state}")


def _who(names: list[str], needed: int) -> str:
    if needed < len(names):
        return " or ".join(names) if len(names) == 2 else f"{needed} of {len(names)} ships"
    return " and ".join(names) if len(names) <= 2 else f"all {len(names)} ships"


def in_words(objective: Objective, names: list[str], needed: int) -> str:
    who = _who(names, needed)
    away = "to the jump point" if objective.places else "away"
    gates = f"{len(objective.places)} gates" if len(objective.places) > 1 else "the gate"
    rings = "each ring in turn" if len(objective.places) > 1 else "the ring"
    facing = f", facing {objective.facing}" if objective.facing else ""
    further = f", and stay for {objective.hexes} moves" if objective.hexes > 1 else ""
    wording = {
        "escape": f"Get {who} {away}",
        "escort": f"See {who} safely {away}",
        "survive": f"Keep {who} in the fight",
        "dock": f"Dock {who} with {objective.target}",
        "gates": f"Take {who} through {gates}",
        "visit": f"End a move on {rings}{facing}",
        "meet": f"End a move in {objective.target}'s hex",
        "bear": f"Get {objective.target} into the nose arc, at short range and low crossing speed",
        "orbit": f"Bring {who} into orbit{further}",
    }.get(objective.kind, f"{objective.kind.capitalize()} {who}")
    if not objective.by_turn:
        return wording
    return f"{wording} {'until' if objective.kind == 'survive' else 'by'} turn {objective.by_turn}"
