"""`nerts puzzle show`: one puzzle, by its id."""

from nerts_cli.app.activity import Context
from nerts_cli.app.frame import Frame, Page
from nerts_cli.app.puzzles.series import Series, State
from nerts_cli.notation.commands.vocabulary import enter_key
from nerts_cli.training.puzzles import Puzzle, coming, daily, shipped

_SPOILER = "This is one of the daily puzzles still to come."


class Show(Series):
    def __init__(self, context: Context, name: str, can_ask: bool) -> None:
        """A person is asked before a coming daily is shown. A script is only told."""
        puzzle, today = shipped().find(name), context.now().date()
        super().__init__(context, "show", [puzzle])
        spoils = puzzle.id in coming(today) and puzzle.id not in daily(today)
        if spoils and can_ask:
            self.go(State.WARNING)
        elif spoils:
            self.say(_SPOILER)

    def title(self, puzzle: Puzzle) -> tuple[str, ...]:
        return (f"{puzzle.kind}, rated {puzzle.rating}",)

    def onward(self, puzzle: Puzzle) -> str:
        return "leave"

    def shown(self) -> Frame:
        if self.state is not State.WARNING:
            return super().shown()
        page = Page(_SPOILER, ("Seeing it now would spoil that day. Show it anyway?",))
        return Frame(page, ("puzzle",), keys=(("y", "show it"), enter_key("leave it")))

    def pick(self, word: str) -> bool:
        if self.state is not State.WARNING:
            return False
        if word in ("y", "yes"):
            self.go(State.ASKING, retell=True)
        else:
            self.quit()
        return True
