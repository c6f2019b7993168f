"""Puzzles that do not depend on the catalogue, and a context whose clock a test sets."""

from datetime import UTC, datetime, time, timedelta
from random import Random

from nerts_cli.coach.themes import Theme
from nerts_cli.notation.commands import format_plan
from nerts_cli.store.database import open_store
from nerts_cli.store.settings import Settings
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.screen import draw_frame, draw_notes
from nerts_cli.training.puzzles import Choice, Combination, Judgement, RightPlay, shipped
from nerts_cli.training.puzzles.wrong_moves import Buries, Misses, Spoils
from nerts_cli.ui.activity import Context
from nerts_cli.ui.frame import HEIGHT, read_page
from tests.tables import cards, moves_of, view_of


class Clock:
    """Noon on a day of the pinned schedule, until `now` is set."""

    def __init__(self, day=2):
        self.now = datetime.combine(shipped().schedule.first + timedelta(day), time(12), UTC)

    def __call__(self):
        self.now += timedelta(microseconds=1)
        return self.now


def context_at(clock=None, on_screen=True, seed=0):
    return Context(open_store(), Settings(), on_screen, clock or Clock(), Random(seed))


def combination(name="c1", rating=1000, themes=(Theme.MERGE,)):
    """A merge frees K♦, and Q♠ follows it. 4♥ from the waste can waste the space."""
    view = view_of("nerts: KD QS +8; waste: 4H +8; piles: 6S 5D / JC / TC / 8C 7H")
    solution = tuple(moves_of("14, n1, n1", view))
    return Combination(id=name, themes=themes, rating=rating, view=view, goal=2, solution=solution)


def judgement(empty=False):
    view = view_of(
        "foundations: 5H; nerts: KD +8; waste: 2C +8; piles: 6S 5D / JC / TC / 7H; rivals: 3;"
        "[rival]; nerts: 6H +8",
    )
    choices = (
        Choice(tuple(moves_of("14, n1", view)), 0.0 if empty else 1.5, 0.1, True),
        Choice(tuple(moves_of("turn", view)), 1.5 if empty else 0.0, 0.1, False, *cards("6S")),
    )
    return Judgement(
        id="j1",
        themes=(Theme.KEEP_PILES, Theme.MERGE),
        rating=1200,
        view=view,
        choices=choices,
        best=choices[0].plan if empty else (),
        lesson=RightPlay.EMPTY if empty else RightPlay.KEEP,
        wrong_moves=(Misses(), Spoils()) if empty else (Buries(*cards("7H")),),
    )


def answer(puzzle):
    """A line that solves any puzzle."""
    if isinstance(puzzle, Combination):
        return ", ".join(format_plan(puzzle.solution, puzzle.view))
    turn = ["turn"] * (puzzle.lesson is RightPlay.KEEP)
    return ", ".join(format_plan(puzzle.best, puzzle.view) + turn)


def enter(activity, *lines):
    """Types the lines, and returns what is then written under the table."""
    for line in lines:
        activity.submit(line)
    frame = activity.frame()
    return " ".join(map(str, (*frame.prompt, *frame.notes)))


def screen(activity):
    """The 80×24 screen, which must have room for every note."""
    frame = activity.frame()
    lines = [line.plain for line in draw_frame(frame, Look(), HEIGHT)]
    assert len(lines) < HEIGHT
    assert all(note.plain in lines for note in draw_notes((*frame.prompt, *frame.notes), Look()))
    return "\n".join(lines)


def farewell(activity):
    return " ".join(read_page(activity.farewell()))
