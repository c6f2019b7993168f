"""Which of the puzzles found are kept."""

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
    """Tells near-duplicates: the same ranks in the same places, whatever their suits and piles."""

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
    """Takes each theme and rating band in turn, so that the rare ones are not swamped."""
    originals = Originals()
    distinct = [puzzle for puzzle in found if originals.admit(puzzle)]
    # Of two that are rated alike, the shorter owes more of its difficulty to its idea.
    sly = sorted(filter(_beats_steady, distinct), key=lambda puzzle: puzzle.par)
    plain = [puzzle for puzzle in distinct if not _beats_steady(puzzle)]
    sly = in_turn(sly, sort_of)[: round(wanted * _SHARE_THAT_BEATS_STEADY)]
    plain = in_turn(plain, sort_of)
    return sly + plain[: min(wanted - len(sly), len(sly))]


def sort_of(puzzle: Combination) -> Hashable:
    return puzzle.themes[0], puzzle.rating // _RATING_BAND


def _beats_steady(puzzle: Combination) -> bool:
    return steady_clears(puzzle.view) < puzzle.goal


def groups(puzzles: Iterable[P], key: Callable[[P], Hashable]) -> list[list[P]]:
    found: dict[Hashable, list[P]] = {}
    for puzzle in puzzles:
        found.setdefault(key(puzzle), []).append(puzzle)
    return list(found.values())


def in_turn(puzzles: Iterable[P], key: Callable[[P], Hashable]) -> list[P]:
    return [p for turn in zip_longest(*groups(puzzles, key)) for p in turn if p is not None]


def _marks(puzzle: Puzzle) -> Iterator[Hashable]:
    me = puzzle.view.me
    yield puzzle.id
    piles = Counter(tuple(rank_of(card) for card in pile) for pile in me.piles)
    yield puzzle.kind, rank_of(me.nerts_top), frozenset(piles.items())
    if isinstance(puzzle, Combination):
        steps = plan_of(puzzle.view, puzzle.solution).steps
        yield tuple((rank_of(s.card), s.source, s.scores, s.fills_space) for s in steps)
