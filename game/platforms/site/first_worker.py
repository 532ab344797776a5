"""The frame loop of the site's first Web Worker, which runs the screens."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

from game.errors import Refusal
from game.folders import home
from game.jobs import employ
from game.platforms.page.messages import is_a_move, read_message
from game.platforms.site.app import Site
from game.platforms.site.mirror import Mirror
from game.platforms.site.storage import Storage
from game.platforms.site.workers import WebWorkers
from game.saving import watchers
from game.screens.receiving import open_files, open_link

FRAME_SECONDS = 1 / 60
IDLE_SECONDS = 0.1
IN_FLIGHT = 3  # frames that the page may be behind by
MOST_BYTES = 500_000_000  # of the files that are opened at once


def _post(**message: object) -> None:
    js.postMessage(to_js(message, dict_converter=js.Object.fromEntries))


def _open_picked(site: Site, files: Any) -> None:
    if sum(file.size for file in files) > MOST_BYTES:
        raise Refusal(f"The site opens at most {MOST_BYTES // 1_000_000} MB at once.")
    reader = js.FileReaderSync.new()
    try:
        contents = {file.name: reader.readAsArrayBuffer(file).to_bytes() for file in files}
    except Exception as error:
        raise Refusal("That cannot be read. If it is a folder, drop the files that are in it.") from error
    open_files(site, contents)


class Loop:
    def __init__(self, storage: Storage, address: str) -> None:
        self.storage = storage
        self._stirred = asyncio.Event()
        self._is_acting = False  # the player has done more than move the pointer since the last frame
        self.workers = WebWorkers(self._stirred.set)
        employ(self.workers)
        self.site = Site(address)

    def hear(self, event: Any) -> None:
        site = self.site
        data = event.data
        if isinstance(data, str):
            message = read_message(data)
            site.page.receive(message)
            self._is_acting |= message.done is not None and not is_a_move(message)
        elif hasattr(data, "link"):
            site.arrivals.append(partial(open_link, site, data.link))
        else:
            site.arrivals.append(partial(_open_picked, site, data.files))
        if site.page.has_input() or site.arrivals:
            self._stirred.set()

    async def _frame(self, seconds: float) -> bool:
        """The player acts on what all the tabs have stored, and is shown nothing until it is stored too."""
        site = self.site
        storage = self.storage
        if self._is_acting or site.arrivals:
            await storage.exchange()
            self._is_acting = False
        busy = site.guarded_frame(seconds)
        if storage.mirror.has_changes:
            await storage.exchange()
        site.tell_of_storage(storage.trouble)
        if site.page.frames_in_flight < IN_FLIGHT and (frame := site.page.next_frame()):
            unsaved = site.would_lose_work or storage.mirror.has_changes
            _post(frame=frame, unsaved=unsaved, stored=storage.mirror.generation > 0)
        return busy

    async def run(self) -> None:
        await self._stirred.wait()  # for the page's size, and any link
        last = time.perf_counter()
        while True:
            self._stirred.clear()
            began = time.perf_counter()
            busy = await self._frame(min(began - last, IDLE_SECONDS))
            last = began
            if self.workers.waiting or self.site.read_ahead():
                self._stirred.set()
            self.workers.work_between_frames()
            await asyncio.sleep(0)
            with suppress(TimeoutError):
                due = began + (FRAME_SECONDS if busy or self.site.page.is_behind else IDLE_SECONDS)
                await asyncio.wait_for(self._stirred.wait(), max(0, due - time.perf_counter()))


async def start() -> None:
    """It returns once the page may send input, and the frames go on."""
    mirror = Mirror(home())
    watchers.append(mirror.note)
    storage = Storage(mirror)
    await storage.exchange()
    loop = Loop(storage, js.URL.new("..", js.location.href).href)
    js.self.onmessage = create_proxy(loop.hear)
    asyncio.ensure_future(loop.run()).add_done_callback(lambda run: _post(failed=repr(run.exception())))
