"""What is wrong with a line in a judgement, in words."""

from nerts_cli.coach import facts
from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.steps import is_open, view_after
from nerts_cli.coach.words import clauses
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.moves import Move, moved_card, to_foundation
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.words import capitalised, counted, listed
from nerts_cli.training.puzzles import wrong_moves
from nerts_cli.training.puzzles.judgements.grading import Verdict, spare_cards
from nerts_cli.training.puzzles.kinds import Judgement
from nerts_cli.training.puzzles.wrong_moves import causes, race_for, way_for_nerts


def why_wrong(puzzle: Judgement, verdict: Verdict) -> str:
    """Says what the last move of a wrong line cost."""
    *earlier, move = verdict.line
    view, card = view_after(puzzle.view, earlier), moved_card(move)
    nerts, wrong_move = show_card(view.me.nerts_top), verdict.wrong_move
    fine = _fine_but_you(puzzle, verdict)
    if cause := verdict.cause(puzzle.view):
        return _because(view, move, cause)
    fills_space = any(step.fills_space for step in plan_of(view, [move]).steps)
    match wrong_move:
        case wrong_moves.Misses() if () in view.me.piles:
            return f"You turned with a space standing open for your {nerts}."
        case wrong_moves.Misses():
            return f"{fine} turned with a space to be had for your {nerts}."
        case wrong_moves.Passes(ready) if card:
            race = race_for(view, ready)
            why = f", before {clauses.theirs(view, race)} takes its place" if race else ""
            return f"Your {nerts} could wait: send {show_card(ready)} up first{why}."
        case wrong_moves.Passes(ready):
            return f"{fine} turned while {show_card(ready)} could go up."
        case _ if fills_space and card != view.me.nerts_top:
            return f"{show_card(card)} took the space, which is for your Nerts card {nerts}."
        case wrong_moves.Spoils():
            return _spoiled(puzzle, view, move)
        case wrong_moves.Dawdles():
            moves = counted(len(verdict.line), "move")
            return f"That is {moves} with your {nerts} still waiting, and the rivals play on."
        case wrong_moves.Detour(other=onto) if onto and card == view.me.waste_top:
            is_ready = card & Foundations(view.foundations).wanted
            aim = "when it could simply go up" if is_ready else f"and does nothing for your {nerts}"
            if move not in way_for_nerts(view):
                return f"Building {show_card(card)} on {show_card(onto)} costs a move, {aim}."
    if cause := next(iter(causes(puzzle.view, verdict.line).values()), None):
        return _because(view, move, cause)
    return f"{f'Moving {show_card(card)}' if card else 'Turning'} now does worse on average."


def _because(view: View, move: Move, cause: wrong_moves.Cause) -> str:
    if isinstance(cause, facts.Covers) and cause.gains and cause.short:
        return clauses.refusal(view, cause)
    if not isinstance(cause, facts.Race):
        return f"{capitalised(clauses.warning(view, cause))}."
    card, takes = moved_card(move), f"{clauses.theirs(view, cause)} takes the one place for yours"
    if card == cause.card:
        return f"{show_card(card)} could go straight up. While you build it, {takes}."
    if move == to_foundation(card) and race_for(view, card):
        return f"{show_card(card)} is racing too, but the other race matters more: {takes}."
    return f"While you {f'move {show_card(card)}' if card else 'turn'}, {takes}."


def _fine_but_you(puzzle: Judgement, verdict: Verdict) -> str:
    """Opens a sentence with credit for the earlier moves, except needless or blamed ones."""
    earlier = verdict.line[:-1]
    blamed = (*spare_cards(puzzle, earlier), verdict.wrong_move and verdict.wrong_move.card)
    cards = [card for card in dict.fromkeys(map(moved_card, earlier)) if card not in blamed]
    if not cards:
        return "You"
    return f"{listed([*map(show_card, cards)])} {'were' if cards[1:] else 'was'} fine, but you"


def _spoiled(puzzle: Judgement, view: View, move: Move) -> str:
    (step,), nerts = plan_of(view, [move]).steps, show_card(view.me.nerts_top)
    line = puzzle.best if is_open(view, puzzle.best) else way_for_nerts(view)
    way, card = plan_of(view, line).steps, show_card(step.card)
    lost = f"now there is no space for your {nerts}"
    if step.scores and (held := next((s for s in way if s.onto == step.card), None)):
        return f"You needed {card} to hold {show_card(held.card)}: {lost}."
    if needed := next((s for s in way if s.card == step.card and s.onto), None):
        return f"You needed {card} on {show_card(needed.onto)}: {lost}."
    if step.onto:
        return f"{card} covers {show_card(step.onto)}, and {lost}."
    return f"With {card} gone, there is no space to be had for your {nerts}."
