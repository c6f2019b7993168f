"""A puzzle with its answer, as `nerts puzzle export` prints it."""

from nerts_cli.coach.plans import left_alone_ms
from nerts_cli.engine.cards import each
from nerts_cli.notation.cards import format_card
from nerts_cli.notation.commands import format_plan
from nerts_cli.training.puzzles.combinations.words import explain
from nerts_cli.training.puzzles.judgements.right_words import explanation
from nerts_cli.training.puzzles.kinds import Combination, Judgement, Puzzle


def as_json(puzzle: Puzzle) -> dict[str, object]:
    return {
        "id": puzzle.id,
        "kind": puzzle.kind.value,
        "themes": [theme.value for theme in puzzle.themes],
        "rating": puzzle.rating,
        "position": puzzle.position,
        **(_combination(puzzle) if isinstance(puzzle, Combination) else _judgement(puzzle)),
    }


def _combination(puzzle: Combination) -> dict[str, object]:
    return {
        "goal": puzzle.goal,
        "solution": format_plan(puzzle.solution, puzzle.view),
        "explanation": explain(puzzle),
    }


def _judgement(puzzle: Judgement) -> dict[str, object]:
    view = puzzle.view
    choices = [
        {
            "plan": format_plan(choice.plan, view),
            "loss": choice.loss,
            "error": choice.error,
            "empties": choice.empties,
            "left_alone": [format_card(card) for card in each(choice.left_alone)],
        }
        for choice in puzzle.choices
    ]
    return {
        "best": format_plan(puzzle.best, view),
        "lesson": puzzle.lesson.value,
        "retired": puzzle.retired,
        "explanation": explanation(puzzle),
        "choices": choices,
        "unit": "chance" if view.rules.first_out else "points",
        "left_alone_s": left_alone_ms(view) / 1000,
    }
