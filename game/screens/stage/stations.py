"""The line that says what a station is to do, and opens to offer the rest."""

from game.ui.nodes import Node, Tone
from game.ui.parts import Folds
from game.ui.widgets import Child, column, row, text

TITLE = 84  # the width of a station's name


def id_of(order: object) -> str:
    """An order's button is named by its text, but "board" is the id of the board itself."""
    return "board them" if str(order) == "board" else str(order)


def station_words(title: str, order: str, figure: str = "", tone: Tone | None = None, beneath: str = "") -> Child:
    """Return the content of a station's button."""
    words = column(text(order, tone), text(beneath, "dim") if beneath else None, gap=0, grow=1, width=90)
    odds = text(figure, tone, face="bold") if figure else None
    return row(text(title, "dim", width=TITLE), words, odds, gap=4, wrap=True, grow=1)


def station_line(
    folds: Folds[str],
    title: str,
    order: str,
    *inside: Child,
    figure: str = "",
    tone: Tone | None = None,
    beneath: str = "",
) -> Node:
    label = f"{title}: {', '.join(filter(None, (order, figure, beneath)))}"
    return folds.fold(title, title, label, inside, content=station_words(title, order, figure, tone, beneath))
