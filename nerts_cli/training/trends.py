"""Whether the player is getting better, and at what. Luck is never called progress."""

from collections import Counter
from collections.abc import Sequence
from math import hypot, log
from statistics import fmean, stdev
from typing import NamedTuple

from nerts_cli.coach.patterns import Pattern
from nerts_cli.coach.weighing import point
from nerts_cli.engine.rules import Rules
from nerts_cli.match.auto_level import AUTO, fair_pace_ms
from nerts_cli.notation.words import counted
from nerts_cli.training.lookback import WINDOW_DECK_ROUNDS
from nerts_cli.training.rating import Rated
from nerts_cli.training.stats import ADVICE_ROUNDS, STAND_INS, DeckPace, Rounds, Stats

VERDICTS = {1: "better", 0: "level", -1: "worse"}
# Fewer figures than this say too little about their own spread.
LEAST_SAMPLE = 5
# A pattern's time is a median of a few answers, and chance seldom takes a quarter off one.
_SURELY_QUICKER = 0.75
_LEAST_ANSWERS = 10
# A solved puzzle is a performance this far over its rating, and a miss as far under.
_ELO_SPAN = 400


class Estimate(NamedTuple):
    """The mean of some figures, and how sure it is."""

    mean: float
    within: float | None  # half of the 95% interval; none for too small a sample


def estimate(figures: Sequence[float]) -> Estimate:
    size = len(figures)
    if size < LEAST_SAMPLE:
        return Estimate(fmean(figures), None)
    students_t = 1.96 + 2.4 / (size - 1) + 3.3 / (size - 1) ** 2  # good to 0.01
    return Estimate(fmean(figures), students_t * stdev(figures) / size**0.5)


def trend(figures: Sequence[float]) -> int | None:
    """Returns 1 if the later half is surely higher, -1 if surely lower, else 0. None if too few."""
    half = len(figures) // 2
    if half < LEAST_SAMPLE:
        return None
    earlier, later = estimate(figures[:half]), estimate(figures[half:])
    doubt = hypot(earlier.within or 0, later.within or 0)
    change = later.mean - earlier.mean
    return (change > doubt) - (change < -doubt)


class Trend(NamedTuple):
    """How one measure, such as pace, has changed over the latest rounds or puzzles."""

    name: str  # as in "getting better at ...", and its key in JSON
    about: str
    figures: Sequence[float]  # the oldest first
    form: str  # the format spec of a figure
    way: int | None  # 1 is surely better, -1 surely worse, 0 neither; none for too few figures
    before: float | None
    lately: float

    @staticmethod
    def of(name: str, about: str, figures: Sequence[float], form: str, way: int | None) -> "Trend":
        """Makes a trend that compares the earlier half of the figures with the later."""
        earlier, later = figures[: len(figures) // 2], figures[len(figures) // 2 :]
        before = fmean(earlier) if earlier else None
        return Trend(name, about, figures, form, way, before, fmean(later or [0]))


def usual_rounds(kinds: Sequence[Rounds]) -> Rounds | None:
    """The kind of round played most of late. Kinds cannot be compared with each other."""
    ended = ((each.summary.ended, index) for index, k in enumerate(kinds) for each in k.played)
    counts = Counter(index for _, index in sorted(ended, reverse=True)[:ADVICE_ROUNDS])
    return kinds[counts.most_common(1)[0][0]] if counts else None


def trends(stats: Stats) -> list[Trend]:
    rounds = usual_rounds(stats.rounds)
    typed = round_trends(rounds, stats.rules) if rounds else []
    return [*typed[:2], *deck_trends(stats.deck), *typed[2:], *puzzle_trends(stats.attempts)]


def deck_trends(deck: DeckPace) -> list[Trend]:
    if not deck.lately:
        return []
    paces = deck.rounds[-WINDOW_DECK_ROUNDS:]
    way = trend([-log(pace) for pace in paces]) if deck.before else None
    about = "seconds a move, with real cards"
    return [Trend("real cards", about, paces, ".1f", way, deck.before, deck.lately)]


def seen_sooner(stats: Stats) -> list[Pattern]:
    """The patterns that the player surely spots faster than up to a week ago."""
    return [
        pattern
        for pattern, each in stats.seeing.patterns.items()
        if each.drilled_ms and each.answers >= _LEAST_ANSWERS
        if each.drilled_ms <= _SURELY_QUICKER * (stats.earlier_ms(pattern) or 0)
    ]


def round_trends(rounds: Rounds, rules: Rules) -> list[Trend]:
    """The trends of these rounds that there are figures for, in the unit of `rules`."""

    def falling(name: str, about: str, figures: Sequence[float], form: str) -> Trend:
        return Trend.of(name, about, figures, form, trend([-each for each in figures]))

    lost = [max(review.judgement.points, 0) * point(rules) for review in rounds.reviews]
    what, form = ("share of a win", ".0%") if rules.first_out else ("points a round", ".1f")
    spaces = [each.spaces_made / each.spaces_due for each in rounds.reviews if each.spaces_due]
    found = [
        _of_results(rounds, rules),
        falling("pace", "seconds a move, typing", rounds.paces_s(), ".1f"),
        falling("judgement", f"{what} lost to mistakes", lost, form),
        Trend.of("spaces", "spaces made, of those worth making", spaces, ".0%", trend(spaces)),
    ]
    return [each for each in found if each.figures]


def puzzle_trends(attempts: Sequence[Rated]) -> list[Trend]:
    """The trend of the puzzle rating.

    Each rating depends on the one before, so the test for change uses each puzzle's result.
    """
    if not attempts:
        return []
    performances = [
        each.puzzle_rating + (_ELO_SPAN if each.solved else -_ELO_SPAN) for each in attempts
    ]
    ratings = [each.after for each in attempts]
    about = f"rating, over {counted(len(attempts), 'puzzle')}"
    way = trend(performances)
    return [Trend("puzzles", about, ratings, ".0f", way, attempts[0].before, ratings[-1])]


def _of_results(rounds: Rounds, rules: Rules) -> Trend:
    """The trend of the results at the level played most.

    `auto` keeps the margin even, so there the measure is the rivals' pace.
    """
    levels = {name: each for name, each in rounds.by_level().items() if each[0].players > 1}
    level = max(levels, key=lambda name: len(levels[name]), default="")
    first = levels[level][0] if levels else None
    where = f"with {level}" if level == STAND_INS else f"at {level}"
    if first and first.level == AUTO.name:
        paces = [fair_pace_ms(each) / 1000 for each in levels[level]]
        way = trend([-log(pace) for pace in paces])
        return Trend.of("results", "rivals you can match, seconds a move", paces, ".1f", way)
    if rules.first_out:
        wins = [float(each.won) for each in levels.get(level, ())]
        return Trend.of("results", f"rounds won, {where}", wins, ".0%", trend(wins))
    margins = [each.card_margin for each in levels.get(level, ())]
    return Trend.of("results", f"your lead a round, {where}", margins, "+z.1f", trend(margins))
