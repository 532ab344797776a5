"""A Cepheus class in the ship editor, pictured with its weapons' ranges."""

from functools import partial

from game.drawing.rect import Rect
from game.rules.bands.cepheus.classes import CepheusClass
from game.rules.bands.cepheus.weapons import BANDS, WEAPONS
from game.screens.controls import Controls
from game.screens.workshop.form import Form
from game.screens.workshop.ship_pages import Pages, ShipPages

_NEW_MOUNT = {"weapons": ["beam laser", "beam laser", "beam laser"]}


class CepheusPages(ShipPages[CepheusClass]):
    def pages(self) -> Pages:
        flight = partial(self.plain_fields, but=("tons", "armour", "sand"))
        return {"Flight": flight, "Hull": self._hull, "Guns": self._guns}

    def _hull(self, form: Form) -> None:
        design = self.design
        form.number("Tons", ("tons",), design.tons, 50)
        form.number("Hull", ("hull",), design.full_hull)
        form.number("Structure", ("structure",), design.full_structure)
        form.number("Armour", ("armour",), design.armour)
        form.number("Smart missiles", ("missiles", "smart"), design.missiles.get("smart", 0), 12)
        form.number("Sand", ("sand",), design.sand, 20)
        for post in ("gunner", "engineer", "marine"):
            count = design.posts.get(post, 0)
            fewer = partial(form.draft.set, ("crew",), design.posts | {post: count - 1})
            more = partial(form.draft.set, ("crew",), design.posts | {post: count + 1})
            form.between(f"{post.capitalize()}s", count, fewer, more)

    def _guns(self, form: Form) -> None:
        mounts = self.design.mounts
        item = self.editor.open_item(form, "gun", ("mounts",), len(mounts), _NEW_MOUNT)
        if item is None:
            return
        mount = mounts[item]
        place = ("mounts", item)
        in_a_bay = mount.kind == "bay"
        fitting = [
            name for name, each in WEAPONS.items() if (each.bay_dice if in_a_bay else each.turret_dice) is not None
        ]
        form.number("How many", (*place, "count"), mount.count)
        for slot, weapon in enumerate(mount.weapons):
            form.pick(f"Weapon {slot + 1}", (*place, "weapons", slot), weapon, fitting)

    def draw_portrait(self, ui: Controls, rect: Rect) -> None:
        self.draw_large_hull(ui, rect)
        rows = [["", *BANDS]]
        for name in dict.fromkeys(weapon for mount in self.design.mounts for weapon in mount.weapons):
            rows.append([name, *("" if dm is None else f"{dm:+d}" for dm in WEAPONS[name].range_dms)])
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                ink = ui.theme.ink if x and y else ui.theme.dim
                ui.text(cell, (rect.w * (x + 1) / 9, 260 + 30 * y), 14, ink, anchor="center")
