"""The sentence that goes with a hint."""

from nerts_cli.coach.advice import Advice
from nerts_cli.coach.facts import Race
from nerts_cli.coach.reasons import Comparison, Standing
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.words import clauses, phrases
from nerts_cli.engine.view import View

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


def explain(advice: Advice) -> str:
    """What to do and why, what it is worth, and why not to empty a pile if that is wrong."""
    reason, doing = advice.reason, _doing(advice)
    worth = f": {_worth(advice, reason.against)}" if reason.against else ""
    space = f" {_on_emptying(advice.view, reason.space)}." if reason.space else ""
    return f"{doing[0].upper()}{doing[1:]}{worth}.{space}"


def _doing(advice: Advice) -> str:
    view, plan, reason = advice.view, advice.best.plan, advice.reason
    if reason.declines and (against := reason.against):
        other = against.option.plan
        doing = (
            f"emptying {phrases.emptied(other)}" if other.emptying else phrases.doing(view, other)
        )
        return f"turn the stock instead of {doing}{_which(view, against)}"
    purposes = clauses.purposes(view, reason.purposes)
    if any(isinstance(fact, Race) for fact in reason.purposes):
        return phrases.instruction(view, plan, aside=purposes)
    return phrases.instruction(view, plan) + purposes


def _worth(advice: Advice, against: Comparison) -> str:
    view, best, other = advice.view, advice.best, against.option
    naming = phrases.leaving if other.plan.keeps_off(best.plan) else phrases.doing
    named = "" if advice.reason.declines else naming(view, other.plan) + _which(view, against)
    if against.standing is Standing.WORSE:
        return f"{phrases.worth(view.rules, other.loss)} better{named and ' than '}{named}"
    habit = next((_HABITS[t] for t in _HABITS if t in (best.theme, other.theme)), _LAST_HABIT)
    habit = habit.format(view.rules.pile_name)
    return f"it is close{named and ' with '}{named}, so the simple habit will do: {habit}"


def _which(view: View, other: Comparison) -> str:
    return f", which {clauses.drawback(view, other.drawback)}" if other.drawback else ""


def _on_emptying(view: View, space: Comparison) -> str:
    pile = phrases.emptied(space.option.plan)
    if space.standing is Standing.STILL_OPEN:
        return f"You can still empty {pile} next"
    if space.standing is Standing.CLOSE:
        return f"Emptying {pile} instead is close"
    if space.drawback:
        return f"Do not empty {pile} now: that {clauses.drawback(view, space.drawback)}"
    return f"So do not empty {pile} that way"
