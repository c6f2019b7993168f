"""Findings and reviews in plain words."""

from collections.abc import Sequence
from statistics import fmean, median

from nerts_cli.coach.patterns import Pattern
from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.review.focus import SPEED, Focus
from nerts_cli.coach.review.rounds import Review
from nerts_cli.coach.review.speed import Speed
from nerts_cli.coach.steps import Source
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.words import faults, hints, phrases
from nerts_cli.engine.moves import CALL, STUCK, TURN, WAIT, Move
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.words import capitalised, counted

_DONE = {TURN: "turned", WAIT: "waited", STUCK: "said stuck", CALL: "called"}
_PLAYS = {
    Pattern.NERTS_UP: "{} play",
    Pattern.NERTS_PILE: "{} play",
    Pattern.WASTE_UP: "waste card",
    Pattern.PILE_UP: "pile top",
    Pattern.MERGE: "merge",
    Pattern.BRIDGE: "bridge",
    Pattern.RACE: "race",
}
_SPEED_LESSON = "Look at your Nerts card after every move, and play a ready chain as one line."


def amount(rules: Rules, loss: float, sign: str = "") -> str:
    """ "2.4 points", or under first-out "10% of a win"."""
    return figure(rules, loss, sign) + (" of a win" if rules.first_out else " points")


def figure(rules: Rules, loss: float, sign: str = "") -> str:
    """ "2.4", or "10%"."""
    return f"{100 * loss:{sign}z.0f}%" if rules.first_out else f"{loss:{sign}z.1f}"


def fault(finding: Finding) -> str:
    """Its label: "a missed merge"."""
    return faults.label(finding, finding.fault) if finding.fault else "a costly move"


def deed(move: Move, view: View) -> str:
    """ "sent 7♥ up"."""
    if move in _DONE:
        return _DONE[move]
    (step,) = plan_of(view, [move]).steps
    card = show_card(step.card)
    if step.scores:
        return f"sent {card} up"
    if step.fills_space:
        return f"put {card} in {'the' if view.me.piles.count(()) == 1 else 'a'} space"
    if step.source is Source.PILE:
        return f"moved {card} onto {show_card(step.onto)}"
    return f"{'built' if step.builds_waste else 'put'} {card} on {show_card(step.onto)}"


def played(finding: Finding) -> str:
    """ "turned, and passed this chance over for 9 moves"."""
    done = deed(finding.played.moves[0], finding.view)
    if finding.passed > 1:
        return f"{done}, and passed this chance over for {finding.passed} moves"
    return done


def better(finding: Finding) -> str:
    """ "Move 7♥ onto 8♠, and your Q♣ gets the space."."""
    if _needs_its_reason(finding):
        return hints.reason(finding.view, finding.better)
    said = f"{capitalised(phrases.instruction(finding.view, finding.better))}."
    if _is_beside_the_point(finding):
        if finding.fault and finding.fault.theme is Theme.SAVE_SPACE:
            return f"{said} Keep the space for your {finding.view.rules.pile_name} card."
        return f"Keep {show_card(finding.played.steps[0].card)} where it is. {said}"
    return said


def why(finding: Finding) -> str:
    """What the move cost, in cards."""
    if not finding.fault:
        return hints.reason(finding.view, finding.better)
    return f"{capitalised(faults.cost(finding, finding.fault))}."


def pace(speeds: Sequence[Speed]) -> str:
    """ "4.1 s a move against 3 s"."""
    rivals_ms = [speed.rivals_pace_ms for speed in speeds if speed.rivals_pace_ms]
    against = f" against {seconds(fmean(rivals_ms))}" if rivals_ms else ""
    return f"{seconds(fmean(speed.pace_ms for speed in speeds))} a move{against}"


def is_level(speeds: Sequence[Speed], rules: Rules) -> bool:
    """Whether a cost would only puzzle: the paces read the same, or it is nil or the wrong way."""
    theirs = fmean(speed.rivals_pace_ms or 0 for speed in speeds)
    mine = fmean(speed.pace_ms for speed in speeds)
    cost = fmean(speed.cost.loss for speed in speeds)
    is_nil = figure(rules, cost) == figure(rules, 0)
    return seconds(mine) == seconds(theirs) or is_nil or cost * (mine - theirs) < 0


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


def overlooked(reviews: Sequence[Review]) -> str:
    """ "2 merges and 3 other plays": the costliest kind by name. Nothing if there were none."""
    missed = [each for review in reviews for each in review.overlooked]
    if not missed:
        return ""
    kinds: dict[str, list[float]] = {}
    for each in missed:
        noun = _PLAYS[each.pattern].format(reviews[0].rules.pile_name)
        kinds.setdefault(noun, []).append(each.points)
    worst, *others = sorted(kinds, key=lambda noun: -sum(kinds[noun]))
    named, rest = counted(len(kinds[worst]), worst), len(missed) - len(kinds[worst])
    noun = "other play" if others[1:] else "".join(others)
    return f"{named} and {counted(rest, noun)}" if others else named


def seconds(ms: float) -> str:
    return f"{round(ms / 1000, 1 if ms >= 950 else 2):g} s"


def name(focus: Focus) -> str:
    return focus.label if isinstance(focus, Theme) else SPEED


def lesson(focus: Focus) -> str:
    return focus.lesson if isinstance(focus, Theme) else _SPEED_LESSON


def _needs_its_reason(finding: Finding) -> bool:
    """Whether the better plan would look odd, and `why` will not account for it."""
    return finding.better.moves == (WAIT,) and bool(finding.played.steps)


def _is_beside_the_point(finding: Finding) -> bool:
    """Whether the better plan has nothing to do with the harm that the move did."""
    found, plan = finding.fault, finding.better
    if not (found and plan.steps and finding.played.steps) or found.missed:
        return False
    if found.theme is Theme.KEEP_LINK or (found.theme is Theme.SAVE_SPACE and plan.plays_nerts):
        return False
    return not plan.cards & (finding.played.cards | (found.fact.card if found.fact else 0))
