"""A vector class in the ship editor, pictured with its reach and arcs."""

from game.drawing.hexes.camera import Camera
from game.drawing.hexes.grid import draw_grid
from game.drawing.rect import Rect
from game.drawing.sprites import draw_hull
from game.rules.vector.classes import VectorClass
from game.screens.controls import Controls
from game.screens.stage.vector.arcs import draw_arcs
from game.screens.stage.vector.outlook import shaded_hex
from game.screens.workshop.form import Form
from game.screens.workshop.ship_pages import Pages, ShipPages
from game.space.hexes import DIRECTIONS
from game.space.plot import HEXSIDES, Budgets
from game.space.reach import reach_of

_NEW_GUN = {"name": "Turret", "mount": "turret", "damage": 150, "penetration": 80, "ranges": [4, 8, 16]}


class VectorPages(ShipPages[VectorClass]):
    def pages(self) -> Pages:
        return {"Flight": self._flight, "Hull": self._hull, "Guns": self._guns}

    def _flight(self, form: Form) -> None:
        self.plain_fields(form, but=("armour", "sensors", "crew"))
        form.heading("Sideslip")
        form.figures([name.capitalize() for name in HEXSIDES], ("sideslip",), self.design.sideslip)

    def _hull(self, form: Form) -> None:
        design = self.design
        form.figures(("Hits to disable", "Hits to destroy"), ("hits",), design.hits, 25)
        for face in design.armour.__struct_fields__:
            form.number(f"Armour {face}", ("armour", face), getattr(design.armour, face), 5)
        form.fields(("sensors",), design.sensors, prefix="Sensor ")
        form.heading("Crew")
        form.fields(("crew",), design.crew)

    def _guns(self, form: Form) -> None:
        guns = self.design.guns
        item = self.editor.open_item(form, "gun", ("guns",), len(guns), _NEW_GUN)
        if item is None:
            return
        gun = guns[item]
        place = ("guns", item)
        form.fields(place, gun, but=("damage", "penetration"))
        form.number("Damage", (*place, "damage"), gun.damage, 10)
        form.number("Penetration", (*place, "penetration"), gun.penetration, 10)
        form.figures(("Short range", "Medium range", "Long range"), (*place, "ranges"), gun.ranges)

    def draw_portrait(self, ui: Controls, rect: Rect) -> None:
        design = self.design
        reach = reach_of(Budgets(design.acceleration, design.manoeuvre, design.sideslip), 0)
        far = max([reach.shifts.radius, *(gun.ranges[-1] for gun in design.guns)])
        camera = Camera()
        camera.rect = rect
        camera.frame([((q * far, r * far), 0) for q, r in DIRECTIONS], at_once=True)
        draw_grid(ui, camera)
        points = camera.points(list(set(zip(reach.shifts.q.tolist(), reach.shifts.r.tolist(), strict=True))))
        ui.stamp_all(shaded_hex(ui.theme, 2, 0), points, max(1.5, camera.zoom / 2))
        draw_arcs(ui, camera, list(design.guns), (0, 0), 0, 0)
        draw_hull(ui, camera.point((0, 0)), design.silhouette, 0, 18, ui.theme.side(0))
        ui.text(f"{len(points)} hexes and {len(reach):,} plots in reach", (16, 44), 14, ui.theme.dim)
