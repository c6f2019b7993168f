"""The base class for one puzzle being answered."""

from collections.abc import Mapping

from nerts_cli.engine.moves import Move
from nerts_cli.engine.view import View
from nerts_cli.notation.commands import Refused, Request, Verb, describe_move, format_move
from nerts_cli.training.attempts import Outcome
from nerts_cli.training.puzzles import Puzzle
from nerts_cli.ui.frame import Frame, Note

GO_BACK = Note("Go back first: type u.", "coach", "Hint:")


class Question:
    """One puzzle being answered, of any kind. It saves nothing: its `Series` does that."""

    puzzle: Puzzle
    about: str  # for the help, as are `meanings`
    meanings: Mapping[Verb, str]
    actions: tuple[Verb, ...] = ()  # the moves without a card that can answer it

    @property
    def solution(self) -> tuple[Move, ...]:
        raise NotImplementedError

    def lesson(self) -> Note:
        """Why the solution works."""
        raise NotImplementedError

    def view(self) -> View:
        raise NotImplementedError

    def asking(self) -> Frame:
        """The frame to show while the puzzle is open."""
        raise NotImplementedError

    def answered(self) -> Frame:
        """The frame to show once the puzzle is over."""
        raise NotImplementedError

    def resolve(self, request: Request) -> Move:
        """Turns a request into a move, and refuses whatever cannot be played in this puzzle."""
        raise NotImplementedError

    def play(self, move: Move) -> Outcome | None:
        """Makes the move, and returns the outcome that it earns, if any."""
        raise NotImplementedError

    def hint(self) -> Note:
        raise NotImplementedError

    def worth(self) -> list[Note]:
        """The figures behind the answer, if it has any."""
        return []

    def undo(self) -> None:
        raise Refused("There is no move to take back.")


def move_hint(move: Move, view: View) -> Note:
    words = f"{describe_move(move, view)}. Type {format_move(move, view.me)}."
    return Note(words, "coach", "The move:")
