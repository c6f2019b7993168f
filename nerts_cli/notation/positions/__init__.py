"""Reads and writes positions: a table as lines such as `nerts: 7H +8`. Import every name from here.

The tidy form is what the program writes, but people may type or paste a position in many ways.
Reading goes through these files in order:

- `lines`: splits the text into entries, each a line number, a key and a value
- `pastes`: takes off what a chat or Markdown put around a line
- `grammar`: reads the entries of one line
- `keys`: the keys, and the other words that people use for them
- `draft`: sorts the entries by player
- `values`: reads the cards in a value
- `checks`: refuses what no real table could show
- `completing`: makes an assumption for all that was left out

`writing` goes the other way.
"""

from collections.abc import Sequence
from os import PathLike

from nerts_cli.engine.rules import STANDARD, Rules
from nerts_cli.errors import InputError
from nerts_cli.files import decode, first_bytes
from nerts_cli.notation.positions.checks import CardTwice, check_decks, check_hand, check_piles
from nerts_cli.notation.positions.completing import Position, complete
from nerts_cli.notation.positions.draft import DraftPosition
from nerts_cli.notation.positions.lines import LineError
from nerts_cli.notation.positions.values import read_foundations, read_pile, read_row
from nerts_cli.notation.positions.writing import format_name, format_position, format_row

__all__ = [
    "MAX_BYTES",
    "UNSEEN_RIVALS",
    "CardTwice",
    "Position",
    "check_size",
    "format_name",
    "format_position",
    "format_row",
    "parse_position",
    "read_foundations",
    "read_pile",
    "read_position",
    "read_row",
    "read_text",
]

UNSEEN_RIVALS = 3
MAX_BYTES = 64 * 1024  # eight players with every card given take under 3 KB


def parse_position(
    text: str,
    *,
    rules: Rules = STANDARD,
    unseen_rivals: int = UNSEEN_RIVALS,
    rivals: int | None = None,
    names: Sequence[str] = (),
) -> Position:
    """Reads a position, tidy or not. Raises `InputError` with the line and the cause.

    `rules` hold unless the text names others. With no word of rivals there are `unseen_rivals`,
    or more if the foundations need more decks. `rivals`, if given, beats whatever the text says.
    `names` are what to call the lines, where they came from flags or answers and not from a file.
    """
    check_size(len(text))
    try:
        draft = DraftPosition(text, rules, names)
        if rivals is not None:
            draft.rivals = rivals
            draft.table.lines.pop("rivals", None)
        check_piles(draft)
        for hand in draft.hands:
            check_hand(hand)
        decks = check_decks(draft)
    except LineError as error:
        raise error.named(names) from None
    return complete(draft, decks if draft.rivals_stated else max(decks, 1 + unseen_rivals))


def read_position(
    path: str | PathLike[str], *, rules: Rules = STANDARD, unseen_rivals: int = UNSEEN_RIVALS
) -> Position:
    """`parse_position` for a file, or for standard input if `path` is `-`."""
    return parse_position(read_text(path), rules=rules, unseen_rivals=unseen_rivals)


def read_text(path: str | PathLike[str]) -> str:
    """The text of a file, or of standard input for `-`. It never reads far past the limit."""
    data = first_bytes(path, MAX_BYTES + 1)
    check_size(len(data))
    return decode(data)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"This is too large for a position: the limit is {MAX_BYTES // 1024} KB.")
