"""The list of lessons, and the last word."""

from collections.abc import Container

from nerts_cli.training.lessons import LESSONS, STRATEGY, Lesson
from nerts_cli.ui.page import Grid, Page


def contents(finished: Container[str], coming: Lesson) -> Page:
    rows = tuple(
        (str(n), each.title, "up next" if each is coming else "done" * (each.name in finished))
        for n, each in enumerate(LESSONS, 1)
    )
    about = "You play each lesson on the game's own table. There is no clock, and no way to lose."
    return Page("Learn Nerts in ten minutes.", (about, Grid(rows)))


def graduation() -> Page:
    habits = (
        ("1", "Take a foundation place that a rival wants too"),
        ("2", "Otherwise play the Nerts card first"),
        ("3", "If it is stuck, make it a space: merge, or play a pile out"),
        ("4", "Build a waste card only toward the Nerts card or a merge"),
        ("5", "With the Nerts pile empty, take the points in hand and call"),
    )
    onward = (
        ("nerts play", "race three rivals; ? gives a hint at any time"),
        ("nerts puzzle", "today's three puzzles"),
        (f"nerts learn {STRATEGY}", "what each habit is worth"),
    )
    return Page("You can play Nerts. These habits win it:", (Grid(habits), Grid(onward)))
