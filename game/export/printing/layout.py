"""The page and the tables that the print kit and worksheets share."""

from collections.abc import Sequence
from typing import IO

from reportlab.lib import colors, pagesizes
from reportlab.lib.units import mm
from reportlab.platypus import SimpleDocTemplate

from game.export import Paper
from game.export.printing.paragraphs import register_fonts

MARGIN = 12 * mm
PADDING = 6  # points, that ReportLab leaves inside each margin
RULED = (("GRID", (0, 0), (-1, -1), 0.4, colors.grey), ("BACKGROUND", (0, 0), (-1, 0), colors.whitesmoke))
"""The style of a table, with its first row shaded."""
_SIZES = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}


def new_document(file: IO[bytes], title: str, paper: Paper) -> SimpleDocTemplate:
    register_fonts()
    margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), MARGIN)
    return SimpleDocTemplate(file, pagesize=_SIZES[paper], title=title, **margins)


def column_widths(weights: Sequence[float], width: float) -> list[float]:
    return [width * each / sum(weights) for each in weights]
