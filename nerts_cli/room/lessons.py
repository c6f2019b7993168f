"""Works out the lesson that a phone shows after a round. A terminal works out its own."""

from collections import deque
from typing import TYPE_CHECKING

from msgspec import Struct

from nerts_cli.coach.weighing import Thinking
from nerts_cli.notation.cards import format_card
from nerts_cli.room import messages
from nerts_cli.room.hosted_round import HostedRound
from nerts_cli.room.sent_cards import foundations_of, layout_of
from nerts_cli.store.encoding import encode_move
from nerts_cli.ui.activity import Jobs

if TYPE_CHECKING:
    from nerts_cli.coach.review.findings import Finding


class PicturedHand(Struct, frozen=True):
    """One player's cards in a lesson's picture."""

    name: str
    cards: messages.SentLayout
    named: list[str]  # the cards that the lesson names


class PhoneLesson(Struct, frozen=True):
    """A lesson's sentences and, if it is about one move, the cards as they lay then."""

    sentences: list[str]
    sides: list[PicturedHand] = []  # the player's, and then any rival's that it speaks of
    foundations: list[messages.SentFoundation] = []
    better: list[str] = []  # the moves that would have been better


_WORKING = PhoneLesson(["Looking back over your round…"])


class PhoneLessons:
    """The last round's lessons by seat, worked out a slice at a time until the next countdown."""

    def __init__(self) -> None:
        self.jobs: Jobs = deque()
        self._hosted: HostedRound | None = None
        self._lessons: dict[int, PhoneLesson] = {}

    def of(self, hosted: HostedRound, seat: int) -> PhoneLesson:
        """Returns a seat's lesson for a finished round, or a placeholder until it is ready."""
        if hosted is not self._hosted:
            self._hosted, self._lessons = hosted, {}
            self.jobs.clear()
        if seat not in self._lessons:
            self._lessons[seat] = _WORKING
            self.jobs.append(self._teach(hosted, seat))
        return self._lessons[seat]

    def think(self) -> bool:
        """Does a slice of the work, and returns whether that finished a lesson."""
        if finished := bool(self.jobs and next(self.jobs[0], True)):
            self.jobs.popleft()
        return finished

    def _teach(self, hosted: HostedRound, seat: int) -> Thinking[None]:
        self._lessons[seat] = yield from _lesson(hosted, seat)


def _lesson(hosted: HostedRound, seat: int) -> Thinking[PhoneLesson]:
    """Teaches the costliest mistake, even where speed cost more, since a mistake can be shown."""
    # Imported here, because the review is not needed until a round is over.
    from nerts_cli.coach.review.rounds import review_round
    from nerts_cli.coach.words import reviews as words

    if not (played := hosted.round.record).took_part(seat):
        return PhoneLesson(["You made no move of your own in this round."])
    review = yield from review_round(played, seat, hosted.game.record.opening_totals)
    if review.findings:
        return pictured(review.findings[0])
    others = " for the others" if review.speed.rivals_pace_ms else ""
    pace = f"You took {words.pace([review.speed])}{others}."
    return PhoneLesson(["No move of yours was a clear mistake.", pace])


def pictured(finding: "Finding") -> PhoneLesson:
    """Turns a finding of the review into a lesson with a picture."""
    from nerts_cli.coach.words.reviews import explain

    explained, view = explain(finding), finding.view
    sides = [
        PicturedHand(hand.name, layout_of(hand), named)
        for at, hand in enumerate(view.hands)
        if (named := sorted(format_card(card) for own, card in explained.cards if own == at))
        or not at
    ]
    better = [encode_move(move) for move in finding.better.moves]
    return PhoneLesson(explained.lines, sides, foundations_of(view), better)
