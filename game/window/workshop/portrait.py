"""A picture of what a class can do: its reach and arcs, its ranges, or its sheet."""

from pygame import FRect

from game.drawing.hexes.camera import Camera
from game.drawing.hexes.grid import draw_grid, hex_sprite
from game.drawing.sprites import draw_hull
from game.engine.scenario import ShipClass
from game.rules.bands.cepheus.classes import CepheusClass
from game.rules.bands.cepheus.weapons import BANDS, WEAPONS
from game.rules.bands.sheets import SimpleClass
from game.rules.vector.classes import VectorClass
from game.space.hexes import DIRECTIONS
from game.space.plot import Budgets
from game.space.reach import reach_of
from game.window.controls import Controls
from game.window.vector.arcs import draw_arcs
from game.window.vector.outlook import shade_of


def draw_portrait(ui: Controls, rect: FRect, design: ShipClass) -> None:
    ui.box(rect, ui.theme.ground)
    with ui.clipped(rect):
        if isinstance(design, VectorClass):
            _draw_reach(ui, rect, design)
        elif isinstance(design, CepheusClass):
            _draw_ranges(ui, rect, design)
        elif isinstance(design, SimpleClass):
            _draw_particulars(ui, rect, design)
    ui.text(design.title, (16, 12), 22, face="bold", width=rect.w - 32)


def _draw_reach(ui: Controls, rect: FRect, design: VectorClass) -> None:
    reach = reach_of(Budgets(design.acceleration, design.manoeuvre, design.sideslip), 0)
    camera = Camera()
    far = max([reach.shifts.radius, *(gun.ranges[-1] for gun in design.guns)])
    camera.rect = rect
    camera.frame([((q * far, r * far), 0) for q, r in DIRECTIONS], at_once=True)
    draw_grid(ui, camera)
    points = camera.points(list(set(zip(reach.shifts.q.tolist(), reach.shifts.r.tolist(), strict=True))))
    ui.stamp_all([hex_sprite(max(3, round(camera.zoom * ui.scale)), *shade_of(ui, 2, 0))] * len(points), points)
    draw_arcs(ui, camera, list(design.guns), (0, 0), 0, 0)
    draw_hull(ui, camera.point((0, 0)), design.silhouette, 0, 18, ui.theme.side(0))
    ui.text(f"{len(points)} hexes and {len(reach):,} plots in reach", (16, 44), 14, ui.theme.dim)


def _draw_ranges(ui: Controls, rect: FRect, design: CepheusClass) -> None:
    draw_hull(ui, (rect.centerx, 150), design.silhouette, 90, 60, ui.theme.side(0))
    weapons = dict.fromkeys(weapon for mount in design.mounts for weapon in mount.weapons)
    rows = [
        ["", *BANDS],
        *([name, *("" if dm is None else f"{dm:+d}" for dm in WEAPONS[name].range_dms)] for name in weapons),
    ]
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            ui.text(cell, (rect.w * (x + 1) / 9, 260 + 30 * y), 14, None if x and y else ui.theme.dim, anchor="center")


def _draw_particulars(ui: Controls, rect: FRect, design: SimpleClass) -> None:
    draw_hull(ui, (rect.centerx, 150), design.silhouette, 90, 60, ui.theme.side(0))
    tracks = ", ".join(f"{name} {most}" for name, most in design.tracks.items()).capitalize()
    for number, line in enumerate([tracks, *design.particulars]):
        ui.text(line, (rect.centerx, 260 + 30 * number), 14, anchor="center", width=rect.w - 32)
