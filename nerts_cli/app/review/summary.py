"""A round's one lesson, in cards."""

from nerts_cli.app.frame import clock
from nerts_cli.coach.review.focus import SPEED
from nerts_cli.coach.review.rounds import Review
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine import COMPILED
from nerts_cli.match.record import RoundRecord
from nerts_cli.training.advising import account_of


def lesson(review: Review, played: RoundRecord) -> str:
    """Only one, so that the sheet makes one point."""
    is_slow = account_of(review, played).focus() == SPEED
    if not is_slow and (worst := next(iter(review.findings), None)):
        return f"{words.why(worst)} That was at {clock(worst.time_ms)}."
    if is_slow:
        return f"Speed cost you most: {words.pace([review.speed])}. {words.lesson(SPEED)}"
    if not COMPILED:
        return "A quick look found no large mistake. Smaller ones need the compiled engine."
    return "No single move was a clear mistake."
