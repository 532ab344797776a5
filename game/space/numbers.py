"""Arithmetic for the rules and the computer players.

`at_most`, `at_least` and `look_up` take one number or an array, since numpy is several times slower on a single number.

The rest stand in for functions whose last digit depends on the computer, which is enough to tip a choice between two
equal orders. Only +, −, ×, ÷, `sqrt` and `fsum` give the same floats everywhere.
"""

from decimal import Context, Decimal
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

_DECIMALS = Context(prec=9)  # its results are correctly rounded, unlike those of the C library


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


@lru_cache(maxsize=1 << 12)
def exp(exponent: float) -> float:
    return float(_DECIMALS.exp(Decimal(exponent)))


@lru_cache(maxsize=1 << 12)
def power(base: float, exponent: float) -> float:
    """Raise a base of 0 or more to an exponent above 0."""
    return exp(exponent * float(_DECIMALS.ln(Decimal(base))))


def row_means(table: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return the mean of each row, added up from left to right. numpy's own `mean` adds in any order."""
    means: NDArray[np.float64] = table.cumsum(axis=1)[:, -1] / table.shape[1]
    return means
