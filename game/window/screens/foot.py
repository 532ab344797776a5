"""The panel at the foot of a live battle: what to do next, and the buttons that do it."""

from typing import NamedTuple

from game.drawing.rect import Rect

from game.drawing.fonts import Face
from game.drawing.sprites import draw_badge
from game.drawing.theme import Colour
from game.window.controls import Action, Controls, Row
from game.window.mode import Prompt


class Button(NamedTuple):
    label: str
    press: Action | None  # None while it cannot be pressed
    key: str
    tip: str = ""


def _top_row(foot: Rect) -> Row:
    return Row(Rect.at(foot.topleft, (foot.w, 34)))


def _draw_line(ui: Controls, row: Row, line: str, colour: Colour | None) -> None:
    fits = ui.measure(line, 15)[0] < row.rest.w
    ui.text(line, row.rest.midleft, 15 if fits else 13, colour, anchor="midleft", width=row.rest.w, wrap=not fits)


def draw_prompt(
    ui: Controls, foot: Rect, prompt: Prompt, helps: list[Button], badged: bool, waiting: str = ""
) -> None:
    """`helps` stand to the left of Commit. The badge is that of the ship that decides.

    A prompt that cannot be committed yet is `waiting`, which says why.
    """
    row = _top_row(foot)
    commit = prompt.commit if prompt.ready and not waiting else None
    ui.button(row.take_last(130), prompt.commit_label, commit, key="Enter", style="primary", size=16, name="Commit")
    for button in helps:
        ui.button(row.take_last(64), button.label, button.press, key=button.key, tip=button.tip)
    if badged:
        draw_badge(ui, row.take(24).center, prompt.decision.ship, prompt.owner, 10)
    line = waiting or prompt.line()
    prompt.draw_controls(ui, Rect(foot.x, foot.y + 39, foot.w, foot.h - 37))
    warning = prompt.warning()
    if second := warning or prompt.detail():
        place = row.rest
        ui.text(line, (place.x, place.y - 3), 14, width=place.w)
        colour = ui.theme.danger if warning else ui.theme.dim
        face: Face = "bold" if warning else "regular"
        ui.tip(ui.text(second, (place.x, place.y + 16), 13, colour, face, width=place.w), second)
    else:
        _draw_line(ui, row, line, None)


def draw_waiting(ui: Controls, foot: Rect, line: str, skip: Action) -> None:
    row = _top_row(foot)
    ui.button(row.take_last(130), "Skip", skip, key="Space", tip="Jump to the end of the animation.")
    _draw_line(ui, row, line, ui.theme.dim)


def draw_ending(ui: Controls, foot: Rect, line: str, show_result: Action, undo: Button | None) -> None:
    row = _top_row(foot)
    ui.button(row.take_last(130), "Result", show_result, key="Enter", style="primary", size=16)
    if undo:
        ui.button(row.take_last(64), undo.label, undo.press, key=undo.key, tip=undo.tip)
    _draw_line(ui, row, line, ui.theme.dim)
