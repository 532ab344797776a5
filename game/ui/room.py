"""What a screen is told of the place that it is shown in."""

from msgspec import Struct


class Room(Struct, frozen=True):
    """Its lengths are in units in which body text is 14 high, so larger text makes a smaller room."""

    width: float
    height: float
    touch: bool = False  # the player has fingers, and perhaps no mouse or keys

    @property
    def narrow(self) -> bool:
        """Whether things must go one above another, as on an upright phone."""
        return self.width < 560 or (self.width < 900 and self.height > self.width)

    @property
    def wide(self) -> bool:
        """Whether there is room for a board and its panels at once, as on a laptop."""
        return self.width >= 1000 and self.height >= 560

    @property
    def cramped(self) -> bool:
        """Whether it is too small to share, so that the whole screen must scroll."""
        return self.narrow and self.height < 520

    @property
    def click(self) -> str:
        """The player's word for it."""
        return "tap" if self.touch else "click"
