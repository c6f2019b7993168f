"""The coach's answer to a position: the hint, its reason, and what the other plans lose."""

from collections.abc import Sequence
from dataclasses import dataclass

from nerts_cli.coach import facts
from nerts_cli.coach.choosing import DEFAULT_PLAYOUTS as DEFAULT_PLAYOUTS
from nerts_cli.coach.choosing import Chooser, Decision
from nerts_cli.coach.plans import list_plans
from nerts_cli.coach.reasons import Reason
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import is_open
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Gap, Option, Thinking, finish, point
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.moves import STUCK, TURN, WAIT, Move
from nerts_cli.engine.view import View

# The share of the budget for measuring the other plans, and the share if a move was asked about.
_PRICING_SHARE = 0.2
_ASKED_SHARE = 0.5
# An exception is picked on the very worlds that measure it, which flatters it a little.
_SELECTION = 1.1
# The usual gap between two plans in one world, in points, for a budget too small to measure it.
_ONE_WORLD_ERROR = 5.0


@dataclass(frozen=True)
class Advice:
    """A hint for `view`, with its reason and the other plans that were measured against it."""

    view: View
    options: tuple[Option, ...]  # the hint first, then the best of the rest
    reason: Reason
    playouts: int

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def unit(self) -> str:
        """The unit of every loss: "points", or "chance" of going out."""
        return "chance" if self.view.rules.first_out else "points"

    def holds(self, now: View) -> bool:
        """Whether the advice is still good after the rivals' moves.

        The same cards must be playable, and every fact of the reason must still be true.
        """
        me = self.view.me
        mine = me.exposed | sum(map(sum, me.piles))
        changed = Foundations(self.view.foundations).wanted ^ Foundations(now.foundations).wanted
        return (
            not changed & mine
            and me.waste_top == now.me.waste_top
            and is_open(now, self.best.plan.moves)
            and all(fact.holds(now) for fact in self.reason)
        )


def advise(
    view: View, playouts: int = DEFAULT_PLAYOUTS, seed: int = 0, recall: bool = True
) -> Advice:
    """Works out the advice for a position, without pausing."""
    return finish(deliberate(view, playouts, seed, recall=recall))


def deliberate(
    view: View,
    playouts: int = DEFAULT_PLAYOUTS,
    seed: int = 0,
    also: Sequence[Move] = (),
    recall: bool = True,
    priced: bool = True,
) -> Thinking[Advice]:
    """Works out the advice in short slices, and spends at most `playouts`.

    The legal moves in `also` are measured too, and never sway the hint. Unless `priced`, the
    options are only the plans that the hint had to be weighed against.
    """
    chooser = Chooser(playouts, seed, recall)
    decision = yield from chooser.choose(view)
    here = Situation.of(chooser.seen(view))

    gaps = dict(decision.beaten)
    settled = {plan.moves[0] for plan in (decision.plan, *gaps)} | ({STUCK} - {*also})
    rest = [plan for plan in list_plans(here.view, also) if plan.moves[0] not in settled]
    if priced and rest:
        plans, quoted = [decision.plan, *rest], (TURN, WAIT, *also)
        share = _ASKED_SHARE if also else _PRICING_SHARE
        best, *others = yield from chooser.weigh(here, plans, share, quoted)
        unknown = Gap(0.0, _ONE_WORLD_ERROR * point(view.rules))
        for plan, other in zip(rest, others, strict=True):
            gaps[plan] = Gap.of(other, best) if other.worlds > 1 else unknown

    options = [
        Option(plan, here.theme(plan), Gap(max(gap.loss, 0.0), _SELECTION * gap.error))
        for plan, gap in gaps.items()
    ]
    options.sort(key=lambda option: option.loss)
    hint = Option(decision.plan, _theme(here, decision), Gap(0.0, 0.0))
    return Advice(here.view, (hint, *options), decision.reason, chooser.spent)


def _theme(here: Situation, decision: Decision) -> Theme:
    """The hint's theme. For a hint to turn, the theme comes from the reason."""
    theme = here.theme(decision.plan)
    if theme not in (Theme.HOLD_BACK, Theme.KEEP_LINK, Theme.TURN):
        return theme
    match decision.reason:
        case [facts.HelpsRival()]:
            return Theme.HOLD_BACK
        case [facts.Covers()]:
            return Theme.NO_BURY
        case [facts.TakesLink()]:
            return Theme.KEEP_LINK
        case [facts.LosesGame()]:
            return Theme.CALL
    return Theme.TURN
