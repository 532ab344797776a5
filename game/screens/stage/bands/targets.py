"""Choosing a ship's target by buttons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.screens.pictures import badge
from game.screens.stage.bands.track_mode import TrackMode
from game.screens.stage.stations import station_line
from game.ui.nodes import Node
from game.ui.parts import Folds
from game.ui.widgets import button, grid, keys, text

MOST_LISTED = 20  # of the nearest. Next target reaches the rest


def target_line(
    folds: Folds[str],
    mode: TrackMode[Any],
    index: int,
    targets: list[int],
    now: int | None,
    choose: Callable[[int], object],
) -> Node | None:
    """There is none if there is no choice to make."""
    if now not in targets or now is None or len(targets) < 2:
        return None
    board = mode.board

    def range_to(other: int) -> str:
        return f"{board.BANDS[board.band(index, other)]} range"

    def option(other: int) -> Node:
        ship = board.ships[other]
        label = f"{ship.name}, {range_to(other) if ship.fighting else ship.fate}"
        content = badge(mode.theme, other, ship.side, out=not ship.fighting, size=20), text(label, grow=1)
        return button(f"target {other + 1}", label, partial(choose, other), content, chosen=other == now)

    step = partial(choose, targets[(targets.index(now) + 1) % len(targets)])
    options = []
    if folds.opened == "Target":
        options = [option(other) for other in sorted(targets, key=partial(board.gap, index))[:MOST_LISTED]]
    rest = button("Next target", "Next target", step, key="F3") if len(targets) > MOST_LISTED else keys({"F3": step})
    order = f"{board.ships[now].name}, {range_to(now)}"
    return station_line(folds, "Target", order, grid(options, least=150, gap=4), rest)
