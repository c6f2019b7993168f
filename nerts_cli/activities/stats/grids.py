"""The tables on the pages of the stats. A table with nothing to show has no rows."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta

from nerts_cli.coach.review.focus import Losses
from nerts_cli.coach.weighing import point
from nerts_cli.coach.words.reviews import amount
from nerts_cli.engine.rules import Rules
from nerts_cli.match.record import REAL
from nerts_cli.notation.words import capitalised, counted, seconds
from nerts_cli.training.stats import Rounds, Stats
from nerts_cli.training.trends import VERDICTS, Trend, seen_sooner
from nerts_cli.ui.frame import Cell, Grid, Note, Spark

_SPARK = 12
_TONES = {1: "good", 0: "muted", -1: "loss"}
_MOST_THEMES = 5
_WEEKS = 16


def kind(rounds: Rounds) -> str:
    return f"{rounds.kind} rounds{' at the real table' if rounds.table == REAL else ''}"


def title(rounds: Rounds) -> str:
    table = ", real table" if rounds.table == REAL else ""
    return f"Over {counted(len(rounds.played), f'{rounds.kind} round')}{table}"


def trends(title: str, found: Sequence[Trend]) -> Grid:
    rows: list[tuple[Cell, ...]] = []
    sentences = []
    for each in found:
        before = "" if each.before is None else format(each.before, each.form)
        lately = format(each.lately, each.form)
        # A new rating moves far as it settles, and "level" beside that would only puzzle.
        verdict = _verdict(None if (each.name, each.way) == ("puzzles", 0) else each.way)
        rows.append((each.about, Spark(each.figures, _SPARK), before, lately, verdict))
        said = f"{lately} lately, from {before}" if before else f"{lately} lately"
        judged = f" That is {verdict.text}." if verdict.text else ""
        sentences.append(f"{capitalised(each.about)}: {said}.{judged}")
    headings = (title, "", "before", "lately", "")
    return Grid(tuple(rows), headings, sentences=(f"{title}.", *sentences))


def levels(rounds: Rounds, rules: Rules) -> Grid:
    rows = []
    for each in rounds.results():
        paces = " to ".join(dict.fromkeys(map(seconds, each.paces_ms)))
        won = "" if each.won is None else str(each.won)
        lead = f"{'score ' if each.won is None else ''}{each.lead:+z.1f}"
        rows.append((each.level, paces, str(each.rounds), won, "" if rules.first_out else lead))
    lead = "" if rules.first_out else "your lead a round"
    return Grid(tuple(rows), ("Level", "rivals' pace", "rounds", "won", lead))


def habits(losses: Losses, rules: Rules) -> Grid:
    rows = []
    costliest = sorted(losses.habits(), key=losses.cost_of, reverse=True)
    for theme in costliest[:_MOST_THEMES]:
        skill = losses.skills[theme]
        right = f"{skill.decisions - skill.mistakes} of {skill.decisions}"
        cost = amount(rules, losses.cost_of(theme) * point(rules))
        rows.append((theme.label, right, cost))
    title = f"Costliest habits, in your last {counted(losses.rounds, 'review')}"
    return Grid(tuple(rows), (title, "right", "cost a round"))


def themes(stats: Stats) -> Grid:
    weakest = list(stats.puzzle_themes().items())[:_MOST_THEMES]
    rows = tuple(
        (t.label, f"{each.solved} of {each.tried}", str(each.rating)) for t, each in weakest
    )
    return Grid(rows, ("Your weakest puzzles", "solved", "rating"))


def seeing(stats: Stats) -> Grid:
    timed = [each for each in stats.seeing.patterns.values() if each.sightings]
    rows: list[tuple[Cell, ...]] = []
    sentences, sooner = [], seen_sooner(stats)
    for each in timed:
        before, now = seconds(stats.earlier_ms(each.pattern)), seconds(each.drilled_ms)
        target, missed = seconds(each.target_ms), f"{each.missed} of {each.sightings}"
        verdict = _verdict(1) if each.pattern in sooner else Note("")
        if each.pattern is stats.seeing.focus:
            verdict = Note("focus", "coach")
        rows.append(
            (
                each.label,
                missed,
                target,
                before,
                Note(now, "good" if each.is_met else "plain"),
                verdict,
            )
        )
        time = f"{now}, from {before}" if before and now else now or "not yet timed in a drill"
        focus = " It has the focus." if each.pattern is stats.seeing.focus else ""
        sentences.append(
            f"Seeing {each.label}: {time}, with a target of {target}. You missed {missed}.{focus}"
        )
    earlier = "last week" if any(each.drilled_week_ago_ms for each in timed) else "before"
    headings = ("Seeing, timed in drills", "missed", "target", earlier, "now", "")
    return Grid(tuple(rows), headings, sentences=tuple(sentences))


def calendar(days: Collection[date], today: date, weeks: int = _WEEKS) -> Grid:
    """A grid of the days trained, with a row for each weekday and a column for each week."""
    first = today - timedelta(days=today.weekday(), weeks=weeks - 1)
    shown = [first + timedelta(day) for day in range((today - first).days + 1)]
    marks: list[Cell] = [Note("■", "good") if day in days else Note("·", "muted") for day in shown]
    marks += [""] * (6 - today.weekday())
    rows = tuple((f"{shown[weekday]:%a}", *marks[weekday::7]) for weekday in range(7))
    trained, title = sum(day in days for day in shown), f"The last {weeks} weeks"
    said = f"You trained on {counted(trained, 'day')} in the last {weeks} weeks."
    return Grid(rows if trained else (), (title, *[""] * weeks), sentences=(said,))


def _verdict(way: int | None) -> Note:
    return Note("") if way is None else Note(VERDICTS[way], _TONES[way])
