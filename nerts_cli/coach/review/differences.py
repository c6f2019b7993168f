"""Names how the player's move differs from the hint's plan, by tests on the cards alone.

A move that fits none of the tests is not blamed, whatever playouts may think of it.
"""

from dataclasses import dataclass

from nerts_cli.coach import facts
from nerts_cli.coach.endings import ending
from nerts_cli.coach.facts import Fact
from nerts_cli.coach.flaws import flaws
from nerts_cli.coach.plans import Plan, habit_move, plan_of
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Source, Step
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import builds_on, leads_to, previous_in_suit
from nerts_cli.engine.moves import CALL, STUCK, TURN, WAIT, Move, to_foundation

PAUSES = (TURN, WAIT, STUCK)
# The only flaws that a move is blamed for, each with its theme.
_BLAMED_FLAWS = {
    facts.Covers: Theme.NO_BURY,
    facts.TakesLink: Theme.KEEP_LINK,
}


@dataclass(frozen=True)
class Difference:
    """How a move differs from the hint: the theme that it goes against, and any fact behind it."""

    theme: Theme
    fact: Fact | None = None  # where the two plans do not say it all
    missed: bool = False  # a chance was passed over; otherwise the move itself did harm


def difference_of(here: Situation, move: Move, better: Plan) -> Difference | None:
    """How `move` differs from the `better` plan, or None if there is nothing to blame it for.

    The first test that fits decides. They go from the plainest difference to the faintest: ending
    the round, playing no card, wasting a space, a flaw that spoils the better plan, a chance that
    is now gone, a needless build, and any other flaw.
    """
    if move == better.moves[0]:
        return None
    played = plan_of(here.view, [move])
    whole = here.whole_plan(played)
    # It is a lost race only if the player made another useful play. Otherwise it was overlooked.
    chance = chance_in(here, better, races=whole.is_chance)
    if isinstance(end := ending(here.view, played), facts.LosesGame):
        return Difference(Theme.CALL, end)
    if isinstance(end, facts.WinsGame) or _only_helps_a_rival(here, played, better):
        return None
    if move == CALL or (_goes_out(here, played) and here.view.rules.call == "auto"):
        return Difference(Theme.CALL) if better.sent_up & ~played.sent_up else None
    if not played.steps or better.moves == (CALL,):
        return chance
    step = played.steps[0]
    if move in better.moves:
        return None
    if _wastes_space(here, step, better):
        return Difference(Theme.SAVE_SPACE)
    own_flaws = _own_flaws(here, whole, better)
    if direct := next((flaw for flaw in own_flaws if _hits(flaw, better)), None):
        return _from_flaw(direct)
    # Another card move only puts a chance off, unless it spoils it or the chance is urgent.
    passes = better.steps and not step.card & better.cards
    is_urgent = better.steps and (here.race(better.steps[0]) or _goes_out(here, better))
    if chance and passes and (is_urgent or not here.survives(better, played)):
        return chance
    if chance and _misuses(whole, better) and not here.survives(better, played):
        return chance
    if _is_needless(here, step) and not step.card & better.cards:
        return Difference(Theme.TURN)
    # The hint may well make the same move next, with the same harm.
    only_early = passes and whole.is_chance and not step.card & better.left_alone
    return _from_flaw(own_flaws[0]) if own_flaws and not only_early else None


def chance_in(here: Situation, plan: Plan, races: bool = True) -> Difference | None:
    """The difference that passing `plan` over would be, named by the plan's first move.

    It is named as a race only with `races`.
    """
    race = here.race(plan.steps[0]) if plan.steps else None
    theme, fact = (Theme.RACE, race) if race and races else _theme_of(here, plan)
    return Difference(theme, fact or race, missed=True) if theme else None


def _theme_of(here: Situation, plan: Plan) -> tuple[Theme | None, Fact | None]:
    """The theme of a plan's first move, with any fact that shows what the move is for."""
    if plan.moves == (CALL,):
        return Theme.CALL, ending(here.view, plan)
    if here.is_waiting(plan):
        opener = here.shown(previous_in_suit(here.layout.waste), facts.Awaits)
        return Theme.SCORE if opener and opener.card & here.wanted else None, opener
    if not plan.steps:
        return None, None
    first, *later = plan.steps
    if first.source is Source.NERTS:
        return Theme.NERTS_FIRST, None
    if first.splits:
        return Theme.SPLIT, None
    if first.builds_waste and any(step.onto == first.card for step in later):
        return Theme.BRIDGE, None
    if first.merges:
        return Theme.MERGE, None
    if first.scores:
        return Theme.PLAY_OUT if first.plays_out and here.layout.nerts else Theme.SCORE, None
    aim = here.follower(first.card) if first.builds_waste else None
    return Theme.BUILD if aim else None, aim


def _only_helps_a_rival(here: Situation, played: Plan, better: Plan) -> bool:
    """Whether the move only helps a rival, by a card that the hint would keep back.

    That costs too little to blame. Nor is the player blamed for skipping the hint's other move.
    """
    helps = any(isinstance(flaw, facts.HelpsRival) for flaw in flaws(here, here.whole_plan(played)))
    is_kept = played.cards & better.left_alone or played.moves[0] == habit_move(here.view, "guide")
    return helps and bool(is_kept) and not ending(here.view, better)


def _goes_out(here: Situation, plan: Plan) -> bool:
    return plan.plays_nerts and here.layout.nerts_left == 1


def _misuses(played: Plan, better: Plan) -> bool:
    """Whether a card that would have made a space, or a place for the Nerts card, makes neither."""
    gains = (bool(plan.plays_nerts or plan.emptying) for plan in (played, better))
    return bool(played.steps[0].card & better.cards) and tuple(gains) == (False, True)


def _own_flaws(here: Situation, played: Plan, better: Plan) -> list[facts.Flaw]:
    """The flaws of the first move that the better plan is free of, the worst first."""
    shared = {(type(flaw), flaw.card) for flaw in flaws(here, better)}
    own = [f for f in flaws(here, played) if isinstance(f, (*_BLAMED_FLAWS,)) and not f.after]
    # Once the player is out, all that can be lost is a point that was there to take.
    if _goes_out(here, played):
        own = [f for f in own if isinstance(f, facts.Covers) and _hits(f, better)]
    # A card that can go straight up, as it does in the better plan, buries nothing for long.
    if better.moves[0] == to_foundation(played.steps[0].card):
        own = [flaw for flaw in own if not isinstance(flaw, facts.Covers)]
    # A card is no deeper for the better plan, if that can still move everything off it.
    if here.survives(better, played):
        under = better.cards & ~here.layout.tops
        own = [f for f in own if not (isinstance(f, facts.Covers) and f.card & under)]
    return [flaw for flaw in own if (type(flaw), flaw.card) not in shared]


def _hits(flaw: facts.Flaw, better: Plan) -> bool:
    """Whether the flaw takes away a card that the better plan sends up, or builds on."""
    if isinstance(flaw, facts.TakesLink):
        # A waste card's build is a chance of its own, which says what it was for.
        needed = (step for step in better.steps if step.source is not Source.WASTE)
        return any((step.card, step.onto) == (flaw.fitting, flaw.card) for step in needed)
    return isinstance(flaw, facts.Covers) and bool(flaw.card & better.sent_up)


def _from_flaw(flaw: facts.Flaw) -> Difference:
    themes = (theme for kind, theme in _BLAMED_FLAWS.items() if isinstance(flaw, kind))
    return Difference(next(themes), flaw)


def _wastes_space(here: Situation, step: Step, better: Plan) -> bool:
    """Whether `step` wastes a space.

    A space is not lost where the Nerts card, or a pile, can follow the card that fills it.
    """
    if not (step.fills_space and here.layout.nerts_left > 1):
        return False  # there is no later Nerts card to save it for
    own = next((each for each in better.steps if each.source is Source.NERTS), None)
    wins_back = builds_on(step.card) & here.layout.bases
    if step.source is Source.NERTS:
        return bool(own and not own.fills_space and not wins_back)
    if step.card & here.layout.bases or builds_on(step.card) & here.layout.nerts:
        return False
    return not wins_back or bool(own and own.fills_space)


def _is_needless(here: Situation, step: Step) -> bool:
    """Whether it builds a waste card that neither the Nerts card nor a pile could ever follow."""
    followers = leads_to(step.card) & (here.layout.nerts | here.layout.bases)
    return bool(step.builds_waste and step.onto and here.layout.nerts and not followers)
