"""What the workout says before, between and after its steps."""

from collections.abc import Sequence
from dataclasses import replace

from nerts_cli.app.frame import Cell, Frame, Grid, Note, Page
from nerts_cli.coach.themes import Theme
from nerts_cli.match.ladder import Rung
from nerts_cli.notation.commands.vocabulary import Key, Verb, enter_key
from nerts_cli.notation.words import counted
from nerts_cli.training.workout.gains import Gain
from nerts_cli.training.workout.steps import StepKind, Workout, WorkoutStep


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


def ending(
    workout: Workout,
    gains: Sequence[Gain],
    week: Sequence[str],
    streak: int,
    left: Sequence[WorkoutStep],
    rung: Rung,
) -> Page:
    rows, step = (*gains, *_streak(streak)), workout.step(StepKind.ROUND)
    blocks: list[str | Note | Grid] = [Grid(rows)] if rows else []
    if week:
        blocks += [Note("What has changed since last week", "strong"), "\n".join(week)]
    elif step and step.focus in list(Theme):
        blocks.append(f"Take this to the table. {Theme(step.focus).lesson}")
    if (practice := workout.step(StepKind.MISTAKES)) and practice.done and not practice.items:
        blocks.append("Your ten minutes are up. `nerts puzzle drill` has more puzzles.")
    if left:
        blocks.append(f"`nerts train` offers the {counted(len(left), 'step')} left over.")
    heading = "That is today's workout." if left else "Today's workout is done."
    return Page(heading, (*blocks, _onward(rung)))


def graduation(streak: int, rung: Rung) -> Page:
    standing = [Grid(_streak(streak))] if streak else []
    return Page(
        "You know the game, and the habits that win it.",
        (*standing, "There is a new workout each day.", _onward(rung)),
    )


def _streak(days: int) -> tuple[Gain, ...]:
    return (Gain("Streak", counted(days, "day")),) if days else ()


def _onward(rung: Rung) -> str:
    return f"For a match now, `nerts play --ladder` has rung {rung.number}, {rung.name}."


def _place(steps: Sequence[WorkoutStep], step: WorkoutStep) -> str:
    return f"next: step {steps.index(step) + 1} of {len(steps)}" if len(steps) > 1 else ""


def _keys(step: WorkoutStep) -> tuple[Key, ...]:
    skip = "I know the game" if step.kind is StepKind.LESSONS and not step.items else "this step"
    start = {StepKind.ROUND: "deal"}.get(step.kind, "start")
    return enter_key(start), Verb.SKIP.key(skip), Verb.QUIT.key("for now")
