"""`nerts puzzle drill`: puzzles near the player's rating, and missed ones when they are due."""

from collections.abc import Iterator, Mapping

from nerts_cli.app.activity import Context
from nerts_cli.app.frame import Page
from nerts_cli.app.puzzles.series import Series
from nerts_cli.coach.themes import Theme
from nerts_cli.store.progress import (
    current_rating,
    due_puzzles,
    rating_history,
    save_waiting,
    seen_puzzles,
    waiting_puzzle,
)
from nerts_cli.training.attempts import Outcome
from nerts_cli.training.drill import choose, find_theme
from nerts_cli.training.puzzles import Entry, Puzzle, coming, shipped
from nerts_cli.training.rating import theme_ratings

_RECENT_ATTEMPTS = 500  # enough to know the weak themes, and quick to read


class Drill(Series):
    def __init__(
        self, context: Context, theme: str | None = None, extra: Mapping[Theme, float] | None = None
    ) -> None:
        """`extra` multiplies the odds of each theme in it."""
        self._theme = None if theme is None else find_theme(theme, shipped().themes())
        self._extra, self._name = extra, f"drill {self._theme or ''}".strip()
        self._served: set[str] = set()
        self._returning = self._ran_out = False
        super().__init__(context, "drill", self._serve())

    def title(self, puzzle: Puzzle) -> tuple[str, ...]:
        title = f"drill {len(self._served)}" + (f": {self._theme}" if self._theme else "")
        return (f"{title}, once missed" if self._returning else title,)

    def record(self, outcome: Outcome) -> None:
        super().record(outcome)
        save_waiting(self.store, self._name, None)

    def farewell(self) -> Page | None:
        page = super().farewell()
        if not self._ran_out:
            return page
        ending = "There are no more puzzles to drill: any others are coming dailies."
        return Page(page.heading, (*page.blocks, ending)) if page else Page(ending)

    def _serve(self) -> Iterator[Puzzle]:
        while entry := self._choose():
            self._served.add(entry.id)
            save_waiting(self.store, self._name, entry.id)
            yield entry.load()
        self._ran_out = True

    def _choose(self) -> Entry | None:
        store, now = self.store, self.context.now()
        off_limits = coming(now.date()) | self._served
        entries = {e.id: e for e in shipped().select(theme=self._theme, without=off_limits)}
        due = [entries[name] for name in due_puzzles(store, now) if name in entries]
        seen = seen_puzzles(store)
        new = [entry for entry in entries.values() if entry.id not in seen]
        # Otherwise quitting would swap a hard puzzle for another, at no cost.
        if waiting := entries.get(waiting_puzzle(store, self._name)):
            self._returning = waiting in due
            return waiting
        # Old and new take turns, so that a week away is not followed by an hour of repeats.
        self._returning = bool(due) and not (self._returning and new)
        if self._returning or not entries:
            return due[0] if due else None
        rating = current_rating(store)
        skills = theme_ratings(rating_history(store, _RECENT_ATTEMPTS))
        return choose(
            new or list(entries.values()), rating, skills, self.context.random, self._extra
        )
