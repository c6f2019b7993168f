"""Frames in words. Each line stands alone, so a reader can be told only those that changed."""

import re

from nerts_cli.app.frame import Frame, Note, Page
from nerts_cli.app.scene import SUITS, Scene, name_of, wanted_ranks
from nerts_cli.engine.cards import Card
from nerts_cli.engine.view import Hand
from nerts_cli.notation.cards import SUIT_NAMES, SUIT_SYMBOLS, show_card, show_rank
from nerts_cli.notation.commands import format_move
from nerts_cli.notation.words import listed

_COURT = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}


class Narrator:
    """Turns each frame into the sentences that the listener has not heard."""

    def __init__(self) -> None:
        self._table: list[str] = []
        self._page: list[str] = []

    def news(self, frame: Frame) -> list[str]:
        keys = ", ".join(f"{key}: {does}" if does else key for key, does in frame.keys)
        ways = [f"{keys}."] if keys else []
        notes = read_notes(frame.notes)
        if isinstance(frame.body, Page):
            heard, self._page = self._page, [spoken(each) for each in read_page(frame.body)]
            return (
                notes if self._page == heard and not frame.retell else [*notes, *self._page, *ways]
            )
        standing = [
            *read_notes(frame.prompt),
            *(ways if frame.prompt else ()),
            *read_notes(frame.alerts),
        ]
        heard, self._page = self._table, []
        self._table = describe(frame.body, in_full=False) + standing
        if frame.retell or not heard:
            return [*notes, f"{', '.join(frame.title)}.", *describe(frame.body), *standing]
        return notes + [each for each in self._table if each not in heard]


def read_notes(notes: tuple[Note, ...]) -> list[str]:
    return [spoken(str(note)) for note in notes]


def read_page(page: Page) -> list[str]:
    """The page as sentences."""
    lines = [page.heading]
    for block in page.blocks:
        if isinstance(block, str):
            lines.append(block)
            continue
        for first, *rest in block.rows:
            if block.headings:
                named = zip(block.headings[1:], rest, strict=True)
                rest = [f"{heading} {cell}" for heading, cell in named if heading and cell]
            lines.append(f"{first}: {', '.join(map(str, rest))}.")
    return lines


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
