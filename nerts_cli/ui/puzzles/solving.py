"""One puzzle, from the question to its lesson: what a combination and a judgement share."""

from collections.abc import Callable
from dataclasses import replace

from nerts_cli.coach.steps import view_after
from nerts_cli.engine.moves import Move
from nerts_cli.notation.commands import Refused, Request, describe_move
from nerts_cli.training.attempts import Grade, Outcome
from nerts_cli.training.puzzles import Combination, Puzzle
from nerts_cli.ui.board import Scene
from nerts_cli.ui.frame import Frame, Note
from nerts_cli.ui.puzzles.practice import Keys, Practice, Words

Report = Callable[[Outcome], None]


def solving(puzzle: Puzzle, on_screen: bool, report: Report) -> "Solving":
    """`report` hears of the grade the moment it is settled, and again when the puzzle ends."""
    if isinstance(puzzle, Combination):
        from nerts_cli.ui.puzzles.combination import CombinationSolving

        return CombinationSolving(puzzle, on_screen, report)
    from nerts_cli.ui.puzzles.judgement import JudgementSolving

    return JudgementSolving(puzzle, on_screen, report)


class Solving(Practice):
    puzzle: Puzzle
    onward = "go on"  # what Enter does at the end

    def __init__(self, on_screen: bool, report: Report) -> None:
        super().__init__(on_screen)
        self.outcome: Outcome | None = None
        self.moved_on = False  # it is `done` because the player wants the next, not to quit
        self._report = report
        self._step: int | None = None  # how many moves of the solution are on show

    def asking(self) -> Frame:
        raise NotImplementedError

    def answered(self) -> Frame:
        raise NotImplementedError

    def attempt(self, requests: list[Request]) -> None:
        raise NotImplementedError

    def next_hint(self) -> None:
        raise NotImplementedError

    @property
    def solution(self) -> tuple[Move, ...]:
        raise NotImplementedError

    @property
    def finished(self) -> bool:
        return self.outcome is not None and self.outcome.finished

    @property
    def lesson(self) -> list[Note]:
        return [Note(theme.lesson, "coach", "Lesson:") for theme in self.puzzle.themes[:1]]

    def settle(self, grade: Grade, finished: bool = False) -> None:
        """Only the first grade counts, so nothing that follows a mistake can hide it."""
        outcome = Outcome(self.outcome.grade if self.outcome else grade, finished)
        if outcome != self.outcome:
            self.outcome = outcome
            self._report(outcome)

    def shown(self) -> Frame:
        if not self.finished:
            return self.asking()
        keys = (("Enter", self.onward), ("s", "step through the solution"), ("quit", ""))
        if self._step is None:
            return replace(self.answered(), keys=keys)
        if self._stepping:
            keys = (("Enter", "make it"), ("u", "back"), ("skip", "the rest"))
        return self._replay(self._step, keys)

    def words(self) -> Words:
        words: Words = {"next": self._move_on, "skip": self._move_on}
        words |= dict.fromkeys(("s", "solution", "giveup"), self._show_solution)
        if self.finished:
            words[""] = self._show_solution if self._stepping else self._move_on
        return words

    def instead_of_moves(self) -> str:
        return "This puzzle is over. Press Enter to go on." if self.finished else ""

    def play(self, requests: list[Request]) -> None:
        if self.finished:
            raise Refused(self.instead_of_moves())
        self.attempt(requests)

    def hint(self) -> None:
        if self.finished:
            self._show_solution()
        else:
            self.settle(Grade.HINTED)
            self.next_hint()

    def undo(self) -> None:
        if not self._step:
            super().undo()
        else:
            self._step -= 1

    @property
    def _stepping(self) -> bool:
        return self._step is not None and self._step < len(self.solution)

    def _show_solution(self) -> None:
        if self._step is not None and self._stepping:
            self._step += 1
            return
        giving_up = not self.finished
        self.settle(Grade.MISSED, finished=True)
        # A judgement's solution is its explanation, more than its moves.
        if isinstance(self.puzzle, Combination) or not giving_up:
            self._step = 0

    def _move_on(self) -> None:
        self.done = self.moved_on = True

    def _replay(self, step: int, keys: Keys) -> Frame:
        from nerts_cli.ui.hints import to_type

        start, moves = self.puzzle.view, self.solution
        view = view_after(start, moves[:step])
        notes = (Note(f"{to_type(moves, start)}.", "good", "That was the solution:"), *self.lesson)
        if step < len(moves):
            doing = f"{describe_move(moves[step], view)}, typed {to_type(moves[step:][:1], view)}."
            notes = (Note(doing, "coach", f"Move {step + 1} of {len(moves)}:"),)
        folded = isinstance(self.puzzle, Combination)
        scene = Scene(view, hinted=moves[step:][:1], folded=folded)
        return Frame("", scene, notes, keys)
