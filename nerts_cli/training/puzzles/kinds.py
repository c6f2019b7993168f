"""The two kinds of puzzle."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, TypeAlias

from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import Cards
from nerts_cli.engine.moves import TURN, Move, moved_card
from nerts_cli.engine.view import View
from nerts_cli.notation.positions import format_position
from nerts_cli.training.puzzles.wrong_moves import WrongMove

_SURE_ERRORS = 3


class PuzzleKind(StrEnum):
    COMBINATION = "combination"
    JUDGEMENT = "judgement"


@dataclass(frozen=True, kw_only=True)
class _Puzzle:
    kind: ClassVar[PuzzleKind]
    id: str
    themes: tuple[Theme, ...]  # the one whose lesson it teaches comes first
    rating: int  # an estimate, from about 600 to 2400
    view: View
    retired: bool = False  # kept for its id and past dailies, but no longer drilled

    @property
    def position(self) -> str:
        return format_position(self.view)


@dataclass(frozen=True, kw_only=True)
class Combination(_Puzzle):
    """A puzzle to clear `goal` Nerts cards without turning, while the rivals stand still."""

    kind: ClassVar[PuzzleKind] = PuzzleKind.COMBINATION
    goal: int
    solution: tuple[Move, ...]  # a shortest one; any line that reaches the goal is right
    foresight: bool = False  # it pays only because of cards that a game would hide

    @property
    def par(self) -> int:
        """The fewest moves that solve it."""
        return len(self.solution)


class RightPlay(StrEnum):
    """What a judgement teaches: its `lesson`, in the files and the export."""

    EMPTY = "empty"  # the best line starts by making the space
    ORDER = "order"  # something else comes first
    KEEP = "keep"  # it empties no pile


@dataclass(frozen=True)
class Choice:
    """One plan in a judgement, and how much it was measured to lose."""

    plan: tuple[Move, ...]
    loss: float  # against the best choice, in the unit of the rules
    error: float  # the standard error of `loss`
    empties: bool
    left_alone: Cards = 0  # cards that a plan with no space left unmoved while measured

    @property
    def is_wrong(self) -> bool:
        return self.loss > _SURE_ERRORS * self.error

    @property
    def line(self) -> tuple[Move, ...]:
        """The moves as a player would make them: a plan that makes no space ends with a turn."""
        turns = self.left_alone and moved_card(self.plan[-1])
        return (*self.plan, TURN) if turns else self.plan


@dataclass(frozen=True, kw_only=True)
class Judgement(_Puzzle):
    """A puzzle that asks whether to empty a work pile for a Nerts card that has no place."""

    kind: ClassVar[PuzzleKind] = PuzzleKind.JUDGEMENT
    best: tuple[Move, ...]  # up to the Nerts card, or else up to the turn of the stock
    lesson: RightPlay
    wrong_moves: tuple[WrongMove, ...]  # those that lose here, the clearest first
    choices: tuple[Choice, ...]  # the right plan, and a few wrong ones


Puzzle: TypeAlias = Combination | Judgement
