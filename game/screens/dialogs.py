"""Small screens that open over another: settings, help, about, and a question."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from game.errors import Refusal
from game.folders import asset
from game.screens.app import App, Screen
from game.ui.lists import Pages, Search
from game.ui.nodes import Action, Node
from game.ui.parts import choice, dialog, labelled
from game.ui.room import Room
from game.ui.widgets import LINE, Child, button, column, field, grid, heading, keys, text


class Dialog(Screen):
    dialog = True
    places_notices = True

    def close_for(self, action: Action) -> None:
        """It comes back if the action is refused, so that what was typed can be corrected."""
        self.app.close()
        try:
            action()
        except Refusal:
            self.app.open(self)
            raise

    def frame(
        self,
        room: Room,
        title: str,
        *body: Child,
        foot: Child = None,
        width: float = 480,
        leave: str = "Close",
        filled: bool = False,
    ) -> Node:
        """The button that leaves comes first in the foot, and so the main one is last."""
        close = button(leave, leave, self.app.close, key="Esc")
        return dialog(room, title, self.app.notices(), body, foot=[close, foot], width=width, filled=filled)


_ON_OFF = {"On": True, "Off": False}
_SETTINGS: dict[str, tuple[str, dict[str, Any]]] = {
    "theme": ("Theme", {"Dark": "dark", "Light, for projectors": "light"}),
    "ui_scale": ("Text size", {"85%": 0.85, "100%": 1.0, "115%": 1.15, "135%": 1.35, "165%": 1.65, "200%": 2.0}),
    "full_screen": ("Full screen", _ON_OFF),
    "animation_speed": ("Animation speed", {"Slow": 0.6, "Normal": 1.0, "Fast": 2.0, "Very fast": 5.0}),
    "reduced_motion": ("Reduced motion", _ON_OFF),
    "sound": ("Sound", {"On": True, "Mute": False}),
    "foresight": ("Foresight on the map", _ON_OFF),
    "every_shot": ("Ask before firing", {"If there is a choice": False, "Every time": True}),
}


_OF_THE_WINDOW = ("ui_scale", "full_screen")  # a browser has its own


class SettingsDialog(Dialog):
    def view(self, room: Room) -> Node:
        app = self.app
        lines = [
            labelled(label, choice(label, options, getattr(app.settings, setting), partial(app.change, setting)))
            for setting, (label, options) in _SETTINGS.items()
            if (app.at_home and not app.site) or setting not in _OF_THE_WINDOW
        ]
        return self.frame(room, "Settings", lines, width=580)


def topics_of(subject: str, room: Room) -> list[tuple[str, str]]:
    """Return the help on a subject. A touch screen is told of gestures first."""
    topics = list(asset("help")[subject].items())
    if not room.touch and room.wide:
        return topics
    return [*asset("help")["gestures"].items(), *topics]


class Help(Dialog):
    """Headed paragraphs in columns."""

    def __init__(self, app: App, title: str, topics: Sequence[tuple[str, str]]) -> None:
        super().__init__(app)
        self.title = title
        self.topics = topics

    def view(self, room: Room) -> Node:
        topics = [column(heading(title, 3, "accent"), text(words), gap=2) for title, words in self.topics]
        closing = keys({"F1": self.app.close, "Enter": self.app.close})
        return self.frame(room, self.title, grid(topics, least=400, gap=12), closing, width=1040)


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
    """Asks for a line of text."""

    def __init__(self, app: App, title: str, answer: Callable[[str], object], longest: int = LINE) -> None:
        super().__init__(app)
        self.title = title
        self.answer = answer
        self.text = ""
        self.longest = longest

    @property
    def unsaved(self) -> str:
        return "what you have typed" if self.text else ""

    def _type(self, text: str) -> None:
        self.text = text

    def _agree(self) -> None:
        self.close_for(partial(self.answer, self.text.strip()))

    def view(self, room: Room) -> Node:
        agree = self._agree if self.text.strip() else None
        return self.frame(
            room,
            self.title,
            field("text", self.title, self.text, self._type, longest=self.longest),
            foot=button("OK", "OK", agree, key="Enter", kind="primary", width=100),
            width=680,
            leave="Cancel",
        )


class Option(NamedTuple):
    name: str
    about: str
    choose: Action
    is_chosen: bool = False


class Picker(Dialog):
    """A list to choose from. A long one can be searched, and Enter then takes the first that is found."""

    SHORT = 8  # so many go in one column
    MOST_SHOWN = 60

    def __init__(self, app: App, title: str, options: Sequence[Option], leave: str = "Cancel") -> None:
        super().__init__(app)
        self.title = title
        self.options = options
        self.leave = leave
        self._search = Search("the list")
        self._pages = Pages("options", self.MOST_SHOWN)

    def _choose(self, option: Option) -> None:
        self.app.close()
        option.choose()

    def _button(self, number: int, option: Option) -> Node:
        choose = partial(self._choose, option)
        return button(f"Option {number}", option.name, choose, tip=option.about, chosen=option.is_chosen or None)

    def view(self, room: Room) -> Node:
        found = [(number, each) for number, each in enumerate(self.options) if self._search.finds(each.name)]
        shown = self._pages.shown(found)
        buttons = grid([self._button(*each) for each in shown], least=240, gap=4)
        if len(self.options) <= self.SHORT:
            return self.frame(room, self.title, buttons, width=360, leave=self.leave)
        body = (
            self._search.view([option for _, option in shown], self._choose, focus=not room.touch),
            buttons if found else text("Nothing has such a name.", "dim", live=True),
            self._pages.turner(len(found)),
        )
        return self.frame(room, self.title, body, width=860, leave=self.leave)


class Question(Dialog):
    """Asks before something is lost, and so has no main button for Enter to press."""

    def __init__(self, app: App, title: str, text: str, answer: str, action: Action) -> None:
        super().__init__(app)
        self.title = title
        self.text = text
        self.answer = answer
        self.action = action

    def view(self, room: Room) -> Node:
        agree = button("Agree", self.answer, self._agree)
        return self.frame(room, self.title, text(self.text), foot=agree, leave="Cancel")

    def _agree(self) -> None:
        self.app.close()
        self.action()


def confirm_loss(app: App, loss: str, action: Action) -> None:
    """Ask before work is lost. It asks once, though closing a window sends two events."""
    if isinstance(app.screens[-1], Question):
        app.screens.pop()
    app.open(Question(app, "Leave now?", f"You will lose {loss}.", "Leave", action))
