"""Findings and reviews in plain words."""

from collections.abc import Sequence
from statistics import fmean, median

from nerts_cli.coach.outgoing import clauses, facts
from nerts_cli.coach.outgoing.situation import Situation
from nerts_cli.coach.plans import habit_move
from nerts_cli.coach.review.causes import causes
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.review.focus import SPEED, Focus
from nerts_cli.coach.review.speed import Speed
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.words import phrases
from nerts_cli.engine.cards import NO_CARD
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
_CAUSES: dict[type[facts.Fact], str] = {
    facts.Race: "You were racing {rival} for the only place that took {card}",
    facts.BlocksSpace: "{card} blocked a space that a later card could use",
    facts.MakesSpace: "That makes a space, ready for a {pile} card",
    facts.CouldMove: "{card} was worth moving",
}
_SPEED_LESSON = "Look at your Nerts card after every move, and play a ready chain as one line."


def amount(rules: Rules, loss: float, sign: str = "") -> str:
    """ "2.4 points", or under first-out "10%": so much of the chance to go out."""
    return figure(rules, loss, sign) + ("" if rules.first_out else " points")


def figure(rules: Rules, loss: float, sign: str = "") -> str:
    """ "2.4", or "10%"."""
    return f"{100 * loss:{sign}z.0f}%" if rules.first_out else f"{loss:{sign}z.1f}"


def fault(finding: Finding) -> str:
    if finding.only_filled_a_space:
        return "a space filled too soon"
    return _FAULTS.get(finding.theme, finding.theme.label)


def moral(finding: Finding) -> str:
    """Its theme's lesson, unless that speaks of something that did not happen here."""
    if finding.only_filled_a_space:
        return "A space can wait, when the card that you have for it would only block it."
    if finding.theme is Theme.HOLD_BACK and not Situation(finding.view).waiter(finding.played):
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
    return phrases.in_full(view, plan, finding.for_ms)


def why(finding: Finding) -> str:
    """Its `cause`, or failing that its `moral`."""
    return cause(finding) or moral(finding)


def cause(finding: Finding) -> str:
    """One sentence about these very cards, or nothing."""
    view, found = finding.view, causes(finding)
    return f"{_cause(view, found[0])}{clauses.purposes(view, found[1:])}." if found else ""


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


def _cause(view: View, fact: facts.Fact) -> str:
    nerts = phrases.nerts_card(view, view.me.nerts_top)
    match fact:
        case facts.TookSpace(card):
            return f"{show_card(card)} took the space that your {nerts} could have had"
        case facts.NertsWaited(needed_space=needed_space):
            behind = len(view.me.nerts) - 1
            rest = f"with {behind} more beneath it" if behind else "and it was your last"
            return f"Your {nerts} {'had no other place' if needed_space else 'could go'}, {rest}"
        case facts.CouldScore(cards=cards, directly=directly):
            names = listed([show_card(card) for card in cards])
            return f"{names} could go up" if directly else f"That line sends {names} up"
        case facts.CouldUncover(card, beneath=beneath, scores=scores):
            use = "a foundation wanted" if scores else "you could move"
            return f"{show_card(card)} covered {show_card(beneath)}, which {use}"
    if template := _CAUSES.get(type(fact)):
        return clauses.fill(template, view, fact)
    return f"Your move {clauses.drawback(view, fact)}"
