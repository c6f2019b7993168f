"""The round just played, from its score sheet: its one lesson, and its review."""

from dataclasses import replace
from typing import NoReturn

from nerts_cli.app.activity import Context
from nerts_cli.app.frame import Frame
from nerts_cli.app.review.browser import ARROWS, Browser
from nerts_cli.app.review.rounds import GameReview, Reviewed, reviewed, subjects_of
from nerts_cli.app.review.summary import lesson
from nerts_cli.app.stats.loading import load_account
from nerts_cli.coach.weighing import Thinking
from nerts_cli.engine import COMPILED
from nerts_cli.match.record import HOSTED
from nerts_cli.notation.commands import Refused, Verb
from nerts_cli.store.games import load_whole
from nerts_cli.store.reviews.games import Subject
from nerts_cli.store.saving import SavedGame

_BACK = Verb.CLOSE.words[0]


class RoundReview(Browser):
    keys = ARROWS | {"escape": _BACK}
    meanings = {  # noqa: RUF012
        **Browser.meanings,
        Verb.CLOSE: "to the score sheet",
        Verb.PLAY_ON: "only in `nerts review`: play on from here",
        Verb.QUIT: "save and leave",
    }

    def shown(self) -> Frame:
        frame = super().shown()
        keys = (key for key in frame.keys if key[0] not in (_BACK, Verb.PLAY_ON.words[0]))
        return replace(frame, keys=(*keys, Verb.CLOSE.key("score sheet")))


def _refuse_to_play(context: Context, subject: Subject, event: int) -> NoReturn:
    later = "after you quit, `nerts review` can play on from any move."
    if subject.played.level == HOSTED:
        raise Refused(f"This game is still on the table; {later}")
    raise Refused(
        f"This game is still on the table. For this deal again, type `q` and then `retry`; {later}"
    )


def review_last_round(context: Context, saved: SavedGame) -> Thinking[RoundReview]:
    last = yield from _reviewed(context, saved)
    game = load_whole(context.store, saved.id or 0).id
    review = GameReview(game, saved.record.rules, [last], load_account(context.store))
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


def _reviewed(context: Context, saved: SavedGame) -> Thinking[Reviewed]:
    subject = subjects_of(saved.record, saved.id, saved.seat)[-1]
    return Reviewed(subject, (yield from reviewed(context.store, subject)))
