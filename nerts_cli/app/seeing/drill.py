"""A seeing drill: about a minute of clips, and then a second look at the misses."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from nerts_cli.app.activity import Activity, Context, Verbs
from nerts_cli.app.frame import Frame, Note, Page, clock
from nerts_cli.app.game.quick import quick_line
from nerts_cli.app.scene import Scene
from nerts_cli.app.seeing import words
from nerts_cli.app.seeing.results import results
from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.engine.moves import FOUNDATION, TURN, place_of
from nerts_cli.errors import InputError
from nerts_cli.match.record import REAL
from nerts_cli.notation.commands import Illegal, Refused, Request, Verb, resolve
from nerts_cli.notation.commands.vocabulary import Key, enter_key, move_keys, turn_key
from nerts_cli.store.seeing import load_seeing, save_sighting
from nerts_cli.training.seeing import serving, timing
from nerts_cli.training.seeing.claims import claim_of
from nerts_cli.training.seeing.clips import Beat, Clip
from nerts_cli.training.seeing.targets import Drill, counted_ms

PAUSED = "Paused. Press Enter for a new table."
_SHOWN_AGAIN = 3  # misses


class State(Enum):
    WELCOME = auto()
    RUNNING = auto()
    PAUSED = auto()
    MISSED = auto()  # the clock stands, and the table shows what was there
    OVER = auto()
    AGAIN = auto()  # a miss, asked once more without a clock


class Miss(NamedTuple):
    beat: Beat
    note: Note


def seeing_drill(context: Context, name: str, focus: Pattern | None = None) -> "Drilling":
    """`name` is a `Drill`. With no `focus`, or one that it cannot bring, it picks its own."""
    if Drill(name).needs_screen and not context.on_screen:
        raise InputError(words.needs_screen(Drill(name)))
    return Drilling(context, Drill(name), focus)


class Drilling(Activity):
    state: State
    meanings = {Verb.PAUSE: "pause; you then get a new table"}  # noqa: RUF012

    def __init__(self, context: Context, drill: Drill, focus: Pattern | None) -> None:
        super().__init__(context)
        self.quick = self.on_screen and context.settings.quick
        self.drill, self.about = drill, words.about(drill, self.quick)
        self.finished = False  # it ran its time, whatever became of the second look
        self.sightings: list[Sighting] = []
        self._before = load_seeing(self.store, context.now())
        self._menu = serving.menu(drill, self._before, focus)
        self._clips = serving.clips(drill, self._menu, context.random)
        self._table = REAL if context.settings.table == REAL else self._before.table
        self._clip: Clip = []  # what is left of it, from the beat on show
        self._misses: list[Miss] = []
        self._again: list[Beat] = []
        self._right = self._asked = self._run = 0
        self._elapsed_ms = self._table_ms = self._beat_ms = 0  # the last two are when each began
        self._ends_ms: int | None = None  # when the beat moves on by itself
        self._landed = False  # the beat came with a rival's card
        self.go(State.WELCOME)

    @property
    def beat(self) -> Beat:
        return self._again[0] if self.finished else self._clip[0]

    @property
    def running(self) -> bool:
        return self.state is State.RUNNING

    # What it shows.

    def shown(self) -> Frame:
        name, leave = self.drill.value, Verb.QUIT.key()
        if self.state is State.WELCOME:
            page = words.welcome(self.drill, self._menu, self._before, self.quick)
            return Frame(page, (name,), keys=(enter_key("start"), leave))
        title, corner = (name, self._progress()), words.score(self._right, self._asked, self._run)
        onward = (enter_key("go on"), leave)
        if self.state is State.OVER:
            scene = replace(self._scene(self._clip[0]), banner=f"Time! {corner}")
            return Frame(scene, title, corner, onward, (words.over(len(self._again)),))
        scene = self._scene(self.beat)
        if self.state is State.PAUSED:
            notes = () if self.on_screen else (Note(PAUSED),)
            return Frame(replace(scene, banner=PAUSED), title, corner, onward, notes)
        if self.state is State.MISSED:
            beat, note = self._misses[-1]
            scene = replace(scene, hinted=beat.card_moves, pointed=beat.racers)
            return Frame(scene, title, corner, onward, (note,))
        return Frame(scene, title, corner, self._keys(), (self._question(),))

    def farewell(self) -> Page | None:
        if not self._asked:
            return None
        after = load_seeing(self.store, self.context.now())
        score = (self._right, self._asked)
        return results(self.sightings, score, self._before, after)

    def _scene(self, beat: Beat) -> Scene:
        folded = Pattern.RACE not in self._menu.patterns and self.drill is Drill.SPOT
        real = self._table == REAL
        return Scene(beat.view, plays=beat.plays, lit=int(beat.fresh), folded=folded, real=real)

    def _progress(self) -> str:
        if self.finished:
            return "second look" if self.state is not State.OVER else "0:00 left"
        if self.on_screen:
            return f"{clock(max(0, timing.DRILL_MS - self._elapsed_ms) + 999)} left"
        return f"{self._asked + (self.state is not State.MISSED)} of {timing.PLAIN_TABLES}"

    def _keys(self) -> tuple[Key, ...]:
        moves, leave = move_keys(self.rules, self.quick), Verb.QUIT.key()
        if self.finished:
            return (*moves, enter_key("show me"), leave)
        turn = {Drill.SPOT: "no play", Drill.FLIP: "turn"}.get(self.drill)
        turning = (turn_key(turn, self.quick),) if turn else ()
        return (*moves, *turning, Verb.PAUSE.key("pause"), leave)

    def _question(self) -> Note:
        if self.finished:
            return words.AGAIN
        if self._is_resting:
            return Note("A new table is coming.", "muted")
        return words.question(self.drill, self.beat, self._menu.patterns)

    # What is typed.

    def verbs(self) -> Verbs:
        none = {Verb.NONE: lambda: self.play([Request(TURN)])}
        return {Verb.PAUSE: self.suspend, **(none if self.drill is Drill.SPOT else {})}

    def wanted(self) -> str:
        return "" if self.state in (State.RUNNING, State.AGAIN) else "Press Enter to go on."

    def shortcut(self, typed: str) -> tuple[str, str] | None:
        if not self.quick or typed.endswith("?"):
            return super().shortcut(typed)
        view = None if self.wanted() or self.helping else self.beat.view
        line = quick_line(typed, view, self.verbs())
        return None if line is None else (line, "")

    @property
    def enter_is_costly(self) -> bool:
        turning = self.running and self.drill is Drill.FLIP
        return not turning and self.state not in (State.WELCOME, State.PAUSED)

    def enter(self) -> None:
        if not self.wanted():
            super().enter()
        elif self.finished:
            self._ask_again(skip=self.state is State.MISSED)
        elif self.state is State.MISSED and self.beat.pattern is not Pattern.RACE:
            self.go(State.RUNNING)
            self._move_on(int(bool(self.beat.card_moves) or self.drill is Drill.SPOT))
        else:
            self._move_on(len(self._clip))

    def play(self, requests: list[Request]) -> None:
        if self.wanted():
            raise Refused(self.wanted())
        clip = self._clip[-1:]
        for request in requests:
            if self.state is State.AGAIN:
                return self._answer_again(request)
            # The rest of a chain was not meant for a miss, nor for another table.
            if not self.running or self._clip[-1:] != clip:
                break
            self._answer(request)
        return None

    def help(self) -> None:
        self.suspend()
        super().help()

    def suspend(self) -> None:
        if self.running:
            self.go(State.PAUSED)

    def _answer(self, request: Request) -> None:
        if self._is_resting:
            return None
        if request.action == TURN:
            return self._turn()
        if request.action:
            raise Refused("Only cards are played here.")
        beat, spent_ms = self.beat, self._elapsed_ms - self._beat_ms
        try:
            move = resolve(request, beat.view)
        except Illegal as error:  # or else trying every move would cost nothing
            is_stray = self._elapsed_ms - self._table_ms < timing.stray_ms(self.drill)
            return None if is_stray else self._miss(str(error), request)
        if self._landed and beat.pattern and spent_ms < timing.GUESS_MS:
            return self._miss("That was typed before the place had opened.", request)
        if move in beat.answers:
            return self._hit(spent_ms)
        if (
            beat.pattern is Pattern.RACE
            and self.drill is Drill.SPOT
            and place_of(move) == FOUNDATION
        ):
            return self._miss("That point could wait.")
        raise Refused(words.idle_move(move))

    def _turn(self) -> None:
        if self.drill is Drill.WATCH:
            raise Refused("The stock rests here: watch the foundations.")
        if not self.beat.answers:  # a rival's card was on its way, and lands with the turn
            self._move_on(2)
        elif self.beat.card_moves:
            self._miss("You turned." if self.drill is Drill.FLIP else "")
        elif self.drill is Drill.SPOT:
            self._hit(self._elapsed_ms - self._beat_ms)
        else:
            self._move_on()

    def _hit(self, spent_ms: int) -> None:
        beat, time_ms = self.beat, counted_ms(self.drill, spent_ms)
        if beat.pattern:
            self._keep(Sighting(beat.pattern, time_ms))
            target_ms = self._before.patterns[beat.pattern].target_ms
            self.notes = [words.hit(beat, time_ms, target_ms)]
        elif self.drill is Drill.SPOT:
            self.say("no play.", "good", "Right:")
        if beat.pattern or self.drill is Drill.SPOT:
            self._right, self._asked, self._run = self._right + 1, self._asked + 1, self._run + 1
        self._move_on()

    def _miss(self, fault: str, request: Request | None = None) -> None:
        """It counts against the play that was there, or else the one that `request` claims."""
        beat = self.beat
        claimed = request and claim_of(request, beat.view)
        if pattern := beat.pattern or (claimed if claimed in self._menu.patterns else None):
            time_ms = counted_ms(self.drill, self._elapsed_ms - self._beat_ms)
            self._keep(Sighting(pattern, time_ms, seen=False))
        self._asked, self._run, self.notes = self._asked + 1, 0, []
        self._misses.append(Miss(beat, words.miss(fault, beat, self.quick)))
        self.go(State.MISSED)

    def _keep(self, sighting: Sighting) -> None:
        self.sightings.append(sighting)
        save_sighting(self.store, self.context.now(), sighting, self.drill, self._table)

    # The clock.

    def wake_ms(self) -> int | None:
        if not self.running:
            return None
        second_ms = 1000 - self._elapsed_ms % 1000
        ends_ms = self._ends_ms
        return second_ms if ends_ms is None else min(second_ms, ends_ms - self._elapsed_ms)

    def run_clock(self, elapsed_ms: int) -> None:
        self._elapsed_ms += elapsed_ms
        if self._ends_ms is None or self._elapsed_ms < self._ends_ms:
            return
        if self.beat.answers:
            self._miss(words.too_late(self.beat))
        else:
            self._move_on(landed=True)

    @property
    def _is_resting(self) -> bool:
        return len(self._clip) == 1 and not self.beat.answers

    def _move_on(self, beats: int = 1, landed: bool = False) -> None:
        """The drill ends only between plays, so that none is cut off."""
        rest = self._clip[beats:]
        by_lines = not self.on_screen and self._asked >= timing.PLAIN_TABLES
        is_up = by_lines or (self.on_screen and self._elapsed_ms >= timing.DRILL_MS)
        if is_up and not (rest and rest[0].card_moves and not rest[0].pattern):
            return self._end()
        self._clip, self._landed = rest or next(self._clips), landed and bool(rest)
        if not rest:
            self._table_ms = self._elapsed_ms
            self.go(State.RUNNING, retell=True)
        target_ms = self._before.patterns[self.beat.pattern or self._menu.focus].target_ms
        lasts_ms = timing.lasts_ms(self.drill, self._clip, not rest, target_ms, self.context.random)
        self._beat_ms = self._elapsed_ms
        self._ends_ms = None if lasts_ms is None else self._beat_ms + lasts_ms
        return None

    # The second look.

    def _end(self) -> None:
        self.finished, self.done = True, not self.on_screen
        self._again = [miss.beat for miss in self._misses if miss.beat.pattern][-_SHOWN_AGAIN:]
        self.go(State.OVER)

    def _ask_again(self, skip: bool) -> None:
        if self._again[skip:]:
            self._again = self._again[skip:]
            self.go(State.AGAIN)
        else:
            self.done = True
            self.go(State.OVER)

    def _answer_again(self, request: Request) -> None:
        """It is practice, and is not kept."""
        try:
            fault = "" if request.action == TURN else "Not that."
            if resolve(request, self.beat.view) in self.beat.answers:
                self.say("you saw it this time.", "good", "Right:")
                return self._ask_again(skip=True)
        except Illegal as error:
            fault = str(error)
        self._misses.append(Miss(self.beat, words.miss(fault, self.beat, self.quick)))
        return self.go(State.MISSED)
