"""Draws one card, or one pile, on the felt. A card is a white block, or else an outline."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nerts_cli.engine.cards import Card, rank_of
from nerts_cli.notation.cards import show_card
from nerts_cli.terminal.board.felt import Felt

# The pips in each row, from the Ace to the ten, for a face with three rows of them or with five.
_PIPS = {
    3: ("010", "101", "111", "202", "212", "222", "232", "323", "333", "343"),
    5: ("00100", "10001", "10101", "20002", "20102", "20202", "21202", "21212", "22122", "22222"),
}
_LEAST_OUTLINE = 5  # a narrower card without colour is just its name


class Size(NamedTuple):
    """A card's size, in columns and rows."""

    width: int  # with the column of felt that parts it from the next card
    height: int


class Highlight(NamedTuple):
    """What makes a card stand out."""

    ground: str = ""  # the style of its background
    mark: str = ""  # beside its name, such as `→2`


def lay_card(
    felt: Felt, x: int, y: int, card: Card, size: Size, highlight: Highlight, under: bool = False
) -> None:
    """Draws a card, face down if it is unknown. One `under` another shows only its top edge."""
    solid = felt.look.colour or size.width < _LEAST_OUTLINE or (size.height == 1 and not under)
    inner = size.width - (1 if solid else 2)
    pips = felt.look.colour and not felt.look.ascii  # as letters or in reverse video, they clutter
    rows = (
        _face(card, inner, size.height, highlight.mark, pips)
        if card
        else ["░" * inner] * size.height
    )
    styles = (
        ("face", f"print.{show_card(card)[-1]}", highlight.ground)
        if card
        else ("back", highlight.ground)
    )
    if under and felt.look.few_colours:  # it has no shade to part one white card from the next
        rows = [rows[0].replace(" ", "_")]
    for row, text in enumerate(rows):
        if solid and felt.look.colour:
            felt.put(x, y + row, text, *styles)
            continue
        if not solid:
            ends, between = (
                ("╭╮", "─") if not row else ("╰╯", "─") if row == size.height - 1 else ("││", " ")
            )
            felt.put(x, y + row, ends[0] + between * inner + ends[1])
        # Only the lettering takes the card's style, since without colour red is reverse video.
        for column, char in enumerate(text, x + (not solid)):
            if char != " ":
                felt.put(column, y + row, char, *styles)


def lay_gap(felt: Felt, x: int, y: int, size: Size, style: str, sign: str = "") -> None:
    """Draws the outline of a place with no card."""
    inner = size.width - (3 if felt.look.colour else 2)
    if size.height < 3 or inner < 1:
        return felt.put(x, y, (sign or "·").center(size.width - 1), style)
    middle = [
        f"│{sign if row == (size.height - 3) // 2 else '':^{inner}}│"
        for row in range(size.height - 2)
    ]
    for row, text in enumerate((f"╭{'─' * inner}╮", *middle, f"╰{'─' * inner}╯")):
        felt.put(x, y + row, text, style)
    return None


def lay_pile(
    felt: Felt,
    x: int,
    y: int,
    cards: Sequence[Card],
    size: Size,
    room: int,
    highlight: Callable[[Card], Highlight],
) -> list[tuple[int, int, int, Card]]:
    """Draws a work pile, base first, closed up to fit `room` rows with every card still named.

    Returns each card's column, row and height, with the card.
    """
    *covered, top = cards
    height = max(1, min(size.height, room - len(covered)))
    pairs = max(0, len(covered) + height - room)  # rows that name two cards
    half, places = size.width // 2, []
    for index, card in enumerate(covered):
        paired = index < 2 * pairs
        row = y + (index // 2 if paired else index - pairs)
        column = x + half * (index % 2) * paired
        shade = "covered" if (len(covered) - index) % 2 else "shaded"
        ground, mark = highlight(card)
        if paired:
            width = size.width - half if index % 2 else half + felt.look.colour
            lay_card(felt, column, row, card, Size(width, 1), Highlight(ground or shade))
        else:
            lay_card(
                felt, x, row, card, Size(size.width, 1), Highlight(ground or shade, mark), True
            )
        places.append((column, row, 1, card))
    row = y + len(covered) - pairs
    lay_card(felt, x, row, top, Size(size.width, height), highlight(top))
    return [*places, (x, row, height, top)]


def _face(card: Card, width: int, height: int, mark: str, pips: bool) -> list[str]:
    name = show_card(card)
    first = name + mark[: width - len(name)].rjust(width - len(name))
    if height < 3:
        return [first, " " * width][:height]
    return [
        first,
        *(row.center(width) for row in _middle(card, width, height - 2, pips)),
        name.rjust(width),
    ]


def _middle(card: Card, width: int, rows: int, pips: bool) -> list[str]:
    rank, suit = show_card(card)[:-1], show_card(card)[-1]
    used = max((each for each in _PIPS if each <= rows), default=0)
    if not used or not pips:
        return [""] * rows
    if rank_of(card) > len(_PIPS[used]):
        drawn = [suit, *[""] * (used // 5), rank, *[""] * (used // 5), suit]
    else:
        gaps = {"2": " " * (1 if width < 9 else 3), "3": " ", "4": " "}
        drawn = [gaps.get(row, "").join(suit * int(row)) for row in _PIPS[used][rank_of(card) - 1]]
    above = (rows - used) // 2
    return [""] * above + drawn + [""] * (rows - used - above)
