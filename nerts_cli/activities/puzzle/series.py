"""The activity that asks puzzles one after another."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from enum import Enum, auto

from nerts_cli.activities.puzzle.combination import CombinationQuestion
from nerts_cli.activities.puzzle.question import Question
from nerts_cli.coach.steps import view_after
from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.view import View
from nerts_cli.notation.commands import Refused, Request, Verb, describe_move
from nerts_cli.notation.commands.vocabulary import enter_key
from nerts_cli.store.progress import current_rating, save_attempt
from nerts_cli.training.attempts import OWN_PREFIX, Attempt, Grade, Outcome
from nerts_cli.training.puzzles import Combination, Puzzle, shipped
from nerts_cli.training.rating import Rated
from nerts_cli.ui.activity import Activity, Context, Verbs
from nerts_cli.ui.frame import Frame, Note, Page
from nerts_cli.ui.scene import Scene
from nerts_cli.ui.words.moves import to_type


class SeriesState(Enum):
    WARNING = auto()  # that the puzzle would spoil a coming day
    ASKING = auto()
    ANSWERED = auto()
    STEPPING = auto()  # through the solution
    STEPPED = auto()  # to its end


class Series(Activity):
    """Asks puzzles in a row, and saves each attempt as soon as it has a grade."""

    state: SeriesState
    question: Question
    day: date | None = None  # whose daily puzzles these are

    def __init__(
        self, context: Context, mode: str, puzzles: Iterable[Puzzle], rated: bool = True
    ) -> None:
        """Opens the first of `puzzles`. Each of the others is taken only when it is needed."""
        super().__init__(context)
        self.mode = mode
        self.outcomes: dict[str, Outcome] = {}
        self._puzzles, self._rated = iter(puzzles), rated
        self._first_rating = self._rating = current_rating(self.store)
        self.number = 0  # of the puzzle on show, from 1
        self._step = 0  # moves of the solution that are on show
        self._take_next()

    def title(self, puzzle: Puzzle) -> tuple[str, ...]:
        return (self.mode,)

    def onward(self, puzzle: Puzzle) -> str:
        """What Enter does after this puzzle."""
        return "next puzzle"

    def present(self, puzzle: Puzzle) -> Question:
        """Makes the question that asks `puzzle`."""
        if isinstance(puzzle, Combination):
            return CombinationQuestion(puzzle)
        # Imported here, because it needs the coach, and the first frame of a day does not.
        from nerts_cli.activities.puzzle.judgement import JudgementQuestion

        return JudgementQuestion(puzzle)

    def record(self, outcome: Outcome) -> None:
        """Saves the outcome of the current puzzle, and updates the rating."""
        puzzle = self.question.puzzle
        self.outcomes[puzzle.id] = self.outcomes.get(puzzle.id, outcome).followed_by(outcome)
        rated = self._rated and not (puzzle.retired or puzzle.id.startswith(OWN_PREFIX))
        attempt = Attempt(puzzle, self.mode, self._started, outcome, rated, self.day)
        self._change: Rated | None = save_attempt(self.store, attempt)
        self._rating = self._change.after if self._change else self._rating

    def rating_sentence(self) -> str:
        change = self._rating - self._first_rating
        return f"Your puzzle rating is {self._rating}{f' ({change:+})' if change else ''}."

    def shown(self) -> Frame:
        puzzle = self.question.puzzle
        if self.state is SeriesState.ASKING:
            frame = self.question.asking()
        elif self.state is SeriesState.STEPPING:
            keys = (enter_key("make it"), Verb.UNDO.key("back"), Verb.SKIP.key("the rest"))
            frame = replace(self._solution(), keys=keys)
        elif self.state is SeriesState.STEPPED:
            keys = (("next", "go on"), Verb.UNDO.key("back"), Verb.QUIT.key())
            frame = replace(self._solution(), keys=keys)
        else:
            step = Verb.SOLUTION.key("step through the solution")
            keys = (enter_key(self.onward(puzzle)), step, Verb.QUIT.key())
            frame = replace(self._answer, keys=keys)
        change = f" ({self._change.after - self._change.before:+})" if self._change else ""
        corner = f"your rating {self._rating}{change}" if self._rated else ""
        return replace(frame, title=self.title(puzzle), corner=corner)

    def verbs(self) -> Verbs:
        return {
            Verb.HINT: self._hint,
            Verb.WHY: self._why,
            Verb.UNDO: self._undo,
            Verb.SOLUTION: self._show_solution,
            Verb.SKIP: self._take_next,
        }

    def play(self, requests: list[Request]) -> None:
        if self.state is not SeriesState.ASKING:
            raise Refused(self.wanted())
        for request in requests:
            view, move = self.question.view(), self.question.resolve(request)
            if moved_card(move) and not self.on_screen:
                self.say(f"{describe_move(move, view)}.", "muted")
            if outcome := self.question.play(move):
                return self._settle(outcome)
        return None

    def enter(self) -> None:
        """Goes on. A press may be a stray, so it never answers or runs past a solution's end."""
        if self.state is SeriesState.STEPPING:
            self._show_solution()
        elif self.state is SeriesState.STEPPED:
            raise Refused(self.wanted())
        elif self.state is not SeriesState.ASKING:
            self._take_next()
        elif Verb.TURN in self.actions:
            raise Refused("Enter alone does not answer. To turn the stock, type turn.")
        else:
            raise Refused("The stock is not turned here: move a card.")

    def wanted(self) -> str:
        if self.state is SeriesState.STEPPED:
            return "That was the last move. Type next to go on."
        return (
            "" if self.state is SeriesState.ASKING else "This puzzle is over. Press Enter to go on."
        )

    def view(self) -> View | None:
        return self.question.view() if self.state is SeriesState.ASKING else None

    @property
    def enter_is_costly(self) -> bool:
        return self.state is SeriesState.ANSWERED

    def farewell(self) -> Page | None:
        if not self.outcomes:
            return None
        solved = sum(outcome.grade is Grade.SOLVED for outcome in self.outcomes.values())
        heading = f"You solved {solved} of {len(self.outcomes)} puzzles unaided."
        if len(self.outcomes) == 1:
            heading = f"You {'solved' if solved else 'did not solve'} that puzzle unaided."
        return Page(heading, (self.rating_sentence(),) if self._rated else ())

    def _take_next(self) -> None:
        puzzle = next(self._puzzles, None)
        if puzzle is None:
            return self.quit()
        self._started, self._change, self.number = self.context.now(), None, self.number + 1
        self._outcome: Outcome | None = None  # of this attempt, so far
        self.question = question = self.present(puzzle)
        self.about, self.meanings, self.rules = question.about, question.meanings, puzzle.view.rules
        if puzzle.id in shipped().entries:
            self.about += f" Its id is {puzzle.id}."
        self.actions = question.actions
        return self.go(SeriesState.ASKING, retell=True)

    def _settle(self, earned: Outcome) -> None:
        outcome = (self._outcome or earned).followed_by(earned)
        if outcome != self._outcome:
            self._outcome = outcome
            self.record(outcome)
        if outcome.finished:
            self._answer, self._lesson = self.question.answered(), self.question.lesson()
            self.go(SeriesState.ANSWERED)

    def _hint(self) -> None:
        if self.state is not SeriesState.ASKING:
            return self._show_solution()
        self._settle(Outcome(Grade.HINTED, finished=False))
        return self.notes.append(self.question.hint())

    def _why(self) -> None:
        worth = self.question.worth() if self.state is SeriesState.ANSWERED else []
        return self.notes.extend(worth) if worth else self._hint()

    def _undo(self) -> None:
        if self.state is SeriesState.ASKING:
            self.question.undo()
            self.say("Taken back.", "muted")
        elif self.state is not SeriesState.ANSWERED and self._step:
            self._go_to_step(self._step - 1)
        else:
            raise Refused("There is no move to take back.")

    def _show_solution(self) -> None:
        if self.state is SeriesState.ASKING:
            self._settle(Outcome(Grade.MISSED, finished=True))
            # A judgement's solution is its explanation, more than its moves.
            if not isinstance(self.question.puzzle, Combination):
                return
        self._go_to_step(self._step + 1 if self.state is SeriesState.STEPPING else 0)

    def _go_to_step(self, step: int) -> None:
        self._step = step
        self.go(SeriesState.STEPPING if step < len(self.question.solution) else SeriesState.STEPPED)

    def _solution(self) -> Frame:
        puzzle, moves, step = self.question.puzzle, self.question.solution, self._step
        view, coming = view_after(puzzle.view, moves[:step]), moves[step:][:1]
        whole = Note(f"{to_type(moves, puzzle.view)}.", "good", "That was the solution:")
        prompt: tuple[Note, ...] = (whole, self._lesson)
        if coming:
            doing = f"{describe_move(coming[0], view)}, typed {to_type(coming, view)}."
            prompt = (Note(doing, "coach", f"Move {step + 1} of {len(moves)}:"),)
        scene = Scene(view, hinted=coming, folded=isinstance(puzzle, Combination))
        return Frame(scene, prompt=prompt)
