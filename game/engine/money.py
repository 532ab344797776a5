"""Credits, and the lines of a port's bill."""

from typing import NamedTuple


def money(credits: int) -> str:
    return f"Cr{credits:,}"


class Charge(NamedTuple):
    what: str
    amount: float
    each: int | None  # in credits. The rules put no price on some things, such as cargo

    @property
    def price(self) -> int:
        return round(self.amount * (self.each or 0))
