"""What comes to the site from outside: files that are dropped or picked, and links."""

from game.errors import Refusal
from game.screens.app import App


def open_files(app: App, files: dict[str, bytes]) -> None:
    raise Refusal("Files cannot be opened here yet.")


def open_link(app: App, fragment: str) -> None:
    raise Refusal("Links cannot be opened here yet.")
