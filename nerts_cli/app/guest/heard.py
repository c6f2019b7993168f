"""All that the host has said so far. Nothing gets in here that could not be drawn or stored."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from msgspec import DecodeError, convert, json, to_builtins

from nerts_cli.app.room import messages, records
from nerts_cli.app.room.pictures import face_down_hand_of, hand_of
from nerts_cli.engine.cards import suit_of
from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.engine.view import View
from nerts_cli.match.game import GameRecord
from nerts_cli.match.record import HOSTED, Event
from nerts_cli.match.seat_view import SeatView
from nerts_cli.match.seating import YOU
from nerts_cli.match.viewer import turned, turned_events, turned_seat
from nerts_cli.notation.cards import parse_card
from nerts_cli.notation.words import is_showable
from nerts_cli.people.names import guest_name, key_of

MOST_ROUNDS_KEPT = 300  # at one sitting, so that no host can fill the disk
_TOLD = json.Decoder[messages.Told](messages.Told)


class Nonsense(Exception):
    """No honest host sends this."""


class Finished(NamedTuple):
    game: GameRecord  # of this one round
    seat: int
    people: tuple[tuple[str, ...], ...]  # by seat
    own_name: str


@dataclass(frozen=True)
class Heard:
    name: str = ""  # one's own
    rules: Rules | None = None
    state: messages.State | None = None
    seen: SeatView | None = None  # from the first deal on
    finished: tuple[Finished, ...] = ()
    live: bool = False  # the line is open
    ended: str = ""  # why it never will be again

    def after(self, message: bytes) -> "Heard":
        """Raises `Nonsense`."""
        try:
            within_limits = to_builtins(_TOLD.decode(message))
            return self._after(convert(_harmless(within_limits), messages.Told))
        except (DecodeError, ValueError, RecursionError) as error:
            raise Nonsense from error

    def _after(self, told: messages.Told) -> "Heard":
        if isinstance(told, messages.Refusal):
            text = told.text or "The table no longer has a seat for you."
            return replace(self, ended=f"{text} (--name gives yours.)" if _is_name(told) else text)
        if isinstance(told, messages.Welcome):
            _need(told.rules.name in PRESETS and self.rules in (None, told.rules))
            return replace(self, name=guest_name(told.name), rules=told.rules)
        if not self.rules:
            raise ValueError("no welcome")
        if isinstance(told, messages.Record):
            return self._with_round(told, self.rules)
        _need(bool(told.table or not self.seen))  # cards that were dealt are never undealt
        _need(bool(told.banner or not told.is_face_down))  # by which a screen knows to draw backs
        seen = _seat_view(told, told.table, self.rules, self._events(told)) if told.table else None
        return replace(self, state=told, seen=seen, live=True)

    def _events(self, state: messages.State) -> tuple[Event, ...]:
        """Those of this round so far, turned for the seat. They name cards, so a pause has none."""
        assert state.table
        if state.is_face_down:
            return ()
        players, known = len(state.table.players), state.table.events - len(state.events)
        earlier = self.seen.events if self.seen and known else ()
        _need(known == len(earlier) and state.table.events <= messages.MOST_EVENTS)
        _need(all(event.seat < players for event in state.events))
        _need(not earlier or (self.seen is not None and len(self.seen.scores) == players))
        fresh = [records.read(event) for event in state.events]
        return earlier + turned_events(fresh, state.seat or 0, players)

    def _with_round(self, record: messages.Record, rules: Rules) -> "Heard":
        game, people = records.game_of(record, rules), [each.people for each in record.seats]
        names = [name for each in record.seats for name in each.people or [each.name]]
        _need(all(name == guest_name(name) for name in names))
        _need(len(set(map(key_of, names))) == len(names))
        _need(all(each.name == "/".join(each.people) for each in record.seats if each.people))
        _need(game.rounds[0].latest_table().over)
        seat = next((at for at, own in enumerate(people) if self.name in own), None)
        if seat is None or len(self.finished) == MOST_ROUNDS_KEPT:
            return self
        finished = Finished(game, seat, tuple(map(tuple, people)), self.name)
        return replace(self, finished=(*self.finished, finished))


class Line(Protocol):
    """To the host."""

    heard: Heard
    on_news: Callable[[], None]  # called from another thread

    def ask(self, request: Callable[[int], messages.Asked]) -> messages.Answer:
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


def _seat_view(
    state: messages.State, table: messages.Table, rules: Rules, events: tuple[Event, ...]
) -> SeatView:
    """A watcher looks over the first player's shoulder."""
    seat, count = state.seat or 0, len(table.players)
    _need(all((each or 0) < count for each in (seat, table.out, table.winner)))
    players = turned(table.players, seat)
    foundations = tuple(parse_card(each.top) for each in table.foundations)
    _need(max(Counter(map(suit_of, foundations)).values(), default=0) <= count)
    _need(all(len(each.cards.piles) == rules.work_piles for each in players))
    homes = [0] * count
    for event in events:
        if event.scored:
            homes[event.seat] |= moved_card(event.move)
    hands = tuple(
        replace(
            face_down_hand_of(each.cards) if state.is_face_down else hand_of(each.cards),
            name=YOU if each is players[0] and state.seat is not None else each.name,
            home=home,
            idle=each.idle,
            stuck=each.said_stuck,
            pace_ms=each.pace_ms,
            total=each.total,
        )
        for each, home in zip(players, homes, strict=True)
    )
    return SeatView(
        view=View(rules, hands, foundations, table.turn_by),
        events=events,
        clock_ms=table.clock_ms,
        live=True,
        level=HOSTED,
        paces_ms=tuple(each.pace_ms for each in players),
        nerts_sizes=tuple(each.dealt for each in players),
        scores=tuple(each.score for each in players),
        round_over=table.round_over,
        out=turned_seat(table.out, seat, count),
        real=False,
        assisted=False,
        seems_stuck=players[0].seems_stuck,
        stands_stuck=players[0].stands_stuck,
        is_waited_for=players[0].is_waited_for,
        round_number=table.round,
        max_rounds=state.most_rounds,
        totals=tuple(each.total + (each.score if table.round_over else 0) for each in players),
        game_over=table.game_over,
        winner=turned_seat(table.winner, seat, count),
        on_ladder=False,
        counts=False,
        seed=None,
        watching=state.seat is None,
    )


def _is_name(refusal: messages.Refusal) -> bool:
    return refusal.why == "name" and bool(refusal.text)


def _need(holds: bool) -> None:
    if not holds:
        raise ValueError("impossible")
