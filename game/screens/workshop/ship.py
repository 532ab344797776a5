"""The ship editor, with a live picture of what the ship can do."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.catalogue import ship_from
from game.content.draft import Draft
from game.content.reading import Place
from game.folders import asset
from game.rules.bands.cepheus.classes import MOST_CREW, CepheusClass
from game.rules.bands.cepheus.weapons import WEAPONS
from game.rules.bands.narrative.classes import NarrativeClass
from game.rules.vector.classes import VectorClass
from game.screens import forms
from game.screens.app import App
from game.screens.sharing import share_button
from game.screens.workshop.editor import Editor
from game.screens.workshop.form import Form
from game.screens.workshop.portraits import portrait_of
from game.sharing.parcels import ship_parcel
from game.ui.room import Room
from game.ui.widgets import Child, button, row, text

_NEW_ITEMS: dict[str, tuple[str, object]] = {
    "guns": ("gun", {"name": "Turret", "mount": "turret", "damage": 150, "penetration": 80, "ranges": [4, 8, 16]}),
    "mounts": ("gun", {"weapons": ["beam laser", "beam laser", "beam laser"]}),
    "crew": ("member", {"station": "gunnery"}),
    "weapons": ("weapon", {"name": "Cannon", "damage": 4}),
}


class ShipEditor(Editor):
    def __init__(self, app: App, text: str, path: Path) -> None:
        super().__init__(app, Draft(text, path, ship_from))
        self.form = Form(app, self.draft)

    def picture(self, room: Room) -> Child:
        return portrait_of(self.draft.value), [text(warning, "thrust") for warning in self.draft.value.warnings()]

    def actions(self) -> Child:
        return share_button(self.app, lambda: ship_parcel(self.title, self.draft.text, self.draft.path))

    def pages(self) -> dict[str, Callable[[], Child]]:
        """A rule set that is not named here gets one page, with the plain fields of its class."""
        lines = self.form.lines
        match design := self.draft.value:
            case VectorClass():
                hull = "hits", "armour", "sensors", "crew"
                return {
                    "Flight": partial(self._first_page, *hull),
                    "Hull": partial(lines, (), *hull),
                    "Guns": partial(self._list, "guns", [gun.name for gun in design.guns], lines),
                }
            case CepheusClass():
                return {
                    "Flight": partial(self._first_page, "tons", "armour", "sand"),
                    "Hull": partial(self._cepheus_hull, design),
                    "Guns": partial(self._list, "mounts", [mount.title for mount in design.mounts], self._mount),
                }
            case NarrativeClass():
                return {
                    "Ship": partial(self._first_page, "deflection", "ai"),
                    "Fittings": partial(lines, (), "deflection", "ai"),
                    "Crew": partial(self._list, "crew", [member.station for member in design.crew], lines),
                    "Weapons": partial(self._list, "weapons", [weapon.name for weapon in design.weapons], lines),
                }
        return {"Ship": self._first_page}

    def _first_page(self, *elsewhere: str) -> Child:
        return (
            self.form.lines((), "title"),
            self.form.pick("Silhouette", ("silhouette",), sorted(asset("silhouettes"))),
            self.form.lines((), but=("title", "silhouette", "notes", *elsewhere)),
            self.form.lines((), "notes"),
        )

    def _list(self, key: str, names: list[str], lines_of: Callable[[Place], Child]) -> Child:
        noun, new = _NEW_ITEMS[key]
        add = button(f"Add a {noun}", f"Add a {noun}", partial(self.form.add, (key,), new))
        return row(add), self.form.items(noun, (key,), names, lines_of)

    def _cepheus_hull(self, design: CepheusClass) -> Child:
        def hire(post: str, count: float) -> None:
            self.draft.enter(("crew",), design.posts | {post: count})  # a class that lists no crew has the usual one

        return (
            self.form.lines((), "tons"),
            self.form.number("Hull", ("hull",), usual=design.full_hull),
            self.form.number("Structure", ("structure",), usual=design.full_structure),
            self.form.lines((), "armour", "sand"),
            self.form.number("Smart missiles", ("missiles", "smart")),
            [
                forms.figure(f"{post.capitalize()}s", design.posts.get(post, 0), partial(hire, post), (0, MOST_CREW))
                for post in ("gunner", "engineer", "marine")
            ],
        )

    def _mount(self, place: Place) -> Child:
        mount = self.draft.value_at(place)
        dice = {name: each.bay_dice if mount.kind == "bay" else each.turret_dice for name, each in WEAPONS.items()}
        fitting = sorted(name for name in WEAPONS if dice[name] is not None)
        slots = range(len(mount.weapons))
        weapons = [self.form.pick(f"Weapon {slot + 1}", (*place, "weapons", slot), fitting) for slot in slots]
        return self.form.number("How many", (*place, "count")), weapons
