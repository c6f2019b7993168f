"""A judgement's choices and its answer, in words about its very cards."""

from nerts_cli.coach import phrases
from nerts_cli.coach.plans import Plan, plan_of
from nerts_cli.engine.cards import each
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.words import listed
from nerts_cli.training.puzzles.kinds import Choice, Judgement


def describe_choice(puzzle: Judgement, choice: Choice) -> str:
    """ "turn the stock, and leave 7♥ alone for 18 s". It gives nothing away."""
    text = phrases.instruction(puzzle.view, _plan(puzzle, choice))
    if choice.empties:
        return text
    cards = listed([show_card(card) for card in each(choice.left_alone)])
    return f"{text}, and leave {cards} alone for {round(puzzle.left_alone_ms / 1000)} s"


def explain_answer(puzzle: Judgement) -> str:
    """What the answer is worth, that emptying is usually right, and what makes an exception."""
    return ""


def _plan(puzzle: Judgement, choice: Choice) -> Plan:
    return plan_of(puzzle.view, choice.plan, choice.left_alone)
