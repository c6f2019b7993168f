"""What an activity shows, as data: a title, a table or a page, notes and keys."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from nerts_cli.engine.cards import Card
from nerts_cli.notation.commands.vocabulary import Key
from nerts_cli.ui.scene import Scene

WIDTH, HEIGHT = 80, 24  # any frame fits a window of this size


class Note(NamedTuple):
    """Words with a tone, such as a sentence under the table."""

    text: str
    tone: str = "plain"  # a style of `terminal.look`, such as `good`, `warning` or `coach`
    lead: str = ""  # words before the text; if given, they alone take the tone

    def __str__(self) -> str:
        return f"{self.lead} {self.text}".strip()


class Bar(NamedTuple):
    """A bar that is partly filled, such as a score on its way to the target."""

    filled: int
    most: int
    width: int = 0  # without one, it takes the room that the other columns leave
    gained: int = 0  # how much of `filled` is new; below zero, how much has just been lost


class Spark(NamedTuple):
    """Figures over time, as a chart of one line."""

    figures: Sequence[float]
    width: int


Cell: TypeAlias = str | Note | Bar | Spark


@dataclass(frozen=True)
class Grid:
    """Rows of short cells. With no headings, it lists what to type and what that does."""

    rows: tuple[tuple[Cell, ...], ...]
    headings: tuple[str, ...] = ()  # a column with an empty heading is drawn, but not read out
    chosen: int | None = None  # a row that stands out
    sentences: tuple[str, ...] = ()  # read out instead of the rows


@dataclass(frozen=True)
class Page:
    """Words instead of a table: help, a score sheet, a list of lessons."""

    heading: str
    blocks: tuple[str | Note | Grid, ...] = ()  # paragraphs are wrapped, and `commands` stand out
    cards: tuple[Card, ...] = ()  # an ornament, where there is room
    outcome: str = ""  # makes it an event: this and the heading are announced on the felt
    link: str = ""  # shown above it, and beside it as a QR code


@dataclass(frozen=True)
class Frame:
    """One screenful, which a driver draws or reads out."""

    body: Scene | Page
    title: tuple[str, ...] = ()
    corner: str = ""  # at the right of the title
    keys: tuple[Key, ...] = ()  # the most needed first
    prompt: tuple[Note, ...] = ()  # a question or its answer: it stands, and is said once
    notes: tuple[Note, ...] = ()  # in answer to the last line
    alerts: tuple[Note, ...] = ()  # true for a while: shown where there is room, and said once
    retell: bool = False  # line by line, say all of the body, even what has not changed


def clock(time_ms: int) -> str:
    return f"{time_ms // 60_000}:{time_ms // 1000 % 60:02}"


def read_page(page: Page) -> list[str]:
    """The page as sentences."""
    lines = [f"{page.heading} {page.outcome}".strip(), *filter(None, [page.link])]
    for block in page.blocks:
        lines += (block.sentences or _read_rows(block)) if isinstance(block, Grid) else [str(block)]
    return lines


def _read_rows(grid: Grid) -> Iterator[str]:
    for first, *rest in grid.rows:
        if grid.headings:
            named = zip(grid.headings[1:], rest, strict=True)
            rest = [f"{heading} {cell}" for heading, cell in named if heading and cell]
        yield f"{first}: {', '.join(filter(None, map(str, rest))).removesuffix('.')}."


def counting(left_ms: int) -> str:
    """The number that a countdown shows, or nothing once it has run out."""
    return str(-(-left_ms // 1000)) if left_ms > 0 else ""


def until_next_count(left_ms: int) -> int:
    """The milliseconds until a countdown shows its next number."""
    return max(0, left_ms - 1) % 1000 + 1
