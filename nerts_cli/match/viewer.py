"""Renumbers seats for a `View`, which puts its viewer first and goes round the table.

Seats so renumbered are called turned. A record is always kept and replayed in true seats, since a
shuffle's dice run in seat order. Only what is shown to somebody is turned.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from nerts_cli.engine.view import View
from nerts_cli.match.record import Event, RoundRecord
from nerts_cli.match.seating import YOU

VIEWER = 0  # in a view, and in whatever has been turned to go with one

T = TypeVar("T")


def turned(by_seat: Sequence[T], viewer: int) -> tuple[T, ...]:
    """Reorders one value for each seat, so that the viewer's comes first."""
    return (*by_seat[viewer:], *by_seat[:viewer])


def turned_seat(seat: int | None, viewer: int, players: int) -> int | None:
    return None if seat is None else (seat - viewer) % players


def turned_event(event: Event, viewer: int, players: int) -> Event:
    return replace(event, seat=(event.seat - viewer) % players)


def turned_events(events: Sequence[Event], viewer: int, players: int) -> tuple[Event, ...]:
    # A jam has tens of thousands, and the first seat's need no turning.
    return tuple([turned_event(each, viewer, players) for each in events] if viewer else events)


def with_players(view: View, record: RoundRecord, viewer: int, totals: Sequence[int] = ()) -> View:
    """A seat's view of a recorded round, with everybody's name, pace, style and total."""
    hands = (
        replace(
            hand,
            name=YOU if seat == viewer else record.deal.hands[seat].name,
            pace_ms=record.pace_ms(seat),
            style="" if seat in record.people else record.style_of(seat),
            total=totals[seat] if totals else None,
        )
        for seat, hand in zip(turned(record.seats, viewer), view.hands, strict=True)
    )
    return replace(view, hands=tuple(hands))
