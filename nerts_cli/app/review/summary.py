"""Three lines for the score sheet, each short enough for one line of it."""

from nerts_cli.app.activity import Context
from nerts_cli.app.frame import clock
from nerts_cli.app.moves import to_type
from nerts_cli.app.review.rounds import reviewed, subjects_of
from nerts_cli.coach.review.rounds import PLAYOUTS, Review, review_round
from nerts_cli.coach.weighing import Thinking
from nerts_cli.coach.words import phrases
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine import COMPILED
from nerts_cli.match.game import GameRecord
from nerts_cli.match.record import RoundRecord
from nerts_cli.training.advising import account_of, pace_was_given

# Line by line nothing runs in the background, so a glance must take a tenth of a second.
_GLANCE_PLAYOUTS = PLAYOUTS // 12
_MORE = "`nerts review` shows more."


def summarise(context: Context, game: int | None, record: GameRecord) -> Thinking[list[str]]:
    """Of the game's last round. Only the full review, made behind a screen, is stored."""
    subject = subjects_of(record, game)[-1]
    if context.on_screen:
        return summary_lines((yield from reviewed(context.store, subject)), subject.played)
    if not COMPILED:  # no glance that is quick enough would beat the noise
        return ["`nerts review` shows what cost you points."]
    glance = yield from review_round(subject.played, subject.totals, _GLANCE_PLAYOUTS)
    return summary_lines(glance, subject.played, rough=True)


def summary_lines(review: Review, played: RoundRecord, rough: bool = False) -> list[str]:
    focus = account_of(review, played).focus()
    verdict = f"Work on {words.name(focus)}." if focus else "Nothing stands out to work on."
    return [_parts(review, played, rough), _worst(review), f"{verdict} {_MORE}"]


def _parts(review: Review, played: RoundRecord, rough: bool) -> str:
    def amount(loss: float, sign: str = "") -> str:
        return words.figure(review.rules, loss, sign)

    speed, about = review.speed.cost, "about " * rough
    parts = [f"Judgement cost {about}{words.amount(review.rules, review.loss)}"]
    if speed.error and not pace_was_given(review, played):
        parts.append(f"speed {'cost' if speed.loss >= 0 else 'gained'} {amount(abs(speed.loss))}")
    return f"{', '.join(parts)}; the deal was worth {amount(review.luck or 0, '+')}."


def _worst(review: Review) -> str:
    if not review.findings:
        return "No move was a clear mistake."
    finding = review.findings[0]
    better, view = finding.better, finding.view
    plan = to_type(better.moves, view) if better.steps else phrases.pausing(better.moves[0])
    cost = words.amount(review.rules, finding.gap.loss)
    return f"At {clock(finding.time_ms)} {words.fault(finding)} cost {cost}: better was {plan}."
