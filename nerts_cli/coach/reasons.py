"""The sentence that goes with a hint. Each clause states a fact that was checked on the cards."""

from collections.abc import Sequence

from nerts_cli.coach import phrases
from nerts_cli.coach.facts import Facts
from nerts_cli.coach.option import Option
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.purposes import drawback, pause_purpose, purpose
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import point
from nerts_cli.notation.cards import show_card

# A smaller gap than this many points is called close, however sure it is.
CLOSE_POINTS = 0.1

_HABITS = {
    Theme.NERTS_FIRST: "play the Nerts card",
    Theme.MERGE: "make the space",
    Theme.PLAY_OUT: "make the space",
    Theme.WIN_BACK: "make the space",
    Theme.BRIDGE: "take the bridge",
    Theme.RACE: "win the race first",
    Theme.NO_BURY: "score a card before you cover it",
    Theme.SCORE: "take the point",
    Theme.BUILD: "build only with a purpose",
    Theme.TURN: "build only with a purpose",
    Theme.CALL: "call",
}
_ANY_HABIT = "choose quickly, since time is worth more"


def explain(facts: Facts, options: Sequence[Option]) -> str:
    """What to do and why, what it is worth, and why not to empty a pile if that is wrong."""
    view, best, others = facts.view, options[0], options[1:]
    # An option that only puts the best plan off says nothing of what that plan is worth.
    real = [option for option in others if not facts.survives(best.plan, option.plan)]
    against = next(iter(real or others), None)
    why = purpose(facts, best.plan) if best.plan.steps else pause_purpose(facts, best.plan, against)
    sentence = phrases.instruction(view, best.plan) + why
    sentence = sentence[0].upper() + sentence[1:]
    if against is None:
        return sentence + "."

    other = phrases.doing(view, against.plan)
    if not best.plan.steps and against.plan.steps and show_card(against.plan.steps[0].card) in why:
        other = "playing it"
    if _is_clear(facts, against):
        sentence += f": {phrases.worth(view.rules, against.loss)} better than {other}."
    else:
        habit = _HABITS.get(best.theme, _ANY_HABIT)
        sentence += f": it is close with {other}, and the simple habit is to {habit}."
    return sentence + _on_emptying(facts, best.plan, others, against)


def _is_clear(facts: Facts, option: Option) -> bool:
    return option.gap.is_clear(CLOSE_POINTS * point(facts.view.rules))


def _on_emptying(facts: Facts, best: Plan, others: Sequence[Option], against: Option) -> str:
    """A word on the space that could be made for the Nerts card, where the hint makes none."""
    space = next((option for option in others if option.plan.makes_space_for_nerts), None)
    if space is None or best.plays_nerts or (space is against and not best.steps):
        return ""
    assert space.plan.emptying and space.plan.emptying.from_pile is not None
    pile = f"pile {space.plan.emptying.from_pile + 1}"
    if facts.survives(space.plan, best):
        return f" You can still empty {pile} next."
    if not _is_clear(facts, space):
        return "" if space is against else f" Emptying {pile} instead is close."
    return f" Do not empty {pile} now: that {drawback(facts, space.plan)}."
