"""Puzzles one after another. Each attempt is saved the moment that it has a grade.

sit_down(lambda desk: Series(desk, "mistakes", puzzles, rated=False), plain)
"""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from nerts_cli.store.progress import current_rating, save_attempt
from nerts_cli.training.attempts import Attempt, Grade, Outcome
from nerts_cli.training.puzzles import Puzzle
from nerts_cli.training.rating import Rated
from nerts_cli.ui.frame import Frame
from nerts_cli.ui.page import Page
from nerts_cli.ui.puzzles.desk import Desk
from nerts_cli.ui.puzzles.practice import Practice
from nerts_cli.ui.puzzles.solving import Solving, solving


class Series(Practice):
    day: date | None = None  # whose daily puzzles these are

    def __init__(
        self, desk: Desk, mode: str, puzzles: Iterable[Puzzle], rated: bool = True
    ) -> None:
        """`puzzles` is asked for each one only when it is needed."""
        super().__init__(desk.on_screen)
        self.desk, self.mode = desk, mode
        self.outcomes: dict[str, Outcome] = {}
        self._puzzles, self._rated = iter(puzzles), rated
        self._first_rating = self._rating = current_rating(desk.store)
        self._take_next()

    def title(self, puzzle: Puzzle) -> str:
        return self.mode

    def label(self, puzzle: Puzzle) -> str:
        """What follows the title."""
        return puzzle.id

    def present(self, puzzle: Puzzle) -> Solving:
        """What asks this puzzle, and answers it."""
        return solving(puzzle, self.on_screen, self.record)

    def onward(self, puzzle: Puzzle) -> str:
        """What Enter does after this puzzle."""
        return "next puzzle"

    def record(self, outcome: Outcome) -> None:
        puzzle, store = self.solving.puzzle, self.desk.store
        first = self.outcomes.get(puzzle.id, outcome)
        self.outcomes[puzzle.id] = outcome._replace(grade=first.grade)
        attempt = Attempt(puzzle, self.mode, self._started, outcome, self._rated, self.day)
        self._change: Rated | None = save_attempt(store, attempt)
        self._rating = self._change.after if self._change else self._rating

    def farewell(self) -> Page | None:
        if not self.outcomes:
            return None
        solved = sum(outcome.grade is Grade.SOLVED for outcome in self.outcomes.values())
        heading = f"You solved {solved} of {len(self.outcomes)} puzzles unaided."
        if len(self.outcomes) == 1:
            heading = f"You {'solved' if solved else 'did not solve'} that puzzle unaided."
        blocks = [self.rating_sentence()] if self._rated else []
        if solved < len(self.outcomes):
            blocks.append("What you missed comes back in `nerts puzzle drill` on a later day.")
        return Page(heading, tuple(blocks))

    def rating_sentence(self) -> str:
        change = self._rating - self._first_rating
        return f"Your puzzle rating is {self._rating}{f' ({change:+})' if change else ''}."

    def frame(self) -> Frame:
        frame, puzzle = self.solving.frame(), self.solving.puzzle
        if self.solving.helping:
            return frame
        change = f" ({self._change.after - self._change.before:+})" if self._change else ""
        corner = f"your rating {self._rating}{change}" if self._rated else ""
        title = f"{self.title(puzzle)}   {self.label(puzzle)}".rstrip()
        return replace(frame, title=title, corner=corner, notes=(*self.notes, *frame.notes))

    def submit(self, line: str) -> bool:
        self.notes = []
        accepted = self.solving.submit(line)
        if self.solving.moved_on:
            self._take_next()
        else:
            self.done = self.solving.done
        return accepted

    def preview(self, typed: str) -> str:
        return "" if self.solving.helping else self.solving.preview(typed)

    def _take_next(self) -> None:
        puzzle = next(self._puzzles, None)
        if puzzle is None:
            self.done = True
            return
        self._started, self._change = self.desk.now(), None
        self.solving = self.present(puzzle)
        self.solving.onward = self.onward(puzzle)
