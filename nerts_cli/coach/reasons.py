"""Picks the one fact that explains a plan, by itself or against another plan."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from nerts_cli.coach import facts
from nerts_cli.coach.endings import ending
from nerts_cli.coach.facts import Fact
from nerts_cli.coach.flaws import flaws
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.purposes import purposes
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.wants import coming, wants
from nerts_cli.engine.cards import lowest
from nerts_cli.engine.moves import CALL, STUCK
from nerts_cli.engine.styles.ways import in_sight, pointless, ready

Reason = tuple[Fact, ...]  # one fact; two where they are things to watch for


def reason_for(here: Situation, plan: Plan) -> Reason:
    """What `plan` is for. For turning, that is why no card should move."""
    if isinstance(end := ending(here.view, plan), facts.WinsGame):
        return (end,)
    for other in here.plans:
        if other.moves != plan.moves and isinstance(
            end := ending(here.view, other), facts.LosesGame
        ):
            return (end,)
    if not plan.steps:
        return _of_pause(here, plan)
    found = purposes(here, plan)
    if _is_last_resort(here, plan, found):
        return (facts.Stalled(plan.steps[0].card),)
    return found[:1]


def cause(here: Situation, better: Plan, worse: Plan) -> Fact | None:
    """A fact that could make `better` beat `worse`, if there is one. Only playouts can prove it."""
    if better.moves == (CALL,):
        return _of_pause(here, better)[0]
    if here.is_waiting(better):
        return None
    if better.steps and (race := here.race(better.steps[0])):
        return race
    if harms := avoided(here, better, worse):
        return harms[0]
    # The guide looks only a move or two ahead for the Nerts card's way.
    is_urgent = worse.plays_nerts or (worse.steps and here.race(worse.steps[0]))
    if better.plays_nerts and not is_urgent:
        return facts.PlaysNerts(here.layout.nerts, left=here.layout.nerts_left - 1)
    return _last_point(here, better, worse)


def avoided(here: Situation, better: Plan, worse: Plan) -> list[facts.Flaw]:
    """The flaws of `worse` that `better` is free of, the worst first."""
    own = flaws(here, better)
    # To gain nothing is a reason only to turn, and not even that once the stock has stalled.
    is_busy, idle = better.steps or here.layout.stalled(1), facts.LeadsNowhere | facts.Pointless
    return [
        flaw
        for flaw in flaws(here, worse)
        if not (is_busy and (not worse.steps or isinstance(flaw, idle)))
        and not any(_is_as_bad(other, flaw) for other in own)
    ]


def refusals(here: Situation, plan: Plan) -> Iterator[facts.Covers]:
    """The flaws of other plans that would gain a place by covering a nearly-up lone card."""
    for other in here.plans:
        for flaw in flaws(here, other) if other.steps and other.moves[0] != plan.moves[0] else ():
            if isinstance(flaw, facts.Covers) and flaw.gains and flaw.short and not flaw.after:
                yield flaw


def _is_as_bad(one: facts.Flaw, other: facts.Flaw) -> bool:
    """Whether `one` is the same harm, or the same card burying one at least as near to going up."""
    if type(one) is not type(other):
        return False
    if isinstance(one, facts.Covers) and isinstance(other, facts.Covers) and one.by == other.by:
        return one.short <= other.short
    return one.card == other.card


def _last_point(here: Situation, better: Plan, worse: Plan) -> facts.LastPoint | None:
    rules, layout = here.view.rules, here.layout
    ends = rules.call == "auto" and not rules.first_out and layout.nerts_left == 1
    scores = better.steps and better.steps[0].scores and not better.plays_nerts
    if ends and scores and worse.plays_nerts and here.survives(worse, better):
        return facts.LastPoint(better.steps[0].card, last=layout.nerts)
    return None


def _of_pause(here: Situation, plan: Plan) -> Reason:
    """The reason for a plan that moves no card."""
    layout = here.layout
    if plan.moves == (CALL,):
        held = sum(len(rival.nerts) for rival in here.view.rivals)
        return (facts.RivalsHold(lowest(layout.exposed() & here.wanted), count=held),)
    if plan.moves == (STUCK,):
        return (facts.Jammed(layout.nerts),)
    if here.is_waiting(plan):
        return _of_waiting(here)
    if refused := next(refusals(here, plan), None):
        return (refused,)
    passed = sorted((p for p in here.plans if p.steps), key=lambda p: not p.is_chance)
    for other in passed:
        if harm := flaws(here, other):
            return (harm[0],)
    if not any(map(here.is_waiting, here.plans)) and (busy := _of_waiting(here)):
        return busy
    due = coming(here.view) if here.view.me.remembers else None
    scores = isinstance(due, facts.Coming) and due.scores and due.card & here.watched
    return (due,) if due and scores else wants(here)


def _of_waiting(here: Situation) -> Reason:
    """The reason to wait with the waste card, or not to, if its way up can be seen.

    It names the rival who is about to start on that way, or is too busy to.
    """
    sight, wanted = here.sight, here.wanted
    waste = here.layout.waste & ~wanted & ~pointless(sight)
    if not waste & in_sight(wanted, facts.showing(here.view)) or here.layout.stalled(1):
        return ()
    way, due = facts.missing_for(waste, wanted), [ready(rival, wanted) for rival in sight.rivals]
    late = way & ~reduce(or_, due, here.layout.exposed() & ~wanted)
    if late:
        return tuple(filter(None, [here.shown(lowest(late), facts.Busy)]))
    rival = next(number for number, cards in enumerate(due) if cards & lowest(way))
    return (facts.Awaits(lowest(way), rival=rival),)


def _is_last_resort(here: Situation, plan: Plan, found: Reason) -> bool:
    """Whether the move is made only because turning has stopped bringing plays."""
    if plan.plays_nerts or not (here.layout.talon_size and here.layout.stalled(1)):
        return False
    if plan.is_chance:
        return here.layout.stalled(2) and bool(flaws(here, plan))
    declined = facts.Covers | facts.LeadsNowhere
    return not found or any(isinstance(flaw, declined) for flaw in flaws(here, plan))
