"""All that the host has said so far. Nothing gets in here that could not be drawn or stored."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from msgspec import DecodeError, convert, json, to_builtins

from nerts_cli.engine.cards import suit_of
from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.match.game import GameRecord
from nerts_cli.match.record import Event
from nerts_cli.match.seat_view import SeatView
from nerts_cli.match.viewer import turned_events
from nerts_cli.notation.cards import parse_card
from nerts_cli.notation.words import is_showable
from nerts_cli.people.names import guest_name, key_of
from nerts_cli.room import messages, records
from nerts_cli.room.sent_cards import seat_view

MOST_ROUNDS_KEPT = 300  # at one sitting, so that no host can fill the disk
_ADVICE = {"name": " (--name gives yours.)", "wait": " Run this again once they have."}
_TOLD = json.Decoder[messages.FromHost](messages.FromHost)


class BadMessage(Exception):
    """No honest host sends this."""


class FinishedRound(NamedTuple):
    game: GameRecord  # of this one round
    seat: int
    people: tuple[tuple[str, ...], ...]  # by seat
    own_name: str


@dataclass(frozen=True)
class Received:
    name: str = ""  # one's own
    rules: Rules | None = None
    state: messages.RoomState | None = None
    seen: SeatView | None = None  # from the first deal on
    finished: tuple[FinishedRound, ...] = ()
    live: bool = False  # the line is open
    ended: str = ""  # why it never will be again

    def after(self, message: bytes) -> "Received":
        """Raises `BadMessage`."""
        try:
            within_limits = to_builtins(_TOLD.decode(message))
            return self._after(convert(_harmless(within_limits), messages.FromHost))
        except (DecodeError, ValueError, RecursionError) as error:
            raise BadMessage from error

    def _after(self, told: messages.FromHost) -> "Received":
        if isinstance(told, messages.Refusal):
            text = told.text or "The table no longer has a seat for you."
            return replace(self, ended=text + _ADVICE.get(told.why, "") * bool(told.text))
        if isinstance(told, messages.Welcome):
            _need(told.rules.name in PRESETS and self.rules in (None, told.rules))
            return replace(self, name=guest_name(told.name), rules=told.rules)
        if not self.rules:
            raise ValueError("no welcome")
        if isinstance(told, messages.SentRound):
            return self._with_round(told, self.rules)
        _need(bool(told.table or not self.seen))  # cards that were dealt are never undealt
        _need(bool(told.banner or not told.is_face_down))  # by which a screen knows to draw backs
        seen = self._seat_view(told, told.table, self.rules) if told.table else None
        return replace(self, state=told, seen=seen, live=True)

    def _seat_view(
        self, state: messages.RoomState, table: messages.SentTable, rules: Rules
    ) -> SeatView:
        """With the round's events so far. They name cards, so a pause has none."""
        _check(state, table, rules)
        players, known = len(table.players), table.events - len(state.events)
        homes, earlier = [0] * players, tuple[Event, ...]()
        if state.is_face_down:
            return seat_view(state, rules, homes)
        if self.seen and known:
            homes, earlier = [hand.home for hand in self.seen.view.hands], self.seen.events
        _need(known == len(earlier) and table.events <= messages.MOST_EVENTS)
        _need(len(homes) == players and all(event.seat < players for event in state.events))
        fresh = turned_events([*map(records.decode_event, state.events)], state.seat or 0, players)
        for event in fresh:
            homes[event.seat] |= moved_card(event.move) if event.scored else 0
        return seat_view(state, rules, homes, earlier + fresh)

    def _with_round(self, record: messages.SentRound, rules: Rules) -> "Received":
        game, people = records.game_of(record, rules), [each.people for each in record.seats]
        names = [name for each in record.seats for name in each.people or [each.name]]
        _need(all(name == guest_name(name) for name in names))
        _need(len(set(map(key_of, names))) == len(names))
        _need(all(each.name == "/".join(each.people) for each in record.seats if each.people))
        _need(game.rounds[0].latest_table().over)
        seat = next((at for at, own in enumerate(people) if self.name in own), None)
        if seat is None or len(self.finished) == MOST_ROUNDS_KEPT:
            return self
        finished = FinishedRound(game, seat, tuple(map(tuple, people)), self.name)
        return replace(self, finished=(*self.finished, finished))


class HostConnection(Protocol):
    """To the host."""

    received: Received
    on_news: Callable[[], None]  # called from another thread

    def ask(self, request: Callable[[int], messages.FromGuest]) -> messages.Answer:
        """Gives the request its number, and waits until `heard` has the answer.

        Raises `Refused` if none comes.
        """


def _harmless(value: object) -> object:
    """With a `?` for each character, in any text of it, that could steer a terminal."""
    match value:
        case str() if not value.isprintable():
            return "".join(char if is_showable(char) else "?" for char in value)
        case list() | tuple():
            return [*map(_harmless, value)]
        case dict():
            return {_harmless(key): _harmless(each) for key, each in value.items()}
    return value


def _check(state: messages.RoomState, table: messages.SentTable, rules: Rules) -> None:
    seats = (state.seat, table.out, table.winner, *(chair.last_seat for chair in state.chairs))
    suits = Counter(suit_of(parse_card(each.top)) for each in table.foundations)
    _need(all((seat or 0) < len(table.players) for seat in seats))
    _need(max(suits.values(), default=0) <= len(table.players))
    _need(all(len(each.cards.piles) == rules.work_piles for each in table.players))


def _need(holds: bool) -> None:
    if not holds:
        raise ValueError("impossible")
