"""What the workout says before, between and after its steps."""

from collections.abc import Sequence
from dataclasses import replace

from nerts_cli.activities.play.welcome import stand_ins_for, whose_rules
from nerts_cli.activities.train.round import PlannedRound
from nerts_cli.coach.themes import Theme
from nerts_cli.match.ladder import Rung
from nerts_cli.notation.commands.vocabulary import Key, Verb, enter_key
from nerts_cli.notation.words import counted
from nerts_cli.people.fit import pile_of
from nerts_cli.training.workout.gains import Gain
from nerts_cli.training.workout.steps import Aids, StepKind, Workout, WorkoutStep
from nerts_cli.ui.activity import Context
from nerts_cli.ui.frame import Cell, Frame, Grid, Note, Page

_AIDS = {
    Aids.MARKS: "",
    Aids.SORTING: "No card is marked for you.",
    Aids.NONE: "Nothing is marked or sorted for you, and a move that does not fit costs time.",
}
_OFFER = (
    "Have you a deck of cards? Type `deck` to play this round with real cards, beside the "
    "keyboard. Your choice is kept for the next workouts."
)


def overview(steps: Sequence[WorkoutStep], next_step: WorkoutStep) -> Frame:
    """The list of today's steps, each with its reason."""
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
    """The page that a step ended with, followed by the next step."""
    onward = Note(next_step.why, "coach", f"Next: {next_step.name}.")
    page = replace(page, blocks=(*page.blocks, onward))
    return Frame(page, ("workout",), _place(steps, next_step), _keys(next_step))


def briefing(
    to_play: PlannedRound, steps: Sequence[WorkoutStep], step: WorkoutStep, context: Context
) -> Frame:
    """The page before the round, with its goal and terms."""
    rules, goal, settings = to_play.rules, step.goal, context.settings
    pile = counted(step.cards, f"{rules.pile_name} card")
    terms = f"You have {pile}{', from your real deck' * step.with_deck}. "
    own = f"The rules are {rules.name}{', as in your settings' * ('rules' in settings.chosen)}. "
    terms += whose_rules(rules, settings.rules) or own
    blocks: list[str | Note] = [terms]
    if goal:
        names = stand_ins_for([each.name for each in to_play.setup.rivals])
        is_held = pile_of(step.cards + goal.extra) == step.cards + goal.extra
        rest = "" if is_held else " No pile can be that size, so the stand-in's pace does the rest."
        ahead = f"To be ahead is to have fewer {rules.pile_name} cards left. " * rules.first_out
        aids = "" if step.with_deck else _AIDS[goal.aids]
        blocks = [
            Note(step.why + rest, "good"),
            f"You play {names}. {terms}{ahead}{aids}",
        ]
    if step.focus in list(Theme):
        blocks.append(Note(f"Think of one thing. {Theme(step.focus).lesson}", "coach"))
    if context.on_screen and "deck" not in settings.chosen:
        blocks.append(_OFFER)
    heading = f"Today's goal: finish ahead of {goal.rival}." if goal else "Today's round."
    other = ("keys", "type the moves") if step.with_deck else ("deck", "use real cards")
    keys = (enter_key("deal"), *[other] * context.on_screen, *_keys(step)[1:])
    return Frame(Page(heading, tuple(blocks)), ("workout",), _place(steps, step), keys)


def interrupted(left: Sequence[WorkoutStep]) -> Page:
    """The farewell for a player who leaves with steps still to do."""
    minutes = counted(sum(step.minutes for step in left), "minute")
    return Page(f"Your place is kept. `nerts train` goes on, with about {minutes} to go.")


def ending(
    workout: Workout,
    gains: Sequence[Gain],
    week: Sequence[str],
    streak: int,
    left: Sequence[WorkoutStep],
    rung: Rung | None,
) -> Page:
    """The farewell at the workout's end: the gains, the streak and what to do next."""
    rows, step = (*gains, *_streak(streak)), workout.step(StepKind.ROUND)
    blocks: list[str | Note | Grid] = [Grid(rows)] if rows else []
    if week:
        blocks += [Note("Your week", "strong"), "\n".join(week)]
    elif step and step.focus in list(Theme):
        blocks.append(f"Take this to the table. {Theme(step.focus).lesson}")
    if (practice := workout.step(StepKind.PRACTICE)) and practice.done and not practice.items:
        blocks.append("There was no time for the last step. `nerts puzzle drill` has more puzzles.")
    if left:
        blocks.append(f"`nerts train` offers the {counted(len(left), 'step')} left over.")
    heading = "That is today's workout." if left else "Today's workout is done."
    return Page(heading, (*blocks, _onward(rung)))


def graduation(streak: int, rung: Rung | None) -> Page:
    """The farewell of a newcomer's workout, which has only the lessons."""
    standing = [Grid(_streak(streak))] if streak else []
    return Page(
        "You know the game, and the habits that win it.",
        (*standing, "There is a new workout each day.", _onward(rung)),
    )


def _streak(days: int) -> tuple[Gain, ...]:
    return (Gain("Streak", counted(days, "day")),) if days else ()


def _onward(rung: Rung | None) -> str:
    """Suggests what to do next. A player who keeps score of real games has no `rung` to try."""
    if not rung:
        return "At your next real game, keep score with `nerts score`."
    return f"For a match now, `nerts play --ladder` has rung {rung.number}, {rung.name}."


def _place(steps: Sequence[WorkoutStep], step: WorkoutStep) -> str:
    return f"next: step {steps.index(step) + 1} of {len(steps)}" if len(steps) > 1 else ""


def _keys(step: WorkoutStep) -> tuple[Key, ...]:
    skip = "I know the game" if step.kind is StepKind.LESSONS and not step.items else "this step"
    return enter_key("start"), Verb.SKIP.key(skip), Verb.QUIT.key("for now")
