"""Which screens the host and each guest of a table or a class open on."""

from game.hosting.class_venue import ClassVenue, PupilGuest, TeacherGuest
from game.hosting.table_venue import TableGuest, TableVenue
from game.hosting.venue import Guest, Venue
from game.screens.app import App, Screen
from game.screens.classroom.pupils import pupils_screen
from game.screens.classroom.teacher import TeachersScreen
from game.screens.lobby.screen import TableScreen
from game.ui.nodes import Action


def guests_screen(app: App, guest: Guest) -> Screen:
    if isinstance(guest, TableGuest):
        return TableScreen(app, guest.table, guest)
    if isinstance(guest, TeacherGuest):
        return TeachersScreen(app, guest.venue)
    assert isinstance(guest, PupilGuest)
    return pupils_screen(app, guest)


class _WhileHosting(Screen):
    """It lies unseen beneath the host's screens, and hosting stops when it leaves the stack."""

    def __init__(self, app: App, venue: Venue, stop: Action) -> None:
        super().__init__(app)
        self.venue = venue
        self.stop = stop

    @property
    def unsaved(self) -> str:
        return self.venue.loss()

    def on_closing(self) -> None:
        self.stop()


def open_hosts_screens(app: App, venue: Venue, stop: Action) -> None:
    """The host has the screens of a referee or a teacher. Going back to the menu stops the hosting."""
    app.switch_to(_WhileHosting(app, venue, stop))
    if isinstance(venue, TableVenue):
        app.open(screen := TableScreen(app, venue.table))
        screen.open_lobby()
    else:
        assert isinstance(venue, ClassVenue)
        app.open(TeachersScreen(app, venue))
    if notices := venue.notices():
        app.tell_of_files(notices)
