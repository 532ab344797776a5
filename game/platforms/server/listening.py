"""The server. It runs only while it is given time, on the caller's thread, so the game needs no locks."""

import asyncio
import errno
import logging
import time
from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple, Protocol
from urllib.parse import urlsplit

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
from game.hosting.clock import Stopwatch
from game.platforms.server.messages import LONGEST_MESSAGE, Message, Size, cost_of, for_a_browser, read_message
from game.platforms.server.page_file import page_file

MOST_SOCKETS = 200  # with those that have yet to show a key
MOST_SOCKETS_FROM_ONE = 50  # from one address, that have yet to show a key
ALLOWANCE = 200  # a second, in the units of `cost_of`
MOST_SAVED_UP = 600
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


class Guest(Protocol):
    """The screens behind one page."""

    dismissal: str  # why it is no longer welcome, once it is not
    next_frame_at: float  # by `time.monotonic`

    @property
    def frames_in_flight(self) -> int: ...

    @property
    def has_input(self) -> bool: ...

    def arrive(self, hello: Size) -> None: ...

    def take(self, message: Message) -> None: ...

    def next_frame(self) -> str | None:
        """If anything has changed. This sets `next_frame_at`, to infinity if nothing is moving."""

    def depart(self) -> None: ...


class Venue(Protocol):
    """What is being hosted."""

    def opens_to(self, key: str) -> bool: ...

    def knows(self, key: str) -> bool:
        """Return whether the key opens anything, or once did."""

    def admit(self, key: str, hello: Size, peer: str) -> Guest:
        """`peer` is the network address that it comes from. Raises Refusal if it cannot come in."""

    def update(self, seconds: float) -> bool:
        """Let time pass, and return whether it has work in hand."""


def _key_in(request: Request) -> str:
    """The last part of the path, so that a proxy may put anything before it."""
    return request.path.partition("?")[0].rpartition("/")[2]


def _reply(status: HTTPStatus, body: bytes = b"", more: dict[str, str] | None = None) -> Response:
    headers = {"Content-Length": str(len(body)), "Connection": "close", "Cache-Control": "no-store"}
    return Response(status, status.phrase, Headers(headers | (more or {})), body)


class _Goodbye(NamedTuple):
    reason: str


class _Line:
    """One page's connection."""

    def __init__(self, connection: ServerConnection, guest: Guest) -> None:
        self.connection = connection
        self.guest = guest
        self.outbox = asyncio.Queue[str | _Goodbye]()

    @property
    def has_room(self) -> bool:
        """A slow page misses frames, and holds nobody up."""
        return max(self.guest.frames_in_flight, self.outbox.qsize()) < IN_FLIGHT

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
    def __init__(self, venue: Venue, address: Address) -> None:
        """It listens at once. `address` then has the port that was picked."""
        self.venue = venue
        self.address = address
        self._loop = asyncio.SelectorEventLoop()  # Windows' default one stops listening after a failed accept
        self._lines: dict[int, _Line] = {}  # by the id of the guest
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

    def serve_for(self, seconds: float | None) -> None:
        """Serve for so long, or with None until interrupted. An error in what is hosted is raised here."""
        self._loop.run_until_complete(asyncio.wait([self._attending], timeout=seconds))
        if self._attending.done():
            self._attending.result()

    def stir(self) -> None:
        """Something has changed that guests should see."""
        self._stirred.set()

    def close(self) -> None:
        if not self._loop.is_closed():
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
                if len(sockets) >= MOST_SOCKETS or list(sockets.values()).count(peer) >= MOST_SOCKETS_FROM_ONE:
                    self.transport.abort()
                else:
                    sockets[self] = peer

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

    def _is_our_page(self, request: Request) -> bool:
        """A browser says which site's page is asking. Any other program says nothing."""
        ours = [*request.headers.get_all("Host"), urlsplit(self.address.url).netloc or None]
        return all(origin.partition("://")[2] in ours for origin in request.headers.get_all("Origin"))

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """None goes on to open a websocket."""
        key = _key_in(request)
        if not self.venue.knows(key):
            return _reply(HTTPStatus.NOT_FOUND)
        if not self._is_our_page(request):
            return _reply(HTTPStatus.FORBIDDEN)
        if "Upgrade" in request.headers:
            return None
        page, policy = page_file()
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
            guest = self.venue.admit(_key_in(connection.request), hello, self._sockets.get(connection, ""))
            self._sockets[connection] = ""
            await self._keep_company(_Line(connection, guest), hello)
        except Refusal as refusal:
            await connection.close(DISMISSED, for_a_browser(refusal))
        except (ValueError, RecursionError, TimeoutError):
            await connection.close(CloseCode.POLICY_VIOLATION, "That is not a message, or is past the limits.")
        except ConnectionClosed:
            return

    async def _keep_company(self, line: _Line, hello: Size) -> None:
        guest = line.guest
        if earlier := self._lines.get(id(guest)):
            earlier.outbox.put_nowait(_Goodbye("This link has been opened somewhere else."))
        self._lines[id(guest)] = line
        guest.arrive(hello)
        self.stir()
        writing = asyncio.create_task(line.write())
        try:
            await self._listen_to(line)
        finally:
            writing.cancel()
            if self._lines.get(id(guest)) is line:
                del self._lines[id(guest)]
                guest.depart()
                self.stir()

    async def _listen_to(self, line: _Line) -> None:
        """The messages that pile up during a stall come all at once, so its seconds earn an allowance with no cap."""
        allowance = float(MOST_SAVED_UP)
        then = self._stopwatch.look()
        async for data in line.connection:
            message = read_message(data)
            now = self._stopwatch.look()
            allowance = max(allowance, min(MOST_SAVED_UP, allowance + ALLOWANCE * (now.served - then.served)))
            allowance += ALLOWANCE * (now.stalled - then.stalled) - cost_of(message)
            then = now
            if allowance < 0:
                await line.connection.close(CloseCode.POLICY_VIOLATION, "Too many messages.")
                return
            if self._lines.get(id(line.guest)) is line:
                line.guest.take(message)
                self.stir()

    async def _attend(self) -> None:
        """Let time pass in the venue, and give each guest whatever frame is due. A stall is no time to the venue."""
        then = self._stopwatch.look()
        while True:
            self._stirred.clear()
            began = time.monotonic()
            now = self._stopwatch.look()
            busy = self.venue.update(now.served - then.served)
            then = now
            waiting = list(self._lines.values())
            while waiting:
                line = next((each for each in waiting if each.guest.has_input), waiting[0])  # a click before a flicker
                waiting.remove(line)
                if self._serve(line):
                    await asyncio.sleep(0)  # so that its frame leaves now
            due = [line.guest.next_frame_at for line in self._lines.values() if line.has_room]
            wake = min([began + (0.004 if busy else IDLE_SECONDS), *due])
            alarm = self._loop.call_later(max(0, wake - time.monotonic()), self.stir)
            await self._stirred.wait()
            alarm.cancel()

    def _serve(self, line: _Line) -> bool:
        """Return whether there was anything to send."""
        guest = line.guest
        if self._lines.get(id(guest)) is not line:
            return False
        if guest.dismissal:
            del self._lines[id(guest)]
            line.outbox.put_nowait(_Goodbye(guest.dismissal))
            guest.depart()
            return True
        if not line.has_room or not (frame := guest.next_frame()):
            return False
        line.outbox.put_nowait(frame)
        return True
