"""Writes a view as a position, in the tidy form."""

import json
import re
from collections.abc import Sequence

from nerts_cli.engine.cards import Card
from nerts_cli.engine.rules import STANDARD
from nerts_cli.engine.view import Hand, View
from nerts_cli.notation.cards import format_card
from nerts_cli.notation.positions.values import mentions_cards
from nerts_cli.notation.rules import format_switches


def format_position(view: View, recall: bool = True) -> str:
    """Lines that `parse_position` reads back, each ending in a newline."""
    lines = [] if view.rules.name == STANDARD.name else [f"rules: {view.rules.name}"]
    lines += [f"{switch}: {value}" for switch, value in format_switches(view.rules).items()]
    if view.packet < int(view.rules.flip):
        lines.append("turn-by: 1")
    if view.me.remembers and not recall:
        lines.append("recall: no")
    lines.append(f"rivals: {len(view.rivals)}")
    lines.append(f"foundations: {format_row(view.foundations)}")
    lines += _hand_lines(view.me)
    for rival in view.rivals:
        lines.append(f"[rival {format_name(rival.name)}]" if rival.name else "[rival]")
        lines += _hand_lines(rival)
    return "\n".join(lines) + "\n"


def format_name(name: str) -> str:
    """Quotes a name, unless it is one word that nothing could take for a card or a key."""
    is_plain = re.fullmatch("[A-Za-z]{2,}", name) and not mentions_cards(name)
    return name if is_plain else json.dumps(name, ensure_ascii=False)


def _hand_lines(hand: Hand) -> list[str]:
    return [
        f"pace: {hand.pace_ms / 1000}",
        f"idle: {hand.idle}",
        *([] if hand.total is None else [f"total: {hand.total}"]),
        *([f"style: {hand.style}"] if hand.style else []),
        f"nerts: {format_row(hand.nerts)}",
        f"waste: {format_row(hand.waste)}",
        f"stock: {format_row(hand.stock)}",
        *(f"pile {n}: {' '.join(map(format_card, p)) or '-'}" for n, p in enumerate(hand.piles, 1)),
    ]


def format_row(cards: Sequence[Card]) -> str:
    """Writes a row of cards. The unknown cards at the end become a count, as in `7H +8`."""
    shown = len(cards)
    while shown and not cards[shown - 1]:
        shown -= 1
    words = [format_card(card) for card in cards[:shown]]
    if shown < len(cards):
        words.append(f"+{len(cards) - shown}")
    return " ".join(words) or "-"
