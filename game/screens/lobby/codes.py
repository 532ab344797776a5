"""A link as a QR code."""

from functools import lru_cache

import numpy as np
import segno

from game.drawing.light import bitmap
from game.drawing.marks import Bitmap
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import column, picture


@lru_cache(maxsize=32)
def qr_code(text: str) -> Bitmap:
    """It is black on white, whatever the theme."""
    squares = np.array(list(segno.make_qr(text, error="m").matrix_iter(border=3))).T
    return bitmap(np.where(squares, 0.0, 255.0)[..., None], np.ones(squares.shape), crisp=True)


def qr_picture(room: Room, link: str) -> Node:
    size = round(min(320, 0.6 * room.width, 0.45 * room.height))
    return column(picture(qr_code(link), size, "A QR code of the link"), align="center")
