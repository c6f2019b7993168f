"""The workout's round: a game against stand-ins for the player's people, with a reachable goal."""

from dataclasses import replace
from datetime import timedelta
from math import exp

from nerts_cli.activities.deck.activity import DeckActivity
from nerts_cli.activities.deck.game import seated
from nerts_cli.activities.people.known import load_people
from nerts_cli.activities.play.activity import GameActivity, Opening
from nerts_cli.activities.play.setup import Setup
from nerts_cli.activities.play.sheet_review import sum_up
from nerts_cli.engine.rules import MAX_PLAYERS, Rules
from nerts_cli.match.record import REAL, SORTED
from nerts_cli.match.seat_view import SeatView
from nerts_cli.match.seating import Seating
from nerts_cli.notation.paces import FASTEST_PACE_MS, SLOWEST_PACE_MS
from nerts_cli.notation.words import shortened
from nerts_cli.people.fit import pile_of
from nerts_cli.people.strength import cards_a_strength, strength_of
from nerts_cli.store.form import load_form
from nerts_cli.store.games import game_with_seed, has_played
from nerts_cli.store.progress import bookmarks, past_workouts
from nerts_cli.store.settings import Settings
from nerts_cli.training.workout import goals
from nerts_cli.training.workout.steps import Aids, Goal, Workout, WorkoutStep
from nerts_cli.ui.activity import Context
from nerts_cli.ui.words.score_sheet import lead_over

_ONWARD = "go on"


class PlannedRound:
    """The round's rivals, rules and goal, from the score sheets and settings as they are now."""

    def __init__(self, context: Context, workout: Workout, has_screen: bool) -> None:
        self._context, self._today = context, workout.planned.date()
        store, settings = context.store, context.settings
        self._past = past_workouts(store, self._today - timedelta(1))
        self.with_deck = settings.deck and has_screen
        people = load_people(store, self.with_deck)
        self.rules, self.goal = people.rules(settings), None
        self.setup = Setup(workout.seed, rounds=1, rules=self.rules, new=True, names_seed=False)
        if not (company := people.company()):
            return
        person = people.next_to_catch()
        rival = person.stand_in if person else max(company, key=_strength)
        others = [each for each in company if each != rival][: MAX_PLAYERS - 2]
        aids = _within(settings, goals.aids_today(self._past))
        form = people.form if self.with_deck else load_form(store, _table(aids))
        cards = cards_a_strength(self.rules, 2 + len(others))
        extra = round((_strength(rival) - form.strength()) * cards)
        self.goal = Goal(rival.name, extra, aids)
        handicap = pile_of(self.cards + extra) - self.rules.nerts_size
        # What no pile can hold is made up in speed.
        slower = exp((self.cards + extra - pile_of(self.cards + extra)) / cards)
        pace_ms = max(FASTEST_PACE_MS, min(round((rival.pace_ms or 0) * slower), SLOWEST_PACE_MS))
        rivals = (replace(rival, handicap=handicap, pace_ms=pace_ms), *others)
        self.setup = replace(self.setup, rivals=rivals, rival=rival.name)

    @property
    def cards(self) -> int:
        return self.rules.nerts_size + self._context.settings.handicap

    def settled(self, step: WorkoutStep) -> WorkoutStep:
        """Returns `step` with this round's terms and goal filled in."""
        goal = self.goal
        step = step._replace(
            cards=self.cards, rules=self.rules.name, with_deck=self.with_deck, goal=goal
        )
        name = "One round with your deck" if self.with_deck else "One round"
        if not goal:
            return step._replace(name=name)
        why = goals.cards_needed(step, goal, self._past, self._today)
        return step._replace(name=f"{name}: finish ahead of {shortened(goal.rival, 12)}", why=why)

    def start(self, step: WorkoutStep) -> GameActivity | DeckActivity:
        """Starts the round on the terms of `step`, or resumes it if it was begun earlier today."""
        context, setup = self._context, self.setup
        if step.with_deck:
            return DeckActivity(context, setup if setup.rivals else seated(context, setup), _ONWARD)
        if goal := step.goal:
            aided = replace(
                context.settings, marks=goal.aids is Aids.MARKS, table=_table(goal.aids)
            )
            context = replace(context, settings=aided)
        store = context.store
        begun = game_with_seed(store, setup.seed or 0)
        knows_the_table = has_played(store) or bookmarks(store)
        setup = replace(
            setup, resume=begun is not None, game=begun, rival=goal.rival if goal else ""
        )
        # Behind a screen, the review that the next step needs is made while the sheet is read.
        game = GameActivity(context, setup, sum_up if context.on_screen else None, _ONWARD)
        if game.state is Opening.WELCOME and knows_the_table:
            game.submit("")
        return game


def rules_of(context: Context) -> Rules:
    """The rules of the workout's round, which its puzzles and figures follow too."""
    return load_people(context.store).rules(context.settings)


def with_result(step: WorkoutStep, seen: SeatView) -> WorkoutStep:
    """Returns `step` with whether its goal was met, unless the round was played with help."""
    if not step.goal or seen.assisted or (lead := lead_over(seen, step.goal.rival)) is None:
        return step
    return step._replace(goal=step.goal._replace(met=lead > 0))


def _strength(stand_in: Seating) -> float:
    assert stand_in.pace_ms
    return strength_of(stand_in.style, stand_in.pace_ms)


def _within(settings: Settings, aids: Aids) -> Aids:
    """Fits `aids` to the settings: an aid that they turn off is off, and one turned on stays on."""
    most = Aids.NONE if settings.table == REAL else Aids.MARKS if settings.marks else Aids.SORTING
    kept = {"marks": Aids.MARKS * settings.marks, "table": Aids.SORTING}
    return Aids(min(most, max(aids, 0, *(kept[key] for key in kept.keys() & settings.chosen))))


def _table(aids: Aids) -> str:
    return SORTED if aids else REAL
