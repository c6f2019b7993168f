"""Converts face-up cards to the form in which they are sent, and back to what a seat sees."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from nerts_cli.engine.cards import DECK_SIZE, Card, Cards, builds_on
from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.view import UNKNOWN, Hand, View
from nerts_cli.match.record import HOSTED, Event
from nerts_cli.match.seat_view import SeatView
from nerts_cli.match.seating import YOU
from nerts_cli.match.viewer import turned, turned_seat
from nerts_cli.notation.cards import format_card, parse_card
from nerts_cli.room import messages
from nerts_cli.ui.scene import SUITS, tops_of


def layout_of(hand: Hand) -> messages.SentLayout:
    return messages.SentLayout(
        nerts=format_card(hand.nerts_top) if hand.nerts else "",
        nerts_size=len(hand.nerts),
        piles=[[format_card(card) for card in pile] for pile in hand.piles],
        waste=format_card(hand.waste_top) if hand.waste else "",
        waste_size=len(hand.waste),
        stock_size=len(hand.stock),
    )


def hand_of(layout: messages.SentLayout) -> Hand:
    """Returns the hand that a layout shows. Raises `ValueError` if the layout is impossible."""
    hand = Hand(
        nerts=_topped(layout.nerts, layout.nerts_size),
        piles=tuple(tuple(map(parse_card, pile)) for pile in layout.piles),
        waste=_topped(layout.waste, layout.waste_size),
        stock=(UNKNOWN,) * layout.stock_size,
    )
    known = [card for card in hand.cards if card != UNKNOWN]
    runs = all(card & builds_on(under) for pile in hand.piles for under, card in pairwise(pile))
    if not runs or len(set(known)) < len(known) or len(hand.cards) > DECK_SIZE:
        raise ValueError("an impossible hand")
    return hand


def face_down_layout_of(hand: Hand) -> messages.SentLayout:
    piles: list[list[str]] = [[] for _ in hand.piles]
    return messages.SentLayout("", len(hand.nerts), piles, "", len(hand.waste), len(hand.stock))


def face_down_hand_of(layout: messages.SentLayout) -> Hand:
    return Hand(
        nerts=(UNKNOWN,) * layout.nerts_size,
        piles=((UNKNOWN,),) * len(layout.piles),
        waste=(UNKNOWN,) * layout.waste_size,
        stock=(UNKNOWN,) * layout.stock_size,
    )


def foundations_of(view: View, lately: Sequence[Event] = ()) -> list[messages.SentFoundation]:
    """Lists the foundations suit by suit, in an order that no play changes.

    A top card that was played in the events `lately` says who played it.
    """
    by = {moved_card(event.move): event.seat for event in lately if event.scored}
    tops = [top for suit in SUITS for top in tops_of(view, suit)]
    # Of equal piles the first is built on first, so the last holds the newer card.
    return [messages.SentFoundation(format_card(top), by.pop(top, None)) for top in tops[::-1]][
        ::-1
    ]


def seat_view(
    state: messages.RoomState, rules: Rules, homes: Sequence[Cards], events: tuple[Event, ...] = ()
) -> SeatView:
    """Returns what the receiver of `state` sees. A watcher sees the table from the first seat.

    `homes` are the cards that each player has sent up. They and the `events` must already be turned
    so that this seat comes first.
    """
    table = state.table
    assert table
    seat, count = state.seat or 0, len(table.players)
    players = turned(table.players, seat)
    foundations = tuple(parse_card(each.top) for each in table.foundations)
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


def _topped(top: str, size: int) -> tuple[Card, ...]:
    if bool(top) != bool(size):
        raise ValueError("a pile without a top")
    return (parse_card(top), *(UNKNOWN,) * (size - 1)) if top else ()
