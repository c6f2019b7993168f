"""`nerts puzzle show`: one puzzle, by its id."""

from nerts_cli.activities.puzzle.series import Series, SeriesState
from nerts_cli.notation.commands.vocabulary import enter_key
from nerts_cli.training.puzzles import Puzzle, coming, daily, shipped
from nerts_cli.ui.activity import Context
from nerts_cli.ui.frame import Frame, Page

_SPOILER = "This is one of the daily puzzles still to come."


class OnePuzzle(Series):
    """A series of one puzzle, which warns if that would spoil a coming daily."""

    def __init__(self, context: Context, name: str, can_ask: bool) -> None:
        """Opens puzzle `name`. Before a coming daily, a person is asked and a script only told."""
        puzzle, today = shipped().find(name), context.now().date()
        super().__init__(context, "show", [puzzle])
        spoils = puzzle.id in coming(today) and puzzle.id not in daily(today)
        if spoils and can_ask:
            self.go(SeriesState.WARNING)
        elif spoils:
            self.say(_SPOILER)

    def title(self, puzzle: Puzzle) -> tuple[str, ...]:
        return (f"{puzzle.kind}, rated {puzzle.rating}",)

    def onward(self, puzzle: Puzzle) -> str:
        return "leave"

    def shown(self) -> Frame:
        if self.state is not SeriesState.WARNING:
            return super().shown()
        page = Page(_SPOILER, ("Seeing it now would spoil that day. Show it anyway?",))
        return Frame(page, ("puzzle",), keys=(("y", "show it"), enter_key("leave it")))

    def handle_word(self, word: str) -> bool:
        if self.state is not SeriesState.WARNING:
            return False
        if word in ("y", "yes"):
            self.go(SeriesState.ASKING, retell=True)
        else:
            self.quit()
        return True
