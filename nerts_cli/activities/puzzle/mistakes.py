"""`nerts puzzle mistakes`: the player's own clear mistakes, and missed puzzles that come back."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, zip_longest

from nerts_cli.activities.puzzle.played_question import PlayedQuestion
from nerts_cli.activities.puzzle.question import Question
from nerts_cli.activities.puzzle.series import Series
from nerts_cli.activities.review.rounds import review_latest
from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.words import hints
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine.cards import Card
from nerts_cli.engine.moves import TURN, moved_card
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import Verb
from nerts_cli.store.progress import missed_puzzles
from nerts_cli.store.reviews.mistakes import load_mistake, waiting_mistakes
from nerts_cli.training.attempts import LAST_CHANCE
from nerts_cli.training.mistakes import Mistake, is_solved_by
from nerts_cli.training.puzzles import Puzzle, coming, shipped
from nerts_cli.training.puzzles.judgements.grading import Verdict
from nerts_cli.training.puzzles.wrong_moves import Line, WrongMove
from nerts_cli.ui.activity import Context
from nerts_cli.ui.frame import Frame, Note, Page
from nerts_cli.ui.scene import Scene


class MistakeQuestion(PlayedQuestion):
    """A puzzle from one of the player's own rounds being answered."""

    puzzle: Mistake
    about = (
        "A moment from one of your own rounds, as you could see it. Something here does clearly "
        "better on average than what you played. Play it on the table."
    )
    actions = (Verb.TURN, Verb.WAIT, Verb.STUCK, Verb.CALL)

    def task(self) -> Note:
        task = "Find something better than you played in the game. You may also type turn or wait."
        return Note(task, "strong", "Your move.")

    def explanation(self) -> str:
        return hints.reason(self.puzzle.view, self.puzzle.finding.better)

    def judge(self, line: Line) -> Verdict | None:
        solved = is_solved_by(self.puzzle, line)
        return None if solved is None else Verdict(line, None if solved else WrongMove())

    def idea(self) -> str:
        return self.puzzle.finding.theme.lesson

    def key_card(self) -> Card:
        finding = self.puzzle.finding
        cards = (moved_card(plan.moves[0]) for plan in (finding.better, finding.played))
        return next(filter(None, cards), finding.view.me.waste_top)

    def answered(self) -> Frame:
        finding, line = self.puzzle.finding, self.line
        history = Note(f"In the game: {words.why(finding)}", "muted")
        scene = Scene(finding.view, hinted=finding.better.moves)
        if self.verdict and self.verdict.wrong_move:
            scene = replace(scene, wrong=line)
            wrong = Note(self._why_wrong(), "warning", "Not this time:")
            better = Note(self.explanation(), "coach", "Better:")
            repeats = self.explanation() in wrong.text
            return Frame(scene, prompt=(wrong,) if repeats else (wrong, better))
        return Frame(scene, prompt=(self.praise(), history))

    def _why_wrong(self) -> str:
        finding, line = self.puzzle.finding, self.line
        view, better, played = finding.view, finding.better, finding.played
        if line in (played.moves[:1], played.moves, (*played.moves, TURN)):
            return f"That is what you played in the game. {words.why(finding)}"
        # What the review would have said, had this been the move of the game.
        instead = replace(finding, played=plan_of(view, line), passed=1)
        if not line[1:] and instead.difference:
            return words.why(instead)
        if not moved_card(line[-1]):
            deed = words.deed(line[-1], view)
            cards = [
                show_card(step.card)
                for step in better.steps
                if not step.card & instead.played.cards
            ]
            return (
                f"You {deed} with {cards[0]} still to play."
                if cards
                else f"You {deed} for nothing."
            )
        race = Situation(view).race(better.steps[0]) if better.steps else None
        if race and line[0] != better.moves[0]:
            return f"That gives a rival time to take the one place for your {show_card(race.card)}."
        return hints.against(view, better, plan_of(view, line)) or "That does worse on average."


class MixedSeries(Series):
    """A series that may include the player's own mistakes, and puzzles that they have missed."""

    def __init__(
        self, context: Context, mode: str, puzzles: Iterable[Puzzle], rated: bool = True
    ) -> None:
        self._misses = missed_puzzles(context.store, context.now())
        super().__init__(context, mode, puzzles, rated)

    def present(self, puzzle: Puzzle) -> Question:
        if self._misses.get(puzzle.id) == LAST_CHANCE:
            self.say(puzzle.themes[0].lesson, "coach", "Remember:")
        if isinstance(puzzle, Mistake):
            return MistakeQuestion(puzzle)
        return super().present(puzzle)

    def titled(self, name: str, puzzle: Puzzle) -> tuple[str, ...]:
        """Makes a title of `name`, adding "again" for a repeat, and a mistake's unusual rules."""
        name += ", again" if puzzle.id in self._misses else ""
        if not isinstance(puzzle, Mistake):
            return (name,)
        rules = puzzle.view.rules
        unusual = {
            "first out wins": rules.first_out,
            "whole piles only": rules.stacks == "whole",
            "spaces nerts": rules.spaces == "nerts",
            "flip 1": rules.flip == "1",
        }
        return name, *(words for words, holds in unusual.items() if holds)


class Mistakes(MixedSeries):
    """The series of the player's own mistakes that are waiting to be practised."""

    def __init__(self, context: Context) -> None:
        store = context.store
        if not waiting_mistakes(store, context.now()):
            review_latest(context)
        found = (load_mistake(store, name) for name in waiting_mistakes(store, context.now()))
        super().__init__(context, "mistakes", filter(None, found), rated=False)

    def title(self, puzzle: Puzzle) -> tuple[str, ...]:
        return self.titled(f"your mistake {self.number}", puzzle)

    def farewell(self) -> Page | None:
        if (page := super().farewell()) or self.number:
            return page
        source = "They come from your games: play one with `nerts play`."
        return Page("No mistake is waiting to be practised.", (source,))


def coming_back(context: Context) -> Iterator[Puzzle]:
    """Yields the player's own mistakes and the puzzles that they have missed, alternately."""
    store, now = context.store, context.now()
    own = (load_mistake(store, name) for name in waiting_mistakes(store, now))
    drilled = {entry.id: entry for entry in shipped().select(without=coming(now.date()))}
    missed = (drilled[name].load() for name in missed_puzzles(store, now) if name in drilled)
    return filter(None, chain.from_iterable(zip_longest(own, missed)))
