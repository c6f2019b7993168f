"""`nerts puzzle rush`: three minutes of combinations, each harder than the last."""

from enum import Enum, auto

from nerts_cli.activities.puzzle.combination import card_move, goal_notes
from nerts_cli.engine.view import View
from nerts_cli.notation.commands import Refused, Request
from nerts_cli.notation.commands.vocabulary import WAYS_OUT, Verb, enter_key, move_keys
from nerts_cli.notation.words import counted, listed
from nerts_cli.store.progress import rush_best, save_attempt, save_rush, seen_puzzles
from nerts_cli.training.attempts import Attempt, Grade, Outcome
from nerts_cli.training.drill import RUSH_MS, rush_puzzles
from nerts_cli.training.puzzles import Combination, PuzzleKind, coming, shipped
from nerts_cli.training.puzzles.combinations.solving import Solving
from nerts_cli.ui.activity import Activity, Context, Verbs
from nerts_cli.ui.frame import Frame, Grid, Note, Page, clock
from nerts_cli.ui.scene import Scene

_PAUSE = Verb.PAUSE.key("pause")
PAUSED = "Paused. Press Enter to go on."


class RushState(Enum):
    WELCOME = auto()
    RUNNING = auto()
    PAUSED = auto()
    VERDICT = auto()


class Rush(Activity):
    """A timed run of combinations, with no hints and no undo. It does not move the rating."""

    state: RushState
    about = (
        "Each puzzle asks you to clear some Nerts cards without turning the stock, and each is "
        "harder than the last. A move that puts the goal out of reach loses that puzzle, and the "
        "next appears. There are no hints and no undo, and your rating does not move."
    )

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.solved = 0
        self.missed: list[str] = []
        self._best = rush_best(context.store)
        self._started = context.now()
        self.elapsed_ms = 0
        self.go(RushState.WELCOME)

    @property
    def running(self) -> bool:
        return self.state is RushState.RUNNING

    def shown(self) -> Frame:
        if self.state is RushState.VERDICT:
            return Frame(self._results(), ("rush",), keys=(enter_key("leave"),))
        best = f"your best {self._best}" if self._best else ""
        if self.state is RushState.WELCOME:
            ways = Grid((*self.help_lines()[-1:], Verb.SKIP.key(Verb.SKIP.does), _PAUSE))
            page = Page("How many can you solve in three minutes?", (self.about, ways))
            return Frame(page, ("rush",), best, (enter_key("start"), *WAYS_OUT))
        title = ("rush", f"{clock(RUSH_MS - self.elapsed_ms + 999)} left", f"solved {self.solved}")
        now = self.solving.now
        if self.state is RushState.PAUSED:
            scene, keys = (
                Scene(now.view, folded=True, banner=PAUSED),
                (enter_key("go on"), Verb.QUIT.key()),
            )
            return Frame(scene, title, best, keys, () if self.on_screen else (Note(PAUSED),))
        ways_on = (*move_keys(now.view.rules), Verb.SKIP.key(), _PAUSE, *WAYS_OUT)
        return Frame(
            Scene(now.view, folded=True), title, best, ways_on, goal_notes(self.puzzle, now)
        )

    def verbs(self) -> Verbs:
        return {Verb.PAUSE: self.suspend, Verb.SKIP: self._skip}

    def enter(self) -> None:
        if self.running:
            super().enter()
        elif self.state is RushState.VERDICT:
            self.quit()
        elif self.state is RushState.PAUSED:
            self.go(RushState.RUNNING, retell=True)
        else:
            entries = shipped().select(
                PuzzleKind.COMBINATION, without=coming(self.context.now().date())
            )
            self._ladder = rush_puzzles(entries, seen_puzzles(self.store), self.context.random)
            self._take_next()

    def play(self, requests: list[Request]) -> None:
        self._need_clock()
        for request in requests:
            self.solving.play(card_move(request, self.solving.now.view))
            if self.solving.solved:
                self.solved += 1
                save_rush(self.store, self._started, self.solved)
                return self._finish(Grade.SOLVED, Note("Here is the next.", "good", "Solved!"))
            if self.solving.lost:
                words = "that move put the goal out of reach. Here is the next."
                return self._finish(Grade.MISSED, Note(words, "warning", "Missed:"))
        return None

    def view(self) -> View | None:
        return self.solving.now.view if self.running else None

    @property
    def enter_is_costly(self) -> bool:
        return self.state is RushState.VERDICT

    def wanted(self) -> str:
        return "" if self.running else "Press Enter to go on."

    def wake_ms(self) -> int | None:
        return 1000 - self.elapsed_ms % 1000 if self.running else None

    def suspend(self) -> None:
        if self.running:
            self.go(RushState.PAUSED)

    def help(self) -> None:
        self.suspend()
        super().help()

    def run_clock(self, elapsed_ms: int) -> None:
        self.elapsed_ms += elapsed_ms
        if self.elapsed_ms >= RUSH_MS:
            self._end()

    def farewell(self) -> Page | None:
        said = self.state is RushState.VERDICT and not self.on_screen
        return None if said or self.state is RushState.WELCOME else self._results()

    def _need_clock(self) -> None:
        if not self.running:
            over = self.state is RushState.VERDICT
            raise Refused("The rush is over." if over else "Press Enter to start the clock.")

    def _skip(self) -> None:
        self._need_clock()
        self._finish(Grade.MISSED, Note("Skipped.", "muted"))

    def _finish(self, grade: Grade, note: Note) -> None:
        solved = grade is Grade.SOLVED
        attempt = Attempt(
            self.puzzle, "rush", self.context.now(), Outcome(grade, solved), rated=False
        )
        save_attempt(self.store, attempt)
        self.missed += [] if solved else [self.puzzle.id]
        self.notes.append(note)
        self._take_next()

    def _take_next(self) -> None:
        entry = next(self._ladder, None)
        puzzle = entry.load() if entry else None
        if isinstance(puzzle, Combination):
            self.puzzle, self.solving = puzzle, Solving(puzzle)
            self.go(RushState.RUNNING, retell=True)
        else:
            self._end()

    def _end(self) -> None:
        self.notes = []
        self.go(RushState.VERDICT)

    def _results(self) -> Page:
        heading = f"You solved {counted(self.solved, 'puzzle')}."
        if self.elapsed_ms >= RUSH_MS:
            heading = f"Time! {heading}"
        blocks = [f"Your best is {self._best}."] if self._best else []
        if self.solved > self._best:
            blocks = [f"A personal best!{f' The last was {self._best}.' if self._best else ''}"]
        if self.missed:
            blocks.append(
                f"You missed {listed(self.missed)}. What you miss comes back in drills, and "
                f"`nerts puzzle show {self.missed[0]}` gives you time to think now."
            )
        return Page(heading, tuple(blocks))
