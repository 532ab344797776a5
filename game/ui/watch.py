"""An idle screen is not drawn, so one that shows what changes without its input must notice the change."""

from collections.abc import Callable


class Watch:
    def __init__(self, read: Callable[[], object]) -> None:
        """`read` gives the value to watch, such as a table's version. It must not be changed in place."""
        self._read = read
        self._last = read()

    def changed(self) -> bool:
        """Whether the value differs from when this was last asked."""
        before = self._last
        self._last = self._read()
        return self._last != before
