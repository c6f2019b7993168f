"""The lesson on a score sheet, and the review that opens from it, at any kind of table.

The review is slow to import and is not needed until a round is over, so its imports wait.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from typing import TypeAlias

from nerts_cli.store.saving import SavedGame
from nerts_cli.ui.activity import Activity, Context, Jobs

# Works in slices on a game's last round, and returns its lesson.
Reviewer: TypeAlias = Callable[[Context, SavedGame], Generator[None, None, str]]


def sum_up(context: Context, saved: SavedGame) -> Generator[None, None, str]:
    """The usual `Reviewer`."""
    from nerts_cli.activities.review.last_round import lesson_of_last_round

    return lesson_of_last_round(context, saved)


class SheetReview:
    """Looks back over the round on one score sheet, as background `jobs` of that screen."""

    def __init__(self, screen: Activity) -> None:
        self._screen = screen
        self.lesson = ""
        self.jobs: Jobs = deque()

    def find_lesson(self, saved: SavedGame, reviewer: Reviewer = sum_up) -> None:
        self.lesson = "looking back over the round…"
        self.jobs.append(self._find_lesson(saved, reviewer))

    def open(self, saved: SavedGame) -> None:
        self.jobs.append(self._open(saved))

    def _find_lesson(self, saved: SavedGame, reviewer: Reviewer) -> Iterator[None]:
        self.lesson = yield from reviewer(self._screen.context, saved)

    def _open(self, saved: SavedGame) -> Iterator[None]:
        from nerts_cli.activities.review.last_round import review_last_round

        review = yield from review_last_round(self._screen.context, saved)
        self._screen.open(review, self._come_back)

    def _come_back(self, review: Activity) -> None:
        self.jobs.clear()  # it may have been asked for twice
        if review.left:
            self._screen.leave()
