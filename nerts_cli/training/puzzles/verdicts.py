"""A judgement's choices and its answer, in words about its very cards."""

from nerts_cli.coach import phrases
from nerts_cli.coach.facts import Facts
from nerts_cli.coach.plans import Plan, plan_of
from nerts_cli.engine.cards import each
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.words import listed
from nerts_cli.training.puzzles.causes import harm_to, objection
from nerts_cli.training.puzzles.kinds import Choice, Judgement

_EXCEPTIONS = "buries a card about to score, helps a rival, or loses a race"
# Smaller differences than these are too slight, or too noisy, to give as the reason.
_TELLING_PERCENT = 12
_TELLING_NERTS_GAIN = 0.3


def describe_choice(puzzle: Judgement, choice: Choice) -> str:
    """ "turn the stock, and leave 7♥ alone for 18 s". It gives nothing away."""
    text = phrases.instruction(puzzle.view, _plan(puzzle, choice))
    if choice.empties:
        return text
    cards = listed([show_card(card) for card in each(choice.left_alone)])
    return f"{text}, and leave {cards} alone for {round(puzzle.left_alone_ms / 1000)} s"


def explain_answer(puzzle: Judgement) -> str:
    """What the best way of emptying is worth against the best way of declining, and why."""
    view, choices = puzzle.view, (puzzle.best_that(empties=True), puzzle.best_that(empties=False))
    plan, declining = (_plan(puzzle, choice) for choice in choices)
    assert plan.emptying and plan.emptying.from_pile is not None
    gap = f"{abs(choices[0].loss - choices[1].loss):.1f} points"
    other = (phrases.doing if declining.steps else phrases.leaving)(view, declining)
    facts = Facts(view, tuple(_plan(puzzle, choice) for choice in puzzle.choices))
    if puzzle.best.empties:
        verdict = f"better than {other}: {_gain(puzzle, facts, plan)}"
    else:
        verdict = f"worse than {other}: {_cost(puzzle, facts, plan, declining)}"
    return f"Emptying pile {plan.emptying.from_pile + 1} is {gap} {verdict}."


def lesson_of(puzzle: Judgement) -> str:
    if puzzle.best.empties:
        return f"In real play too, emptying is usually right, unless it {_EXCEPTIONS}."
    return f"In real play emptying is usually right. Make an exception when it {_EXCEPTIONS}."


def _gain(puzzle: Judgement, facts: Facts, plan: Plan) -> str:
    view, gained = puzzle.view, puzzle.stakes.nerts_gained
    gain = f"it frees your {phrases.nerts_card(view, view.me.nerts_top)}"
    if racer := facts.racer(plan.steps[0]):
        card = show_card(plan.steps[0].card)
        return f"{gain} and plays {card} before {phrases.name_of(racer)} can"
    if gained >= _TELLING_NERTS_GAIN:
        pile = f"{view.rules.pile_name} pile"
        return f"{gain}, and on average your {pile} ends up {gained:.1f} cards shorter"
    return gain


def _cost(puzzle: Judgement, facts: Facts, plan: Plan, declining: Plan) -> str:
    """Odds are given only for a card whose trouble can be pointed to on the table."""
    stakes = puzzle.stakes
    telling = stakes.percent_if_declined - stakes.percent_if_emptied >= _TELLING_PERCENT
    if telling and (harm := harm_to(stakes.card, facts, plan, declining)):
        card = show_card(stakes.card)
        which = "which" if harm.endswith(card) and not facts.waiter(plan) else f"and your {card}"
        return (
            f"{harm}, {which} then scores in {stakes.percent_if_emptied}% of rounds "
            f"instead of {stakes.percent_if_declined}%"
        )
    cost = objection(facts, plan, declining)
    if stakes.nerts_gained < _TELLING_NERTS_GAIN:
        shorter = "no shorter" if stakes.nerts_gained <= 0 else "hardly shorter"
        cost += f", and on average your {puzzle.view.rules.pile_name} pile ends up {shorter}"
    return cost


def _plan(puzzle: Judgement, choice: Choice) -> Plan:
    return plan_of(puzzle.view, choice.plan, choice.left_alone)
