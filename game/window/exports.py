"""Files that are made in another process, so that the window stays live."""

from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from pathlib import Path

from pygame import FRect

from game.content.catalogue import AnyScenario
from game.export import export_kit
from game.folders import home
from game.play.workers import fresh_processes
from game.saving import dated_name
from game.window.app import App
from game.window.controls import Controls


class Exports:
    def __init__(self, app: App) -> None:
        self.app = app
        self.jobs: dict[Path, Future[None]] = {}

    def start(self, title: str, suffix: str, write: Callable[[Path], None]) -> None:
        """`write` is sent to the other process, and given the path of a new file."""
        path = dated_name(home() / "exports", title, suffix)
        if path not in self.jobs:
            worker = ProcessPoolExecutor(1, fresh_processes())
            self.jobs[path] = worker.submit(write, path)
            worker.shutdown(wait=False)
        self.app.notify(f"Making {path.name}…")

    def update(self) -> bool:
        """Tell of any that have finished, and return whether there were some."""
        finished = [path for path, job in self.jobs.items() if job.done()]
        for path in finished:
            trouble = self.jobs.pop(path).exception()
            self.app.notify(f"{path.name} was not made: {trouble}" if trouble else f"Saved {path}")
        return bool(finished)


def draw_print_button(ui: Controls, rect: FRect, exports: Exports, scenario: AnyScenario) -> None:
    press = partial(exports.start, scenario.title, ".pdf", partial(export_kit, scenario))
    ui.button(rect, "Print kit", press, tip="A PDF of counters, the board, record sheets and station cards.", size=13)
