"""Answering a judgement, and seeing on the table what a wrong line leads to."""

from dataclasses import replace

from nerts_cli.activities.puzzle.played_question import PlayedQuestion
from nerts_cli.coach import facts
from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.steps import is_open, view_after
from nerts_cli.engine.cards import Card
from nerts_cli.engine.moves import TURN, WAIT, moved_card, to_foundation
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View
from nerts_cli.match.record import Event
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import Verb
from nerts_cli.training.puzzles import RightPlay
from nerts_cli.training.puzzles.judgements import right_words
from nerts_cli.training.puzzles.judgements.grading import (
    Verdict,
    grade,
    spare_cards,
    verdict_on_space,
)
from nerts_cli.training.puzzles.judgements.wrong_words import why_wrong
from nerts_cli.training.puzzles.wrong_moves import (
    Cause,
    Line,
    Misses,
    Passes,
    Spoils,
    WrongMove,
    way_for_nerts,
)
from nerts_cli.ui.frame import Frame, Note
from nerts_cli.ui.scene import Scene


class JudgementQuestion(PlayedQuestion):
    """A judgement from the catalogue being answered."""

    about = (
        "A moment from a round: face-down cards are unknown, and the rivals will play on. Make "
        "the moves that you would make. It ends when your Nerts card moves, when you type "
        "turn, or at a move that clearly loses. Any line about as good as the best solves it."
    )
    actions = (Verb.TURN,)

    def task(self) -> Note:
        rules = self.puzzle.view.rules
        task = "Play on until your Nerts card moves, or type turn."
        if rules.stacks == "whole":
            task += " Only whole piles move here."
        if rules.first_out:
            task += " The first one out wins here."
        return Note(task, "strong", "Your move.")

    def explanation(self) -> str:
        return right_words.explanation(self.puzzle)

    def judge(self, line: Line) -> Verdict | None:
        return grade(self.puzzle, line)

    def idea(self) -> str:
        return "find the space. Would it lose a race, or bury a lone card whose way up you can see?"

    def key_card(self) -> Card:
        hasty, best = verdict_on_space(self.puzzle), self.puzzle.best
        if hasty and hasty.wrong_move and hasty.wrong_move.card:
            return hasty.wrong_move.card
        return moved_card((*best, TURN)[0]) or self.puzzle.view.me.nerts_top

    @property
    def solution(self) -> Line:
        best = self.puzzle.best
        return (*best, TURN) if self.puzzle.lesson is RightPlay.KEEP and WAIT not in best else best

    def praise(self) -> Note:
        note = super().praise()
        if self.verdict and (spare := spare_cards(self.puzzle, self.line)):
            return note._replace(lead=f"Right! But {show_card(spare[0])} cost you a move. Quicker:")
        return note

    def answered(self) -> Frame:
        puzzle, verdict, hasty = self.puzzle, self.verdict, verdict_on_space(self.puzzle)
        if not verdict or not verdict.wrong_move:
            pointed = _pointed(hasty.cause(puzzle.view) if hasty else None)
            scene = Scene(puzzle.view, hinted=self.solution, pointed=pointed)
            return Frame(scene, prompt=(self.praise(),))
        is_said = hasty and hasty.wrong_move == verdict.wrong_move
        better = right_words.instruction(puzzle) if is_said else self.explanation()
        notes = (
            Note(why_wrong(puzzle, verdict), "warning", "Not this time:"),
            Note(better, "coach", "Better:"),
        )
        return Frame(self._after_wrong_move(verdict), prompt=notes)

    def _after_wrong_move(self, verdict: Verdict) -> Scene:
        """The table after the wrong move, and after the rivals' answer to it."""
        start, wrong_move = self.puzzle.view, verdict.wrong_move or WrongMove()
        moves = tuple(move for move in verdict.line if moved_card(move))
        view = view_after(start, moves)
        if isinstance(wrong_move, Misses | Passes) and not moved_card(verdict.line[-1]):
            rest = tuple(move for move in self.puzzle.best if move not in moves)
            return Scene(view, hinted=rest if is_open(view, rest) else way_for_nerts(view))
        if isinstance(cause := verdict.cause(start), facts.Race):
            scene = _after_rivals(view, [(cause.rival, cause.card)])
            return replace(scene, pointed=((VIEWER, cause.card),), beaten_by=scene.plays[0])
        if isinstance(cause, facts.HelpsRival):
            plays = [] if cause.short else [(cause.rival, cause.card)]
            return replace(_after_rivals(view, plays), pointed=() if plays else _pointed(cause))
        if isinstance(wrong_move, Spoils) and (covered := plan_of(start, moves).steps[-1].onto):
            return Scene(view, pointed=((VIEWER, covered), (VIEWER, start.me.nerts_top)))
        card = wrong_move.card or start.me.nerts_top
        return Scene(view, pointed=((VIEWER, card),))


def _pointed(cause: Cause | None) -> tuple[tuple[int, Card], ...]:
    """The card to point at on the table, with its seat: the one that the answer depends on."""
    if isinstance(cause, facts.Shown):
        return ((cause.rival + 1, cause.card),)
    return ((VIEWER, cause.card),) if cause else ()


def _after_rivals(view: View, plays: list[tuple[int, Card]]) -> Scene:
    """The scene after each rival in `plays` sends up their card. The card beneath stays hidden."""
    table = Table.of(view)
    table.auto_call = False
    events = tuple(
        Event.happen(table, 0, rival + 1, to_foundation(card), True) for rival, card in plays
    )
    hands = (
        replace(seat.hand(), name=hand.name)
        for seat, hand in zip(table.seats, view.hands, strict=True)
    )
    later = replace(view, hands=tuple(hands), foundations=tuple(table.foundations.tops()))
    return Scene(later, plays=events, lit=len(events))
