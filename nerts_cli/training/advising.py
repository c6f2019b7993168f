"""The one thing to practise next, and the command for it."""

from typing import NamedTuple

from nerts_cli.coach.review import words
from nerts_cli.coach.review.focus import SPEED, Account
from nerts_cli.coach.themes import Theme
from nerts_cli.training.puzzles import shipped


class Exercise(NamedTuple):
    name: str
    why: str
    command: str


def exercise_for(account: Account, has_mistakes: bool) -> Exercise | None:
    """None where the reviews found nothing. `has_mistakes`: some are ready to be practised."""
    focus = account.focus()
    if focus is None:
        return None
    if focus == SPEED:
        command = "nerts puzzle spot"
    elif focus in shipped().themes():
        command = drill_command(focus)
    else:
        command = "nerts puzzle mistakes" if has_mistakes else "nerts play --coach tutor"
    return Exercise(words.name(focus), words.lesson(focus), command)


def drill_command(theme: Theme) -> str:
    return f"nerts puzzle drill --theme {theme}"
