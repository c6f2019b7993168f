"""For the score sheet: the round's one lesson, in cards."""

from nerts_cli.app.activity import Context
from nerts_cli.app.frame import clock
from nerts_cli.app.review.rounds import reviewed, subjects_of
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.review.focus import SPEED
from nerts_cli.coach.review.rounds import PLAYOUTS, Review, review_round
from nerts_cli.coach.weighing import Thinking
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine import COMPILED
from nerts_cli.match.game import GameRecord
from nerts_cli.match.record import RoundRecord
from nerts_cli.store.records import OWN_SEAT
from nerts_cli.training.advising import account_of

# Line by line nothing runs in the background, so a glance must be brief.
_GLANCE_PLAYOUTS = PLAYOUTS // 12


def summarise(context: Context, game: int | None, record: GameRecord) -> Thinking[list[str]]:
    """Of the game's last round. Only the full review, made behind a screen, is stored."""
    subject = subjects_of(record, game, OWN_SEAT)[-1]
    if context.on_screen:
        return [lesson((yield from reviewed(context.store, subject)), subject.played)]
    if not COMPILED:  # no glance that is quick enough would beat the noise
        return ["`nerts review` shows what cost you most."]
    glance = yield from review_round(subject.played, subject.seat, subject.totals, _GLANCE_PLAYOUTS)
    return [lesson(glance, subject.played)]


def lesson(review: Review, played: RoundRecord) -> str:
    """Only one, so that the sheet makes one point."""
    if worst := key_finding(review, played):
        return f"At {clock(worst.time_ms)}, {words.fault(worst)}. {words.why(worst)}"
    if account_of(review, played).focus() == SPEED:
        return f"Speed cost you most: {words.pace([review.speed])}. {words.lesson(SPEED)}"
    return "No single move was a clear mistake."


def key_finding(review: Review, played: RoundRecord) -> Finding | None:
    """The costliest case of what to work on, unless that is speed."""
    focus = account_of(review, played).focus()
    cases = [each for each in review.findings if each.theme == focus]
    return None if focus == SPEED else next(iter(cases or review.findings), None)
