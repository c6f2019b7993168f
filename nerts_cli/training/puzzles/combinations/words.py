"""A combination's key idea in words: its explanation, and the hint that points toward it."""

from collections.abc import Sequence

from nerts_cli.coach.steps import Source, Step
from nerts_cli.engine.cards import NO_CARD, Card
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.words import capitalised, listed
from nerts_cli.training.puzzles.combinations.key_idea import key_idea_of
from nerts_cli.training.puzzles.combinations.steps import KeyIdea, Twist
from nerts_cli.training.puzzles.kinds import Combination

LONGEST = 210  # three lines under the table

_IDEAS = {
    Twist.BORROWS: "This once, a space is worth more to another card than to the Nerts card.",
    Twist.DIGS: "This once, build a waste card just to reach the one beneath it.",
    Twist.BUILDS: "Build a waste card for the sake of a card that is still to come.",
    Twist.RESCUES: "Before you cover a card, see whether it must go up first.",
    Twist.RESERVES: "Two cards want one place. This once, the usual choice is the wrong one.",
    Twist.KEEPS: "Keep a card down while another of your cards needs to go on it.",
    Twist.SAVES: "Do not fill a space with the first card that could take it.",
    Twist.DIVERTS: "One card has two places. This once, the usual choice is the wrong one.",
}


def idea(puzzle: Combination) -> str:
    """The first hint, which names no card.

    It is the theme's lesson, unless the solution breaks a rule of the guide: a lesson teaches the
    usual habit, and would then mislead.
    """
    key_idea = key_idea_of(puzzle)
    return _IDEAS[key_idea.twist] if key_idea.breaks_rule else puzzle.themes[0].lesson


def explain(puzzle: Combination) -> str:
    """Describes the key step and what follows. If that is too long, early steps are left out."""
    key_idea = key_idea_of(puzzle)
    for skipped in range(max(1, len(key_idea.chain) - 1)):
        words = _story(key_idea, skipped) + _caution(key_idea, skipped)
        if len(words) <= LONGEST:
            break
    return capitalised(words)


def _caution(key_idea: KeyIdea, skipped: int) -> str:
    """Warns against breaking the rule in a game, naming the hidden cards that justify it here."""
    if not key_idea.coming:
        return ""
    steps = key_idea.chain[1 + skipped :]
    told = {
        *_dug(key_idea, skipped),
        *(step.card for step in steps),
        *(step.onto for step in steps),
    }
    coming = listed(
        [show_card(card) for card in key_idea.coming if card in told] or ["the next cards"]
    )
    return f" That pays only because you can see {coming} coming."


def _story(key_idea: KeyIdea, skipped: int) -> str:
    key, *rest = key_idea.chain
    if key_idea.twist is Twist.NONE:
        return f"{_told(key_idea.chain[skipped:])}."
    if key_idea.twist is Twist.KEEPS:
        link = f"{show_card(key.onto)} could go up, but stays down"
        steps = [key, *rest[skipped:]]
        return f"{link}: {_told(steps, key.onto, leap=bool(skipped))}."
    if key_idea.twist is Twist.SPARES:
        return f"{_name(key)} {_doing(key)}, which saves the space for {_name(rest[0])}."
    if not rest:
        return f"{_opening(key_idea, skipped)}."
    return (
        f"{_opening(key_idea, skipped)}. {'Later' if skipped else 'Then'} {_told(rest[skipped:])}."
    )


def _opening(key_idea: KeyIdea, skipped: int) -> str:
    """Describes the key step, with its twist."""
    key, tempting = key_idea.chain[0], key_idea.tempting or key_idea.chain[0]
    card, other, doing = _name(key), _name(tempting), _doing(key)
    digging = "".join(f" to uncover {show_card(card)}" for card in _dug(key_idea, skipped))
    match key_idea.twist:
        case Twist.BRIDGES:
            return f"{card} from the waste {doing} as a bridge"
        case Twist.WINS_BACK:
            return f"{card} takes a space that you can win back"
        case Twist.BORROWS if key.source is Source.WASTE:
            back = any(
                step.empties and key.card in (step.card, step.onto) for step in key_idea.chain
            )
            return f"{card} from the waste {'borrows' if back else 'takes'} a space{digging}"
        case Twist.DIGS:
            return f"{card} from the waste {doing} just{digging}"
        case Twist.BUILDS:
            return f"{card} from the waste {doing}{digging}"
        case Twist.RESCUES:
            return f"{card} {doing} before {other} can bury it"
        case Twist.RESERVES:
            return f"{other} fits on {show_card(key.onto)}, but {card} needs that place{digging}"
        case Twist.SAVES:
            return f"{other} could take the space, but {card} needs it{digging}"
        case Twist.DIVERTS:
            return f"{card} could {_choice(tempting)}, but {doing} instead"
    return f"{card} {doing}"


def _dug(key_idea: KeyIdea, skipped: int) -> list[Card]:
    """The waste card that the key step uncovers, if it has moved by the next step described."""
    key, *rest = key_idea.chain
    soon = rest[: skipped + 1]
    return [step.card for step in soon if step.source is key.source is Source.WASTE][:1]


def _told(steps: Sequence[Step], it: Card = NO_CARD, leap: bool = False) -> str:
    """Describes the steps in order.

    `it` is the card that was just named. `leap` means that steps were left out after the first.
    """
    runs: list[list[Step]] = []
    for number, step in enumerate(steps):
        if step.scores and number > leap and runs[-1][-1].scores and not runs[-1][-1].plays_out:
            runs[-1].append(step)
        else:
            runs.append([step])
    clauses = []
    for run in runs:
        clauses.append(_clause(run, it))
        it = run[0].card if len(run) == 1 and run[0].onto != it and not run[0].splits else NO_CARD
    for number, run in enumerate(runs[1:], 1):
        dug, before = run[0], runs[number - 1][-1]
        is_dig = before.builds_waste and dug.source is Source.WASTE and dug.onto != before.card
        if is_dig and not (leap and number == 1):
            clauses[number - 1] += f" to uncover {show_card(dug.card)}"
        if leap and number == 1:
            clauses[number] = f"later {clauses[number]}"
        elif run[1:]:  # or its list would seem to begin with the last card of the clause before
            clauses[number] = f"then {clauses[number]}"
    return ", ".join([*clauses[:-1], f"and {clauses[-1]}"]) if runs[1:] else clauses[0]


def _clause(run: Sequence[Step], it: Card) -> str:
    if not run[1:]:
        return f"{_name(run[0])} {_doing(run[0], it)}"
    # Before the last card, "your" would seem to mean them all.
    cards = listed([*(show_card(step.card) for step in run[:-1]), _name(run[-1])])
    return f"{cards} go up{_playing_out(run[-1])}"


def _doing(step: Step, it: Card = NO_CARD) -> str:
    if step.scores:
        return f"goes up{_playing_out(step)}"
    if step.splits:
        where = "into a space" if step.fills_space else f"onto {_holder(step, it)}"
        return f"moves {where} to uncover {show_card(step.uncovers)}"
    if step.fills_space:
        return "gets the space" if step.source is Source.NERTS else "takes a space"
    return f"{'merges onto' if step.merges else 'goes on'} {_holder(step, it)}"


def _choice(step: Step) -> str:
    if step.scores:
        return "go up"
    if step.fills_space:
        return "take the space"
    return f"{'merge onto' if step.merges else 'go on'} {show_card(step.onto)}"


def _playing_out(step: Step) -> str:
    return f" to play out pile {(step.from_pile or 0) + 1}" if step.plays_out else ""


def _holder(step: Step, it: Card) -> str:
    return "it" if step.onto == it else show_card(step.onto)


def _name(step: Step) -> str:
    return f"{'your ' if step.source is Source.NERTS else ''}{show_card(step.card)}"
