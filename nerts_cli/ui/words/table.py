"""The table in sentences, a part at a time. Each stands alone, and can be said when it changes.

`brief` is for a screen, where a part has to fit a few lines under the cards themselves.
"""

from nerts_cli.engine.cards import Card
from nerts_cli.engine.view import Hand
from nerts_cli.notation.cards import SUIT_NAMES, show_card, show_rank
from nerts_cli.notation.words import listed
from nerts_cli.ui.scene import SUITS, Scene, in_order_begun, name_of, tops_of, wanted_ranks

COURT = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}


def rivals(scene: Scene, brief: bool = False) -> list[str]:
    view, lines = scene.view, []
    for seat, hand in enumerate(view.rivals, 1):
        lines.append(f"{name_of(view, seat)}'s {view.rules.pile_name}: {_nerts(hand)}.")
        if not brief and not scene.folded and any(map(any, hand.piles)):
            runs = ", ".join(_run(pile) for pile in hand.piles)
            lines.append(f"{name_of(view, seat)}'s waste: {_top(hand.waste)}. Piles: {runs}.")
    return lines


def foundations(scene: Scene, brief: bool = False) -> list[str]:
    """At a real table, only what lies there: what that takes is for the player to see."""
    view, lines = scene.view, []
    if scene.real:
        tops = [show_card(tops_of(view, suit)[at]) for suit, at in in_order_begun(scene)]
        if brief or not tops:
            return [f"Foundations: {', '.join(tops) or 'none yet'}."]
        return [f"Foundation {number}: {top}." for number, top in enumerate(tops, 1)]
    for suit in SUITS:
        ranks = [COURT.get(rank, rank) for rank in map(show_rank, wanted_ranks(view, suit))]
        lines.append(f"Foundations in {SUIT_NAMES[suit]} take {listed(ranks, 'or') or 'nothing'}.")
    return lines


def piles(scene: Scene, brief: bool = False) -> list[str]:
    """All of the player's own."""
    me = scene.view.me
    cards = (_run(pile) if brief else ", ".join(map(_card, pile)) for pile in me.piles)
    return [
        *(f"Pile {number}: {each or 'space'}." for number, each in enumerate(cards, 1)),
        f"Your {scene.view.rules.pile_name}: {_nerts(me)}.",
        f"Waste: {_top(me.waste)}. Stock: {_top(me.stock) if any(me.stock) else len(me.stock)}.",
    ]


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
