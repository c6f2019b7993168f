"""The puzzles that end a workout. Every other one is on its focus, and none is like the last."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain

from nerts_cli.coach.themes import Theme
from nerts_cli.engine.rules import Rules
from nerts_cli.training.drill import is_far_above, under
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
    """`again` is what comes back, which goes before the `fresh`. Each has the neediest first."""

    def idea(puzzle: Puzzle | CatalogueEntry) -> Theme:
        return idea_of(puzzle, focus)

    def suits(puzzle: Puzzle | CatalogueEntry) -> bool:
        is_near = isinstance(puzzle, Mistake) or not is_far_above(puzzle, rating)
        return is_near and idea(puzzle) not in resting

    old = [puzzle for puzzle in again if suits(puzzle) and under(rules, puzzle)]
    old_focus = [puzzle for puzzle in old if idea(puzzle) is focus]
    old_others = [puzzle for puzzle in old if idea(puzzle) is not focus][:_COMING_BACK]
    new = {entry.id: entry for entry in fresh if suits(entry)}

    def take(ideas: Container[Theme]) -> Iterator[Puzzle]:
        """Each is read only when its turn comes, and then never again."""
        for entry in [entry for entry in new.values() if idea(entry) in ideas]:
            if under(rules, puzzle := new.pop(entry.id).load()):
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
    """The one of its themes for which it is asked."""
    return focus if focus and focus in puzzle.themes else puzzle.themes[0]
