"""The part of a run's screen that changes with what is being done."""

from collections.abc import Callable
from functools import partial

from game.campaign.run import Run
from game.drawing.rect import Rect
from game.drawing.theme import mix
from game.screens.controls import Action, Controls, Row, Spot

Do = Callable[[Callable[[Run], object]], None]
"""Takes a step of the run, and saves it."""


class Page:
    """It is made anew whenever the run changes."""

    def __init__(self, run: Run, do: Do) -> None:
        self.run = run
        self.do = do

    def doing(self, step: Callable[[Run], object]) -> Action:
        return partial(self.do, step)

    def update(self, seconds: float) -> bool:
        return False

    def draw(self, ui: Controls, rect: Rect) -> None:
        raise NotImplementedError


def split_foot(rect: Rect, height: float = 40) -> tuple[Rect, Row]:
    """The room above a row of buttons, and that row."""
    return Rect.at(rect.topleft, (rect.w, rect.h - height - 12)), Row(
        Rect(rect.x, rect.bottom - height, rect.w, height)
    )


def draw_choice_card(ui: Controls, spot: Spot, key: int, chosen: bool) -> None:
    """The ground of one of a row of cards, which a click or its number key chooses."""
    assert spot.action
    theme = ui.theme
    hovered = ui.spot(spot)
    ui.keys[str(key)] = spot.action
    if chosen:
        ui.box(spot.rect, mix(theme.panel, theme.accent, 0.12), theme.accent, 8)
    else:
        ui.box(spot.rect, theme.raised if hovered else theme.panel, theme.edge, 8)


def draw_caption(ui: Controls, text: str, at: tuple[float, float]) -> float:
    """A small heading. Return where what it heads begins."""
    return ui.text(text.upper(), at, 11, ui.theme.accent, "bold").bottom + 3
