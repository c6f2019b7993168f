"""Cards, moves and deals as they are stored.

This text is part of the file's format, so it owes nothing to the engine's integers or to what
players type, which are both free to change.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from nerts_cli.engine.cards import CLUBS, DIAMONDS, HEARTS, SPADES, Card, card_of, each
from nerts_cli.engine.moves import CALL, STUCK, TURN, WAIT, Move, to_foundation, to_pile
from nerts_cli.engine.rules import PRESETS, RANGES, Rules
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.view import UNKNOWN, Hand, View
from nerts_cli.match.record import HumanSeat
from nerts_cli.match.seating import Seating

_CARDS = {
    f"{rank_letter}{suit_letter}": card_of(rank, suit)
    for rank, rank_letter in enumerate("A23456789TJQK", start=1)
    for suit, suit_letter in ((SPADES, "S"), (CLUBS, "C"), (HEARTS, "H"), (DIAMONDS, "D"))
}
_MOVES = {
    "turn": TURN,
    "wait": WAIT,
    "stuck": STUCK,
    "call": CALL,
    **{f"{text}>F": to_foundation(card) for text, card in _CARDS.items()},
    **{
        f"{text}>{pile + 1}": to_pile(card, pile)
        for text, card in _CARDS.items()
        for pile in range(RANGES["work_piles"][1])
    },
}
_CARDS["?"] = UNKNOWN
_CARD_TEXTS = {card: text for text, card in _CARDS.items()}
_MOVE_TEXTS = {move: text for text, move in _MOVES.items()}


def encode_move(move: Move) -> str:
    return _MOVE_TEXTS[move]


def decode_move(text: str) -> Move:
    return _MOVES[text]


def encode_rules(rules: Rules) -> str:
    return json.dumps(asdict(rules))


def decode_rules(text: str) -> Rules:
    return _rules_of(json.loads(text))


def encode_seats(
    seats: Sequence[Seating], carried: Sequence[int] = (), first_round: int = 1
) -> str | None:
    stored = [asdict(seating) for seating in seats]
    for seat, points in enumerate(carried):
        stored[seat]["carried"] = points
    if first_round > 1:
        stored[0]["first_round"] = first_round
    return json.dumps(stored) if seats else None


def decode_carried(text: str | None) -> tuple[int, ...]:
    carried = tuple(int(seat.get("carried", 0)) for seat in json.loads(text or "[]"))
    return carried if any(carried) else ()


def decode_first_round(text: str | None) -> int:
    return max([1, *(int(seat.get("first_round", 1)) for seat in json.loads(text or "[]"))])


def decode_seats(text: str | None, rules: Rules) -> tuple[Seating, ...]:
    seats = tuple(
        Seating(
            name=str(s["name"]),
            style=s["style"],
            pace_ms=s["pace_ms"] and int(s["pace_ms"]),
            handicap=int(s["handicap"]),
            matched=bool(s.get("matched")),
        )
        for s in json.loads(text or "[]")
    )
    for seating in seats:
        seating.nerts_size(rules)
        if (seating.pace_ms or 1) < 0:
            raise ValueError("an impossible pace")
    return seats


def encode_people(people: Mapping[int, HumanSeat]) -> str | None:
    return json.dumps([{"seat": s, **asdict(p)} for s, p in people.items()]) if people else None


def decode_people(text: str | None) -> dict[int, HumanSeat]:
    stored = json.loads(text or "[]")
    return {
        int(p["seat"]): HumanSeat(
            str(p["table"]), bool(p["assisted"]), tuple(map(int, p.get("handovers", ())))
        )
        for p in stored
    }


def encode_deal(deal: View, table: str | None = None) -> str:
    """A round's deal names its `table` for scripts. The store goes by the column `at_table`."""
    return json.dumps(
        {
            "rules": asdict(deal.rules),
            "foundations": _encode_cards(deal.foundations),
            "turn_by": deal.turn_by,
            "hands": [_encode_hand(hand) for hand in deal.hands],
            **({"table": table} if table else {}),
        }
    )


def decode_deal(text: str) -> View:
    deal = json.loads(text)
    hands = tuple(_decode_hand(hand) for hand in deal["hands"])
    foundations = _decode_cards(deal["foundations"])
    return View(_rules_of(deal["rules"]), hands, foundations, int(deal["turn_by"]))


def _rules_of(stored: dict[str, Any]) -> Rules:
    return replace(PRESETS[stored["name"]], **stored)


def _encode_hand(hand: Hand) -> dict[str, object]:
    return {
        "name": hand.name,
        "pace_ms": hand.pace_ms,
        "nerts": _encode_cards(hand.nerts),
        "piles": [_encode_cards(pile) for pile in hand.piles],
        "waste": _encode_cards(hand.waste),
        "stock": _encode_cards(hand.stock),
        "idle": hand.idle,
        "stuck": hand.stuck,
        "home": _encode_cards(each(hand.home)),
        "glimpsed": _encode_cards(each(hand.glimpsed)),
        # Left out where there is none, so that the digests of stored reviews still match.
        **({"style": hand.style} if hand.style else {}),
    }


def _decode_hand(stored: dict[str, Any]) -> Hand:
    hand = Hand(
        name=str(stored["name"]),
        style=style if (style := stored.get("style")) in STYLES else "",
        pace_ms=int(stored["pace_ms"]),
        nerts=_decode_cards(stored["nerts"]),
        piles=tuple(_decode_cards(pile) for pile in stored["piles"]),
        waste=_decode_cards(stored["waste"]),
        stock=_decode_cards(stored["stock"]),
        idle=int(stored["idle"]),
        stuck=bool(stored["stuck"]),
        home=sum(set(_decode_cards(stored["home"]))),
        glimpsed=sum(set(_decode_cards(stored["glimpsed"]))),
    )
    known = [card for card in hand.cards if card != UNKNOWN]
    if len(set(known)) != len(known) or hand.pace_ms <= 0:
        raise ValueError("an impossible hand")
    return hand


def _encode_cards(cards: Iterable[Card]) -> str:
    return " ".join(_CARD_TEXTS[card] for card in cards)


def _decode_cards(text: str) -> tuple[Card, ...]:
    return tuple(_CARDS[card] for card in text.split())
