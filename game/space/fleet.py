"""Where every unit is and how it can fly: numpy arrays with a row for each."""

from collections.abc import Mapping, Sequence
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


class Fleet:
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
        self._budgets = [Budgets(row["acceleration"], row["manoeuvre"], tuple(row["sideslip"])) for row in rows]
        """The last three columns again, in the form that is quick to look up."""

    def __copy__(self) -> "Fleet":
        twin = object.__new__(Fleet)
        twin.__dict__.update({name: column.copy() for name, column in self.__dict__.items()})
        return twin

    def row(self, unit: int) -> dict[str, Any]:
        return {name: getattr(self, name)[unit].tolist() for name in _COLUMNS}

    def add(self, position: Hex, velocity: Hex, facing: int) -> None:
        for name, shape in _COLUMNS.items():
            setattr(self, name, np.concatenate([getattr(self, name), np.zeros((1, *shape), np.int64)]))
        self._budgets.append(ADRIFT)
        self.place(-1, position, velocity, facing)

    def place(self, unit: int, position: Hex, velocity: Hex, facing: int) -> None:
        self.position[unit] = position
        self.facing[unit] = facing
        self.thrust[unit] = 0
        self.marker[unit] = position[0] + velocity[0], position[1] + velocity[1]

    # These are called so often that they take items by their flat place, which is half the work.

    def position_of(self, unit: int) -> Hex:
        return self.position.item(2 * unit), self.position.item(2 * unit + 1)

    def marker_of(self, unit: int) -> Hex:
        return self.marker.item(2 * unit), self.marker.item(2 * unit + 1)

    def behind(self, unit: int) -> Hex:
        """Where it was a turn ago, if it has coasted since."""
        q, r = self.position_of(unit)
        dq, dr = self.velocity_of(unit)
        return q - dq, r - dr

    def velocity_of(self, unit: int) -> Hex:
        marker = self.marker.item
        position = self.position.item
        return marker(2 * unit) - position(2 * unit), marker(2 * unit + 1) - position(2 * unit + 1)

    def range(self, unit: int, other: int) -> int:
        item = self.position.item
        distance: int = length(item(2 * other) - item(2 * unit), item(2 * other + 1) - item(2 * unit + 1))
        return distance

    def relative(self, unit: int, other: int) -> tuple[Hex, Hex]:
        """A unit's marker and velocity as another sees them."""
        ours = 2 * unit
        theirs = 2 * other
        marker = self.marker.item
        q = marker(ours) - marker(theirs)
        r = marker(ours + 1) - marker(theirs + 1)
        position = self.position.item
        return (q, r), (q - position(ours) + position(theirs), r - position(ours + 1) + position(theirs + 1))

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
        changes = self.plotted(unit, plot)
        self.marker[unit, 0], self.marker[unit, 1] = changes["marker"]
        self.thrust[unit, 0], self.thrust[unit, 1] = changes["thrust"]
        self.facing[unit] = changes["facing"]
        self.unspent[unit] = changes["unspent"]

    def move(self, present: Sequence[bool]) -> None:
        """Every counter on the board goes to its marker at once, and each marker one velocity further on."""
        velocity = (self.marker - self.position) * np.array(present)[:, None]
        self.position += velocity
        self.marker += velocity
        self.thrust.fill(0)
