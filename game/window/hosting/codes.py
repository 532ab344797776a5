"""QR codes."""

from functools import lru_cache

import numpy as np
import segno

from game.drawing.light import bitmap
from game.drawing.marks import Bitmap


@lru_cache(maxsize=32)
def qr_code(text: str) -> Bitmap:
    """Black on white, whatever the theme."""
    squares = np.array(list(segno.make_qr(text, error="m").matrix_iter(border=3))).T
    return bitmap(np.where(squares, 0.0, 255.0)[..., None], np.ones(squares.shape), crisp=True)
