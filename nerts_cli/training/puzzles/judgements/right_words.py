"""A judgement's plans and its answer, in words."""

from collections.abc import Sequence

from nerts_cli.coach import facts
from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.purposes import near_miss
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import view_after
from nerts_cli.coach.words import clauses, phrases
from nerts_cli.engine.cards import lowest
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.moves import Move, moved_card, to_foundation
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.words import capitalised
from nerts_cli.training.puzzles.judgements.grading import grade, verdict_on_space
from nerts_cli.training.puzzles.kinds import Choice, Judgement, RightPlay
from nerts_cli.training.puzzles.wrong_moves import race_for


def explanation(puzzle: Judgement) -> str:
    """Describes the best line, with the one reason for it."""
    view, best = puzzle.view, puzzle.best
    if puzzle.lesson is RightPlay.KEEP:
        return f"{instruction(puzzle)} {_why_no_space(puzzle)}"
    first, hasty = moved_card(best[0]), verdict_on_space(puzzle)
    if race := _first_race(puzzle):
        return _in_order(puzzle, f", before {clauses.theirs(view, race)} takes its place")
    if hasty and isinstance(cause := hasty.cause(view), facts.Covers) and cause.card == first:
        return _in_order(puzzle, f", or {show_card(cause.by)} would bury it")
    return instruction(puzzle) + clauses.why_may_cover(
        near_miss(Situation(view), plan_of(view, best))
    )


def instruction(puzzle: Judgement) -> str:
    """Describes the best line, with no reason."""
    if not puzzle.best:
        return "Turn."
    if puzzle.lesson is RightPlay.ORDER:
        return _in_order(puzzle)
    then = ", then turn" if grade(puzzle, puzzle.best) is None else ""
    return f"{capitalised(_moves(puzzle.view, puzzle.best))}{then}."


def describe_choice(puzzle: Judgement, choice: Choice) -> str:
    """Describes a plan in one short line, with no reason."""
    parts = []
    for step in plan_of(puzzle.view, choice.plan).steps:
        where = f"on {show_card(step.onto)}" if step.onto else "in the space"
        parts.append(f"{show_card(step.card)} {'up' if step.scores else where}")
    if not parts:
        return f"{capitalised(_moves(puzzle.view, choice.plan))}."
    return ", ".join(parts) + (", then turn." if choice.left_alone else ".")


def _first_race(puzzle: Judgement) -> facts.Race | None:
    first = plan_of(puzzle.view, puzzle.best[:1]).steps
    return race_for(puzzle.view, first[0].card) if first and first[0].scores else None


def _in_order(puzzle: Judgement, why: str = "") -> str:
    first, *rest = puzzle.best
    sent = f"send {show_card(moved_card(first))} up{why}"
    if len(rest) == 1:
        return (
            f"{capitalised(sent)}, and your {show_card(puzzle.view.me.nerts_top)} gets the space."
        )
    return f"First {sent}. Then {_moves(view_after(puzzle.view, [first]), rest)}."


def _why_no_space(puzzle: Judgement) -> str:
    view, hasty = puzzle.view, verdict_on_space(puzzle)
    space = f"a space for your {show_card(view.me.nerts_top)}"
    if not (hasty and hasty.wrong_move):
        return f"Making {space} does about as well here."
    before, cause = view_after(view, hasty.line[:-1]), hasty.cause(view)
    if len(view.me.nerts) == 1 and puzzle.best and (sent := _sendable(view)) > 1:
        return f"Your last Nerts card can wait: {sent} cards can go up first."
    if isinstance(cause, facts.Covers) and cause.gains and cause.short:
        return clauses.refusal(before, cause)
    if race := _first_race(puzzle) or (isinstance(cause, facts.Race) and cause):
        return f"Winning the race with {clauses.theirs(view, race)} is worth more than {space}."
    if isinstance(cause, facts.Flaw):
        return f"{capitalised(space)} costs too much: {clauses.warning(before, cause)}."
    return (
        f"{capitalised(space)} happens to do worse here. No rule shows that, so this is not rated."
    )


def _sendable(view: View) -> int:
    """How many cards can go up, one after another."""
    sent = 0
    while ready := lowest(view.me.exposed & Foundations(view.foundations).wanted):
        view, sent = view_after(view, [to_foundation(ready)]), sent + 1
    return sent


def _moves(view: View, line: Sequence[Move]) -> str:
    return phrases.instruction(view, plan_of(view, line))
