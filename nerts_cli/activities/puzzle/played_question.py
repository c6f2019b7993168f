"""The base class for a judgement or a mistake, which the player answers by making moves."""

from nerts_cli.activities.puzzle.question import GO_BACK, Question, move_hint
from nerts_cli.coach.steps import is_open, view_after
from nerts_cli.coach.words.phrases import worth
from nerts_cli.engine.cards import Card
from nerts_cli.engine.moves import Move, moved_card
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import Illegal, Request, resolve
from nerts_cli.notation.commands.vocabulary import Verb, move_keys
from nerts_cli.training.attempts import Grade, Outcome
from nerts_cli.training.puzzles import Judgement
from nerts_cli.training.puzzles.judgements.grading import Verdict
from nerts_cli.training.puzzles.judgements.right_words import describe_choice
from nerts_cli.training.puzzles.wrong_moves import Line
from nerts_cli.ui.frame import Frame, Note
from nerts_cli.ui.scene import Scene


class PlayedQuestion(Question):
    """A question answered by making moves until there is a verdict.

    Until then, nothing but a hint depends on the answer. A subclass writes `task`, `explanation`,
    `judge`, `idea`, `key_card` and `answered`.
    """

    puzzle: Judgement
    meanings = {  # noqa: RUF012
        Verb.TURN: "turn the stock; Enter alone never answers",
        Verb.HINT: "the idea, the card, then the move",
        Verb.WHY: "what other plans lose",
        Verb.SOLUTION: "give up and see the answer",
        Verb.SKIP: "leave this one for later",
    }

    def __init__(self, puzzle: Judgement) -> None:
        self.puzzle = puzzle
        self.line: Line = ()
        self.verdict: Verdict | None = None  # none until it is answered, and if it was given up
        self._hints = 0
        self._hinted: Line = ()  # the move that the last hint gave, until the table changes

    def task(self) -> Note:
        raise NotImplementedError

    def explanation(self) -> str:
        raise NotImplementedError

    def judge(self, line: Line) -> Verdict | None:
        """Returns the verdict on `line`, or None if it does not yet decide the puzzle."""
        raise NotImplementedError

    def idea(self) -> str:
        """The first hint, which names no card."""
        raise NotImplementedError

    def key_card(self) -> Card:
        """The card that the second hint names."""
        raise NotImplementedError

    @property
    def solution(self) -> Line:
        return self.puzzle.best

    def lesson(self) -> Note:
        return Note(self.explanation())

    def asking(self) -> Frame:
        ways = (Verb.HINT.key("hint"), Verb.SOLUTION.key("answer"), Verb.UNDO.key("undo"))
        keys = (Verb.TURN.key(), *move_keys(self.puzzle.view.rules), *ways)
        scene = Scene(self.view(), hinted=self._hinted)
        return Frame(scene, keys=(*keys, Verb.HELP.key()), prompt=(self.task(),))

    def praise(self) -> Note:
        """The note that gives the answer. Another right line is not called the best one."""
        if not self.verdict:
            return Note(self.explanation(), "good", "Answer:")
        mine, best = (set(filter(moved_card, line)) for line in (self.line, self.solution))
        is_other = mine != best and self.line != self.solution[: len(self.line)]
        lead = "Right! Your way is as good as the simplest:" if is_other else "Right!"
        return Note(self.explanation(), "good", lead)

    def view(self) -> View:
        return view_after(self.puzzle.view, [move for move in self.line if moved_card(move)])

    def resolve(self, request: Request) -> Move:
        move = resolve(request, self.view())
        is_offered = moved_card(move) or move in (verb.move for verb in self.actions)
        if not is_offered and (*self.line, move) != self.solution:
            raise Illegal("Nobody waits or calls here: move a card, or type turn.")
        return move

    def play(self, move: Move) -> Outcome | None:
        self.line, self._hinted = (*self.line, move), ()
        self.verdict = self.judge(self.line)
        if not self.verdict:
            return None
        return Outcome(Grade.MISSED if self.verdict.wrong_move else Grade.SOLVED, finished=True)

    def undo(self) -> None:
        if not self.line:
            super().undo()
        self.line, self._hinted = self.line[:-1], ()

    def hint(self) -> Note:
        self._hints += 1
        if self._hints == 1:
            return Note(self.idea(), "coach", "The idea:")
        if self._hints == 2 and (card := self.key_card()):
            return Note(f"think of what becomes of {show_card(card)}.", "coach", "The card:")
        self._hinted = self._rest()[:1]
        return move_hint(self._hinted[0], self.view()) if self._hinted else GO_BACK

    def worth(self) -> list[Note]:
        puzzle, rules = self.puzzle, self.puzzle.view.rules
        return [
            Note(f"{describe_choice(puzzle, choice)} Loses {worth(rules, choice.loss)}.", "muted")
            for choice in puzzle.choices
            if choice.is_wrong
        ]

    def _rest(self) -> Line:
        """What is left of the solution, if that still solves it after the player's own moves."""
        rest = list(self.solution)
        for move in self.line:
            if move in rest:
                rest.remove(move)
        if is_open(self.view(), rest):
            for length in range(1, len(rest) + 1):
                if verdict := self.judge((*self.line, *rest[:length])):
                    return () if verdict.wrong_move else tuple(rest)
        return ()
