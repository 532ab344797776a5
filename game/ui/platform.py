"""What the desktop and a browser's page each do for the screens."""

from collections.abc import Hashable
from typing import Protocol

from game.ui.input import Input
from game.ui.room import Room
from game.ui.shown import Shown

RATE = 22050


class Sound(Hashable, Protocol):
    def samples(self) -> bytes:
        """Return them in 16 bits, the low byte first, RATE to a second."""


class Platform(Protocol):
    def room(self, text_size: float) -> Room:
        """`text_size` is the player's setting, in which 1 is the usual size."""

    def has_input(self) -> bool: ...

    def take_input(self) -> list[Input]:
        """Return what the next thing that the player did means, to the tree that was last shown."""

    def show(self, shown: Shown) -> None: ...

    def play(self, sound: Sound) -> None: ...
