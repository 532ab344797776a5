"""Filled-in record sheets, as tables."""

from typing import Any

from game.engine.checks import signed
from game.rules.bands.cepheus.sheet import SYSTEMS, CepheusShip
from game.rules.bands.sheets import SheetShip
from game.rules.vector.board import VectorBoard
from game.rules.vector.classes import INTEGRITY_PER_HIT
from game.rules.vector.sheet import VectorShip
from game.space.hexes import FACINGS

Grid = list[list[Any]]
"""A table, headings first."""


def _vector_sheet(ship: VectorShip, board: VectorBoard, index: int) -> list[Grid]:
    design, crew, fleet = ship.design, ship.crew, board.fleet
    armour, sensors = design.armour, design.sensors
    return [
        [
            ["Starts at", "Marker", "Facing", "Acceleration", "Manoeuvre", "Sideslip", "Size", "Armour f/s/a"],
            [
                fleet.position_of(index),
                fleet.marker_of(index),
                FACINGS[fleet.facing[index]],
                design.acceleration,
                design.manoeuvre,
                "/".join(map(str, design.sideslip)),
                design.size,
                f"{armour.fore}/{armour.side}/{armour.aft}",
            ],
        ],
        [
            ["Tactics", "Leader", "Gunnery", "Sensor Ops", "Engineering", "Sensors, step, locks", "Jamming", "Stores"],
            [
                crew.tactics,
                crew.leader,
                crew.gunnery,
                crew.sensor_ops,
                crew.engineering,
                f"{signed(sensors.rating)}, {sensors.step}, {sensors.locks}",
                sensors.jamming,
                ", ".join(ship.stores()),
            ],
        ],
        [
            ["Component", "Hits", "Integrity", "Damage taken"],
            *(
                [
                    each.name,
                    f"{each.inoperative // INTEGRITY_PER_HIT}/{each.destroyed // INTEGRITY_PER_HIT}",
                    f"{each.inoperative}/{each.destroyed}",
                    "",
                ]
                for each in ship.components
            ),
        ],
        [
            ["Gun", "Mount", "Damage", "Penetration", "Short/medium/long"],
            *(
                [gun.name, gun.mount, gun.damage, gun.penetration, "/".join(map(str, gun.ranges))]
                for gun in design.guns
            ),
        ],
    ]


def _cepheus_sheet(ship: CepheusShip) -> list[Grid]:
    design = ship.design
    stores = [f"{count} {kind} missiles" for kind, count in ship.missiles.items()] + [f"{ship.sand} sand"] * bool(
        ship.sand
    )
    return [
        [
            ["Space", "Tons", "Hull", "Structure", "Armour", "Thrust", "Jump", "Electronics"],
            [
                ship.space,
                design.tons,
                ship.hull,
                ship.structure,
                ship.armour,
                design.thrust,
                design.jump,
                design.electronics,
            ],
        ],
        [
            ["Crew", "Stores"],
            [
                ", ".join(f"{n} {post}" for post, n in design.posts.items()),
                ", ".join([*stores, *design.screens, *design.fittings]),
            ],
        ],
        [
            ["System", "Hits taken"],
            *([name, ""] for name in ("hull", "structure", "armour", *SYSTEMS)),
            *([f"{mount.count} × {mount.title}", ""] for mount in design.mounts),
        ],
    ]


def _tracks_sheet(ship: SheetShip) -> list[Grid]:
    tracks = ([name.capitalize(), most, ""] for name, most in ship.design.tracks.items())
    return [
        [
            [f"Starts in space {ship.space}, with crew skill {ship.skill}"],
            *([line] for line in ship.design.particulars),
        ],
        [["Track", "Full", "Damage taken"], *tracks],
    ]


def record_sheet(board: Any, index: int) -> list[Grid]:
    ship = board.ships[index]
    if isinstance(ship, SheetShip):
        return _tracks_sheet(ship)
    return _vector_sheet(ship, board, index) if isinstance(ship, VectorShip) else _cepheus_sheet(ship)
