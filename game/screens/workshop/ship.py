"""The ship editor, with a live picture of what the ship can do."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import get_args

from game.content.catalogue import built_in_classes
from game.content.reading import Place
from game.fleet.refitting import ClassDraft
from game.folders import asset
from game.people.skills import Post
from game.rules.bands.cepheus.classes import MOST_CREW, CepheusClass
from game.rules.bands.cepheus.weapons import WEAPONS
from game.rules.bands.narrative.classes import NarrativeClass
from game.rules.vector.classes import VectorClass
from game.screens import forms
from game.screens.app import App
from game.screens.dialogs import Option, Picker
from game.screens.sharing import share_button
from game.screens.workshop.editor import Editor
from game.screens.workshop.form import Form
from game.screens.workshop.portraits import portrait_of
from game.sharing.parcels import ship_parcel
from game.ui.nodes import Node
from game.ui.parts import choice, labelled
from game.ui.room import Room
from game.ui.widgets import Child, button, row, text
from game.words import sentence_case

_NEW_ITEMS: dict[str, tuple[str, object]] = {
    "guns": ("gun", {"name": "Turret", "mount": "turret", "damage": 150, "penetration": 80, "ranges": [4, 8, 16]}),
    "mounts": ("gun", {"weapons": ["beam laser", "beam laser", "beam laser"]}),
    "crew": ("member", {"station": "gunnery"}),
    "weapons": ("weapon", {"name": "Cannon", "damage": 4}),
}
_STEPS = {
    "vector": {"hits": 25, "armour": 5, "damage": 10, "penetration": 10},
    "cepheus": {"tons": 50, "sand": 20, "missiles": 12},
}
_AT_POST = {"sensors": "Sensor operators", "security": "Security"}  # where an "s" does not make the plural
MOST_CRAFT = 50  # of one class


def _weapons_for(mount: str) -> list[str]:
    dice = {name: each.bay_dice if mount == "bay" else each.turret_dice for name, each in WEAPONS.items()}
    return sorted(name for name in WEAPONS if dice[name] is not None)


class ShipEditor(Editor):
    def __init__(self, app: App, text: str, path: Path) -> None:
        super().__init__(app, ClassDraft(text, path))
        self.form = Form(app, self.draft, _STEPS.get(self.draft.value.rules))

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
                elsewhere = "tons", "armour", "screens", "fittings", "backups", "cargo", "sand", "missiles", "crew"
                return {
                    "Flight": partial(self._first_page, *elsewhere),
                    "Hull": partial(self._cepheus_hull, design),
                    "Stores": partial(self._cepheus_stores, design),
                    "Crew": partial(self._cepheus_crew, design),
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

    def _names(self) -> Child:
        """The first field names the ship. Only a ship that has a name apart from its class's needs a second."""
        condition = self.draft.value.condition
        if condition and condition.name:
            rename = partial(self.draft.enter, ("condition", "name"))
            return forms.words("Name", condition.name, rename), self.form.line("Class", ("title",))
        return self.form.line("Name", ("title",))

    def _first_page(self, *elsewhere: str) -> Child:
        return (
            self._names(),
            self.form.pick("Silhouette", ("silhouette",), sorted(asset("silhouettes"))),
            self.form.lines((), but=("title", "silhouette", "notes", *elsewhere)),
            self.form.lines((), "notes"),
        )

    def _list(self, key: str, names: list[str], lines_of: Callable[[Place], Child]) -> Child:
        noun, new = _NEW_ITEMS[key]
        add = button(f"Add a {noun}", f"Add a {noun}", partial(self.form.add, (key,), new))
        return row(add), self.form.items(noun, (key,), names, lines_of)

    def _cepheus_hull(self, design: CepheusClass) -> Child:
        return (
            self.form.lines((), "tons"),
            self.form.number("Hull", ("hull",), usual=design.full_hull),
            self.form.number("Structure", ("structure",), usual=design.full_structure),
            self.form.lines((), "armour", "screens", "fittings", "backups"),
        )

    def _cepheus_stores(self, design: CepheusClass) -> Child:
        return (
            self.form.lines((), "cargo"),
            self.form.number("Fuel", ("fuel",), usual=design.full_fuel),
            self.form.lines((), "sand", "missiles"),
            self._craft(design),
        )

    def _craft(self, design: CepheusClass) -> Child:
        classes = built_in_classes(design.rules)

        def carry(name: str, count: float) -> None:
            self.draft.enter(("craft", name), count or None)

        def line(name: str, count: int) -> Node:
            title = classes[name].title if name in classes else sentence_case(name)
            return forms.figure(f"{title} craft", count, partial(carry, name), (0, MOST_CRAFT))

        def offer() -> None:
            small = {name: each for name, each in classes.items() if isinstance(each, CepheusClass) and each.tons < 100}
            options = [
                Option(each.title, each.notes, partial(carry, name, design.craft.get(name, 0) + 1))
                for name, each in small.items()
            ]
            self.app.open(Picker(self.app, "Carry a craft", options))

        return [line(*each) for each in design.craft.items()], row(button("Carry a craft", "Carry a craft", offer))

    def _cepheus_crew(self, design: CepheusClass) -> Child:
        def hire(post: str, count: float) -> None:
            self.draft.enter(("crew",), design.posts | {post: count})  # a class that lists no crew has the usual one

        return [
            forms.figure(
                _AT_POST.get(post, f"{post.capitalize()}s"),
                design.posts.get(post, 0),
                partial(hire, post),
                (0, MOST_CREW),
            )
            for post in get_args(Post)
        ]

    def _mount(self, place: Place) -> Child:
        mount = self.draft.value_at(place)
        weapons = *place, "weapons"

        def rebuild(kind: str) -> None:
            fitting = _weapons_for(kind)
            kept = [each if each in fitting else fitting[0] for each in mount.weapons]
            self.draft.enter_all({(*place, "kind"): kind, weapons: kept[:1] if kind == "bay" else kept})

        def resize(size: int) -> None:
            self.draft.enter(weapons, [mount.weapons[min(slot, len(mount.weapons) - 1)] for slot in range(size)])

        slots = range(len(mount.weapons))
        sizes = choice("Size", {"Single": 1, "Double": 2, "Triple": 3}, len(slots), resize)
        return (
            self.form.number("How many", (*place, "count")),
            forms.one_of(self.app, "Kind", mount.kind, ("turret", "fixed", "bay"), rebuild),
            None if mount.kind == "bay" else labelled("Size", sizes),
            [self.form.pick(f"Weapon {slot + 1}", (*weapons, slot), _weapons_for(mount.kind)) for slot in slots],
        )
