"""One puzzle being answered: what a combination and a judgement share."""

from collections.abc import Callable, Iterator, Mapping

from nerts_cli.app.frame import Frame, Note
from nerts_cli.engine.moves import Move
from nerts_cli.engine.view import View
from nerts_cli.notation.commands import Refused, Request, Verb
from nerts_cli.training.attempts import Grade, Outcome
from nerts_cli.training.puzzles import Puzzle

Report = Callable[[Outcome], None]


class Question:
    puzzle: Puzzle
    about: str  # for the help, as are `meanings`
    meanings: Mapping[Verb, str]
    actions: tuple[Verb, ...] = ()  # the moves without a card that can answer it

    def __init__(self, on_screen: bool, report: Report) -> None:
        """`report` hears of each grade the moment it is earned, and again when the puzzle ends."""
        self.on_screen = on_screen
        self._outcome: Outcome | None = None
        self._report = report

    @property
    def solution(self) -> tuple[Move, ...]:
        raise NotImplementedError

    @property
    def lesson(self) -> tuple[Note, ...]:
        return tuple(Note(theme.lesson, "coach", "Lesson:") for theme in self.puzzle.themes[:1])

    def asking(self, notes: int) -> Frame:
        """So many `notes` will stand beneath it."""
        raise NotImplementedError

    def answered(self) -> Frame:
        raise NotImplementedError

    def play(self, requests: list[Request]) -> Iterator[Note]:
        raise NotImplementedError

    def next_hint(self) -> Note:
        raise NotImplementedError

    def hint(self) -> list[Note]:
        return [self.next_hint()]

    def worth(self) -> list[Note]:
        """The figures behind the answer, if it has any."""
        return []

    def undo(self) -> None:
        raise Refused("There is no move to take back.")

    def pick(self, word: str) -> bool:
        return False

    def view(self) -> View | None:
        return None

    def settle(self, grade: Grade, finished: bool = False) -> None:
        outcome = Outcome(grade, finished)
        outcome = (self._outcome or outcome).followed_by(outcome)
        if outcome != self._outcome:
            self._outcome = outcome
            self._report(outcome)
