"""What a player can ask for, and the ways of being refused."""

from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from nerts_cli.engine.cards import NO_CARD, Card
from nerts_cli.engine.moves import NO_MOVE, Move
from nerts_cli.errors import InputError
from nerts_cli.notation.commands.vocabulary import Verb


class Place(Enum):
    """A place with no number. A work pile that has one is its index, from 0."""

    NERTS = "nerts"
    WASTE = "waste"
    STOCK = "stock"
    FOUNDATION = "foundation"
    SPACE = "space"
    ANY_PILE = "pile"


@dataclass(frozen=True)
class Request:
    """A move as typed: an `action` such as `TURN`, or a `source`, a `card` or both, to `target`."""

    action: Move = NO_MOVE
    source: Place | int | None = None
    card: Card = NO_CARD
    target: Place | int | None = None  # left out, it means a foundation
    onto: Card = NO_CARD  # a target named by its top card


Command: TypeAlias = Request | Verb


class Refused(InputError):
    """A command that was not carried out. The message says why."""


class Malformed(Refused):
    """The text is no command."""


class Misspelt(Malformed):
    """The text is no command, and the message names one that it resembles."""


class Illegal(Refused):
    """The rules do not allow the move here."""


class Misfit(Illegal):
    """The card is there to be moved, but that place does not take it."""

    def __init__(self, cause: str, elsewhere: str = "") -> None:
        """`elsewhere` is a sentence about a place that does take the card."""
        super().__init__(f"{cause} {elsewhere}".strip())
        self.cause = cause


class Ambiguous(Refused):
    """The text could mean more than one move."""
