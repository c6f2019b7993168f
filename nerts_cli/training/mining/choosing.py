"""Which of the puzzles found are kept, and which of those become dailies."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from datetime import date
from itertools import zip_longest
from typing import TypeVar

from nerts_cli.coach.plans import plan_of
from nerts_cli.engine.cards import rank_of
from nerts_cli.training.mining.combinations import steady_clears
from nerts_cli.training.mining.mix import dailies
from nerts_cli.training.puzzles import Combination, Day, Judgement, Puzzle
from nerts_cli.training.puzzles.breaks import keeps_to_guide
from nerts_cli.training.puzzles.schedule import Schedule

P = TypeVar("P", bound=Puzzle)

FIRST_DAY = date(2026, 12, 1)
MOST_DAYS = 400
EASY = range(700, 1200)
HARD = range(1350, 1850)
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
    sly = _in_turn(sly, _sort_of)[: round(wanted * _SHARE_THAT_BEATS_STEADY)]
    plain = _in_turn(plain, _sort_of)
    return sly + plain[: min(wanted - len(sly), len(sly))]


def pin_days(puzzles: Sequence[Puzzle]) -> Schedule | None:
    """The most instructive puzzles, their themes in turn. Half of each sort stays for drills."""
    combinations = [puzzle for puzzle in puzzles if isinstance(puzzle, Combination)]
    judgements = [puzzle for puzzle in puzzles if isinstance(puzzle, Judgement)]
    plain = [puzzle for puzzle in combinations if puzzle.rating in EASY and keeps_to_guide(puzzle)]
    easy = _spread(_better_half(plain))
    hard = _spread(_better_half([puzzle for puzzle in combinations if puzzle.rating in HARD]))
    asked = dailies(judgements, [""] * min(MOST_DAYS, len(judgements) // 2))
    days = []
    for first, judgement in zip(easy, asked, strict=False):
        if hard:
            second = next((p for p in hard if p.themes[0] != first.themes[0]), hard[0])
            hard.remove(second)
            days.append(Day(first.id, second.id, judgement))
    return Schedule(FIRST_DAY, tuple(days)) if days else None


def _better_half(puzzles: Sequence[Combination]) -> list[Combination]:
    """From each sort of puzzle in turn, the best first."""
    by_merit = sorted(puzzles, key=lambda puzzle: (-_merit(puzzle), puzzle.id))
    halves = [group[: len(group) // 2] for group in _groups(by_merit, _sort_of)]
    return _in_turn([puzzle for half in halves for puzzle in half], _sort_of)


def _spread(puzzles: Sequence[Combination]) -> list[Combination]:
    """A year's worth, with each theme at even intervals and none on two days running."""
    groups = _groups(puzzles[:MOST_DAYS], _main_theme)
    placed = [((n + 0.5) / len(group), p) for group in groups for n, p in enumerate(group)]
    waiting = [puzzle for _, puzzle in sorted(placed, key=lambda pair: pair[0])]
    spread = waiting[:1]
    del waiting[:1]
    while waiting:
        spread.append(next((p for p in waiting if p.themes[0] != spread[-1].themes[0]), waiting[0]))
        waiting.remove(spread[-1])
    return spread


def _merit(puzzle: Combination) -> float:
    """A short line that steady play misses, and that gains much by it."""
    return min(puzzle.goal - steady_clears(puzzle.view), 2) - (puzzle.par - min(puzzle.goal, 3)) / 2


def _sort_of(puzzle: Combination) -> Hashable:
    return puzzle.themes[0], puzzle.rating // _RATING_BAND


def _main_theme(puzzle: Puzzle) -> Hashable:
    return puzzle.themes[0]


def _beats_steady(puzzle: Combination) -> bool:
    return steady_clears(puzzle.view) < puzzle.goal


def _groups(puzzles: Iterable[P], key: Callable[[P], Hashable]) -> list[list[P]]:
    groups: dict[Hashable, list[P]] = {}
    for puzzle in puzzles:
        groups.setdefault(key(puzzle), []).append(puzzle)
    return list(groups.values())


def _in_turn(puzzles: Iterable[P], key: Callable[[P], Hashable]) -> list[P]:
    return [p for turn in zip_longest(*_groups(puzzles, key)) for p in turn if p is not None]


def _marks(puzzle: Puzzle) -> Iterator[Hashable]:
    me = puzzle.view.me
    yield puzzle.id
    piles = Counter(tuple(rank_of(card) for card in pile) for pile in me.piles)
    yield puzzle.kind, rank_of(me.nerts_top), frozenset(piles.items())
    if isinstance(puzzle, Combination):
        steps = plan_of(puzzle.view, puzzle.solution).steps
        yield tuple((rank_of(s.card), s.source, s.scores, s.fills_space) for s in steps)
