"""Keeps the player's folder in the browser's IndexedDB, which all of its tabs share."""

import asyncio
import math
import time
from collections.abc import Generator
from contextlib import suppress
from typing import Any

import js
import msgspec
from pyodide.ffi import JsException, create_once_callable, to_js

from game.platforms.site.mirror import Entry, Mirror

DATABASE = "sideslip"
VERSION = 1
STORES = ("counts", "files", "blocks")
PATIENCE = 10  # seconds for the database to open
RETRY_SECONDS = 2

_ADVICE = "Play goes on. Before you close this tab, use Save my folder, under Your files in the main menu."
_TROUBLES = {
    "QuotaExceededError": f"This browser's storage is full, so it is not keeping your games. {_ADVICE}",
    "VersionError": f"A newer Sideslip has been opened in this browser, so this tab cannot keep your games. {_ADVICE}",
}
_BLOCKED = f"This browser does not let Sideslip keep your games. {_ADVICE}"

Steps = Generator[Any, Any, None]
"""They yield each request, and are sent its result."""


class _Failure(Exception):
    """Its one argument is the name of the browser's error."""


async def _open() -> Any:
    opened = asyncio.Event()
    request = js.indexedDB.open(DATABASE, VERSION)

    def lay_out(_: object) -> None:
        for name in STORES:
            request.result.createObjectStore(name)

    request.onupgradeneeded = create_once_callable(lay_out)
    request.onsuccess = request.onerror = create_once_callable(lambda _: opened.set())
    await asyncio.wait_for(opened.wait(), PATIENCE)
    if request.error:
        raise _Failure(request.error.name)
    request.result.onversionchange = request.result.close.bind(request.result)
    return request.result


async def _run(transaction: Any, steps: Steps) -> None:
    """A transaction ends as soon as it has no request, so each step is taken in the last one's own callback."""
    ended = asyncio.Future[None]()
    errors: list[Exception] = []

    def step(result: object = None) -> None:
        try:
            steps.send(result).onsuccess = create_once_callable(lambda event: step(event.target.result))
        except StopIteration:
            return
        except Exception as error:
            errors.append(error)
            transaction.abort()

    transaction.oncomplete = transaction.onabort = create_once_callable(lambda _: ended.set_result(None))
    step()
    await ended
    if errors:
        raise errors[0]
    if transaction.error:
        raise _Failure(transaction.error.name)


def _blocks_of(name: str, first: int = 0) -> Any:
    return js.IDBKeyRange.bound(to_js([name, first]), to_js([name, math.inf]))


class Storage:
    def __init__(self, mirror: Mirror) -> None:
        self.mirror = mirror
        self.trouble = ""
        self._database: Any = None
        self._failed_at = -math.inf

    async def exchange(self) -> None:
        """Fetch what other tabs have stored, and store this tab's changes. No other tab can come between the two."""
        if time.monotonic() - self._failed_at < RETRY_SECONDS:
            return
        has_changes = self.mirror.has_changes
        try:
            self._database = self._database or await _open()
            transaction = self._database.transaction(to_js(STORES), "readwrite" if has_changes else "readonly")
            await _run(transaction, self._steps(transaction, has_changes))
        except (_Failure, JsException, TimeoutError, AttributeError) as failure:  # the last, if there is no IndexedDB
            self._give_up(failure)
            return
        if has_changes:
            self.mirror.note_stored()
        self.trouble = ""

    def _give_up(self, failure: Exception) -> None:
        self.trouble = _TROUBLES.get(failure.name if isinstance(failure, JsException) else str(failure), _BLOCKED)
        self._failed_at = time.monotonic()
        if self._database:
            with suppress(JsException):
                self._database.close()
        self._database = None

    def _steps(self, transaction: Any, has_changes: bool) -> Steps:
        mirror = self.mirror
        counts, files, blocks = map(transaction.objectStore, STORES)
        generation = (yield counts.get("generation")) or 0
        if generation != mirror.generation:
            entries = [msgspec.json.decode(each, type=Entry) for each in (yield files.getAll())]
            for entry in mirror.catch_up(generation, entries):
                fetched = yield blocks.getAll(_blocks_of(entry.name))
                mirror.take(entry, b"".join(block.to_bytes() for block in fetched))
            mirror.generation = generation
        if not has_changes:
            return
        counts.put(generation + 1, "generation")
        for change in mirror.changes():
            blocks.delete(_blocks_of(change.name, change.first_block))
            for number, block in enumerate(change.blocks, change.first_block):
                blocks.put(to_js(block), to_js([change.name, number]))
            if change.entry:
                files.put(msgspec.json.encode(change.entry).decode(), change.name)
            else:
                files.delete(change.name)
