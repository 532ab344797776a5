"""What the window does when it meets an error that nobody foresaw."""

import traceback
from contextlib import suppress
from datetime import datetime

from game.folders import errors_path
from game.saving import CannotSave, append


def note_error(error: Exception) -> str:
    """Write the details down, and return what to tell the player."""
    path = errors_path()
    message = f"Something went wrong ({error!r:.120})."
    details = f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{''.join(traceback.format_exception(error))}\n"
    with suppress(CannotSave):
        append(path, details.encode(errors="replace"))
        message += f" The details are in {path}, under Your files."
    return f"{message} Battles are saved up to their last order."
