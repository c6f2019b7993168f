"""Looking back over a round from its score sheet: the one lesson, and the review on request.

Both are handed in, since the review is built on the game and is not needed for its first frame.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import TypeAlias

from nerts_cli.app.activity import Activity, Context, Jobs
from nerts_cli.app.frame import Note
from nerts_cli.match.game import GameRecord
from nerts_cli.store.games import SavedGame

# Works in slices on a game's last round, and returns its lesson.
Reviewer: TypeAlias = Callable[
    [Context, int | None, GameRecord], Generator[None, None, Sequence[str]]
]
# The same, but it returns the round's review, and is also given the way to quit the game.
Opener: TypeAlias = Callable[
    [Context, int | None, GameRecord, Callable[[], None]], Generator[None, None, Activity]
]


class Lookback:
    def __init__(self, context: Context, saved: SavedGame, reviewer: Reviewer | None) -> None:
        self._context, self._saved = context, saved
        self.lesson = _lesson("looking back over the round…") if reviewer else None
        self.review: Activity | None = None  # once it is ready, until it is closed
        self.jobs: Jobs = deque([self._find_lesson(reviewer)] if reviewer else ())
        self._opening = False

    def open_review(self, opener: Opener, leave: Callable[[], None]) -> None:
        if not self._opening:
            self._opening = True
            self.jobs.append(self._open(opener, leave))

    def _find_lesson(self, reviewer: Reviewer) -> Iterator[None]:
        lines = yield from reviewer(self._context, self._saved.id, self._saved.record)
        self.lesson = _lesson(lines[0])

    def _open(self, opener: Opener, leave: Callable[[], None]) -> Iterator[None]:
        self.review = yield from opener(self._context, self._saved.id, self._saved.record, leave)
        self._opening = False


def _lesson(words: str) -> Note:
    return Note(words, "coach", "Lesson:")
