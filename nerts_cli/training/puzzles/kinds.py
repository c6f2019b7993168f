"""The two kinds of puzzle."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, TypeAlias

from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import NO_CARD, Card, Cards, each
from nerts_cli.engine.moves import Move
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import format_card
from nerts_cli.notation.commands import format_plan
from nerts_cli.notation.positions import format_position


class Kind(StrEnum):
    COMBINATION = "combination"
    JUDGEMENT = "judgement"


@dataclass(frozen=True, kw_only=True)
class _Puzzle:
    kind: ClassVar[Kind]
    id: str
    themes: tuple[Theme, ...]  # the one whose lesson it teaches comes first
    rating: int  # an estimate, from about 600 to 2400
    view: View
    retired: bool = False  # kept for its id and past dailies, but no longer drilled

    @property
    def position(self) -> str:
        return format_position(self.view)

    def export(self) -> dict[str, object]:
        """What `nerts puzzle export` prints."""
        return {
            "id": self.id,
            "kind": self.kind.value,
            "themes": [theme.value for theme in self.themes],
            "rating": self.rating,
            "position": self.position,
        }


@dataclass(frozen=True, kw_only=True)
class Combination(_Puzzle):
    """Clear `goal` Nerts cards without turning the stock, while the rivals stand still."""

    kind: ClassVar[Kind] = Kind.COMBINATION
    goal: int
    solution: tuple[Move, ...]  # a shortest one; any line that reaches the goal is right

    @property
    def par(self) -> int:
        return len(self.solution)

    def export(self) -> dict[str, object]:
        # Imported here, since choosing a puzzle should not wait for the coach and the solver.
        from nerts_cli.training.puzzles.explanations import explain

        return super().export() | {
            "goal": self.goal,
            "solution": format_plan(self.solution, self.view),
            "explanation": explain(self),
        }


@dataclass(frozen=True)
class Choice:
    plan: tuple[Move, ...]
    loss: float  # in points, against the best choice
    error: float  # the standard error of `loss`
    empties: bool
    left_alone: Cards = 0  # what declining does not move for the puzzle's `left_alone_ms`


@dataclass(frozen=True)
class Stakes:
    """How rounds ended after the best way of emptying, against the best way of declining."""

    nerts_gained: float = 0.0  # more Nerts cards gone, on average
    card: Card = NO_CARD  # the face-up card whose way to a foundation is most hurt by emptying
    percent_if_emptied: int = 0  # how often it got there
    percent_if_declined: int = 0


@dataclass(frozen=True, kw_only=True)
class Judgement(_Puzzle):
    """The Nerts card has no place, and a work pile could be emptied for it. Should it be?"""

    kind: ClassVar[Kind] = Kind.JUDGEMENT
    choices: tuple[Choice, ...]  # in the order to show them
    left_alone_ms: int
    stakes: Stakes

    @property
    def best(self) -> Choice:
        return min(self.choices, key=lambda choice: choice.loss)

    @property
    def runner_up(self) -> Choice:
        return sorted(self.choices, key=lambda choice: choice.loss)[1]

    def best_that(self, empties: bool) -> Choice:
        """The best way of emptying, or of declining."""
        return min((c for c in self.choices if c.empties == empties), key=lambda c: c.loss)

    def export(self) -> dict[str, object]:
        choices = [
            {
                "plan": format_plan(choice.plan, self.view),
                "loss": choice.loss,
                "error": choice.error,
                "empties": choice.empties,
                "left_alone": [format_card(card) for card in each(choice.left_alone)],
            }
            for choice in self.choices
        ]
        return super().export() | {"choices": choices, "left_alone_s": self.left_alone_ms / 1000}


Puzzle: TypeAlias = Combination | Judgement
