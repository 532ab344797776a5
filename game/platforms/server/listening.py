"""The server. It runs only while it is given time, on the caller's thread, so the game needs no locks."""

import asyncio
import errno
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from typing import NamedTuple

from msgspec.structs import replace
from websockets.asyncio.server import Server as Listener
from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from game.errors import Refusal
from game.hosting.address import Address
from game.hosting.guards import Allowance, may_connect
from game.hosting.stopwatch import Stopwatch
from game.hosting.venue import Guest, Venue, for_a_guest
from game.platforms.page.file import PageFile, page_file
from game.platforms.page.messages import LONGEST_MESSAGE, Size, cost_of, read_message
from game.platforms.server.browser import Browser

PATIENCE = 5  # seconds, for a request and then for a first message
HEARTBEAT = 5  # seconds, after which a page that has been sent nothing is sent an empty message
IN_FLIGHT = 6  # frames that a page may be behind by
IDLE_SECONDS = 0.2
DISMISSED = 4000  # the code of a close after which a page does not come back by itself
_WHY_NOT_LISTENING = {
    code: cause
    for cause, codes in {  # the second code of each is Winsock's
        "that port is in use, so choose another": (errno.EADDRINUSE, 10048),
        "this computer has no such address now": (errno.EADDRNOTAVAIL, 10049),
        "the system keeps that port for itself, so choose another": (errno.EACCES, 10013),
    }.items()
    for code in codes
}


@cache
def _guests_page() -> PageFile:
    return page_file("guest", "connect-src 'self' ws: wss:; img-src data:; frame-ancestors 'none'")


def _key_in(request: Request) -> str:
    """The key is the last part of the path, so that a proxy may put anything before it."""
    return request.path.partition("?")[0].rpartition("/")[2]


def _reply(status: HTTPStatus, body: bytes = b"", more: dict[str, str] | None = None) -> Response:
    headers = {"Content-Length": str(len(body)), "Connection": "close", "Cache-Control": "no-store"}
    return Response(status, status.phrase, Headers(headers | (more or {})), body)


class _Goodbye(NamedTuple):
    reason: str


class _Line:
    """One page's connection."""

    def __init__(self, connection: ServerConnection, browser: Browser) -> None:
        self.connection = connection
        self.browser = browser
        self.outbox = asyncio.Queue[str | _Goodbye]()

    @property
    def can_take_a_frame(self) -> bool:
        """A slow page misses frames, and holds nobody up."""
        return max(self.browser.frames_in_flight, self.outbox.qsize()) < IN_FLIGHT

    async def write(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                try:
                    item = await asyncio.wait_for(self.outbox.get(), HEARTBEAT)
                except TimeoutError:
                    item = ""
                if isinstance(item, _Goodbye):
                    await self.connection.close(DISMISSED, item.reason)
                    return
                await self.connection.send(item)


class Server:
    def __init__(
        self, venue: Venue, address: Address, browser_of: Callable[[Guest], Browser], update: Callable[[float], bool]
    ) -> None:
        """It listens at once, and `address` then has the port that was picked. `update` lets time pass."""
        self.venue = venue
        self._browser_of = browser_of
        self._update = update
        self.address = address
        self._loop = asyncio.SelectorEventLoop()  # Windows' default one stops listening after a failed accept
        self._lines: dict[Browser, _Line] = {}
        self._sockets: dict[ServerConnection, str] = {}  # with the address of each that has yet to show a key
        self._stirred = asyncio.Event()
        self._stopwatch = Stopwatch()
        try:
            self._listener = self._loop.run_until_complete(self._listen())
        except OSError as error:
            self._loop.close()
            cause = _WHY_NOT_LISTENING.get(error.errno or 0) or error.strerror or error
            raise Refusal(f"Cannot listen on port {address.port} at {address.bind}: {cause}.") from error
        self.address = replace(address, port=next(iter(self._listener.sockets)).getsockname()[1])
        self._attending = self._loop.create_task(self._attend())

    @property
    def is_open(self) -> bool:
        return not self._loop.is_closed()

    def serve_for(self, seconds: float) -> None:
        """An error in what is hosted is raised here."""
        self._loop.run_until_complete(asyncio.wait([self._attending], timeout=seconds))
        if self._attending.done():
            self._attending.result()

    def stir(self) -> None:
        """Something has changed that guests should see."""
        self._stirred.set()

    def close(self) -> None:
        if self.is_open:
            self._loop.run_until_complete(self._shut())
            self._loop.close()

    async def _shut(self) -> None:
        self._attending.cancel()
        self._listener.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._listener.wait_closed(), 0.3)
        for connection in list(self._sockets):
            connection.transport.abort()
        if others := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.gather(*others, return_exceptions=True)

    async def _listen(self) -> Listener:
        sockets = self._sockets

        class Counted(ServerConnection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                peer = str((transport.get_extra_info("peername") or [""])[0])
                if may_connect(peer, sockets.values()):
                    sockets[self] = peer
                else:
                    self.transport.abort()

            def connection_lost(self, error: Exception | None) -> None:
                sockets.pop(self, None)
                super().connection_lost(error)

        quiet = logging.Logger("guests", logging.CRITICAL)  # a stranger's bad request is no news
        return await serve(
            self._talk,
            self.address.bind,
            self.address.port,
            create_connection=Counted,
            process_request=self._answer,
            extensions=[ServerPerMessageDeflateFactory(compress_settings={"level": 4})],
            compression=None,
            server_header=None,
            max_size=LONGEST_MESSAGE,
            open_timeout=PATIENCE,
            close_timeout=1,
            ping_interval=10,
            ping_timeout=10,
            logger=quiet,
        )

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """Return the reply to a request, or None to go on and open a websocket."""
        key = _key_in(request)
        if not self.venue.knows(key):
            return _reply(HTTPStatus.NOT_FOUND)
        if not self.address.is_own_page(request.headers.get_all("Origin"), request.headers.get_all("Host")):
            return _reply(HTTPStatus.FORBIDDEN)
        if "Upgrade" in request.headers:
            return None
        page, policy = _guests_page()
        headers = {
            "Content-Type": "text/html; charset=utf-8",
            "Content-Security-Policy": policy,
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
        return _reply(HTTPStatus.OK if self.venue.opens_to(key) else HTTPStatus.GONE, page, headers)

    async def _talk(self, connection: ServerConnection) -> None:
        assert connection.request
        try:
            hello = read_message(await asyncio.wait_for(connection.recv(), PATIENCE)).done
            if not isinstance(hello, Size):
                raise Refusal("A page begins with its size.")
            guest = self.venue.admit(_key_in(connection.request), hello.ticket, self._sockets.get(connection, ""))
            self._sockets[connection] = ""
            await self._keep_company(_Line(connection, self._browser_of(guest)), hello)
        except Refusal as refusal:
            await connection.close(DISMISSED, for_a_guest(refusal))
        except (ValueError, RecursionError, TimeoutError):
            await connection.close(CloseCode.POLICY_VIOLATION, "That is not a message, or is past the limits.")
        except ConnectionClosed:
            return

    async def _keep_company(self, line: _Line, hello: Size) -> None:
        browser = line.browser
        if earlier := self._lines.get(browser):
            earlier.outbox.put_nowait(_Goodbye("This link has been opened somewhere else."))
        self._lines[browser] = line
        browser.arrive(hello)
        self.stir()
        writing = asyncio.create_task(line.write())
        try:
            await self._listen_to(line)
        finally:
            writing.cancel()
            if self._lines.get(browser) is line:
                del self._lines[browser]
                browser.depart()
                self.stir()

    async def _listen_to(self, line: _Line) -> None:
        allowance = Allowance(self._stopwatch)
        async for data in line.connection:
            message = read_message(data)
            if not allowance.spend(cost_of(message)):
                await line.connection.close(CloseCode.POLICY_VIOLATION, "Too many messages.")
                return
            if self._lines.get(line.browser) is line:
                line.browser.take(message)
                self.stir()

    async def _attend(self) -> None:
        """Let time pass in the venue, and give each guest whatever frame is due. A stall is no time to the venue."""
        then = self._stopwatch.look()
        while True:
            self._stirred.clear()
            began = time.monotonic()
            now = self._stopwatch.look()
            busy = self._update(now.served - then.served)
            then = now
            waiting = list(self._lines.values())
            while waiting:
                line = next((each for each in waiting if each.browser.has_input), waiting[0])  # input goes first
                waiting.remove(line)
                if self._serve(line):
                    await asyncio.sleep(0)  # so that its frame leaves now
            due = [line.browser.next_frame_at for line in self._lines.values() if line.can_take_a_frame]
            wake = min([began + (0.004 if busy else IDLE_SECONDS), *due])
            alarm = self._loop.call_later(max(0, wake - time.monotonic()), self.stir)
            await self._stirred.wait()
            alarm.cancel()

    def _serve(self, line: _Line) -> bool:
        """Return whether there was anything to send."""
        browser = line.browser
        if self._lines.get(browser) is not line:
            return False
        if browser.guest.dismissal:
            del self._lines[browser]
            line.outbox.put_nowait(_Goodbye(browser.guest.dismissal))
            browser.depart()
            return True
        if not line.can_take_a_frame or not (frame := browser.next_frame()):
            return False
        line.outbox.put_nowait(frame)
        return True
