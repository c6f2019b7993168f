from itertools import pairwise

import pytest

from nerts_cli.match.ladder import RUNGS
from nerts_cli.match.levels import LEVELS
from tests.benchmarks.ladder import deeds, habits, play


def test_the_rungs_quicken_from_slower_than_beginner_to_expert():
    assert all(below.pace_ms > above.pace_ms for below, above in pairwise(RUNGS))
    first, top, expert = RUNGS[0], RUNGS[-1], LEVELS["expert"]
    assert min(map(first.pace_of, first.rivals)) >= LEVELS["beginner"].pace_ms
    assert {(r.style, top.pace_of(r)) for r in top.rivals} == {(expert.style, expert.pace_ms)}


@pytest.fixture(scope="module")
def seen():
    games = [play(r, "steady", r.pace_ms, True, seed) for r in RUNGS for seed in range(3)]
    return {name: habits(done) for name, done in deeds(games).items()}


@pytest.mark.parametrize(
    ("more", "less", "habit", "ratio"),
    [
        ("Kit", "Stan", "races won", 1.4),
        ("Stan", "Gus", "races won", 1.1),
        ("Stan", "Norm", "merges", 20),
        ("Dot", "Stan", "turns past a point", 1.7),
        ("Zip", "Stan", "turns past a point", 1.7),
        ("Stan", "Pia", "builds if it fits", 1.25),
        ("Stan", "Rex", "builds if it fits", 1.25),
        ("Viv", "Stan", "waits", 20),
    ],
)
def test_the_rivals_play_as_they_are_said_to(seen, more, less, habit, ratio):
    assert seen[more][habit] > ratio * seen[less][habit]
