"""The picture of a class in the ship editor: its reach and arcs, its weapons' ranges, or its damage tracks."""

from game.drawing.hexes.camera import Camera
from game.drawing.hexes.grid import draw_grid
from game.drawing.sprites import draw_hull
from game.engine.scenario import ShipClass
from game.play.drafting.outlook import Shade
from game.rules.bands.cepheus.classes import CepheusClass
from game.rules.bands.cepheus.weapons import BANDS, WEAPONS, WeaponName
from game.rules.bands.sheets import SimpleClass
from game.rules.vector.classes import VectorClass
from game.screens.stage.vector.arcs import Arcs
from game.screens.stage.vector.shading import shaded_hex
from game.space.hexes import DIRECTIONS
from game.space.plot import Budgets
from game.space.reach import reach_of
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.widgets import Child, board, column, grid, heading, text

LARGEST_HULL = 150  # its radius


def portrait_of(design: ShipClass) -> Child:
    match design:
        case VectorClass():
            return _reach_and_arcs(design)
        case CepheusClass():
            weapons = dict.fromkeys(weapon for mount in design.mounts for weapon in mount.weapons)
            return _hull(design), map(_ranges, weapons)
        case SimpleClass():
            tracks = _tiles({name: str(length) for name, length in design.tracks.items()})
            return _hull(design), tracks, column(map(text, design.particulars), gap=2)
    return _hull(design)


def _hull(design: ShipClass) -> Node:
    def draw(easel: Easel) -> None:
        radius = min(LARGEST_HULL, min(easel.area.size) / 3)
        draw_hull(easel, easel.area.center, design.silhouette, 90, radius, easel.theme.side(0))

    return board("board", f"The ship's silhouette: {design.silhouette}", draw, grow=1, height=120)


def _tiles(figures: dict[str, str]) -> Node:
    tiles = [
        column(text(name.capitalize(), "dim"), text(figure, face="bold"), gap=0, pad=6, fill="panel")
        for name, figure in figures.items()
    ]
    return grid(tiles, least=80, gap=4)


def _ranges(weapon: WeaponName) -> Node:
    modifiers = ("No shot" if dm is None else f"{dm:+d}" for dm in WEAPONS[weapon].range_dms)
    title = heading(f"{weapon.capitalize()}: to hit at each range", 2, size=14)
    return column(title, _tiles(dict(zip(BANDS, modifiers, strict=True))), gap=4)


def _reach_and_arcs(design: VectorClass) -> Child:
    reach = reach_of(Budgets(design.acceleration, design.manoeuvre, design.sideslip), 0)
    hexes = list(set(zip(reach.shifts.q.tolist(), reach.shifts.r.tolist(), strict=True)))
    far = max([reach.shifts.radius, *(gun.ranges[-1] for gun in design.guns)])

    def draw(easel: Easel) -> None:
        camera = Camera()
        camera.rect = easel.area
        camera.frame([((q * far, r * far), 0) for q, r in DIRECTIONS], at_once=True)
        draw_grid(easel, camera)
        easel.stamp_all(shaded_hex(easel.theme, Shade()), camera.points(hexes), max(1.5, camera.zoom / 2))
        Arcs(camera, list(design.guns), (0, 0), 0, 0).draw(easel)
        draw_hull(easel, camera.point((0, 0)), design.silhouette, 0, 18, easel.theme.side(0))

    guns = [f"{gun.name} has a {gun.mount} mount, and reaches {gun.ranges[-1]} hexes." for gun in design.guns]
    return (
        text(f"{len(hexes)} hexes and {len(reach):,} plots in reach", "dim"),
        board("board", "The ship's reach and its guns' arcs", draw, guns, grow=1, height=240),
    )
