"""A terminal's connection to the host. A thread listens, and reconnects if the line is lost."""

import socket
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from threading import Condition, Event, Thread

from msgspec import json
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from nerts_cli.activities.shared_table.received import BadMessage, Received
from nerts_cli.errors import InputError
from nerts_cli.net import QUIET, limits
from nerts_cli.net.links import Site
from nerts_cli.notation.commands import Refused
from nerts_cli.room import messages

_RETRY_S = 1.0
_GAP_S = 1.25 / limits.MOST_REQUESTS  # so that no script or paste gets the line closed
_TROUBLE = (OSError, WebSocketException)
_NONSENSE = "The host sent what makes no sense, so you have left. Check that both have one version."


class Client:
    """Sends a terminal's requests to the host, and keeps what the host has sent in `received`."""

    def __init__(self, site: Site, key: str, token: str, name: str) -> None:
        """Connects, and returns once it has joined. Raises `InputError`, which says what to do."""
        self.received = Received()
        self.on_news: Callable[[], None] = lambda: None
        self._site, self._hello = site, messages.Hello(messages.PROTOCOL, key, token, name)
        self._connection: ClientConnection | None = None
        self.news = Condition()  # notified whenever `received` changes
        self._closing = Event()
        self._asked, self._asked_at = 0, 0.0
        Thread(target=self._keep_listening, daemon=True).start()
        with self.news:
            self.news.wait_for(
                lambda: self.received.live or self.received.ended, 3 * limits.HELLO_S
            )
        if not self.received.state:
            self.close()
            raise InputError(self.received.ended or self._unreachable())

    def ask(self, request: Callable[[int], messages.FromGuest]) -> messages.Answer:
        """Sends a request, built from its id, and waits for the answer. Raises `Refused`."""
        time.sleep(max(0, self._asked_at + _GAP_S - time.monotonic()))
        self._asked, self._asked_at = self._asked + 1, time.monotonic()

        def answer() -> messages.Answer | None:
            state = self.received.state
            return state.answer if state and state.answer.id == self._asked else None

        with self.news, suppress(*_TROUBLE):
            if (connection := self._connection) and self.received.live:
                connection.send(json.encode(request(self._asked)), text=True)
                self.news.wait_for(lambda: answer() or not self.received.live, limits.SILENCE_S)
            if answered := answer():
                return answered
        raise Refused(self.received.ended or "The host cannot be reached just now.")

    def leave(self) -> None:
        """Tells the host that this guest is leaving, so that nobody waits for them."""
        with suppress(Refused):
            self.ask(messages.Leave)

    def close(self) -> None:
        self._closing.set()
        if connection := self._connection:
            connection.close()

    def _keep_listening(self) -> None:
        while True:
            with suppress(*_TROUBLE):
                self._listen()
            ended = self.received.ended or ("" if self.received.state else self._unreachable())
            self._publish(replace(self.received, live=False, ended=ended))
            if ended or self._closing.wait(_RETRY_S):
                return

    def _listen(self) -> None:
        site = self._site
        # Given the socket, the library obeys neither a proxy variable nor a redirection.
        with (
            socket.create_connection((site.host, site.port), limits.HELLO_S) as sock,
            self._connect(sock) as self._connection,
        ):
            self._connection.send(json.encode(self._hello), text=True)
            while not (self.received.ended or self._closing.is_set()):
                message = self._connection.recv(limits.SILENCE_S, decode=False)
                try:
                    self._publish(self.received.after(message))
                except BadMessage:
                    self._publish(replace(self.received, ended=_NONSENSE))
                # Drop the name, so that a guest who is removed while away does not rejoin unasked.
                self._hello = messages.Hello(messages.PROTOCOL, self._hello.key, self._hello.token)

    def _connect(self, sock: socket.socket) -> ClientConnection:
        sock.settimeout(None)
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        return connect(
            self._site.socket,
            sock=sock,
            compression=None,
            open_timeout=limits.HELLO_S,
            ping_interval=None,
            close_timeout=1,
            max_size=limits.LARGEST_STATE,
            logger=QUIET,
        )

    def _publish(self, received: Received) -> None:
        with self.news:
            self.received = received
            self.news.notify_all()
        self.on_news()

    def _unreachable(self) -> str:
        return (
            f"No table answers at {self._site.origin}. Check that `nerts host` is running there, "
            "that you are on the same network, and that its firewall lets you in."
        )
