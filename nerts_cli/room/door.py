"""Who gets in. Whoever has the link does, until somebody is removed: then the host is asked."""

from typing import NamedTuple

from nerts_cli.errors import InputError
from nerts_cli.notation.commands import Refused
from nerts_cli.notation.words import quote
from nerts_cli.people.names import key_of
from nerts_cli.room import messages
from nerts_cli.room.company import Member, RoomFull, is_same
from nerts_cli.room.messages import Refusal
from nerts_cli.room.saved import SavedRoom
from nerts_cli.room.visit import TurnedAway

LEFT = Refusal("left", "You have left the table. Your points are kept if you come back.")
_WRONG_LINK = Refusal(
    "link", "That link is not this table's. Scan the host's code again, or ask for the whole link."
)
_WAIT = Refusal("wait", "The host has been asked to let you in.")
_KNOCK_MS = 120_000  # a page asks again by itself, but a terminal does not


class _Knock(NamedTuple):
    name: str
    time_ms: int


class Door:
    def __init__(self, standing: SavedRoom) -> None:
        self._standing = standing
        self._knocks: dict[str, _Knock] = {}  # by token

    @property
    def knocking(self) -> list[str]:
        return [knock.name for knock in self._knocks.values()]

    def member_for(self, hello: messages.Hello, now_ms: int) -> Member:
        """Raises `TurnedAway`. With the host's own token for a key, a phone takes their seat."""
        company = self._standing.company
        if is_same(company.host.token, hello.key):
            return company.host
        if not is_same(self._standing.key, hello.key):
            raise TurnedAway(_WRONG_LINK)
        known = company.bearer_of(hello.token)
        # A name is given only on purpose, where a browser may load a page again unasked.
        if not hello.name and (not known or known.left):
            raise TurnedAway(LEFT if known else Refusal("name", ""))
        if known := known or company.reclaim(hello.name, hello.token):
            company.come_back(known)
            return known
        try:
            if not self._standing.is_guarded:
                return company.admit(hello.name, hello.token)
            self._knock(company.newcomer(hello.name), hello.token, now_ms)
        except InputError as refusal:
            full = isinstance(refusal, RoomFull)
            raise TurnedAway(Refusal("full" if full else "name", str(refusal))) from None
        raise TurnedAway(_WAIT)

    def admit(self, name: str) -> None:
        """They are in when they next try."""
        if not (token := self._token_of(name)):
            raise Refused(f"Nobody called {quote(name)} is asking to join.")
        self._standing.company.admit(self._knocks[token].name, token)
        del self._knocks[token]

    def tick(self, now_ms: int) -> None:
        knocks = self._knocks.items()
        self._knocks = {token: each for token, each in knocks if now_ms - each.time_ms < _KNOCK_MS}

    def _knock(self, name: str, token: str, now_ms: int) -> None:
        if self._token_of(name) not in ("", token):
            raise Refused(f"Somebody else is asking to join as {name}. Choose another name.")
        if token not in self._knocks and len(self._knocks) == messages.MOST_PEOPLE:
            raise RoomFull("Too many are asking to join. Try again in two minutes.")
        self._knocks[token] = _Knock(name, now_ms)

    def _token_of(self, name: str) -> str:
        knocks = self._knocks.items()
        return next((token for token, each in knocks if key_of(each.name) == key_of(name)), "")
