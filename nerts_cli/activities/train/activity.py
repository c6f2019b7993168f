"""Goes through the steps of today's workout, opening each in turn."""

from datetime import datetime, timedelta
from functools import partial

from nerts_cli.activities.deck.activity import DeckActivity
from nerts_cli.activities.learn import LearnActivity
from nerts_cli.activities.play.activity import GameActivity
from nerts_cli.activities.play.solo import GameInUse
from nerts_cli.activities.progress import current_streak
from nerts_cli.activities.puzzle.daily import Daily
from nerts_cli.activities.review.rounds import rounds_to_review
from nerts_cli.activities.seeing.activity import SeeingActivity, seeing_drill
from nerts_cli.activities.train import pages
from nerts_cli.activities.train.puzzles import WorkoutPuzzles
from nerts_cli.activities.train.questions import WhichRules, with_setting_saved
from nerts_cli.activities.train.review import WorkoutReview
from nerts_cli.activities.train.round import PlannedRound, with_result
from nerts_cli.activities.train.today import (
    gains_of,
    plan_today,
    todays_workout,
    with_round_settled,
)
from nerts_cli.activities.train.week import week_in_words
from nerts_cli.errors import InputError
from nerts_cli.match.game import Game, GameRecord
from nerts_cli.match.seat_view import SeatView
from nerts_cli.notation.commands import Refused, Verb
from nerts_cli.notation.commands.vocabulary import Key, enter_key
from nerts_cli.store.games import game_with_seed, has_kept_score, load_game, own_seat
from nerts_cli.store.ladder import next_rung
from nerts_cli.store.progress import load_workout, save_day, save_workout
from nerts_cli.store.reviews.games import RoundToReview
from nerts_cli.training.workout.planning import LESSONS
from nerts_cli.training.workout.steps import StepKind, Workout, WorkoutStep
from nerts_cli.training.workout.timing import is_time_up
from nerts_cli.ui.activity import Activity, Context, Verbs
from nerts_cli.ui.frame import Frame, Page

_LONGEST_READ = timedelta(seconds=30)  # of one page; any more was spent elsewhere


class WorkoutActivity(Activity):
    """The workout on screen: it lists the steps, opens each one, and saves what is done."""

    about = "Leave whenever you like: the workout stays the same all day, and keeps your place."
    meanings = {Verb.SKIP: "pass over the next step"}  # noqa: RUF012

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # Nothing is planned before the answer, so whoever quits at the question is asked again.
        self.workout = Workout(context.now(), (LESSONS,), 0, 0, {})
        self._planned_round: PlannedRound | None = None  # while its terms are on show
        self._passed: set[StepKind] = set()  # offered already, and not again until the next visit
        self._result: Page | None = None  # of the step just ended, shown in place of the list
        self._to_review: RoundToReview | None = None  # the round, once it is over
        self._shown_at = context.now()  # the page before a step counts toward its time
        if WhichRules.is_due(context):
            self.open(WhichRules(context), self._take_rules)
        else:
            self._take_up()

    def shown(self) -> Frame:
        steps, step = self.workout.offered(self.on_screen), self._next
        assert step
        if self._planned_round:
            return pages.briefing(self._planned_round, steps, step, self.context)
        if self._result:
            return pages.result(self._result, steps, step)
        return pages.overview(steps, step)

    def verbs(self) -> Verbs:
        return {Verb.SKIP: self._skip}

    def enter(self) -> None:
        self._find_round()
        if not (step := self._next):
            return self.quit()
        if self._is_to_be_dealt and not self._planned_round:
            return self._brief()
        begun = max(self._shown_at, self.context.now() - _LONGEST_READ)
        try:
            return self.open(self._start(step), partial(self._after, step, begun))
        except GameInUse as error:
            raise Refused("Your round is being played in another window.") from error
        except InputError as error:
            raise Refused(str(error)) from error

    def handle_word(self, word: str) -> bool:
        if picked := word in ("deck", "keys") and self.on_screen and self._is_to_be_dealt:
            self.context = with_setting_saved(self.context, "deck", str(word == "deck"))
            self._brief()
        return picked

    def wanted(self) -> str:
        return "Press Enter for the next step, or type skip."

    def help_lines(self) -> tuple[Key, ...]:
        return (enter_key("start the next step"),)

    @property
    def enter_is_costly(self) -> bool:
        return True

    def farewell(self) -> Page:
        left = self.workout.left(self.on_screen)
        rung = None if has_kept_score(self.store) else next_rung(self.store)
        if self._next:
            return pages.interrupted(left)
        streak = current_streak(self.store, self.context.now()).current
        if self.workout.is_for_newcomer:
            return pages.graduation(streak, rung)
        week = week_in_words(self.context, self.workout) if self.workout.is_begun else []
        # One round's figures beside the week's would only seem to disagree with them.
        gains = gains_of(self.context, self.workout, of_round=not week)
        return pages.ending(self.workout, gains, week, streak, left, rung)

    @property
    def _next(self) -> WorkoutStep | None:
        left = (step for step in self.workout.left(self.on_screen) if step.kind not in self._passed)
        return next((s for s in left if s.kind is not StepKind.REVIEW or self._to_review), None)

    def _start(self, step: WorkoutStep) -> Activity:
        context, workout = self.context, self.workout
        match step.kind:
            case StepKind.LESSONS if step.items:
                return LearnActivity(context, step.items[0], alone=True)
            case StepKind.LESSONS:
                lessons = LearnActivity(context)
                lessons.enter()  # past the list, to where the player stopped
                return lessons
            case StepKind.SEEING:
                return seeing_drill(context, step.items[0], step.focus)
            case StepKind.DAILY:
                return Daily(context, workout.planned.date(), workout.planned, step.items)
            case StepKind.PRACTICE:
                return WorkoutPuzzles(context, workout, step)
            case StepKind.ROUND:
                return self._deal(step)
        assert self._to_review
        return WorkoutReview(context, self._to_review)

    @property
    def _is_to_be_dealt(self) -> bool:
        is_next = self._next is not None and self._next.kind is StepKind.ROUND
        return is_next and game_with_seed(self.store, self.workout.seed) is None

    def _take_rules(self, answer: WhichRules) -> None:
        self.context, self._shown_at = answer.context, self.context.now()
        return self.leave() if answer.left else self._take_up()

    def _take_up(self) -> None:
        self.workout = with_round_settled(
            self.context, todays_workout(self.context), self.on_screen
        )
        self._find_round()
        self.done = self._next is None

    def _brief(self) -> None:
        """Settles the terms of the round, and shows them before the deal."""
        assert self._next
        self._planned_round = PlannedRound(self.context, self.workout, self.on_screen)
        self.workout = self.workout.with_step(self._planned_round.settled(self._next))
        self.appear(retell=True)

    def _deal(self, step: WorkoutStep) -> Activity:
        if self.on_screen and "deck" not in self.context.settings.chosen:  # it has been offered
            self.context = with_setting_saved(self.context, "deck", str(step.with_deck))
        to_play = self._planned_round or PlannedRound(self.context, self.workout, self.on_screen)
        self._planned_round = None
        self._save_progress(None)  # with its terms, in case this is killed
        return to_play.start(step)

    def _after(self, step: WorkoutStep, begun: datetime, child: Activity) -> None:
        """Records a step that has just ended, and moves on. Quitting a step quits the workout."""
        self._shown_at = self.context.now()
        spent_ms = max(0, (self._shown_at - begun) // timedelta(milliseconds=1))
        step = step._replace(spent_ms=step.spent_ms + spent_ms)
        # The store knows whether a newcomer's lessons and the daily puzzles are finished.
        finished = (
            isinstance(child, SeeingActivity | WorkoutPuzzles | WorkoutReview | LearnActivity)
            and child.finished
        )
        if finished and isinstance(child, WorkoutPuzzles):
            step = step._replace(items=child.answered)
        if isinstance(child, DeckActivity) and child.saved.sheet.rounds:
            step, finished = with_result(step, child.saved.seen), True
        self.workout = self.workout.with_step(step)
        self._save_progress(step.kind if finished and not self.workout.is_for_newcomer else None)
        if isinstance(child, GameActivity):
            self._take_round(child.game.record, game_with_seed(self.store, self.workout.seed))
        if self.done or child.left:
            return self.quit()
        if not self.workout.is_for_newcomer:  # whose lessons are offered until all are played
            self._passed.add(step.kind)
        last = self._next
        if last and last.kind is StepKind.PRACTICE and is_time_up(self.workout.steps):
            self.workout = self.workout.with_step(last._replace(items=()))
            self._save_progress(last.kind)
        self._result = None if step.kind is StepKind.ROUND else child.farewell()
        if self._next is None:
            self.quit()
        elif self._next.kind is StepKind.REVIEW:
            self.enter()
        return None

    def _skip(self) -> None:
        assert self._next
        if self.workout.is_for_newcomer:
            planned = plan_today(self.context, newcomer=False)
            self.workout = with_round_settled(self.context, planned, self.on_screen)
        else:
            self._passed.add(self._next.kind)
        self._result, self._planned_round, self.done = None, None, self._next is None
        self.appear(retell=True)

    def _save_progress(self, done: StepKind | None) -> None:
        """Saves the workout, keeping any steps that another window has finished meanwhile."""
        stored = load_workout(self.store, self.workout.planned.date())
        for step in stored.steps if stored and stored.seed == self.workout.seed else ():
            own = self.workout.step(step.kind)
            if step.done and own and not own.done:
                spent_ms = max(step.spent_ms, own.spent_ms)
                self.workout = self.workout.with_step(step._replace(spent_ms=spent_ms))
        if done:
            self.workout = self.workout.with_done(done)
        save_workout(self.store, self.workout)
        # The lessons count by themselves, on the date when they are finished.
        if not (self.workout.left(self.on_screen) or self.workout.is_for_newcomer):
            save_day(self.store, self.workout.planned)

    def _find_round(self) -> None:
        """Picks up the round if it was finished in `nerts play`, or in another window."""
        if not self._to_review and (game := game_with_seed(self.store, self.workout.seed)):
            self._take_round(load_game(self.store, game), game)

    def _take_round(self, record: GameRecord, game: int | None) -> None:
        rounds = rounds_to_review(record, game, own_seat(self.store, game))
        if over := [each for each in rounds if each.played.latest_table().over]:
            self._to_review, step = over[-1], self.workout.step(StepKind.ROUND)
            if step and not step.done and (replayed := Game(record)).round.over:
                self.workout = self.workout.with_step(with_result(step, SeatView.of(replayed, 0)))
            self._save_progress(StepKind.ROUND)
