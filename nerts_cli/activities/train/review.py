"""The one lesson of the workout's round, shown on the cards."""

from collections import deque
from collections.abc import Iterator
from enum import Enum, auto

from nerts_cli.activities.review.pages import finding_notes
from nerts_cli.activities.review.rounds import reviewed
from nerts_cli.coach.words import reviews as words
from nerts_cli.notation.commands.vocabulary import Key, Verb, enter_key
from nerts_cli.store.reviews.games import RoundToReview
from nerts_cli.ui.activity import Activity, Context, Jobs
from nerts_cli.ui.frame import Frame, Page, clock
from nerts_cli.ui.scene import Scene


class WorkoutReviewState(Enum):
    THINKING = auto()
    SHOWN = auto()


class WorkoutReview(Activity):
    """Reviews the workout's round and shows its first finding, or ends if there is none."""

    state: WorkoutReviewState
    about = "The moment of your round that has most to teach. `nerts review` has the others."

    def __init__(self, context: Context, to_review: RoundToReview) -> None:
        super().__init__(context)
        self._to_review, self._jobs = to_review, deque([self._look_back()])
        self.go(WorkoutReviewState.THINKING)

    @property
    def finished(self) -> bool:
        return self.state is WorkoutReviewState.SHOWN

    def shown(self) -> Frame:
        title, keys = ("the round's lesson",), (enter_key("go on"), Verb.QUIT.key())
        if self.state is WorkoutReviewState.THINKING or self.done:
            return Frame(Page("Looking back over the round…"), title, keys=keys[1:])
        # This is shown even if speed cost more: the score sheet said so, and no card can show it.
        finding = self._review.findings[0]
        scene = Scene(finding.view, hinted=finding.better.moves, wrong=finding.played.moves)
        title_at = (*title, clock(finding.time_ms))
        return Frame(scene, title_at, words.label(finding), keys, finding_notes(finding))

    def enter(self) -> None:
        if self.finished:
            self.quit()

    def wanted(self) -> str:
        return "Press Enter to go on."

    def help_lines(self) -> tuple[Key, ...]:
        return (enter_key("go on"),)

    @property
    def enter_is_costly(self) -> bool:
        return True

    def jobs(self) -> Jobs:
        return self._jobs

    def _look_back(self) -> Iterator[None]:
        self._review = yield from reviewed(self.store, self._to_review)
        self.go(WorkoutReviewState.SHOWN, retell=True)
        self.done |= not self._review.findings
