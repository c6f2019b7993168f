"""The round just played, from its score sheet: its one lesson, and its review."""

from dataclasses import replace
from typing import NoReturn

from nerts_cli.activities.review.browser import ARROWS, ReviewBrowser
from nerts_cli.activities.review.rounds import GameReview, ReviewedRound, reviewed, subjects_of
from nerts_cli.activities.stats.loading import load_recent_losses
from nerts_cli.coach.review.focus import SPEED
from nerts_cli.coach.review.rounds import Review
from nerts_cli.coach.weighing import Thinking
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine import COMPILED
from nerts_cli.match.record import HOSTED, RoundRecord
from nerts_cli.notation.commands import Refused, Verb
from nerts_cli.store.games import load_whole
from nerts_cli.store.reviews.games import RoundToReview
from nerts_cli.store.saving import SavedGame
from nerts_cli.training.next_practice import avoidable_losses
from nerts_cli.ui.activity import Context
from nerts_cli.ui.frame import Frame, clock

_BACK = Verb.CLOSE.words[0]


class RoundReview(ReviewBrowser):
    keys = ARROWS | {"escape": _BACK}
    meanings = {  # noqa: RUF012
        **ReviewBrowser.meanings,
        Verb.CLOSE: "to the score sheet",
        Verb.PLAY_ON: "only in `nerts review`: play on from here",
        Verb.QUIT: "save and leave",
    }

    def shown(self) -> Frame:
        frame = super().shown()
        keys = (key for key in frame.keys if key[0] not in (_BACK, Verb.PLAY_ON.words[0]))
        return replace(frame, keys=(*keys, Verb.CLOSE.key("score sheet")))


def _refuse_to_play(context: Context, subject: RoundToReview, event: int) -> NoReturn:
    later = "after you quit, `nerts review` can play on from any move."
    if subject.played.level == HOSTED:
        raise Refused(f"This game is still on the table; {later}")
    raise Refused(
        f"This game is still on the table. For this deal again, type `q` and then `retry`; {later}"
    )


def review_last_round(context: Context, saved: SavedGame) -> Thinking[RoundReview]:
    last = yield from _reviewed(context, saved)
    game = load_whole(context.store, saved.id or 0).id
    review = GameReview(game, saved.record.rules, [last], load_recent_losses(context.store))
    return RoundReview(context, review, _refuse_to_play)


def lesson_of_last_round(context: Context, saved: SavedGame) -> Thinking[str]:
    if not (played := saved.record.rounds[-1]).took_part(saved.seat):
        if played.level == HOSTED:
            return "You made no move in this round."
        return "You made no move, so this round counts for nothing in your stats."
    if not (COMPILED or context.on_screen):  # line by line, the player would wait for it
        return "`nerts review` shows what cost you most."
    subject, review = yield from _reviewed(context, saved)
    return lesson(review, subject.played)


def _reviewed(context: Context, saved: SavedGame) -> Thinking[ReviewedRound]:
    subject = subjects_of(saved.record, saved.id, saved.seat)[-1]
    return ReviewedRound(subject, (yield from reviewed(context.store, subject)))


def lesson(review: Review, played: RoundRecord) -> str:
    """Only one, so that the sheet makes one point."""
    is_slow = avoidable_losses(review, played).focus() == SPEED
    if not is_slow and (worst := next(iter(review.findings), None)):
        return f"{words.why(worst)} That was at {clock(worst.time_ms)}."
    if is_slow:
        return f"Speed cost you most: {words.pace([review.speed])}. {words.lesson(SPEED)}"
    if not COMPILED:
        return "A quick look found no large mistake. Smaller ones need the compiled engine."
    return "No single move was a clear mistake."
