"""Runs any seeing drill: about a minute of tables, and then a second look at the misses."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from nerts_cli.activities.play.quick_keys import quick_line
from nerts_cli.activities.progress import load_seeing
from nerts_cli.activities.seeing import words
from nerts_cli.activities.seeing.results import next_focus, results
from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.engine.moves import FOUNDATION, TURN, place_of
from nerts_cli.errors import InputError
from nerts_cli.match.record import REAL
from nerts_cli.notation.commands import Illegal, Refused, Request, Verb, resolve
from nerts_cli.notation.commands.vocabulary import Key, enter_key, move_keys, turn_key
from nerts_cli.store.seeing import save_sighting
from nerts_cli.training.seeing.clips import Beat
from nerts_cli.training.seeing.drills import DRILLS
from nerts_cli.training.seeing.drills.drill import SeeingDrill
from nerts_cli.training.seeing.patterns import choose_mix, find_pattern, pattern_tried
from nerts_cli.training.seeing.reel import Reel
from nerts_cli.ui.activity import Activity, Context, Verbs
from nerts_cli.ui.frame import Frame, Note, Page, clock
from nerts_cli.ui.scene import Scene

PAUSED = "Paused. Press Enter for a new table."
DRILL_MS = 60_000
PLAIN_TABLES = 20  # line by line, where reading a table out takes much of a minute
_SHOWN_AGAIN = 3  # misses


class DrillState(Enum):
    WELCOME = auto()
    RUNNING = auto()
    PAUSED = auto()
    MISSED = auto()  # the clock stands, and the table shows what was there
    OVER = auto()
    AGAIN = auto()  # a miss, asked once more without a clock


class Miss(NamedTuple):
    """A table that the player got wrong, and what they were told."""

    beat: Beat
    note: Note


def seeing_drill(context: Context, name: str, pattern: str | None = None) -> "SeeingActivity":
    """Opens the drill of that name. With no `pattern`, it picks its own focus."""
    drill = DRILLS[name]
    focus = None if pattern is None else find_pattern(pattern, drill)
    if not (drill.is_still or context.on_screen):
        raise InputError(words.needs_screen(drill))
    return SeeingActivity(context, drill, focus)


class SeeingActivity(Activity):
    state: DrillState
    meanings = {Verb.PAUSE: "pause; you then get a new table"}  # noqa: RUF012

    def __init__(self, context: Context, drill: SeeingDrill, focus: Pattern | None) -> None:
        super().__init__(context)
        self.quick = self.on_screen and context.settings.quick
        self.drill, self.about = drill, words.about(drill, self.quick)
        self.finished = False  # it ran its time, whatever became of the second look
        self.sightings: list[Sighting] = []
        self._before = load_seeing(self.store, context.now())
        self._mix = choose_mix(drill, self._before, focus)
        self._chose_focus = focus is None
        clips = drill.clips(self._mix, context.random, self._spare)
        self._targets_ms = {p: each.target_ms for p, each in self._before.patterns.items()}
        self._reel = Reel(drill, clips, self._targets_ms, context.random)
        self._table = REAL if context.settings.table == REAL else self._before.table
        self._misses: list[Miss] = []
        self._again: list[Beat] = []
        self._passed = 0  # tables that rightly had no play
        self._run = 0  # right answers in a row
        self.go(DrillState.WELCOME)

    @property
    def beat(self) -> Beat:
        return self._again[0] if self.finished else self._reel.beat

    @property
    def running(self) -> bool:
        return self.state is DrillState.RUNNING

    @property
    def _asked(self) -> int:
        return len(self.sightings) + self._passed

    def _spare(self) -> int:
        """How many other patterns may come before they would outnumber the focus."""
        lead = 2 * sum(each.pattern is self._mix.focus for each in self.sightings) - self._asked
        return lead - 1  # a wrong move may yet count against another pattern

    # What it shows.

    def shown(self) -> Frame:
        name, leave = self.drill.name, Verb.QUIT.key()
        if self.state is DrillState.WELCOME:
            page = words.welcome(self.drill, self._mix, self._before, self.quick)
            return Frame(page, (name,), keys=(enter_key("start"), leave))
        title = name, self._progress()
        corner = words.score(self.sightings, self._passed, self._run)
        onward = (enter_key("go on"), leave)
        if self.state is DrillState.OVER:
            scene = replace(self._scene(self._reel.beat), banner=f"Time! {corner}")
            return Frame(scene, title, corner, onward, (words.over(len(self._again)),))
        scene = self._scene(self.beat)
        if self.state is DrillState.PAUSED:
            notes = () if self.on_screen else (Note(PAUSED),)
            return Frame(replace(scene, banner=PAUSED), title, corner, onward, notes)
        if self.state is DrillState.MISSED:
            beat, note = self._misses[-1]
            scene = replace(scene, hinted=beat.card_moves, pointed=beat.racers)
            return Frame(scene, title, corner, onward, (note,))
        return Frame(scene, title, corner, self._keys(), (self._question(),))

    def farewell(self) -> Page | None:
        if not self._asked:
            return None
        after = load_seeing(self.store, self.context.now())
        page = results(self.sightings, self._passed, self._before, after)
        if not self._chose_focus:
            return page
        return replace(page, blocks=(*page.blocks, next_focus(self._before, after, self.on_screen)))

    def _scene(self, beat: Beat) -> Scene:
        folded = Pattern.RACE not in self._mix.patterns and self.drill.is_still
        real = self._table == REAL
        return Scene(beat.view, plays=beat.plays, lit=int(beat.fresh), folded=folded, real=real)

    def _progress(self) -> str:
        if self.finished:
            return "second look" if self.state is not DrillState.OVER else "0:00 left"
        if self.on_screen:
            return f"{clock(max(0, DRILL_MS - self._reel.elapsed_ms) + 999)} left"
        return f"{self._asked + (self.state is not DrillState.MISSED)} of {PLAIN_TABLES}"

    def _keys(self) -> tuple[Key, ...]:
        moves, leave = move_keys(self.rules, self.quick), Verb.QUIT.key()
        if self.finished:
            return (*moves, enter_key("show me"), leave)
        turn = self.drill.turn_does
        turning = (turn_key(turn, self.quick),) if turn else ()
        return (*moves, *turning, Verb.PAUSE.key("pause"), leave)

    def _question(self) -> Note:
        if self.finished:
            return words.AGAIN
        if self._reel.is_resting:
            return Note("A new table is coming.", "muted")
        return words.question(self.drill, self.beat, self._mix.patterns)

    # What is typed.

    def verbs(self) -> Verbs:
        none = {Verb.NONE: lambda: self.play([Request(TURN)])}
        return {Verb.PAUSE: self.suspend, **(none if self.drill.is_still else {})}

    def wanted(self) -> str:
        is_asking = self.state in (DrillState.RUNNING, DrillState.AGAIN)
        return "" if is_asking else "Press Enter to go on."

    def shortcut(self, typed: str) -> tuple[str | None, str] | None:
        if not self.quick or typed.endswith("?"):
            return super().shortcut(typed)
        view = None if self.wanted() or self.helping else self.beat.view
        line = quick_line(typed, view, self.verbs())
        return None if line is None else (line, "")

    @property
    def enter_is_costly(self) -> bool:
        turning = self.running and self.drill.turns_stock
        return not turning and self.state not in (DrillState.WELCOME, DrillState.PAUSED)

    def enter(self) -> None:
        if not self.wanted():
            super().enter()
        elif self.finished:
            self._ask_again(skip=self.state is DrillState.MISSED)
        elif self.state is DrillState.MISSED and self.beat.pattern is not Pattern.RACE:
            self.go(DrillState.RUNNING)
            self._move_on(int(bool(self.beat.card_moves) or self.drill.is_still))
        else:
            self._move_on(len(self._reel.rest))

    def play(self, requests: list[Request]) -> None:
        if self.wanted():
            raise Refused(self.wanted())
        tables = self._reel.tables
        for request in requests:
            if self.state is DrillState.AGAIN:
                return self._answer_again(request)
            # The rest of a chain was not meant for a miss, nor for another table.
            if not self.running or self._reel.tables != tables:
                break
            self._answer(request)
        return None

    def help(self) -> None:
        self.suspend()
        super().help()

    def suspend(self) -> None:
        if self.running:
            self.go(DrillState.PAUSED)

    def _answer(self, request: Request) -> None:
        if self._reel.is_resting:
            return None
        if request.action == TURN:
            return self._turn()
        if request.action:
            raise Refused("Only cards are played here.")
        beat = self.beat
        try:
            move = resolve(request, beat.view)
        except Illegal as error:  # or else trying every move would cost nothing
            return None if self._reel.is_settling else self._miss(str(error), request)
        if self._reel.is_too_soon and move in beat.answers:
            return self._miss("That was typed before the place had opened.", request)
        if move in beat.answers:
            return self._hit()
        if beat.pattern is Pattern.RACE and place_of(move) == FOUNDATION:
            return self._miss("That card could wait.")
        raise Refused(words.idle_move(move))

    def _turn(self) -> None:
        if not self.drill.turn_does:
            raise Refused("The stock rests here: watch the foundations.")
        if not self.beat.answers:  # a rival's card was on its way, and lands with the turn
            self._move_on(2)
        elif self.beat.card_moves:
            self._miss("You turned." if self.drill.turns_stock else "")
        elif self.drill.is_still:
            self._hit()
        else:
            self._move_on()

    def _hit(self) -> None:
        beat, time_ms = self.beat, self.drill.counted_ms(self._reel.spent_ms)
        if beat.pattern:
            self._keep(Sighting(beat.pattern, time_ms))
            self.notes = [words.hit(beat, time_ms, self._targets_ms[beat.pattern])]
        elif not beat.follows:
            self._passed += 1
            self.say("no play.", "good", "Right:")
        self._run += not beat.follows
        self._move_on()

    def _miss(self, problem: str, request: Request | None = None) -> None:
        """Counts a miss against the pattern that was tried, or the one there, or the focus."""
        beat, (patterns, focus) = self.beat, self._mix
        if not beat.follows:
            tried = pattern_tried(request, beat.view) if request else None
            pattern = tried if tried and tried in patterns else beat.pattern or focus
            self._keep(Sighting(pattern, self.drill.counted_ms(self._reel.spent_ms), seen=False))
        self._run, self.notes = 0, []
        self._misses.append(Miss(beat, words.miss(problem, beat, self.quick)))
        self.go(DrillState.MISSED)

    def _keep(self, sighting: Sighting) -> None:
        self.sightings.append(sighting)
        save_sighting(self.store, self.context.now(), sighting, self.drill.name, self._table)

    # The clock.

    def wake_ms(self) -> int | None:
        second_ms, left_ms = 1000 - self._reel.elapsed_ms % 1000, self._reel.left_ms
        return min(second_ms, second_ms if left_ms is None else left_ms) if self.running else None

    def run_clock(self, elapsed_ms: int) -> None:
        self._reel.elapsed_ms += elapsed_ms
        if (left_ms := self._reel.left_ms) is None or left_ms > 0:
            return
        if self.beat.answers:
            self._miss(words.too_late(self.beat))
        else:
            self._move_on(by_itself=True)

    def _move_on(self, beats: int = 1, by_itself: bool = False) -> None:
        """Shows a later beat. The drill ends only between plays, so that none is cut off."""
        reel = self._reel
        is_up = reel.elapsed_ms >= DRILL_MS if self.on_screen else self._asked >= PLAIN_TABLES
        if is_up and not any(beat.follows for beat in reel.rest[beats:][:1]):
            return self._end()
        is_new = not reel.rest[beats:]
        reel.move_on(beats, by_itself)
        return self.go(DrillState.RUNNING, retell=True) if is_new else None

    # The second look.

    def _end(self) -> None:
        self.finished, self.done = True, not self.on_screen
        self._again = [miss.beat for miss in self._misses if miss.beat.pattern][-_SHOWN_AGAIN:]
        self.go(DrillState.OVER)

    def _ask_again(self, skip: bool) -> None:
        if self._again[skip:]:
            self._again = self._again[skip:]
            self.go(DrillState.AGAIN)
        else:
            self.done = True
            self.go(DrillState.OVER)

    def _answer_again(self, request: Request) -> None:
        """Takes an answer in the second look, which is practice and is not saved."""
        try:
            problem = "" if request.action == TURN else "Not that."
            if resolve(request, self.beat.view) in self.beat.answers:
                self.say("you saw it this time.", "good", "Right:")
                return self._ask_again(skip=True)
        except Illegal as error:
            problem = str(error)
        self._misses.append(Miss(self.beat, words.miss(problem, self.beat, self.quick)))
        return self.go(DrillState.MISSED)
