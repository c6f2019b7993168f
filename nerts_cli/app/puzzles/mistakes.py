"""`nerts puzzle mistakes`: the player's own clear mistakes, until they are known."""

from collections.abc import Iterator
from dataclasses import replace

from nerts_cli.app.activity import Context
from nerts_cli.app.frame import Frame, Note, Page
from nerts_cli.app.puzzles.judgement import JudgementQuestion
from nerts_cli.app.puzzles.series import Series
from nerts_cli.app.review.rounds import review_all, subjects_of
from nerts_cli.app.scene import Scene
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine.moves import moved_card
from nerts_cli.notation.cards import show_card
from nerts_cli.store.games import load_game
from nerts_cli.store.reviews import mistakes
from nerts_cli.store.reviews.games import latest_games_played, stored_review
from nerts_cli.training.attempts import Grade, Outcome
from nerts_cli.training.mistakes import Mistake
from nerts_cli.training.puzzles import Choice, Puzzle
from nerts_cli.training.puzzles.verdicts import describe_choice

# With nothing to serve, rounds that were never reviewed are looked at first, but only so many.
_GAMES_TO_SEARCH = 5
_ROUNDS_TO_REVIEW = 5


class MistakeQuestion(JudgementQuestion):
    puzzle: Mistake
    about = (
        "A moment from one of your own rounds, as you could see it. One plan is what you played, "
        "and the other does clearly better on average. Pick the better one."
    )

    @property
    def lesson(self) -> tuple[Note, ...]:
        return (Note(words.moral(self.puzzle.finding), "coach", "Lesson:"),)

    def asking(self, notes: int) -> Frame:
        choices = (Note(self._describe(c), "key", f"{key})") for key, c in self._choices.items())
        prompt = (Note("", "strong", "You played one of these. Which is better?"), *choices)
        return replace(super().asking(notes), prompt=prompt)

    def answered(self) -> Frame:
        finding, best = self.puzzle.finding, self.puzzle.best
        tone, lead = ("good", "Right!") if self._picked is best else ("warning", "Not this time:")
        cost = words.amount(finding.view.rules, finding.gap.loss)
        gain = f"is {cost} better"
        if finding.view.rules.first_out:
            gain = f"adds {cost} to your chance to go out"
        verdict = f"{self._letter(best)}) {gain}. In the game you {words.played(finding)}."
        notes = [Note(verdict, tone, lead if self._picked else "Answer:")]
        if why := words.cause(finding):
            notes.append(Note(why))
        return Frame(Scene(finding.view, hinted=best.plan), prompt=(*notes, *self.lesson))

    def next_hint(self) -> Note:
        self._hints += 1
        best, other = self.puzzle.best, self.puzzle.runner_up
        card = moved_card(best.plan[0]) or moved_card(other.plan[0])
        hints = [
            Note(words.moral(self.puzzle.finding), "coach", "The idea:"),
            *([Note(f"look at {show_card(card)}.", "coach", "The card:")] if card else []),
            Note(f"type {self._letter(best)}.", "coach", "The plan:"),
        ]
        return hints[min(self._hints, len(hints)) - 1]

    def _describe(self, choice: Choice) -> str:
        text = describe_choice(self.puzzle, choice)
        return f"{text[0].upper()}{text[1:]}."


class Mistakes(Series):
    def __init__(self, context: Context) -> None:
        self._served: set[str] = set()
        self._returning = False
        if not any(mistakes.waiting_mistakes(context.store, context.now())):
            _review_latest(context)
        super().__init__(context, "mistakes", self._serve(), rated=False)

    def title(self, puzzle: Puzzle) -> tuple[str, ...]:
        """Its id is of no use to the player, but the answer may hang on the rules."""
        rules = puzzle.view.rules
        unusual = {"first out wins": rules.first_out, "whole piles only": rules.stacks == "whole"}
        title = f"your mistake {len(self._served)}{', again' * self._returning}"
        return title, *(name for name, holds in unusual.items() if holds)

    def present(self, puzzle: Puzzle) -> MistakeQuestion:
        assert isinstance(puzzle, Mistake)
        return MistakeQuestion(puzzle, self.on_screen, self.record)

    def record(self, outcome: Outcome) -> None:
        if outcome.grade is Grade.SOLVED:
            mistakes.count_first_miss(self.store, self.question.puzzle.id, self.context.now())
        super().record(outcome)

    def farewell(self) -> Page:
        store = self.store
        waiting = sum(map(len, mistakes.waiting_mistakes(store, self.context.now())))
        if waiting:
            ending = f"{waiting} more to practise with `nerts puzzle mistakes`."
        elif due := mistakes.next_return(store):
            ending = f"The next comes back on {due.astimezone():%Y-%m-%d}."
        else:
            ending = "They come from your games: play one with `nerts play`."
        page = super().farewell()
        heading = page.heading if page else "No mistake is waiting to be practised."
        return Page(heading, (ending,)) if page or not waiting else Page(ending)

    def _serve(self) -> Iterator[Mistake]:
        while True:
            waiting = mistakes.waiting_mistakes(self.store, self.context.now())
            name = waiting.next_after(self._served, was_due=self._returning)
            if name is None:
                return
            self._served.add(name)
            self._returning = name in waiting.due
            if puzzle := mistakes.load_mistake(self.store, name):
                yield puzzle


def _review_latest(context: Context) -> None:
    store = context.store
    missing = [
        subject
        for game in latest_games_played(store)[:_GAMES_TO_SEARCH]
        for subject in reversed(subjects_of(load_game(store, game), game))
        if not stored_review(store, subject)
    ]
    review_all(store, missing[:_ROUNDS_TO_REVIEW], context.progress)
