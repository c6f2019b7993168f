"""A lesson is a few exercises, and an exercise is a small position with something to do."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from nerts_cli.coach.steps import after
from nerts_cli.engine.moves import TURN, Move
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View
from nerts_cli.engine.worlds import Worlds
from nerts_cli.notation.commands import Refused, Request, parse_line, resolve
from nerts_cli.notation.positions import parse_position


@dataclass(frozen=True)
class Exercise:
    """A small position, what the player is asked to do in it, and the right answers."""

    ask: str
    position: str  # with `; ` between its lines. Only top cards are shown, as in a game
    answers: tuple[str, ...]  # every line that does what is asked, as typed
    praise: str
    slips: Mapping[str, str] = field(default_factory=dict)  # a tempting move, and what is wrong

    def view(self, unseen_rivals: int = 0) -> View:
        return parse_position(self.position.replace("; ", "\n"), unseen_rivals=unseen_rivals).view


@dataclass(frozen=True)
class Lesson:
    """A few exercises on one subject."""

    name: str  # typed and stored: never rename
    title: str
    exercises: tuple[Exercise, ...]


class Slip(Refused):
    """A legal move that the exercise is there to warn against, or does not ask for."""


class ExerciseInPlay:
    """An exercise being played. A slip is explained and not made, so there is no dead end."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.moves: tuple[Move, ...] = ()
        view = exercise.view()
        self._names = [hand.name for hand in view.hands]
        self._start = Worlds(view, 0).sample()  # deals the cards that are left unknown
        self._lines = [self._read(answer) for answer in exercise.answers]

    @property
    def table(self) -> Table:
        return self._after(self.moves)

    @property
    def view(self) -> View:
        view = self.table.view(0)
        named = zip(view.hands, self._names, strict=True)
        return replace(view, hands=tuple(replace(hand, name=name) for hand, name in named))

    @property
    def complete(self) -> bool:
        return self.moves in self._lines

    @property
    def right_moves(self) -> list[Move]:
        made = len(self.moves)
        return [line[made] for line in self._lines if line[:made] == self.moves and line[made:]]

    def play(self, request: Request) -> Move:
        """Makes the move if it is right. Otherwise raises `Refused`, or `Slip` for a legal move."""
        move = resolve(request, self.view)
        if move not in self.right_moves:
            raise Slip(self._objection(move))
        self.moves += (move,)
        return move

    def undo(self) -> None:
        self.moves = self.moves[:-1]

    def _objection(self, move: Move) -> str:
        for typed, objection in self.exercise.slips.items():
            with suppress(Refused):  # that slip is not open just now
                if self._read(typed, self.moves)[-1] == move:
                    return objection
        if move == TURN:
            return "Enter turns the stock, but you have a card to play first. Type ? for a hint."
        return "That is allowed, but look for the move that is asked for. Type ? for a hint."

    def _read(self, typed: str, moves: tuple[Move, ...] = ()) -> tuple[Move, ...]:
        for request in parse_line(typed):
            assert isinstance(request, Request)
            moves += (resolve(request, self._after(moves).view(0)),)
        return moves

    def _after(self, moves: tuple[Move, ...]) -> Table:
        table = after(self._start, moves)
        assert table is not None
        return table
