"""Who may join: anybody with the link, until a person is removed. After that the host is asked."""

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
    """A newcomer's request to be let in."""

    name: str
    time_ms: int


class Door:
    """Decides which member a `Hello` comes from, and keeps the newcomers who wait for the host."""

    def __init__(self, saved: SavedRoom) -> None:
        self._saved = saved
        self._knocks: dict[str, _Knock] = {}  # by token

    @property
    def knocking(self) -> list[str]:
        """The names of the newcomers who are waiting to be let in."""
        return [knock.name for knock in self._knocks.values()]

    def member_for(self, hello: messages.Hello, now_ms: int) -> Member:
        """Returns the member who is connecting, adding them if new. Raises `TurnedAway`.

        A phone that gives the host's own token as its key joins as the host.
        """
        company = self._saved.company
        if is_same(company.host.token, hello.key):
            return company.host
        if not is_same(self._saved.key, hello.key):
            raise TurnedAway(_WRONG_LINK)
        known = company.with_token(hello.token)
        # A browser may reload a page unasked, but it sends a name only when a person means to join.
        if not hello.name and (not known or known.left):
            raise TurnedAway(LEFT if known else Refusal("name", ""))
        if known := known or company.reclaim(hello.name, hello.token):
            company.come_back(known)
            return known
        try:
            if not self._saved.is_guarded:
                return company.add_member(hello.name, hello.token)
            self._knock(company.newcomer(hello.name), hello.token, now_ms)
        except InputError as refusal:
            full = isinstance(refusal, RoomFull)
            raise TurnedAway(Refusal("full" if full else "name", str(refusal))) from None
        raise TurnedAway(_WAIT)

    def admit(self, name: str) -> None:
        """Makes a waiting newcomer a member, so that their next try gets in."""
        if not (token := self._token_of(name)):
            raise Refused(f"Nobody called {quote(name)} is asking to join.")
        self._saved.company.add_member(self._knocks[token].name, token)
        del self._knocks[token]

    def tick(self, now_ms: int) -> None:
        """Forgets the newcomers who have stopped asking."""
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
