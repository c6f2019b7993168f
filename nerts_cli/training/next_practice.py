"""The one thing to practise next, and the command for it."""

from dataclasses import replace
from typing import NamedTuple

from nerts_cli.coach.review.focus import SPEED, Losses
from nerts_cli.coach.review.rounds import Review
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.words import reviews as words
from nerts_cli.match.auto_level import AUTO
from nerts_cli.match.ladder import rung_at
from nerts_cli.match.record import RoundRecord
from nerts_cli.match.summary import RoundSummary
from nerts_cli.training.puzzles import shipped

MISTAKES_COMMAND = "nerts puzzle mistakes"
SEEING_COMMAND = "nerts puzzle spot"


class NextPractice(NamedTuple):
    """A piece of advice: what to practise, why, and the command to type."""

    name: str
    why: str
    command: str


def pace_was_given(review: Review, played: RoundRecord | RoundSummary) -> bool:
    """Whether the game set the player's pace, so that no practice could have improved it.

    In turn-based play, `auto` and the ladder set both the player's pace and the rivals'.
    """
    by_auto = (played.level, review.speed.pace_ms) == (AUTO.name, AUTO.pace_ms)
    return not played.live and (by_auto or rung_at(played.level) is not None)


def avoidable_losses(review: Review, played: RoundRecord | RoundSummary) -> Losses:
    """The losses of a round that the player could have avoided.

    Speed is left out where the pace was given, and in live `auto`, which quickens the rivals of
    whoever plays well.
    """
    losses = Losses.of(review)
    is_matched = played.live and played.level == AUTO.name
    given = is_matched or pace_was_given(review, played)
    return replace(losses, speed_points=0.0) if given else losses


def practice_for(losses: Losses, has_mistakes: bool) -> NextPractice | None:
    """What to practise for these losses, or None if the reviews found nothing.

    `has_mistakes` says whether any of the player's own mistakes are ready to be practised.
    """
    focus = losses.focus()
    if focus is None:
        return None
    if focus == SPEED or focus is Theme.SCORE:
        command = SEEING_COMMAND
    elif focus in shipped().themes():
        command = drill_command(focus)
    else:
        command = MISTAKES_COMMAND if has_mistakes else "nerts play --coach tutor"
    return NextPractice(words.name(focus), words.lesson(focus), command)


def drill_command(theme: Theme) -> str:
    return f"nerts puzzle drill --theme {theme}"
