"""Arithmetic for formulas that take one number or an array. numpy is several times slower on a single number."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def at_most(amount: Any, cap: float) -> Any:
    if type(amount) is np.ndarray:
        return np.minimum(amount, cap)
    return amount if amount < cap else cap


def at_least(amount: Any, floor: float) -> Any:
    if type(amount) is np.ndarray:
        return np.maximum(amount, floor)
    return amount if amount > floor else floor


def look_up(table: NDArray[Any], place: Any) -> Any:
    """Any place beyond the table's end gives its last entry."""
    if type(place) is np.ndarray:
        return table.take(place, mode="clip")
    return table.item(place if place < len(table) else -1)
