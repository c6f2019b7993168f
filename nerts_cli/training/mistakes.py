"""The player's own clear mistakes as puzzles, and how they steer the drill."""

from dataclasses import dataclass
from hashlib import sha256

from nerts_cli.coach.plans import Plan, plan_of
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.review.focus import Losses
from nerts_cli.coach.steps import is_open, view_after
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Gap, point
from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.trial import Candidate, Trial
from nerts_cli.engine.view import View
from nerts_cli.notation.commands import format_plan
from nerts_cli.notation.positions import format_position
from nerts_cli.training.attempts import OWN_PREFIX
from nerts_cli.training.puzzles.kinds import Choice, Judgement, RightPlay
from nerts_cli.training.puzzles.wrong_moves import Line, way_for_nerts
from nerts_cli.training.rating import FIRST_RATING

# A smaller loss than this many points is too fine a call to have one right answer.
CLEAR_POINTS = 1.0
# Each point that a habit costs in a round adds its theme's usual odds again, up to this many.
_MOST_EXTRA_ODDS = 4.0
# An answer that the review did not weigh is wrong if it loses more than this to the better plan.
_WRONG_POINTS = 0.6
_WORLDS = 300


@dataclass(frozen=True, kw_only=True)
class Mistake(Judgement):
    """A puzzle from the player's own round, where the review found a better plan than theirs."""

    finding: Finding


def puzzle_id(finding: Finding) -> str | None:
    """The id of a finding as a puzzle, or None unless it is a clear mistake.

    The same mistake keeps its id when it is reviewed again.
    """
    if finding.points < CLEAR_POINTS:
        return None
    view = finding.view.out_of_game()
    text = format_position(view) + ",".join(format_plan(finding.better.moves, view))
    return f"{OWN_PREFIX}{sha256(text.encode()).hexdigest()[:8]}"


def as_puzzle(name: str, finding: Finding) -> Mistake:
    better = _choice(finding.better, 0.0, 0.0)
    played = _choice(finding.played, finding.gap.loss, finding.gap.error)
    return Mistake(
        id=name,
        themes=(finding.theme,),
        rating=FIRST_RATING,  # it moves no rating
        view=finding.view,
        choices=(better, played),
        best=finding.better.moves,
        lesson=RightPlay.EMPTY if finding.better.emptying else RightPlay.KEEP,
        wrong_moves=(),
        finding=finding,
    )


def is_solved_by(mistake: Mistake, line: Line) -> bool | None:
    """Whether `line` solves the puzzle, or None if undecided. Only its last move may be new."""
    view, played, better = mistake.view, mistake.finding.played, mistake.best
    if line == better[: len(line)]:
        return line == better or None
    if not moved_card(line[-1]):
        return line[-1] == better[0]
    rest = _rest_of(mistake.finding.better, view, line)
    # If the game's first move left the better plan open, the mistake came only after it.
    if line == played.moves[:1] and not (rest and played.left_alone):
        return False
    if _is_clearly_worse(mistake.finding, line + rest):
        return False
    return None if rest else True


def drill_odds(losses: Losses) -> dict[Theme, float]:
    """How many times as often to serve each theme in which the player makes mistakes."""
    return {t: 1 + min(losses.cost_of(t), _MOST_EXTRA_ODDS) for t in losses.habits()}


def _rest_of(better: Plan, view: View, line: Line) -> Line:
    """What is still to do after `line`: nothing if the point is made, or can no longer be."""
    moved = plan_of(view, line)
    rest = tuple(move for move in better.moves if not moved_card(move) & moved.cards)
    if better.plays_nerts and moved.plays_nerts:
        return ()
    if is_open(view, line + rest):
        return rest
    return way_for_nerts(view_after(view, line)) if better.plays_nerts else ()


def _is_clearly_worse(finding: Finding, line: Line) -> bool:
    """Whether `line` clearly loses to the better plan in playouts.

    The worlds are few and fixed, so that every machine gives the same verdict in a moment.
    """
    view = finding.view
    mine, better = Candidate(line), finding.better.candidate(view)
    Trial(view, 0).run([mine, better], _WORLDS)
    return Gap.of(mine, better).is_clear(_WRONG_POINTS * point(view.rules))


def _choice(plan: Plan, loss: float, error: float) -> Choice:
    return Choice(plan.moves, loss, error, plan.emptying is not None, plan.left_alone)
