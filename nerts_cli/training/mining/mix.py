"""Limits how many judgements of each lesson are used, so that the answer cannot be guessed."""

from collections import Counter
from collections.abc import Hashable, Iterable

from nerts_cli.coach.advice import advise
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.moves import TURN
from nerts_cli.training.mining.chances import is_forced
from nerts_cli.training.puzzles import Judgement, RightPlay

# The most of each lesson for each `empty`, at any one kind of table.
_AT_A_TABLE = {RightPlay.ORDER: 0.5, RightPlay.KEEP: 0.25}
# Nor may a theme or a rating make an exception likelier than `empty`.
_WITH_A_LOOK = 1.0
_RATING_BAND = 100


def agrees_with_hint(puzzle: Judgement) -> bool:
    """Whether `nerts hint` starts with the same move as the puzzle's best line."""
    return advise(puzzle.view).best.plan.moves[0] == (*puzzle.best, TURN)[0]


def mixed_in(found: Iterable[Judgement], old: Iterable[Judgement]) -> list[Judgement]:
    """Chooses which of `found` to add to the `old` judgements.

    It takes every `empty` that has a choice of moves, and as many with another lesson as the limits
    above allow.
    """
    # Races are so common that they would crowd the other exceptions out.
    found = sorted(found, key=lambda puzzle: Theme.RACE in puzzle.themes)
    found = [puzzle for puzzle in found if not is_forced(puzzle.view)]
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


def table_of(puzzle: Judgement) -> Hashable:
    """The kind of table that a puzzle is from: its number of rivals, and its rules."""
    return len(puzzle.view.rivals), puzzle.view.rules.name


def _keys(puzzle: Judgement) -> list[tuple[RightPlay, Hashable]]:
    looks = (table_of(puzzle), puzzle.themes, puzzle.rating // _RATING_BAND)
    return [(puzzle.lesson, look) for look in looks]
