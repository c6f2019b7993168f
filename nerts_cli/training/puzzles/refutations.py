"""What is wrong with a line in a judgement, in words."""

from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.steps import Source, is_open, practice_table, steps_of, view_after
from nerts_cli.engine.cards import Card
from nerts_cli.engine.moves import Move, moved_card, to_foundation
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.words import counted, listed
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
from nerts_cli.training.puzzles.grading import Verdict, spare_cards
from nerts_cli.training.puzzles.kinds import Judgement, RightPlay
from nerts_cli.training.puzzles.pitfalls import (
    Line,
    is_racing,
    missing_below,
    racer,
    races_nerts,
    way_for_nerts,
)


def refutation(puzzle: Judgement, verdict: Verdict) -> str:
    """What the line's last move cost."""
    *earlier, move = verdict.line
    view, card = view_after(puzzle.view, earlier), moved_card(move)
    nerts, pitfall = show_card(view.me.nerts_top), verdict.pitfall
    fine = _fine_but_you(puzzle, verdict)
    match pitfall:
        case pitfalls.Misses() if () in view.me.piles:
            return f"You turned with a space standing open for your {nerts}."
        case pitfalls.Misses():
            return f"{fine} turned with a space to be had for your {nerts}."
        case pitfalls.Passes(ready) if card:
            return f"Your {nerts} could wait: send {show_card(ready)} up {in_time(view, ready)}."
        case pitfalls.Passes(ready):
            return f"{fine} turned while {show_card(ready)} could go up."
        case pitfalls.Spoils() if step_of(view, move).fills_space:
            return f"{show_card(card)} took the space that your {nerts} needed."
        case pitfalls.Spoils():
            return _spoiled(puzzle, view, move)
        case pitfalls.Delays(racing):
            return _delayed(view, move, racing)
        case pitfalls.Buries(buried):
            return f"With {show_card(card)} you {burying(view, move, buried)}."
        case pitfalls.Opens():
            return sentence(opening(view, pitfall, "lets"))
        case pitfalls.TakesSpace():
            return f"{show_card(card)} took the space, which is for your Nerts card {nerts}."
        case pitfalls.Detour() if card == view.me.waste_top and step_of(view, move).fills_space:
            return f"{show_card(card)} took the space, which is for your Nerts card {nerts}."
        case pitfalls.Dawdles():
            moves = counted(len(verdict.line), "move")
            return f"That is {moves} with your {nerts} still waiting, and the rivals play on."
        case pitfalls.Detour(other=onto) if onto and card == view.me.waste_top:
            is_ready = not missing_below(view, card)
            aim = "when it could simply go up" if is_ready else f"and does nothing for your {nerts}"
            if move not in way_for_nerts(view):
                return f"Building {show_card(card)} on {show_card(onto)} costs a move, {aim}."
    return _without_a_cause(puzzle, verdict.line)


def _fine_but_you(puzzle: Judgement, verdict: Verdict) -> str:
    """Gives credit for the earlier moves, but not for a needless one, nor for the card at fault."""
    earlier = verdict.line[:-1]
    faulted = (*spare_cards(puzzle, earlier), verdict.pitfall and verdict.pitfall.card)
    cards = [card for card in dict.fromkeys(map(moved_card, earlier)) if card not in faulted]
    if not cards:
        return "You"
    return f"{listed([*map(show_card, cards)])} {'were' if cards[1:] else 'was'} fine, but you"


def _delayed(view: View, move: Move, racing: Card) -> str:
    card, rival, name = moved_card(move), racer(view, racing), show_card(racing)
    takes = f"any rival may take the one place for your {name}"
    if rival is not None:
        takes = f"{whose(view, rival, racing)} takes the one place for yours"
    if card == racing:
        return f"{name} could go straight up. While you build it, {takes}."
    if move == to_foundation(card) and is_racing(view, card) and races_nerts(view, racing):
        return f"{show_card(card)} is racing too, but a Nerts card matters more: {takes}."
    return f"While you {f'move {show_card(card)}' if card else 'turn'}, {takes}."


def _without_a_cause(puzzle: Judgement, line: Line) -> str:
    """For a line that was measured as losing, though none of its pitfalls was borne out."""
    view, nerts = puzzle.view, show_card(puzzle.view.me.nerts_top)
    steps = plan_of(view, line).steps
    if not moved_card(line[-1]):
        return "Turning there does worse on average."
    if puzzle.lesson is RightPlay.KEEP:
        way = () if steps[-1].source is Source.NERTS else way_for_nerts(view_after(view, line))
        if warning := coachs_warning(view, line + way):
            return f"That costs too much: {warning}."
    elif any(step.empties for step in steps[:-1]) and steps[-1].source is not Source.NERTS:
        return f"Your {nerts} could have had the space at once: the other moves cost time."
    return f"Moving {show_card(steps[-1].card)} now does worse on average."


def _spoiled(puzzle: Judgement, view: View, move: Move) -> str:
    step, nerts = step_of(view, move), show_card(view.me.nerts_top)
    line = puzzle.best if is_open(view, puzzle.best) else way_for_nerts(view)
    way, card = steps_of(practice_table(view), line), show_card(step.card)
    lost = f"now there is no space for your {nerts}"
    if step.scores and (held := next((s for s in way if s.onto == step.card), None)):
        return f"You needed {card} to hold {show_card(held.card)}: {lost}."
    if needed := next((s for s in way if s.card == step.card and s.onto), None):
        return f"You needed {card} on {show_card(needed.onto)}: {lost}."
    if step.onto:
        return f"{card} covers {show_card(step.onto)}, and {lost}."
    return f"With {card} gone, there is no space to be had for your {nerts}."
