"""The coach's answer to a position: the best plan, the reason, and what the others lose."""

from collections.abc import Sequence
from dataclasses import dataclass

from nerts_cli.coach.plans import Plan, habit_move, list_plans
from nerts_cli.coach.reasons import Reason, reason_for
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import is_open
from nerts_cli.coach.weighing import (
    USUAL_PLAYOUTS,
    Gap,
    Option,
    Thinking,
    finish,
    leader,
    point,
    weigh,
)
from nerts_cli.engine import COMPILED
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.moves import TURN, WAIT, Move
from nerts_cli.engine.view import View

DEFAULT_PLAYOUTS = USUAL_PLAYOUTS if COMPILED else 400
# The best plan is picked on the very worlds that measure it, which flatters it a little. This much
# more error keeps 95% of losses within two errors.
_SELECTION = 1.1
# The usual gap between two plans in one world, in points, for a budget too small to measure it.
_ONE_WORLD_ERROR = 5.0


@dataclass(frozen=True)
class Advice:
    view: View
    options: tuple[Option, ...]  # the best first
    reason: Reason
    playouts: int

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def unit(self) -> str:
        """Of every loss: "points", or "chance" of going out."""
        return "chance" if self.view.rules.first_out else "points"

    def holds(self, now: View) -> bool:
        """Whether the rivals' moves have left the same cards to play, and every fact true."""
        me = self.view.me
        mine = me.exposed | sum(map(sum, me.piles))
        changed = Foundations(self.view.foundations).wanted ^ Foundations(now.foundations).wanted
        return (
            not changed & mine
            and me.waste_top == now.me.waste_top
            and is_open(now, self.best.plan.moves)
            and all(fact.holds(now) for fact in self.reason.facts)
        )

    def option_for(self, move: Move) -> Option | None:
        """The option that starts with `move`; pass it to `deliberate` to be sure of one."""
        return next((option for option in self.options if option.plan.moves[0] == move), None)


def advise(view: View, playouts: int = DEFAULT_PLAYOUTS, seed: int = 0) -> Advice:
    return finish(deliberate(view, playouts, seed))


def deliberate(
    view: View, playouts: int = DEFAULT_PLAYOUTS, seed: int = 0, also: Sequence[Move] = ()
) -> Thinking[Advice]:
    """Spends at most `playouts`. The legal moves in `also` are priced, however poor they are."""
    plans = list_plans(view, also)
    quoted = [i for i, plan in enumerate(plans) if plan.moves[0] in (TURN, WAIT, *also)]
    candidates = yield from weigh(view, plans, playouts, seed, quoted)

    best = leader(candidates)
    # A lead of under one error is more likely luck than a flaw in a habit. The guide's is simplest.
    for style in ("guide", "sharp"):
        if (habit := _starting_with(habit_move(view, style), plans)) is not None:
            loss, error = candidates[habit].loss_to(best)
            if loss <= error:
                best = candidates[habit]
                break

    here = Situation(view, tuple(plans))
    options = []
    for plan, candidate in zip(plans, candidates, strict=True):
        loss, error = candidate.loss_to(best)
        if candidate is not best and candidate.worlds < 2:
            error = _ONE_WORLD_ERROR * point(view.rules)
        options.append(Option(plan, here.theme(plan), Gap(max(loss, 0.0), _SELECTION * error)))
    chosen = options[candidates.index(best)]
    options.sort(key=lambda option: (option is not chosen, option.loss))
    spent = sum(candidate.worlds for candidate in candidates)
    return Advice(view, tuple(options), reason_for(here, options), spent)


def _starting_with(move: Move, plans: Sequence[Plan]) -> int | None:
    firsts = [plan.moves[0] for plan in plans]
    # With no cards left to turn, a style's `TURN` is a wait.
    move = WAIT if move == TURN and TURN not in firsts else move
    return firsts.index(move) if move in firsts else None
