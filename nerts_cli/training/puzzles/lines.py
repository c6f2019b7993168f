"""A puzzle as one line of text, whose head can be read without parsing its position.

    id | state | rating | themes | answer | position, with `; ` between its lines

The state is `live`, `retired`, or `foresight` for a live combination that needs hidden cards.
A combination's answer is `goal; solution`. A judgement's is `lesson: best line; wrong moves`,
and then for each choice `plan: loss error empties` or `... leaves CARDS`.
"""

from functools import cache
from typing import NamedTuple, TypeAlias

from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import each
from nerts_cli.engine.moves import Move, moved_card
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View
from nerts_cli.errors import InputError
from nerts_cli.notation.cards import format_card, parse_card
from nerts_cli.notation.commands import Request, format_plan, parse_line, resolve
from nerts_cli.notation.positions import parse_position
from nerts_cli.training.puzzles.kinds import (
    Choice,
    Combination,
    Judgement,
    Puzzle,
    PuzzleKind,
    RightPlay,
)
from nerts_cli.training.puzzles.wrong_moves import Empties, Line, Misses, Spoils, WrongMove

_Answer: TypeAlias = tuple[Line, RightPlay, tuple[WrongMove, ...]]
_FIELDS = " | "
_PARTS = "; "
_STATES = {"live": (False, False), "foresight": (False, True), "retired": (True, False)}
_WRONG_MOVES = {kind.__name__.lower(): kind for kind in WrongMove.__subclasses__()}


class CatalogueEntry(NamedTuple):
    """A puzzle whose position is not yet parsed: enough to choose it by. `load` parses it."""

    id: str
    kind: PuzzleKind
    rating: int
    themes: tuple[Theme, ...]
    retired: bool
    foresight: bool
    body: str

    def load(self) -> Puzzle:
        try:
            return _parse_body(self)
        except ValueError as error:
            raise InputError(f"Puzzle {self.id} is damaged: {error}") from error


def parse_entry(line: str, kind: PuzzleKind) -> CatalogueEntry:
    """Parses a line of a catalogue. Raises `ValueError` or `KeyError` if it is no puzzle."""
    name, state, rating, themes, body = line.split(_FIELDS, 4)
    return CatalogueEntry(name, kind, int(rating), _parse_themes(themes), *_STATES[state], body)


def format_entry(entry: CatalogueEntry) -> str:
    state = "retired" if entry.retired else "foresight" if entry.foresight else "live"
    return _FIELDS.join([entry.id, state, str(entry.rating), " ".join(entry.themes), entry.body])


def entry_of(puzzle: Puzzle) -> CatalogueEntry:
    view = puzzle.view
    if isinstance(puzzle, Combination):
        answer = [str(puzzle.goal), ", ".join(format_plan(puzzle.solution, view))]
    else:
        best = ", ".join(format_plan(puzzle.best, view))
        answer = [
            f"{puzzle.lesson}: {best}",
            ", ".join(map(_format_wrong_move, puzzle.wrong_moves)),
        ]
        answer += [_format_choice(choice, view) for choice in puzzle.choices]
    body = _PARTS.join(answer) + _FIELDS + _PARTS.join(puzzle.position.splitlines())
    state = (puzzle.retired, isinstance(puzzle, Combination) and puzzle.foresight)
    return CatalogueEntry(puzzle.id, puzzle.kind, puzzle.rating, puzzle.themes, *state, body)


@cache
def _parse_themes(text: str) -> tuple[Theme, ...]:
    return tuple(Theme(name) for name in text.split())


def _parse_body(entry: CatalogueEntry) -> Puzzle:
    answer, position = entry.body.split(_FIELDS)
    view = parse_position(position.replace(_PARTS, "\n")).view
    head, detail, *rest = answer.split(_PARTS)
    if entry.kind is PuzzleKind.COMBINATION:
        return Combination(
            id=entry.id,
            themes=entry.themes,
            rating=entry.rating,
            view=view,
            retired=entry.retired,
            foresight=entry.foresight,
            goal=int(head),
            solution=_parse_plan(detail, view),
        )
    choices = tuple(_parse_choice(choice, view) for choice in rest)
    best, lesson, wrong_moves = (
        _answer_from(choices) if head.isdigit() else _parse_answer(head, detail, view)
    )
    return Judgement(
        id=entry.id,
        themes=entry.themes,
        rating=entry.rating,
        view=view,
        retired=entry.retired,
        best=best,
        lesson=lesson,
        wrong_moves=wrong_moves,
        choices=choices,
    )


def _parse_answer(head: str, wrong_moves: str, view: View) -> _Answer:
    lesson, best = head.split(": ")
    named = tuple(
        _parse_wrong_move(wrong_move) for wrong_move in wrong_moves.split(", ") if wrong_move
    )
    return _parse_plan(best, view) if best else (), RightPlay(lesson), named


def _answer_from(choices: tuple[Choice, ...]) -> _Answer:
    """Derives an answer for an entry that has only choices, until `--recheck` measures it."""
    right = min(choices, key=lambda choice: choice.loss)
    best = tuple(move for move in right.plan if moved_card(move))
    if right.empties:
        return best, RightPlay.EMPTY, (Misses(), Spoils())
    return best, RightPlay.KEEP, tuple(Empties(card) for card in each(right.left_alone))


def _format_wrong_move(wrong_move: WrongMove) -> str:
    cards = [format_card(card) for card in (wrong_move.card, wrong_move.other) if card]
    return " ".join([type(wrong_move).__name__.lower(), *cards])


def _parse_wrong_move(text: str) -> WrongMove:
    name, *cards = text.split()
    if name not in _WRONG_MOVES or cards[2:]:
        raise ValueError(f"{text} is not a pitfall")
    return _WRONG_MOVES[name](*map(parse_card, cards))


def _format_choice(choice: Choice, view: View) -> str:
    cards = [format_card(card) for card in each(choice.left_alone)]
    effect = " ".join(["empties" if choice.empties else "leaves", *cards])
    return f"{', '.join(format_plan(choice.plan, view))}: {choice.loss} {choice.error} {effect}"


def _parse_choice(text: str, view: View) -> Choice:
    plan, value = text.split(": ")
    loss, error, effect, *cards = value.split()
    left_alone = sum(parse_card(card) for card in cards)
    return Choice(
        _parse_plan(plan, view), float(loss), float(error), effect == "empties", left_alone
    )


def _parse_plan(text: str, view: View) -> tuple[Move, ...]:
    table = Table.of(view)
    moves = []
    for command in parse_line(text):
        if not isinstance(command, Request):
            raise ValueError(f"{command.value} is not a move")
        now = View(view.rules, (table.seats[0].hand(),), tuple(table.foundations.tops()))
        moves.append(resolve(command, now))
        table.play(0, moves[-1])
    return tuple(moves)
