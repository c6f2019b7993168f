"""The coach's answer to a position: the best plan, the reason, and what the others lose."""

from collections.abc import Sequence
from dataclasses import dataclass

from nerts_cli.coach.facts import Facts
from nerts_cli.coach.option import Option
from nerts_cli.coach.plans import Plan, habit_move, list_plans
from nerts_cli.coach.reasons import explain
from nerts_cli.coach.weighing import USUAL_PLAYOUTS, Gap, Thinking, finish, leader, point, weigh
from nerts_cli.engine import COMPILED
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
    options: tuple[Option, ...]  # the best first
    reason: str
    unit: str  # of every loss: "points", or "chance" of going out
    playouts: int

    @property
    def best(self) -> Option:
        return self.options[0]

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

    facts = Facts(view, tuple(plans))
    options = []
    for plan, candidate in zip(plans, candidates, strict=True):
        loss, error = candidate.loss_to(best)
        if candidate is not best and candidate.worlds < 2:
            error = _ONE_WORLD_ERROR * point(view.rules)
        options.append(Option(plan, facts.theme(plan), Gap(max(loss, 0.0), _SELECTION * error)))
    chosen = options[candidates.index(best)]
    options.sort(key=lambda option: (option is not chosen, option.loss))
    unit = "chance" if view.rules.first_out else "points"
    spent = sum(candidate.worlds for candidate in candidates)
    return Advice(tuple(options), explain(facts, options), unit, spent)


def _starting_with(move: Move, plans: Sequence[Plan]) -> int | None:
    firsts = [plan.moves[0] for plan in plans]
    # With no cards left to turn, a style's `TURN` is a wait.
    move = WAIT if move == TURN and TURN not in firsts else move
    return firsts.index(move) if move in firsts else None
