"""A table in words. Each line stands alone, so a reader can be told only those that changed."""

import re

from nerts_cli.engine.cards import Card
from nerts_cli.engine.view import Hand
from nerts_cli.notation.cards import SUIT_NAMES, SUIT_SYMBOLS, show_card, show_rank
from nerts_cli.notation.commands import format_move
from nerts_cli.notation.words import listed
from nerts_cli.ui.board.foundations import SUITS, wanted_ranks
from nerts_cli.ui.board.scene import Scene, name_of

_COURT = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}


def spoken(words: str) -> str:
    """`words` with the cards spelled out: a screen reader calls ♥ a black heart suit."""

    def name(card: re.Match[str]) -> str:
        return f"{_COURT.get(card[1], card[1])} of {SUIT_NAMES[SUIT_SYMBOLS.index(card[2])]}"

    words = re.sub(f"(?<=[{SUIT_SYMBOLS}])-(?=\\w)", " down to ", words)
    return re.sub(f"(10|[2-9AJQK])([{SUIT_SYMBOLS}])", name, words).replace("±", "give or take")


def describe(scene: Scene, in_full: bool = True) -> list[str]:
    """The table, ending with what matters most. Only `in_full` has scores and rivals' piles."""
    if scene.banner:
        return []
    view, me, pile_name = scene.view, scene.view.me, scene.view.rules.pile_name
    lines = []
    for seat, hand in enumerate(view.rivals, 1):
        lines.append(f"{name_of(view, seat)}'s {pile_name}: {_nerts(hand)}.")
        if in_full and not scene.folded and any(map(any, hand.piles)):
            piles = ", ".join(_run(pile) for pile in hand.piles)
            lines.append(f"{name_of(view, seat)}'s waste: {_top(hand.waste)}. Piles: {piles}.")
    if in_full and scene.scores:
        scores = (f"{name_of(view, seat)} {score}" for seat, score in enumerate(scene.scores))
        lines.append(f"Scores: {', '.join(scores)}.")
    for suit in SUITS:
        ranks = [_COURT.get(rank, rank) for rank in map(show_rank, wanted_ranks(view, suit))]
        lines.append(f"Foundations in {SUIT_NAMES[suit]} take {listed(ranks, 'or') or 'nothing'}.")
    for number, pile in enumerate(me.piles, 1):
        lines.append(f"Pile {number}: {', '.join(map(_card, pile)) or 'space'}.")
    lines.append(f"Your {pile_name}: {_nerts(me)}.")
    stock = _top(me.stock) if any(me.stock) else len(me.stock)
    lines.append(f"Waste: {_top(me.waste)}. Stock: {stock}.")
    if moves := dict.fromkeys(format_move(move, me) for move in scene.marked):
        lines.append(f"Moves open to you: {listed(list(moves), 'or')}.")
    return [spoken(line) for line in lines]


def _card(card: Card) -> str:
    return show_card(card) if card else "unknown"


def _top(cards: tuple[Card, ...]) -> str:
    """The top card, and any that are known beneath it."""
    depth = max((index for index, card in enumerate(cards) if card), default=0)
    return ", then ".join(map(_card, cards[: depth + 1])) or "empty"


def _nerts(hand: Hand) -> str:
    return f"{_top(hand.nerts)}, {len(hand.nerts)} left" if hand.nerts else "empty"


def _run(pile: tuple[Card, ...]) -> str:
    return "-".join(map(_card, dict.fromkeys(pile[:1] + pile[-1:]))) or "space"
