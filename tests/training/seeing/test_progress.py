"""Targets, what opens, and what has the focus."""

from collections import Counter

import pytest

from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.match.ladder import RUNGS
from nerts_cli.match.record import REAL, SORTED
from nerts_cli.training.seeing.drills import drill_for
from nerts_cli.training.seeing.progress import Sample, assess, target_ms

ALL = list(Pattern)
PACE_MS = 3000


def drilled(patterns, **times_ms):
    """Six answers of each, in 2 s unless its name says otherwise."""
    return {p: [Sighting(p, times_ms.get(p.name.lower(), 2000))] * 6 for p in patterns}


def seeing(*sample, turns=(), **named):
    return assess(Sample(*sample, **named), Sample(), PACE_MS, Counter(turns))


def a_round(*extra, time_ms=2500):
    return [*(Sighting(p, time_ms) for p in ALL[:4] for _ in range(2)), *extra]


def test_targets_fall_with_every_rung_and_always_leave_time_to_type():
    for pattern in Pattern:
        times_ms = [target_ms(pattern, rung.pace_ms) for rung in RUNGS]
        assert times_ms == sorted(times_ms, reverse=True) and 1400 <= times_ms[-1] < times_ms[0] / 2


def test_a_newcomer_starts_with_two_in_spot():
    first = seeing()
    assert (first.open, first.focus, drill_for(first.focus).name) == (ALL[:2], ALL[0], "spot")
    assert first.table == SORTED and first.patterns[ALL[0]].drilled_ms is None


@pytest.mark.parametrize("known", range(2, 7))
def test_one_more_opens_with_the_focus_however_slow_the_rest_are(known):
    found = seeing(drilled(ALL[:known], nerts_pile=9000))
    assert (found.open, found.focus) == (ALL[: known + 1], ALL[known])


@pytest.mark.parametrize(("misses", "is_met"), [(1, True), (3, False)])
def test_a_slip_is_forgiven_but_quick_guesses_meet_no_target(misses, is_met):
    answers = drilled(ALL[:2], nerts_up=400)
    answers[ALL[0]] += [Sighting(ALL[0], 400, seen=False)] * misses
    standing = seeing(answers).patterns[ALL[0]]
    assert (standing.is_met, standing.miss_rate) == (is_met, misses / (6 + misses))


def test_with_nothing_costly_they_take_turns_and_the_slowest_is_first():
    turns = []
    for _ in ALL:
        turns.append(seeing(drilled(ALL, merge=6000), turns=turns).focus)
    assert turns[0] is Pattern.MERGE and set(turns) == set(ALL)


def test_the_costliest_gives_way_to_the_next_after_three_days():
    misses = Sighting(Pattern.RACE, 0, False, 3), Sighting(Pattern.MERGE, 0, False, 1)
    found = (seeing({}, [a_round(*misses)] * 3, turns=["race"] * days) for days in (2, 3))
    assert [each.focus for each in found] == [Pattern.RACE, Pattern.MERGE]


def test_with_all_under_target_the_table_turns_real():
    assert seeing(drilled(ALL, race=2500)).table == SORTED
    assert seeing(drilled(ALL, race=2500), table=REAL).table == REAL
    assert seeing(drilled(ALL)).table == REAL


@pytest.mark.parametrize(
    "weakness", [Sighting(Pattern.BRIDGE, 9000), Sighting(Pattern.BRIDGE, 2000, False, 1.5)]
)
def test_rounds_can_open_a_costly_pattern_out_of_turn_but_an_old_slip_cannot(weakness):
    found = seeing(drilled(ALL[:2]), [a_round(weakness)] * 3)
    assert found.focus is Pattern.BRIDGE and found.focus in found.open
    assert found.patterns[Pattern.BRIDGE].points
    assert seeing(drilled(ALL[:2]), [a_round(), a_round(weakness)]).focus is Pattern.WASTE_UP
    latest = seeing(drilled(ALL[:2]), [a_round(weakness), a_round()])
    assert (latest.focus is Pattern.BRIDGE) == (not weakness.seen)


def test_quick_drills_do_not_hide_what_rounds_show():
    slow = a_round(*[Sighting(Pattern.MERGE, 9000)] * 2)
    found = seeing(drilled(ALL), [slow] * 2)
    assert found.focus is Pattern.MERGE and found.patterns[found.focus].points


def test_a_slow_pace_or_one_blunder_is_no_pattern_to_blame():
    blunder = Sighting(Pattern.RACE, 0, False, 9.0)
    found = seeing(drilled(ALL), [a_round(blunder, time_ms=8000), a_round(time_ms=8000)])
    assert not any(each.points for each in found.patterns.values())
