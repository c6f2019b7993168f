"""Chooses the puzzles that end a workout.

Every second one is on its focus, and no two in a row are asked for the same theme.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain

from nerts_cli.coach.themes import Theme
from nerts_cli.engine.rules import Rules
from nerts_cli.training.drill import is_far_above, under_rules
from nerts_cli.training.mistakes import Mistake
from nerts_cli.training.puzzles import CatalogueEntry, Puzzle

MOST_PUZZLES = 16  # the clock decides how many of them are asked
_COMING_BACK = 2  # besides one on the focus


def choose_puzzles(
    again: Iterable[Puzzle],
    fresh: Sequence[CatalogueEntry],
    focus: Theme | None,
    resting: Container[str],
    rating: int,
    rules: Rules,
) -> list[Puzzle]:
    """Chooses and orders the puzzles.

    `again` has those that come back, which go before the `fresh`. Both have the most needed first.
    """

    def idea(puzzle: Puzzle | CatalogueEntry) -> Theme:
        return idea_of(puzzle, focus)

    def suits(puzzle: Puzzle | CatalogueEntry) -> bool:
        is_near = isinstance(puzzle, Mistake) or not is_far_above(puzzle, rating)
        return is_near and idea(puzzle) not in resting

    old = [puzzle for puzzle in again if suits(puzzle) and under_rules(rules, puzzle)]
    old_focus = [puzzle for puzzle in old if idea(puzzle) is focus]
    old_others = [puzzle for puzzle in old if idea(puzzle) is not focus][:_COMING_BACK]
    new = {entry.id: entry for entry in fresh if suits(entry)}

    def take(ideas: Container[Theme]) -> Iterator[Puzzle]:
        """Yields new puzzles on these themes. Each is parsed when needed, and only once."""
        for entry in [entry for entry in new.values() if idea(entry) in ideas]:
            if under_rules(rules, puzzle := new.pop(entry.id).load()):
                yield puzzle

    on_focus = chain(old_focus[:1], take([focus] if focus else []), old_focus[1:_COMING_BACK])
    chosen: list[Puzzle] = []
    while len(chosen) < MOST_PUZZLES:
        last = idea(chosen[-1]) if chosen else None
        ideas = set(Theme) - {last, focus}
        others = chain((p for p in old_others if p not in chosen and idea(p) in ideas), take(ideas))
        if not (puzzle := next(others if last is focus else chain(on_focus, others), None)):
            break
        chosen.append(puzzle)
    return chosen


def idea_of(puzzle: Puzzle | CatalogueEntry, focus: Theme | None) -> Theme:
    """The theme for which a puzzle is asked: the focus if it has that, or else its first."""
    return focus if focus and focus in puzzle.themes else puzzle.themes[0]
