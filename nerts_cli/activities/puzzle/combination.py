"""Answering a combination.

Any line to the goal counts, and the player is told once none is left.
"""

from nerts_cli.activities.puzzle.question import GO_BACK, Question, move_hint
from nerts_cli.coach.steps import Source, practice_table, steps_of
from nerts_cli.engine.moves import Move, moved_card
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import Illegal, Request, format_plan, resolve
from nerts_cli.notation.commands.vocabulary import Verb, move_keys
from nerts_cli.notation.words import counted, listed
from nerts_cli.training.attempts import Grade, Outcome
from nerts_cli.training.puzzles import Combination
from nerts_cli.training.puzzles.combinations.solving import Solving, Stage
from nerts_cli.training.puzzles.combinations.words import explain, idea
from nerts_cli.ui.frame import Frame, Note
from nerts_cli.ui.scene import Scene

_IDEA, _CARD, _MOVE = 1, 2, 3
_RULES = {
    "any": "No turning. Any run may move; to pick one, name its card, as in 7h2.",
    "whole": "No turning. Whole piles only, but a top card may go to a space, as in 7h2.",
}


class CombinationQuestion(Question):
    """A combination being answered, with hints, undo and a comparison with par."""

    puzzle: Combination
    about = (
        "Play the stated number of Nerts cards, to foundations or work piles. The rivals stand "
        "still, the stock is not turned, and every card that you need is shown. Par is the "
        "fewest moves, but any line to the goal solves it."
    )
    meanings = {  # noqa: RUF012
        Verb.HINT: "a hint: the idea, the card, then the move",
        Verb.WHY: "the same",
        Verb.SKIP: "leave this one for later",
    }

    def __init__(self, puzzle: Combination) -> None:
        self.puzzle = puzzle
        self.solving = Solving(puzzle)
        self._hints = 0  # how far the hints have gone for this move
        self._idea_given = False

    @property
    def solution(self) -> tuple[Move, ...]:
        return self.puzzle.solution

    def lesson(self) -> Note:
        return Note(explain(self.puzzle), "coach", "Why:")

    def asking(self) -> Frame:
        solving, now = self.solving, self.solving.now
        ways = (Verb.UNDO.key("undo"), Verb.SOLUTION.key("solution"), Verb.HELP.key())
        keys = (*move_keys(now.view.rules), Verb.HINT.key("hint"), *ways)
        prompt = goal_notes(self.puzzle, now)
        if solving.lost:
            keys = (*ways, Verb.QUIT.key())
            prompt = (loss_note(solving), Note("Type u to take it back.", "key"))
        hinted = now.line[:1] if self._hints >= _CARD else ()
        return Frame(Scene(now.view, hinted=hinted, folded=True), keys=keys, prompt=prompt)

    def answered(self) -> Frame:
        moves, par = self.solving.moves, self.puzzle.par
        verdict = Note(f"{counted(moves, 'move')}, and none is shorter.", "good", "Solved!")
        line = ", ".join(format_plan(self.solution, self.puzzle.view))
        if moves > par:
            verdict = verdict._replace(text=f"{counted(moves, 'move')}. Par is {par}: {line}.")
        elif self._took_another_way():  # the explanation tells of the solution's cards
            verdict = verdict._replace(
                text=f"{counted(moves, 'move')}, which is par. So is {line}."
            )
        return Frame(Scene(self.view(), folded=True), prompt=(verdict, self.lesson()))

    def _took_another_way(self) -> bool:
        """Whether any card went elsewhere than in the solution. Their order does not count."""
        table, played = practice_table(self.puzzle.view), [s.move for s in self.solving.stages[1:]]
        mine, theirs = (
            {(step.card, step.onto, step.scores) for step in steps_of(table, line)}
            for line in (played, self.solution)
        )
        return mine != theirs

    def resolve(self, request: Request) -> Move:
        return card_move(request, self.view())

    def play(self, move: Move) -> Outcome | None:
        solving, was_lost = self.solving, self.solving.lost
        solving.play(move)
        self._hints = 0
        if solving.solved:
            return Outcome(Grade.SOLVED, finished=True)
        return Outcome(Grade.MISSED, finished=False) if solving.lost and not was_lost else None

    def view(self) -> View:
        return self.solving.now.view

    def undo(self) -> None:
        if not self.solving.moves:
            super().undo()
        self.solving.undo()
        self._hints = 0

    def hint(self) -> Note:
        now = self.solving.now
        if not now.line:  # the goal is lost, or the search could not tell
            return GO_BACK
        self._hints = min(max(self._hints, self._idea_given) + 1, _MOVE)
        self._idea_given = True
        move = now.line[0]
        if self._hints == _IDEA:
            return Note(idea(self.puzzle), "coach", "The idea:")
        if self._hints == _CARD:
            return Note(f"move {show_card(moved_card(move))} next.", "coach", "The card:")
        return move_hint(move, now.view)


def card_move(request: Request, view: View) -> Move:
    """Resolves a request to a move, and refuses any that moves no card."""
    if request.action:
        raise Illegal("The stock is not turned here, and nobody waits or calls: move a card.")
    return resolve(request, view)


def goal_notes(puzzle: Combination, now: Stage) -> tuple[Note, ...]:
    """The lines under the table that give the goal, par and the rules for moving."""
    rules = puzzle.view.rules
    lead = f"Clear {counted(puzzle.goal, f'{rules.pile_name} card')}."
    to_go = f" {puzzle.goal - now.cleared} to go." if now.cleared else ""
    goal = Note(f"Par is {counted(puzzle.par, 'move')}.{to_go}", "strong", lead)
    return goal, Note(_RULES[rules.stacks], "muted")


def loss_note(solving: Solving) -> Note:
    """Says which Nerts cards are out of reach, and which move caused that."""
    start, now = solving.stages[0].view, solving.now
    stranded = listed([show_card(card) for card in start.me.nerts[now.reach : solving.goal]])
    most = f"only {now.reach}" if now.reach else "none"
    cost = f"{most} of the {solving.goal} can go now, which strands {stranded}."
    if solving.goal == 1:
        cost = f"your {stranded} can no longer go."
    return Note(f"{cost} {_cause(solving)}".strip(), "warning", "Out of reach:")


def _cause(solving: Solving) -> str:
    """Says what the losing move took away from a line that would have worked."""
    before = [stage for stage in solving.stages if stage.reach == solving.goal][-1]
    table = practice_table(before.view)
    (wrong,) = steps_of(table, [solving.stages[solving.stages.index(before) + 1].move])
    needed, card = steps_of(table, before.line), show_card(wrong.card)
    if wrong.fills_space and (wrong.source is not Source.PILE or wrong.uncovers):
        return f"{card} took a space that you needed."
    if wrong.scores and (holder := next((s for s in needed if s.onto == wrong.card), None)):
        return f"You needed {card} to hold {show_card(holder.card)}."
    if wrong.onto and any(
        s.onto == wrong.onto or (s.card == wrong.onto and s.scores) for s in needed
    ):
        return f"{card} covered {show_card(wrong.onto)}, which you needed first."
    return ""
