"""Each seat's lesson, with its picture, for phones. A terminal works out its own."""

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
    """One player's cards in a picture."""

    name: str
    cards: messages.SentLayout
    named: list[str]  # by the lesson


class PhoneLesson(Struct, frozen=True):
    """With the cards as they lay, where it is about one move."""

    sentences: list[str]
    sides: list[PicturedHand] = []  # the player's, and then any rival's that it speaks of
    foundations: list[messages.SentFoundation] = []
    better: list[str] = []  # moves


_WORKING = PhoneLesson(["Looking back over your round…"])


class PhoneLessons:
    """They are worked out a slice at a time, and only until the next deal is on its way."""

    def __init__(self) -> None:
        self.jobs: Jobs = deque()
        self._play: HostedRound | None = None
        self._lessons: dict[int, PhoneLesson] = {}

    def of(self, play: HostedRound, seat: int) -> PhoneLesson:
        """For a round that is over."""
        if play is not self._play:
            self._play, self._lessons = play, {}
            self.jobs.clear()
        if seat not in self._lessons:
            self._lessons[seat] = _WORKING
            self.jobs.append(self._teach(play, seat))
        return self._lessons[seat]

    def think(self) -> bool:
        """Does a slice, and says whether that finished a lesson."""
        if finished := bool(self.jobs and next(self.jobs[0], True)):
            self.jobs.popleft()
        return finished

    def _teach(self, play: HostedRound, seat: int) -> Thinking[None]:
        self._lessons[seat] = yield from _lesson(play, seat)


def _lesson(play: HostedRound, seat: int) -> Thinking[PhoneLesson]:
    """The costliest mistake, even where speed cost more: this one can be shown."""
    # Imported here, because the review is not needed until a round is over.
    from nerts_cli.coach.review.rounds import review_round
    from nerts_cli.coach.words import reviews as words

    if not (played := play.round.record).took_part(seat):
        return PhoneLesson(["You made no move of your own in this round."])
    review = yield from review_round(played, seat, play.game.record.opening_totals)
    if review.findings:
        return pictured(review.findings[0])
    others = " for the others" if review.speed.rivals_pace_ms else ""
    pace = f"You took {words.pace([review.speed])}{others}."
    return PhoneLesson(["No move of yours was a clear mistake.", pace])


def pictured(finding: "Finding") -> PhoneLesson:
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
