"""The two pages of `nerts stats`: the overview on one screen, and the detail behind it."""

from collections.abc import Iterator

from nerts_cli.activities.stats import grids
from nerts_cli.match.ladder import RUNGS
from nerts_cli.notation.words import counted, listed
from nerts_cli.training.stats import Rounds, Stats
from nerts_cli.training.trends import (
    LEAST_SAMPLE,
    deck_trends,
    puzzle_trends,
    round_trends,
    seen_sooner,
    trends,
    usual_rounds,
)
from nerts_cli.ui.frame import Grid, Note, Page

_EMPTY = (
    "Nothing to chart yet. This page fills as you play: `nerts train` starts with the lessons, "
    "and then gives you a drill, puzzles and a round each day."
)


def overview(stats: Stats) -> Page:
    if stats.is_empty:
        return Page(_EMPTY)
    rounds, practice = usual_rounds(stats.rounds), stats.practise_next()
    found = grids.trends(grids.title(rounds) if rounds else "Your practice", trends(stats))
    advice = (
        _standing(stats),
        f"Work on {practice.name}, with `{practice.command}`.",
        "`nerts train` has today's workout, and `nerts stats --detail` the rest.",
    )
    return _page(stats, found, grids.seeing(stats), "\n".join(advice))


def detail(stats: Stats) -> Page:
    """The page of `--detail`. It has every kind of round, beginning with the overview's."""
    if stats.is_empty:
        return Page(_EMPTY)
    usual, practice = usual_rounds(stats.rounds), stats.practise_next()
    kinds = sorted(stats.rounds, key=lambda rounds: rounds is not usual)
    return _page(
        stats,
        *(block for rounds in kinds for block in _rounds(stats, rounds)),
        grids.trends(
            f"Over {counted(len(stats.deck.rounds), 'deck round')}", deck_trends(stats.deck)
        ),
        grids.habits(stats.losses, stats.rules),
        grids.trends("Puzzles", puzzle_trends(stats.attempts)),
        grids.themes(stats),
        grids.seeing(stats),
        grids.calendar(stats.days, stats.today),
        _standing(stats),
        f"Work on {practice.name}. {practice.why}\nPractise with `{practice.command}`.",
    )


def headline(stats: Stats) -> str:
    """Says in one sentence whether the player is getting better."""
    found = trends(stats)
    better = [each.name for each in found if each.way == 1]
    if seen_sooner(stats):
        better.append("seeing")
    if better:
        return f"You are getting better: at {listed(better)}."
    if worse := [each.name for each in found if each.way == -1]:
        return f"You are not getting better just now: {listed(worse)} slipped."
    if any(each.way == 0 and each.name != "puzzles" for each in found):
        return "You are holding level: no change so far is more than luck."
    rounds = usual_rounds(stats.rounds)
    more = max(1, 2 * LEAST_SAMPLE - len(rounds.played if rounds else ()))
    if not rounds and stats.deck.rounds:
        more = max(1, 3 * LEAST_SAMPLE - len(stats.deck.rounds))
    return f"Too early to say if you are getting better: play {counted(more, 'more round')}."


def _page(stats: Stats, *blocks: str | Note | Grid) -> Page:
    filled = (each for each in blocks if not isinstance(each, Grid) or each.rows)
    return Page(headline(stats), tuple(filled))


def _rounds(stats: Stats, rounds: Rounds) -> Iterator[Note | Grid]:
    days = dict.fromkeys(f"{rounds.played[end].summary.ended:%Y-%m-%d}" for end in (0, -1))
    yield Note(f"Your {grids.kind(rounds)}: {' to '.join(days)}.", "strong")
    yield grids.trends(grids.title(rounds), round_trends(rounds, stats.rules))
    yield grids.levels(rounds, stats.rules)
    if (game := rounds.unreviewed_game()) is not None:
        done = f"{len(rounds.reviews)} of {counted(len(rounds.played), 'round')} reviewed"
        yield Note(f"{done}: `nerts review {game}` adds the latest.", "muted")


def _standing(stats: Stats) -> str:
    current, longest = stats.streak
    best = f", longest {longest}" if longest > current else ""
    ladder = f"{stats.rungs_won} of {len(RUNGS)} rungs won"
    if stats.next_rung.number > stats.rungs_won + 1:
        ladder += f"; try rung {stats.next_rung.number}"
    return f"Streak: {counted(current, 'day')}{best}. Ladder: {ladder}."
