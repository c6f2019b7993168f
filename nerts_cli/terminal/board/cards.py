"""One card in each of its sizes, and the lines that cards are set in."""

from functools import cache

from rich.text import Text

from nerts_cli.app.frame import WIDTH
from nerts_cli.engine.cards import Card
from nerts_cli.notation.cards import show_card


def line(*cells: tuple[int, Text | str], style: str = "") -> Text:
    """Each cell at its column, or straight after the cell before where that one runs on."""
    built = Text(style=style, no_wrap=True)
    for column, cell in cells:
        built.append(" " * (column - built.cell_len))
        built.append(cell)
    built.truncate(WIDTH, pad=bool(style))
    return built


def rule(title: str = "", *labels: tuple[int, str]) -> Text:
    """A line across the table, with a title, and labels that start at their columns."""
    drawn = f"─ {title} " if title else ""
    for column, label in labels:
        drawn = drawn.ljust(column - 1, "─")[: column - 1] + f" {label} "
    ruled = Text(drawn.ljust(WIDTH, "─"), "muted")
    ruled.stylize("strong", 2, 2 + len(title))
    return ruled


def bar(filled: int, most: int, width: int, style: str = "bar") -> Text:
    cells = max(0, min(width, -(-filled * width // max(most, 1))))
    return Text.assemble(("■" * cells, style), ("·" * (width - cells), "muted"))


@cache
def face(card: Card, emphasis: str = "", small: bool = False) -> tuple[Text, ...]:
    """A whole card, seven wide and four high, or `small`: five by three.

    The first line of a large face names the card, so it can stand for a covered card.
    """
    label = show_card(card)
    if not card:
        return outline("░" * 5, "back", small)
    if small:
        lines = ["╭───╮", f"│{label:>3}│", "╰───╯"]
    else:
        lines = [f"╭{label:─<5}╮", f"│  {label[-1]}  │", "│     │", f"╰{label:─>5}╯"]
    printed = tuple(_printed(each, card, emphasis) for each in lines)
    for each in printed:
        each.highlight_regex("[╭╮╰╯─│]+", "edge")
    return printed


@cache
def outline(filling: str = "", style: str = "muted", small: bool = False) -> tuple[Text, ...]:
    """The shape of a card: a back, or an empty place."""
    inner = 3 if small else 5
    middle = [f"│{filling[:inner]:^{inner}}│"] * (1 if small else 2)
    return tuple(Text(each, style) for each in (f"╭{'─' * inner}╮", *middle, f"╰{'─' * inner}╯"))


def _printed(words: str, card: Card, emphasis: str) -> Text:
    text = Text(words, "face")
    text.stylize(f"print.{show_card(card)[-1]}")
    if emphasis:
        text.stylize(emphasis)
    return text
