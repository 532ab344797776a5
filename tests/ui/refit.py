"""A small form, for the tests of forms."""

from functools import partial

from game.screens import forms
from game.screens.app import Screen
from game.ui.parts import page
from game.ui.widgets import button

PORTS = [*(f"Port {number}" for number in range(20)), "Zoë's Rest"]


class Refit(Screen):
    name = "Count"
    tons = 100
    port = PORTS[0]
    saved = None

    def save(self):
        self.saved = self.name, self.tons

    def view(self, room):
        return page(
            "Refit",
            forms.words("Name", self.name, partial(setattr, self, "name")),
            forms.figure("Tons", self.tons, partial(setattr, self, "tons"), (10, 500), 10),
            forms.one_of(self.app, "Home port", self.port, PORTS, partial(setattr, self, "port")),
            foot=button("Save", "Save", self.save, key="Enter", kind="primary"),
        )
