"""The list of a teacher's classes."""

from functools import partial
from pathlib import Path

from game.errors import Refusal
from game.hosting.class_venue import ClassVenue, last_address
from game.school.classes import ClassListing, SchoolClass, delete_class, list_classes
from game.school.names import LONGEST_NAME
from game.screens import forms
from game.screens.app import App, Screen
from game.screens.classroom.teacher import save_results
from game.screens.dialogs import Question
from game.screens.lobby.opening import HostingQuestion
from game.ui.lists import Pages, Search
from game.ui.nodes import Action, Node
from game.ui.parts import page
from game.ui.room import Room
from game.ui.widgets import button, column, row, text
from game.words import plural

FEW = 6  # classes, which need no search
_ABOUT = (
    "Pupils open an address in any browser, type the class code and a name, and fly. "
    "Their names and results are kept on this computer alone."
)
_AT_THE_SITE = (
    "Hosting a class needs the desktop game. Pupils can fly the lessons here by themselves, "
    "and Share, in a lesson's menu, gives you a link to it."
)


class Classes(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._classes = list_classes()
        self._new_title = ""
        self._search = Search("the classes")
        self._pages = Pages("classes", 20)

    def _name(self, title: str) -> None:
        self._new_title = title

    def _begin_a_class(self) -> None:
        if not self._new_title:
            raise Refusal("Type a name for the new class.")
        self._teach(SchoolClass.new(self._new_title))

    def _teach(self, school_class: SchoolClass) -> None:
        title = f"Teach {school_class.register.title}"
        self.app.open(HostingQuestion(self.app, title, last_address(school_class), partial(ClassVenue, school_class)))

    def _open(self, listing: ClassListing) -> None:
        self._teach(SchoolClass.open(listing.folder))

    def _ask_to_delete(self, listing: ClassListing) -> None:
        loss = "Every pupil's name, results and flights will be gone for good. Files that you saved elsewhere stay."
        delete = partial(self._delete, listing.folder)
        self.app.open(Question(self.app, f"Delete {listing.title}?", loss, "Delete", delete))

    def _delete(self, folder: Path) -> None:
        delete_class(folder)
        self._classes = list_classes()

    def view(self, room: Room) -> Node:
        at_the_site = bool(self.app.site)
        can_search = len(self._classes) > FEW
        found = [each for each in self._classes if not can_search or self._search.finds(each.title)]
        nothing = "No class has such a name." if self._classes else "You have no classes yet."
        back = button("Back", "Back", self.app.close, key="Esc")
        new = button("New class", "New class", self._begin_a_class, key="Enter", kind="primary")
        return page(
            "Teach a class",
            text(_AT_THE_SITE) if at_the_site else text(_ABOUT, "dim"),
            None if at_the_site else forms.words("New class's name", self._new_title, self._name, LONGEST_NAME),
            self._search.view(self._pages.shown(found), self._open) if can_search else None,
            column(map(self._line, self._pages.shown(found)), gap=6) if found else text(nothing, "dim", live=True),
            self._pages.turner(len(found)),
            foot=[back, None if at_the_site else new],
            widest=860,
        )

    def _line(self, listing: ClassListing) -> Node:
        """A class whose register is damaged can only be deleted."""
        actions: dict[str, Action] = {
            "Teach": partial(self._open, listing),
            "Save results": lambda: save_results(self.app, SchoolClass.open(listing.folder)),
        }
        about = text(plural(listing.pupils, "pupil"), "dim")
        if listing.damage:
            actions = {}
            about = text(self.app.words_for(listing.damage), "danger")
        actions["Delete"] = partial(self._ask_to_delete, listing)
        buttons = [
            button(f"{label} {listing.folder.name}", label, action, spoken=f"{label}: {listing.title}")
            for label, action in actions.items()
        ]
        words = column(text(listing.title, size=16, face="bold"), about, gap=0, grow=1, width=240)
        return row(words, row(buttons, wrap=True), wrap=True, pad=10, fill="panel", edge="edge")
