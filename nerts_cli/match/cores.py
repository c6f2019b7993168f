"""Shares work out over the machine's cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from signal import SIG_IGN, SIGINT, signal
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MOST_JOBS = 61  # the most that Windows allows


def spread(
    work: Callable[[T], R], tasks: Sequence[T], jobs: int | None, batch: int = 1
) -> Iterator[R]:
    """The results, in order. With no number of `jobs`, every core has one."""
    jobs = min(jobs or os.cpu_count() or 1, len(tasks), _MOST_JOBS)
    if jobs <= 1:
        yield from map(work, tasks)
        return
    # Workers leave Ctrl-C to this process, which then drops the tasks not yet begun.
    pool = ProcessPoolExecutor(jobs, initializer=signal, initargs=(SIGINT, SIG_IGN))
    try:
        yield from pool.map(work, tasks, chunksize=batch)
    finally:
        pool.shutdown(cancel_futures=True)
