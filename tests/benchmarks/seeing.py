"""Measures the figures in `training/seeing/targets.py`: `python -m tests.benchmarks.seeing`."""

import os
import tempfile
from collections import Counter
from datetime import UTC, datetime
from random import Random
from statistics import fmean

from nerts_cli.coach.patterns import Pattern
from nerts_cli.store.database import open_store
from tests.benchmarks.seer import Seer

ROUNDS = 120
PLAYOUTS = 8000
MISSED_SHARE = 0.25


def main() -> None:
    """Reviews live rounds of a player at 3 s who turns past a play one time in four."""
    seer = Seer(Random(0), time_ms=3000, slips=MISSED_SHARE)
    with tempfile.TemporaryDirectory() as home:
        os.environ["NERTS_HOME"] = home
        with open_store() as store:
            reviews = [seer.round(store, datetime.now(UTC), PLAYOUTS) for _ in range(ROUNDS)]
    sightings = [each for review in reviews for each in review.sightings]
    chances = Counter(each.pattern for each in sightings)
    for pattern in Pattern:
        costs = [each.points for each in sightings if each.pattern is pattern and not each.seen]
        print(
            f"{pattern:10} {chances[pattern] / ROUNDS:.1f} a round;"
            f" {len(costs)} overlooked, at {fmean(costs or [0]):.2f} points each"
        )


if __name__ == "__main__":
    main()
