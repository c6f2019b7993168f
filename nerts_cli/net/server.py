"""The server, with one port for both the phone's page and the WebSocket."""

import asyncio
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from http import HTTPStatus
from threading import Thread
from typing import Any

from msgspec import DecodeError, json
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from nerts_cli import __version__, clock
from nerts_cli.net import QUIET, limits
from nerts_cli.net.limits import Rate
from nerts_cli.net.links import Site, is_local_name
from nerts_cli.net.pages import Pages
from nerts_cli.room import messages
from nerts_cli.room.lessons import PhoneLessons
from nerts_cli.room.room import Room
from nerts_cli.room.updates import Updates
from nerts_cli.room.visit import TurnedAway, Visit

_REQUESTS = json.Decoder[messages.FromGuest](messages.FromGuest)
_OTHER_VERSION = messages.Refusal(
    "version",
    f"The host has nerts {__version__}, and this is another version. "
    "On a phone, load the page again; in a terminal, install the host's version.",
)


class Server:
    """Carries messages between the guests and a room. Only its own thread touches the room."""

    def __init__(
        self,
        room: Room,
        listener: socket.socket,
        sites: Sequence[Site],
        keep: Callable[[], object],
        now_ms: Callable[[], int] = clock.wall_ms,
    ) -> None:
        """Starts serving on `listener`. `keep` is called to save the room before each update.

        A page may connect only from one of `sites`, or from a local name.
        """
        self._room, self._keep, self._now_ms = room, keep, now_ms
        self._pages, self._lessons = Pages(sites), PhoneLessons()
        self._updates = Updates(room, self._lessons)
        self._due: dict[Visit, asyncio.Event] = {}  # set where there is something to send
        self._strangers: dict[ServerConnection, None] = {}  # not yet let in; the oldest first
        self._alarm: asyncio.TimerHandle | None = None
        self._slice: asyncio.TimerHandle | None = None
        self._failure: BaseException | None = None
        self._closing = asyncio.Event()
        # Windows' usual loop closes the listener for good after one aborted connection.
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(lambda _, context: self._fail(context.get("exception")))
        self._origins = {site.origin for site in sites}
        serving = self._serve(listener)
        self._thread = Thread(target=self._loop.run_until_complete, args=[serving], daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Stops serving, and then raises the first unexpected error that the table survived."""
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()
        self._loop.close()
        if self._failure:
            raise self._failure

    async def _serve(self, listener: socket.socket) -> None:
        async with serve(
            self._receive,
            sock=listener,
            process_request=self._answer_http,
            create_connection=_limited(self._strangers),
            compression=None,
            server_header=None,
            open_timeout=limits.HELLO_S,
            ping_interval=None,
            close_timeout=1,
            max_size=limits.LARGEST_REQUEST,
            logger=QUIET,
        ):
            self._changed()
            await self._closing.wait()
            self._room.close()
            self._update_all()
            for stranger in list(self._strangers):
                stranger.transport.abort()

    def _answer_http(self, connection: ServerConnection, request: Request) -> Response | None:
        """Answers a request for a file, or returns None to let an allowed WebSocket open."""
        path, host = request.path.partition("?")[0], ",".join(request.headers.get_all("Host"))
        if not path.endswith("/play"):
            return self._pages.respond(path, host)
        own = {*self._origins, *([f"http://{host}"] if is_local_name(host) else [])}
        is_own = own.issuperset(request.headers.get_all("Origin"))  # a terminal sends none
        return None if is_own else connection.respond(HTTPStatus.FORBIDDEN, "Another site's page.")

    async def _receive(self, connection: ServerConnection) -> None:
        try:
            visit = await self._let_in(connection)
            try:
                await self._serve_visit(connection, visit)
            finally:
                del self._due[visit]
                self._room.tick(self._now_ms())
                self._room.leave(visit)
                self._changed()
        except TurnedAway as turned:
            with suppress(ConnectionClosed):
                await connection.send(json.encode(turned.refusal), text=True)
        except (ConnectionClosed, TimeoutError, DecodeError, UnicodeDecodeError):
            connection.transport.abort()
        except Exception as error:
            self._fail(error)

    async def _let_in(self, connection: ServerConnection) -> Visit:
        async with asyncio.timeout(limits.HELLO_S):
            hello = await connection.recv()
        if json.decode(hello, type=messages.Version).protocol != messages.PROTOCOL:
            raise TurnedAway(_OTHER_VERSION)
        known = json.decode(hello, type=messages.Hello)
        self._room.tick(self._now_ms())
        visit = self._room.connect(known)
        self._strangers.pop(connection, None)
        self._due[visit] = asyncio.Event()
        self._changed()
        return visit

    async def _serve_visit(self, connection: ServerConnection, visit: Visit) -> None:
        """Listens, sends and pings, until any of the three ends."""
        jobs = (self._listen, self._send_updates, self._ping)
        tasks = [asyncio.create_task(job(connection, visit)) for job in jobs]
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        done.pop().result()

    async def _listen(self, connection: ServerConnection, visit: Visit) -> None:
        rate = Rate(limits.MOST_REQUESTS)
        async for message in connection:
            if not rate.allows():
                return
            if isinstance(request := _REQUESTS.decode(message), messages.AskForState):
                self._room.handle(visit, request)
                self._due[visit].set()
            else:
                self._room.tick(self._now_ms())
                self._room.handle(visit, request)
                self._changed()

    async def _send_updates(self, connection: ServerConnection, visit: Visit) -> None:
        """Sends only the latest state, so that a slow guest skips some and delays nobody."""
        while await self._due[visit].wait():
            self._due[visit].clear()
            told = [json.encode(message) for message in self._updates.to(visit)]
            is_last = visit.dismissal is not None
            self._think_soon()
            for message in told:
                await connection.send(message, text=True)
            if is_last:
                return

    async def _ping(self, connection: ServerConnection, visit: Visit) -> None:
        while True:
            async with asyncio.timeout(limits.SILENCE_S):
                pong = await connection.ping()
                visit.round_trips_ms.append(1000 * await pong)
            await asyncio.sleep(limits.PING_S)

    def _changed(self) -> None:
        """Ticks and saves the room, updates every guest, and sets the alarm for the next tick."""
        if self._closing.is_set():  # guests cut off by the closing have not dropped out
            return
        self._room.tick(self._now_ms())
        self._keep()
        self._update_all()
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._loop.call_later((self._room.wake_ms() + 1) / 1000, self._changed)

    def _update_all(self) -> None:
        self._updates = Updates(self._room, self._lessons)
        for due in self._due.values():
            due.set()

    def _think_soon(self) -> None:
        """Schedules a slice of work on the phones' lessons, while the score sheet shows."""
        if self._lessons.jobs and self._room.phase == "sheet" and not self._slice:
            self._slice = self._loop.call_later(0, self._think)  # after whatever has come in

    def _think(self) -> None:
        self._slice = None
        if self._lessons.think():
            self._changed()
        self._think_soon()

    def _fail(self, error: BaseException | None) -> None:
        if not isinstance(error, OSError | ConnectionClosed):
            self._failure = self._failure or error


def _limited(strangers: dict[ServerConnection, None]) -> type[ServerConnection]:
    class Limited(ServerConnection):
        """A connection whose limits hold from the first byte, before any request is parsed."""

        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)
            self._bytes = Rate(limits.MOST_BYTES)

        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            # Without this a state waits for the last to be acknowledged, and asyncio does not
            # set it for this listener.
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            strangers[self] = None
            if len(strangers) > limits.MOST_STRANGERS:
                oldest = next(iter(strangers))
                del strangers[oldest]
                oldest.transport.abort()

        def connection_lost(self, exc: Exception | None) -> None:
            strangers.pop(self, None)
            super().connection_lost(exc)

        def data_received(self, data: bytes) -> None:
            if self._bytes.allows(len(data)):
                super().data_received(data)
            else:
                self.transport.abort()

    return Limited
