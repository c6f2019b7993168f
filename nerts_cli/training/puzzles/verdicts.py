"""A judgement's choices and its answer, as the coach puts them."""

from nerts_cli.coach.outgoing.drawbacks import harm_to, objection
from nerts_cli.coach.outgoing.situation import Situation
from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.words import phrases, verdicts
from nerts_cli.training.puzzles.kinds import Choice, Judgement

# A smaller change in a card's odds is too slight, or too noisy, to give as the reason.
_TELLING_PERCENT = 12


def describe_choice(puzzle: Judgement, choice: Choice) -> str:
    """ "turn the stock, and leave 7♥ alone for 18 s". It gives nothing away."""
    plan = plan_of(puzzle.view, choice.plan, choice.left_alone)
    return phrases.in_full(puzzle.view, plan, puzzle.left_alone_ms)


def explain_answer(puzzle: Judgement) -> str:
    """What the best way of emptying is worth against the best way of declining, and why.

    Odds are given only for a card whose trouble can be pointed to on the table.
    """
    view, stakes, here = puzzle.view, puzzle.stakes, Situation(puzzle.view)
    choices = puzzle.best_that(empties=True), puzzle.best_that(empties=False)
    plan, declining = (plan_of(view, choice.plan, choice.left_alone) for choice in choices)
    telling = stakes.percent_if_declined - stakes.percent_if_emptied >= _TELLING_PERCENT
    if puzzle.best.empties:
        why = verdicts.gain(view, here.race(plan.steps[0]), stakes.nerts_gained)
    elif telling and (hurt := harm_to(stakes.card, here, plan, declining)):
        why = verdicts.odds(view, hurt, stakes.percent_if_emptied, stakes.percent_if_declined)
    else:
        why = verdicts.cost(view, objection(here, plan, declining), stakes.nerts_gained)
    return verdicts.verdict(view, plan, declining, choices[1].loss - choices[0].loss, why)


def lesson_of(puzzle: Judgement) -> str:
    return verdicts.lesson(puzzle.best.empties)
