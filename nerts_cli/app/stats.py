"""`nerts stats` on one screen, or as JSON: whether the player is getting better, and at what."""

from collections.abc import Sequence

from nerts_cli.app.frame import Cell, Grid, Note, Page, Spark
from nerts_cli.match.ladder import RUNGS, rung_after
from nerts_cli.match.record import REAL
from nerts_cli.notation.words import capitalised, counted, listed, seconds
from nerts_cli.training.seeing.standing import Standing
from nerts_cli.training.stats import Stats, recent_account
from nerts_cli.training.trends import LEAST_SAMPLE, Trend, seen_sooner, trends, usual_rounds

EMPTY = (
    "Nothing to chart yet. This page fills as you play: `nerts train` starts with the lessons, "
    "and then gives you a drill, puzzles and a round each day."
)
_SPARK = 12
_VERDICTS = {1: Note("better", "good"), 0: Note("level", "muted"), -1: Note("worse", "loss")}


def overview(stats: Stats) -> Page:
    if stats.is_empty:
        return Page(EMPTY)
    found = trends(stats)
    timed = [each for each in stats.seeing.patterns.values() if each.sightings]
    grids = (
        *([_trends(stats, found)] if found else []),
        *([_seeing(stats, timed)] if timed else []),
    )
    practice = stats.practise_next()
    advice = (
        _standing(stats),
        f"Work on {practice.name}, with `{practice.command}`.",
        "`nerts train` has today's workout, and `nerts stats --detail` the rest.",
    )
    return Page(headline(stats, found), (*grids, "\n".join(advice)))


def headline(stats: Stats, found: Sequence[Trend]) -> str:
    better = [each.name for each in found if each.way == 1] + ["seeing"] * bool(seen_sooner(stats))
    if better:
        return f"You are getting better: at {listed(better)}."
    if worse := [each.name for each in found if each.way == -1]:
        return f"You are not getting better just now: {listed(worse)} slipped."
    if any(each.way == 0 and each.name != "puzzles" for each in found):
        return "You are holding level: no change so far is more than luck."
    rounds = usual_rounds(stats.rounds)
    more = max(1, 2 * LEAST_SAMPLE - len(rounds.played if rounds else ()))
    return f"Too early to say if you are getting better: play {counted(more, 'more round')}."


def as_json(stats: Stats) -> dict[str, object]:
    return {
        "work_on": recent_account(stats.rounds).focus(),
        "streak": stats.streak.current,
        "longest_streak": stats.streak.longest,
        "rung": rung_after(stats.rungs_won).number,
        "rungs_won": stats.rungs_won,
        "seeing": {
            pattern.value: {
                "seconds": each.drilled_ms and each.drilled_ms / 1000,
                "week_ago": each.drilled_week_ago_ms and each.drilled_week_ago_ms / 1000,
                "target": each.target_ms / 1000,
                "miss_rate": round(each.miss_rate, 3) if each.sightings else None,
                "open": each.is_open,
                "focus": pattern is stats.seeing.focus,
            }
            for pattern, each in stats.seeing.patterns.items()
        },
        "trends": {
            each.name: {
                "before": each.before and round(each.before, 3),
                "lately": round(each.lately, 3),
                "verdict": None if each.way is None else _VERDICTS[each.way].text,
            }
            for each in trends(stats)
        },
    }


def _trends(stats: Stats, found: Sequence[Trend]) -> Grid:
    rows: list[tuple[Cell, ...]] = []
    sentences = []
    for each in found:
        before = "" if each.before is None else format(each.before, each.form)
        lately = format(each.lately, each.form)
        # A new rating moves far as it settles, and "level" beside that would only puzzle.
        unsaid = each.way is None or (each.name, each.way) == ("puzzles", 0)
        verdict = Note("") if unsaid else _VERDICTS[each.way or 0]
        rows.append((each.about, Spark(each.figures, _SPARK), before, lately, verdict))
        said = f"{lately} lately" + f", from {before}" * bool(before)
        judged = f" That is {verdict.text}." * bool(verdict.text)
        sentences.append(f"{capitalised(each.about)}: {said}.{judged}")
    title = "Puzzles"
    if rounds := usual_rounds(stats.rounds):
        title = f"Over {counted(len(rounds.played), f'{rounds.kind} round')}"
        title += ", real table" * (rounds.table == REAL)
    headings = (title, "", "before", "lately", "")
    return Grid(tuple(rows), headings, sentences=(f"{title}.", *sentences))


def _seeing(stats: Stats, timed: Sequence[Standing]) -> Grid:
    rows: list[tuple[Cell, ...]] = []
    sentences, sooner = [], seen_sooner(stats)
    for each in timed:
        before, now = seconds(stats.earlier_ms.get(each.pattern)), seconds(each.drilled_ms)
        target, missed = seconds(each.target_ms), f"{each.miss_rate:.0%}"
        verdict = _VERDICTS[1] if each.pattern in sooner else Note("")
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
        time = f"{now or 'not yet timed in a drill'}{f', from {before}' * bool(before and now)}"
        focus = " It has the focus." * (each.pattern is stats.seeing.focus)
        sentences.append(
            f"Seeing {each.label}: {time}, with a target of {target}. You miss {missed}.{focus}"
        )
    earlier = "last week" if any(each.drilled_week_ago_ms for each in timed) else "before"
    headings = ("Seeing, timed in drills", "missed", "target", earlier, "now", "")
    return Grid(tuple(rows), headings, sentences=tuple(sentences))


def _standing(stats: Stats) -> str:
    current, longest = stats.streak
    streak = f"Streak: {counted(current, 'day')}" + f", longest {longest}" * (longest > current)
    return f"{streak}. Ladder: {stats.rungs_won} of {len(RUNGS)} rungs won."
