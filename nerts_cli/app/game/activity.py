"""A game, from the welcome to the last score sheet."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from nerts_cli.app.activity import Activity, Context, Jobs, Verbs
from nerts_cli.app.frame import Frame, Note, Page, clock
from nerts_cli.app.game import frames
from nerts_cli.app.game.ladder import OFF_THE_CLOCK, SEEN_BEFORE, SPOILED, Climb
from nerts_cli.app.game.news import alerts, news
from nerts_cli.app.game.pacing import next_pacing
from nerts_cli.app.game.quick import quick_line
from nerts_cli.app.game.races import resolve_racing
from nerts_cli.app.game.setup import Setup
from nerts_cli.app.game.stuck import why_not_stuck
from nerts_cli.app.moves import said
from nerts_cli.engine.moves import CALL, FOUNDATION, STUCK, TURN, Move, place_of
from nerts_cli.engine.view import View
from nerts_cli.errors import InputError
from nerts_cli.match.climbing import counts, has_climbed
from nerts_cli.match.game import Game, GameRecord
from nerts_cli.match.ladder import rung_after
from nerts_cli.match.record import REAL
from nerts_cli.notation.commands import Misfit, Refused, Request, Verb, resolve
from nerts_cli.notation.commands.requests import Place
from nerts_cli.notation.commands.vocabulary import ACTIONS, enter_key
from nerts_cli.store.games import SavedGame, has_had_seed, has_played, start_game, unfinished_game
from nerts_cli.store.ladder import next_rung, rungs_won

if TYPE_CHECKING:
    from nerts_cli.app.game.coach import Coach
    from nerts_cli.coach.advice import Advice

# Works in slices on a game's last round, and returns its lesson.
Reviewer: TypeAlias = Callable[
    [Context, int | None, GameRecord], Generator[None, None, Sequence[str]]
]

# A running clock ticks every second, so a longer silence means that the process was frozen.
_FROZEN_MS = 5000
_SHORTEST_TOLD_MS = 3000  # of time that the clock has skipped
_REPLIES = {"y": True, "yes": True, "n": False, "no": False}


class State(Enum):
    OFFER = auto()  # an unfinished game could be resumed
    WELCOME = auto()  # nothing is dealt yet
    RACING = auto()  # the only state in which a clock runs
    PAUSED = auto()
    EXPLAINING = auto()  # a hint's alternatives are on show
    STOPPED = auto()  # by the tutor, at a costly move
    CORRECTING = auto()  # the tutor shows the better move
    SHEET = auto()


_AT_TABLE = (State.RACING, State.EXPLAINING, State.STOPPED, State.CORRECTING)
_WANTED = {
    State.OFFER: "Press Enter to resume that game, or type new.",
    State.WELCOME: "Press Enter to deal first.",
    State.PAUSED: "Press Enter to go back to the table first.",
    State.SHEET: "The round is over. Press Enter for the next, or type retry.",
}


class GameInUse(InputError):
    """The game that was asked for is being played in another window."""


def sum_up(
    context: Context, game: int | None, record: GameRecord
) -> Generator[None, None, Sequence[str]]:
    # Imported here, because the review is not needed until a round is over.
    from nerts_cli.app.review.summary import summarise

    return summarise(context, game, record)


class GameActivity(Activity):
    state: State
    game: Game
    _coach: "Coach"  # once there is a round
    _climb: Climb | None  # for a match on the ladder
    _counted: bool  # whether that counts, as the player was last told
    _lesson: Note | None  # once a round is over
    _sheet_jobs: Jobs  # finding that lesson, and opening the review
    about = "`nerts rules` explains the game itself."
    actions = ACTIONS
    meanings = {Verb.QUIT: "save and leave"}  # noqa: RUF012

    def __init__(
        self,
        context: Context,
        setup: Setup,
        reviewer: Reviewer | None = sum_up,
        onward: str = "",
    ) -> None:
        """With `onward`, the first score sheet ends it, and that says what Enter leads to."""
        super().__init__(context)
        self._settings, self._setup, self._reviewer = context.settings, setup, reviewer
        self._onward = onward
        self.quick = self.on_screen and self._settings.quick
        self._newcomer = not has_played(self.store)
        self._told = 0  # events of the round that the player has had news of
        self._advising = False  # line by line, the coach's words are said only when they are new
        found = self._unfinished()
        self.passed_over = bool(found) and not (setup.resume or self.on_screen)
        if found and not self.passed_over:
            self._take_game(found)
            self._take_round()
            self._introduce()
            round = self.game.round
            if self._counted and round.record.live and not (self.live or round.over):
                self.say(OFF_THE_CLOCK, "warning")
            if (
                setup.resume
                and (table := self.game.round.record.people[self.seat].table)
                != self._settings.table
            ):
                self.say(f"This game stays at the {table} table, where it began.", "muted")
            if not setup.resume:
                self.go(State.OFFER)
            elif self.on_screen:
                self._hold()
        else:
            if found:
                found.close()
            self._begin_game()
            if not self.on_screen or setup.assisted:
                self._deal()
                self.suspend()
        self.changed()

    @property
    def live(self) -> bool:
        """Whether the clock runs by itself. A game begun in turns stays so."""
        begun_live = all(played.live for played in self.game.record.rounds[-1:])
        return self.on_screen and not self._settings.turns and begun_live

    @property
    def _real(self) -> bool:
        """Whether a round is being played at a real table."""
        return (
            bool(self.game.record.rounds) and self.game.round.record.people[self.seat].table == REAL
        )

    @property
    def recall(self) -> bool:
        """Whether hints play by the order of the stock."""
        return self._settings.recall

    def take_hint(self) -> "Advice | None":
        """The hint that the last line asked for, if it did."""
        return self._coach.take_answer() if self.game.record.rounds else None

    def shown(self) -> Frame:
        game, settings, climb = self.game, self._settings, self._climb
        if self.state is State.OFFER:
            return frames.offer(game, climb)
        if self.state is State.WELCOME:
            pacing, _ = next_pacing(self.store, game, settings, self._setup, self.live)
            if climb:
                return frames.rung_welcome(
                    climb, settings.rules, pacing, self.quick, self._newcomer
                )
            return frames.welcome(game, pacing, self._setup, self.quick, self._newcomer)
        if self.state is State.SHEET:
            sheet = frames.sheet(game, climb, self._lesson, self._reviewable, self.on_screen)
            onward = enter_key(self._onward) if self._onward else sheet.keys[0]
            return replace(sheet, keys=(onward, *sheet.keys[1:]))
        if self.state is State.PAUSED:
            return frames.paused(game, settings)
        coach, explaining = self._coach, self.state in (State.EXPLAINING, State.CORRECTING)
        frame = frames.table(game, settings, self.quick, coach.hinted)
        if coach.stop:
            frame = frames.stopped(frame, coach.correction if explaining else None)
        elif self._enter_plays_on:
            frame = frames.explaining(frame)
        advice = coach.notes(explaining, self.quick) if self.on_screen or self._advising else ()
        return replace(
            frame,
            corner="clock stopped"
            if self.live and self.state is not State.RACING
            else frame.corner,
            notes=tuple(advice),
            alerts=(*coach.nudges(), *alerts(game.round, self.quick, bool(coach.hinted))),
        )

    def submit(self, line: str) -> bool:
        self._advising = False
        return super().submit(line)

    def preview(self, typed: str) -> str:
        if self.state is State.SHEET and self._reviewable:
            return "Enter opens the review" * (typed.lower() in Verb.REVIEW.words)
        return "" if self._real else super().preview(typed)

    def verbs(self) -> Verbs:
        review: Verbs = {Verb.REVIEW: self._ask_for_review} if self._reviewable else {}
        return review | {
            Verb.HINT: partial(self._ask, why=False),
            Verb.WHY: partial(self._ask, why=True),
            Verb.UNDO: self._undo,
            Verb.RETRY: self._retry,
            Verb.NEXT: self._next_round,
            Verb.NEW: self._new_game,
            Verb.PAUSE: self._pause,
            Verb.RESUME: self._resume,
            Verb.MARKS: partial(self._switch, "marks"),
            Verb.FOLD: partial(self._switch, "fold"),
        }

    def enter(self) -> None:
        if self.state in (State.OFFER, State.PAUSED):
            self._resume()
        elif self.state in (State.WELCOME, State.SHEET):
            self._next_round()
        elif self.on_screen and self._enter_plays_on:
            self._coach.stop = None
            self._race()
        else:
            super().enter()

    def pick(self, word: str) -> bool:
        if replied := self.state is State.OFFER and word in _REPLIES:
            (self._resume if _REPLIES[word] else self._new_game)()
        return replied

    def play(self, requests: list[Request]) -> None:
        """Plays a chain up to its first refusal. Off the live clock, its time then passes."""
        if self.state is State.SHEET and not self.on_screen and requests == [Request(TURN)]:
            return self._next_round()
        self._need_table()
        round, chain, deeds = self.game.round, list[Move](), list[str]()
        refusal, doubt = None, ""
        try:
            for request in requests:
                if round.over and request.action == CALL:
                    break
                if round.over:
                    raise Refused("The round is over.")
                if self._real and request.target is Place.ANY_PILE:
                    raise Refused("Say which pile, as in n2: here nothing finds it for you.")
                before = round.view(self.seat, self._settings.recall)
                move = (
                    resolve_racing(request, round)
                    if self.live
                    else resolve(request, round.view(self.seat))
                )
                # The hint says it with a move open, where that move would lose the game.
                if move == STUCK and self._coach.hinted != (STUCK,):
                    doubt = why_not_stuck(before, round.record.events, names_cards=not self._real)
                round.submit(self.seat, move)
                self._coach.moved(move, before)
                chain.append(move)
                deeds.append(said(move, before, round.view(self.seat)))
        except Refused as error:
            refusal = error
        if chain:
            self._finish_chain(chain, deeds)
        if doubt:
            self.say(doubt, "warning")
        if refusal:
            cause = self._fumble(refusal) if self._real and isinstance(refusal, Misfit) else refusal
            raise Refused(f"{'Stopped there. ' if chain else ''}{cause}")
        return None

    def wanted(self) -> str:
        if self.state is State.SHEET and self._onward:
            return f"The round is over. Press Enter to {self._onward}."
        if self.state is State.SHEET and self.game.over and self._climb:
            return f"The match is over. Type new for {self._climb.onward(self.game)}, or quit."
        if self.state is State.SHEET and self.game.over:
            return "The game is over. Type new for another, retry or quit."
        return _WANTED.get(self.state, "")

    def view(self) -> View | None:
        return self.game.round.view(self.seat) if self.state in _AT_TABLE else None

    def shortcut(self, typed: str) -> tuple[str, str] | None:
        if not self.quick or typed.endswith("?"):
            return super().shortcut(typed)
        racing = self.state in (State.RACING, State.EXPLAINING) and not self.helping
        line = quick_line(typed, self.view() if racing else None, self.verbs())
        return None if line is None else (line, "")

    @property
    def enter_is_costly(self) -> bool:
        return self.state in (State.SHEET, State.STOPPED)

    def wake_ms(self) -> int | None:
        """Until a rival's move lands, or the clock shows another second."""
        if self.state is not State.RACING or self.helping or not self.live:
            return None
        now_ms, due_ms = self.game.round.record.clock_ms, self.game.round.next_due_ms
        second_ms = 1000 - now_ms % 1000
        return second_ms if due_ms is None else min(second_ms, due_ms - now_ms)

    def run_clock(self, elapsed_ms: int) -> None:
        if elapsed_ms > _FROZEN_MS:
            return self.suspend()
        round = self.game.round
        round.advance_to(round.record.clock_ms + elapsed_ms)
        if skipped := self._run_on():
            self.say(skipped, "muted")
        if round.over:
            self._race()
        self.changed()
        self.notes = [] if round.over else self.notes[-2:]
        return None

    def suspend(self) -> None:
        if self.wake_ms() is not None:
            self.notes = []
            self.go(State.PAUSED)

    def jobs(self) -> Jobs:
        if self.state is State.SHEET:
            return self._sheet_jobs
        return self._coach.jobs() if self.state in _AT_TABLE and not self.helping else deque()

    def changed(self) -> None:
        if self.game.record.rounds:
            record = self.game.round.record
            # A screen shows rivals' plays on the felt, so it needs no words for them.
            self.notes += news(record, self._told, every_play=not self.on_screen)
            self._told = len(record.events)
            self._coach.follow_table()
            if self._coach.stop and self.state in (State.RACING, State.EXPLAINING):
                self.go(State.STOPPED)
            if self._counted and not counts(self.game.record):
                self._counted = False
                self.say(SPOILED, "warning")
        self._saved.save(self.game)

    def close(self) -> None:
        self._saved.save(self.game)
        self._saved.close()

    def farewell(self) -> Page | None:
        moved = any(played.has_moved(self.seat) for played in self.game.record.rounds)
        if self.store.failures or not moved:
            return None
        if self.game.over:
            return Page("`nerts review` shows what cost you most.")
        resume = self.command if self.on_screen else f"{self.command} --resume"
        return Page(f"Saved. `{resume}` takes the game up again.")

    @property
    def command(self) -> str:
        return "nerts play --ladder" if self.game.record.rung else "nerts play"

    @property
    def _reviewable(self) -> bool:
        return not self._setup.scripted

    @property
    def _enter_plays_on(self) -> bool:
        """Whether Enter only starts the clock again. Where the hint is to turn, it turns."""
        explaining = self.state is State.EXPLAINING and self._coach.hinted != (TURN,)
        return explaining or self._coach.stop is not None

    def _unfinished(self) -> SavedGame | None:
        setup, store = self._setup, self.store
        level = next_rung(store).level if setup.ladder else ""
        latest = partial(unfinished_game, store, level=level, only=setup.game)
        found = None if setup.new and not setup.resume else latest(moved=True)
        if setup.resume and not (found := found or latest()):
            if setup.game is not None:
                raise GameInUse("that game is being played in another window.")
            raise InputError(f"there is no {'ladder match' if setup.ladder else 'game'} to resume.")
        return found

    def _keep_rung(self) -> None:
        if has_climbed(self.game):
            raise Refused(f"That would take back your win. {self.wanted()}")

    def _need_table(self, *or_states: State) -> None:
        if self.state not in (*_AT_TABLE, *or_states):
            raise Refused(self.wanted())

    def _race(self) -> None:
        """Goes on with the round, or to its score sheet."""
        if self.game.round.over:
            reviewer = self._reviewer
            self._lesson = _lesson("looking back over the round…") if reviewer else None
            self._sheet_jobs = deque([self._find_lesson(reviewer)] if reviewer else ())
            self.go(State.SHEET)
        elif self.state is not State.RACING:
            self.go(State.RACING)

    def _hold(self) -> None:
        self._race()
        if self.state is State.RACING:
            self.go(State.PAUSED)

    def _find_lesson(self, reviewer: Reviewer) -> Iterator[None]:
        lines = yield from reviewer(self.context, self._saved.id, self._saved.record)
        self._lesson = _lesson(lines[0])

    def _ask_for_review(self) -> None:
        if self.state is not State.SHEET:
            raise Refused("A round is reviewed from its score sheet, once it is over.")
        if self.on_screen:
            self.say("Opening the review…", "muted")
        self._sheet_jobs.append(self._open_review())

    def _open_review(self) -> Iterator[None]:
        from nerts_cli.app.review.last_round import review_last_round

        review = yield from review_last_round(self.context, self._saved.id, self._saved.record)
        self.open(review, self._after_review)

    def _after_review(self, review: Activity) -> None:
        self._sheet_jobs.clear()  # it may have been asked for twice
        if review.left:
            self.leave()

    def _finish_chain(self, chain: list[Move], deeds: list[str]) -> None:
        round = self.game.round
        if not self.live:
            self._leave_the_clock()
            round.spend(self.seat, chain)
        if self.on_screen and len(deeds) > 3:
            deeds = ["…", *deeds[-2:]]
        scored = any(place_of(move) == FOUNDATION for move in chain)
        self.say(" ".join([*deeds, self._run_on()]).strip(), "good" if scored else "plain")
        self._advising = True
        self._coach.follow_table()
        self._race()

    def _fumble(self, misfit: Misfit) -> str:
        """Takes the beat that it costs, and says so without a word of where the card does fit."""
        if self.game.round.over:
            return misfit.cause
        if not self.live:
            self._leave_the_clock()
        beat_ms = self.game.round.fumble(self.seat)
        self._race()
        return f"{misfit.cause} That cost you a beat: {round(beat_ms / 1000, 1) or 0.1:g} s."

    def _leave_the_clock(self) -> None:
        """A round begun against the clock is no longer a fair race without it."""
        record = self.game.round.record
        if record.live:
            record.assist(self.seat)

    def _run_on(self) -> str:
        """A player who has said `stuck` need not sit through the rivals' turning. Tells of it."""
        skipped_ms = 0 if self._setup.scripted else self.game.round.run_on(self.seat, not self.live)
        return f"The clock ran on by {clock(skipped_ms)}." * (skipped_ms >= _SHORTEST_TOLD_MS)

    def _ask(self, why: bool) -> None:
        """A second `?` is `why`."""
        self._need_table()
        self._advising = True
        if self._coach.ask() or why:
            self.go(State.CORRECTING if self._coach.stop else State.EXPLAINING)

    def _undo(self) -> None:
        self._need_table(State.SHEET)
        self._keep_rung()
        if not self._coach.take_back():
            raise Refused("You have no move to take back in this round.")
        self._told = len(self.game.round.record.events)
        self.say("Taken back: the whole table is as it was before that move.")
        self._race()

    def _retry(self) -> None:
        self._need_table(State.SHEET, State.PAUSED)
        self._keep_rung()
        self.game.retry()
        self._take_round()
        self.say("The same deal again.")

    def _pause(self) -> None:
        self._need_table(State.PAUSED)
        if self.state is State.PAUSED:
            self._race()
        elif self.on_screen:
            self.go(State.PAUSED)
        else:
            self.say("The clock moves only when you act.")

    def _resume(self) -> None:
        if self.state is State.OFFER:
            self._hold()
        elif self.state is State.PAUSED:
            self._race()

    def _switch(self, name: str) -> None:
        if name == "marks" and self._real:
            raise Refused("A real table has no marks.")
        on = not getattr(self._settings, name)
        self._settings = replace(self._settings, **{name: on})  # type: ignore[arg-type]
        self.say(f"{name.title()}: {'on' if on else 'off'}.")

    def _next_round(self) -> None:
        self._need_table(State.WELCOME, State.SHEET, State.PAUSED)
        if self.state not in (State.WELCOME, State.SHEET):
            raise Refused("This round is not over yet.")
        if self._onward and self.state is State.SHEET:
            self.quit()
        elif not self.game.over:
            self._deal()
        elif self.on_screen:
            self._new_game()
        else:
            raise Refused(self.wanted())

    def _new_game(self) -> None:
        """A match on the ladder can be given up at any time, since a loss costs nothing."""
        offered, climb = self.state is State.OFFER, self._climb
        if self.state is State.WELCOME:
            return self._deal()
        if self._onward and self.state is State.SHEET:
            return self.quit()
        if not (offered or climb or self.game.over):
            raise Refused("This game is not over yet. To leave it, type quit.")
        self.close()
        ladder = self._setup.ladder if offered else bool(climb)
        self._setup = self._setup.for_another_game(ladder)
        self._begin_game(climb.won_after(self.game) if climb else 0)
        if not (offered or (ladder and self.on_screen)):
            self._deal()
        return None

    def _begin_game(self, won: int = 0) -> None:
        """`won` rungs are known of, even if the store could not be written."""
        rung = rung_after(max(won, rungs_won(self.store))) if self._setup.ladder else None
        record = self._setup.record(self._settings, self.context.random, rung)
        self._take_game(start_game(self.store, record), won)
        self.go(State.WELCOME)
        self._introduce()
        if rung and self._setup.seed is not None and has_had_seed(self.store, record.seed):
            self._counted = False
            self.say(SEEN_BEFORE, "warning")

    def _take_game(self, saved: SavedGame, won: int = 0) -> None:
        self._saved, self.game, self.rules = saved, Game(saved.record), saved.record.rules
        self.seat, rung = saved.seat, saved.record.rung
        self._climb = Climb(rung, max(won, rungs_won(self.store))) if rung else None
        self._counted = counts(saved.record)

    def _introduce(self) -> None:
        """Line by line there is no welcome, but the rivals of a rung must still be met."""
        if (climb := self._climb) and not self.on_screen:
            self.notes += map(Note, (climb.heading, *climb.cast().sentences))
            terms = climb.terms(self._settings.rules, live=False)
            self.say(terms if self._counted else SPOILED)

    def _deal(self) -> None:
        game, setup, first = self.game, self._setup, not self.game.record.rounds
        self._saved.save(game)  # in a chain, the round that sets the pace has only just ended
        pacing, change = next_pacing(self.store, game, self._settings, setup, self.live)
        game.deal(pacing, setup.start if first else None, first and setup.own_paces)
        known_deal = bool(self._climb) and not self._counted
        if first and (setup.assisted or known_deal):
            game.round.record.assist(self.seat)
        self._take_round()
        dealt = [f"Round {game.round_number} is dealt.", *(setup.assumptions if first else ())]
        self.say(" ".join([*dealt, change]).strip())

    def _take_round(self) -> None:
        # Imported here, because the coach is not needed for the first frame.
        from nerts_cli.app.game.coach import Coach

        unasked = "off" if self._climb else self._settings.coach  # it would spoil every match
        self._coach = Coach(self.game.round, unasked, self._settings.recall)
        self._told = len(self.game.round.record.events)
        self.go(State.RACING, retell=True)
        self._race()


def _lesson(words: str) -> Note:
    return Note(words, "coach", "Lesson:")
