"""Turns a `SentRound` into a game of that one round, and converts events to messages and back."""

from dataclasses import replace

from nerts_cli.engine.cards import DECK_SIZE
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.styles import STYLES
from nerts_cli.match.dealing import laid_out
from nerts_cli.match.game import GameRecord
from nerts_cli.match.record import HOSTED, Event, HumanSeat, RoundRecord
from nerts_cli.match.seating import Seating
from nerts_cli.notation.cards import parse_card
from nerts_cli.notation.commands.requests import Place
from nerts_cli.room import messages
from nerts_cli.store.encoding import decode_move, encode_move

# The style that covers a seat. It is no better than a person, so nobody gains by dropping out.
_COVER_STYLE = "casual"
_SOURCES: dict[object, messages.Source] = {Place.NERTS: "nerts", Place.WASTE: "waste"}


def game_of(record: messages.SentRound, rules: Rules) -> GameRecord:
    """Returns a game that holds just this round. Raises `ValueError` for a bad deal or move."""
    seats = tuple(_seating(each) for each in record.seats)
    decks = [[parse_card(card) for card in each.deck] for each in record.seats]
    people = {
        seat: HumanSeat(handovers=tuple(sorted(each.handovers)))
        for seat, each in enumerate(record.seats)
        if each.people
    }
    times_ms = [*(event.time_ms for event in record.events), record.clock_ms]
    left = record.most_rounds and record.most_rounds - record.round + 1
    if any(len(set(deck)) != DECK_SIZE for deck in decks) or not people:
        raise ValueError("no deal")
    if times_ms != sorted(times_ms) or (left is not None and left < 1 and not rules.first_out):
        raise ValueError("out of order")
    deal = laid_out(rules, seats, decks)
    hands = (
        replace(hand, name=each.name, pace_ms=each.pace_ms, style=seating.style)
        for hand, each, seating in zip(deal.hands, record.seats, seats, strict=True)
    )
    deal = replace(deal, hands=tuple(hands))
    played = RoundRecord(deal, record.seed, HOSTED, _COVER_STYLE, True, people)
    played.follow((e.time_ms, e.seat, decode_move(e.move), e.landed) for e in record.events)
    played.clock_ms = record.clock_ms
    carried = tuple(each.total for each in record.seats)
    most = None if rules.first_out else left
    game = GameRecord(rules, len(seats), record.game, most, [played], seats)
    return replace(game, carried=carried, first_round=record.round)


def encode_event(event: Event) -> messages.SentEvent:
    move, source = encode_move(event.move), _SOURCES.get(event.source)
    return messages.SentEvent(event.time_ms, event.seat, move, event.landed, source, event.remedied)


def decode_event(event: messages.SentEvent) -> Event:
    move, source = decode_move(event.move), Place(event.source) if event.source else None
    return Event(event.time_ms, event.seat, move, event.landed, source, event.remedied)


def _seating(dealt: messages.SentSeat) -> Seating:
    if dealt.people:
        return Seating(dealt.name, handicap=dealt.handicap)
    if dealt.style not in STYLES:
        raise ValueError("no such style")
    return Seating(dealt.name, dealt.style, dealt.pace_ms, dealt.handicap)
