"""Findings and reviews in plain words."""

from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from nerts_cli.coach.patterns import Pattern
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.review.focus import SPEED, Focus
from nerts_cli.coach.review.rounds import Review
from nerts_cli.coach.review.speed import Speed
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.words import differences
from nerts_cli.coach.words.named_cards import NamedCards
from nerts_cli.engine.cards import Card
from nerts_cli.engine.moves import Move
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.view import View
from nerts_cli.notation.words import capitalised, counted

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


class Explained(NamedTuple):
    """A finding's lesson as sentences, and the cards that they name."""

    lines: list[str]
    cards: frozenset[tuple[int, Card]]  # those named, each with its owner's place in `View.hands`


def amount(rules: Rules, loss: float, sign: str = "") -> str:
    """Words a loss with its unit: "2.4 points", or under first-out "10% of a win"."""
    return figure(rules, loss, sign) + (" of a win" if rules.first_out else " points")


def figure(rules: Rules, loss: float, sign: str = "") -> str:
    """Words a loss as a bare figure: "2.4", or under first-out "10%"."""
    return f"{100 * loss:{sign}z.0f}%" if rules.first_out else f"{loss:{sign}z.1f}"


def label(finding: Finding) -> str:
    """A few words that name a finding, such as "a missed merge"."""
    return differences.label(finding, finding.difference) if finding.difference else "a costly move"


def deed(move: Move, view: View) -> str:
    """Words a move in the past tense: "sent 7♥ up"."""
    return differences.deed(NamedCards(view), move)


def explain(finding: Finding) -> Explained:
    """The one wording of a finding, wherever it is shown."""
    say = NamedCards(finding.view)
    lines = [f"{capitalised(line)}." for line in differences.lesson(say, finding)]
    return Explained(lines, frozenset(say.named))


def why(finding: Finding) -> str:
    """The lesson as one paragraph."""
    return " ".join(explain(finding).lines)


def pace(speeds: Sequence[Speed]) -> str:
    """Words the player's mean pace beside the rivals': "4.1 s a move against 3 s"."""
    rivals_ms = [speed.rivals_pace_ms for speed in speeds if speed.rivals_pace_ms]
    against = f" against {seconds(fmean(rivals_ms))}" if rivals_ms else ""
    return f"{seconds(fmean(speed.pace_ms for speed in speeds))} a move{against}"


def is_level(speeds: Sequence[Speed], rules: Rules) -> bool:
    """Whether the pace should be called level, since its cost would only puzzle the player.

    That is when the paces read the same, or the cost is nil or points the wrong way.
    """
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
    """Counts the overlooked plays, naming the costliest kind: "2 merges and 3 other plays".

    Nothing if there were none.
    """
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
    """Words a time with no trailing zero, and finely under a second: "3 s", "4.1 s", "0.25 s"."""
    return f"{round(ms / 1000, 1 if ms >= 950 else 2):g} s"


def name(focus: Focus) -> str:
    return focus.label if isinstance(focus, Theme) else SPEED


def lesson(focus: Focus) -> str:
    return focus.lesson if isinstance(focus, Theme) else _SPEED_LESSON
