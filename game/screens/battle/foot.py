"""The panel of a live battle: what to do next, and the buttons that do it."""

from typing import Any

from game.screens.pictures import badge
from game.screens.stage.layout import Panel
from game.screens.stage.mode import Mode, Prompt
from game.ui.nodes import Action, Node
from game.ui.room import Room
from game.ui.widgets import Child, button, row, text


def main_button(id: str, label: str, press: Action | None, key: str = "Enter") -> Node:
    return button(id, label, press, key=key, kind="primary", grow=1, width=110)


def undo_button(press: Action | None, about: str) -> Node:
    """`about` says what it takes back, or why it cannot."""
    return button("Undo", "Undo", press, key="Backspace", tip=about if press else "", barred="" if press else about)


def prompt_panel(
    room: Room, mode: Mode[Any], prompt: Prompt, helps: Child, waiting: str = "", last: Child = None
) -> Panel:
    """`helps` stand to the left of Commit. A prompt that cannot be committed yet is `waiting`, which says why.

    What comes `last` is beneath the prompt's figures.
    """
    mark = badge(mode.theme, prompt.index, prompt.owner) if prompt.is_badged else None
    warning = prompt.warning()
    detail = prompt.detail()
    words = [
        row(mark, text(waiting or prompt.line(), size=15, live=True, grow=1)),
        text(warning, "danger", face="bold", live=True) if warning else None,
        text(detail, "dim", live=True) if detail else None,
    ]
    commit = main_button("Commit", prompt.commit_label(), prompt.commit if prompt.ready and not waiting else None)
    return Panel(
        [prompt.controls(room), mode.figures(prompt), last], words, [helps, commit], topic=type(prompt).__name__
    )
