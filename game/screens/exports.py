"""Files that are made while the player goes on. Each shows its progress until it is saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.catalogue import AnyScenario
from game.errors import Refusal
from game.export import exported_kit
from game.folders import home
from game.jobs.errand import Errand
from game.saving import create_unused, dated_stem
from game.ui.nodes import Node
from game.ui.watch import Watch
from game.ui.widgets import button, column, meter, row, text


def _save(make: Callable[[], bytes], wanted: Path) -> Path:
    return create_unused(wanted.parent, wanted.stem, wanted.suffix, make())


class Exports:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self.notify = notify
        self.jobs: dict[Path, Errand] = {}
        self._shares = Watch(lambda: [job.progress.share for job in self.jobs.values()])

    def start(self, title: str, suffix: str, make: Callable[[], bytes]) -> None:
        """What `make` returns is saved under a name that is free. It is the work of an `Errand`."""
        path = home() / "exports" / f"{dated_stem(title)}{suffix}"
        if path not in self.jobs:
            self.jobs[path] = Errand(partial(_save, make, path))

    def update(self) -> bool:
        """Tell of any that have ended, and return whether there is anything new to draw."""
        for path, job in list(self.jobs.items()):
            try:
                if (saved := job.result()) is None:
                    continue
                self.notify(f"Saved {saved}")
            except Refusal as refusal:
                self.notify(f"{path.name} was not made: {refusal}")
            del self.jobs[path]
        return self._shares.changed()


def progress_of(exports: Exports) -> list[Node]:
    return [
        row(
            column(
                text(f"{job.progress.doing}, for the {path.suffix} file"),
                meter(job.progress.share, "thrust"),
                gap=4,
                grow=1,
            ),
            button(f"Cancel {path.suffix}", "Cancel", job.cancel),
            gap=12,
            pad=8,
            fill="raised",
            edge="thrust",
        )
        for path, job in exports.jobs.items()
    ]


def print_kit_button(exports: Exports, scenario: AnyScenario) -> Node:
    press = partial(exports.start, scenario.title, ".pdf", partial(exported_kit, scenario))
    return button("Print kit", "Print kit", press, tip="A PDF of counters, the board, record sheets and station cards.")
