"""`nerts puzzle daily`: the three puzzles of one date, the streak, and a line to share."""

from collections.abc import Sequence
from datetime import date, datetime

from nerts_cli.activities.progress import current_streak
from nerts_cli.activities.puzzle.series import Series
from nerts_cli.notation.words import counted
from nerts_cli.store.progress import day_outcomes, save_day
from nerts_cli.training.attempts import Grade, Outcome
from nerts_cli.training.puzzles import Puzzle, daily, shipped
from nerts_cli.ui.activity import Context
from nerts_cli.ui.frame import Grid, Page

_NAMES = ("easy", "hard", "judgement")
_SQUARES = {Grade.SOLVED: "🟩", Grade.HINTED: "🟨", Grade.MISSED: "🟥"}


class Daily(Series):
    """The series of one date's daily puzzles, less those that are already finished."""

    day: date

    def __init__(
        self,
        context: Context,
        day: date | None = None,
        opened: datetime | None = None,
        only: Sequence[str] = (),
    ) -> None:
        """Opens the puzzles of `day`, which is today unless given.

        A workout passes the time when it was `opened`, and may ask for `only` some of the ids.
        """
        # The clock is read once, so that midnight cannot come between the puzzles and their day.
        self._opened = opened or context.now()
        self.day = day or self._opened.date()
        self._ids = daily(self.day)
        earlier = day_outcomes(context.store, self.day)
        self._is_part = 0 < len(only) < len(self._ids)
        self._waiting = [
            n for n in only or self._ids if n not in earlier or not earlier[n].finished
        ]
        super().__init__(context, "daily", map(shipped().find, self._waiting))
        self.outcomes |= earlier
        self._count_day()

    def title(self, puzzle: Puzzle) -> tuple[str, ...]:
        number = self._ids.index(puzzle.id)
        return f"daily {self.day}", f"{number + 1} of 3: {_NAMES[number]}"

    def onward(self, puzzle: Puzzle) -> str:
        return "your results" if puzzle.id == self._waiting[-1] else "next puzzle"

    def record(self, outcome: Outcome) -> None:
        super().record(outcome)
        self._count_day()

    def farewell(self) -> Page:
        left = len(self._ids) - len(self._grades)
        if left and self._is_part and (page := super().farewell()):
            return page
        if left:
            past = self.day != self.context.now().date()  # perhaps only since midnight
            command = f"nerts puzzle daily --date {self.day}" if past else "nerts puzzle"
            return Page(f"{counted(left, 'puzzle')} to go for {self.day}. Go on with `{command}`.")
        streak = current_streak(self.store, self._opened)
        standing = (
            f"Streak: {counted(streak.current, 'day')}, and your longest is {streak.longest}."
        )
        if not self._is_today:
            standing = "A past day earns no streak."
        rows = zip(_NAMES, self._grades, self._ids, strict=True)
        blocks = (
            Grid(tuple((name, grade.value, puzzle) for name, grade, puzzle in rows)),
            f"{standing} {self.rating_sentence()}",
            f"To share: {self._share_line(streak.current)}",
            "There are three more each day. `nerts puzzle drill` has others now.",
        )
        return Page(f"The puzzles of {self.day} are done.", blocks)

    @property
    def _is_today(self) -> bool:
        return self.day == self._opened.date()

    @property
    def _grades(self) -> list[Grade]:
        """The grades of the puzzles that are finished."""
        outcomes = (self.outcomes.get(name) for name in self._ids)
        return [outcome.grade for outcome in outcomes if outcome and outcome.finished]

    def _count_day(self) -> None:
        if self._is_today and len(self._grades) == len(self._ids):
            save_day(self.store, self._opened)

    def _share_line(self, streak: int) -> str:
        marks = "".join(_SQUARES[grade] for grade in self._grades)
        if self.context.settings.ascii or not self.on_screen:
            marks = "/".join(self._grades)
        return f"Nerts {self.day} {marks}" + (f" streak {streak}" if self._is_today else "")
