"""Chooses which of the puzzles found to keep."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import zip_longest
from typing import TypeVar

from nerts_cli.coach.plans import plan_of
from nerts_cli.engine.cards import rank_of
from nerts_cli.training.mining.combinations import steady_clears
from nerts_cli.training.puzzles import Combination, Puzzle

P = TypeVar("P", bound=Puzzle)

_SHARE_THAT_BEATS_STEADY = 0.65
_RATING_BAND = 200


class Originals:
    """The puzzles taken so far, for spotting near-duplicates.

    Two are alike if they have the same ranks in the same places, whatever their suits and piles.
    """

    def __init__(self, puzzles: Iterable[Puzzle] = ()) -> None:
        self.marks = {mark for puzzle in puzzles for mark in _marks(puzzle)}

    def admit(self, puzzle: Puzzle) -> bool:
        """Takes `puzzle`, unless it is like one taken before."""
        marks = set(_marks(puzzle))
        if marks & self.marks:
            return False
        self.marks.update(marks)
        return True


def choose_combinations(found: Iterable[Combination], wanted: int) -> list[Combination]:
    """Picks up to `wanted`, from each theme and rating band in turn so that rare ones get in."""
    originals = Originals()
    distinct = [puzzle for puzzle in found if originals.admit(puzzle)]
    # Of two that are rated alike, the shorter owes more of its difficulty to its idea.
    beyond_steady = sorted(filter(_beats_steady, distinct), key=lambda puzzle: puzzle.par)
    plain = [puzzle for puzzle in distinct if not _beats_steady(puzzle)]
    beyond_steady = in_turn(beyond_steady, sort_of)[: round(wanted * _SHARE_THAT_BEATS_STEADY)]
    plain = in_turn(plain, sort_of)
    return beyond_steady + plain[: min(wanted - len(beyond_steady), len(beyond_steady))]


def sort_of(puzzle: Combination) -> Hashable:
    """The group that a combination belongs to: its first theme and its rating band."""
    return puzzle.themes[0], puzzle.rating // _RATING_BAND


def _beats_steady(puzzle: Combination) -> bool:
    return steady_clears(puzzle.view) < puzzle.goal


def groups(puzzles: Iterable[P], key: Callable[[P], Hashable]) -> list[list[P]]:
    found: dict[Hashable, list[P]] = {}
    for puzzle in puzzles:
        found.setdefault(key(puzzle), []).append(puzzle)
    return list(found.values())


def in_turn(puzzles: Iterable[P], key: Callable[[P], Hashable]) -> list[P]:
    """Orders the puzzles by taking one from each `key` group in turn."""
    return [p for turn in zip_longest(*groups(puzzles, key)) for p in turn if p is not None]


def _marks(puzzle: Puzzle) -> Iterator[Hashable]:
    """Yields a puzzle's fingerprints. Two puzzles that share any one are near-duplicates."""
    me = puzzle.view.me
    yield puzzle.id
    piles = Counter(tuple(rank_of(card) for card in pile) for pile in me.piles)
    yield puzzle.kind, rank_of(me.nerts_top), frozenset(piles.items())
    if isinstance(puzzle, Combination):
        steps = plan_of(puzzle.view, puzzle.solution).steps
        yield tuple((rank_of(s.card), s.source, s.scores, s.fills_space) for s in steps)
