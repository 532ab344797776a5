"""A small form, for the tests of forms."""

from functools import partial

from game.screens import forms
from game.screens.app import Screen
from game.ui.parts import page
from game.ui.widgets import button, column

PORTS = [*(f"Port {number}" for number in range(20)), "Zoë's Rest"]
LONG_NAME = "Alexander Jamison"  # which moves the lines beneath it


class Refit(Screen):
    name = "Count"
    tons = 100
    port = PORTS[0]
    notes = ""
    saved = None

    def save(self):
        self.saved = self.name, self.tons

    def view(self, room):
        return page(
            "Refit",
            forms.words("Name", self.name, partial(setattr, self, "name")),
            column(height=60) if self.name == LONG_NAME else None,
            forms.figure("Tons", self.tons, partial(setattr, self, "tons"), (10, 5000), 10),
            forms.one_of(self.app, "Home port", self.port, PORTS, partial(setattr, self, "port")),
            forms.words("Notes", self.notes, partial(setattr, self, "notes"), longest=500),
            foot=button("Save", "Save", self.save, key="Enter", kind="primary"),
        )
