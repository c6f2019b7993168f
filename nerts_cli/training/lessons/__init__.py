"""The course of `nerts learn`.

- `basics`: the lessons that teach the rules
- `tactics`: the lessons that teach how to win
- `exercise`: what a lesson is made of, and how an exercise is played
- `card`: the strategy guide, cut down to one screen
"""

from nerts_cli.coach.themes import Theme
from nerts_cli.errors import InputError
from nerts_cli.notation.words import did_you_mean, listed, quote
from nerts_cli.training.lessons import basics, tactics
from nerts_cli.training.lessons.exercise import Exercise, ExerciseInPlay, Lesson, Slip

__all__ = [
    "CARD",
    "LESSONS",
    "STRATEGY",
    "Exercise",
    "ExerciseInPlay",
    "Lesson",
    "Slip",
    "find_lesson",
    "lesson_on",
]

LESSONS = (*basics.LESSONS, *tactics.LESSONS)
CARD, STRATEGY = "card", "strategy"  # pages to read, which `nerts learn` offers beside the lessons
_TEACHES = {
    "nerts-first": (Theme.NERTS_FIRST,),
    "spaces": (Theme.MERGE, Theme.PLAY_OUT, Theme.SPLIT, Theme.SAVE_SPACE),
    "waste": (Theme.BRIDGE, Theme.BUILD, Theme.TURN),
    "racing": (Theme.RACE, Theme.SCORE),
    "calling": (Theme.CALL,),
    "lone-card": (Theme.NO_BURY,),
}


def lesson_on(theme: Theme) -> Lesson | None:
    """The lesson that teaches `theme`, if there is one."""
    return next((each for each in LESSONS if theme in _TEACHES.get(each.name, ())), None)


def find_lesson(name: str) -> Lesson:
    """Finds a lesson by its name or number."""
    for number, lesson in enumerate(LESSONS, 1):
        if name.strip().lower() in (lesson.name, str(number)):
            return lesson
    names = [*(lesson.name for lesson in LESSONS), CARD, STRATEGY]
    raise InputError(
        f"There is no lesson {quote(name)}.{did_you_mean(name, names)}\n"
        f"Give a number from 1 to {len(LESSONS)}, or {listed(names, 'or')}."
    )
