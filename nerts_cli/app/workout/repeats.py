"""The workout's own few puzzles: mistakes, misses that are due, and more on a costly habit."""

from collections.abc import Sequence
from datetime import datetime

from nerts_cli.app.activity import Context
from nerts_cli.app.frame import Page
from nerts_cli.app.puzzles.mistakes import MixedSeries, unusual_rules
from nerts_cli.store.progress import outcomes_since
from nerts_cli.store.reviews.mistakes import load_mistake
from nerts_cli.training.attempts import Grade
from nerts_cli.training.mistakes import Mistake
from nerts_cli.training.puzzles import Puzzle, shipped


class Repeats(MixedSeries):
    def __init__(self, context: Context, names: Sequence[str], since: datetime) -> None:
        """Those that have been finished `since` the workout was planned are not asked again."""
        found = (
            shipped().find(name) if name in shipped().entries else load_mistake(context.store, name)
            for name in names
        )
        puzzles, earlier = list(filter(None, found)), outcomes_since(context.store, names, since)
        self._ids = [puzzle.id for puzzle in puzzles]
        waiting = (p for p in puzzles if p.id not in earlier or not earlier[p.id].finished)
        super().__init__(context, "train", waiting, rated=False)
        self.outcomes |= earlier

    @property
    def finished(self) -> bool:
        return all(name in self.outcomes and self.outcomes[name].finished for name in self._ids)

    def title(self, puzzle: Puzzle) -> tuple[str, ...]:
        number = f"puzzle {self._ids.index(puzzle.id) + 1} of {len(self._ids)}"
        if isinstance(puzzle, Mistake):
            return f"{number}: from your game", *unusual_rules(puzzle)
        return (number,)

    def onward(self, puzzle: Puzzle) -> str:
        return "go on" if puzzle.id == self._ids[-1] else "next puzzle"

    def farewell(self) -> Page | None:
        page = super().farewell()
        missed = any(outcome.grade is not Grade.SOLVED for outcome in self.outcomes.values())
        return page and Page(page.heading, ("What you missed comes back on a later day.",) * missed)
