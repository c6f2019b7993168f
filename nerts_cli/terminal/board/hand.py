"""The player's own cards: sideways, with every top card in one column, or as on a real table."""

from functools import partial
from itertools import zip_longest

from rich.text import Text

from nerts_cli.app.frame import WIDTH
from nerts_cli.app.scene import Scene
from nerts_cli.engine.cards import KING, Card
from nerts_cli.engine.moves import FOUNDATION, TURN, moved_card, place_of
from nerts_cli.terminal.board.cards import bar, chip, face, ink, line, outline, rule, stripe

# Lines for the columns: a rule, labels, marks, a top card, and the cards that it covers.
_ABOVE_AND_TOP = 7
LEAST_TALL = _ABOVE_AND_TOP + 6  # a pile from King to Ace, two cards to a line
MOST_TALL = _ABOVE_AND_TOP + 9

_TOP_AT = 13
_MARKS_AT = 19
_BENEATH_AT = 25
_MOST_BENEATH = 8  # in a row that also gives a count


def in_rows(scene: Scene) -> list[Text]:
    view, me = scene.view, scene.view.me
    size = max(view.rules.nerts_size, len(me.nerts))
    left = _known_beneath(me.nerts) or bar(len(me.nerts), size, size)
    talon = Text(_talon(scene), "coach" if scene.hinted[:1] == (TURN,) else "muted")
    if known := _known_beneath(me.waste):
        talon = Text.assemble(known, " ", talon)
    lines = [
        rule("YOU", (_TOP_AT + 1, "top"), (_BENEATH_AT + 1, "beneath"), *_score(scene)),
        _row(scene, "n", view.rules.pile_name, me.nerts[:1], left + f" {len(me.nerts)} left"),
        _row(scene, "w", "waste", me.waste[:1], talon),
    ]
    if any(me.stock):
        lines.append(line((4, "stock"), (_TOP_AT + 1, _listed(me.stock))))
    for index, pile in enumerate(me.piles):
        beneath = [chip(card, scene.emphasis(card) or "covered") for card in pile[-2::-1]]
        rest = Text(" " if len(beneath) < KING - 1 else "").join(beneath)
        lines.append(_row(scene, str(index + 1), "", pile, rest))
    return lines


def in_columns(scene: Scene, height: int) -> list[Text]:
    view, me = scene.view, scene.view.me
    height = min(height, MOST_TALL)
    column = partial(_column, scene, height - _ABOVE_AND_TOP)
    turning = "coach" if scene.hinted[:1] == (TURN,) else "muted"
    stock = face(0) if me.stock else outline()
    waste = column("w", " waste", _shown(me.waste), me.waste[:1])
    nerts = column("n", " " + view.rules.pile_name[:8], _shown(me.nerts), me.nerts[:1])
    columns: list[list[Text]] = [
        [Text(" stock", turning), Text(), *stock, Text(f"{len(me.stock):^7}", "muted")],
        [*waste, Text(f"{len(me.waste):^7}", "muted")],
        [*nerts, Text(f"{len(me.nerts):>2} left", "strong")],
        *(column(f"   {i + 1}", "", pile, pile) for i, pile in enumerate(me.piles)),
    ]
    if view.turn_by == 1:
        columns[0].append(Text("by ones", "muted"))
    if any(me.stock):
        columns[0] += [Text(" ") + ink(card) for card in _shown(me.stock)[::-1]]
    step = min(10, (WIDTH - 31) // len(me.piles))
    starts = [2, 10, 20, *(WIDTH - step * count for count in range(len(me.piles), 0, -1))]
    rows = zip_longest(*columns, fillvalue=Text())
    lines = [rule("YOU", *_score(scene)), *(line(*zip(starts, row, strict=True)) for row in rows)]
    return (lines + [Text()] * height)[:height]


def _row(scene: Scene, key: str, name: str, cards: tuple[Card, ...], rest: Text) -> Text:
    shade = stripe("nw123456".index(key))
    nothing = Text("space" if key.isdigit() else "   · ", "good" if key.isdigit() else "muted")
    return line(
        (0, _pointer(scene, cards)),
        (1, Text(key, "key")),
        (4, name or Text("pile", "muted")),
        (_TOP_AT, chip(cards[-1], scene.emphasis(cards[-1]) or shade, 5) if cards else nothing),
        (_MARKS_AT, _marks(scene, cards)),
        (_BENEATH_AT, rest),
    )


def _column(
    scene: Scene,
    room: int,
    key: str,
    name: str,
    cards: tuple[Card, ...],
    playable: tuple[Card, ...],
) -> list[Text]:
    """`cards` from the base up, of which the `playable` ones may get marks."""
    head = [
        Text.assemble((key, "key"), name),
        Text.assemble(_pointer(scene, playable), _marks(scene, playable)),
    ]
    if not cards:
        return [*head, *outline(style="muted" if name else "good")]
    doubled = 2 * max(0, len(cards) - 1 - room)
    covered = [_two(scene, *cards[at : at + 2]) for at in range(0, doubled, 2)]
    covered += [face(card, scene.emphasis(card))[0] for card in cards[doubled:-1]]
    return [*head, *covered, *face(cards[-1], scene.emphasis(cards[-1]))]


def _two(scene: Scene, under: Card, over: Card) -> Text:
    """Two covered cards on one line, where a pile is too long for the window."""
    return chip(under, scene.emphasis(under)) + chip(over, scene.emphasis(over))[:3]


def _pointer(scene: Scene, cards: tuple[Card, ...]) -> Text:
    return Text("»" if sum(cards) & scene.hinted_cards else " ", "coach")


def _marks(scene: Scene, cards: tuple[Card, ...]) -> Text:
    """`↑` for a foundation and `→2` for a work pile: a build, where there is one, not a space."""
    places = [place_of(move) for move in scene.marked if moved_card(move) in cards]
    piles = [place for place in places if place != FOUNDATION]
    piles = [place for place in piles if scene.view.me.piles[place]][:2] or piles[:1]
    up = "↑" if FOUNDATION in places else " "
    return Text(up + ("→" + ",".join(str(pile + 1) for pile in piles) if piles else ""), "good")


def _shown(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """Of a pile given top first: the top, and down to the last known card; deepest first."""
    depth = max((index for index, card in enumerate(cards[: KING - 1]) if card), default=0)
    return cards[: depth + 1][::-1]


def _known_beneath(cards: tuple[Card, ...]) -> Text | None:
    if not any(cards[1:]):
        return None
    beneath = _shown(cards)[-2::-1]
    chips = [chip(card, "covered") for card in beneath[:_MOST_BENEATH]]
    more = "…" if any(cards[1 + len(chips) :]) else ""
    return Text(" " if len(chips) < _MOST_BENEATH - 1 else "").join(chips) + more


def _listed(cards: tuple[Card, ...]) -> Text:
    shown = _shown(cards)[::-1]
    more = f" +{len(cards) - len(shown)}" if len(cards) > len(shown) else ""
    return Text(" ").join(ink(card) for card in shown) + more


def _talon(scene: Scene) -> str:
    me = scene.view.me
    by_ones = ", by ones" if scene.view.turn_by == 1 else ""
    return f"stock {len(me.stock)}, waste {len(me.waste)}{by_ones}"


def _score(scene: Scene) -> list[tuple[int, str]]:
    if not scene.scores:
        return []
    label = f"score {scene.scores[0]}"
    return [(WIDTH - 2 - len(label), label)]
