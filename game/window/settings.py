"""The player's settings, which last from one launch to the next."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game.folders import home
from game.saving import unused_name, write_whole


class Settings(Struct):
    version: Literal[1] = 1
    theme: Literal["dark", "light"] = "dark"
    ui_scale: Annotated[float, Meta(ge=0.5, le=3)] = 1.0
    full_screen: bool = False
    animation_speed: Annotated[float, Meta(ge=0.1, le=20)] = 1.0
    reduced_motion: bool = False
    sound: bool = True
    foresight: bool = True
    long_shots: bool = False  # whether to be asked about them
    all_controls: bool = False  # even in a first duel
    learner: str = "Learner"


def load_settings() -> tuple[Settings, str]:
    """The settings, and a message if the saved ones could not be read."""
    path = home() / "settings.json"
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Settings), ""
    except FileNotFoundError:
        return Settings(), ""
    except (OSError, ValueError) as error:
        return Settings(), f"{path} cannot be read ({error}), so the default settings are in use."


def save_settings(settings: Settings) -> Path | None:
    """A file that cannot be read is put aside, and not overwritten. Return where it now is."""
    path = home() / "settings.json"
    aside = None
    if load_settings()[1]:
        aside = path.rename(unused_name(home(), "settings-unreadable", ".json"))
    write_whole(path, msgspec.json.format(msgspec.json.encode(settings)))
    return aside
