"""`nerts puzzle drill`: new puzzles near the player's rating, alternating with missed ones."""

from collections.abc import Container, Iterator, Mapping

from nerts_cli.activities.puzzle.mistakes import MixedSeries, coming_back
from nerts_cli.coach.themes import Theme
from nerts_cli.store.progress import (
    current_rating,
    rating_history,
    save_waiting,
    seen_puzzles,
    waiting_puzzle,
)
from nerts_cli.training.attempts import Outcome
from nerts_cli.training.drill import draw, find_theme
from nerts_cli.training.puzzles import CatalogueEntry, Puzzle, coming, shipped
from nerts_cli.training.rating import theme_ratings
from nerts_cli.training.stats import WINDOW_ATTEMPTS
from nerts_cli.ui.activity import Context
from nerts_cli.ui.frame import Page


class Drill(MixedSeries):
    """The series of a drill, which goes on until the player quits or the puzzles run out."""

    def __init__(
        self, context: Context, theme: str | None = None, extra: Mapping[Theme, float] | None = None
    ) -> None:
        """Starts a drill, on one `theme` if given. `extra` multiplies the odds of its themes."""
        self._theme = None if theme is None else find_theme(theme, shipped().themes())
        self._extra, self._name = extra, f"drill {self._theme or ''}".strip()
        self._ran_out = False
        super().__init__(context, "drill", self._serve())

    def title(self, puzzle: Puzzle) -> tuple[str, ...]:
        theme = f": {self._theme}" if self._theme else ""
        return self.titled(f"drill {self.number}{theme}", puzzle)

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
        again = (p for p in coming_back(self.context) if self._theme in (None, *p.themes))
        served: set[str] = set()
        # Otherwise quitting would swap a hard puzzle for another, at no cost.
        waiting = waiting_puzzle(self.store, self._name)
        while True:
            if not waiting and (old := next((p for p in again if p.id not in served), None)):
                served.add(old.id)
                save_waiting(self.store, self._name, None)
                yield old
            entries = fresh_puzzles(self.context, self._theme, self._extra, served)
            if not entries:
                break
            entry, waiting = next((e for e in entries if e.id == waiting), entries[0]), ""
            served.add(entry.id)
            save_waiting(self.store, self._name, entry.id)
            yield entry.load()
        self._ran_out = True


def fresh_puzzles(
    context: Context,
    theme: Theme | None = None,
    extra: Mapping[Theme, float] | None = None,
    without: Container[str] = (),
) -> list[CatalogueEntry]:
    """The unseen puzzles, in the order in which to serve them. Once all are seen, any will do."""
    store = context.store
    entries = shipped().select(theme=theme, without=coming(context.now().date()))
    entries, seen = [entry for entry in entries if entry.id not in without], seen_puzzles(store)
    new = [entry for entry in entries if entry.id not in seen]
    skills = theme_ratings(rating_history(store, WINDOW_ATTEMPTS))
    return draw(new or entries, current_rating(store), skills, context.random, extra)
