"""How many judgements of each lesson are used, in the catalogue and on the coming days."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from nerts_cli.coach.advice import advise
from nerts_cli.engine.moves import TURN
from nerts_cli.training.puzzles import Judgement, RightPlay

# The most of each lesson for each `empty`, at any one kind of table.
_AT_A_TABLE = {RightPlay.ORDER: 0.5, RightPlay.KEEP: 0.25}
# Nor may a theme or a rating make an exception likelier than `empty`.
_WITH_A_LOOK = 1.0
_RATING_BAND = 100


def agrees_with_hint(puzzle: Judgement) -> bool:
    return advise(puzzle.view).best.plan.moves[0] == (*puzzle.best, TURN)[0]


def mixed_in(found: Iterable[Judgement], old: Iterable[Judgement]) -> list[Judgement]:
    """Every `empty` that was found, and as many exceptions as these and the `old` can hide."""
    found = list(found)
    chosen = [puzzle for puzzle in found if puzzle.lesson is RightPlay.EMPTY]
    counts = Counter(key for puzzle in (*old, *chosen) for key in _keys(puzzle))
    for puzzle in found:
        if puzzle.lesson is RightPlay.EMPTY:
            continue
        keys = _keys(puzzle)
        shares = (_AT_A_TABLE[puzzle.lesson], _WITH_A_LOOK, _WITH_A_LOOK)
        most = (
            s * counts[RightPlay.EMPTY, look] for s, (_, look) in zip(shares, keys, strict=True)
        )
        if all(counts[key] + 1 <= limit for key, limit in zip(keys, most, strict=True)):
            chosen.append(puzzle)
            counts.update(keys)
    return chosen


def dailies(judgements: Sequence[Judgement], pinned: Sequence[str]) -> list[str]:
    """For each `pinned` day, its own or a stand-in, so that the days have the mix of `judgements`.

    A day keeps what it has if there are too few.
    """
    sorts: dict[Hashable, list[str]] = {}
    for puzzle in sorted(judgements, key=lambda puzzle: (puzzle.id not in pinned, puzzle.id)):
        sorts.setdefault((puzzle.lesson, _table(puzzle)), []).append(puzzle.id)
    places = {name: (n + 0.5) / len(sort) for sort in sorts.values() for n, name in enumerate(sort)}
    chosen = set(sorted(places, key=lambda name: places[name])[: len(pinned)])
    # Read from their ends, ids are as good as shuffled: yesterday must say nothing of today.
    spare = iter(sorted(chosen - set(pinned), key=lambda name: name[::-1]))
    return [name if name in chosen else next(spare, name) for name in pinned]


def _table(puzzle: Judgement) -> Hashable:
    return len(puzzle.view.rivals), puzzle.view.rules.name


def _keys(puzzle: Judgement) -> list[tuple[RightPlay, Hashable]]:
    looks = (_table(puzzle), puzzle.themes, puzzle.rating // _RATING_BAND)
    return [(puzzle.lesson, look) for look in looks]
