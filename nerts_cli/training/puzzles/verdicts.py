"""A judgement's plans and its answer, in words."""

from collections.abc import Sequence

from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.steps import practice_table, steps_of, view_after
from nerts_cli.coach.words import phrases
from nerts_cli.engine.moves import Move, moved_card
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card
from nerts_cli.training.puzzles import pitfalls
from nerts_cli.training.puzzles.causes import (
    burying,
    coachs_warning,
    in_time,
    opening,
    sentence,
    step_of,
    whose,
)
from nerts_cli.training.puzzles.grading import Verdict, cause_of, grade
from nerts_cli.training.puzzles.kinds import Choice, Judgement, RightPlay
from nerts_cli.training.puzzles.pitfalls import (
    is_racing,
    racer,
    way_for_nerts,
)


def explanation(puzzle: Judgement) -> str:
    """The best line, and the one reason for it."""
    view, best, cause = puzzle.view, puzzle.best, cause_of(puzzle)
    first = moved_card(best[0]) if best else 0
    is_urgent = pitfalls.Delays(first) in puzzle.pitfalls
    if puzzle.lesson is RightPlay.KEEP:
        return _keeping(puzzle, cause)
    if puzzle.lesson is RightPlay.EMPTY:
        if is_urgent and racer(view, first) is not None:
            race = f"Send {show_card(first)} up {in_time(view, first)}"
            if best[2:]:
                return f"{race}. Then {_moves(view_after(view, best[:1]), best[1:])}."
            return f"{race}, and your {show_card(view.me.nerts_top)} gets the space."
        return instruction(puzzle)
    why = f", {in_time(view, first)}" if is_urgent else ""
    if cause and cause.pitfall == pitfalls.Buries(first) and racer(view, first) is None:
        why = f", or {show_card(moved_card(cause.line[-1]))} would bury it"
    return _in_order(puzzle, why)


def instruction(puzzle: Judgement) -> str:
    """The best line alone."""
    if not puzzle.best:
        return "Turn."
    if puzzle.lesson is RightPlay.ORDER:
        return _in_order(puzzle)
    then = ", then turn" if grade(puzzle, puzzle.best) is None else ""
    return sentence(_moves(puzzle.view, puzzle.best) + then)


def describe_choice(puzzle: Judgement, choice: Choice) -> str:
    """A plan, short enough for one line. It gives no reason."""
    parts = []
    for step in steps_of(practice_table(puzzle.view), choice.plan):
        where = f"on {show_card(step.onto)}" if step.onto else "in the space"
        parts.append(f"{show_card(step.card)} {'up' if step.scores else where}")
    if not parts:
        return sentence(_moves(puzzle.view, choice.plan))
    return ", ".join(parts) + (", then turn." if choice.left_alone else ".")


def _in_order(puzzle: Judgement, why: str = "") -> str:
    first, *rest = puzzle.best
    then = _moves(view_after(puzzle.view, [first]), rest)
    return f"First send {show_card(moved_card(first))} up{why}. Then {then}."


def _keeping(puzzle: Judgement, cause: Verdict | None) -> str:
    view, said = puzzle.view, instruction(puzzle)
    nerts = show_card(view.me.nerts_top)
    if not cause or not cause.pitfall:
        return f"{said} Making a space for your {nerts} does about as well here."
    before, move = view_after(view, cause.line[:-1]), cause.line[-1]
    card = cause.pitfall.card
    mover = show_card(moved_card(move))
    if [*map(moved_card, puzzle.best)] == [card]:
        is_buried = isinstance(cause.pitfall, pitfalls.Buries)
        if is_buried and card == view.me.waste_top:
            bridge = (
                f"As a bridge it would make a space for your {nerts}, but {mover} would bury it"
            )
            return f"Send {show_card(card)} up. {bridge}."
        why = f"before {mover} buries it" if is_buried else in_time(view, card)
        other = f"It could help make a space for your {nerts} instead, but that is worth less"
        return f"Send {show_card(card)} up {why}. {other}."
    way = way_for_nerts(later := view_after(view, puzzle.best))
    is_harm = isinstance(cause.pitfall, pitfalls.Buries | pitfalls.Opens)
    if not way and (card in map(moved_card, puzzle.best) or not is_harm):
        if isinstance(cause.pitfall, pitfalls.Buries):
            return f"{said} Making a space for your {nerts} instead would bury {show_card(card)}."
        gain = "That"
        if (rival := racer(view, card)) is not None and is_racing(view, card):
            gain = f"Winning the race with {whose(view, rival, card)}"
        return f"{said} {gain} is worth more than a space for your {nerts}."
    if not way:
        said = sentence(_moves(view, puzzle.best))
    if isinstance(cause.pitfall, pitfalls.Buries):
        bridge = "the bridge " if step_of(before, move).builds_waste else ""
        harm = f"{bridge}{mover} would {burying(before, move, card)}"
        return f"{said} A space costs too much: {harm}."
    if isinstance(cause.pitfall, pitfalls.Opens):
        return f"{said} A space costs too much: {opening(before, cause.pitfall, 'would let')}."
    if warning := coachs_warning(later, way):
        return f"{said} A space costs too much: {warning}."
    return f"{said} A space for your {nerts} does worse on average, though no one card shows why."


def _moves(view: View, line: Sequence[Move]) -> str:
    return phrases.instruction(view, plan_of(view, line))
