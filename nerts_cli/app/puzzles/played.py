"""A question answered by playing on. Nothing drawn before the verdict depends on the answer."""

from collections.abc import Iterator

from nerts_cli.app.frame import Frame, Note
from nerts_cli.app.puzzles.question import Question, Report
from nerts_cli.app.scene import Scene
from nerts_cli.coach.steps import view_after
from nerts_cli.coach.words.phrases import worth
from nerts_cli.engine.cards import Card
from nerts_cli.engine.moves import Move, moved_card
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import Illegal, Request, describe_move, resolve
from nerts_cli.notation.commands.vocabulary import Verb, enter_key, move_keys
from nerts_cli.training.attempts import Grade
from nerts_cli.training.puzzles import Choice, Judgement
from nerts_cli.training.puzzles.pitfalls import Line
from nerts_cli.training.puzzles.verdicts import describe_choice

_LETTERS = "abcdefgh"


class PlayedQuestion(Question):
    """A subclass writes the methods of the first group, and `answered`."""

    puzzle: Judgement
    meanings = {  # noqa: RUF012
        Verb.HINT: "the idea, the card, then lettered plans",
        Verb.WHY: "their costs",
        Verb.SOLUTION: "give up and see the answer",
        Verb.SKIP: "leave this one for later",
    }

    def __init__(self, puzzle: Judgement, on_screen: bool, report: Report) -> None:
        super().__init__(on_screen, report)
        self.puzzle = puzzle
        self.line: Line = ()
        self.solved: bool | None = None  # none until it is answered, and if it was given up
        self._choices = dict(zip(_LETTERS, puzzle.choices, strict=False))
        self._hints = 0

    def task(self) -> Note:
        raise NotImplementedError

    def explanation(self) -> str:
        raise NotImplementedError

    def is_solved_by(self, line: Line) -> bool | None:
        """None while it is still open."""
        raise NotImplementedError

    def idea(self) -> str:
        raise NotImplementedError

    def key_card(self) -> Card:
        raise NotImplementedError

    @property
    def solution(self) -> Line:
        return self.puzzle.best

    @property
    def lesson(self) -> tuple[Note, ...]:
        return (Note(self.explanation()),)

    def asking(self, notes: int) -> Frame:
        ways = (Verb.HINT.key("hint"), Verb.SOLUTION.key("answer"), Verb.UNDO.key("undo"))
        keys = (enter_key("turn"), *move_keys(self.puzzle.view.rules), *ways, Verb.HELP.key())
        # The lettered plans need all the room that there is under the table.
        prompt = () if self.on_screen and notes > 1 else (self.task(),)
        return Frame(Scene(self.view()), keys=keys, prompt=prompt)

    def praise(self) -> Note:
        """A line that solves it in its own way is not told that it was the best one."""
        mine, best = (set(filter(moved_card, line)) for line in (self.line, self.solution))
        is_other = self.solved and mine != best and self.line != self.solution[: len(self.line)]
        lead = "Right! Your way is as good as the simplest:" if is_other else "Right!"
        return Note(self.explanation(), "good", lead if self.solved else "Answer:")

    def view(self) -> View:
        return view_after(self.puzzle.view, [move for move in self.line if moved_card(move)])

    def play(self, requests: list[Request]) -> Iterator[Note]:
        for request in requests:
            view = self.view()
            move = self._allowed(resolve(request, view))
            self.line += (move,)
            if moved_card(move) and not self.on_screen:
                yield Note(f"{describe_move(move, view)}.", "muted")
            if (solved := self.is_solved_by(self.line)) is not None:
                self._end(solved)
                break

    def pick(self, word: str) -> bool:
        """A letter stands for a whole plan, from the start."""
        if choice := self._choices.get(word.removesuffix(")")):
            self.line = choice.line
            self._end(not choice.is_wrong)
        return choice is not None

    def undo(self) -> None:
        if not self.line:
            super().undo()
        self.line = self.line[:-1]

    def hint(self) -> list[Note]:
        self._hints += 1
        if self._hints == 1:
            return [Note(self.idea(), "coach", "The idea:")]
        if self._hints == 2 and (card := self.key_card()):
            return [Note(f"think of what becomes of {show_card(card)}.", "coach", "The card:")]
        self.line = ()
        return [Note(self._describe(c), "key", f"{key})") for key, c in self._choices.items()]

    def worth(self) -> list[Note]:
        rules = self.puzzle.view.rules
        return [
            Note(f"{self._describe(choice)} Loses {worth(rules, choice.loss)}.", "muted")
            for choice in self.puzzle.choices
            if choice.is_wrong
        ]

    def _allowed(self, move: Move) -> Move:
        offered = (*(c.plan[0] for c in self.puzzle.choices), *(v.move for v in self.actions))
        if not moved_card(move) and move not in offered:
            raise Illegal("Nobody waits or calls here: move a card, or press Enter to turn.")
        return move

    def _end(self, solved: bool) -> None:
        self.solved = solved
        self.settle(Grade.SOLVED if solved else Grade.MISSED, finished=True)

    def _describe(self, choice: Choice) -> str:
        return describe_choice(self.puzzle, choice)
