"""The sentence that goes with a hint, and what is said of the other plans."""

from nerts_cli.coach import facts
from nerts_cli.coach.advice import Advice
from nerts_cli.coach.endings import ending
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.purposes import near_miss
from nerts_cli.coach.reasons import Reason, cause, reason_for
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Source
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.tutor import Nudge
from nerts_cli.coach.weighing import Option, point
from nerts_cli.coach.words import clauses, phrases
from nerts_cli.engine.moves import TURN, WAIT, moved_card
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.words import capitalised

LONGEST_REASON = 160
# A smaller gap than this many points is called close, however sure it is.
_CLOSE_POINTS = 0.1
_WHERE_TO_LOOK = {
    Theme.RACE: "You are in a race: a rival's card wants the same place as one of yours.",
    Theme.SPLIT: "Split a pile, and a buried card can go up.",
    Theme.BRIDGE: "Your waste card is a bridge.",
}


def explain(advice: Advice) -> str:
    """The text of a hint: what to do, and the one idea behind it."""
    said = sentence(advice.view, advice.best.plan, advice.reason)
    allowed = clauses.why_may_cover(near_miss(Situation(advice.view), advice.best.plan))
    for more in (clauses.kept_back(advice.view, advice.best.plan, advice.reason), allowed):
        said += more if len(said + more) <= LONGEST_REASON else ""
    return said


def reason(view: View, plan: Plan) -> str:
    """What any plan is for: "Move 7♥ onto 8♠, and your Q♣ gets the space."."""
    return sentence(view, plan, reason_for(Situation.of(view), plan))


def against(view: View, better: Plan, worse: Plan) -> str:
    """What is wrong with `worse`, if anything shows: "9♦ would bury 10♣, which can go up now."."""
    fact = _flaw(view, better, worse)
    return f"{capitalised(clauses.warning(view, fact))}." if fact else ""


def sentence(view: View, plan: Plan, why: Reason) -> str:
    """Joins a plan's instruction to its reason.

    Only the first move is given where the whole plan would run long, or its point is the order.
    """
    said = capitalised(phrases.instruction(view, plan)) + clauses.ending(view, plan, why)
    of_order = any(isinstance(fact, facts.LastPoint) for fact in why)
    if (len(said) <= LONGEST_REASON or not plan.steps[1:]) and not of_order:
        return said
    first = f"{capitalised(phrases.instruction(view, plan.begun))} first"
    end = clauses.because(view, plan, why)
    frees = plan.plays_nerts and not (of_order or plan.begun.plays_nerts)
    aim = f", to free your {show_card(view.me.nerts_top)}" if frees else ""
    return first + aim + end if len(first + aim + end) <= LONGEST_REASON else first + end


def alternative(advice: Advice, option: Option) -> str:
    """Says how an option compares: "Building 9♦ on 10♣ costs about 0.6 points: it would ...".

    It is shown after the option's command.
    """
    view, best, plan = advice.view, advice.best.plan, option.plan
    flaw = _flaw(view, best, plan)
    if isinstance(flaw, facts.LosesGame):
        return f"{capitalised(clauses.warning(view, flaw))}."
    doing = "That" if plan.moves[0] in (TURN, WAIT) else capitalised(phrases.doing(view, plan))
    if _only_reorders(view, best, plan):
        doing, flaw = f"{doing} first", flaw if plan.moves[0] not in best.moves else None
    if any(isinstance(fact, facts.WinsGame) for fact in advice.reason):
        wins = isinstance(ending(view, plan), facts.WinsGame)
        return f"{doing} {'wins too' if wins else 'puts off the win'}."
    if not option.gap.is_clear(_CLOSE_POINTS * (unit := point(view.rules))):
        verdict = "looks a little worse" if option.loss > _CLOSE_POINTS * unit else "is no better"
        return f"{doing} {verdict}."
    if plan.left_alone & best.cards and not plan.steps:
        doing = "Letting this chance go by"
    # The hint has just said what its own reason is.
    why = f": it would {clauses.harm(view, flaw)}" if flaw and flaw not in advice.reason else ""
    return f"{doing} costs {phrases.worth(view.rules, option.loss)}{why}."


def _only_reorders(view: View, best: Plan, other: Plan) -> bool:
    """Whether `other` can still be made after the hint, which has nothing against that."""
    first = moved_card(other.moves[0])
    later = other.moves[0] in best.moves or not first & (best.cards | best.left_alone)
    return later and Situation(view).survives(other, best)


def _flaw(view: View, better: Plan, worse: Plan) -> facts.Flaw | facts.LosesGame | None:
    fact = ending(view, worse) or cause(Situation(view), better, worse)
    return fact if isinstance(fact, facts.Flaw | facts.LosesGame) else None


def where_to_look(rules: Rules, nudge: Nudge) -> str:
    """The text of a nudge.

    It is about the plan's first move, which is the one that has stood open.
    """
    first = nudge.plan.steps[0]
    if nudge.theme in _WHERE_TO_LOOK:
        return _WHERE_TO_LOOK[nudge.theme]
    if first.source is Source.NERTS:
        return f"Your {rules.pile_name} card has a place."
    if first.merges:
        return "One of your piles can merge onto another."
    if first.plays_out:
        return "One of your piles can be played out."
    return "One of your cards can go up." if first.scores else "Your waste card is worth building."
