"""The whole game, on the player's own device."""

from contextlib import suppress

from game.platforms.mishaps import note_error
from game.play.settings import SettingChanges, load_settings
from game.screens.app import App
from game.ui.platform import Platform


class OwnGame(App):
    """It keeps its settings, and outlasts an error that nobody foresaw."""

    at_home = True

    def __init__(self, platform: Platform) -> None:
        settings, trouble = load_settings()
        super().__init__(platform, settings)
        self._setting_changes = SettingChanges()
        self._failed_last_frame = False
        self.notify(trouble)

    def change(self, setting: str, value: object) -> None:
        super().change(setting, value)
        self._setting_changes.add(setting, value)

    def read_ahead(self) -> bool:
        """An error is left for the click that meets it again."""
        with suppress(Exception):
            return super().read_ahead()
        return False

    def guarded_frame(self, seconds: float) -> bool:
        """After an error that nobody foresaw, the work is kept and the menu comes back."""
        try:
            busy = self.frame(seconds)
        except Exception as error:
            if len(self.screens) <= 1 and self._failed_last_frame:  # the menu itself cannot go on
                raise
            self._failed_last_frame = True
            self.give_up(note_error(error))
            self.shown = None
            return True
        self._failed_last_frame = False
        return busy
