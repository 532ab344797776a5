"""A link as it is handed to a guest."""

from functools import lru_cache, partial

import numpy as np
import segno

from game.drawing.light import bitmap
from game.drawing.marks import Bitmap
from game.screens.app import App
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import column, copy_button, picture, row, text


@lru_cache(maxsize=32)
def qr_code(link: str) -> Bitmap:
    """It is black on white, whatever the theme."""
    squares = np.array(list(segno.make_qr(link, error="m").matrix_iter(border=3))).T
    return bitmap(np.where(squares, 0.0, 255.0)[..., None], np.ones(squares.shape), crisp=True)


def link_to_share(app: App, room: Room, link: str) -> Node:
    """It can be scanned, read or copied."""
    size = round(min(320, 0.6 * room.width, 0.45 * room.height))
    copy = copy_button("Copy link", "Copy", link, partial(app.notify, "The link is on your clipboard."))
    code = column(picture(qr_code(link), size, "A QR code of the link"), align="center")
    return column(code, row(text(link, face="mono", grow=1), copy))
