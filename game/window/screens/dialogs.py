"""Small screens that open over another: settings, help, about, and a question."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import FRect

from game.errors import Refusal
from game.window.app import SMALLEST_LAYOUT, App, Screen
from game.window.controls import Action, Controls, Row, Style
from game.window.textbox import TextBox

PAD = 24
LINE = 80


class Dialog(Screen):
    dialog = True

    def frame(self, ui: Controls, title: str, width: float, height: float, leave: str = "Close") -> tuple[FRect, Row]:
        """Draw the dialog around a body of this size. Return the body, and the row beside the closing button."""
        ui.veil()
        rect = FRect(0, 0, width + 2 * PAD, height + 2 * PAD + 96)
        rect.center = ui.area.center
        ui.box(rect, ui.theme.panel, ui.theme.edge, 10)
        ui.text(title, (rect.x + PAD, rect.y + PAD - 4), 22, face="bold", width=width)
        row = Row(FRect(rect.x + PAD, rect.bottom - PAD - 36, width, 36))
        ui.button(row.take_last(120), leave, self.app.close, key="Esc")
        return FRect(rect.x + PAD, rect.y + PAD + 42, width, height), row


def labelled(ui: Controls, body: FRect, number: int, label: str, tip: str = "") -> Row:
    """A row of a form, with its label drawn."""
    row = Row(FRect(body.x, body.y + 40 * number, body.w, 32))
    place = row.take(160)
    ui.text(label, place.midleft, 14, ui.theme.dim, anchor="midleft", width=place.w)
    ui.tip(place, tip)
    return row


_ON_OFF = {"On": True, "Off": False}
_SETTINGS: dict[str, tuple[str, dict[str, Any]]] = {
    "theme": ("Theme", {"Dark": "dark", "Light, for projectors": "light"}),
    "ui_scale": ("Interface size", {"85%": 0.85, "100%": 1.0, "115%": 1.15, "135%": 1.35}),
    "full_screen": ("Full screen", _ON_OFF),
    "animation_speed": ("Animation speed", {"Slow": 0.6, "Normal": 1.0, "Fast": 2.0, "Very fast": 5.0}),
    "reduced_motion": ("Reduced motion", _ON_OFF),
    "sound": ("Sound", {"On": True, "Mute": False}),
    "foresight": ("Foresight on the map", _ON_OFF),
    "long_shots": ("Shots under 5%", {"Fire them unasked": False, "Ask me": True}),
}


class SettingsDialog(Dialog):
    def draw(self, ui: Controls) -> None:
        settings = {name: each for name, each in _SETTINGS.items() if self.app.at_home or name != "full_screen"}
        body, foot = self.frame(ui, "Settings", 480, 40 * len(settings))
        if self.app.settings.ui_scale > 1 and min(ui.area.w - SMALLEST_LAYOUT[0], ui.area.h - SMALLEST_LAYOUT[1]) < 1:
            ui.text(
                "This is the largest size that fits the window.", foot.rest.midleft, 13, ui.theme.dim, anchor="midleft"
            )
        for number, (setting, (label, options)) in enumerate(settings.items()):
            now = getattr(self.app.settings, setting)
            ui.choice(labelled(ui, body, number, label), label, options, now, partial(self.app.change, setting))


class Help(Dialog):
    """Headed paragraphs in two columns."""

    def __init__(self, app: App, title: str, topics: Sequence[tuple[str, str]]) -> None:
        super().__init__(app)
        self.title = title
        self.topics = topics

    def draw(self, ui: Controls) -> None:
        width = 470
        half = (len(self.topics) + 1) // 2
        columns = (self.topics[:half], self.topics[half:])
        height = max(sum(ui.measure(text, 13, width=width)[1] + 30 for _, text in column) for column in columns)
        body, _ = self.frame(ui, self.title, 2 * width + 30, height)
        for number, column in enumerate(columns):
            x, y = body.x + number * (width + 30), body.y
            for heading, text in column:
                ui.text(heading, (x, y), 14, ui.theme.accent, "bold", width=width)
                y = ui.text(text, (x, y + 20), 13, width=width, wrap=True).bottom + 10
        ui.keys["F1"] = ui.keys["Enter"] = self.app.close


ABOUT = (
    (
        "Sideslip: Variant Rules",
        "A tactical board game of vector movement. Its code and art are under the MIT licence.",
    ),
    (
        "Where the rules come from",
        "The vector game follows the starship combat of the MegaTraveller wiki. Range-band combat follows the "
        "Cepheus Engine System Reference Document, a light Traveller, Cat and Canary, or Void Drifters. "
        "House rulings are marked in the rulebooks.",
    ),
    (
        "Trademarks",
        'Cepheus Engine and Samardan Press are trademarks of Jason "Flynn" Kemp. Sideslip is affiliated with none '
        "of the publishers of the systems that it draws on.",
    ),
)


class TextQuestion(Dialog):
    """Asks for some text. Typing replaces an old line, and adds to an old paragraph."""

    def __init__(self, app: App, title: str, text: str, answer: Callable[[str], object], longest: int = LINE) -> None:
        super().__init__(app)
        self.title = title
        self.answer = answer
        self.box = TextBox(text, longest=longest, multiline=longest > LINE)
        self._old = text
        if longest <= LINE:
            self.box.edited.select(0, len(text))

    @property
    def unsaved(self) -> str:
        return "what you have typed" if self.box.text != self._old else ""

    def _agree(self) -> None:
        """The question stays open if its answer is refused, so that the text can be corrected."""
        self.app.close()
        try:
            self.answer(self.box.text.strip())
        except Refusal:
            self.app.open(self)
            raise

    def draw(self, ui: Controls) -> None:
        multiline = self.box.edited.multiline
        body, row = self.frame(ui, self.title, 640, 240 if multiline else 40, "Cancel")
        self.box.draw(ui, body)
        if multiline:
            ui.text("Shift+Enter begins a new line.", row.rest.midleft, 13, ui.theme.dim, anchor="midleft")
        agree = self._agree if multiline or self.box.text.strip() else None
        ui.button(row.take_last(120), "OK", agree, key="Enter", style="primary")


class Picker(Dialog):
    """A long list as a grid. Each option is a label, a tooltip and what choosing it does."""

    COLUMNS = 3
    PAGE = 36

    def __init__(
        self,
        app: App,
        title: str,
        options: Sequence[tuple[str, str, Action]],
        now: int | None = None,
        leave: str = "Cancel",
    ) -> None:
        super().__init__(app)
        self.title = title
        self.options = options
        self.now = now
        self.leave = leave
        self.first = (now or 0) // self.PAGE * self.PAGE

    def _choose(self, action: Action) -> None:
        self.app.close()
        action()

    def draw(self, ui: Controls) -> None:
        page = self.options[self.first : self.first + self.PAGE]
        columns = 1 if len(page) <= 8 else self.COLUMNS
        rows = -(-len(page) // columns)
        body, foot = self.frame(ui, self.title, 270 * columns, 34 * rows, self.leave)
        for number, (label, tip, action) in enumerate(page):
            place = FRect(body.x + 270 * (number // rows), body.y + 34 * (number % rows), 264, 30)
            style: Style = "chosen" if self.first + number == self.now else "plain"
            ui.button(place, label, partial(self._choose, action), tip=tip, style=style)
        if len(self.options) > self.PAGE:
            following = self.first + self.PAGE if self.first + self.PAGE < len(self.options) else 0
            ui.button(foot.take(100), "More", partial(setattr, self, "first", following), key="PgDn")


class Question(Dialog):
    def __init__(self, app: App, title: str, text: str, answer: str, action: Action) -> None:
        super().__init__(app)
        self.title = title
        self.text = text
        self.answer = answer
        self.action = action

    def draw(self, ui: Controls) -> None:
        body, row = self.frame(ui, self.title, 440, ui.measure(self.text, width=440)[1], "Cancel")
        ui.text(self.text, body.topleft, width=body.w, wrap=True)
        ui.button(row.take_last(140), self.answer, self._agree, style="primary")

    def _agree(self) -> None:
        self.app.close()
        self.action()


def confirm_loss(app: App, loss: str, action: Action) -> None:
    """Ask before work is lost. It asks once, though closing a window sends two events."""
    if isinstance(app.screens[-1], Question):
        app.screens.pop()
    app.open(Question(app, "Leave now?", f"You will lose {loss}.", "Leave", action))
