"""What the workout says before, between and after its steps."""

from collections.abc import Sequence
from dataclasses import replace

from nerts_cli.app.frame import Cell, Frame, Grid, Note, Page
from nerts_cli.match.ladder import Rung
from nerts_cli.notation.commands.vocabulary import Key, Verb, enter_key
from nerts_cli.notation.words import counted
from nerts_cli.training.workout.gains import Gain
from nerts_cli.training.workout.steps import StepKind, WorkoutStep


def overview(steps: Sequence[WorkoutStep], next_step: WorkoutStep) -> Frame:
    rows: list[tuple[Cell, ...]] = []
    sentences = []
    for number, step in enumerate(steps, 1):
        tone = "good" if step.done else "strong" if step is next_step else "plain"
        state = "done" if step.done else f"{step.minutes} min"
        rows += [(str(number), Note(f"{step.name} ({state})", tone)), ("", Note(step.why, "muted"))]
        sentences.append(f"{number}. {step.name}. {'Done.' if step.done else step.why}")
    minutes = counted(sum(step.minutes for step in steps if not step.done), "minute")
    left = " to go" if any(step.done for step in steps) else ""
    page = Page(
        f"Today's workout: about {minutes}{left}.", (Grid(tuple(rows), sentences=tuple(sentences)),)
    )
    return Frame(page, ("workout",), _place(steps, next_step), _keys(next_step))


def result(page: Page, steps: Sequence[WorkoutStep], next_step: WorkoutStep) -> Frame:
    onward = Note(next_step.why, "coach", f"Next: {next_step.name}.")
    page = replace(page, blocks=(*page.blocks, onward))
    return Frame(page, ("workout",), _place(steps, next_step), _keys(next_step))


def interrupted(left: Sequence[WorkoutStep]) -> Page:
    minutes = counted(sum(step.minutes for step in left), "minute")
    return Page(f"Your place is kept. `nerts train` goes on, with about {minutes} to go.")


def ending(gains: Sequence[Gain], streak: int, left: Sequence[WorkoutStep], rung: Rung) -> Page:
    rows = [*gains, *_streak(streak)]
    level = "No figure moved today, which is usual. `nerts stats` shows the longer run."
    blocks: tuple[str | Grid, ...] = (
        *([Grid(tuple(rows))] if rows else []),
        *([] if gains else [level]),
        *([f"`nerts train` offers the {counted(len(left), 'step')} left over."] if left else []),
        _onward(rung),
    )
    heading = "That is today's workout." if left else "Today's workout is done."
    return Page(f"{heading} This improved:" if gains else heading, blocks)


def graduation(streak: int, rung: Rung) -> Page:
    standing = [Grid(_streak(streak))] if streak else []
    return Page("You know the game, and the habits that win it.", (*standing, _onward(rung)))


def _streak(days: int) -> tuple[Gain, ...]:
    return (Gain("Streak", counted(days, "day")),) if days else ()


def _onward(rung: Rung) -> str:
    return (
        "There is a new workout each day. For a match now, "
        f"`nerts play --ladder` has rung {rung.number}, {rung.name}."
    )


def _place(steps: Sequence[WorkoutStep], step: WorkoutStep) -> str:
    return f"next: step {steps.index(step) + 1} of {len(steps)}" if len(steps) > 1 else ""


def _keys(step: WorkoutStep) -> tuple[Key, ...]:
    skip = "I know the game" if step.kind is StepKind.LESSONS else "this step"
    start = {StepKind.ROUND: "deal"}.get(step.kind, "start")
    return enter_key(start), Verb.SKIP.key(skip), Verb.QUIT.key("for now")
