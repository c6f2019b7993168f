"""Answering a judgement. Nothing drawn before the answer depends on which choice is best."""

from collections.abc import Callable, Iterator
from functools import partial
from textwrap import wrap

from nerts_cli.app.frame import WIDTH, Frame, Note
from nerts_cli.app.puzzles.question import Question, Report
from nerts_cli.app.scene import Scene
from nerts_cli.coach.steps import practice_table, steps_of, view_after
from nerts_cli.engine.cards import each
from nerts_cli.engine.moves import Move, moved_card
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import Refused, Request, resolve
from nerts_cli.notation.commands.vocabulary import WAYS_OUT, Verb
from nerts_cli.notation.words import listed
from nerts_cli.training.attempts import Grade
from nerts_cli.training.puzzles import Choice, Judgement
from nerts_cli.training.puzzles.verdicts import describe_choice, explain_answer, lesson_of

_LETTERS = "abcdefgh"
_LINES = 4  # under the whole table; more would fold the rivals away
_IDEA = "would making the space bury a card, help a rival, or lose a race?"


class JudgementQuestion(Question):
    puzzle: Judgement
    about = (
        "A moment from a real round: the rivals are playing, and face-down cards are unknown. "
        "Pick the plan that does best on average, by its letter or its moves. A plan that leaves a "
        "card alone keeps off it for the whole time stated, and not just for one move."
    )
    meanings = {  # noqa: RUF012
        Verb.HINT: "a hint: the idea, then the card, then the plan",
        Verb.SOLUTION: "give up and see the answer",
        Verb.SKIP: "leave this one for later",
    }

    def __init__(self, puzzle: Judgement, on_screen: bool, report: Report) -> None:
        """The choices are shown in the puzzle's order, which must not depend on their losses."""
        super().__init__(on_screen, report)
        self.puzzle = puzzle
        self._choices = dict(zip(_LETTERS, puzzle.choices, strict=False))
        self._picked: Choice | None = None
        self._hints = 0

    @property
    def solution(self) -> tuple[Move, ...]:
        return self.puzzle.best.plan

    @property
    def lesson(self) -> tuple[Note, ...]:
        return (Note(lesson_of(self.puzzle), "coach", "Lesson:"),)

    def asking(self, notes: int) -> Frame:
        prompt = self._listed(partial(describe_choice, self.puzzle))
        if self.on_screen and _height(prompt) >= _LINES:  # one is for the question, or a hint
            prompt = self._listed(self._briefly)
        if not self.on_screen or _height(prompt) + notes < _LINES:
            whole = "Only whole piles move here." * (self.puzzle.view.rules.stacks == "whole")
            prompt.insert(0, Note(whole, "strong", "Which plan is best?"))
        pick = (" ".join(self._choices), "pick the best plan")
        keys = (pick, Verb.HINT.key("hint"), Verb.SOLUTION.key("answer"), *WAYS_OUT)
        return Frame(Scene(self.puzzle.view), keys=keys, prompt=tuple(prompt))

    def answered(self) -> Frame:
        puzzle, best = self.puzzle, self.puzzle.best
        first, *others = (
            f"{'your ' if choice is self._picked else ''}{letter}) "
            f"loses {choice.loss:.1f} ± {choice.error:.1f}"
            for letter, choice in self._choices.items()
            if choice is not best
        )
        losses = "; ".join([f"{first} points", *others])
        tone, lead = ("good", "Right!") if self._picked is best else ("warning", "Not this time:")
        verdict = Note(
            f"{self._letter(best)}) is best; {losses}.", tone, lead if self._picked else "Answer:"
        )
        notes = (verdict, Note(explain_answer(puzzle)), *self.lesson)
        return Frame(Scene(puzzle.view, hinted=best.plan), prompt=notes)

    def pick(self, word: str) -> bool:
        if choice := self._choices.get(word.removesuffix(")")):
            self._pick(choice)
        return choice is not None

    def wanted(self) -> str:
        return f"Pick a plan: type {listed(list(self._choices), 'or')}."

    def play(self, requests: list[Request]) -> Iterator[Note]:
        """Moves pick the one plan that starts with them."""
        moves: tuple[Move, ...] = ()
        try:
            for request in requests:
                moves += (resolve(request, view_after(self.puzzle.view, moves)),)
        except Refused:
            raise Refused(self.wanted()) from None
        meant = [choice for choice in self.puzzle.choices if choice.plan[: len(moves)] == moves]
        meant = [choice for choice in meant if choice.plan == moves] or meant
        if len(meant) != 1:
            raise Refused(self.wanted())
        self._pick(meant[0])
        yield from ()

    def next_hint(self) -> Note:
        self._hints += 1
        puzzle = self.puzzle
        card = puzzle.view.me.nerts_top if puzzle.best.empties else puzzle.stakes.card
        card = card or moved_card(puzzle.runner_up.plan[0]) or puzzle.view.me.nerts_top
        hints = (
            Note(_IDEA, "coach", "The idea:"),
            Note(f"think of what becomes of {show_card(card)}.", "coach", "The card:"),
            Note(f"type {self._letter(puzzle.best)}.", "coach", "The plan:"),
        )
        return hints[min(self._hints, len(hints)) - 1]

    def _pick(self, choice: Choice) -> None:
        self._picked = choice
        self.settle(Grade.SOLVED if choice is self.puzzle.best else Grade.MISSED, finished=True)

    def _letter(self, choice: Choice) -> str:
        return next(letter for letter, other in self._choices.items() if other is choice)

    def _listed(self, describe: Callable[[Choice], str]) -> list[Note]:
        texts = {letter: describe(choice) for letter, choice in self._choices.items()}
        return [Note(f"{t[0].upper()}{t[1:]}.", "key", f"{letter})") for letter, t in texts.items()]

    def _briefly(self, choice: Choice) -> str:
        up = "to a foundation" if len(choice.plan) <= 3 else "up"
        parts = []
        for step in steps_of(practice_table(self.puzzle.view), choice.plan):
            where = f"on {show_card(step.onto)}" if step.onto else "in the space"
            parts.append(f"{show_card(step.card)} {up if step.scores else where}")
        words = ", ".join(parts) or "turn the stock"
        if choice.empties:
            return words
        cards = listed([show_card(card) for card in each(choice.left_alone)])
        return f"{words}; leave {cards} alone for {round(self.puzzle.left_alone_ms / 1000)} s"


def _height(notes: list[Note]) -> int:
    return sum(len(wrap(str(note), WIDTH - 2)) for note in notes)
