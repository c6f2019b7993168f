"""Makes and parses a table's link.

The secret follows the #, which a browser keeps out of every request, and so out of every log.
"""

import re
import secrets
import string
from typing import NamedTuple
from urllib.parse import urlsplit

from nerts_cli.errors import InputError
from nerts_cli.notation.words import quote

# 131 bits. With no dash or underscore, no chat program takes its end for punctuation.
_KEY_LETTERS, _KEY_LENGTH = string.ascii_letters + string.digits, 22
_USUAL_PORTS = {"http": 80, "https": 443}


class Site(NamedTuple):
    """The web address of a table, without its secret."""

    scheme: str
    host: str
    port: int
    path: str = "/"

    @property
    def origin(self) -> str:
        """The scheme, host and port, as a browser writes them in an Origin header."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _USUAL_PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{host}{port}"

    @property
    def socket(self) -> str:
        """The URL of the table's WebSocket."""
        return f"ws{self.origin.removeprefix('http')}{self.path}play"

    def link(self, key: str) -> str:
        return f"{self.origin}{self.path}#{key}"


def new_key() -> str:
    """Returns a new random secret, for a link or a token."""
    return "".join(secrets.choice(_KEY_LETTERS) for _ in range(_KEY_LENGTH))


def parse_link(text: str) -> tuple[Site, str]:
    """Returns a link's site and its secret. Raises `InputError`."""
    address, _, key = text.strip(" \t\r\n<>\"'.").partition("#")
    site = _site(address if "//" in address else f"http://{address}")
    if not (site and re.fullmatch(f"[{_KEY_LETTERS}]{{{_KEY_LENGTH}}}", key)):
        raise InputError(
            f"That is not a whole link. It ends in # and {_KEY_LENGTH} letters or digits: "
            "copy all of it from the host's screen, and put it in quotes."
        )
    return site, key


def parse_tunnel(text: str) -> Site:
    """Returns the site given to `--url`. Raises `InputError` unless it is https."""
    site = _site(text.strip() if "//" in text else f"https://{text.strip()}")
    if not site or site.scheme != "https":
        raise InputError(
            f"--url takes a tunnel's address, such as https://nerts.example.com, not {quote(text)}."
            " Without https, anybody on the way could read the link's secret."
        )
    return site


def is_local_name(host: str) -> bool:
    """Whether a Host header is an IP address or a local name, which no outside site can own."""
    return bool(re.fullmatch(r"([0-9.]+|\[[0-9a-f:]+\]|localhost|[\w-]+\.local)(:\d+)?", host))


def _site(address: str) -> Site | None:
    try:
        parts = urlsplit(address)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        return None
    is_plain = re.fullmatch(r"[\w.:-]+", host) and re.fullmatch(r"[\w./~-]*", parts.path, re.ASCII)
    if parts.scheme not in _USUAL_PORTS or not is_plain:
        return None
    path = parts.path.rstrip("/") + "/"
    return Site(parts.scheme, host, port or _USUAL_PORTS[parts.scheme], path)
