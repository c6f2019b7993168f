"""Goes through the steps of today's workout, each as a guest on the one screen."""

from enum import Enum, auto

from nerts_cli.app.activity import Activity, Context, Verbs
from nerts_cli.app.frame import Frame, Page
from nerts_cli.app.host import Host
from nerts_cli.app.lessons import Course
from nerts_cli.app.puzzles.daily import Daily
from nerts_cli.app.review.rounds import subjects_of
from nerts_cli.app.seeing.drill import Drilling, seeing_drill
from nerts_cli.app.workout import pages
from nerts_cli.app.workout.lesson import RoundLesson
from nerts_cli.app.workout.repeats import Repeats
from nerts_cli.app.workout.round import WorkoutRound
from nerts_cli.app.workout.today import gains_of, plan_today, todays_workout
from nerts_cli.coach.patterns import Pattern
from nerts_cli.errors import InputError
from nerts_cli.notation.commands import Refused, Verb
from nerts_cli.notation.commands.vocabulary import Key, enter_key
from nerts_cli.store.games import game_with_seed, load_game
from nerts_cli.store.ladder import next_rung
from nerts_cli.store.progress import current_streak, load_workout, save_workout
from nerts_cli.store.records import OWN_SEAT
from nerts_cli.store.reviews.games import Subject
from nerts_cli.training.workout.steps import StepKind, WorkoutStep


class State(Enum):
    STEPS = auto()  # they are listed
    RESULT = auto()  # of the step that has just ended


class WorkoutActivity(Host):
    state: State
    about = "Leave whenever you like: the workout stays the same all day, and keeps your place."
    meanings = {Verb.SKIP: "pass over the next step"}  # noqa: RUF012

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.workout = todays_workout(context)
        self._passed: set[StepKind] = set()  # offered already, and not again until the next visit
        self._result: Page | None = None
        self._subject = self._stored_round()
        if self._subject:
            self._keep_place(StepKind.ROUND)
        self.go(State.STEPS)
        self.done = self._next is None

    def shown(self) -> Frame:
        steps, step = self.workout.offered(self.on_screen), self._next
        assert step
        if self.state is State.RESULT and self._result:
            return pages.result(self._result, steps, step)
        return pages.overview(steps, step)

    def verbs(self) -> Verbs:
        return {Verb.SKIP: self._skip}

    def enter(self) -> None:
        assert self._next
        self._step = self._next
        try:
            guest = self._start(self._step)
        except InputError as error:
            is_held = game_with_seed(self.store, self.workout.seed) is not None
            held = "Your round is being played in another window."
            raise Refused(held if is_held else str(error)) from error
        self.receive(guest)

    def wanted(self) -> str:
        return "Press Enter for the next step, or type skip."

    def help_lines(self) -> tuple[Key, ...]:
        return (enter_key("start the next step"),)

    def guest_ended(self, guest: Activity) -> None:
        kind = self._step.kind
        self._passed.add(kind)
        self._keep_place(kind if self._has_finished(guest) else None)
        if isinstance(guest, WorkoutRound):
            self._subject = _last_over(subjects_of(guest.game.record, guest.game_id, OWN_SEAT))
        if self.done or not guest.done:
            self._passed.remove(kind)
        elif self._next is None:
            self.done = True
        elif kind is StepKind.ROUND:
            self.enter()
        else:
            self._result = guest.farewell()
            self.go(State.RESULT if self._result else State.STEPS, retell=True)

    def farewell(self) -> Page:
        left, rung = self.workout.left(self.on_screen), next_rung(self.store)
        if self._next:
            return pages.interrupted(left)
        if self.workout.steps[0].kind is StepKind.LESSONS:
            return pages.interrupted(left) if left else pages.graduation(rung)
        streak = current_streak(self.store, self.context.now()).current
        return pages.ending(gains_of(self.context, self.workout), streak, left, rung)

    @property
    def _next(self) -> WorkoutStep | None:
        left = (step for step in self.workout.left(self.on_screen) if step.kind not in self._passed)
        return next((s for s in left if s.kind is not StepKind.REVIEW or self._subject), None)

    def _start(self, step: WorkoutStep) -> Activity:
        context, workout = self.context, self.workout
        match step.kind:
            case StepKind.LESSONS:
                course = Course(context)
                course.enter()  # past the list, to where the player stopped
                return course
            case StepKind.SEEING:
                return seeing_drill(context, step.items[0], Pattern(step.focus or ""))
            case StepKind.DAILY:
                return Daily(context, workout.planned.date(), workout.planned)
            case StepKind.MISTAKES:
                return Repeats(context, step.items, workout.planned)
            case StepKind.ROUND:
                return WorkoutRound(context, workout.seed, game_with_seed(self.store, workout.seed))
        assert self._subject
        return RoundLesson(context, self._subject)

    def _skip(self) -> None:
        assert self._next
        if self._next.kind is StepKind.LESSONS:
            self.workout = plan_today(self.context, newcomer=False)
        else:
            self._passed.add(self._next.kind)
        self.go(State.STEPS, retell=True)
        self.done = self._next is None

    def _has_finished(self, guest: Activity) -> bool:
        """The store knows that of the lessons and the daily puzzles."""
        return isinstance(guest, Drilling | Repeats | WorkoutRound | RoundLesson) and guest.finished

    def _keep_place(self, done: StepKind | None) -> None:
        """Beside what is stored, where another window may have got further."""
        stored = load_workout(self.store, self.workout.planned.date())
        for step in stored.steps if stored and stored.seed == self.workout.seed else ():
            self.workout = self.workout.with_done(step.kind) if step.done else self.workout
        if done:
            self.workout = self.workout.with_done(done)
        save_workout(self.store, self.workout)

    def _stored_round(self) -> Subject | None:
        """It may have been finished in `nerts play`."""
        game = game_with_seed(self.store, self.workout.seed)
        return (
            None
            if game is None
            else _last_over(subjects_of(load_game(self.store, game), game, OWN_SEAT))
        )


def _last_over(subjects: list[Subject]) -> Subject | None:
    return next((each for each in reversed(subjects) if each.played.latest_table().over), None)
