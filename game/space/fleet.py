"""Where every unit is and how it can fly: numpy arrays with a row for each."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from game.space.hexes import Hex, Ints, length
from game.space.plot import ADRIFT, Budgets, Plot
from game.space.reach import Reach, reach_of

_COLUMNS: dict[str, tuple[int, ...]] = {
    "position": (2,),
    "marker": (2,),
    "thrust": (2,),
    "facing": (),
    "unspent": (),
    "acceleration": (),
    "manoeuvre": (),
    "sideslip": (5,),
}


def hexes_of(rows: Ints) -> list[Hex]:
    return [(q, r) for q, r in rows.tolist()]


class Fleet:
    """Change it only through its methods, which keep the arrays and the plain lists alike."""

    position: Ints
    marker: Ints  # where the counter will be after the next move
    thrust: Ints  # how far this turn's plot has shifted the marker
    facing: Ints
    unspent: Ints  # manoeuvring points that the last plot left
    acceleration: Ints
    manoeuvre: Ints
    sideslip: Ints

    def __init__(self, rows: Sequence[Mapping[str, Any]] = ()) -> None:
        for name, shape in _COLUMNS.items():
            setattr(self, name, np.array([row[name] for row in rows], np.int64).reshape(len(rows), *shape))
        # Some columns again, in the form that is quick to look up one unit at a time.
        self.positions = hexes_of(self.position)
        self.markers = hexes_of(self.marker)
        self._budgets = [Budgets(row["acceleration"], row["manoeuvre"], tuple(row["sideslip"])) for row in rows]

    def __copy__(self) -> "Fleet":
        twin = object.__new__(Fleet)
        twin.__dict__.update({name: column.copy() for name, column in self.__dict__.items()})
        return twin

    def row(self, unit: int) -> dict[str, Any]:
        return {name: getattr(self, name)[unit].tolist() for name in _COLUMNS}

    def add(self, position: Hex, velocity: Hex, facing: int) -> None:
        for name, shape in _COLUMNS.items():
            setattr(self, name, np.concatenate([getattr(self, name), np.zeros((1, *shape), np.int64)]))
        self.positions.append(position)
        self.markers.append(position)
        self._budgets.append(ADRIFT)
        self.place(-1, position, velocity, facing)

    def place(self, unit: int, position: Hex, velocity: Hex, facing: int) -> None:
        self.put(unit, position, (position[0] + velocity[0], position[1] + velocity[1]))
        self.facing[unit] = facing
        self.thrust[unit] = 0

    def put(self, unit: int, position: Hex, marker: Hex) -> None:
        self.position[unit] = position
        self.marker[unit] = marker
        self.positions[unit] = tuple(self.position[unit].tolist())
        self.markers[unit] = tuple(self.marker[unit].tolist())

    def position_of(self, unit: int) -> Hex:
        return self.positions[unit]

    def marker_of(self, unit: int) -> Hex:
        return self.markers[unit]

    def behind(self, unit: int) -> Hex:
        """Where it was a turn ago, if it has coasted since."""
        q, r = self.position_of(unit)
        dq, dr = self.velocity_of(unit)
        return q - dq, r - dr

    def velocity_of(self, unit: int) -> Hex:
        q, r = self.positions[unit]
        marker_q, marker_r = self.markers[unit]
        return marker_q - q, marker_r - r

    def range(self, unit: int, other: int) -> int:
        q, r = self.positions[unit]
        other_q, other_r = self.positions[other]
        distance: int = length(other_q - q, other_r - r)
        return distance

    def marker_ranges(self, unit: int, others: Iterable[int]) -> dict[int, int]:
        """How far the marker of each of some others is from a unit's."""
        markers = self.markers
        q, r = markers[unit]
        return {other: length(markers[other][0] - q, markers[other][1] - r) for other in others}

    def relative(self, unit: int, other: int) -> tuple[Hex, Hex]:
        """A unit's marker and velocity as another sees them."""
        q, r = self.markers[unit]
        other_q, other_r = self.markers[other]
        q -= other_q
        r -= other_r
        from_q, from_r = self.positions[unit]
        other_q, other_r = self.positions[other]
        return (q, r), (q - from_q + other_q, r - from_r + other_r)

    def budgets(self, unit: int) -> Budgets:
        return self._budgets[unit]

    def set_budgets(self, unit: int, budgets: Budgets) -> None:
        if budgets != self._budgets[unit]:
            self._budgets[unit] = budgets
            self.acceleration[unit], self.manoeuvre[unit], self.sideslip[unit] = budgets

    def reach(self, unit: int) -> Reach:
        return reach_of(self._budgets[unit], self.facing.item(unit))

    def plotted(self, unit: int, plot: Plot) -> dict[str, Any]:
        """What a plot would change in a unit's row."""
        q, r = self.marker_of(unit)
        dq, dr = plot.shift
        return {"marker": [q + dq, r + dr], "thrust": [dq, dr], "facing": plot.facing, "unspent": plot.left.manoeuvre}

    def plot(self, unit: int, plot: Plot) -> None:
        q, r = self.markers[unit]
        dq, dr = plot.shift
        self.marker[unit, 0], self.marker[unit, 1] = self.markers[unit] = q + dq, r + dr
        self.thrust[unit, 0], self.thrust[unit, 1] = dq, dr
        self.facing[unit] = plot.facing
        self.unspent[unit] = plot.left.manoeuvre

    def move(self, present: Sequence[bool]) -> None:
        """Every counter on the board goes to its marker at once, and each marker one velocity further on."""
        velocity = self.marker - self.position
        if not all(present):
            velocity *= np.array(present)[:, None]
        self.position += velocity
        self.marker += velocity
        self.thrust.fill(0)
        self.positions = hexes_of(self.position)
        self.markers = hexes_of(self.marker)
