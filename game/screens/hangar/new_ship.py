"""Starting a ship of a built-in class."""

from game.content.catalogue import built_in_classes, load_scenario
from game.fleet.hangar import new_ship
from game.rules import RULE_SETS
from game.screens import forms
from game.screens.app import App
from game.screens.dialogs import Dialog
from game.screens.glossary import about_rules
from game.screens.hangar.ship_panel import figures_of
from game.screens.pictures import class_picture
from game.ui.nodes import Node
from game.ui.parts import labelled
from game.ui.room import Room
from game.ui.widgets import button, column, field, row, text


class NewShip(Dialog):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.name = ""
        self._choose_rules("vector")

    def _type(self, name: str) -> None:
        self.name = name

    def _choose_rules(self, rules: str) -> None:
        self.rules = rules
        self.classes = built_in_classes(rules)
        self.kind = load_scenario(RULE_SETS[rules].duel).sides[0].ships[0].ship_class

    def _choose_class(self, kind: str) -> None:
        self.kind = kind

    def _about_class(self, kind: str) -> tuple[str, str]:
        return self.classes[kind].title, self.classes[kind].notes

    def _launch(self) -> None:
        new_ship(self.rules, self.kind, self.name.strip())
        self.app.close()

    def view(self, room: Room) -> Node:
        app = self.app
        design = self.classes[self.kind]
        art = class_picture(app.theme, design, 72)
        about = column(text(design.notes), text(figures_of(design), "dim"), gap=2, grow=1, width=200)
        return self.frame(
            room,
            "A new ship",
            labelled("Name", field("Name", "Name", self.name, self._type, longest=60)),
            forms.one_of(app, "Rules", self.rules, list(RULE_SETS), self._choose_rules, about_rules),
            forms.one_of(app, "Class", self.kind, sorted(self.classes), self._choose_class, self._about_class),
            row(art, about, wrap=True),
            foot=button("Launch", "Launch", self._launch if self.name.strip() else None, key="Enter", kind="primary"),
            width=580,
            leave="Cancel",
        )
