"""The sentence that goes with a hint. Each clause states a fact that was checked on the cards."""

from collections.abc import Sequence

from nerts_cli.coach import phrases
from nerts_cli.coach.drawbacks import drawback, flaw
from nerts_cli.coach.facts import Facts
from nerts_cli.coach.option import Option
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.purposes import pause_purpose, purpose
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import point
from nerts_cli.engine.moves import TURN
from nerts_cli.notation.cards import show_card

# A smaller gap than this many points is called close, however sure it is.
CLOSE_POINTS = 0.1

# The strategy guide's habits, in its order: the first that applies settles a close call.
_HABITS = {
    Theme.RACE: "win the race first",
    Theme.NERTS_FIRST: "play the {} card first",
    Theme.WIN_BACK: "make the space",
    Theme.PLAY_OUT: "make the space",
    Theme.MERGE: "make the space",
    Theme.BRIDGE: "take the bridge",
    Theme.NO_BURY: "take the point",
    Theme.SPLIT: "take the point",
    Theme.SCORE: "take the point",
    Theme.CALL: "call",
}
_LAST_HABIT = "build only toward your {} card or a merge"


def explain(facts: Facts, options: Sequence[Option]) -> str:
    """What to do and why, what it is worth, and why not to empty a pile if that is wrong."""
    best, others = options[0], options[1:]
    real = [option for option in others if _gives_up(facts, option.plan, best.plan)]
    against = next(iter(real or others), None)
    declines = best.plan.moves == (TURN,) and against is not None and bool(against.plan.steps)
    sentence = _declining(facts, against.plan) if against and declines else _doing(facts, best.plan)
    sentence = sentence[0].upper() + sentence[1:]
    if against is None:
        return sentence + "."

    clear = _is_clear(facts, against)
    other = "" if declines else _other(facts, against.plan, best.plan, with_flaw=clear)
    if clear:
        worth = phrases.worth(facts.view.rules, against.loss)
        sentence += f": {worth} better{other and ' than '}{other}."
    else:
        habit = next((_HABITS[t] for t in _HABITS if t in (best.theme, against.theme)), _LAST_HABIT)
        habit = habit.format(facts.view.rules.pile_name)
        sentence += (
            f": it is close{other and ' with '}{other}, so the simple habit will do: {habit}."
        )
    return sentence + _on_emptying(facts, best.plan, others, against)


def _gives_up(facts: Facts, other: Plan, best: Plan) -> bool:
    """An option that only puts the best plan off says nothing of what that plan is worth."""
    if other.left_alone and best.steps:
        kept_off = other.left_alone | facts.layout.waste
        return any(step.card & kept_off for step in best.steps)
    return not facts.survives(best, other)


def _doing(facts: Facts, plan: Plan) -> str:
    if not plan.steps:
        return phrases.instruction(facts.view, plan) + pause_purpose(facts, plan)
    if racer := facts.racer(plan.steps[0]):
        race = f" ahead of {phrases.name_of(racer)}'s {show_card(plan.steps[0].card)}"
        return phrases.instruction(facts.view, plan, race)
    return phrases.instruction(facts.view, plan) + purpose(facts, plan)


def _declining(facts: Facts, plan: Plan) -> str:
    doing = f"emptying {_emptied(plan)}" if plan.emptying else phrases.doing(facts.view, plan)
    return f"turn the stock instead of {doing}, which {drawback(facts, plan)}"


def _other(facts: Facts, plan: Plan, best: Plan, with_flaw: bool) -> str:
    if any(step.card & plan.left_alone for step in best.steps):
        return phrases.leaving(facts.view, plan)
    doing = phrases.doing(facts.view, plan)
    clause = flaw(facts, plan) if with_flaw and plan.steps else ""
    return f"{doing}, which {clause}" if clause else doing


def _is_clear(facts: Facts, option: Option) -> bool:
    return option.gap.is_clear(CLOSE_POINTS * point(facts.view.rules))


def _on_emptying(facts: Facts, best: Plan, others: Sequence[Option], against: Option) -> str:
    """A word on the space that could be made for the Nerts card, where the hint makes none."""
    space = next((option for option in others if option.plan.makes_space_for_nerts), None)
    if space is None or best.plays_nerts or (space is against and not best.steps):
        return ""
    pile = _emptied(space.plan)
    if facts.survives(space.plan, best):
        return f" You can still empty {pile} next."
    if not _is_clear(facts, space):
        return "" if space is against else f" Emptying {pile} instead is close."
    if space is against and flaw(facts, space.plan):
        return f" So do not empty {pile} that way."
    return f" Do not empty {pile} now: that {drawback(facts, space.plan)}."


def _emptied(plan: Plan) -> str:
    assert plan.emptying and plan.emptying.from_pile is not None
    return f"pile {plan.emptying.from_pile + 1}"
