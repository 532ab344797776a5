"""Files that are made while the player goes on. Each shows its progress until it is saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.catalogue import AnyScenario
from game.errors import Refusal
from game.export import exported, exported_kit
from game.folders import home
from game.jobs import Errand, workers
from game.records.format import Record
from game.saving import create_unused, dated_stem
from game.ui.nodes import Node
from game.ui.watch import Watch
from game.ui.widgets import button, column, meter, row, text


class Exports:
    """It saves them in the player's folder. A platform with no such folder to show hands them out instead."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self.notify = notify
        self.errands: dict[Path, Errand] = {}  # by the name of the file
        self._shares = Watch(lambda: [errand.share for errand in self.errands.values()])

    def start(self, title: str, suffix: str, make: Callable[[], bytes], reads: Path | None = None) -> None:
        """`reads` is the file or folder that it is made from."""
        name = Path(f"{dated_stem(title)}{suffix}")
        if name not in self.errands:
            self.errands[name] = workers().errand(make, reads)

    def start_from_record(self, record: Record, suffix: str) -> None:
        path = record.path.absolute()
        self.start(record.header.title, suffix, partial(exported, path, suffix), path)

    def deliver(self, name: Path, content: bytes) -> None:
        self.notify(f"Saved {create_unused(home() / 'exports', name.stem, name.suffix, content)}")

    def _finish(self, name: Path) -> None:
        try:
            self.deliver(name, self.errands.pop(name).result())
        except Refusal as refusal:
            self.notify(f"{name} was not made: {refusal}")

    def update(self) -> bool:
        """Tell of any that have ended, and return whether there is anything new to draw."""
        for name in [name for name, errand in self.errands.items() if errand.is_done(0)]:
            self._finish(name)
        return self._shares.changed()

    def finish_all(self) -> None:
        """Wait for them, so that none is lost when the window closes."""
        for name in list(self.errands):
            self._finish(name)


def progress_of(exports: Exports) -> list[Node]:
    return [
        row(
            column(text(f"{errand.doing}, for the {name.suffix} file"), meter(errand.share, "thrust"), gap=4, grow=1),
            button(f"Cancel {name.suffix}", "Cancel", errand.cancel),
            gap=12,
            pad=8,
            fill="raised",
            edge="thrust",
        )
        for name, errand in exports.errands.items()
    ]


def print_kit_button(exports: Exports, scenario: AnyScenario) -> Node:
    press = partial(exports.start, scenario.title, ".pdf", partial(exported_kit, scenario))
    return button("Print kit", "Print kit", press, tip="A PDF of counters, the board, record sheets and station cards.")
