"""The commands that a player types, and how they become moves. Import every name from here.

- `vocabulary`: the table of every `Verb`, and of the forms of a move
- `requests`: `Command`, which is a `Request` for a move or a `Verb`; and `Refused`, which is
  `Malformed`, `Illegal` or `Ambiguous`
- `tokens` and `grammar`: `parse_line`, from text to commands, without a look at the table
- `resolving`: `resolve`, from a request to a legal move
- `refusals`: why a move is not allowed, in the game's terms
- `describing`: `format_move`, `format_plan` and `describe_move`, from a move back to text
"""

from nerts_cli.notation.commands.describing import describe_move, format_move, format_plan
from nerts_cli.notation.commands.grammar import parse_line
from nerts_cli.notation.commands.requests import (
    Ambiguous,
    Command,
    Illegal,
    Malformed,
    Misfit,
    Misspelt,
    Refused,
    Request,
)
from nerts_cli.notation.commands.resolving import resolve
from nerts_cli.notation.commands.vocabulary import Verb

__all__ = [
    "Ambiguous",
    "Command",
    "Illegal",
    "Malformed",
    "Misfit",
    "Misspelt",
    "Refused",
    "Request",
    "Verb",
    "describe_move",
    "format_move",
    "format_plan",
    "parse_line",
    "resolve",
]
