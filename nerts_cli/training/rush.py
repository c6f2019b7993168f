"""The puzzles of a rush: combinations, each harder than the last."""

from collections.abc import Container, Iterator, Sequence
from random import Random

from nerts_cli.training.puzzles import Entry

RUSH_MS = 180_000
_RISE = 50  # rating points from one rung to the next


def ladder(entries: Sequence[Entry], seen: Container[str], random: Random) -> Iterator[Entry]:
    """One from each rung, a new one where there is any. So every rush is about as steep."""
    rungs: dict[int, list[Entry]] = {}
    for entry in entries:
        rungs.setdefault(entry.rating // _RISE, []).append(entry)
    for _, rung in sorted(rungs.items()):
        yield random.choice([entry for entry in rung if entry.id not in seen] or rung)
