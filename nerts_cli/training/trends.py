"""What a run of noisy figures can honestly be said to show."""

from collections.abc import Sequence
from math import hypot
from statistics import fmean, stdev
from typing import NamedTuple

# Fewer figures than this say too little about their own spread.
LEAST_SAMPLE = 5


class Estimate(NamedTuple):
    mean: float
    within: float | None  # half of the 95% interval; none for too small a sample


def estimate(figures: Sequence[float]) -> Estimate:
    size = len(figures)
    if size < LEAST_SAMPLE:
        return Estimate(fmean(figures), None)
    students_t = 1.96 + 2.4 / (size - 1) + 3.3 / (size - 1) ** 2  # good to 0.01
    return Estimate(fmean(figures), students_t * stdev(figures) / size**0.5)


def trend(figures: Sequence[float]) -> int | None:
    """1 if the later half is surely higher, -1 if surely lower, else 0; none for too few."""
    half = len(figures) // 2
    if half < LEAST_SAMPLE:
        return None
    earlier, later = estimate(figures[:half]), estimate(figures[half:])
    doubt = hypot(earlier.within or 0, later.within or 0)
    change = later.mean - earlier.mean
    return (change > doubt) - (change < -doubt)
