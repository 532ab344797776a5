"""The vector game's board: record sheets, and the fleet's arrays beside them."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from msgspec import field

from game.engine.board import Board, Picture, Status
from game.engine.table import Procedure, Table
from game.rules.vector.classes import VectorClass
from game.rules.vector.lookout import Lookout
from game.rules.vector.missiles import Missile
from game.rules.vector.scenario import VectorEntry
from game.rules.vector.sheet import BRIDGE, HULL, SENSORS, VectorShip
from game.space.fleet import Fleet
from game.space.hexes import FACINGS, Hex, compass, length, straight_line
from game.space.terrain import Feature
from game.words import plural


class VectorBoard(Board[VectorShip], kw_only=True):
    PER_SHIP: ClassVar[tuple[str, ...]] = ("ships", "fleet")
    CHARACTERS_FLY: ClassVar[bool] = True

    fleet: Fleet = field(default_factory=Fleet)
    terrain: list[Feature] = []
    missiles: list[Missile] = []
    ramming: bool = False
    rolled_order: list[int] = []
    plotted_first: int | None = None
    boundary: int | None = None
    secret_plotting: bool = False
    hex_metres: float = 60.0
    turn_seconds: float = 6.0

    def add(self, side: int, entry: VectorEntry, design: VectorClass) -> None:
        self.ships.append(VectorShip.build(side, entry, design))
        self.fleet.add(entry.position, entry.velocity, FACINGS.index(entry.facing))
        self.refit(len(self.ships) - 1)

    def launch(self, carrier: int, side: int, name: str, design: VectorClass) -> int:
        """Add a craft with its carrier's position, velocity and facing. Return its index."""
        fleet = self.fleet
        self.add(side, VectorEntry(name=name, ship_class="", position=(0, 0)), design)
        fleet.place(-1, fleet.position_of(carrier), fleet.velocity_of(carrier), fleet.facing.item(carrier))
        return len(self.ships) - 1

    def sides_present(self) -> set[int]:
        """People aboard keep their side in the fight, and a ship with nobody aboard keeps none."""
        crewed = {side for ship in self.ships if ship.aboard and ship.fighting for side in ship.aboard.sides()}
        return crewed | {
            ship.side for ship in self.ships if ship.status is Status.EXPECTED or (ship.fighting and not ship.aboard)
        }

    def in_flight(self) -> list[tuple[int, int]]:
        return [(missile.owner, missile.target) for missile in self.missiles]

    @property
    def keeps_secrets(self) -> bool:
        return self.secret_plotting and self.phase == "movement"

    def sides_that_know_the_plot_of(self, index: int) -> list[int]:
        """While it is secret."""
        ship = self.ships[index]
        return [ship.side, *(side for side in ship.read_by if side != ship.side)]

    @property
    def shares_secrets(self) -> bool:
        crews = (ship.aboard.people for ship in self.ships if ship.aboard)
        return self.secret_plotting and any(
            each.psi and "telepathy" in each.psi.talents for crew in crews for each in crew
        )

    def refit(self, index: int) -> None:
        """Bring a ship's budgets, locks and tactics pool into line with its record sheet."""
        ship = self.ships[index]
        self.fleet.set_budgets(index, ship.budgets())
        if not ship.works(SENSORS):
            ship.locks = []
        if not ship.works(BRIDGE):
            ship.tactics = 0

    def lasting_terrain(self) -> list[Feature]:
        """What will still be there after this turn's move."""
        return [each for each in self.terrain if each.lasts_until is None or each.lasts_until >= self.turn]

    def offset(self, index: int, other: int) -> Hex:
        q, r = self.fleet.position_of(index)
        other_q, other_r = self.fleet.position_of(other)
        return other_q - q, other_r - r

    def range(self, index: int, other: int) -> int:
        return self.fleet.range(index, other)

    def marker_range(self, index: int, other: int) -> int:
        q, r = self.fleet.marker_of(index)
        other_q, other_r = self.fleet.marker_of(other)
        return int(length(other_q - q, other_r - r))

    def outside(self, place: Hex) -> bool:
        return self.boundary is not None and length(*place) > self.boundary

    def speed_in_words(self, velocity: Hex) -> str:
        hexes = length(*velocity)
        if not hexes:
            return "at rest"
        metres = straight_line(*velocity) * self.hex_metres / self.turn_seconds
        figure = f"{metres:,.0f}" if metres >= 10 else f"{metres:.2g}"
        return f"{plural(hexes, 'hex', 'hexes')} a turn {compass(*velocity)}, {figure} m/s"

    def report(self, index: int) -> dict[str, Any]:
        return super().report(index) | {
            "position": list(self.fleet.position_of(index)),
            "velocity": list(self.fleet.velocity_of(index)),
            "facing": FACINGS[self.fleet.facing[index]],
        }

    def place_in_words(self, index: int) -> str:
        return f"at {self.fleet.position_of(index)} facing {FACINGS[self.fleet.facing[index]]}"

    def describe(self, index: int) -> str:
        ship = self.ships[index]
        fleet = self.fleet
        acceleration, manoeuvre, sideslip = fleet.budgets(index)
        parts = [
            self.place_in_words(index),
            f"marker {fleet.marker_of(index)}: {self.speed_in_words(fleet.velocity_of(index))}",
            f"burn {acceleration}, turn {manoeuvre}, slip {'/'.join(map(str, sideslip))}",
            f"hull {ship.health_in_words}",
        ]
        parts += ship.stores()
        parts += [
            f"a missile at {each.position}, marker {each.marker}" for each in self.missiles if each.target == index
        ]
        conditions = ((part.name, ship.condition(n)) for n, part in enumerate(ship.components) if n != HULL)
        return "; ".join(parts + [f"{name} {condition}" for name, condition in conditions if condition != "sound"])

    def in_words(self, index: int, *, markers_hidden: bool = False, last_move: Hex | None = None) -> list[str]:
        """The first ship's `last_move`, if it is given, is told in place of the velocity of a hidden marker."""
        lookout = Lookout(self, self.fleet, index, hidden=0 if markers_hidden else None, last_move=last_move)
        return [
            *lookout.own_ship(),
            *lookout.objectives(),
            *lookout.other_ships(),
            *lookout.missiles(self.missiles),
            *lookout.terrain(self.terrain),
            *lookout.boundary(self.boundary),
        ]

    def surroundings(self) -> list[str]:
        ways = [
            f"{goal.text}: {goal.objective.places}, within {goal.objective.radius}"
            for goal in self.goals
            if goal.objective.places
        ]
        terrain = [
            f"{each.title} at {each.position}, radius {each.radius}, velocity {each.velocity}" for each in self.terrain
        ]
        edge = [] if self.boundary is None else [f"the boundary is {self.boundary} hexes from (0, 0)"]
        return super().surroundings() + ways + terrain + edge

    def beside_the_sheet(self, index: int) -> Picture:
        return super().beside_the_sheet(index) | self.fleet.row(index)

    @classmethod
    def from_picture(cls, picture: Picture, known: Mapping[int, VectorShip] | None = None) -> Self:
        board = super().from_picture(picture, known)
        board.fleet = Fleet(picture["ships"])
        return board


VectorTable = Table[VectorBoard]
VectorProcedure = Procedure[VectorBoard]
