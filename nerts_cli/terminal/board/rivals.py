"""The rivals: a line each, or folded to a count and a top card, four to a line."""

from rich.text import Text

from nerts_cli.app.frame import WIDTH
from nerts_cli.app.scene import Scene, name_of
from nerts_cli.engine.cards import Card
from nerts_cli.engine.view import NEARLY_OUT, Hand
from nerts_cli.terminal.board.cards import bar, chip, cropped, ink, line, rule, stripe

_NAME_WIDTH = 7
_PILE_WIDTH = 7
_SCORE_AT = 73
_FOLDED_WIDTH = 20


def in_full(scene: Scene) -> list[Text]:
    view = scene.view
    if not view.rivals:
        return []
    piles_at = min(41, _SCORE_AT + 1 - _PILE_WIDTH * view.rules.work_piles)
    top_at, waste_at = piles_at - 13, piles_at - 7
    labels = [(12, "left"), (top_at + 1, "top"), (waste_at, "waste"), (piles_at + 1, "work piles")]
    lines = [rule("RIVALS", *labels, *([(_SCORE_AT, "score")] if scene.scores else []))]
    for seat, hand in enumerate(view.rivals, 1):
        size = max(view.rules.nerts_size, len(hand.nerts))
        left = bar(len(hand.nerts), size, min(size, top_at - 14), _alarm(hand) or "bar")
        score = f"{scene.scores[seat]:>4}" if scene.scores else ""
        lines.append(
            line(
                (1, cropped(name_of(view, seat), _NAME_WIDTH, _alarm(hand))),
                (9, _count(hand)),
                (13, left),
                (top_at, _top(hand, stripe(seat + 1))),
                (waste_at + 1, _pile(hand.waste[:1])),
                *((piles_at + 1 + _PILE_WIDTH * i, _pile(p)) for i, p in enumerate(hand.piles)),
                (_SCORE_AT + 1, score),
            )
        )
    return lines


def folded(scene: Scene) -> list[Text]:
    view = scene.view
    if not view.rivals:
        return []
    rows: list[list[tuple[int, Text | str]]] = []
    for seat, hand in enumerate(view.rivals, 1):
        at = (seat - 1) * _FOLDED_WIDTH % WIDTH
        if not at:
            rows.append([])
        name = cropped(name_of(view, seat), _NAME_WIDTH, _alarm(hand))
        rows[-1] += [(at + 1, name), (at + 2 + max(3, len(name)), _count(hand))]
        rows[-1].append((at + 6 + max(3, len(name)), _top(hand)))
    labels = (12, f"{view.rules.pile_name} cards left, and the top one")
    return [rule("RIVALS", labels), *(line(*row) for row in rows)]


def _alarm(hand: Hand) -> str:
    return "warning" if len(hand.nerts) <= NEARLY_OUT else ""


def _count(hand: Hand) -> Text:
    return Text(f"{len(hand.nerts):>2}{'!' if _alarm(hand) else ' '}", _alarm(hand) or "strong")


def _top(hand: Hand, shade: str = "") -> Text:
    return chip(hand.nerts_top, shade) if hand.nerts else Text("none", "warning")


def _pile(cards: tuple[Card, ...]) -> Text:
    """The base and the top."""
    if len(cards) > 1:
        return Text.assemble(ink(cards[0]), ("-", "muted"), ink(cards[-1]))
    return ink(cards[0]) if cards else Text("·", "muted")
