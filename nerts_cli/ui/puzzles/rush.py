"""`nerts puzzle rush`: three minutes of combinations, each harder than the last."""

from nerts_cli.notation.commands import Refused, Request
from nerts_cli.notation.words import counted, listed
from nerts_cli.store.progress import rush_best, save_attempt, save_rush, seen_puzzles
from nerts_cli.training.attempts import Attempt, Grade, Outcome
from nerts_cli.training.drill import RUSH_MS, ladder
from nerts_cli.training.puzzles import Combination, Kind, coming, shipped
from nerts_cli.training.working import Working
from nerts_cli.ui.board import Scene
from nerts_cli.ui.frame import Frame, Note
from nerts_cli.ui.game.moves import preview
from nerts_cli.ui.game.pages import clock
from nerts_cli.ui.page import Grid, Page
from nerts_cli.ui.puzzles.combination import card_move, goal_notes
from nerts_cli.ui.puzzles.desk import Desk
from nerts_cli.ui.puzzles.practice import MOVE_KEYS, Words
from nerts_cli.ui.puzzles.timed import PAUSED, Timed


class Rush(Timed):
    about = (
        "Each puzzle asks you to clear some Nerts cards without turning the stock, and each is "
        "harder than the last. A move that puts the goal out of reach loses that puzzle, and the "
        "next appears. There are no hints and no undo, and your rating does not move."
    )
    commands = (("31, n3", "several moves in a row"), ("skip", "take the next one"), ("p", "pause"))

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.solved = 0
        self.missed: list[str] = []
        self._best = rush_best(desk.store)
        self._started = desk.now()
        self._begun = self._over = False

    def shown(self) -> Frame:
        if self._over:
            return Frame("rush", self._results(), keys=(("Enter", "leave"),))
        best = f"your best {self._best}" if self._best else ""
        if not self._begun:
            page = Page(
                "How many can you solve in three minutes?", (self.about, Grid(self.commands))
            )
            return Frame("rush", page, (), (("Enter", "start"), ("help", ""), ("quit", "")), best)
        title = f"rush   {clock(RUSH_MS - self.elapsed_ms + 999)} left   solved {self.solved}"
        scene = Scene(self.working.now.view, folded=True, banner="" if self.running else PAUSED)
        if not self.running:
            notes = () if self.on_screen else (Note(PAUSED),)
            return Frame(title, scene, notes, (("Enter", "go on"), ("quit", "")), best)
        keys = (*MOVE_KEYS, ("skip", ""), ("p", "pause"), ("help", ""), ("quit", ""))
        return Frame(title, scene, goal_notes(self.puzzle, self.working.now), keys, best)

    def words(self) -> Words:
        if self._over:
            return {"": self._leave}
        return {"skip": self._skip, "next": self._skip} if self.running else {"": self._run}

    def play(self, requests: list[Request]) -> None:
        if not self.running:
            raise Refused("The rush is over." if self._over else "Press Enter to start the clock.")
        for request in requests:
            self.working.play(card_move(request, self.working.now.view))
            if self.working.solved:
                self.solved += 1
                save_rush(self.desk.store, self._started, self.solved)
                return self._finish(Grade.SOLVED, Note("Here is the next.", "good", "Solved!"))
            if self.working.lost:
                words = "that move put the goal out of reach. Here is the next."
                return self._finish(Grade.MISSED, Note(words, "warning", "Missed:"))
        return None

    def preview(self, typed: str) -> str:
        return preview(typed, self.working.now.view) if self.running else ""

    def undo(self) -> None:
        raise Refused("There is no undo in a rush.")

    def tick(self, now_ms: int) -> None:
        super().tick(now_ms)
        if self.running and self.elapsed_ms >= RUSH_MS:
            self._end()

    def farewell(self) -> Page | None:
        return self._results() if self._begun and (self.on_screen or not self._over) else None

    def _run(self) -> None:
        self.running = self.retell = True
        if not self._begun:
            self._begun = True
            entries = shipped().select(Kind.COMBINATION, without=coming(self.desk.now().date()))
            self._ladder = ladder(entries, seen_puzzles(self.desk.store), self.desk.random)
            self._take_next()

    def _skip(self) -> None:
        self._finish(Grade.MISSED, Note("Skipped.", "muted"))

    def _finish(self, grade: Grade, note: Note) -> None:
        solved = grade is Grade.SOLVED
        attempt = Attempt(self.puzzle, "rush", self.desk.now(), Outcome(grade, solved), rated=False)
        save_attempt(self.desk.store, attempt)
        self.missed += [] if solved else [self.puzzle.id]
        self.notes.append(note)
        self._take_next()

    def _take_next(self) -> None:
        entry = next(self._ladder, None)
        puzzle = entry.load() if entry else None
        if isinstance(puzzle, Combination):
            self.puzzle, self.working, self.retell = puzzle, Working(puzzle), True
        else:
            self._end()

    def _end(self) -> None:
        self._over, self.running, self.notes = True, False, []

    def _leave(self) -> None:
        self.done = True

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
