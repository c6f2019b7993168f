"""A judgement's plans, its answer and what is wrong with a line, in words."""

from collections.abc import Sequence

from nerts_cli.coach import facts
from nerts_cli.coach.flaws import flaws
from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Source, Step, is_open, practice_table, steps_of, view_after
from nerts_cli.coach.words import clauses, phrases
from nerts_cli.engine.cards import Card, suit_of
from nerts_cli.engine.moves import WAIT, Move, moved_card
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import SUIT_NAMES, show_card
from nerts_cli.notation.words import counted, listed
from nerts_cli.training.puzzles import pitfalls
from nerts_cli.training.puzzles.grading import Verdict, cause_of
from nerts_cli.training.puzzles.kinds import Choice, Judgement, Lesson
from nerts_cli.training.puzzles.pitfalls import Line, fed_by, missing_below, racer, way_for_nerts


def explanation(puzzle: Judgement) -> str:
    """The best line, and the one reason for it."""
    view, best, cause = puzzle.view, puzzle.best, cause_of(puzzle)
    first = moved_card(best[0]) if best else 0
    is_urgent = pitfalls.Delays(first) in puzzle.pitfalls
    if puzzle.lesson is Lesson.KEEP:
        return _keeping(puzzle, cause)
    if puzzle.lesson is Lesson.EMPTY:
        if is_urgent and racer(view, first) is not None:
            race = f"Send {show_card(first)} up {_in_time(view, first)}"
            if best[2:]:
                return f"{race}. Then {_moves(view_after(view, best[:1]), best[1:])}."
            return f"{race}, and your {show_card(view.me.nerts_top)} gets the space."
        return instruction(puzzle)
    why = f", {_in_time(view, first)}" if is_urgent else ""
    if cause and cause.pitfall == pitfalls.Buries(first) and racer(view, first) is None:
        why = f", or {show_card(moved_card(cause.line[-1]))} would bury it"
    return _in_order(puzzle, why)


def instruction(puzzle: Judgement) -> str:
    """The best line alone."""
    if not puzzle.best:
        return "Turn."
    if puzzle.lesson is Lesson.ORDER:
        return _in_order(puzzle)
    then = ", then turn" if puzzle.lesson is Lesson.KEEP and WAIT not in puzzle.best else ""
    return _sentence(_moves(puzzle.view, puzzle.best) + then)


def refutation(puzzle: Judgement, verdict: Verdict) -> str:
    """What the line's last move cost."""
    *earlier, move = verdict.line
    view, card = view_after(puzzle.view, earlier), moved_card(move)
    nerts, pitfall = show_card(view.me.nerts_top), verdict.pitfall
    fine = listed([show_card(card) for card in dict.fromkeys(map(moved_card, earlier))])
    fine = f"{fine} {'were' if earlier[1:] else 'was'} fine, but you" if earlier else "You"
    match pitfall:
        case _ if move == WAIT:
            return f"Waiting gains nothing here, and your {nerts} still has no place."
        case pitfalls.Misses() if () in view.me.piles:
            return f"You turned with a space standing open for your {nerts}."
        case pitfalls.Misses():
            return f"{fine} turned with a space to be had for your {nerts}."
        case pitfalls.Passes(ready) if card:
            return (
                f"Your {nerts} could wait: a rival may take the place of {show_card(ready)} first."
            )
        case pitfalls.Passes(ready):
            return f"{fine} turned while {show_card(ready)} could go up."
        case pitfalls.Spoils() if _step(view, move).fills_space:
            return f"{show_card(card)} took the space that your {nerts} needed."
        case pitfalls.Spoils():
            return _spoiled(puzzle, view, move)
        case pitfalls.Delays(racing):
            deed = f"move {show_card(card)}" if card else "turn"
            rival, name = racer(view, racing), show_card(racing)
            if rival is None:
                return f"While you {deed}, any rival may take the one place for your {name}."
            return f"While you {deed}, {_whose(view, rival, racing)} takes the one place for yours."
        case pitfalls.Buries(buried):
            return f"With {show_card(card)} you {_burying(view, move, buried)}."
        case pitfalls.Opens():
            return _sentence(_opening(view, pitfall, "lets"))
        case pitfalls.TakesSpace():
            return f"{show_card(card)} took the space, which is for your Nerts card {nerts}."
        case pitfalls.Detour() if card == view.me.waste_top and _step(view, move).fills_space:
            return f"{show_card(card)} took the space, which is for your Nerts card {nerts}."
        case pitfalls.Dawdles():
            return f"That is {counted(len(verdict.line), 'move')}, and the rivals do not wait."
        case pitfalls.Detour(other=onto) if onto and card == view.me.waste_top:
            is_ready = not missing_below(view, card)
            aim = "when it could simply go up" if is_ready else f"and does nothing for your {nerts}"
            if move not in way_for_nerts(view):
                return f"Building {show_card(card)} on {show_card(onto)} costs a move, {aim}."
    return _without_a_cause(puzzle, verdict.line)


def describe_choice(puzzle: Judgement, choice: Choice) -> str:
    """A lettered plan, short enough for one line. It gives no reason."""
    parts = []
    for step in steps_of(practice_table(puzzle.view), choice.plan):
        where = f"on {show_card(step.onto)}" if step.onto else "in the space"
        parts.append(f"{show_card(step.card)} {'up' if step.scores else where}")
    if not parts:
        return _sentence(_moves(puzzle.view, choice.plan))
    return ", ".join(parts) + (", then turn." if choice.left_alone else ".")


def _without_a_cause(puzzle: Judgement, line: Line) -> str:
    """For a line that was measured as losing, though none of its pitfalls was borne out."""
    view, nerts = puzzle.view, show_card(puzzle.view.me.nerts_top)
    steps = plan_of(view, line).steps
    if not moved_card(line[-1]):
        return "Turning there does worse on average."
    if puzzle.lesson is Lesson.KEEP:
        way = () if steps[-1].source is Source.NERTS else way_for_nerts(view_after(view, line))
        if warning := _warning(view, line + way):
            return f"That costs too much: {warning}."
    elif any(step.empties for step in steps[:-1]) and steps[-1].source is not Source.NERTS:
        return f"Your {nerts} could have had the space at once: the other moves cost time."
    cards = listed([show_card(card) for card in dict.fromkeys(step.card for step in steps)])
    return f"Moving {cards} like that does worse on average."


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
        why = f"before {mover} buries it" if is_buried else _in_time(view, card)
        return f"Send {show_card(card)} up {why}. That is worth more than a space for your {nerts}."
    way = way_for_nerts(later := view_after(view, puzzle.best))
    is_harm = isinstance(cause.pitfall, pitfalls.Buries | pitfalls.Opens)
    if not way and (card in map(moved_card, puzzle.best) or not is_harm):
        return f"{said} That is worth more than a space for your {nerts}."
    if not way:
        said = _sentence(_moves(view, puzzle.best))
    if isinstance(cause.pitfall, pitfalls.Buries):
        bridge = "the bridge " if _step(before, move).builds_waste else ""
        harm = f"{bridge}{mover} would {_burying(before, move, card)}"
        return f"{said} A space costs too much: {harm}."
    if isinstance(cause.pitfall, pitfalls.Opens):
        return f"{said} A space costs too much: {_opening(before, cause.pitfall, 'would let')}."
    if warning := _warning(later, way):
        return f"{said} A space costs too much: {warning}."
    return f"{said} A space for your {nerts} does worse on average, though no one card shows why."


def _burying(view: View, move: Move, card: Card) -> str:
    """Such as "bury 10♣, which can go up after 9♣"."""
    is_top, short = _step(view, move).onto == card, len(missing_below(view, card))
    if not short:  # "can go up now" would be false of a card that lies under another
        return (
            f"bury {show_card(card)}{'' if is_top else ' deeper'} just when a foundation wants it"
        )
    return clauses.harm(view, (facts.Buries if is_top else facts.PilesOn)(card, short=short))


def _warning(view: View, line: Sequence[Move]) -> str:
    """What the coach would say against a line that was measured as losing, with no cause found."""
    found = flaws(Situation(view), plan_of(view, line))
    return clauses.warning(view, found[0]) if found else ""


def _opening(view: View, pitfall: pitfalls.Opens, lets: str) -> str:
    card, fed = show_card(pitfall.card), fed_by(view, pitfall.card)
    suit = SUIT_NAMES[suit_of(pitfall.card)]
    if not fed:
        past = f"past your {show_card(pitfall.other)}"
        return f"sending {card} up {lets} {_everyone(view)} run the {suit} {past}"
    said = f"{card} {lets} {_whose(view, *fed[0])} follow it up"
    if pitfall.other == fed[0][1]:
        return f"{said}, ahead of yours"
    if pitfall.other:
        return f"{said}, and the {suit} may run past your {show_card(pitfall.other)}"
    rival, nerts = next(each for each in fed if view.rivals[each[0]].nerts_top == each[1])
    return said if nerts == fed[0][1] else f"{said}, and soon {_whose(view, rival, nerts)}"


def _spoiled(puzzle: Judgement, view: View, move: Move) -> str:
    step, nerts = _step(view, move), show_card(view.me.nerts_top)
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


def _moves(view: View, line: Sequence[Move]) -> str:
    return phrases.instruction(view, plan_of(view, line))


def _in_time(view: View, card: Card) -> str:
    rival = racer(view, card)
    if rival is None:
        return "while its one place is still free"
    return f"before {_whose(view, rival, card)} takes its place"


def _whose(view: View, rival: int, card: Card) -> str:
    hand = view.rivals[rival]
    name = hand.name or (f"rival {rival + 1}" if view.rivals[1:] else "your rival")
    return f"{name}'s {'Nerts card ' if card == hand.nerts_top else ''}{show_card(card)}"


def _everyone(view: View) -> str:
    return "your rivals" if view.rivals[1:] else "your rival"


def _step(view: View, move: Move) -> Step:
    return steps_of(practice_table(view), [move])[0]


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
