"""The ship editor, with a live picture of the ship's reach and arcs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct
from pygame import FRect

from game.content.catalogue import ship_from
from game.content.draft import Draft
from game.folders import asset
from game.rules.bands.cepheus.classes import CepheusClass
from game.rules.bands.cepheus.weapons import WEAPONS
from game.rules.vector.classes import VectorClass
from game.space.plot import HEXSIDES
from game.window.app import App
from game.window.controls import Controls
from game.window.workshop.editor import Editor
from game.window.workshop.form import Form
from game.window.workshop.portrait import draw_portrait

_NEW_GUN = {"name": "Turret", "mount": "turret", "damage": 150, "penetration": 80, "ranges": [4, 8, 16]}
_NEW_ITEMS: dict[str, tuple[str, dict[str, Any]]] = {
    "crew": ("member", {"station": "gunnery"}),
    "weapons": ("weapon", {"name": "Cannon", "damage": 4}),
}


class ShipEditor(Editor):
    def __init__(self, app: App, text: str, path: Path) -> None:
        super().__init__(app, Draft(text, path, ship_from))

    def draw_picture(self, ui: Controls, rect: FRect) -> None:
        draw_portrait(ui, rect, self.draft.value)

    def pages(self) -> dict[str, Callable[[Form], None]]:
        if isinstance(self.draft.value, VectorClass):
            return {"Flight": self._vector_flight, "Hull": self._vector_hull, "Guns": self._vector_guns}
        design = self.draft.value
        if isinstance(design, CepheusClass):
            flight = partial(self._plain_fields, but=("tons", "armour", "sand"))
            return {"Flight": flight, "Hull": self._cepheus_hull, "Guns": self._cepheus_guns}
        tables = [key for key in design.__struct_fields__ if isinstance(getattr(design, key), Struct)]
        pages = {"Ship": partial(self._plain_fields, but=tuple(tables))}
        pages |= {"Fittings": partial(self._tables, tables)} if tables else {}
        lists = (key for key in _NEW_ITEMS if isinstance(getattr(design, key, None), tuple))
        return {**pages, **{key.capitalize(): partial(self._list, key) for key in lists}}

    def _tables(self, keys: list[str], form: Form) -> None:
        for key in keys:
            form.heading(key.upper() if len(key) < 3 else key.capitalize())
            form.fields((key,), getattr(self.draft.value, key))

    def _list(self, key: str, form: Form) -> None:
        items = getattr(self.draft.value, key)
        noun, new = _NEW_ITEMS[key]
        if (item := self.open_item(form, noun, (key,), len(items), new)) is not None:
            form.fields((key, item), items[item])

    def _plain_fields(self, form: Form, but: tuple[str, ...]) -> None:
        design = self.draft.value
        form.fields((), design, but=("silhouette", *but))
        form.pick("Silhouette", ("silhouette",), design.silhouette, list(asset("silhouettes")))

    def _vector_flight(self, form: Form) -> None:
        self._plain_fields(form, but=("armour", "sensors", "crew"))
        form.heading("Sideslip")
        form.figures([name.capitalize() for name in HEXSIDES], ("sideslip",), self.draft.value.sideslip)

    def _vector_hull(self, form: Form) -> None:
        design = self.draft.value
        form.figures(("Hits to disable", "Hits to destroy"), ("hits",), design.hits, 25)
        for face in design.armour.__struct_fields__:
            form.number(f"Armour {face}", ("armour", face), getattr(design.armour, face), 5)
        form.fields(("sensors",), design.sensors, prefix="Sensor ")
        form.heading("Crew")
        form.fields(("crew",), design.crew)

    def _vector_guns(self, form: Form) -> None:
        guns = self.draft.value.guns
        if (item := self.open_item(form, "gun", ("guns",), len(guns), _NEW_GUN)) is not None:
            gun = guns[item]
            place = ("guns", item)
            form.fields(place, gun, but=("damage", "penetration"))
            for key in ("damage", "penetration"):
                form.number(key.capitalize(), (*place, key), getattr(gun, key), 10)
            form.figures(("Short range", "Medium range", "Long range"), (*place, "ranges"), gun.ranges)

    def _cepheus_hull(self, form: Form) -> None:
        design = self.draft.value
        form.number("Tons", ("tons",), design.tons, 50)
        for key in ("hull", "structure", "armour"):
            form.number(key.capitalize(), (key,), getattr(design, f"full_{key}", design.armour))
        form.number("Smart missiles", ("missiles", "smart"), design.missiles.get("smart", 0), 12)
        form.number("Sand", ("sand",), design.sand, 20)
        for post in ("gunner", "engineer", "marine"):
            count = design.posts.get(post, 0)
            steps = (partial(self.draft.set, ("crew",), design.posts | {post: count + way}) for way in (-1, 1))
            form.between(f"{post.capitalize()}s", count, next(steps), next(steps))

    def _cepheus_guns(self, form: Form) -> None:
        mounts = self.draft.value.mounts
        if (item := self.open_item(form, "gun", ("mounts",), len(mounts), {"weapons": ["beam laser"] * 3})) is not None:
            mount = mounts[item]
            place = ("mounts", item)
            fitting = [
                name
                for name, each in WEAPONS.items()
                if (each.bay_dice if mount.kind == "bay" else each.turret_dice) is not None
            ]
            form.number("How many", (*place, "count"), mount.count)
            for slot, weapon in enumerate(mount.weapons):
                form.pick(f"Weapon {slot + 1}", (*place, "weapons", slot), weapon, fitting)
