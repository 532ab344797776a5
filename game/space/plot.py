"""A plot: turns, burns and sideslips in any order, and its text form."""

import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from game.errors import IllegalOrder, suggest
from game.space.hexes import DIRECTIONS, Hex

HEXSIDES = {"fore": 0, "fore-starboard": 1, "aft-starboard": 2, "aft-port": 4, "fore-port": 5}
TURNS = {"port": -1, "starboard": 1}
PUSHES = {"burn": 0} | {f"slip {name}": hexside for name, hexside in HEXSIDES.items()}
"""Each step that moves the marker, and the hexside from the nose toward which it pushes."""
STEPS = (*TURNS, *PUSHES)
MOST_STEPS = 1000
Steps = tuple[str, ...]
"""Each is one of STEPS."""
_FACTORS = {"burn": "acceleration"} | {f"slip {name}": f"{name} sideslip" for name in HEXSIDES}


class Budgets(NamedTuple):
    acceleration: int
    manoeuvre: int
    sideslip: tuple[int, ...]

    @property
    def pushes(self) -> dict[str, int]:
        return dict(zip(PUSHES, (self.acceleration, *self.sideslip), strict=True))


ADRIFT = Budgets(0, 0, (0, 0, 0, 0, 0))


class Plot(NamedTuple):
    """Where a list of steps leads, and what is left to spend."""

    shift: Hex
    facing: int
    left: Budgets


@lru_cache(maxsize=1 << 14)
def write_steps(steps: Steps) -> str:
    runs = ((step, len(list(run))) for step, run in groupby(steps))
    return ", ".join(f"{step} {count}" if count > 1 or step == "burn" else step for step, count in runs) or "coast"


@lru_cache(maxsize=1 << 10)
def read_steps(order: str) -> Steps:
    steps: list[str] = []
    for part in filter(None, map(str.strip, re.split("[,;]", order.lower()))):
        found = re.fullmatch(r"(?:turn )?(.*?) ?([0-9]{1,3})?", part)
        name, count = found.groups("1") if found else (part, "1")
        name = re.sub(r"(fore|aft) ", r"\1-", name)
        if name in ("slip aft", "brake"):
            raise IllegalOrder("There is no brake and no aft sideslip: to slow down, turn and burn.")
        if name not in (*STEPS, "coast"):
            raise IllegalOrder(f"'{part}' is not a step of a plot. {suggest(name, (*STEPS, 'coast'))}")
        if name != "coast":
            steps += [name] * int(count)
    if len(steps) > MOST_STEPS:
        raise IllegalOrder(f"A plot has at most {MOST_STEPS} steps.")
    if not order.strip():
        raise IllegalOrder("Give a plot such as 'port, burn 2', or 'coast'.")
    return tuple(steps)


@lru_cache(maxsize=1 << 16)
def fly(steps: Steps, budgets: Budgets, facing: int) -> Plot:
    """Follow a plot step by step, refusing one that overspends."""
    turns = sum(step in TURNS for step in steps)
    if turns > budgets.manoeuvre:
        raise IllegalOrder(f"That plot needs {turns} manoeuvring points, and the ship has {budgets.manoeuvre}.")
    left = []
    for push, budget in budgets.pushes.items():
        if (spent := steps.count(push)) > budget:
            raise IllegalOrder(f"That plot needs {spent} {_FACTORS[push]}, and the ship has {budget}.")
        left.append(budget - spent)
    q = r = 0
    for step in steps:
        if step in TURNS:
            facing = (facing + TURNS[step]) % 6
        else:
            dq, dr = DIRECTIONS[(facing + PUSHES[step]) % 6]
            q, r = q + dq, r + dr
    return Plot((q, r), facing, Budgets(left[0], budgets.manoeuvre - turns, tuple(left[1:])))
