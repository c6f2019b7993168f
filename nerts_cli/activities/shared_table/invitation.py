"""How the host lets others in: the table's links, and what to try if nobody comes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from nerts_cli.ui.frame import Note

_REACHES = {
    "network": "Traffic is not encrypted, so play on a network that you trust.",
    "machine": "Only this machine can reach it. Traffic is not encrypted.",
    "tunnel": "Traffic is encrypted as far as your tunnel.",
}


class Links(NamedTuple):
    """The two links to a table at one network address."""

    guests: str
    own: str  # it seats a phone as the host


@dataclass(frozen=True)
class Invitation:
    links: tuple[Links, ...]  # the likeliest to work first
    listening: str  # where, in words
    reach: Literal["network", "machine", "tunnel"]
    is_saved: Callable[[], bool]  # whether `--resume` would find the table as it is
    has_moved: bool = False  # since it was last open

    def notes(self, nobody_comes: bool) -> Iterator[Note]:
        if self.has_moved:
            moved = "This computer's address has changed. Whoever is away should scan this code"
            yield Note(f"{moved} and give the same name.", "warning")
        if nobody_comes and self.reach == "tunnel":
            yield Note("Nobody yet? Check that the tunnel runs, and leads to this port.", "warning")
        elif nobody_comes and self.reach == "network":
            again = " Or type `address` for another link." if self.links[1:] else ""
            advice = "Nobody yet? Check that the phones are on this Wi-Fi, and that your firewall"
            yield Note(f"{advice} lets the port through.{again}", "warning")
        yield Note(f"Listening on {self.listening}. {_REACHES[self.reach]}", "muted")
