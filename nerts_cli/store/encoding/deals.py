"""Rules, and the cards on a table, as they are stored."""

import json
from dataclasses import asdict, replace
from typing import Any

from nerts_cli.engine.cards import each
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.view import UNKNOWN, Hand, View
from nerts_cli.store.encoding import decode_cards, encode_cards


def encode_rules(rules: Rules) -> str:
    return json.dumps(asdict(rules))


def decode_rules(text: str) -> Rules:
    return _rules_of(json.loads(text))


def encode_deal(deal: View, table: str | None = None) -> str:
    """Returns a deal as JSON. `table` is only for scripts: the store uses the column `at_table`."""
    return json.dumps(
        {
            "rules": asdict(deal.rules),
            "foundations": encode_cards(deal.foundations),
            "turn_by": deal.turn_by,
            "hands": [_encode_hand(hand) for hand in deal.hands],
            **({"table": table} if table else {}),
        }
    )


def decode_deal(text: str) -> View:
    deal = json.loads(text)
    hands = tuple(_decode_hand(hand) for hand in deal["hands"])
    foundations = decode_cards(deal["foundations"])
    return View(_rules_of(deal["rules"]), hands, foundations, int(deal["turn_by"]))


def _rules_of(stored: dict[str, Any]) -> Rules:
    return replace(PRESETS[stored["name"]], **stored)


def _encode_hand(hand: Hand) -> dict[str, object]:
    return {
        "name": hand.name,
        "pace_ms": hand.pace_ms,
        "nerts": encode_cards(hand.nerts),
        "piles": [encode_cards(pile) for pile in hand.piles],
        "waste": encode_cards(hand.waste),
        "stock": encode_cards(hand.stock),
        "idle": hand.idle,
        "stuck": hand.stuck,
        "home": encode_cards(each(hand.home)),
        "glimpsed": encode_cards(each(hand.glimpsed)),
        # Left out where there is none, so that the digests of stored reviews still match.
        **({"style": hand.style} if hand.style else {}),
    }


def _decode_hand(stored: dict[str, Any]) -> Hand:
    hand = Hand(
        name=str(stored["name"]),
        style=style if (style := stored.get("style")) in STYLES else "",
        pace_ms=int(stored["pace_ms"]),
        nerts=decode_cards(stored["nerts"]),
        piles=tuple(decode_cards(pile) for pile in stored["piles"]),
        waste=decode_cards(stored["waste"]),
        stock=decode_cards(stored["stock"]),
        idle=int(stored["idle"]),
        stuck=bool(stored["stuck"]),
        home=sum(set(decode_cards(stored["home"]))),
        glimpsed=sum(set(decode_cards(stored["glimpsed"]))),
    )
    known = [card for card in hand.cards if card != UNKNOWN]
    if len(set(known)) != len(known) or hand.pace_ms <= 0:
        raise ValueError("an impossible hand")
    return hand
