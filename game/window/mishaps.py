"""What the window does when it meets an error that nobody foresaw."""

import traceback
from contextlib import suppress
from datetime import datetime

from game.folders import home


def note_error(error: Exception) -> str:
    """Write the details down, and return what to tell the player."""
    path = home() / "errors.log"
    message = f"Something went wrong ({error!r:.120})."
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{''.join(traceback.format_exception(error))}\n")
        message += f" The details are in {path}."
    return f"{message} Battles are saved up to their last order."
