"""Serves the phone's page over HTTP. It is the same for all, and holds nothing of the table."""

from collections.abc import Iterable
from http import HTTPStatus
from importlib.resources import files

from websockets.datastructures import Headers
from websockets.http11 import Response

from nerts_cli.net.links import Site

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


class Pages:
    """The files of `page/`, read once, and the HTTP response for each."""

    def __init__(self, sites: Iterable[Site]) -> None:
        self._files = {
            f"/{file.name}": file.read_bytes()
            for file in (files("nerts_cli.net") / "page").iterdir()
            if file.name.rpartition(".")[2] in _TYPES
        }
        self._sockets = {site.origin.partition("//")[2]: site.socket for site in sites}

    def respond(self, path: str, host: str) -> Response:
        name = "/index.html" if path == "/" else path
        status = HTTPStatus.OK if name in self._files else HTTPStatus.NOT_FOUND
        body = self._files.get(name, b"Not found.")
        kind = _TYPES[name.rpartition(".")[2]] if name in self._files else "text/plain"
        policy = (
            "default-src 'none'",
            *(f"{part}-src 'self'" for part in ("script", "style", "img")),
            # Older Safari does not count a socket as 'self'.
            f"connect-src 'self' {self._sockets.get(host, '')}".strip(),
            *(f"{part} 'none'" for part in ("base-uri", "form-action", "frame-ancestors")),
        )
        headers = {
            "Content-Type": f"{kind}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Content-Security-Policy": "; ".join(policy),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-store",
            "Connection": "close",
        }
        return Response(status, status.phrase, Headers(headers), body)
