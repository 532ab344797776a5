"""The ship editor, with a live picture of the ship's reach and arcs."""

from functools import partial
from pathlib import Path
from typing import get_args

from pygame import FRect

from game.content.catalogue import ship_from
from game.content.draft import Draft
from game.engine.scenario import ShipClass
from game.folders import asset
from game.rules.bands.cepheus.classes import ELECTRONICS, CepheusClass
from game.rules.bands.cepheus.weapons import BANDS, WEAPONS
from game.rules.vector.classes import Mount, VectorClass
from game.space.hexes import DIRECTIONS
from game.space.plot import HEXSIDES, Budgets
from game.space.reach import reach_of
from game.window.app import App
from game.window.controls import Controls
from game.window.sprites import draw_hull
from game.window.vector.arcs import draw_arcs
from game.window.vector.camera import Camera
from game.window.vector.grid import draw_grid, hex_sprite
from game.window.vector.outlook import shade_of
from game.window.workshop.form import Editor, Form

_NEW_GUN = {"name": "Turret", "mount": "turret", "damage": 150, "penetration": 80, "ranges": [4, 8, 16]}


class ShipEditor(Editor):
    pages = ("Flight", "Hull", "Guns")

    def __init__(self, app: App, text: str, path: Path) -> None:
        super().__init__(app, Draft(text, path, ship_from))
        self.gun = 0

    def draw_picture(self, ui: Controls, rect: FRect) -> None:
        design: ShipClass = self.draft.value
        ui.box(rect, ui.theme.ground)
        with ui.clipped(rect):
            if isinstance(design, VectorClass):
                self._draw_reach(ui, rect, design)
            elif isinstance(design, CepheusClass):
                self._draw_ranges(ui, rect, design)
        ui.text(design.title, (16, 12), 22, face="bold", width=rect.w - 32)

    def _draw_reach(self, ui: Controls, rect: FRect, design: VectorClass) -> None:
        reach, camera = reach_of(Budgets(design.acceleration, design.manoeuvre, design.sideslip), 0), Camera()
        far, camera.rect = max([reach.shifts.radius, *(gun.ranges[-1] for gun in design.guns)]), rect
        camera.frame([((q * far, r * far), 0) for q, r in DIRECTIONS], at_once=True)
        draw_grid(ui, camera)
        points = camera.points(list(set(zip(reach.shifts.q.tolist(), reach.shifts.r.tolist(), strict=True))))
        ui.stamp_all([hex_sprite(max(3, round(camera.zoom * ui.scale)), *shade_of(ui, 2, 0))] * len(points), points)
        draw_arcs(ui, camera, list(design.guns), (0, 0), 0, 0)
        draw_hull(ui, camera.point((0, 0)), design.silhouette, 0, 18, ui.theme.side(0))
        ui.text(f"{len(points)} hexes and {len(reach):,} plots in reach", (16, 44), 14, ui.theme.dim)

    def _draw_ranges(self, ui: Controls, rect: FRect, design: CepheusClass) -> None:
        draw_hull(ui, (rect.centerx, 150), design.silhouette, 90, 60, ui.theme.side(0))
        weapons = dict.fromkeys(weapon for mount in design.mounts for weapon in mount.weapons)
        rows = [
            ["", *BANDS],
            *([name, *("" if dm is None else f"{dm:+d}" for dm in WEAPONS[name].range_dms)] for name in weapons),
        ]
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                ui.text(
                    cell, (rect.w * (x + 1) / 9, 260 + 30 * y), 14, None if x and y else ui.theme.dim, anchor="center"
                )

    def fill(self, form: Form) -> None:
        design = self.draft.value
        if self.page == "Flight":
            form.words("Title", ("title",), design.title)
            form.pick("Silhouette", ("silhouette",), design.silhouette, list(asset("silhouettes")))
        self._fill_vector(form, design) if isinstance(design, VectorClass) else self._fill_cepheus(form, design)

    def _choose_gun(self, form: Form, key: str, count: int, new: dict[str, object]) -> bool:
        self.gun %= max(1, count)
        remove = (lambda: self.draft.set((key, self.gun), None)) if count else None
        form.buttons({"Add a gun": lambda: self.draft.set((key, count), new), "Remove it": remove})
        if count:
            form.between(
                "Gun",
                f"{self.gun + 1} of {count}",
                lambda: setattr(self, "gun", self.gun - 1),
                lambda: setattr(self, "gun", self.gun + 1),
            )
        return bool(count)

    def _fill_vector(self, form: Form, design: VectorClass) -> None:
        if self.page == "Flight":
            for key in ("acceleration", "manoeuvre"):
                form.number(key.capitalize(), (key,), getattr(design, key))
            form.figures([f"Slip {name}" for name in HEXSIDES], ("sideslip",), design.sideslip)
        elif self.page == "Hull":
            form.figures(("Hits to disable", "Hits to destroy"), ("hits",), design.hits, 25)
            form.number("Size", ("size",), design.size)
            for table, keys, step in (
                ("armour", ("fore", "side", "aft"), 5),
                ("sensors", ("rating", "step", "locks", "jamming"), 1),
            ):
                for key in keys:
                    form.number(f"{table.capitalize()} {key}", (table, key), getattr(getattr(design, table), key), step)
        elif self._choose_gun(form, "guns", len(design.guns), _NEW_GUN):
            gun, place = design.guns[self.gun], ("guns", self.gun)
            form.words("Name", (*place, "name"), gun.name)
            form.pick("Mount", (*place, "mount"), gun.mount, get_args(Mount))
            for key in ("damage", "penetration"):
                form.number(key.capitalize(), (*place, key), getattr(gun, key), 10)
            form.figures(("Short range", "Medium range", "Long range"), (*place, "ranges"), gun.ranges)

    def _fill_cepheus(self, form: Form, design: CepheusClass) -> None:
        if self.page == "Flight":
            for key in ("thrust", "jump", "computer"):
                form.number(key.capitalize(), (key,), getattr(design, key))
            form.pick("Electronics", ("electronics",), design.electronics, list(ELECTRONICS))
        elif self.page == "Hull":
            form.number("Tons", ("tons",), design.tons, 50)
            for key in ("hull", "structure", "armour"):
                form.number(key.capitalize(), (key,), getattr(design, f"full_{key}", design.armour))
            form.number("Smart missiles", ("missiles", "smart"), design.missiles.get("smart", 0), 12)
            form.number("Sand", ("sand",), design.sand, 20)
            for post in ("gunner", "engineer", "marine"):
                count = design.posts.get(post, 0)
                steps = (partial(self.draft.set, ("crew",), design.posts | {post: count + way}) for way in (-1, 1))
                form.between(f"{post.capitalize()}s", count, *steps)
        elif self._choose_gun(form, "mounts", len(design.mounts), {"weapons": ["beam laser"] * 3}):
            mount, place = design.mounts[self.gun], ("mounts", self.gun)
            fitting = [
                name
                for name, each in WEAPONS.items()
                if (each.bay_dice if mount.kind == "bay" else each.turret_dice) is not None
            ]
            form.number("How many", (*place, "count"), mount.count)
            for slot, weapon in enumerate(mount.weapons):
                form.pick(f"Weapon {slot + 1}", (*place, "weapons", slot), weapon, fitting)
