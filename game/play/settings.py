"""The player's settings, which last from one launch to the next."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from game.folders import home
from game.saving import Autosaved, amend, announce, create_unused


class Settings(Struct):
    version: Literal[1] = 1
    theme: Literal["dark", "light"] = "dark"
    ui_scale: Annotated[float, Meta(ge=0.5, le=3)] = 1.0
    full_screen: bool = False
    animation_speed: Annotated[float, Meta(ge=0.1, le=20)] = 1.0
    reduced_motion: bool = False
    sound: bool = True
    foresight: bool = True
    every_shot: bool = field(default=False, name="long_shots")  # whether to be asked, even if there is no choice
    all_controls: bool = False  # even in a first duel
    learner: str = "Learner"


def _path() -> Path:
    return home() / "settings.json"


def _decoded(content: bytes) -> Settings:
    return msgspec.json.decode(content.decode("utf-8-sig"), type=Settings)


def load_settings() -> tuple[Settings, str]:
    """The settings, and a message if the saved ones could not be read."""
    try:
        return _decoded(_path().read_bytes()), ""
    except FileNotFoundError:
        return Settings(), ""
    except (OSError, ValueError) as error:
        return Settings(), f"{_path()} cannot be read ({error}), so the default settings are in use."


class SettingChanges(Autosaved):
    """Only the settings that are changed here are written, so those changed in another window stay."""

    what = "The settings"

    def __init__(self) -> None:
        self._changes: dict[str, object] = {}

    def add(self, setting: str, value: object) -> None:
        self._changes[setting] = value
        self.save()

    def _write(self) -> None:
        amend(_path(), self._changed)
        self._changes = {}

    def _changed(self, content: bytes) -> bytes:
        """A file that cannot be read is copied aside first."""
        try:
            settings = _decoded(content) if content else Settings()
        except ValueError:
            aside = create_unused(home(), "settings-unreadable", ".json", content)
            announce(f"The settings that could not be read are kept in {aside}.")
            settings = Settings()
        return msgspec.json.format(msgspec.json.encode(replace(settings, **self._changes)))
