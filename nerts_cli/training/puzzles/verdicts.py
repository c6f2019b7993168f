"""A judgement's choices and its answer, in words about its very cards."""

from nerts_cli.coach import phrases
from nerts_cli.coach.drawbacks import drawback
from nerts_cli.coach.facts import Facts
from nerts_cli.coach.plans import Plan, plan_of
from nerts_cli.engine.cards import each, next_in_suit
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.words import listed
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
    """What the answer is worth and why, that emptying is usually right, and when it is not."""
    view, stakes = puzzle.view, puzzle.stakes
    emptying, declining = puzzle.best_that(empties=True), puzzle.best_that(empties=False)
    plan = _plan(puzzle, emptying)
    assert plan.emptying and plan.emptying.from_pile is not None
    pile = f"pile {plan.emptying.from_pile + 1}"
    worth = phrases.worth(view.rules, abs(emptying.loss - declining.loss))
    other = phrases.doing(view, _plan(puzzle, declining))
    if not puzzle.best.empties:
        return (
            f"Emptying {pile} is {worth} worse than {other}: {_cost(puzzle, plan)}. "
            f"In real play emptying is usually right. Make an exception when it {_EXCEPTIONS}."
        )
    gain = f"it frees your {phrases.nerts_card(view, view.me.nerts_top)}"
    if racer := _facts(puzzle).racer(plan.steps[0]):
        gain += f" and plays {show_card(plan.steps[0].card)} before {phrases.name_of(racer)} can"
    elif stakes.nerts_gained >= _TELLING_NERTS_GAIN:
        gain += f", and on average you end the round with {stakes.nerts_gained:g} fewer left"
    return (
        f"Emptying {pile} is {worth} better than {other}: {gain}. "
        f"In real play too it is usually right. The exceptions are when it {_EXCEPTIONS}."
    )


def _cost(puzzle: Judgement, plan: Plan) -> str:
    """What is wrong with emptying: the card that it was seen to cost, or the coach's objection."""
    stakes, facts = puzzle.stakes, _facts(puzzle)
    if stakes.percent_if_declined - stakes.percent_if_emptied < _TELLING_PERCENT:
        cost = f"it {drawback(facts, plan)}"
        if stakes.nerts_gained < _TELLING_NERTS_GAIN:
            cost += f", and your {puzzle.view.rules.pile_name} cards go little sooner in the end"
        return cost
    card, moves = show_card(stakes.card), len(plan.moves)
    odds = (
        f"reaches a foundation in {stakes.percent_if_emptied}% of playouts "
        f"instead of {stakes.percent_if_declined}%"
    )
    if any(step.onto == stakes.card for step in plan.steps):
        return f"it buries {card}, which then {odds}"
    if facts.waiter(plan):
        return f"it {drawback(facts, plan)}, and your {card} then {odds}"
    wanted = facts.table.foundations.wanted
    for step in plan.steps:
        # A card that has no place yet cannot be raced with: it is the plan that starts the race.
        if step.scores and stakes.card == next_in_suit(step.card) & ~wanted:
            opener = show_card(step.card)
            return f"{opener} opens a place that rivals can take first, and your {card} then {odds}"
    if stakes.card & facts.layout.exposed() & (wanted | next_in_suit(wanted)):
        return f"it takes {moves} moves when you should be racing with {card}, which then {odds}"
    for step in plan.steps:
        if step.onto and step.to_pile == facts.layout.pile_with(stakes.card):
            return f"it piles more cards on {card}, which then {odds}"
    return f"it takes {moves} moves, and {card} then {odds}"


def _facts(puzzle: Judgement) -> Facts:
    return Facts(puzzle.view, tuple(_plan(puzzle, choice) for choice in puzzle.choices))


def _plan(puzzle: Judgement, choice: Choice) -> Plan:
    return plan_of(puzzle.view, choice.plan, choice.left_alone)
