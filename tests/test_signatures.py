"""Seeded play, pinned. A refactor keeps these values; only a deliberate change of play moves them.

Figures are rounded before they are compared, since Python 3.12 changed how `sum` adds floats.
"""

from hashlib import sha256

import pytest

from nerts_cli.coach.advice import advise
from nerts_cli.coach.review.rounds import review_round
from nerts_cli.coach.weighing import finish
from nerts_cli.engine.rules import PRESETS, STANDARD
from nerts_cli.engine.series import play_series
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.trial import Candidate, Trial
from nerts_cli.notation.commands import format_plan
from tests.benchmarks.review import play
from tests.tables import cards, mid_round, moves_of, view_of

# Against `steady`: the sum of the margins and of their squares, and the times that each went out.
SERIES = {
    "waste-filler": (-1757.0, 42025.0, 57, 0),
    "careless": (-560.0, 24680.0, 56, 25),
    "no-merge": (-963.0, 28577.0, 67, 14),
    "casual": (-166.0, 24444.0, 48, 46),
    "steady": (70.0, 22042.0, 44, 48),
    "pouncer": (144.0, 23776.0, 44, 49),
    "choosy": (341.0, 20745.0, 38, 57),
    "guide": (593.0, 22165.0, 28, 71),
    "sharp": (765.0, 25313.0, 26, 68),
}
ADVICE = {
    "standard": (26, "d0fe9144d153ba93"),
    "family": (26, "f1653ad8e02b2dc4"),
    "peanuts": (27, "5b5fb367a7fc3871"),
    "racing-demon": (26, "c5b8f38b4674d7a5"),
}


def series_of(style):
    styles = [STYLES["steady"], STYLES[style]]
    steady, other = play_series(STANDARD, styles, [3000, 3000], 1, range(100))
    assert (steady.margins, steady.squares) == (-other.margins, other.squares)
    return other.margins, other.squares, steady.outs, other.outs


@pytest.mark.parametrize("style", STYLES)
def test_each_style(style):
    assert series_of(style) == SERIES[style]


def trial_totals():
    view = view_of("nerts: QC +8; waste: 2D +5; piles: KS QH / 8S / 7H / 4C", unseen_rivals=3)
    merging = Candidate(moves_of("32, n3", view))
    declining = Candidate(moves_of("turn", view), *cards("7H"), 18_000)
    Trial(view, 5).run([merging, declining], 40)
    figures = (sum(merging.outcomes), sum(declining.outcomes), *declining.loss_to(merging))
    return [round(figure, 6) for figure in figures]


def test_a_trial():
    assert trial_totals() == [-67.666667, -63.333333, -0.108333, 0.929677]


def positions(rules):
    """Twelve from seeded play at tables of two to five, each with something to decide."""
    views = (mid_round(n, 2 + n % 4, rules, steps=10 + 7 * n % 90).view(0) for n in range(200))
    return [view for view in views if advise(view, 1).options[1:]][:12]


def advice_digest(preset):
    lines = [
        f"{format_plan(each.plan.moves, view)} {each.theme} {each.loss:.6f} {each.error:.6f}"
        for seed, view in enumerate(positions(PRESETS[preset]))
        for each in advise(view, 1500, seed).options
    ]
    return len(lines), sha256("\n".join(lines).encode()).hexdigest()[:16]


@pytest.mark.many_playouts
@pytest.mark.parametrize("preset", PRESETS)
def test_the_coachs_plans_losses_errors_and_themes(preset):
    assert advice_digest(preset) == ADVICE[preset]


def review_figures():
    review = finish(review_round(*play("careless", 2, rounds=1), 0, playouts=12_000))
    findings = [
        f"{f.event} {f.theme} {','.join(format_plan(f.better.moves, f.view))} {f.gap.loss:.4f}"
        for f in review.findings
    ]
    totals = (review.judgement.points, review.speed.cost.loss, review.luck)
    counts = (review.judgement.decisions, review.spaces_made, review.spaces_due)
    return findings, [round(total, 4) for total in totals], counts


@pytest.mark.many_playouts
def test_a_review():
    assert review_figures() == (
        ["87 turn 34,n3 1.4081", "67 turn 24,n2 0.9817", "105 bridge w4,34,n3 0.8012"],
        [4.3887, -0.9468, -4.163],
        (36, 6, 7),
    )
