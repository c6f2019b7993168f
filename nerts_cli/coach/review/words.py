"""Findings and reviews in plain words."""

from collections.abc import Sequence
from statistics import fmean, median

from nerts_cli.coach import phrases
from nerts_cli.coach.drawbacks import drawback, flaw
from nerts_cli.coach.facts import Facts
from nerts_cli.coach.plans import Plan, habit_move, list_plans
from nerts_cli.coach.purposes import purpose
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.review.focus import SPEED, Focus
from nerts_cli.coach.review.speed import Speed
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import NO_CARD, Cards, each
from nerts_cli.engine.moves import CALL, STUCK, TURN, WAIT, Move, moved_card
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import describe_move
from nerts_cli.notation.words import counted, listed

_DONE = {TURN: "turned the stock", WAIT: "waited", STUCK: "said stuck", CALL: "called"}
# A theme's own label names the right play, and beside a cost it would read as the fault.
_FAULTS = {
    Theme.NERTS_FIRST: "a missed Nerts play",
    Theme.MERGE: "a missed merge",
    Theme.PLAY_OUT: "a pile not played out",
    Theme.BRIDGE: "a missed bridge",
    Theme.WIN_BACK: "a space not won back",
    Theme.SPLIT: "a missed split",
    Theme.KEEP_LINK: "a link given up",
    Theme.NO_BURY: "a buried card",
    Theme.SAVE_SPACE: "a wasted space",
    Theme.RACE: "a race not run",
    Theme.KEEP_PILES: "a pile best kept",
    Theme.SCORE: "a missed point",
    Theme.BUILD: "a missed build",
    Theme.TURN: "a needless build",
    Theme.HOLD_BACK: "a card sent up too soon",
    Theme.CALL: "a mistimed call",
}
_SPEED_LESSON = "Look at your Nerts card after every move, and play a ready chain as one line."


def amount(rules: Rules, loss: float, sign: str = "") -> str:
    """ "2.4 points", or under first-out "10%": so much of the chance to go out."""
    if rules.first_out:
        return f"{100 * loss:{sign}z.0f}%"
    return f"{loss:{sign}z.1f} points"


def fault(finding: Finding) -> str:
    if _only_filled_a_space(finding):
        return "a space filled too soon"
    return _FAULTS.get(finding.theme, finding.theme.label)


def moral(finding: Finding) -> str:
    """Its theme's lesson, unless that speaks of something that did not happen here."""
    if _only_filled_a_space(finding):
        return "A space can wait, when the card that you have for it would only block it."
    if finding.theme is Theme.HOLD_BACK and not Facts(finding.view, ()).waiter(finding.played):
        return "Each card that you send up opens a place: see who gains more from it."
    return finding.theme.lesson


def deed(move: Move, view: View) -> str:
    return _DONE.get(move) or f"played {describe_move(move, view)}"


def played(finding: Finding) -> str:
    """ "turned the stock, and passed this chance over for 9 moves"."""
    done = deed(finding.played.moves[0], finding.view)
    if finding.passed > 1:
        return f"{done}, and passed this chance over for {finding.passed} moves"
    return done


def better(finding: Finding) -> str:
    view, plan, wrong = finding.view, finding.better, finding.played
    if plan.moves == (TURN,) and wrong.steps:
        # A chance that stands open meanwhile is charged elsewhere, but turning is not the best.
        card = wrong.steps[0].card
        if moved_card(habit_move(view)) not in (NO_CARD, card):
            return f"leave {show_card(card)} where it is; even turning the stock beats playing it"
    return phrases.instruction(view, plan) + leaving(plan.left_alone, finding.for_ms)


def leaving(cards: Cards, for_ms: int) -> str:
    """ ", and leave 7♥ alone for 18 s", or nothing."""
    names = listed([show_card(card) for card in each(cards)])
    return f", and leave {names} alone for {max(1, round(for_ms / 1000))} s" if cards else ""


def why(finding: Finding) -> str:
    """One sentence about these very cards, or failing that its `moral`."""
    view, plan, wrong = finding.view, finding.better, finding.played
    facts = Facts(view, tuple(list_plans(view)))
    nerts = phrases.nerts_card(view, view.me.nerts_top) if view.me.nerts else ""
    if finding.theme is Theme.SAVE_SPACE and not wrong.steps[0].card & view.me.nerts_top:
        return f"{show_card(wrong.steps[0].card)} took the space that your {nerts} could have had."
    if plan.steps and (racer := facts.racer(plan.steps[0])):
        card = show_card(plan.steps[0].card)
        return f"You were racing {phrases.name_of(racer)} for the only place that took {card}."
    if _only_filled_a_space(finding):
        return f"{show_card(wrong.steps[0].card)} blocked a space that a later card could use."
    if plan.plays_nerts and not _plays_nerts_too(facts, wrong):
        stood = "had no other place" if plan.makes_space_for_nerts else "could go"
        behind = len(view.me.nerts) - 1
        rest = f"with {behind} more beneath it" if behind else "and it was your last"
        return f"Your {nerts} {stood}, {rest}{_spoiled(facts, finding)}."
    # Slight faults are the reason only where doing nothing was better.
    if wrong.steps and (objection := (flaw if plan.steps else drawback)(facts, wrong)):
        return f"Your move {objection}."
    if plan.steps and (gain := _gain(facts, plan)):
        return f"{gain}{_spoiled(facts, finding)}."
    return moral(finding)


def pace(speeds: Sequence[Speed]) -> str:
    """ "4.1 s a move against 3 s"."""
    rivals_ms = [speed.rivals_pace_ms for speed in speeds if speed.rivals_pace_ms]
    against = f" against {seconds(fmean(rivals_ms))}" if rivals_ms else ""
    return f"{seconds(fmean(speed.pace_ms for speed in speeds))} a move{against}"


def reactions(speeds: Sequence[Speed], rules: Rules) -> str:
    """The median time for which chances stood before they were taken, and the races lost."""
    waits = {
        f"{rules.pile_name} play": [ms for speed in speeds for ms in speed.nerts_ms],
        "space": [ms for speed in speeds for ms in speed.space_ms],
    }
    parts = [f"{seconds(median(ms))} per {play}" for play, ms in waits.items() if ms]
    races = sum(speed.races_lost for speed in speeds)
    if parts or races:
        parts.append(f"{counted(races, 'race') if races else 'no race'} lost")
    return ", ".join(parts)


def seconds(ms: float) -> str:
    return f"{round(ms / 1000, 1 if ms >= 950 else 2):g} s"


def name(focus: Focus) -> str:
    return focus.label if isinstance(focus, Theme) else SPEED


def lesson(focus: Focus) -> str:
    return focus.lesson if isinstance(focus, Theme) else _SPEED_LESSON


def _gain(facts: Facts, plan: Plan) -> str:
    """What a plan achieves, other than playing the Nerts card."""
    cards = listed([show_card(step.card) for step in plan.steps])
    if all(step.scores for step in plan.steps):
        return f"{cards} could go up{purpose(facts, plan)}"
    if plan.emptying and facts.view.me.nerts:
        return f"That makes a space, ready for a {facts.view.rules.pile_name} card"
    first, *later = plan.steps
    if first.splits and (used := next((s for s in later if s.card == first.uncovers), None)):
        use = "a foundation wanted" if used.scores else "you could move"
        return f"{show_card(first.card)} covered {show_card(used.card)}, which {use}"
    if any(step.scores for step in later):
        scored = listed([show_card(step.card) for step in plan.steps if step.scores])
        return f"That line sends {scored} up"
    clause = purpose(facts, plan) if len(plan.steps) == 1 else ""
    return f"{cards} was worth moving{clause}" if clause else ""


def _only_filled_a_space(finding: Finding) -> bool:
    """Where doing nothing was better, though the move buried nothing."""
    steps = finding.played.steps
    filled = bool(steps) and steps[0].fills_space
    return filled and finding.theme is Theme.NO_BURY and not finding.better.steps


def _plays_nerts_too(facts: Facts, wrong: Plan) -> bool:
    same = [plan for plan in facts.plans if plan.moves[0] == wrong.moves[0]]
    return any(plan.plays_nerts for plan in (wrong, *same))


def _spoiled(facts: Facts, finding: Finding) -> str:
    plan, wrong = finding.better, finding.played
    if wrong.steps and not facts.survives(plan, wrong):
        return "; your move spoiled that"
    waste = finding.view.me.waste_top
    if wrong.moves[0] == TURN and any(step.card == waste for step in plan.steps):
        return f"; turning covered {show_card(waste)}"
    return ""
