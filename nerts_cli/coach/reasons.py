"""The one idea behind a plan: in itself, or beside another plan."""

from collections.abc import Iterator

from nerts_cli.coach import facts
from nerts_cli.coach.endings import ending
from nerts_cli.coach.facts import Fact
from nerts_cli.coach.flaws import flaws
from nerts_cli.coach.memory import ahead, coming, shifted
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.purposes import purposes
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.wants import wants
from nerts_cli.engine.cards import lowest, previous_in_suit
from nerts_cli.engine.moves import CALL, STUCK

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
    """What on the table could make `better` the better plan. It proves nothing: playouts do."""
    return next(_causes(here, better, worse), None)


def haste(here: Situation, first: Plan, second: Plan) -> Reason:
    """For `first`, where `second` is to follow and so must not be spoken against."""
    causes = (fact for fact in _causes(here, first, second) if not isinstance(fact, facts.Flaw))
    return tuple(causes)[:1] or reason_for(here, first)


def _causes(here: Situation, better: Plan, worse: Plan) -> Iterator[Fact]:
    if better.moves == (CALL,) or (here.is_waiting(better) and not worse.is_chance):
        yield from _of_pause(here, better)
    if here.is_waiting(better):
        return
    merits = purposes(here, better)
    yield from (merit for merit in merits if isinstance(merit, facts.Race))
    own = flaws(here, better)
    for flaw in flaws(here, worse):
        # To gain nothing is a reason only to turn, and not even that once the stock has stalled.
        idle = not worse.steps or isinstance(flaw, facts.LeadsNowhere)
        if idle and (better.steps or here.layout.stalled(1)):
            continue
        # The hint tells the player to watch for a bridge, so a lone card is no reason to refuse it.
        if isinstance(flaw, facts.CoversLone) and worse.is_chance and not better.steps:
            continue
        if not any(_is_as_bad(other, flaw) for other in own):
            yield flaw
    if worse.steps and here.race(worse.steps[0]):
        return  # what else a plan is for will keep, and a race will not
    if worse.is_chance and not better.is_chance:
        merits = ()  # a build's purpose does not say why the chance must go
    # Where both plans get made either way, only haste can count.
    if not here.survives(better, worse):
        theirs = {type(merit) for merit in purposes(here, worse)}
        yield from (merit for merit in merits if type(merit) not in theirs)
    elif better.plays_nerts and not worse.plays_nerts:
        yield merits[-1]
    elif not worse.plays_nerts:
        yield from (merit for merit in merits if isinstance(merit, facts.Frees))
    if last := _last_point(here, better, worse):
        yield last
    # A point that is coming is no reason to pass over one that is here.
    hurries = here.is_turning(better) and not any(step.scores for step in worse.steps)
    if hurries and here.uses_waste(worse) and (due := ahead(here)):
        yield due
    if shift := shifted(here, better, worse):
        yield shift
    if better.steps and worse.steps and _is_more_urgent(here, better, worse):
        yield facts.GoesFirst(better.steps[0].card, other=worse.steps[0].card)


def _is_as_bad(one: facts.Flaw, other: facts.Flaw) -> bool:
    """The same harm, or the same card burying another that is just as near to going up."""
    if type(one) is not type(other):
        return False
    if isinstance(one, facts.Covers) and isinstance(other, facts.Covers) and one.by == other.by:
        return one.short <= other.short
    return one.card == other.card or isinstance(one, facts.CoversLone)


def _last_point(here: Situation, better: Plan, worse: Plan) -> facts.LastPoint | None:
    rules, layout = here.view.rules, here.layout
    ends = rules.call == "auto" and not rules.first_out and layout.nerts_left == 1
    scores = better.steps and better.steps[0].scores and not better.plays_nerts
    if ends and scores and worse.plays_nerts and here.survives(worse, better):
        return facts.LastPoint(better.steps[0].card, last=layout.nerts)
    return None


def _is_more_urgent(here: Situation, better: Plan, worse: Plan) -> bool:
    spare = here.table.foundations.wanted_twice()
    mine, other = (p.steps[0].scores and not p.steps[0].card & spare for p in (better, worse))
    return bool(here.view.rivals) and mine and not other and here.survives(worse, better.begun)


def _of_pause(here: Situation, plan: Plan) -> Reason:
    layout = here.layout
    if plan.moves == (CALL,):
        held = sum(len(rival.nerts) for rival in here.view.rivals)
        return (facts.RivalsHold(lowest(layout.exposed() & here.wanted), count=held),)
    if plan.moves == (STUCK,):
        return (facts.Jammed(layout.nerts),)
    if here.is_waiting(plan) and (
        opener := here.shown(previous_in_suit(layout.waste), facts.Awaits)
    ):
        return (opener,)
    passed = sorted((p for p in here.plans if p.steps), key=lambda p: not p.is_chance)
    for other in passed:
        if harm := flaws(here, other):
            return (harm[0],)
    due = coming(here.view) if here.view.me.remembers else None
    scores = isinstance(due, facts.Coming) and due.scores and not due.card & here.feeding
    return (due,) if due and scores else wants(here)


def _is_last_resort(here: Situation, plan: Plan, found: Reason) -> bool:
    """Whether the move is made only because turning has stopped bringing plays."""
    if plan.plays_nerts or not (here.layout.talon_size and here.layout.stalled(1)):
        return False
    if plan.is_chance:
        return here.layout.stalled(2) and bool(flaws(here, plan))
    declined = facts.Covers | facts.LeadsNowhere
    return not found or any(isinstance(flaw, declined) for flaw in flaws(here, plan))
