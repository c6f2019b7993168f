"""The review of the round just played, opened from its score sheet."""

from dataclasses import replace
from typing import NoReturn

from nerts_cli.app.activity import Context
from nerts_cli.app.frame import Frame
from nerts_cli.app.review.browser import ARROWS, Browser
from nerts_cli.app.review.rounds import GameReview, Reviewed, reviewed, subjects_of
from nerts_cli.coach.weighing import Thinking
from nerts_cli.match.game import GameRecord
from nerts_cli.notation.commands import Refused, Verb
from nerts_cli.store.records import OWN_SEAT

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


def _refuse_to_play(*_: object) -> NoReturn:
    raise Refused(
        "This game is still on the table. For this deal again, type `q` and then `retry`; "
        "after you quit, `nerts review` can play on from any move."
    )


def review_last_round(
    context: Context, game: int | None, record: GameRecord
) -> Thinking[RoundReview]:
    subject = subjects_of(record, game, OWN_SEAT)[-1]
    review = yield from reviewed(context.store, subject)
    alone = GameReview(game or 0, record.rules, [Reviewed(subject, review)])
    return RoundReview(context, alone, _refuse_to_play)
