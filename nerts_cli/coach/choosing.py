"""Picks the hint: the guide's plan, unless playouts prefer an exception with a cause in the cards.

Only plans with such a cause are played out, so no hint is given that cannot be explained.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import or_

from nerts_cli.coach.cases import Case, cases, situation_for_hint
from nerts_cli.coach.essentials import essentials, forgetful, without_waste
from nerts_cli.coach.facts import Flaw
from nerts_cli.coach.plans import LONGEST_PLAN, Plan, plan_of
from nerts_cli.coach.reasons import Reason, cause, reason_for
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import is_open, view_after
from nerts_cli.coach.wants import coming
from nerts_cli.coach.weighing import USUAL_PLAYOUTS, Gap, Thinking, leader, point, weigh
from nerts_cli.engine import COMPILED
from nerts_cli.engine.moves import STUCK, TURN, Move, moved_card
from nerts_cli.engine.trial import Candidate
from nerts_cli.engine.view import View

DEFAULT_PLAYOUTS = 2 * USUAL_PLAYOUTS if COMPILED else 400
# One comparison of plans gets this share of the budget. Most hints need none, and few over two.
# Two must fit in full, or a plan's next move would be judged otherwise when its own turn came.
_COMPARISON_SHARE = 0.45
# An exception must lead by more than this many points, and by one standard error.
# To turn away from a play of the Nerts card is so seldom right that it needs more.
_LEAST_LEAD = 0.1
_DOUBTFUL_ERRORS = 2.0


Memo = dict[object, list[Candidate]]


@dataclass(frozen=True)
class Decision:
    """The plan that was chosen as the hint, and its reason."""

    plan: Plan
    reason: Reason
    beaten: Mapping[Plan, Gap] = field(default_factory=dict)  # the plans weighed against it


@dataclass
class Chooser:
    """Makes one hint. With `recall`, playouts follow the known order of the waste and stock."""

    playouts: int = DEFAULT_PLAYOUTS
    seed: int = 0
    recall: bool = True
    spent: int = 0
    memo: Memo = field(default_factory=dict)  # hints that share it repeat no playouts

    def seen(self, view: View) -> View:
        """The view that the hint may use: without `recall`, the stock's order is forgotten."""
        return view if self.recall else forgetful(view)

    def choose(self, view: View) -> Thinking[Decision]:
        here = situation_for_hint(self.seen(view))
        decision = yield from self._begin(here)
        whole = Situation.of(here.view).whole_plan(decision.plan)
        moves = yield from self._follow(here.view, whole)
        if moves != decision.plan.moves:
            decision = _changed(here, decision, plan_of(here.view, moves, decision.plan.left_alone))
        if warned := (yield from self._plays_anyway(here, decision)):
            plan = replace(decision.plan, left_alone=decision.plan.left_alone & ~warned.cards)
            decision = replace(decision, plan=plan, reason=reason_for(here, plan))
        # Whatever the setting, nobody is told to give up on a card that they have seen come by.
        if moves == (STUCK,) and (fact := coming(view)):
            return Decision(Plan((TURN,)), (fact,))
        return decision

    def weigh(
        self, here: Situation, plans: list[Plan], share: float, quoted: tuple[Move, ...] = ()
    ) -> Thinking[list[Candidate]]:
        """Compares `plans` by playouts, on a `share` of the budget.

        A plan that begins with a move in `quoted` gets an accurate loss.
        """
        uses_waste = any(map(here.uses_waste, (*here.plans, *plans)))
        at_stake = reduce(or_, (s.card | s.onto for plan in plans for s in plan.steps), 0)
        view = essentials(here.view if uses_waste else without_waste(here.view), at_stake)
        budget = min(int(share * self.playouts), self.playouts - self.spent)
        exact = [index for index, plan in enumerate(plans) if plan.moves[0] in quoted]
        question = (view, tuple(plans), budget, self.seed, tuple(exact))
        if question not in self.memo:
            self.memo[question] = yield from weigh(view, plans, budget, self.seed, exact)
        candidates = self.memo[question]
        self.spent += sum(candidate.worlds for candidate in candidates)
        return candidates

    def _begin(self, here: Situation) -> Thinking[Decision]:
        """Chooses how the hint begins.

        What to hold back is settled without the waste card, or each turn might reverse it.
        """
        if not any(map(here.uses_waste, here.plans)):
            return (yield from self._settle(here, cases(here)))
        bare, held = situation_for_hint(without_waste(here.view)), 0
        if any(case.plan.left_alone for case in cases(bare)):
            held = (yield from self._settle(bare, cases(bare))).plan.left_alone
        return (yield from self._settle(here, cases(here, held)))

    def _settle(self, here: Situation, argued: list[Case]) -> Thinking[Decision]:
        """Picks the first of the cases, unless playouts clearly prefer another."""
        if len(argued) == 1:
            return Decision(*argued[0])
        plans = [case.plan for case in argued]
        candidates = yield from self.weigh(here, plans, _COMPARISON_SHARE)
        plain, least = candidates[0], _LEAST_LEAD * point(here.view.rules)
        clear = [
            candidate
            for case, candidate in zip(argued, candidates, strict=True)
            if Gap.of(plain, candidate).is_clear(least, _errors_needed(case, plans[0]))
        ]
        best = leader(clear or [plain])
        others = zip(plans, candidates, strict=True)
        beaten = {p: Gap.of(c, best) for p, c in others if c is not best and c.worlds > 1}
        return Decision(*argued[candidates.index(best)], beaten)

    def _plays_anyway(self, here: Situation, decision: Decision) -> Thinking[Plan | None]:
        """The plan that `decision` warns against, if the very next hint will give it."""
        plan = decision.plan
        kept = sum(f.by for f in decision.reason if isinstance(f, Flaw)) & ~plan.cards
        if not (kept and plan.steps) or plan.plays_nerts:
            return None
        then = yield from self._begin(situation_for_hint(view_after(here.view, plan.moves)))
        warned = (other for other in here.plans if other.moves[0] == then.plan.moves[0])
        return next(warned, None) if then.plan.cards & kept else None

    def _follow(self, view: View, plan: Plan) -> Thinking[tuple[Move, ...]]:
        """The moves of `plan` as the next hints will give them, so that none abandons it."""
        made, aims_at_nerts = 1, plan.plays_nerts
        while plan.moves[made:] or aims_at_nerts:
            if plan_of(view, done := plan.moves[:made]).plays_nerts:
                break
            later = view_after(view, done)
            then = Situation.of(later).whole_plan(
                (yield from self._begin(situation_for_hint(later))).plan
            )
            if _undoes(view, done, then):
                return then.moves
            if then.moves[:1] != plan.moves[made:][:1]:
                # A plan goes on only with what its first moves have made possible.
                is_new = then.steps and not is_open(view, then.moves)
                if not is_new or made + len(then.moves) > LONGEST_PLAN:
                    return done
                plan = plan_of(view, done + then.moves)
            made += 1
        return plan.moves


def contenders(view: View, recall: bool = False) -> list[Plan]:
    """Lists every plan that the hint might begin with, the guide's first. It takes no playouts."""
    here = situation_for_hint(view if recall else forgetful(view))
    argued = cases(here)
    if any(map(here.uses_waste, here.plans)):
        holds = {
            0,
            *(case.plan.left_alone for case in cases(situation_for_hint(without_waste(here.view)))),
        }
        argued = [case for held in sorted(holds) for case in cases(here, held)]
    plans = [Plan((TURN,)) if p.moves == (STUCK,) and coming(view) else p for p, _ in argued]
    return list({plan.moves[0]: plan for plan in plans}.values())


def _undoes(view: View, done: tuple[Move, ...], then: Plan) -> bool:
    """Whether `then` only moves on the one card that has moved, and could have come first."""
    same = len(done) == 1 and moved_card(done[0]) == moved_card(then.moves[0])
    begins = same and any(plan.moves[0] == then.moves[0] for plan in contenders(view, recall=True))
    return begins and is_open(view, then.moves)


def _errors_needed(case: Case, plain: Plan) -> float:
    return _DOUBTFUL_ERRORS if plain.plays_nerts and not case.plan.steps else 1.0


def _changed(here: Situation, decision: Decision, plan: Plan) -> Decision:
    """`decision`, with a plan that begins as its own did but goes on otherwise."""
    plain = cases(here)[0].plan
    exception = plain.moves[0] != plan.moves[0] and cause(here, plan, plain)
    reason = (exception,) if exception else reason_for(here, plan)
    return replace(decision, plan=plan, reason=reason)
